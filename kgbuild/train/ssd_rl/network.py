"""RnnOIE on the frozen encoder's states, the entailment head on its output, and their losses."""

from collections import OrderedDict
from pathlib import Path
from typing import Any, Self

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.onnx.ops import symbolic

from kgbuild.annotate.model_files import TAGGER, encoder_id
from kgbuild.extract.ssd_rl.tagger import BEAM, FLAGS
from kgbuild.extract.ssd_rl.tags import TAGS, beam_search
from kgbuild.train.export import export, read_weights
from kgbuild.train.fitting import Tensors
from kgbuild.train.ssd_rl.examples import OPTIONS

# The LSTM reads a word once for each candidate, and the digest only once. So the digest is wide.
DIGEST, WIDTH = 96, 32
LAYERS = 2  # forwards and backwards in turn
SCALE = 0.3  # of the encoder's states, or a rate that suits the LSTM would upset the digest

_PADDING = 0.1  # the charge for each word more or fewer than the nearest option has
_TEMPERATURE = 0.005  # so low that the reward, and not the likelihood, ranks the options
_BEAM_WEIGHT, _HEAD_WEIGHT = 5.0, 4.0


class TaggerNetwork(nn.Module):
    def __init__(self, encoder_width: int) -> None:
        super().__init__()
        self.digest = nn.Linear(encoder_width, DIGEST)
        self.word = nn.Linear(DIGEST, WIDTH)
        self.key = nn.Linear(DIGEST, WIDTH)
        self.predicate = nn.Linear(DIGEST, WIDTH)
        self.query = nn.Linear(DIGEST, WIDTH)
        self.flags = nn.Embedding(FLAGS, WIDTH)
        self.layers = nn.ModuleList(nn.LSTM(WIDTH, WIDTH) for _ in range(LAYERS))
        self.gates = nn.ModuleList(nn.Linear(WIDTH, WIDTH) for _ in range(LAYERS))
        self.tags = nn.Linear(WIDTH, TAGS)
        # The head gives each word and tag a share, and those of a tuple add up to its logit.
        head = {"hidden": nn.Linear(WIDTH + TAGS, WIDTH // 2), "relu": nn.ReLU()}
        self.entailment = nn.Sequential(OrderedDict(head, shares=nn.Linear(WIDTH // 2, TAGS)))
        nn.init.normal_(self.flags.weight, std=0.3)

    def forward(self, batch: Tensors) -> tuple[Tensor, Tensor]:
        """The tags' log-probabilities and entailment shares, as [candidate, word, tag]."""
        states = self.digest(batch["states"] * SCALE).relu()
        words = functional.embedding(batch["words"], self.word(states))
        keys = functional.embedding(batch["words"], self.key(states))
        predicates = functional.embedding(batch["predicates"], states)
        # The product lets a narrow network see what the parser sees: which words go together.
        hidden = words + keys * self.query(predicates) + self.predicate(predicates)
        hidden = hidden + self.flags(batch["flags"])
        for number, gate in enumerate(self.gates):
            read = self._read(number, hidden, batch.get("lengths"))
            hidden = hidden + gate(hidden).sigmoid() * (read - hidden)
        hidden = hidden.transpose(0, 1)
        tags = self.tags(hidden).log_softmax(-1)
        return tags, self.entailment(torch.cat([hidden, tags.detach().exp()], -1))

    def _read(self, number: int, hidden: Tensor, lengths: Tensor | None) -> Tensor:
        """Only ONNX is given `lengths`: its batches are padded, and its LSTM skips the padding."""
        layer, backwards = self.layers[number], number % 2
        if lengths is None:
            read: Tensor = layer(hidden.flip(0))[0].flip(0) if backwards else layer(hidden)[0]
            return read
        # torch's gates are input, forget, cell and output. ONNX's are input, output, forget, cell.
        order = torch.arange(4 * WIDTH).view(4, WIDTH)[[0, 3, 1, 2]].view(1, -1)
        first, second, *biases = (weights[order] for weights in layer.parameters())
        inputs = hidden, first, second, torch.cat(biases, 1), lengths
        options: Any = {"hidden_size": WIDTH, "direction": "reverse" if backwards else "forward"}
        shape = hidden.shape[0], 1, *hidden.shape[1:]
        return symbolic("LSTM", inputs, options, dtype=hidden.dtype, shape=shape).squeeze(1)

    def likelihood(self, batch: Tensors) -> Tensors:
        """The losses of pretraining."""
        log_probabilities, shares = self(batch)
        tags = -summed(log_probabilities, batch["tags"][:, None]).mean()
        return {"tags": tags, "entailment": _entailment(shares, batch)}

    def reinforcement(self, batch: Tensors, critic: Self) -> Tensors:
        """Raise the expected reward of the beam, and of the options that the tree allows.

        A beam seldom strays from the likeliest tags by more than a word, so alone it would never
        come upon a whole argument that is missing.
        """
        options, verdicts = batch["tuples"][:, :OPTIONS], batch["verdicts"][:, :OPTIONS]
        # The critic judges what the entailment model did not read. A refusal claims nothing.
        guessed = summed(critic(batch)[1], options).sigmoid()
        entailed = guessed.where(verdicts.isnan(), verdicts).where(options.any(2), 1.0)
        values = (batch["worths"] * entailed).nan_to_num(-1.0)
        log_probabilities, shares = self(batch)
        beams = options.new_tensor(beam_search(log_probabilities.numpy(force=True), BEAM))
        # The gradient of P * R is P * R * the gradient of log P, which is REINFORCE's.
        expected = summed(log_probabilities, beams).exp() * rewards(beams, options, values)
        # The log of the expected e^R has a gradient even where a good option is most unlikely.
        explored = summed(log_probabilities, options) + values / _TEMPERATURE
        return {
            "beam": -_BEAM_WEIGHT * expected.sum(1).mean(),
            "options": (values.amax(1) / _TEMPERATURE - explored.logsumexp(1)).mean(),
            "entailment": _entailment(shares, batch),
        }

    @classmethod
    def load(cls, folder: Path) -> Self:
        stored = read_weights(folder / TAGGER)
        network = cls(stored["digest.weight"].shape[1])
        network.load_state_dict({name: stored[name] for name in network.state_dict()})
        return network

    def save(self, folder: Path) -> None:
        """Its few weights stay floats, so no result depends on its batch."""
        axes = dict.fromkeys(("words", "flags"), (0, 1))
        inputs = {name: torch.ones(9, 5).long() for name in axes}
        inputs |= {"predicates": torch.ones(5).long(), "lengths": torch.ones(5).int()}
        inputs["states"] = torch.ones(7, self.digest.in_features)
        path, encoder = folder / TAGGER, encoder_id(folder)
        export(self, lambda batch: torch.cat(self(batch), 2), inputs, path, axes, encoder=encoder)


def summed(scores: Tensor, tags: Tensor) -> Tensor:
    """From scores [candidate, word, tag] and tags [candidate, beam, word] to [candidate, beam]."""
    return scores.gather(2, tags.mT).sum(1)


def _entailment(shares: Tensor, batch: Tensors) -> Tensor:
    known = ~batch["verdicts"].isnan()
    known &= known[:, :OPTIONS].any(1, True)  # or corrupted copies alone would speak for a tuple
    logits, verdicts = summed(shares, batch["tuples"])[known], batch["verdicts"][known]
    total = functional.binary_cross_entropy_with_logits(logits, verdicts, reduction="sum")
    return _HEAD_WEIGHT * total / len(known)


def rewards(tuples: Tensor, options: Tensor, values: Tensor) -> Tensor:
    """The value of an option that has the same spans, less the padding. Without one it is -1."""
    own, other = tuples[:, :, None], options[:, None]

    def begun(tags: Tensor) -> Tensor:
        return (tags * (tags % 2)).sort().values

    padding = _PADDING * ((own + 1) // 2 != (other + 1) // 2).sum(3)
    is_alike = (begun(own) == begun(other)).all(3)
    return (values[:, None] - padding).where(is_alike, -1.0).amax(2).clamp(min=-1)
