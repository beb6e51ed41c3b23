"""Runs the tagger on onnxruntime, for the ensemble or as an extractor of its own."""

import math
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kgbuild.annotate.model_files import TAGGER, encoder_id
from kgbuild.annotate.network import Floats, Integers, open_session
from kgbuild.errors import KgbuildError
from kgbuild.extract.ssd_rl.entailment import EntailmentModel
from kgbuild.extract.ssd_rl.tags import (
    OUTSIDE,
    TAGS,
    Kind,
    PredicateCandidate,
    are_valid,
    beam_search,
    candidates_of,
)
from kgbuild.extract.tuples import Proposition, is_circumstance, relational_noun
from kgbuild.syntax.tree import Tree, TreeNode

BEAM = 3

_REACH = 12  # the flag tells apart distances from the predicate up to this
FLAGS = len(Kind) * (2 * _REACH + 1)

_BATCH = 16
_TREES_AT_ONCE = 128
_PADDING = np.where(np.arange(TAGS) == OUTSIDE, 0, -np.inf)
# "It is old" is as fluent and as surely entailed as "Acme bought Beta", but should rank below it.
_DESCRIPTION = 0.75
_PRONOUN = 0.75
_UNNAMED = 0.8  # unless it is between two names
_OTHER_COUNT = 0.9  # for each argument more or fewer than two


class Tagging(NamedTuple):
    """A candidate's likeliest tags."""

    candidate: PredicateCandidate
    tags: list[int]
    log_probability: float
    entailment: float  # by the distilled head
    scores: Floats  # [word, tag]: log-probabilities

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
        if (folder / TAGGER).is_file():
            self._session = open_session(folder / TAGGER)
            noted = self._session.get_modelmeta().custom_metadata_map
            if noted.get("encoder") == encoder_id(folder):
                return
        command = f"kgbuild train ssd-rl TEXTS --model {folder} --out {folder}"
        remedy = f"train one with `{command}`, or use --extractor generateie"
        raise KgbuildError(f"{folder} has no tagger for its encoder; {remedy}")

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


def flags_of(kinds: Integers, positions: Integers, length: int) -> Integers:
    """[word, candidate]: the predicate indicator, which also gives its kind and distance."""
    distances = np.minimum(np.maximum(np.arange(length)[:, None] - positions, -_REACH), _REACH)
    flags: Integers = kinds * (2 * _REACH + 1) + _REACH + distances
    return flags


def states_of(candidate: PredicateCandidate) -> Floats:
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


@dataclass(frozen=True, slots=True)
class SsdRl:
    """Extracts the tagger's tuples, with fluency times entailment times prior as confidence."""

    tagger: Tagger
    verifier: EntailmentModel | None = None

    def __call__(self, trees: Sequence[Tree]) -> Iterator[list[Proposition]]:
        for tree, taggings in zip(trees, self.tagger.read(trees), strict=True):
            read = {arranged(tree, found): r for r in taggings if (found := r.extraction())}
            verified = self.verifier.verify(tree, list(read)) if self.verifier else {}
            yield [
                replace(t, confidence=r.fluency * verified.get(t, r.entailment) * prior(t))
                for t, r in read.items()
            ]


def arranged(tree: Tree, found: Proposition) -> Proposition:
    subject, *others = found.arguments
    loose = tuple(phrase for phrase in others if _makes_no_triple(tree, phrase.head, found))
    arguments = subject, *(phrase for phrase in others if phrase not in loose)
    found = replace(found, arguments=arguments, circumstances=loose)
    return replace(found, joined=relational_noun(tree, found))


def _makes_no_triple(tree: Tree, node: TreeNode, found: Proposition) -> bool:
    """Adverbial clauses, adverbs of manner, and the "to buy" that has the tuple "wants to buy"."""
    if node.relation == "advmod":
        return not (node.name or node.lower in tree.lexicon.place_adverbs)
    is_passed_on = node.relation == "xcomp" and node.is_predicate
    return (is_passed_on and not found.clause_head.child("obj")) or is_circumstance(node, found)


def prior(found: Proposition) -> float:
    """A factor on confidence, highest for a relation between two names that needs no context."""
    verb = found.predicate.head
    describes = (verb.is_implied or found.clause_head is not verb) and not found.joined
    leans = any(argument.head.pos == "PRON" for argument in found.arguments[:2])
    count = len(found.arguments) + len(found.circumstances)
    names = sum(argument.head.is_named for argument in found.arguments[:2]) + bool(found.joined)
    factor = _DESCRIPTION**describes * _PRONOUN**leans * _UNNAMED ** (names < 2)
    return factor * _OTHER_COUNT ** abs(count - 2)
