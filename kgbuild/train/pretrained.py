"""A BERT-like encoder from the Hugging Face hub or a folder, as plain tensors."""

import json
from pathlib import Path

from torch import Tensor

from kgbuild.errors import KgbuildError
from kgbuild.train.vocabulary import Pieces


class Pretrained:
    def __init__(self, name: str) -> None:
        from safetensors.torch import load_file

        self._name = name
        self.config = json.loads(_fetch(name, "config.json").read_bytes())
        stored = load_file(_fetch(name, "model.safetensors"))
        self._weights = {key.removeprefix("roberta."): value for key, value in stored.items()}

    def __getitem__(self, key: str) -> Tensor:
        return self._weights[key].float()

    def vectors(self, pieces: Pieces) -> Tensor:
        numbers = {piece: number for number, (piece, _) in enumerate(pretrained_pieces(self._name))}
        return self["embeddings.word_embeddings.weight"][[numbers[piece] for piece, _ in pieces]]

    def positions(self) -> Tensor:
        """The position vectors from the start mark on, with the one segment's vector added."""
        unused = 2 if "roberta" in self.config["model_type"] else 0
        positions = self["embeddings.position_embeddings.weight"][unused:]
        return positions + self["embeddings.token_type_embeddings.weight"][0]


def pretrained_pieces(name: str) -> Pieces:
    vocabulary = json.loads(_fetch(name, "tokenizer.json").read_bytes())["model"]["vocab"]
    return [(piece, score) for piece, score in vocabulary]


def _fetch(name: str, file: str) -> Path:
    from transformers.utils.hub import cached_file

    try:
        return Path(str(cached_file(name, file)))
    except OSError as error:
        raise KgbuildError(f"cannot get {file} of the model {name}; check its name") from error
