"""Scores each mention against the earlier ones in its window and the window before."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from kgbuild.annotate.labels import DOT_SCALE
from kgbuild.annotate.network import Encoded, Floats, Integers, softmax
from kgbuild.annotate.spelling import PIECES

_KEPT = 8
_LEAST_CHANCE = 0.005


class Mentions(NamedTuple):
    """Head words of possible mentions. Places and sentences count from the document's start."""

    place: Integers
    sentence: Integers
    spelling: Integers
    keys: Floats


class AntecedentScorer:
    """Takes a document's windows in order. The pair features mirror `train.networks`."""

    def __init__(self) -> None:
        self._before: Mentions | None = None

    def score(
        self, encoded: Encoded, heads: Sequence[int], offset: int, sentence: Integers
    ) -> Iterator[tuple[int, int, float]]:
        """(mention, antecedent, probability), by mention and then likeliest first."""
        at = np.array(heads, np.int64)
        own = Mentions(at + offset, sentence[at], encoded.spelling[at], encoded["antecedent"][at])
        earlier = own
        if self._before is not None:
            pairs: Iterator[tuple[Any, Any]] = zip(self._before, own, strict=True)
            earlier = Mentions(*(np.concatenate(pair) for pair in pairs))
        self._before = own

        words = own.place[:, None] - earlier.place
        sentences = own.sentence[:, None] - earlier.sentence
        same_start = own.spelling[:, 0, None] == earlier.spelling[:, 0]
        features = (
            np.log(np.maximum(words, 1), dtype=np.float32),
            np.log1p(np.maximum(sentences, 0), dtype=np.float32),
            sentences == 0,
            same_start,
            same_start & (own.spelling[:, PIECES, None] == earlier.spelling[:, PIECES]),
        )
        # einsum, since a matrix product would wake BLAS threads that spin between windows.
        scores = np.einsum("ik,jk->ij", DOT_SCALE * encoded["anaphor"][at], earlier.keys)
        for feature, weight in zip(features, encoded["pair_weights"][at].T, strict=True):
            scores += weight[:, None] * feature
        scores[words <= 0] = -np.inf
        chances = softmax(np.hstack([scores, encoded["no_antecedent"][at]]))[:, :-1]

        rows, columns = np.nonzero(chances >= _LEAST_CHANCE)
        columns = columns[np.lexsort((-chances[rows, columns], rows))]
        kept = np.arange(len(rows)) - np.searchsorted(rows, rows) < _KEPT
        rows, columns = rows[kept], columns[kept]
        places = own.place[rows].tolist(), earlier.place[columns].tolist()
        return zip(*places, chances[rows, columns].tolist(), strict=True)
