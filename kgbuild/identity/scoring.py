"""The pair score: the log odds that two people of one name are the same, after Fellegi and Sunter.

It is the sum of a prior, which falls with how common the name is, and of weights for what the two
have in common. `python -m benchmarks.identity fit` fits the weights.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from math import exp, log, sqrt
from typing import Self, TypeAlias

from kgbuild.identity.places import are_apart
from kgbuild.identity.profiles import Profile
from kgbuild.identity.spelling import person_name, same_given_name, usual_form
from kgbuild.identity.vocabulary import listed
from kgbuild.languages.tables import rows
from kgbuild.types.graph import EntityType

Words: TypeAlias = tuple[set[str], set[str]]  # of a context: those near the name, and all

CONTEXT_WEIGHTS = (-0.92, -0.35, 0.78, 2.03)  # in the order of `context_features`
TRAIT_WEIGHTS = (6.09, -0.35)  # in the order of `trait_features`
_MOST = 8.0  # that a context can weigh, since copies of a text are no further evidence

# Shares of a people that bear a name.
_EVEN = 3e-6  # at this one, two bearers in an archive are as likely two people as one
RARE = 1e-7  # below this, a name needs nothing else
_RAREST, _COMMONEST = 1e-9, 1e-4  # a shared tie is enough even for the commonest
COMMON = 5e-5  # a name with a doubt about it counts as this common
_UNLISTED, _INITIAL = 1e-5, 0.06  # of one word of a name
_LONGEST_LIFE = 110
_LONGEST_CAREER = 80
_SINGLE = ("legal_form", "title", "born", "died", "link")  # of which nothing has two


@dataclass(slots=True)
class Traits:
    """What is known of a would-be entity."""

    single: dict[str, object]  # also, by a document's hash, which of its namesakes this is
    country: str = ""
    middle_names: tuple[str, ...] = ()
    active: set[int] = field(default_factory=set)  # years
    occupations: set[str] = field(default_factory=set)
    ties: set[str] = field(default_factory=set)

    @classmethod
    def of(cls, profile: Profile, kind: EntityType) -> Self:
        """The traits of a profile that is taken to be of type `kind`, which may not be its own."""
        p, keys = profile, _SINGLE if kind == "Person" else ("legal_form", "link")
        single = {key: value for key in keys if (value := getattr(p, key))}
        if p.namesake:
            single[p.namesake.split()[0]] = p.namesake
        if kind != "Person":
            return cls(single, p.country)
        middle, active = person_name(p.name).words[1:-1], {p.first_active, p.last_active} - {0}
        return cls(single, "", middle, active, set(p.occupations), set(p.ties))

    def absorb(self, other: Self) -> None:
        self.single = other.single | self.single
        self.country = max(self.country, other.country, key=len)
        self.middle_names = max(self.middle_names, other.middle_names, key=lambda w: len(str(w)))
        self.active |= other.active
        self.occupations |= other.occupations
        self.ties |= other.ties

    def year(self, key: str) -> int:
        """That of birth or death, or 0."""
        return year if isinstance(year := self.single.get(key), int) else 0

    @property
    def marks(self) -> tuple[object, int, int, str]:
        """The traits that tell namesakes apart for good."""
        initials = "".join(word[0] for word in self.middle_names)
        where = self.single.get("legal_form") or self.country
        return where, self.year("born"), self.year("died"), initials

    def contradicts(self, other: Self) -> bool:
        """Whether the two cannot be one entity, whatever they share."""
        if any(other.single.get(key, value) != value for key, value in self.single.items()):
            return True
        if (self.single or other.single) and (self._ends_before(other) or other._ends_before(self)):
            return True
        years = self.active and other.active and self.active | other.active
        if years and max(years) - min(years) > _LONGEST_CAREER:
            return True
        is_alike = all(map(same_given_name, self.middle_names, other.middle_names))
        return not is_alike or bool(self.country and are_apart(self.country, other.country))

    def has_other_calling(self, other: Self) -> bool:
        """Whether the two have occupations that one person seldom combines, and no shared tie."""
        if not (self.occupations and other.occupations and self.ties.isdisjoint(other.ties)):
            return False
        pairs = {" ".join(sorted({a, b})) for a in self.occupations for b in other.occupations}
        return all(" " in pair and pair not in listed("related_occupations") for pair in pairs)

    def conflicts(self, other: Self) -> bool:
        return self.contradicts(other) or self.has_other_calling(other)

    def _ends_before(self, other: Self) -> bool:
        """Whether this life was over, or well begun, too early to be the other."""
        born, died, other_born = self.year("born"), self.year("died"), other.year("born")
        latest = max(other_born, other.year("died") - 1, *other.active)
        is_too_late = (died and latest > died + 1) or (born and latest > born + _LONGEST_LIFE)
        return bool(is_too_late) or other_born > min(self.active, default=other_born)


def context_features(one: Words, other: Words) -> tuple[float, ...]:
    """A constant, the chances to share words, and those shared near the names and anywhere."""
    (near, anywhere), (its_near, its_own) = one, other
    size = sqrt(len(anywhere) * len(its_own)) / 10
    return 1, size, sqrt(len(near & its_near)), sqrt(len(anywhere & its_own))


def trait_features(one: Traits, other: Traits) -> tuple[float, ...]:
    """A shared tie or year of birth, and ties of which none is shared."""
    is_tied = not one.ties.isdisjoint(other.ties) or one.year("born") == other.year("born") != 0
    return is_tied, bool(one.ties and other.ties) and not is_tied


def likeness(one: Words, other: Words, is_short: bool) -> float:
    """How many times likelier two contexts are for one person than for two."""
    features = context_features(one, other)
    if features[-1] <= 1 and not is_short:  # one shared word, such as "manager", joins no namesakes
        features = features[:2]
    return exp(min(_weighed(CONTEXT_WEIGHTS, features), _MOST))


def score(share: float, one: Traits, other: Traits, alike: float) -> float:
    """`share` is that of the name, and `alike` is the likeness of the contexts."""
    if one.has_other_calling(other):
        share = max(share, COMMON)
    if one.middle_names and other.middle_names:
        share *= _INITIAL
    return log(_EVEN / share * alike) + _weighed(TRAIT_WEIGHTS, trait_features(one, other))


def probability(log_odds: float) -> float:
    return 1 - 1 / (1 + exp(log_odds))


def _weighed(weights: Sequence[float], features: Sequence[float]) -> float:
    return sum(map(float.__mul__, weights, features))


@lru_cache(maxsize=1 << 15)
def share_of(*words: str) -> float:
    """The share that bears a name, among the people where it is commonest."""
    if len(words) == 1:
        either = (*_shares(words[0], "surname").values(), *_shares(words[0], "given").values())
        return min(max(either, default=RARE), _COMMONEST)
    given = _shares(usual_form(words[0]), "given") | _shares(words[0], "given")
    unlisted = _INITIAL if len(words[0]) == 1 else _UNLISTED
    shares = (given.get(who, unlisted) * own for who, own in _shares(words[-1], "surname").items())
    return min(max((_RAREST, *shares)), _COMMONEST)


def _shares(word: str, part: str) -> dict[str, float]:
    return {people: float(share) for of, people, share in rows("names", word) if of == part}
