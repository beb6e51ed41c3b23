"""What is known of a would-be entity, and whether two of them can be one."""

from __future__ import annotations

from dataclasses import dataclass

from kgbuild.identity.profiles import Profile
from kgbuild.identity.spelling import Words, person_name, same_given_name
from kgbuild.identity.vocabulary import listed
from kgbuild.types.graph import EntityType

_LONGEST_LIFE = 110
_LONGEST_CAREER = 80


@dataclass(slots=True)
class Traits:
    middle_names: Words
    legal_form: str
    title: str
    born: int
    died: int
    first_active: int
    last_active: int
    occupations: set[str]
    ties: set[str]
    country: str

    @classmethod
    def of(cls, profile: Profile, kind: EntityType) -> Traits:
        """The traits of a profile that is taken to be of type `kind`, which may not be its own."""
        if kind != "Person":
            named = profile.name, kind, profile.key, profile.legal_form
            profile = Profile(*named, country=profile.country)
        return cls(
            person_name(profile.name).words[1:-1] if kind == "Person" else (),
            profile.legal_form,
            profile.title,
            profile.born,
            profile.died,
            profile.first_active,
            profile.last_active,
            set(profile.occupations),
            set(profile.ties),
            profile.country,
        )

    def absorb(self, other: Traits) -> None:
        self.middle_names = max(
            self.middle_names, other.middle_names, key=lambda w: len("".join(w))
        )
        self.legal_form = self.legal_form or other.legal_form
        self.title = self.title or other.title
        self.country = self.country or other.country
        self.born = self.born or other.born
        self.died = self.died or other.died
        self.first_active = min(filter(None, (self.first_active, other.first_active)), default=0)
        self.last_active = max(self.last_active, other.last_active)
        self.occupations |= other.occupations
        self.ties |= other.ties

    @property
    def marks(self) -> tuple[str, int, int, str]:
        """The traits that tell namesakes apart for good."""
        initials = "".join(word[0] for word in self.middle_names)
        return self.legal_form or self.country, self.born, self.died, initials

    @property
    def signature(self) -> object:
        """The traits that can cause a conflict, except the active years."""
        return self.marks, self.title, self.middle_names, frozenset(self.occupations)

    def contradicts(self, other: Traits) -> bool:
        """Whether the two cannot be one entity, whatever ties they share."""
        if (
            (self.legal_form and other.legal_form and self.legal_form != other.legal_form)
            or (self.title and other.title and self.title != other.title)
            or (self.country and other.country and self.country != other.country)
            or (self.born and other.born and self.born != other.born)
            or (self.died and other.died and self.died != other.died)
        ):
            return True
        mine, theirs = self.middle_names, other.middle_names
        if mine and theirs and not all(map(same_given_name, mine, theirs)):
            return True
        return self._is_before(other) or other._is_before(self)

    def conflicts(self, other: Traits) -> bool:
        """Whether the two contradict each other, or have unlike occupations and no shared tie."""
        if self.contradicts(other):
            return True
        if not self.ties.isdisjoint(other.ties):
            return False
        return bool(self.occupations and other.occupations) and not any(
            mine == theirs or not listed("related_occupations").isdisjoint(_both_ways(mine, theirs))
            for mine in self.occupations
            for theirs in other.occupations
        )

    def _is_before(self, other: Traits) -> bool:
        """Whether this life was over, or well begun, too early to be the other."""
        latest = max(other.born, other.last_active, other.died - 1)
        return bool(
            (self.died and latest > self.died + 1)
            or (self.born and latest > self.born + _LONGEST_LIFE)
            or (self.first_active and other.born > self.first_active)
            or (self.first_active and other.last_active > self.first_active + _LONGEST_CAREER)
        )


def _both_ways(one: str, other: str) -> tuple[str, str]:
    return f"{one} {other}", f"{other} {one}"
