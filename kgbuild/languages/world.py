"""Countries, and the words that point to a place or a party: "Norwegian", "(S)", "Mich."."""

import csv
from functools import cache
from pathlib import Path
from typing import NamedTuple

from kgbuild.languages import LANGUAGES, word_lists
from kgbuild.types.graph import EntityType


class Pointer(NamedTuple):
    name: str  # of what it points to
    type: EntityType


class World:
    """countries.tsv and one language's world.yaml."""

    def __init__(self, language: str) -> None:
        data = word_lists(language, "world")
        rows = countries() if language in LANGUAGES else []
        names = {name: r["country"] for r in rows for name in (r["country"], *_list(r[language]))}
        self._countries = names | {name.upper(): country for name, country in names.items()}
        self.capitals = {name: row["country"] for row in rows for name in _list(row["capital"])}
        self.compass = frozenset(data["compass"])
        self.tags = {tag: Pointer(name, "Organization") for tag, name in data["tags"].items()}
        self._regions, parties = frozenset(data["regions"]), data["parties"]
        nationalities = ((row["country"], _list(row[f"{language} words"])) for row in rows)
        self._pointers = {
            spelling + ending: Pointer(name, "Organization" if name in parties else "Location")
            for name, words in (*nationalities, *data["regions"].items(), *parties.items())
            for word in words
            for spelling in (word, word[0].upper() + word[1:])
            for ending in ("", *data["endings"])
        }

    def country(self, name: str) -> str | None:
        """The English name of the country that has this name, or its genitive."""
        return self._countries.get(name) or self._countries.get(name.removesuffix("s"))

    def region(self, name: str) -> Pointer | None:
        """By its name, or by its abbreviation with or without the full stop."""
        short = self._pointers.get(name.removesuffix(".") + ".")
        return Pointer(name, "Location") if name in self._regions else short

    def pointer(self, words: str) -> Pointer | None:
        return self._pointers.get(words) or self._pointers.get(words.replace("US-", "us-"))


world_of = cache(World)


@cache
def countries() -> list[dict[str, str]]:
    lines = Path(__file__).with_name("countries.tsv").read_text(encoding="utf-8").splitlines()
    return list(csv.DictReader((line for line in lines if line[0] != "#"), delimiter="\t"))


def _list(cell: str) -> list[str]:
    return cell.split(", ") if cell else []
