"""Labelled sentences, and batches of them."""

from __future__ import annotations

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from kgbuild.batching import by_weight
from kgbuild.extract.ssd_rl.tagger import flags_of

NO_HEAD, OPTIONAL = -1, -2

_CANDIDATES = 128  # in a batch


@dataclass(frozen=True, slots=True, eq=False)
class TaggerExample:
    """One sentence, with a row for each candidate predicate."""

    language: str
    words: tuple[str, ...]
    states: NDArray[np.float16]
    kinds: NDArray[np.int64]
    positions: NDArray[np.int64]
    tags: NDArray[np.int8]
    heads: NDArray[np.int8]  # the role of the slot that a word must head, NO_HEAD or OPTIONAL


@dataclass(frozen=True, slots=True)
class TaggerBatch:
    """A batch of sentences of one length, so that nothing is padded."""

    rows: list[tuple[TaggerExample, int]]
    states: Tensor  # [word of any sentence, width]
    words: Tensor  # [word, candidate]: the row of `states`
    predicates: Tensor  # [candidate]: likewise
    flags: Tensor  # [word, candidate]
    tags: Tensor  # [candidate, word]

    def to(self, device: torch.device) -> TaggerBatch:
        names = ("states", "words", "predicates", "flags", "tags")
        return replace(self, **{name: getattr(self, name).to(device) for name in names})


def batch_of(examples: Sequence[TaggerExample]) -> TaggerBatch:
    length = len(examples[0].words)
    starts = np.repeat(np.arange(len(examples)) * length, [len(e.kinds) for e in examples])
    states, kinds, positions, tags = (
        np.concatenate([getattr(example, name) for example in examples])
        for name in ("states", "kinds", "positions", "tags")
    )
    return TaggerBatch(
        rows=[(example, row) for example in examples for row in range(len(example.kinds))],
        states=torch.from_numpy(states).float(),
        words=torch.from_numpy(np.arange(length)[:, None] + starts),
        predicates=torch.from_numpy(positions + starts),
        flags=torch.from_numpy(flags_of(kinds, positions, length)),
        tags=torch.from_numpy(tags).long(),
    )


class Epochs:
    """Shuffled batches. A step's batch depends only on the seed, so a run can be resumed."""

    def __init__(self, examples: Sequence[TaggerExample], epochs: int, seed: int) -> None:
        self.seed = seed
        chance = random.Random(seed)
        self._groups: list[list[TaggerExample]] = []
        for _ in range(epochs):
            groups = list(_groups(chance.sample(examples, len(examples))))
            self._groups += chance.sample(groups, len(groups))

    def __len__(self) -> int:
        return len(self._groups)

    def __getitem__(self, step: int) -> TaggerBatch:
        return batch_of(self._groups[step])

    def __iter__(self) -> Iterator[TaggerBatch]:
        return map(batch_of, self._groups)


def _groups(examples: list[TaggerExample]) -> Iterator[list[TaggerExample]]:
    def length(example: TaggerExample) -> int:
        return len(example.words)

    for _, alike in groupby(sorted(examples, key=length), length):
        yield from by_weight(alike, lambda example: len(example.kinds), _CANDIDATES)
