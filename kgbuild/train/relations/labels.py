"""Labelled texts. A label file points into a public corpus, or holds text of its own."""

import json
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from kgbuild.errors import KgbuildError
from kgbuild.train.relations.texts import read_texts
from kgbuild.types.graph import EntityType

LABELS = Path(__file__).with_name("labels")

Span: TypeAlias = tuple[int, int]

_DEVELOPMENT = 12  # one text in so many is kept out of training


class Thing(NamedTuple):
    type: EntityType
    names: list[Span]
    pointers: list[Span]  # "Swedish", "(S)"
    name: str | None  # if the text lacks it


class LabelledEnd(NamedTuple):
    thing: int | None  # None for a date
    span: Span | None  # None if it is only implied


@dataclass(frozen=True, slots=True)
class LabelledFact:
    subject: LabelledEnd
    relation: str
    object: LabelledEnd
    flags: frozenset[str] = frozenset()
    qualifiers: Mapping[str, Span] | None = None  # None if the corpus has neither these nor flags


@dataclass(frozen=True, slots=True)
class LabelledText:
    """Offsets count from the start of `text`."""

    id: str
    language: str
    text: str
    things: list[Thing]
    facts: list[LabelledFact]
    # Where only some relations are labelled: each passage, with those relations.
    partial: list[tuple[Span, frozenset[str]]] = field(default_factory=list)

    is_written: bool = False  # for training, and so no sample of real text

    @property
    def is_development(self) -> bool:
        """Translations share their id, and so their side of the split."""
        is_whole = not self.is_written and not self.partial
        return is_whole and zlib.crc32(self.id.encode()) % _DEVELOPMENT == 0

    def names_of(self, number: int) -> list[str]:
        thing = self.things[number]
        written = [self.text[start:end] for start, end in (*thing.names, *thing.pointers)]
        return list(dict.fromkeys(filter(None, (thing.name, *written))))


def read_labels(path: Path, data: Path | None) -> Iterator[LabelledText]:
    """`path` is a file of labels, or a folder of them."""
    for file in sorted(path.glob("*.jsonl")) if path.is_dir() else [path]:
        for record in map(json.loads, file.read_text(encoding="utf-8").splitlines()):
            text = record.get("text")
            if text is None:
                if data is None:
                    raise KgbuildError(f"{file} points into {record['corpus']}; give --data")
                start, end = record["range"]
                text = read_texts(data, record["corpus"])[record["id"]][start:end]
            things = [
                Thing(
                    each["type"], _spans(each, "names"), _spans(each, "pointers"), each.get("name")
                )
                for each in record["things"]
            ]
            facts = list(map(_fact, record["facts"]))
            yield LabelledText(
                record["id"], record["language"], text, things, facts, is_written="text" in record
            )


def _spans(thing: Mapping[str, Any], key: str) -> list[Span]:
    return [(start, end) for start, end in thing.get(key, ())]


def _fact(record: list[Any]) -> LabelledFact:
    subject, relation, target, flags, qualifiers = record
    first, second = (LabelledEnd(end[0], tuple(end[1:]) or None) for end in (subject, target))
    spans = {key: (start, end) for key, (start, end) in qualifiers.items()}
    return LabelledFact(first, relation, second, frozenset(flags), spans)
