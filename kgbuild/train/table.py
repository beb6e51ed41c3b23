"""Training text as arrays with one row a word. Any label of a row may be unknown."""

import gzip
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kgbuild.annotate.boundaries import NO, SURE
from kgbuild.annotate.labels import FEATURES, NAME_TYPES
from kgbuild.annotate.spelling import plain_form
from kgbuild.errors import KgbuildError
from kgbuild.languages import read_yaml

UNKNOWN = -1
OUTSIDE = "Outside"
ANY_NAME = (OUTSIDE, *NAME_TYPES)

WORD = np.dtype(
    [
        ("form", "i4"),
        ("document", "i4"),
        ("cue", "i1"),  # MAYBE until a teacher has decided
        ("pos", "i1"),
        ("features", "i1", len(FEATURES)),
        ("head", "i2"),  # as a distance, 0 for the root; known when the relation is
        ("relation", "i1"),
        ("names", "i2"),  # one bit for each name tag that the corpus leaves possible
        ("cluster", "i4"),  # shared by the heads of a referent's mentions; 0 for other words
        ("anaphor", "?"),  # whether it is known what this word refers back to
    ]
)
Words = NDArray[Any]


@dataclass
class TrainingPassage:
    """One document as a reader gives it. `mentions` are (first, stop, cluster)."""

    forms: list[str]
    words: Words
    mentions: list[tuple[int, int, int]] = field(default_factory=list)

    @classmethod
    def unlabelled(cls, forms: list[str], cues: Sequence[int]) -> "TrainingPassage":
        words = np.zeros(len(forms), WORD)
        for column in ("pos", "features", "relation", "cluster"):
            words[column] = UNKNOWN
        words["names"] = name_bits(ANY_NAME)
        words["cue"] = cues
        return cls(forms, words)

    @classmethod
    def of_sentences(cls, sentences: Iterable[Sequence[str]]) -> "TrainingPassage":
        rows = [(form, NO if at else SURE) for forms in sentences for at, form in enumerate(forms)]
        return cls.unlabelled([form for form, _ in rows], [cue for _, cue in rows])

    def mark_name(self, first: int, stop: int, types: tuple[str, ...]) -> None:
        self.words["names"][first:stop] = name_bits(types, begins=False)
        self.words["names"][first] = name_bits(types, continues=False)


@dataclass
class Corpus:
    words: Words
    mentions: NDArray[np.int64]  # rows of (first, stop, cluster), whose heads are still to be found


class Forms(dict[str, int]):
    """Numbers word forms as they are met. Number 0 is padding."""

    def __init__(self) -> None:
        super().__init__({"": 0})

    def __missing__(self, form: str) -> int:
        return self.setdefault(form, len(self))

    def join(self, passages: Iterable[TrainingPassage]) -> Corpus:
        parts, mentions, size = [], [], 0
        for number, passage in enumerate(passages):
            passage.words["form"] = [self[_plain(form)] for form in passage.forms]
            passage.words["document"] = number
            mentions += [(size + first, size + stop, c) for first, stop, c in passage.mentions]
            parts.append(passage.words)
            size += len(passage.forms)
        return Corpus(np.concatenate(parts), np.array(mentions, np.int64).reshape(-1, 3))


_plain = cache(plain_form)


@cache
def name_bits(types: tuple[str, ...], begins: bool = True, continues: bool = True) -> int:
    pair = begins + 2 * continues
    return sum(1 if kind == OUTSIDE else pair << 2 * ANY_NAME.index(kind) - 1 for kind in types)


def read_lines(path: Path) -> Iterator[str]:
    if not path.is_file():
        raise KgbuildError(f"{path} is missing; docs/model-card.md lists the files to train on")
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        for line in lines:
            yield line.rstrip("\n")


@cache
def training_words(language: str) -> dict[str, Any]:
    path = Path(__file__).parent / "languages" / f"{language}.yaml"
    return dict(read_yaml(path.read_text(encoding="utf-8")))
