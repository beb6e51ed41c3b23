"""The two losses: likelihood of the patterns' tags, and REINFORCE over the beam."""

from collections.abc import Collection
from copy import deepcopy

import torch
from torch import Tensor

from kgbuild.extract.ssd_rl.tagger import BEAM
from kgbuild.extract.ssd_rl.tags import beam_search
from kgbuild.train.ssd_rl.examples import TaggerBatch, TaggerExample
from kgbuild.train.ssd_rl.network import TaggerNetwork, summed
from kgbuild.train.ssd_rl.rewards import Judge, pair_of, syntactic_score


def likelihood(network: TaggerNetwork, batch: TaggerBatch) -> dict[str, Tensor]:
    return {"tags": -summed(network(batch)[1], batch.tags[:, None]).mean()}


def beams_of(log_probabilities: Tensor, width: int) -> Tensor:
    found = beam_search(log_probabilities.detach().cpu().numpy(), width)
    return torch.from_numpy(found).to(log_probabilities.device)


class Reinforce:
    """The expected reward, with each beam weighted by its probability.

    The entailment model judges the sentences in `judged`. All others, which it has no time for or
    cannot read, go to the distilled head of a frozen copy of the network.
    """

    def __init__(
        self,
        network: TaggerNetwork,
        judge: Judge,
        judged: Collection[TaggerExample],
        beam: int = BEAM,
        syntax: bool = True,
        semantics: bool = True,
    ) -> None:
        self._frozen = deepcopy(network)
        for layer in self._frozen.modules():
            if isinstance(layer, torch.nn.LSTM):
                layer.flatten_parameters()  # cuDNN wants them in one block, which a copy is not
        self._judge, self._judged = judge, {example.words for example in judged}
        self._beam, self._syntax, self._semantics = beam, syntax, semantics

    def __call__(self, network: TaggerNetwork, batch: TaggerBatch) -> dict[str, Tensor]:
        log_probabilities = network(batch)[1]
        beams = beams_of(log_probabilities, self._beam)
        rewards = torch.ones(beams.shape[:2], device=beams.device)
        if self._syntax:
            rewards *= _syntactic(batch, beams)
        if self._semantics:
            rewards *= self._semantic(batch, beams)
        # The gradient of P * R is P * R * the gradient of log P.
        return {"-reward": -(summed(log_probabilities, beams).exp() * rewards).sum(1).mean()}

    @torch.no_grad()
    def _semantic(self, batch: TaggerBatch, beams: Tensor) -> Tensor:
        scores = summed(self._frozen.entailment(*self._frozen(batch)), beams).sigmoid()
        asked = {
            (number, beam): pair
            for number, (example, row) in enumerate(batch.rows)
            if example.words in self._judged
            for beam, tags in enumerate(beams[number].tolist())
            if (pair := pair_of(example, row, tags))
        }
        if asked:
            rows, columns = map(list, zip(*asked, strict=True))
            scores[rows, columns] = scores.new_tensor(self._judge(list(asked.values())))
        return scores.where(beams.any(2), 1.0)  # a refusal claims nothing


def _syntactic(batch: TaggerBatch, beams: Tensor) -> Tensor:
    heads = [example.heads[row].tolist() for example, row in batch.rows]
    scores = [
        [syntactic_score(h, t) for t in own] for h, own in zip(heads, beams.tolist(), strict=True)
    ]
    return torch.tensor(scores, device=beams.device)
