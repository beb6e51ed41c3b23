"""Deals the examples into batches, the same ones for the same seed."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from kgbuild.annotate.heads import Arrays, Codes, stacked
from kgbuild.normalize.relations.head import detail_inputs
from kgbuild.train.relations.examples import HeadExample

SENTENCES = 48  # in a batch

_RARE = 4  # a feature must be seen this often
_CODED = ("codes", "steps", "evidence", "places")
_LOST = {"lemma": 0.2, "word": 0.2, "ending": 0.1}  # how often such a word is left out
_WITHOUT_TUPLES = ("tuple", "by", "wording", "worded")  # other extractors find other tuples


class Tensors(dict[str, Tensor]):
    def to(self, device: torch.device) -> "Tensors":
        return Tensors({name: values.to(device) for name, values in self.items()})


@dataclass(frozen=True, slots=True)
class FeatureTable:
    """The features that are common enough to learn, and each old code's new one."""

    features: list[str]
    numbers: NDArray[np.int64]

    @classmethod
    def of(cls, codes: Codes, examples: Sequence[HeadExample], rare: int = _RARE) -> "FeatureTable":
        tables = [each.rows.codes for each in examples]
        tables += [
            e.rows.others[name] for e in examples for name in _CODED if name in e.rows.others
        ]
        tables += [detail.places for each in examples for detail in each.details]
        used = np.concatenate([table.ravel() for table in tables])
        kept = np.bincount(used, minlength=len(codes.numbers) + 1) >= rare
        features = [feature for feature, number in codes.numbers.items() if kept[number]]
        features.sort(key=lambda feature: (feature.partition("=")[0] in _LOST, feature))
        numbers = np.zeros(len(kept), np.int64)
        numbers[[codes.numbers[feature] for feature in features]] = range(1, len(features) + 1)
        return cls(features, numbers)

    @property
    def sizes(self) -> tuple[int, int]:
        """The rows of a table for all features, and of one for those that are not words."""
        words = sum(feature.partition("=")[0] in _LOST for feature in self.features)
        return len(self.features) + 1, len(self.features) + 1 - words


class ExampleBatches:
    def __init__(
        self, examples: Sequence[HeadExample], vocabulary: FeatureTable, seed: int
    ) -> None:
        self.seed = seed
        self.per_epoch = max(len(examples) // SENTENCES, 1)
        self._examples, self._numbers = examples, vocabulary.numbers
        kinds = ["", *(feature.partition("=")[0] for feature in vocabulary.features)]
        self._lost = np.array([_LOST.get(kind, 0.0) for kind in kinds])
        self._from_tuples = np.isin(kinds, _WITHOUT_TUPLES)
        self._order = lru_cache(1)(self._shuffled)

    def __getitem__(self, step: int) -> Tensors:
        epoch, number = divmod(step, self.per_epoch)
        chosen = self._order(epoch)[number * SENTENCES : (number + 1) * SENTENCES]
        batch = self.arrays([self._examples[at] for at in chosen])
        random = np.random.default_rng([self.seed, step])
        codes = batch["codes"]
        codes[random.random(codes.shape) < self._lost[codes]] = 0
        if (evidence := batch.get("evidence")) is not None:
            evidence[self._from_tuples[evidence] & (random.random((len(evidence), 1)) < 0.25)] = 0
        return tensors(batch)

    def _shuffled(self, epoch: int) -> NDArray[np.int64]:
        return np.random.default_rng([self.seed, epoch]).permutation(len(self._examples))

    def arrays(self, examples: Sequence[HeadExample]) -> Arrays:
        rows = [each.rows for each in examples]
        batch = stacked(rows) | {"targets": np.concatenate([each.targets for each in examples])}
        if details := [(n, own) for n, each in enumerate(examples) for own in each.details]:
            firsts = np.cumsum([0, *(len(each.targets) for each in examples)])
            facts = [(n, firsts[n] + own.pair, own.forward, own.relation) for n, own in details]
            batch |= detail_inputs(rows, facts, [own.places for _, own in details])
            batch["phases"] = np.array([own.phases for _, own in details], np.float32)
            batch["statuses"] = np.array([own.status for _, own in details])
            batch["tags"] = np.concatenate([own.tags for _, own in details])
        return batch | {name: self._numbers[batch[name]] for name in _CODED if name in batch}


def tensors(arrays: Arrays) -> Tensors:
    return Tensors({name: torch.from_numpy(values) for name, values in arrays.items()})
