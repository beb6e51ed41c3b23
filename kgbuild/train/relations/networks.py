"""The heads' networks. They work on one flat table of words, so that nothing is padded."""

from collections.abc import Iterable
from operator import itemgetter
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.functional import cross_entropy, embedding

from kgbuild.annotate import vectors
from kgbuild.annotate.labels import HEADS
from kgbuild.normalize.relations.features import BETWEEN
from kgbuild.normalize.relations.head import PHASES, RELATIONS, STATUSES, TAGS
from kgbuild.train.fitting import Tensors
from kgbuild.train.heads import SENTENCES, UNKNOWN, Features, HeadTrainer

_DROPOUT = 0.15
_STATE_DROPOUT = 0.35  # they tell sentences apart so well that a head could learn them by heart
_CODE = 64  # the width of a feature's vector
_WORD, _PAIR = 128, 192  # and those of a word's and a pair's, in the relation head
_LAYERS = 2
_MESSAGE = 64  # what a word tells its neighbours


def _dropout(values: Tensor, training: bool, rate: float = _DROPOUT) -> Tensor:
    """Rows share 64 masks, since drawing random numbers is a large part of a step on a CPU."""
    if not training:
        return values
    masks = functional.dropout(values.new_ones(64, values.shape[1]), rate)
    return values * masks[torch.randint(64, (len(values),), device=values.device)]


class Mixer(nn.Module):
    """Each word hears from the words beside it, its parent and its children."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.tell = nn.Linear(width, _MESSAGE)
        self.hear = nn.Linear(width + 4 * _MESSAGE, width)
        self.norm = nn.LayerNorm(width)

    def forward(self, words: Tensor, present: Tensor, batch: Tensors) -> Tensor:
        told = self.tell(words).relu() * present
        near, children = embedding(batch["neighbours"], told), embedding(batch["children"], told)
        change = self.hear(torch.cat([words, near.flatten(1), children.sum(1) / 2], 1)).relu()
        output: Tensor = self.norm(words + _dropout(change, self.training))
        return output


class WordReader(nn.Module):
    def __init__(self, states: int, features: int, width: int, code: int) -> None:
        super().__init__()
        self.features = Features(features, code)
        self.join = nn.Linear(states + vectors.WIDTH + code, width)
        self.norm = nn.LayerNorm(width)
        self.layers = nn.ModuleList(Mixer(width) for _ in range(_LAYERS))

    def forward(self, states: Tensor, batch: Tensors) -> tuple[Tensor, Tensor]:
        """Each word in its context, and the word by itself."""
        present = (batch["codes"][:, :1] > 0).float()  # every word has its language as a feature
        states = functional.layer_norm(states, states.shape[1:])
        states = _dropout(states, self.training, _STATE_DROPOUT)
        plain = _dropout(batch["vectors"], self.training), 2 * self.features(batch["codes"])
        words = self.norm(self.join(torch.cat([states, *plain], 1)))
        for layer in self.layers:
            words = layer(words, present, batch)
        return words * present, torch.cat(plain, 1)


class NameNetwork(nn.Module):
    """It learns only how far to depart from the encoder's own scores."""

    def __init__(self, sizes: HeadTrainer, width: int = 96) -> None:
        super().__init__()
        tags = HEADS["names"].stop - HEADS["names"].start
        self.reader = WordReader(sizes.states + tags, sizes.features, width, _CODE // 2)
        self.tags = nn.Linear(width, tags)
        self.trust = nn.Parameter(torch.tensor(0.7))
        nn.init.zeros_(self.tags.weight)

    def forward(self, batch: Tensors) -> Tensor:
        chances = functional.pad(batch["scores"], (0, 0, 1, 0)).softmax(1)
        # The labels have no dates, so a date counts as no name here.
        outside = chances[:, :1] + chances[:, -2:].sum(1, keepdim=True)
        prior = torch.cat([outside, chances[:, 1:-2], torch.zeros_like(chances[:, -2:])], 1)
        words, _ = self.reader(torch.cat([batch["states"], 3 * chances], 1), batch)
        output: Tensor = self.trust * (prior + 1e-4).log() + self.tags(words)
        return output

    def losses(self, batch: Tensors) -> Tensors:
        return {"names": cross_entropy(self(batch)[1:], batch["targets"], ignore_index=UNKNOWN)}


class PairNetwork(nn.Module):
    """`general` is the number of features that are not words. They come first."""

    def __init__(self, states: int, features: int, general: int, width: int = _WORD) -> None:
        super().__init__()
        self.reader = WordReader(states, features, width, _CODE)
        self.evidence = Features(general, _CODE)
        self.signs = Features(general, _CODE)  # the evidence again, for the details
        self.hints = Features(general, 2 * len(RELATIONS))
        self.steps = nn.Parameter(torch.zeros(general, 16))
        self.on_path = nn.Linear(width, 96)
        self.path = nn.Linear(3 * (96 + 16), _PAIR)
        self.in_between = nn.Linear(width, _MESSAGE)
        self.places = nn.Parameter(torch.zeros(BETWEEN, _MESSAGE))
        self.join = nn.Linear(_PAIR + _MESSAGE + 2 * width + _CODE, _PAIR)
        self.claims = nn.Linear(_PAIR, 2 * _MESSAGE)
        self.mix = nn.Linear(_PAIR + 2 * _MESSAGE, _PAIR)
        self.relations = nn.Linear(_PAIR, 2 * len(RELATIONS))
        nn.init.normal_(self.steps)
        nn.init.zeros_(self.hints.weight)
        nn.init.constant_(self.relations.bias, -5)

    def forward(self, batch: Tensors) -> tuple[Tensor, Tensor, Tensor]:
        """The logits, as [pair, direction, relation], and the vectors of words and of pairs."""
        paths, between, ends, evidence = itemgetter("paths", "between", "ends", "evidence")(batch)
        words, plain = self.reader(batch["states"], batch)
        on_path = (paths > 0)[..., None]
        steps = embedding(paths, self.on_path(words)), embedding(batch["steps"], self.steps)
        path = functional.pad(torch.cat(steps, 2) * on_path, (0, 0, 1, 1))
        path = self.path(torch.cat([path[:, :-2], path[:, 1:-1], path[:, 2:]], 2)).relu() * on_path
        middle = (embedding(between, self.in_between(words)) + self.places).relu()
        middle = middle * (between > 0)[..., None]
        parts = path.max(1)[0], middle.max(1)[0], embedding(ends, words).flatten(1) / 2
        given = torch.cat([*parts, 2 * self.evidence(evidence)], 1)
        pairs = self.join(_dropout(given, self.training)).relu()
        # Each pair hears of the others that share an end with it, so that rivals can give way.
        claims = self.claims(pairs).relu().view(-1, _MESSAGE) * (ends > 0).view(-1, 1)
        owners = ends.view(-1, 1).expand_as(claims)
        totals = torch.zeros_like(words[:, :_MESSAGE]).scatter_add(0, owners, claims)
        rivals = (totals.gather(0, owners) - claims).relu().log1p().view(-1, 2 * _MESSAGE)
        pairs = pairs + self.mix(_dropout(torch.cat([pairs, rivals], 1), self.training)).relu()
        logits = self.relations(pairs) + 3 * self.hints(evidence)
        words, pairs = torch.cat([words, plain], 1), torch.cat([pairs, self.signs(evidence)], 1)
        return logits.unflatten(1, (2, len(RELATIONS))), words, pairs


class DetailNetwork(nn.Module):
    """Given that a pair has a relation: its phase and status, and each word's qualifier."""

    def __init__(self, general: int, width: int = 96) -> None:
        super().__init__()
        self.word = nn.Linear(_WORD + vectors.WIDTH + _CODE, width)
        self.pair = nn.Linear(_PAIR + _CODE, 2 * width)
        self.relation = nn.Parameter(torch.zeros(2 * len(RELATIONS), 2 * width))
        self.places = Features(general, width)
        self.layers = nn.ModuleList(nn.Linear(3 * width, width) for _ in range(2))
        self.tags = nn.Linear(width, len(TAGS))
        self.cues = nn.Linear(width, width)
        self.kinds = nn.Linear(2 * width + _CODE, len(PHASES) + len(STATUSES))

    def forward(self, words: Tensor, pairs: Tensor, batch: Tensors) -> tuple[Tensor, Tensor]:
        facts, members = batch["facts"], batch["members"]
        pair, owner = embedding(facts[:, 0], pairs), members[:, 1]
        asked, summary = (self.pair(pair) + embedding(facts[:, 1], self.relation)).chunk(2, 1)
        hidden = self.word(embedding(members[:, 0], words)) + embedding(owner, asked)
        hidden = (hidden + 3 * self.places(batch["places"])).relu()
        for layer in self.layers:
            around = torch.cat([hidden, embedding(members[:, 2:], hidden).flatten(1)], 1)
            hidden = hidden + _dropout(layer(around).relu(), self.training)
        # A word such as "former" or "denied" may stand anywhere, so every word has a say.
        cues = self.cues(hidden).relu()
        owners = owner[:, None].expand_as(cues)
        heard = torch.zeros_like(summary).scatter_reduce(0, owners, cues, "amax")
        given = _dropout(torch.cat([summary.relu(), heard], 1), self.training)
        return self.kinds(torch.cat([given, 3 * pair[:, -_CODE:]], 1)), self.tags(hidden)


class RelationNetwork(nn.Module):
    def __init__(self, sizes: HeadTrainer) -> None:
        super().__init__()
        self.pairs = PairNetwork(sizes.states, sizes.features, sizes.general)
        self.details = DetailNetwork(sizes.general)

    def losses(self, batch: Tensors) -> Tensors:
        logits, words, pairs = self.pairs(batch)
        binary = functional.binary_cross_entropy_with_logits
        known = (batch["targets"] != UNKNOWN).float()
        losses = {"relations": binary(logits, batch["targets"] * known, known, reduction="sum")}
        if "facts" in batch:
            kinds, tags = self.details(words, pairs, batch)
            phases, statuses = kinds.split([len(PHASES), len(STATUSES)], 1)
            losses["phases"] = binary(phases, batch["phases"], reduction="sum")
            losses["statuses"] = cross_entropy(statuses, batch["statuses"], reduction="sum")
            losses["tags"] = 0.3 * cross_entropy(tags, batch["tags"], reduction="sum")
        return {name: loss / SENTENCES for name, loss in losses.items()}


class Committee(nn.Module):
    """Networks that were trained apart. Their errors differ, so the mean is more often right."""

    def __init__(self, members: Iterable[RelationNetwork]) -> None:
        super().__init__()
        self.members: Any = nn.ModuleList(members)

    def pairs(self, batch: Tensors) -> tuple[Tensor, Tensor, Tensor]:
        logits, words, pairs = zip(*(each.pairs(batch) for each in self.members), strict=True)
        return torch.stack(logits).mean(0), torch.cat(words, 1), torch.cat(pairs, 1)

    def details(self, batch: Tensors) -> tuple[Tensor, Tensor]:
        words, pairs = (batch[name].chunk(len(self.members), 1) for name in ("words", "pairs"))
        outputs = (each.details(words[n], pairs[n], batch) for n, each in enumerate(self.members))
        kinds, tags = zip(*outputs, strict=True)
        return torch.stack(kinds).mean(0), torch.stack(tags).mean(0)
