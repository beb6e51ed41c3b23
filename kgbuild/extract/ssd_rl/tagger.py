"""Runs the tagger on onnxruntime."""

import math
from collections.abc import Container, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kgbuild.annotate.model_files import encoder_id
from kgbuild.annotate.network import open_session
from kgbuild.errors import KgbuildError
from kgbuild.extract.model_files import no_tagger, tagger_file
from kgbuild.extract.ssd_rl.candidates import Kind, PredicateCandidate, candidates_of
from kgbuild.extract.ssd_rl.tags import OUTSIDE, TAGS, Scores, are_valid, beam_search
from kgbuild.extract.tuples import Proposition
from kgbuild.syntax.tree import Tree, TreeNode

BEAM = 3

_REACH = 12  # the flag tells apart distances from the predicate up to this
FLAGS = len(Kind) * (2 * _REACH + 1)

_BATCH = 16
_TREES_AT_ONCE = 128
_PADDING = np.where(np.arange(TAGS) == OUTSIDE, 0, -np.inf)


class Tagging(NamedTuple):
    """A candidate's likeliest tags."""

    candidate: PredicateCandidate
    tags: list[int]
    log_probability: float
    entailment: float  # by the distilled head
    scores: Scores  # [word, tag]: log-probabilities

    @property
    def fluency(self) -> float:
        """e to the power of the mean log-probability."""
        return math.exp(self.log_probability / len(self.tags))

    def place_of(self, node: TreeNode) -> int:
        """The nearest word that the tagger read."""
        return min(max(node.index - self.candidate.words[0].index, 0), len(self.tags) - 1)

    def chance(self, node: TreeNode, tags: slice) -> float:
        """The probability that the word has one of these tags."""
        return sum(map(math.exp, self.scores[self.place_of(node), tags].tolist()))

    def extraction(self) -> Proposition | None:
        return self.candidate.extraction_of(self.tags, self.fluency)


class Tagger:
    def __init__(self, folder: Path) -> None:
        self._session = open_session(tagger_file(folder))
        if self._session.get_modelmeta().custom_metadata_map.get("encoder") != encoder_id(folder):
            raise no_tagger(folder)

    def read(
        self, trees: Sequence[Tree], known: Container[TreeNode] = ()
    ) -> Iterator[list[Tagging]]:
        """Each tree's taggings, one for each candidate predicate.

        The `known` predicates need no tuple, and so no search: each word gets its likeliest tag.
        """
        for first in range(0, len(trees), _TREES_AT_ONCE):
            groups = [list(candidates_of(tree)) for tree in trees[first : first + _TREES_AT_ONCE]]
            queue = sorted((c for group in groups for c in group), key=lambda c: len(c.words))
            taggings = dict(zip(queue, self._read(queue, known), strict=True)) if queue else {}
            yield from ([taggings[candidate] for candidate in group] for group in groups)

    def _read(
        self, queue: list[PredicateCandidate], known: Container[TreeNode]
    ) -> Iterator[Tagging]:
        """Tag the candidates. They come in order of length, so batches need little padding."""
        lengths = np.array([len(candidate.words) for candidate in queue])
        words = np.arange(lengths[-1])
        # For each word and tag: the log-probability, and the share in the entailment logit.
        scores = np.empty((len(queue), len(words), 2, TAGS), np.float32)
        for at in range(0, len(queue), _BATCH):
            (part,) = self._session.run(None, _inputs(queue[at : at + _BATCH]))
            scores[at : at + _BATCH, : part.shape[1]] = part.reshape(len(part), -1, 2, TAGS)
        scores[words >= lengths[:, None]] = _PADDING
        tags = scores[:, :, 0].argmax(2)
        if rows := [n for n in np.flatnonzero(~are_valid(tags)) if queue[n].node not in known]:
            stop = lengths[rows[-1]]
            tags[rows, :stop] = beam_search(scores[rows, :stop, 0], BEAM)[:, 0]
        totals, logits = scores[np.arange(len(queue))[:, None], words, :, tags].sum(1).T
        entailed = 0.5 + 0.5 * np.tanh(logits / 2)
        best = [row[:length] for row, length in zip(tags.tolist(), lengths.tolist(), strict=True)]
        return map(Tagging, queue, best, totals.tolist(), entailed.tolist(), scores[:, :, 0])


def flags_of(
    kinds: NDArray[np.int64], positions: NDArray[np.int64], length: int
) -> NDArray[np.int64]:
    """[word, candidate]: the predicate indicator, which also gives its kind and distance."""
    distances = np.minimum(np.maximum(np.arange(length)[:, None] - positions, -_REACH), _REACH)
    flags: NDArray[np.int64] = kinds * (2 * _REACH + 1) + _REACH + distances
    return flags


def states_of(candidate: PredicateCandidate) -> Scores:
    states = candidate.tree.sentence.states
    if states is None:
        raise KgbuildError("the tagger needs the built-in annotator; use --extractor generateie")
    if len(candidate.words) == len(states) == len(candidate.tree.nodes):
        return states
    return states[[node.word.index for node in candidate.words]]


def _inputs(batch: list[PredicateCandidate]) -> dict[str, NDArray[np.generic]]:
    """The network's inputs. Candidates share their sentence's states, projected only once."""
    blocks, starts, size = [], [], 0
    for number, candidate in enumerate(batch):
        if not number or candidate.words is not batch[number - 1].words:
            blocks.append(states_of(candidate))
            size += len(candidate.words)
        starts.append(size - len(candidate.words))
    facts = [(c.kind, c.position, len(c.words)) for c in batch]
    kinds, positions, lengths = np.array(facts).T
    return {
        "states": np.concatenate(blocks),
        "words": np.minimum(np.arange(lengths[-1])[:, None], lengths - 1) + starts,
        "predicates": positions + starts,
        "flags": flags_of(kinds, positions, lengths[-1]),
        "lengths": lengths.astype(np.int32),
    }
