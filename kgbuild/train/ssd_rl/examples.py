"""Labelled sentences, and batches of them."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from kgbuild.batching import by_weight
from kgbuild.extract.ssd_rl.tagger import flags_of

OPTIONS, CORRUPTED = 6, 2  # the most tuples of each sort for one candidate

_CANDIDATES = 64  # in a batch


@dataclass(frozen=True, slots=True, eq=False)
class TaggerExample:
    """One sentence, with a row for each candidate predicate."""

    language: str
    words: tuple[str, ...]
    states: NDArray[np.float16]
    kinds: NDArray[np.int64]
    positions: NDArray[np.int64]
    tags: NDArray[np.int8]  # [candidate, word]: the patterns' tuple
    tuples: NDArray[np.int8]  # [candidate, tuple, word]: the options, then the corrupted ones
    worths: NDArray[np.float32]  # of each option; NaN where there are no more
    verdicts: NDArray[np.float32]  # the probability that a tuple is entailed; NaN if unknown


class TaggerBatch(NamedTuple):
    """Sentences of one length, so that nothing is padded."""

    states: Tensor  # [word of any sentence, width]
    words: Tensor  # [word, candidate]: the row of `states`
    predicates: Tensor  # [candidate]: likewise
    flags: Tensor  # [word, candidate]
    tags: Tensor
    tuples: Tensor
    worths: Tensor
    verdicts: Tensor

    def to(self, device: torch.device) -> "TaggerBatch":
        return TaggerBatch(*(tensor.to(device) for tensor in self))


def batch_of(examples: Sequence[TaggerExample]) -> TaggerBatch:
    length = len(examples[0].words)
    starts = np.repeat(np.arange(len(examples)) * length, [len(e.kinds) for e in examples])
    states, kinds, positions, tags, tuples, worths, verdicts = (
        np.concatenate([getattr(example, name) for example in examples])
        for name in ("states", "kinds", "positions", "tags", "tuples", "worths", "verdicts")
    )
    places = np.arange(length)[:, None] + starts, positions + starts
    labels = tags.astype(np.int64), tuples.astype(np.int64), worths, verdicts
    arrays = *places, flags_of(kinds, positions, length), *labels
    return TaggerBatch(torch.from_numpy(states).float(), *map(torch.from_numpy, arrays))


class Epochs:
    """Shuffled batches. A step's batch depends only on the seed, so a run can be resumed."""

    def __init__(self, examples: Sequence[TaggerExample], epochs: int, seed: int) -> None:
        self.seed = seed
        self._groups: list[list[TaggerExample]] = []
        chance = random.Random(seed)
        for _ in range(epochs):
            ordered = sorted(examples, key=lambda e: (len(e.words), chance.random()))
            groups = [
                group
                for _, alike in groupby(ordered, lambda e: len(e.words))
                for group in by_weight(alike, lambda e: len(e.kinds), _CANDIDATES)
            ]
            self._groups += chance.sample(groups, len(groups))

    def __len__(self) -> int:
        return len(self._groups)

    def __getitem__(self, step: int) -> TaggerBatch:
        return batch_of(self._groups[step])
