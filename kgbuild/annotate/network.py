"""Runs the encoder on one window of words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from kgbuild.annotate import model_files
from kgbuild.annotate.labels import FEATURE_VALUES, FEATURES, HEADS, PARTS_OF_SPEECH, feature_set
from kgbuild.annotate.spelling import Speller
from kgbuild.errors import KgbuildError

Floats: TypeAlias = NDArray[np.float32]
Integers: TypeAlias = NDArray[np.int64]

_IS_VALUE = np.arange(FEATURE_VALUES) < np.array([[len(values)] for values in FEATURES.values()])


class Arcs(NamedTuple):
    """Each word's place in its tree."""

    heads: Integers
    relations: Integers
    chances: Floats  # of that head and that relation


@dataclass(frozen=True, slots=True)
class Encoded:
    """One row for each word of a window."""

    spelling: Integers
    states: Floats
    heads: Floats
    arcs: Floats  # [dependent, head]; a root is its own head

    def __getitem__(self, head: str) -> Floats:
        return self.heads[:, HEADS[head]]

    def tags(self) -> Iterator[tuple[str, frozenset[str]]]:
        """Each word's part of speech and features."""
        scores = np.where(_IS_VALUE, self["features"].reshape(-1, *_IS_VALUE.shape), -np.inf)
        values = scores.argmax(2).astype(np.uint8).view(f"V{len(FEATURES)}")[:, 0].tolist()
        parts = [PARTS_OF_SPEECH[part] for part in self["pos"].argmax(1).tolist()]
        return zip(parts, map(feature_set, values), strict=True)


class Network:
    def __init__(self, folder: Path) -> None:
        self._encoder = open_session(model_files.model_file(folder, model_files.ENCODER))
        self._relations = open_session(model_files.model_file(folder, model_files.ARC_LABELS))
        self._spell = lru_cache(maxsize=100_000)(Speller(model_files.read_pieces(folder)).spell)

    def encode(self, forms: Sequence[str], cues: ArrayLike) -> Encoded:
        spelling = np.array([list(map(self._spell, forms))], np.int64)
        inputs = {"spelling": spelling, "cues": np.array([cues], np.int64)}
        states, heads, arcs = self._encoder.run(["states", "heads", "arcs"], inputs)
        return Encoded(spelling[0], states[0], heads[0], arcs[0])

    def labelled(self, encoded: Encoded, heads: Integers) -> Arcs:
        """Each word's likeliest relation to its head. Relation 0 is the root's, and no other's."""
        words = np.arange(len(heads))
        pairs = encoded["relation_dependent"] + encoded["relation_head"][heads]
        chances = softmax(self._relations.run(None, {"pairs": pairs})[0][:, 1:])
        relations = np.where(heads == words, 0, chances.argmax(1) + 1)
        attached = softmax(encoded.arcs)[words, heads]
        return Arcs(heads, relations, attached * np.where(heads == words, 1, chances.max(1)))


def open_session(path: Path) -> Any:
    import onnxruntime  # type: ignore[import-untyped]

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False  # it plans anew for every length of window
    options.log_severity_level = 4
    try:
        session = onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
    except Exception as error:  # onnxruntime's errors share no narrower base
        raise model_files.damaged(path) from error
    if session.get_modelmeta().version != model_files.FORMAT:
        raise KgbuildError(f"{path} was not made by this version of kgbuild; train it again")
    return session


def softmax(scores: Floats) -> Floats:
    weights: Floats = np.exp(scores - scores.max(-1, keepdims=True))
    weights /= weights.sum(-1, keepdims=True)
    return weights
