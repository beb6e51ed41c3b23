"""The losses of pretraining and of reinforcement. The entailment head learns in both."""

from copy import deepcopy

import torch
from torch import Tensor
from torch.nn import functional

from kgbuild.extract.ssd_rl.tagger import BEAM
from kgbuild.extract.ssd_rl.tags import beam_search
from kgbuild.train.ssd_rl.examples import OPTIONS, TaggerBatch
from kgbuild.train.ssd_rl.network import TaggerNetwork, summed

_PADDING = 0.1  # the charge for each word more or fewer than the nearest option has
_TEMPERATURE = 0.005  # so low that the reward, and not the likelihood, ranks the options
_BEAM_WEIGHT, _HEAD_WEIGHT = 5.0, 4.0


def likelihood(network: TaggerNetwork, batch: TaggerBatch) -> dict[str, Tensor]:
    log_probabilities, shares = network(batch)
    tags = -summed(log_probabilities, batch.tags[:, None]).mean()
    return {"tags": tags, "entailment": _entailment(shares, batch)}


def _entailment(shares: Tensor, batch: TaggerBatch) -> Tensor:
    known = ~batch.verdicts.isnan()
    known &= known[:, :OPTIONS].any(1, True)  # or corrupted copies alone would speak for a tuple
    logits, verdicts = summed(shares, batch.tuples)[known], batch.verdicts[known]
    total = functional.binary_cross_entropy_with_logits(logits, verdicts, reduction="sum")
    return _HEAD_WEIGHT * total / len(known)


def beams_of(log_probabilities: Tensor) -> Tensor:
    found = beam_search(log_probabilities.detach().cpu().numpy(), BEAM)
    return torch.from_numpy(found).to(log_probabilities.device)


class Reinforce:
    """Raises the expected reward of the tagger's beam and of the options that the tree allows.

    A beam seldom strays from the likeliest tags by more than a word, so alone it would never
    come upon a whole argument that is missing.
    """

    def __init__(self, base: TaggerNetwork) -> None:
        # Its head judges the tuples that the entailment model did not read.
        self._critic = deepcopy(base).requires_grad_(False)

    def __call__(self, network: TaggerNetwork, batch: TaggerBatch) -> dict[str, Tensor]:
        log_probabilities, shares = network(batch)
        options, values = batch.tuples[:, :OPTIONS], self._values(batch)
        beams = beams_of(log_probabilities)
        # The gradient of P * R is P * R * the gradient of log P, which is REINFORCE's.
        expected = summed(log_probabilities, beams).exp() * rewards(beams, options, values)
        # The log of the expected e^R has a gradient even where a good option is most unlikely.
        explored = summed(log_probabilities, options) + values / _TEMPERATURE
        return {
            "beam": -_BEAM_WEIGHT * expected.sum(1).mean(),
            "options": (values.amax(1) / _TEMPERATURE - explored.logsumexp(1)).mean(),
            "entailment": _entailment(shares, batch),
        }

    def _values(self, batch: TaggerBatch) -> Tensor:
        """Each option's worth times its probability of entailment. A refusal claims nothing."""
        options, verdicts = batch.tuples[:, :OPTIONS], batch.verdicts[:, :OPTIONS]
        guessed = summed(self._critic(batch)[1], options).sigmoid()
        entailed = guessed.where(verdicts.isnan(), verdicts).where(options.any(2), 1.0)
        return (batch.worths * entailed).nan_to_num(-1.0)


def rewards(tuples: Tensor, options: Tensor, values: Tensor) -> Tensor:
    """The value of an option that has the same spans, less the padding. Without one it is -1."""
    own, other = tuples[:, :, None], options[:, None]

    def begun(tags: Tensor) -> Tensor:
        return (tags * (tags % 2)).sort().values

    padding = _PADDING * ((own + 1) // 2 != (other + 1) // 2).sum(3)
    is_alike = (begun(own) == begun(other)).all(3)
    return (values[:, None] - padding).where(is_alike, -1.0).amax(2).clamp(min=-1)
