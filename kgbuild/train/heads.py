"""What the name, relation and commitment heads share: examples, features, training and files."""

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from kgbuild.annotate.heads import Codes, Rows, stacked
from kgbuild.annotate.model_files import encoder_id
from kgbuild.errors import KgbuildError
from kgbuild.normalize.relations.head import detail_inputs
from kgbuild.train.export import export
from kgbuild.train.fitting import Tensors, fit, shuffled, tensors, work_folder

SENTENCES = 48  # in a batch
UNKNOWN = -1  # a target that the labels leave open

_CODED = ("codes", "steps", "evidence", "places")
_LOST = {"lemma": 0.2, "word": 0.2, "ending": 0.1}  # how often such a word is left out
_WITHOUT_TUPLES = ("tuple", "by", "wording", "worded")  # other extractors find other tuples

N = TypeVar("N", bound=nn.Module)


class Detail(NamedTuple):
    """What the labels say of one fact."""

    phases: list[bool]
    status: int
    tags: list[int]
    places: NDArray[np.int32]


@dataclass(slots=True)
class HeadExample:
    """One sentence. `targets` has a class for each word, or is [pair, direction, relation]."""

    rows: Rows
    targets: NDArray[np.int8]
    details: dict[tuple[int, bool, int], Detail] = field(default_factory=dict)  # by those three

    def __post_init__(self) -> None:
        rows = self.rows  # as arrays, they take a fraction of the memory
        rows.states, rows.codes = rows.states.astype(np.float16), np.array(rows.codes, np.int32)
        rows.lemmas, rows.parents = np.array(rows.lemmas), np.array(rows.parents)
        for tables in (rows.words, rows.others):
            tables.update({name: np.array(table) for name, table in tables.items()})


class Features(nn.Module):
    """The sum of some features' vectors. Feature 0 is unknown, and adds nothing."""

    def __init__(self, features: int, width: int) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.randn(features, width) * 0.1)

    def forward(self, codes: Tensor) -> Tensor:
        if self.training:  # the same sum, without the table of its terms
            return functional.embedding_bag(codes, self.weight, mode="sum", padding_idx=0)
        return (functional.embedding(codes, self.weight) * (codes > 0)[..., None]).sum(1)


class HeadTrainer:
    """Trains networks for the model in `out`, with the features that occur `least` times."""

    def __init__(self, examples: Iterable[HeadExample], codes: Codes, out: Path, least: int = 4):
        self.examples, self._out = list(examples), out
        if not self.examples:
            raise KgbuildError("the labels hold no sentence to learn from")
        tables = [each.rows.codes for each in self.examples]
        tables += [t for e in self.examples for n, t in e.rows.others.items() if n in _CODED]
        tables += [detail.places for each in self.examples for detail in each.details.values()]
        used = np.concatenate([table.ravel() for table in tables])
        counts = np.bincount(used, minlength=len(codes.numbers) + 1)
        features = (feature for feature, code in codes.numbers.items() if counts[code] >= least)
        self._features = sorted(features, key=lambda f: (f.partition("=")[0] in _LOST, f))
        kinds = ["", *(feature.partition("=")[0] for feature in self._features)]
        self._numbers = np.zeros(len(counts), np.int64)  # each old code's new one
        self._numbers[[codes.numbers[feature] for feature in self._features]] = range(1, len(kinds))
        self._lost = np.array([_LOST.get(kind, 0.0) for kind in kinds])
        self._from_tuples = np.isin(kinds, _WITHOUT_TUPLES)
        self.states, self.features = self.examples[0].rows.states.shape[1], len(kinds)
        self.general = sum(kind not in _LOST for kind in kinds)  # these come before the words

    def fit(self, make: Callable[["HeadTrainer"], N], epochs: int, rate: float, seed: int) -> N:
        """The network must have a method `losses`."""
        torch.manual_seed(seed)
        network: Any = make(self)
        count, size = len(self.examples), min(SENTENCES, len(self.examples))
        steps = [step for step in shuffled(range(count), epochs, seed, size) if len(step) == size]
        targets = (each.targets for each in self.examples)
        work = work_folder(self._out, encoder_id(self._out), epochs, self._features, *targets)
        checkpoint = work / f"{type(network).__name__}-{seed}.pt"
        fit(network, network.losses, steps, self._batch, checkpoint, seed, rate)
        trained: N = network.cpu()
        return trained

    def sample(self) -> Tensors:
        """A batch for tracing, in which no table has just one row."""
        return self._batch([int(np.argmax([len(each.details) for each in self.examples]))] * 2)

    def save(self, network: nn.Module, run: Callable[..., Any], inputs: Tensors, name: str) -> None:
        features = json.dumps(self._features if "codes" in inputs else [], ensure_ascii=False)
        path, encoder = self._out / name, encoder_id(self._out)
        export(network, run, inputs, path, half=True, encoder=encoder, features=features)

    def _batch(self, chosen: list[int]) -> Tensors:
        examples, chance = [self.examples[at] for at in chosen], np.random.default_rng(chosen)
        rows = [each.rows for each in examples]
        batch = stacked(rows) | {"targets": np.concatenate([each.targets for each in examples])}
        if details := [own for each in examples for own in each.details.values()]:
            firsts = np.cumsum([0, *(len(each.targets) for each in examples)])
            keys = ((n, *key) for n, each in enumerate(examples) for key in each.details)
            facts = [(n, firsts[n] + pair, forward, kind) for n, pair, forward, kind in keys]
            phases, statuses, tags, places = zip(*details, strict=True)
            batch |= detail_inputs(rows, facts, places) | {"tags": np.concatenate(tags)}
            batch |= {"phases": np.array(phases, float), "statuses": np.array(statuses)}
        batch |= {name: self._numbers[batch[name]] for name in _CODED if name in batch}
        codes = batch["codes"]
        codes[chance.random(codes.shape) < self._lost[codes]] = 0
        if (evidence := batch.get("evidence")) is not None:
            evidence[self._from_tuples[evidence] & (chance.random((len(evidence), 1)) < 0.25)] = 0
        return tensors(batch)
