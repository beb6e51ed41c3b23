"""What is known of a would-be entity, and whether two of them can be one."""

from __future__ import annotations

from dataclasses import dataclass, field

from kgbuild.identity.places import are_apart
from kgbuild.identity.profiles import Profile
from kgbuild.identity.spelling import person_name, same_given_name
from kgbuild.identity.vocabulary import Words, listed
from kgbuild.types.graph import EntityType

_LONGEST_LIFE = 110
_LONGEST_CAREER = 80
_SINGLE = ("legal_form", "title", "born", "died", "link")  # of which nothing has two


@dataclass(slots=True)
class Traits:
    single: dict[str, object]  # also, by a document's hash, which of its namesakes this is
    country: str = ""
    middle_names: Words = ()
    active: set[int] = field(default_factory=set)  # years
    occupations: set[str] = field(default_factory=set)
    ties: set[str] = field(default_factory=set)

    @classmethod
    def of(cls, profile: Profile, kind: EntityType) -> Traits:
        """The traits of a profile that is taken to be of type `kind`, which may not be its own."""
        p, keys = profile, _SINGLE if kind == "Person" else ("legal_form", "link")
        single = {key: value for key in keys if (value := getattr(p, key))}
        if p.namesake:
            single.update([p.namesake.split()])
        if kind != "Person":
            return cls(single, p.country)
        middle, active = person_name(p.name).words[1:-1], {p.first_active, p.last_active} - {0}
        return cls(single, "", middle, active, set(p.occupations), set(p.ties))

    def absorb(self, other: Traits) -> None:
        self.single = other.single | self.single
        self.country = max(self.country, other.country, key=len)
        self.middle_names = max(
            self.middle_names, other.middle_names, key=lambda w: len("".join(w))
        )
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

    def contradicts(self, other: Traits) -> bool:
        """Whether the two cannot be one entity, whatever they share."""
        if self.single or other.single:
            if any(other.single.get(key, value) != value for key, value in self.single.items()):
                return True
            if self._ends_before(other) or other._ends_before(self):
                return True
        if self.active and other.active:
            years = self.active | other.active
            if max(years) - min(years) > _LONGEST_CAREER:
                return True
        mine, theirs = self.middle_names, other.middle_names
        if mine and theirs and not all(map(same_given_name, mine, theirs)):
            return True
        return bool(self.country and other.country) and are_apart(self.country, other.country)

    def has_other_calling(self, other: Traits) -> bool:
        """Whether the two have occupations that one person seldom combines, and no shared tie."""
        if not (self.occupations and other.occupations and self.ties.isdisjoint(other.ties)):
            return False
        related = listed("related_occupations")
        return not any(
            mine == theirs or f"{mine} {theirs}" in related or f"{theirs} {mine}" in related
            for mine in self.occupations
            for theirs in other.occupations
        )

    def conflicts(self, other: Traits) -> bool:
        return self.contradicts(other) or self.has_other_calling(other)

    def _ends_before(self, other: Traits) -> bool:
        """Whether this life was over, or well begun, too early to be the other."""
        born, died, other_born = self.year("born"), self.year("died"), other.year("born")
        latest = max(other_born, other.year("died") - 1, *other.active)
        return bool(
            (died and latest > died + 1)
            or (born and latest > born + _LONGEST_LIFE)
            or other_born > min(self.active, default=other_born)
        )
