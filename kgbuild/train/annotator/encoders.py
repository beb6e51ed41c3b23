"""The teacher and the student.

The teacher reads word pieces, as it was pretrained to. The student first folds each word's pieces
into one vector, so its layers run once a word.
"""

import json
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, Self

import onnx
import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.onnx.ops import symbolic
from transformers import AutoModel
from transformers.utils.hub import cached_file

from kgbuild.annotate.labels import WINDOW
from kgbuild.annotate.model_files import ARC_LABELS, ENCODER, model_file
from kgbuild.annotate.spelling import ENDINGS, PAD, PIECES, SHAPES
from kgbuild.errors import KgbuildError
from kgbuild.train import AnnotatorRecipe
from kgbuild.train.annotator.dataset import SPECIAL_PIECES, Pieces
from kgbuild.train.annotator.networks import DROPOUT, AnnotatorNetwork
from kgbuild.train.export import Int8, export, read_weights
from kgbuild.train.fitting import Tensors

_MARKS = 3 * SHAPES  # a word's shape, under each of the cues
_INNER = 768


class Size(NamedTuple):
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

    def forward(self, states: Tensor, present: Tensor | None) -> Tensor:
        parts = self.attend(states).chunk(3, -1)
        if present is None:  # in ONNX, which reads one window, with onnxruntime's fused operator
            fused = partial(symbolic, "com.microsoft::MultiHeadAttention", shape=states.shape)
            mixed = fused(parts, {"num_heads": self.heads}, dtype=states.dtype)
        else:
            query, key, value = (p.unflatten(-1, (self.heads, -1)).transpose(1, 2) for p in parts)
            mask = present[:, None, None]
            mixed = functional.scaled_dot_product_attention(query, key, value, mask)
            mixed = mixed.transpose(1, 2).flatten(2)
        states = self.attention_norm(states + self.drop(self.merge(mixed)))
        change = self.shrink(functional.gelu(self.expand(states)))
        output: Tensor = self.output_norm(states + self.drop(change))
        return output


class Body(nn.Module):
    """The student's weights that come from a pretrained encoder."""

    def __init__(self, size: Size, pieces: int) -> None:
        super().__init__()
        self.pieces = nn.Embedding(pieces, size.width, padding_idx=PAD)
        self.positions = nn.Parameter(torch.zeros(WINDOW, size.width))
        self.input_norm = nn.LayerNorm(size.width)
        self.layers = nn.ModuleList(Layer(size) for _ in range(size.layers))

    @torch.no_grad()
    def inherit(self, model: Any, vectors: Tensor, size: Size) -> None:
        """Copy what fits: the lower layers, the first dimensions, the strongest inner units."""
        inputs = model.embeddings
        positions = inputs.position_embeddings.weight[_first_position(model) + 1 :]
        weights = inputs.LayerNorm.state_dict(prefix="input_norm.") | {
            "pieces.weight": vectors.index_fill(0, torch.tensor(PAD), 0),
            "positions": positions + inputs.token_type_embeddings.weight[0],
        }
        for number in range(size.layers):
            layer = _layer_weights(model.encoder.layer[number].state_dict(), size)
            weights |= {f"layers.{number}.{name}": values for name, values in layer.items()}
        for name, target in self.named_parameters():
            target.copy_(weights[name][tuple(map(slice, target.shape))])


def pretrained_pieces(name: str) -> Pieces:
    try:
        tokenizer = Path(str(cached_file(name, "tokenizer.json"))).read_bytes()
    except OSError as error:
        raise KgbuildError(f"cannot get the model {name}; check its name") from error
    return [(piece, score) for piece, score in json.loads(tokenizer)["model"]["vocab"]]


def _pretrained(name: str, pieces: Pieces) -> tuple[Any, Tensor]:
    """The model, and its vectors for these pieces, which take the place of its own table."""
    numbers = {piece: number for number, (piece, _) in enumerate(pretrained_pieces(name))}
    model = AutoModel.from_pretrained(
        name, add_pooling_layer=False, attention_probs_dropout_prob=0.0, dtype="float32"
    )
    table = model.get_input_embeddings().weight.detach()
    model.set_input_embeddings(None)
    return model, table[[numbers[piece] for piece, _ in pieces]]


def _first_position(model: Any) -> int:
    return 2 if "roberta" in model.config.model_type else 0


def _layer_weights(source: Tensors, size: Size) -> Tensors:
    names = {
        "merge": "attention.output.dense",
        "attention_norm": "attention.output.LayerNorm",
        "expand": "intermediate.dense",
        "shrink": "output.dense",
        "output_norm": "output.LayerNorm",
    }
    weights: Tensors = {}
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


def _mark(batch: Tensors) -> Tensor:
    return batch["cues"] * SHAPES + batch["spelling"][..., -1]


class Teacher(AnnotatorNetwork):
    """The large network. Its piece vectors stay frozen, which keeps the languages aligned."""

    def __init__(self, name: str, pieces: Pieces) -> None:
        model, vectors = _pretrained(name, pieces)
        super().__init__(width := vectors.shape[1])
        self.body, self.pieces = model, nn.Embedding.from_pretrained(vectors)  # type: ignore[no-untyped-call]
        self.marks = _blank_embedding(_MARKS, width)
        self.pool = nn.Linear(2 * width, width)

    def states(self, batch: Tensors) -> Tensor:
        """Each word's state, from those of its first and last piece."""
        pieces = batch["spelling"][..., :PIECES]
        used = pieces != PAD
        places = used.flatten(1).cumsum(1).view_as(pieces)
        first, last = places[..., 0], places[..., -1]
        ids = pieces.new_zeros(len(pieces), int(last.max()) + 2)
        ids.scatter_(1, (places * used).flatten(1), pieces.flatten(1))
        ids[:, 0] = SPECIAL_PIECES.index("<s>")
        ids.scatter_(1, last[:, -1:] + 1, SPECIAL_PIECES.index("</s>"))
        marks = 0.1 * self.marks(_mark(batch)) * batch["present"][..., None]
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
    def cut_from(cls, recipe: AnnotatorRecipe, pieces: Pieces) -> Self:
        model, vectors = _pretrained(recipe.student, pieces)
        layers, width = model.config.num_hidden_layers, model.config.hidden_size
        step = width // model.config.num_attention_heads
        if recipe.width % step or recipe.width > width or recipe.layers > layers:
            raise KgbuildError(
                f"the student can have up to {layers} layers, and a width of up to "
                f"{width} that is a multiple of {step}"
            )
        inner = min(_INNER, model.config.intermediate_size)
        size = Size(recipe.layers, recipe.width, inner, recipe.width // step)
        student = cls(size, len(pieces))
        student.body.inherit(model, vectors, size)
        student.adopt_vectors(_pretrained(recipe.teacher, pieces)[1])
        return student

    @torch.no_grad()
    def adopt_vectors(self, richer: Tensor) -> None:
        """Take the main components of a larger model's vectors, turned to lie near our own."""
        own = self.body.pieces.weight
        left, strengths, _ = torch.linalg.svd(richer - richer.mean(0), full_matrices=False)
        main = (left * strengths.sqrt())[:, : own.shape[1]]
        before, _, after = torch.linalg.svd(main.T @ own)
        own.copy_(main @ before @ after * own.std() / main.std())[PAD] = 0

    def states(self, batch: Tensors) -> Tensor:
        pieces = self.body.pieces(batch["spelling"][..., :PIECES])
        first, inner, last = pieces.split([1, PIECES - 2, 1], 2)
        vectors = self.fold(torch.cat([first, inner.sum(2, True), last], 2).flatten(2))
        vectors = vectors + self.endings(batch["spelling"][..., PIECES]) + self.marks(_mark(batch))
        states = self.body.input_norm(vectors + self.body.positions[: vectors.shape[1]])
        output = functional.dropout(states, DROPOUT, self.training)
        for layer in self.body.layers:
            output = layer(output, batch.get("present"))
        return output

    @classmethod
    def load(cls, folder: Path) -> Self:
        files = [model_file(folder, name) for name in (ENCODER, ARC_LABELS)]
        stored, nodes = read_weights(*files), onnx.load(files[0]).graph.node
        heads = [node.attribute[0].i for node in nodes if node.op_type == "MultiHeadAttention"]
        pieces, width = stored["body.pieces.weight"].shape
        inner = len(stored["body.layers.0.expand.bias"])
        student = cls(Size(len(heads), width, inner, heads[0]), pieces)
        student.load_state_dict({name: stored[name] for name in student.state_dict()})
        return student

    def save(self, folder: Path) -> None:
        """This rounds the large weights to 8 bits, after which they cannot be trained."""
        for name, layer in list(self.cpu().named_modules()):
            if isinstance(layer, nn.Linear | nn.Embedding) and name not in ("marks", "relation"):
                self.set_submodule(name, Int8(layer))
        words = {"spelling": torch.ones(1, 9, PIECES + 2).long(), "cues": torch.ones(1, 9).long()}
        axes = dict.fromkeys(words, (1,))
        export(self, self.forward, words, folder / ENCODER, axes, ("states", "heads", "arcs"))
        pairs = {"pairs": torch.ones(9, self.relation.in_features)}
        export(self, lambda b: self.relation(b["pairs"].relu()), pairs, folder / ARC_LABELS)
