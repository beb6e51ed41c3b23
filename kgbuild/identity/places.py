"""Which place a name means, by the table of places and the others that its document names.

Where a place lies is a path: "United States/Maine". A part that is unknown is empty.
"""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from kgbuild.identity.vocabulary import plain_key
from kgbuild.languages import word_lists
from kgbuild.languages.tables import rows
from kgbuild.languages.world import world_of
from kgbuild.types.findings import Findings

_CLEAR_LEAD = 4  # times the weight of the next candidate
_WELL_KNOWN = 500_000  # inhabitants
_KNOWN_ABROAD = 100_000  # a smaller town may have namesakes that the table lacks
_IN_NAMED_COUNTRY, _IN_NAMED_REGION = 20, 100  # how much likelier a candidate is there
_WORD = re.compile(r"[^\W\d_]{4,}")


class Place(NamedTuple):
    name: str  # in English
    kind: str  # "country", "region", "town" or "area"
    path: str  # that of a town ends with its region
    size: int
    link: str  # such as "wikidata:Q34"

    @property
    def country(self) -> str:
        return self.path.partition("/")[0]

    @property
    def jurisdiction(self) -> str:
        return f"{self.country}/{self.name}" if self.kind == "town" else self.path


@lru_cache(maxsize=1 << 15)
def places_named(key: str, language: str) -> tuple[Place, ...]:
    """The places that a text in this language may mean by a name, the largest first."""
    found = {
        Place(name, kind, path, int(size), link)
        for only, name, kind, path, size, link in rows("places", key)
        if only in ("", language)
    }
    return tuple(sorted(found, key=lambda place: (-place.size, place)))


def is_known_place(words: Sequence[str], language: str) -> bool:
    return any(place.size >= _WELL_KNOWN for place in places_named(" ".join(words), language))


@lru_cache(maxsize=1 << 15)
def likely_place(name: str, language: str) -> Place | None:
    """What a name, its genitive or a word such as "Danish" means, if its country is clear."""
    pointer = world_of(language).pointer(name)
    key = plain_key(pointer.name if pointer and pointer.type == "Location" else name)
    found = places_named(key, language) or places_named(key.removesuffix("s"), language)
    rivals = [each for each in found if each.size * _CLEAR_LEAD > found[0].size]
    is_clear = len({each.country for each in rivals}) == 1 or bool(pointer and found)
    return found[0] if is_clear and found[0].path else None


def are_apart(path: str, other: str) -> bool:
    pairs = zip(path.split("/"), other.split("/"), strict=False)
    return any(mine and theirs and mine != theirs for mine, theirs in pairs)


class Setting:
    """The places that one document names."""

    def __init__(self, findings: Findings) -> None:
        self.language = language = findings.language
        self.home: str = word_lists(language, "names")["home_country"]
        self.named: Counter[str] = Counter()
        # How often each country and region is pointed to by each name or word, and by all.
        self._pointing: Counter[tuple[str, str]] = Counter()
        for referent in findings.referents:
            if referent.type == "Location":
                self.named[referent.name] += len(referent.mentions) or 1
            elif referent.type == "Organization":  # the FBI points to its country
                for _, _, country, fame, _ in rows("organizations", plain_key(referent.name)):
                    self._pointing[country, referent.name] += bool(country) and fame == "famous"
        words = Counter(filter(world_of(language).pointer, _WORD.findall(findings.document.text)))
        for name, times in (words + self.named).items():
            place = likely_place(name, language)
            if place and (place.size >= _KNOWN_ABROAD / 2 or place.country == self.home):
                self._pointing.update({(path, name): times for path in (place.path, place.country)})
        self._paths = Counter(path for path, _ in self._pointing.elements())
        self.countries = Counter({path: n for path, n in self._paths.items() if "/" not in path})

    def place(self, name: str, stated: str = "") -> tuple[str, str]:
        """A place's path and identifier, as far as they are sure. The text may state a path."""
        found = places_named(plain_key(name), self.language)
        weights = {p: self._weight(p, name) for p in found if not are_apart(p.path, stated)}
        most = max(weights.values(), default=0)
        likely = [place for place, weight in weights.items() if weight * _CLEAR_LEAD > most]
        if stated:  # "Frankfurt, Brandenburg" is not the one whose region the table lacks
            likely = [place for place in likely if place.path.startswith(stated)]
        elif most < _KNOWN_ABROAD and not any(place.country == self.home for place in likely):
            return "", ""
        if len(likely) == 1:
            return likely[0].path, likely[0].link
        countries = {place.country for place in likely}
        return stated or (countries.pop() if len(countries) == 1 else ""), ""

    def _weight(self, place: Place, name: str) -> float:
        paths = place.country, place.path
        in_country, in_region = (self._paths[path] - self._pointing[path, name] for path in paths)
        if in_region and "/" in place.path:
            return place.size * _IN_NAMED_REGION
        return place.size * (1 + _IN_NAMED_COUNTRY * in_country / max(self.countries.total(), 1))
