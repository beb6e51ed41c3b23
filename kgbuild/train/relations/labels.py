"""Labelled texts. A label file points into a public corpus, or holds text of its own."""

import json
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from kgbuild.errors import KgbuildError
from kgbuild.languages import read_yaml
from kgbuild.normalize.relations.head import STATUSES
from kgbuild.train.texts import read_records, read_texts
from kgbuild.types.document import Document
from kgbuild.types.graph import EntityType

LABELS = Path(__file__).with_name("labels")

Span: TypeAlias = tuple[int, int]

_DEVELOPMENT = 12  # one text in so many is kept out of training
_FOLDS = (1, 2)  # of KnowledgeNet; the third is left for measuring
_ANY_DAY = "2020-06-15"  # so that "on Monday" is a date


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

    @property
    def status(self) -> int:
        return next((number for number, name in enumerate(STATUSES) if name in self.flags), 0)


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
    def document(self) -> Document:
        return Document("", self.text, self.language, date=_ANY_DAY)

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
            things, facts = [*map(_thing, record["things"])], [*map(_fact, record["facts"])]
            name, language = record["id"], record["language"]
            yield LabelledText(name, language, text, things, facts, is_written="text" in record)


def _thing(record: dict[str, Any]) -> Thing:
    names, pointers = ([(a, b) for a, b in record.get(key, ())] for key in ("names", "pointers"))
    return Thing(record["type"], names, pointers, record.get("name"))


def _fact(record: list[Any]) -> LabelledFact:
    subject, relation, target, flags, qualifiers = record
    first, second = (LabelledEnd(end[0], tuple(end[1:]) or None) for end in (subject, target))
    spans = {key: (start, end) for key, (start, end) in qualifiers.items()}
    return LabelledFact(first, relation, second, frozenset(flags), spans)


def read_knowledgenet(data: Path) -> Iterator[LabelledText]:
    table = read_yaml(LABELS.with_name("knowledgenet.yaml").read_bytes())
    relations = table["relations"]
    for document in read_records(data / "relations/knowledgenet.jsonl.gz"):
        text, facts, partial = "", [], []
        for passage in document["passages"]:
            shift = len(text) - passage["passageStart"]
            asked = (each["propertyName"] for each in passage["exhaustivelyAnnotatedProperties"])
            known = frozenset(relations[name].lstrip("^") for name in asked if name in relations)
            span = len(text), len(text) + len(passage["passageText"])
            partial.append((span, known.difference(table["partly covered"])))
            text += passage["passageText"] + "\n\n"
            for fact in passage["facts"]:
                if relation := relations.get(fact["propertyName"]):
                    ends = ("object", "subject") if relation[0] == "^" else ("subject", "object")
                    spans = ((fact[f"{e}Start"] + shift, fact[f"{e}End"] + shift) for e in ends)
                    subject, target = (LabelledEnd(None, span) for span in spans)
                    facts.append(LabelledFact(subject, relation.lstrip("^"), target))
        if partial and document["fold"] in _FOLDS:
            yield LabelledText(f"kn{document['documentId']}", "en", text, [], facts, partial)
