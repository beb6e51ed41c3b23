"""BERT-like encoders from the Hugging Face hub or a folder."""

import json
from pathlib import Path
from typing import Any

from torch import Tensor
from transformers import AutoModel
from transformers.utils.hub import cached_file

from kgbuild.errors import KgbuildError
from kgbuild.train.vocabulary import Pieces


def pretrained(name: str, pieces: Pieces) -> tuple[Any, Tensor]:
    """The model, and its vectors for these pieces, which take the place of its own table."""
    numbers = {piece: number for number, (piece, _) in enumerate(pretrained_pieces(name))}
    model = AutoModel.from_pretrained(
        name, add_pooling_layer=False, attention_probs_dropout_prob=0.0, dtype="float32"
    )
    table = model.get_input_embeddings().weight.detach()
    model.set_input_embeddings(None)
    return model, table[[numbers[piece] for piece, _ in pieces]]


def pretrained_pieces(name: str) -> Pieces:
    try:
        tokenizer = Path(str(cached_file(name, "tokenizer.json"))).read_bytes()
    except OSError as error:
        raise KgbuildError(f"cannot get the model {name}; check its name") from error
    return [(piece, score) for piece, score in json.loads(tokenizer)["model"]["vocab"]]
