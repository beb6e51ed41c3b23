"""The heads' networks. They work on one flat table of words, so that nothing is padded."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from kgbuild.annotate import vectors
from kgbuild.annotate.labels import HEADS
from kgbuild.normalize.relations.features import BETWEEN
from kgbuild.normalize.relations.head import PHASES, RELATIONS, STATUSES, TAGS

_DROPOUT = 0.15
_STATE_DROPOUT = (
    0.35  # the states tell sentences apart so well that a head could learn them by heart
)
_CODE = 64  # the width of a feature's vector
_LAYERS = 2
_MESSAGE = 64  # what a word tells its neighbours


def _dropout(values: Tensor, training: bool, rate: float = _DROPOUT) -> Tensor:
    """Rows share 64 masks, since drawing random numbers is a large part of a step on a CPU."""
    if not training:
        return values
    masks = functional.dropout(values.new_ones(64, values.shape[1]), rate)
    return values * masks[torch.randint(64, (len(values),), device=values.device)]


def _rows(table: Tensor, numbers: Tensor) -> Tensor:
    return functional.embedding(numbers, table)


class Features(nn.Module):
    """The sum of some features' vectors. Feature 0 is unknown, and adds nothing."""

    def __init__(self, features: int, width: int) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.randn(features, width) * 0.1)

    def forward(self, codes: Tensor) -> Tensor:
        if self.training:  # the same sum, without the table of its terms
            return functional.embedding_bag(codes, self.weight, mode="sum", padding_idx=0)
        return (_rows(self.weight, codes) * (codes > 0)[..., None]).sum(1)


class Mixer(nn.Module):
    """Each word hears from the words beside it, its parent and its children."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.tell = nn.Linear(width, _MESSAGE)
        self.hear = nn.Linear(width + 4 * _MESSAGE, width)
        self.norm = nn.LayerNorm(width)

    def forward(
        self, words: Tensor, present: Tensor, neighbours: Tensor, children: Tensor
    ) -> Tensor:
        told = self.tell(words).relu() * present
        heard = _rows(told, neighbours).flatten(1), _rows(told, children).sum(1) / 2
        change = self.hear(torch.cat([words, *heard], 1)).relu()
        output: Tensor = self.norm(words + _dropout(change, self.training))
        return output


class WordReader(nn.Module):
    def __init__(self, states: int, features: int, width: int, code: int) -> None:
        super().__init__()
        self.features = Features(features, code)
        self.join = nn.Linear(states + vectors.WIDTH + code, width)
        self.norm = nn.LayerNorm(width)
        self.layers = nn.ModuleList(Mixer(width) for _ in range(_LAYERS))

    def forward(
        self, states: Tensor, vectors: Tensor, codes: Tensor, neighbours: Tensor, children: Tensor
    ) -> tuple[Tensor, Tensor]:
        """Each word in its context, and the word by itself."""
        present = (codes[:, :1] > 0).float()  # every word has its language as a feature
        states = _dropout(
            functional.layer_norm(states, states.shape[1:]), self.training, _STATE_DROPOUT
        )
        given = [states, _dropout(vectors, self.training), 2 * self.features(codes)]
        words = self.norm(self.join(torch.cat(given, 1)))
        for layer in self.layers:
            words = layer(words, present, neighbours, children)
        return words * present, torch.cat(given[1:], 1)


class NameNetwork(nn.Module):
    """It learns only how far to depart from the encoder's own scores."""

    WIDTH = 96

    def __init__(self, states: int, features: int) -> None:
        super().__init__()
        tags = HEADS["names"].stop - HEADS["names"].start
        self.reader = WordReader(states + tags, features, self.WIDTH, _CODE // 2)
        self.tags = nn.Linear(self.WIDTH, tags)
        self.trust = nn.Parameter(torch.tensor(0.7))
        nn.init.zeros_(self.tags.weight)

    def forward(
        self,
        states: Tensor,
        vectors: Tensor,
        codes: Tensor,
        neighbours: Tensor,
        children: Tensor,
        scores: Tensor,
    ) -> Tensor:
        chances = functional.pad(scores, (0, 0, 1, 0)).softmax(1)
        # The labels have no dates, so a date counts as no name here.
        outside = chances[:, :1] + chances[:, -2:].sum(1, keepdim=True)
        prior = torch.cat([outside, chances[:, 1:-2], torch.zeros_like(chances[:, -2:])], 1)
        given = torch.cat([states, 3 * chances], 1)
        words, _ = self.reader(given, vectors, codes, neighbours, children)
        output: Tensor = self.trust * (prior + 1e-4).log() + self.tags(words)
        return output


class PairNetwork(nn.Module):
    """`general` is the number of features that are not words. They come first."""

    WIDTH = 128
    PAIR = 192

    def __init__(self, states: int, features: int, general: int) -> None:
        super().__init__()
        width = self.WIDTH
        self.reader = WordReader(states, features, width, _CODE)
        self.evidence = Features(general, _CODE)
        self.signs = Features(general, _CODE)  # the evidence again, for the details
        self.hints = Features(general, 2 * len(RELATIONS))
        self.steps = nn.Parameter(torch.zeros(general, 16))
        self.on_path = nn.Linear(width, 96)
        self.path = nn.Linear(3 * (96 + 16), self.PAIR)
        self.in_between = nn.Linear(width, _MESSAGE)
        self.places = nn.Parameter(torch.zeros(BETWEEN, _MESSAGE))
        self.join = nn.Linear(self.PAIR + _MESSAGE + 2 * width + _CODE, self.PAIR)
        self.claims = nn.Linear(self.PAIR, 2 * _MESSAGE)
        self.mix = nn.Linear(self.PAIR + 2 * _MESSAGE, self.PAIR)
        self.relations = nn.Linear(self.PAIR, 2 * len(RELATIONS))
        nn.init.normal_(self.steps)
        nn.init.zeros_(self.hints.weight)
        nn.init.constant_(self.relations.bias, -5)

    def forward(
        self,
        states: Tensor,
        vectors: Tensor,
        codes: Tensor,
        neighbours: Tensor,
        children: Tensor,
        paths: Tensor,
        between: Tensor,
        ends: Tensor,
        steps: Tensor,
        evidence: Tensor,
    ) -> tuple[Tensor, Tensor, Tensor]:
        """The logits, as [pair, direction, relation], and the vectors of words and of pairs."""
        words, plain = self.reader(states, vectors, codes, neighbours, children)
        on_path = (paths > 0)[..., None]
        path = torch.cat([_rows(self.on_path(words), paths), _rows(self.steps, steps)], 2) * on_path
        path = functional.pad(path, (0, 0, 1, 1))
        path = self.path(torch.cat([path[:, :-2], path[:, 1:-1], path[:, 2:]], 2)).relu() * on_path
        middle = (_rows(self.in_between(words), between) + self.places).relu()
        middle = middle * (between > 0)[..., None]
        parts = path.max(1)[0], middle.max(1)[0], _rows(words, ends).flatten(1) / 2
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

    WIDTH = 96

    def __init__(self, general: int) -> None:
        super().__init__()
        width = self.WIDTH
        self.word = nn.Linear(PairNetwork.WIDTH + vectors.WIDTH + _CODE, width)
        self.pair = nn.Linear(PairNetwork.PAIR + _CODE, 2 * width)
        self.relation = nn.Parameter(torch.zeros(2 * len(RELATIONS), 2 * width))
        self.places = Features(general, width)
        self.layers = nn.ModuleList(nn.Linear(3 * width, width) for _ in range(2))
        self.tags = nn.Linear(width, len(TAGS))
        self.cues = nn.Linear(width, width)
        self.kinds = nn.Linear(2 * width + _CODE, len(PHASES) + len(STATUSES))

    def forward(
        self, words: Tensor, pairs: Tensor, facts: Tensor, members: Tensor, places: Tensor
    ) -> tuple[Tensor, Tensor]:
        own = self.pair(_rows(pairs, facts[:, 0])) + _rows(self.relation, facts[:, 1])
        asked, summary = own[:, : self.WIDTH], own[:, self.WIDTH :]
        word, owner = members[:, 0], members[:, 1]
        hidden = (
            self.word(_rows(words, word)) + _rows(asked, owner) + 3 * self.places(places)
        ).relu()
        for layer in self.layers:
            around = torch.cat([hidden, _rows(hidden, members[:, 2:]).flatten(1)], 1)
            hidden = hidden + _dropout(layer(around).relu(), self.training)
        # A word such as "former" or "denied" may stand anywhere, so every word has a say.
        cues = self.cues(hidden).relu()
        heard = torch.zeros_like(summary).scatter_reduce(
            0, owner[:, None].expand_as(cues), cues, "amax"
        )
        given = _dropout(torch.cat([summary.relu(), heard], 1), self.training)
        signs = 3 * _rows(pairs, facts[:, 0])[:, -_CODE:]
        return self.kinds(torch.cat([given, signs], 1)), self.tags(hidden)


class Committee(nn.Module):
    """Networks that were trained apart. Their errors differ, so the mean is more often right."""

    def __init__(self, members: Sequence[nn.Module]) -> None:
        super().__init__()
        self.members = nn.ModuleList(members)


class Alone(Committee):
    def __init__(self, member: nn.Module) -> None:
        super().__init__([member])

    def forward(self, inputs: dict[str, Tensor]) -> Tensor:
        output: Tensor = self.members[0](**inputs)
        return output


class PairCommittee(Committee):
    def forward(self, inputs: dict[str, Tensor]) -> tuple[Tensor, Tensor, Tensor]:
        logits, words, pairs = zip(*(member(**inputs) for member in self.members), strict=True)
        return torch.stack(logits).mean(0), torch.cat(words, 1), torch.cat(pairs, 1)


class DetailCommittee(Committee):
    def forward(self, inputs: dict[str, Tensor]) -> tuple[Tensor, Tensor]:
        words, pairs = (inputs[name].chunk(len(self.members), 1) for name in ("words", "pairs"))
        own = zip(self.members, words, pairs, strict=True)
        outputs = (member(**inputs | {"words": w, "pairs": p}) for member, w, p in own)
        kinds, tags = zip(*outputs, strict=True)
        return torch.stack(kinds).mean(0), torch.stack(tags).mean(0)
