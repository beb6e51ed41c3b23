"""Training text as arrays with one row a word. Any label of a row may be unknown."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from kgbuild.annotate.boundaries import MAYBE, NO, SURE
from kgbuild.annotate.labels import FEATURES, NAME_TYPES, PARTS_OF_SPEECH
from kgbuild.annotate.spelling import plain_form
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
class Passage:
    """One document as a reader gives it. `mentions` are (first, stop, cluster)."""

    forms: list[str]
    words: Words
    mentions: list[tuple[int, int, int]] = field(default_factory=list)

    @classmethod
    def unlabelled(cls, forms: list[str], cues: Sequence[int]) -> Self:
        words = np.zeros(len(forms), WORD)
        for column in ("pos", "features", "relation", "cluster"):
            words[column] = UNKNOWN
        words["names"] = name_bits(ANY_NAME)
        words["cue"] = cues
        return cls(forms, words)

    @classmethod
    def of_sentences(cls, sentences: Iterable[Sequence[str]]) -> Self:
        rows = [(form, NO if at else SURE) for forms in sentences for at, form in enumerate(forms)]
        return cls.unlabelled([form for form, _ in rows], [cue for _, cue in rows])

    def mark_name(self, first: int, stop: int, types: tuple[str, ...]) -> None:
        self.words["names"][first:stop] = name_bits(types, begins=False)
        self.words["names"][first] = name_bits(types, continues=False)

    def mark_dates(self, language: str) -> None:
        """Few corpora mark dates, and no two agree, so patterns do. Bare numbers stay open."""
        time, names = name_bits(("Time",)), self.words["names"]
        open_words = np.array([_may_be_time(form, language) for form in self.forms])
        names[~open_words & (names & ~time != 0)] &= ~time
        starts = np.cumsum([0, *(len(form) + 1 for form in self.forms)])
        for match in _pattern(language, "dates").finditer(" ".join(self.forms)):
            first, stop = np.searchsorted(starts, match.span())
            if np.all(names[first:stop] & name_bits((OUTSIDE, "Time"))):
                self.mark_name(first, stop, ("Time",))


class Corpus(NamedTuple):
    words: Words
    mentions: NDArray[np.int64]  # rows of (first, stop, cluster), whose heads are still to be found

    def with_mention_heads(self, parsed: "Corpus") -> "Corpus":
        """Put each mention's cluster on its head word in `parsed`, the same words with trees."""
        words, steps = self.words.copy(), parsed.words["head"]
        punctuation = parsed.words["pos"] == PARTS_OF_SPEECH.index("PUNCT")
        # "Jo and Ann" has the head of "Jo": the shorter mention is written last, and wins.
        longest_first = np.argsort(self.mentions[:, 0] - self.mentions[:, 1], kind="stable")
        for first, stop, cluster in self.mentions[longest_first].tolist():
            inside = (at for at in range(first, stop) if not punctuation[at])
            tops = (n for n in inside if not first <= n + int(steps[n]) < stop or not steps[n])
            head = next(tops, first)
            words["cluster"][head], words["anaphor"][head] = cluster, cluster > 0
        undecided = words["cue"] == MAYBE
        words["cue"][undecided] = parsed.words["cue"][undecided]
        words["pos"] = parsed.words["pos"]
        return Corpus(words, self.mentions[:0])


class Forms(dict[str, int]):
    """Numbers word forms as they are met. Number 0 is padding."""

    def __init__(self) -> None:
        self[""] = 0

    def __missing__(self, form: str) -> int:
        return self.setdefault(form, len(self))

    def join(self, passages: Iterable[Passage], language: str) -> Corpus:
        parts, mentions, size = [], [], 0
        for number, passage in enumerate(passage for passage in passages if passage.forms):
            passage.mark_dates(language)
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


def is_proper(words: Words) -> NDArray[np.bool_]:
    return np.asarray(words["names"] & ~name_bits(("Person", "Organization", "Location")) == 0)


@cache
def training_words(language: str) -> dict[str, Any]:
    return dict(read_yaml((Path(__file__).parent / f"languages/{language}.yaml").read_bytes()))


@cache
def _may_be_time(form: str, language: str) -> bool:
    return _pattern(language, "date_words").search(form) is not None


@cache
def _pattern(language: str, topic: str) -> re.Pattern[str]:
    words = training_words(language)
    pattern = "|".join(words[topic]).replace("MONTH", f"(?:{'|'.join(words['months'])})")
    pattern = pattern.replace("YEAR", r"[12]\d{3}").replace("DAY", r"[0-3]?\d(?:st|nd|rd|th|\.)?")
    return re.compile(rf"(?<!\S)(?:{pattern})(?!\S)")
