"""Teaches the entailment head to give the entailment model's answers."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional
from tqdm import tqdm

from kgbuild.extract.ssd_rl.tagger import BEAM
from kgbuild.extract.ssd_rl.tags import OUTSIDE, PREDICATE, begin, spans_of
from kgbuild.train.ssd_rl.examples import Epochs, TaggerBatch, TaggerExample
from kgbuild.train.ssd_rl.network import TaggerNetwork, summed
from kgbuild.train.ssd_rl.reinforce import beams_of
from kgbuild.train.ssd_rl.rewards import Judge, pair_of

_EPOCHS = 12
_RATE = 4e-3


@dataclass(frozen=True, slots=True)
class Verdicts:
    batch: TaggerBatch
    tags: Tensor  # [candidate, version, word]
    entailed: Tensor  # [candidate, version]; NaN where no word is tagged


@torch.no_grad()
def verdicts_on(
    network: TaggerNetwork, examples: Sequence[TaggerExample], judge: Judge, seed: int
) -> list[Verdicts]:
    """The model's answers on each beam, and on the best with one argument exchanged."""
    device = network.flags.weight.device
    found = []
    for batch in tqdm(Epochs(examples, 1, seed), "Judging entailment", unit=" batches"):
        batch = batch.to(device)
        beams = beams_of(network(batch)[1], BEAM).tolist()
        for (example, row), own in zip(batch.rows, beams, strict=True):
            own.append(_corrupted(own[0], example, random.Random(f"{seed} {row} {example.words}")))
        pairs = [
            [pair_of(*row, t) for t in own] for row, own in zip(batch.rows, beams, strict=True)
        ]
        answers = iter(judge([pair for own in pairs for pair in own if pair]))
        entailed = [[next(answers) if pair else np.nan for pair in own] for own in pairs]
        found.append(Verdicts(batch, *(torch.tensor(x, device=device) for x in (beams, entailed))))
    return found


def distil(network: TaggerNetwork, verdicts: Sequence[Verdicts], seed: int) -> None:
    with torch.no_grad():
        lessons = [(network(v.batch), v) for v in verdicts if not v.entailed.isnan().all()]
    optimizer = torch.optim.AdamW(network.entailment.parameters(), _RATE, weight_decay=0.1)
    chance = random.Random(seed)
    for epoch in range(_EPOCHS):
        optimizer.param_groups[0]["lr"] = _RATE * (1 - epoch / _EPOCHS)
        for features, lesson in chance.sample(lessons, len(lessons)):
            logits = summed(network.entailment(*features), lesson.tags)
            known = ~lesson.entailed.isnan()
            loss = functional.binary_cross_entropy_with_logits(
                logits[known], lesson.entailed[known]
            )
            torch.autograd.backward(loss)
            optimizer.step()
            optimizer.zero_grad()


def _corrupted(tags: list[int], example: TaggerExample, chance: random.Random) -> list[int]:
    """Put another predicate's argument in the place of one, since beams are seldom false."""
    own = [(role, span) for role, span in spans_of(tags) if role != PREDICATE]
    spans = [
        span for other in example.tags.tolist() for r, span in spans_of(other) if r != PREDICATE
    ]
    free = [span for span in spans if not any(tags[span.start : span.stop])]
    if not (own and free):
        return [OUTSIDE] * len(tags)
    (role, old), new = chance.choice(own), chance.choice(free)
    changed = [OUTSIDE if word in old else tag for word, tag in enumerate(tags)]
    changed[new.start : new.stop] = [begin(role) + (word > new.start) for word in new]
    return changed
