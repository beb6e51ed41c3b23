"""Scores a mention against the earlier ones in its window and the window before."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from kgbuild.annotate.labels import DOT_SCALE, HEADS
from kgbuild.annotate.network import Encoded, Floats, Integers, softmax
from kgbuild.annotate.spelling import PIECES
from kgbuild.types.annotation import Antecedent, Word

_KEPT = 8
_LEAST_CHANCE = 0.005
_NOMINAL = frozenset(("NOUN", "PROPN", "PRON"))
_INSIDE_A_NAME = frozenset(("flat", "fixed"))
_NEEDED = slice(HEADS["anaphor"].start, HEADS["no_antecedent"].stop)


class _Window(NamedTuple):
    """The words that may be mentions. Places and sentences count from the passage's start."""

    words: list[Word]
    marks: Integers  # a row each: place, sentence, first piece and ending
    heads: Floats


class Antecedents(Mapping[Word, tuple[Antecedent, ...]]):
    """Scores a word when it is asked for, as few are. The pair features mirror `train.networks`."""

    def __init__(self) -> None:
        self._places: dict[Word, tuple[list[_Window], int]] = {}
        self._last: list[_Window] = []

    def add_window(
        self, words: Sequence[Word], encoded: Encoded, offset: int, sentence: Integers
    ) -> None:
        """A window at `offset` 0 opens a passage, which nothing refers out of."""
        rows = [row for row, word in enumerate(words) if _may_refer(word)]
        at, spelling = np.array(rows, np.int64), encoded.spelling
        marks = np.array([at + offset, sentence[at], spelling[at, 0], spelling[at, PIECES]])
        own = _Window([words[row] for row in rows], marks.T, encoded.heads[at, _NEEDED])
        self._last = [*self._last[-1:], own] if offset else [own]
        self._places.update({word: (self._last, row) for row, word in enumerate(own.words)})

    def __getitem__(self, word: Word) -> tuple[Antecedent, ...]:
        (*before, own), row = self._places[word]
        earlier = [*before, _Window(own.words[:row], own.marks[:row], own.heads[:row])]
        words = [word for window in earlier for word in window.words]
        keys = np.concatenate([_part(window.heads, "antecedent") for window in earlier])
        marks = np.concatenate([window.marks for window in earlier])
        distance, sentences, start, ending = (own.marks[row] - marks).T
        features = (np.log(distance), np.log1p(sentences), sentences == 0, start == 0)
        pairs = np.array([*features, (start == 0) & (ending == 0)], np.float32)
        heads = own.heads[row]
        # einsum, since a matrix product would wake BLAS threads that spin between windows.
        scores = np.einsum("k,jk->j", DOT_SCALE * _part(heads, "anaphor"), keys)
        scores += np.einsum("k,kj->j", _part(heads, "pair_weights"), pairs)
        chances = softmax(np.append(scores, _part(heads, "no_antecedent")))[:-1]
        best = np.argsort(-chances, kind="stable")[:_KEPT]
        found = zip(best.tolist(), chances[best].tolist(), strict=True)
        return tuple(Antecedent(words[at], p) for at, p in found if p >= _LEAST_CHANCE)

    def __iter__(self) -> Iterator[Word]:
        return iter(self._places)

    def __len__(self) -> int:
        return len(self._places)


def _part(heads: Floats, name: str) -> Floats:
    return heads[..., HEADS[name].start - _NEEDED.start : HEADS[name].stop - _NEEDED.start]


def _may_refer(word: Word) -> bool:
    is_nominal = word.pos in _NOMINAL or "Poss=Yes" in word.features
    return is_nominal and word.relation not in _INSIDE_A_NAME
