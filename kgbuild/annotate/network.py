"""Runs the encoder on one window of words."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from kgbuild.annotate import model_files
from kgbuild.annotate.labels import HEADS
from kgbuild.annotate.spelling import Speller
from kgbuild.errors import KgbuildError

Floats: TypeAlias = NDArray[np.float32]
Integers: TypeAlias = NDArray[np.int64]


@dataclass(frozen=True, slots=True)
class Encoded:
    """One row for each word of a window."""

    spelling: Integers
    states: Floats
    heads: Floats
    arcs: Floats  # [dependent, head]; a root is its own head

    def __getitem__(self, head: str) -> Floats:
        return self.heads[:, HEADS[head]]


class Network:
    def __init__(self, folder: Path, threads: int) -> None:
        self._encoder = open_session(model_files.model_file(folder, model_files.ENCODER), threads)
        self._relations = open_session(model_files.model_file(folder, model_files.ARC_LABELS))
        self._spell = lru_cache(maxsize=100_000)(Speller(model_files.read_pieces(folder)).spell)

    def encode(self, forms: Sequence[str], cues: Sequence[int]) -> Encoded:
        spelling = np.array([list(map(self._spell, forms))], np.int64)
        inputs = {"spelling": spelling, "cues": np.array([cues], np.int64)}
        states, heads, arcs = self._encoder.run(["states", "heads", "arcs"], inputs)
        return Encoded(spelling[0], states[0], heads[0], arcs[0])

    def relations(self, encoded: Encoded, heads: Integers) -> Integers:
        """The relation of each word to its head. Relation 0 is the root's, and only the root's."""
        scores = self._relation_scores(encoded, heads)
        return np.where(heads == np.arange(len(heads)), 0, scores.argmax(1) + 1)

    def attachments(self, encoded: Encoded, heads: Integers) -> Floats:
        """The probability that each word has this head, and its likeliest relation to it."""
        words = np.arange(len(heads))
        labelled = np.where(
            heads == words, 1, softmax(self._relation_scores(encoded, heads)).max(1)
        )
        chances: Floats = softmax(encoded.arcs)[words, heads] * labelled
        return chances

    def _relation_scores(self, encoded: Encoded, heads: Integers) -> Floats:
        pairs = encoded["relation_dependent"] + encoded["relation_head"][heads]
        scores: Floats = self._relations.run(None, {"pairs": pairs})[0][:, 1:]
        return scores


def open_session(path: Path, threads: int = 1) -> Any:
    import onnxruntime  # type: ignore[import-untyped]

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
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
