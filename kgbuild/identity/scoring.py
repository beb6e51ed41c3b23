"""The pair score: the log odds that two people of one name are the same, after Fellegi and Sunter.

It is the sum of a prior, which falls with how common the name is, and of weights for what the two
have in common. `python -m benchmarks.identity fit` fits the weights.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import exp, log, sqrt
from typing import NamedTuple

from kgbuild.identity.profiles import Profile
from kgbuild.identity.spelling import usual_form
from kgbuild.identity.traits import Traits
from kgbuild.languages.tables import rows

CONTEXT_WEIGHTS = (-0.85, -0.28, 0.94, 1.88)  # in the order of `context_features`
TRAIT_WEIGHTS = (4.65, -0.71)  # in the order of `trait_features`
_MOST = 8.0  # that a context can weigh, since copies of a text are no further evidence

# Shares of a people that bear a name.
_EVEN = 3e-6  # at this one, two bearers in an archive are as likely two people as one
RARE = 1e-7  # below this, a name needs nothing else
_RAREST, _COMMONEST = 1e-9, 1e-4  # a shared tie is enough even for the commonest
COMMON = 5e-5  # a name with a doubt about it counts as this common
_UNLISTED, _INITIAL = 1e-5, 0.06  # of one word of a name


class Words(NamedTuple):
    """A profile's context."""

    near: frozenset[str]
    all: frozenset[str]

    @classmethod
    def of(cls, profile: Profile) -> "Words":
        near = frozenset(profile.near.split())
        return cls(near, near.union(profile.topic.split()))


def context_features(one: Words, other: Words) -> tuple[float, ...]:
    """A constant, the chances to share words, and those shared near the names and anywhere."""
    size = sqrt(len(one.all) * len(other.all)) / 10
    return 1, size, sqrt(len(one.near & other.near)), sqrt(len(one.all & other.all))


def trait_features(one: Traits, other: Traits) -> tuple[float, ...]:
    """A shared tie or year of birth, and ties of which none is shared."""
    is_tied = not one.ties.isdisjoint(other.ties) or one.year("born") == other.year("born") != 0
    return is_tied, bool(one.ties and other.ties) and not is_tied


def likeness(one: Words, other: Words, least: int) -> float:
    """How many times likelier two contexts are for one person than for two.

    Fewer shared words than `least` count as none.
    """
    features = context_features(one, other)
    if len(one.all & other.all) < least:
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
    shares = (
        given.get(people, unlisted) * own for people, own in _shares(words[-1], "surname").items()
    )
    return min(max((_RAREST, *shares)), _COMMONEST)


def _shares(word: str, part: str) -> dict[str, float]:
    return {people: float(share) for of, people, share in rows("names", word) if of == part}
