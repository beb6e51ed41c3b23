"""The teacher and the student.

The teacher reads word pieces, as it was pretrained to. The student first folds each word's pieces
into one vector, so its layers run once a word.
"""

from collections.abc import Callable
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

from kgbuild.annotate.labels import WINDOW
from kgbuild.annotate.spelling import ENDINGS, PAD, PIECES, SHAPES
from kgbuild.errors import KgbuildError
from kgbuild.train.batches import WindowBatch
from kgbuild.train.networks import DROPOUT, AnnotatorNetwork
from kgbuild.train.pretrained import Pretrained
from kgbuild.train.vocabulary import SPECIAL_PIECES, Pieces

_MARKS = 3 * SHAPES  # a word's shape, under each of the cues


@dataclass(frozen=True)
class Size:
    layers: int
    width: int
    inner: int  # units in a feed-forward block
    attention_heads: int

    @classmethod
    def of(cls, source: Pretrained) -> "Size":
        keys = ("num_hidden_layers", "hidden_size", "intermediate_size", "num_attention_heads")
        return cls(*(source.config[key] for key in keys))


class Layer(nn.Module):
    def __init__(self, size: Size) -> None:
        super().__init__()
        self.attend = nn.Linear(size.width, 3 * size.width)
        self.merge = nn.Linear(size.width, size.width)
        self.attention_norm = nn.LayerNorm(size.width)
        self.expand = nn.Linear(size.width, size.inner)
        self.shrink = nn.Linear(size.inner, size.width)
        self.output_norm = nn.LayerNorm(size.width)
        self.drop = nn.Dropout(DROPOUT)

    def forward(self, states: Tensor, attention: Callable[[Tensor], Tensor]) -> Tensor:
        states = self.attention_norm(states + self.drop(self.merge(attention(self.attend(states)))))
        change = self.shrink(functional.gelu(self.expand(states)))
        output: Tensor = self.output_norm(states + self.drop(change))
        return output


def _attention(projected: Tensor, present: Tensor, heads: int) -> Tensor:
    query, key, value = torch.unflatten(projected, -1, (3, heads, -1)).permute(2, 0, 3, 1, 4)
    mixed = functional.scaled_dot_product_attention(query, key, value, present[:, None, None])
    return mixed.transpose(1, 2).flatten(2)


class Body(nn.Module):
    """The weights that come from a pretrained encoder."""

    def __init__(self, size: Size, pieces: int, positions: int) -> None:
        super().__init__()
        self.size = size
        self.pieces = nn.Embedding(pieces, size.width, padding_idx=PAD)
        self.positions = nn.Parameter(torch.zeros(positions, size.width))
        self.input_norm = nn.LayerNorm(size.width)
        self.layers = nn.ModuleList(Layer(size) for _ in range(size.layers))

    def forward(self, vectors: Tensor, attention: Callable[[Tensor], Tensor]) -> Tensor:
        states = functional.dropout(self.input_norm(vectors), DROPOUT, self.training)
        for layer in self.layers:
            states = layer(states, attention)
        return states

    @torch.no_grad()
    def inherit(self, source: Pretrained, pieces: Pieces, first_position: int) -> None:
        """Copy what fits: the lower layers, the first dimensions, the strongest inner units."""
        weights = {
            "pieces.weight": source.vectors(pieces),
            "positions": source.positions()[first_position:],
        }
        weights["pieces.weight"][PAD] = 0
        for kind in ("weight", "bias"):
            weights[f"input_norm.{kind}"] = source[f"embeddings.LayerNorm.{kind}"]
        for number in range(self.size.layers):
            layer = _layer_weights(source, f"encoder.layer.{number}", self.size)
            weights |= {f"layers.{number}.{name}": values for name, values in layer.items()}
        for name, target in self.named_parameters():
            target.copy_(weights[name][tuple(map(slice, target.shape))])


def _layer_weights(source: Pretrained, layer: str, size: Size) -> dict[str, Tensor]:
    names = {
        "merge": "attention.output.dense",
        "attention_norm": "attention.output.LayerNorm",
        "expand": "intermediate.dense",
        "shrink": "output.dense",
        "output_norm": "output.LayerNorm",
    }
    weights: dict[str, Tensor] = {}
    for kind in ("weight", "bias"):
        weights |= {f"{new}.{kind}": source[f"{layer}.{old}.{kind}"] for new, old in names.items()}
        parts = (source[f"{layer}.attention.self.{p}.{kind}"] for p in ("query", "key", "value"))
        weights[f"attend.{kind}"] = torch.cat([part[: size.width] for part in parts])
    if size.inner < len(weights["expand.bias"]):
        strength = weights["expand.weight"].norm(dim=1) * weights["shrink.weight"].norm(dim=0)
        kept = strength.topk(size.inner).indices
        for name, axis in (("expand.weight", 0), ("expand.bias", 0), ("shrink.weight", 1)):
            weights[name] = weights[name].index_select(axis, kept)
    return weights


def _blank_embedding(rows: int, width: int) -> nn.Embedding:
    return nn.Embedding(rows, width, _weight=torch.zeros(rows, width))


def _mark(batch: WindowBatch) -> Tensor:
    return batch.cue * SHAPES + batch.spelling[..., -1]


class Teacher(AnnotatorNetwork):
    """The large network. Its piece vectors stay frozen, which keeps the languages aligned."""

    def __init__(self, source: Pretrained, pieces: Pieces) -> None:
        size = Size.of(source)
        super().__init__(size.width)
        self.body = Body(size, len(pieces), len(source.positions()))
        self.body.inherit(source, pieces, first_position=0)
        self.body.pieces.requires_grad_(False)
        self.marks = _blank_embedding(_MARKS, size.width)
        self.pool = nn.Linear(2 * size.width, size.width)

    def states(self, batch: WindowBatch) -> Tensor:
        """Each word's state. Windows differ much in length, so only attention is padded."""
        pieces = batch.spelling[..., :PIECES]
        used = pieces != PAD
        places = used.flatten(1).cumsum(1).view_as(pieces)
        first, last = places[..., 0], places[..., -1]
        ids = pieces.new_zeros(len(pieces), (int(last.max()) + 17) // 16 * 16)
        ids.scatter_(1, (places * used).flatten(1), pieces.flatten(1))
        ids[:, 0] = SPECIAL_PIECES.index("<s>")
        ids.scatter_(1, last[:, -1:] + 1, SPECIAL_PIECES.index("</s>"))
        present = ids != PAD
        filled = present.flatten().nonzero()[:, 0]

        def padded(packed: Tensor) -> Tensor:
            rows = packed.new_zeros(ids.numel(), packed.shape[1])
            return rows.index_copy_(0, filled, packed).view(*ids.shape, -1)

        def attention(projected: Tensor) -> Tensor:
            mixed = _attention(padded(projected), present, self.body.size.attention_heads)
            return mixed.flatten(0, 1).index_select(0, filled)

        marks = 0.1 * self.marks(_mark(batch)) * batch.present[..., None]
        vectors = self.body.pieces(ids).scatter_add(1, first[..., None].expand_as(marks), marks)
        at = torch.arange(ids.shape[1], device=ids.device).clamp(max=len(self.body.positions) - 1)
        vectors = (vectors + self.body.positions[at]).flatten(0, 1).index_select(0, filled)
        hidden = padded(self.body(vectors, attention))
        ends = [hidden.take_along_dim(place[..., None], 1) for place in (first, last)]
        return functional.gelu(self.pool(torch.cat(ends, -1)))


class Student(AnnotatorNetwork):
    def __init__(self, size: Size, pieces: int) -> None:
        super().__init__(size.width)
        self.body = Body(size, pieces, WINDOW)
        self.endings = _blank_embedding(ENDINGS, size.width)
        self.marks = _blank_embedding(_MARKS, size.width)
        self.fold = nn.Linear(3 * size.width, size.width)
        identity = torch.eye(size.width)
        mostly_first = torch.cat([identity, 0.3 * identity, 0.6 * identity], 1)
        self.fold.load_state_dict({"weight": mostly_first, "bias": torch.zeros(size.width)})

    @classmethod
    def cut_from(
        cls, source: Pretrained, pieces: Pieces, layers: int, width: int, inner: int
    ) -> "Student":
        full = Size.of(source)
        heads, rest = divmod(full.attention_heads * width, full.width)
        if rest or width > full.width or layers > full.layers:
            raise KgbuildError(
                f"the student can have up to {full.layers} layers, and a width of up to "
                f"{full.width} that is a multiple of {full.width // full.attention_heads}"
            )
        student = cls(Size(layers, width, min(inner, full.inner), heads), len(pieces))
        student.body.inherit(source, pieces, first_position=1)
        return student

    @torch.no_grad()
    def adopt_vectors(self, richer: Tensor) -> None:
        """Take the main components of a larger model's vectors, turned to lie near our own."""
        own = self.body.pieces.weight
        left, strengths, _ = torch.linalg.svd(richer - richer.mean(0), full_matrices=False)
        main = (left * strengths.sqrt())[:, : own.shape[1]]
        before, _, after = torch.linalg.svd(main.T @ own)
        own.copy_(main @ before @ after * own.std() / main.std())[PAD] = 0

    def states(self, batch: WindowBatch) -> Tensor:
        pieces = self.body.pieces(batch.spelling[..., :PIECES])
        first, inner, last = pieces.split([1, PIECES - 2, 1], 2)
        vectors = self.fold(torch.cat([first, inner.sum(2, True), last], 2).flatten(2))
        vectors = vectors + self.endings(batch.spelling[..., PIECES]) + self.marks(_mark(batch))
        heads = self.body.size.attention_heads
        states: Tensor = self.body(
            vectors + self.body.positions,
            lambda projected: _attention(projected, batch.present, heads),
        )
        return states
