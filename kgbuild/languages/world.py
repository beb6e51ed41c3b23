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
        self._countries = {
            name: row["country"] for row in rows for name in (row["country"], *_list(row[language]))
        }
        self._countries |= {name.upper(): country for name, country in self._countries.items()}
        self.capitals = {name: row["country"] for row in rows for name in _list(row["capital"])}
        self.compass = frozenset(data["compass"])
        self.tags = {tag: Pointer(name, "Organization") for tag, name in data["tags"].items()}
        self._regions = frozenset(data["regions"])
        nationalities = {row["country"]: _list(row[f"{language} words"]) for row in rows}
        tables: tuple[tuple[EntityType, dict[str, list[str]]], ...] = (
            ("Location", nationalities),
            ("Location", data["regions"]),
            ("Organization", data["parties"]),
        )
        self._pointers = {
            spelling: Pointer(name, kind)
            for kind, table in tables
            for name, words in table.items()
            for word in words
            for ending in ("", *data["endings"])
            for spelling in (word + ending, word[0].upper() + word[1:] + ending)
        }

    def country(self, name: str) -> str | None:
        """The English name of the country that has this name, or its genitive."""
        return self._countries.get(name) or self._countries.get(name.removesuffix("s"))

    def region(self, name: str) -> Pointer | None:
        """By its name, or by its abbreviation with or without the full stop."""
        if name in self._regions:
            return Pointer(name, "Location")
        return self._pointers.get(name.removesuffix(".") + ".")

    def pointer(self, words: str) -> Pointer | None:
        return self._pointers.get(words) or self._pointers.get(words.replace("US-", "us-"))


@cache
def world_of(language: str) -> World:
    return World(language)


@cache
def countries() -> list[dict[str, str]]:
    lines = Path(__file__).with_name("countries.tsv").read_text(encoding="utf-8").splitlines()
    return list(csv.DictReader((line for line in lines if line[0] != "#"), delimiter="\t"))


def _list(cell: str) -> list[str]:
    return cell.split(", ") if cell else []
