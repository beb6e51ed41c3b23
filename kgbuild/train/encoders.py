"""The teacher and the student.

The teacher reads word pieces, as it was pretrained to. The student first folds each word's pieces
into one vector, so its layers run once a word.
"""

from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from kgbuild.annotate.labels import WINDOW
from kgbuild.annotate.spelling import ENDINGS, PAD, PIECES, SHAPES
from kgbuild.errors import KgbuildError
from kgbuild.train import AnnotatorRecipe
from kgbuild.train.batches import WindowBatch
from kgbuild.train.networks import DROPOUT, AnnotatorNetwork
from kgbuild.train.pretrained import pretrained
from kgbuild.train.vocabulary import SPECIAL_PIECES, Pieces

_MARKS = 3 * SHAPES  # a word's shape, under each of the cues


@dataclass(frozen=True)
class Size:
    layers: int
    width: int
    inner: int  # units in a feed-forward block
    attention_heads: int


class Layer(nn.Module):
    def __init__(self, size: Size) -> None:
        super().__init__()
        self.heads = size.attention_heads
        self.attend = nn.Linear(size.width, 3 * size.width)
        self.merge = nn.Linear(size.width, size.width)
        self.attention_norm = nn.LayerNorm(size.width)
        self.expand = nn.Linear(size.width, size.inner)
        self.shrink = nn.Linear(size.inner, size.width)
        self.output_norm = nn.LayerNorm(size.width)
        self.drop = nn.Dropout(DROPOUT)

    def forward(self, states: Tensor, present: Tensor) -> Tensor:
        parts = self.attend(states).unflatten(-1, (3, self.heads, -1))
        query, key, value = parts.permute(2, 0, 3, 1, 4)
        mixed = functional.scaled_dot_product_attention(query, key, value, present[:, None, None])
        merged = self.merge(mixed.transpose(1, 2).flatten(2))
        states = self.attention_norm(states + self.drop(merged))
        change = self.shrink(functional.gelu(self.expand(states)))
        output: Tensor = self.output_norm(states + self.drop(change))
        return output


class Body(nn.Module):
    """The student's weights that come from a pretrained encoder."""

    def __init__(self, size: Size, pieces: int) -> None:
        super().__init__()
        self.size = size
        self.pieces = nn.Embedding(pieces, size.width, padding_idx=PAD)
        self.positions = nn.Parameter(torch.zeros(WINDOW, size.width))
        self.input_norm = nn.LayerNorm(size.width)
        self.layers = nn.ModuleList(Layer(size) for _ in range(size.layers))

    @torch.no_grad()
    def inherit(self, model: Any, vectors: Tensor) -> None:
        """Copy what fits: the lower layers, the first dimensions, the strongest inner units."""
        inputs = model.embeddings
        positions = inputs.position_embeddings.weight[_first_position(model) + 1 :]
        weights = inputs.LayerNorm.state_dict(prefix="input_norm.") | {
            "pieces.weight": vectors.index_fill(0, torch.tensor(PAD), 0),
            "positions": positions + inputs.token_type_embeddings.weight[0],
        }
        for number in range(self.size.layers):
            layer = _layer_weights(model.encoder.layer[number].state_dict(), self.size)
            weights |= {f"layers.{number}.{name}": values for name, values in layer.items()}
        for name, target in self.named_parameters():
            target.copy_(weights[name][tuple(map(slice, target.shape))])


def _first_position(model: Any) -> int:
    return 2 if "roberta" in model.config.model_type else 0


def _layer_weights(source: dict[str, Tensor], size: Size) -> dict[str, Tensor]:
    names = {
        "merge": "attention.output.dense",
        "attention_norm": "attention.output.LayerNorm",
        "expand": "intermediate.dense",
        "shrink": "output.dense",
        "output_norm": "output.LayerNorm",
    }
    weights: dict[str, Tensor] = {}
    for kind in ("weight", "bias"):
        weights |= {f"{new}.{kind}": source[f"{old}.{kind}"] for new, old in names.items()}
        parts = (source[f"attention.self.{p}.{kind}"] for p in ("query", "key", "value"))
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

    def __init__(self, name: str, pieces: Pieces) -> None:
        model, vectors = pretrained(name, pieces)
        super().__init__(width := vectors.shape[1])
        self.body, self.pieces = model, nn.Embedding.from_pretrained(vectors)  # type: ignore[no-untyped-call]
        self.marks = _blank_embedding(_MARKS, width)
        self.pool = nn.Linear(2 * width, width)

    def states(self, batch: WindowBatch) -> Tensor:
        """Each word's state, from those of its first and last piece."""
        pieces = batch.spelling[..., :PIECES]
        used = pieces != PAD
        places = used.flatten(1).cumsum(1).view_as(pieces)
        first, last = places[..., 0], places[..., -1]
        ids = pieces.new_zeros(len(pieces), int(last.max()) + 2)
        ids.scatter_(1, (places * used).flatten(1), pieces.flatten(1))
        ids[:, 0] = SPECIAL_PIECES.index("<s>")
        ids.scatter_(1, last[:, -1:] + 1, SPECIAL_PIECES.index("</s>"))
        marks = 0.1 * self.marks(_mark(batch)) * batch.present[..., None]
        vectors = self.pieces(ids).scatter_add(1, first[..., None].expand_as(marks), marks)
        at = torch.arange(ids.shape[1], device=ids.device)[None] + _first_position(self.body)
        at = at.clamp(max=self.body.config.max_position_embeddings - 1)
        hidden = self.body(inputs_embeds=vectors, attention_mask=ids != PAD, position_ids=at)[0]
        ends = [hidden.take_along_dim(place[..., None], 1) for place in (first, last)]
        return functional.gelu(self.pool(torch.cat(ends, -1)))


class Student(AnnotatorNetwork):
    def __init__(self, size: Size, pieces: int) -> None:
        super().__init__(size.width)
        self.body = Body(size, pieces)
        self.endings = _blank_embedding(ENDINGS, size.width)
        self.marks = _blank_embedding(_MARKS, size.width)
        self.fold = nn.Linear(3 * size.width, size.width)
        identity = torch.eye(size.width)
        mostly_first = torch.cat([identity, 0.3 * identity, 0.6 * identity], 1)
        self.fold.load_state_dict({"weight": mostly_first, "bias": torch.zeros(size.width)})

    @classmethod
    def cut_from(cls, recipe: AnnotatorRecipe, pieces: Pieces) -> "Student":
        model, vectors = pretrained(recipe.student, pieces)
        layers, width = model.config.num_hidden_layers, model.config.hidden_size
        step = width // model.config.num_attention_heads
        if recipe.width % step or recipe.width > width or recipe.layers > layers:
            raise KgbuildError(
                f"the student can have up to {layers} layers, and a width of up to "
                f"{width} that is a multiple of {step}"
            )
        inner = min(recipe.inner, model.config.intermediate_size)
        student = cls(Size(recipe.layers, recipe.width, inner, recipe.width // step), len(pieces))
        student.body.inherit(model, vectors)
        student.adopt_vectors(pretrained(recipe.teacher, pieces)[1])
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
        states = self.body.input_norm(vectors + self.body.positions)
        output = functional.dropout(states, DROPOUT, self.training)
        for layer in self.body.layers:
            output = layer(output, batch.present)
        return output
