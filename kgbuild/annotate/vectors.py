"""Word vectors, in which words of like meaning lie near each other in all three languages."""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np

from kgbuild.annotate.model_files import SHIPPED
from kgbuild.annotate.network import Floats

VECTORS = "vectors-{language}.npz"
WIDTH = 96
LEVELS = 8  # the stored steps to a standard deviation

_SHORTEST_PART = 4  # shorter words end too many unrelated ones


class WordVectors:
    """Row 0 is all zeros, and stands for an unknown word."""

    def __init__(self, language: str) -> None:
        with np.load(SHIPPED / VECTORS.format(language=language)) as stored:
            words = stored["words"].tobytes().decode().split()
            self._table = np.concatenate([np.zeros((1, WIDTH), np.int8), stored["vectors"]])
        self._rows = dict(zip(words, range(1, len(words) + 1), strict=True))
        self.row = lru_cache(maxsize=100_000)(self._row)

    def __getitem__(self, rows: Sequence[int]) -> Floats:
        vectors: Floats = self._table[rows] * np.float32(1 / LEVELS)
        return vectors

    def __contains__(self, lemma: str) -> bool:
        return lemma in self._rows

    def _row(self, lemma: str) -> int:
        """An unknown compound takes the row of its longest known last part."""
        if row := self._rows.get(lemma) or self._rows.get(lemma.rpartition("-")[2]):
            return row
        parts = (lemma[cut:] for cut in range(2, min(len(lemma), 40) - _SHORTEST_PART + 1))
        return next(filter(None, map(self._rows.get, parts)), 0)


vectors_of = cache(WordVectors)
