"""RnnOIE on the frozen encoder's states, and the entailment head that reads its output."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from kgbuild.extract.ssd_rl.tagger import FLAGS
from kgbuild.extract.ssd_rl.tags import TAGS
from kgbuild.train.ssd_rl.examples import TaggerBatch

# The LSTM reads a word once for each candidate, and the digest only once. So the digest is wide.
DIGEST, WIDTH = 96, 32
LAYERS = 2  # forwards and backwards in turn
SCALE = 0.3  # of the encoder's states, or a rate that suits the LSTM would upset the digest


class EntailmentHead(nn.Module):
    """Gives each word and tag a share. The shares of a tuple's tags add up to its logit."""

    def __init__(self) -> None:
        super().__init__()
        self.hidden = nn.Linear(WIDTH + TAGS, WIDTH // 2)
        self.shares = nn.Linear(WIDTH // 2, TAGS)

    def forward(self, hidden: Tensor, log_probabilities: Tensor) -> Tensor:
        features = torch.cat([hidden, log_probabilities.exp()], -1)
        shares: Tensor = self.shares(self.hidden(features).relu())
        return shares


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
        self.entailment = EntailmentHead()
        nn.init.normal_(self.flags.weight, std=0.3)

    def forward(self, batch: TaggerBatch) -> tuple[Tensor, Tensor]:
        """The last layer's states and the tags' log-probabilities, as [candidate, word, ...]."""
        states = self.digest(batch.states * SCALE).relu()
        words = functional.embedding(batch.words, self.word(states))
        keys = functional.embedding(batch.words, self.key(states))
        predicates = states[batch.predicates]
        # The product lets a narrow network see what the parser sees: which words go together.
        hidden = words + keys * self.query(predicates) + self.predicate(predicates)
        hidden = hidden + self.flags(batch.flags)
        for number, (layer, gate) in enumerate(zip(self.layers, self.gates, strict=True)):
            read = layer(hidden.flip(0))[0].flip(0) if number % 2 else layer(hidden)[0]
            hidden = torch.lerp(hidden, read, gate(hidden).sigmoid())
        hidden = hidden.transpose(0, 1)
        return hidden, self.tags(hidden).log_softmax(-1)


def summed(scores: Tensor, tags: Tensor) -> Tensor:
    """From scores [candidate, word, tag] and tags [candidate, beam, word] to [candidate, beam]."""
    return scores.gather(2, tags.mT).sum(1)
