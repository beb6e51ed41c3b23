"""RnnOIE on the frozen encoder's states, and the entailment head that reads its output."""

from collections import OrderedDict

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

    def forward(self, batch: TaggerBatch) -> tuple[Tensor, Tensor]:
        """The tags' log-probabilities and entailment shares, as [candidate, word, tag]."""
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
        tags = self.tags(hidden).log_softmax(-1)
        features = torch.cat([hidden, tags.detach().exp()], -1)
        return tags, self.entailment(features)


def summed(scores: Tensor, tags: Tensor) -> Tensor:
    """From scores [candidate, word, tag] and tags [candidate, beam, word] to [candidate, beam]."""
    return scores.gather(2, tags.mT).sum(1)
