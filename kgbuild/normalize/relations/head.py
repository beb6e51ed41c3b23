"""Runs the relation head: first a score for every pair, then the details of the likely ones."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from kgbuild.annotate.boundaries import NO, SURE
from kgbuild.annotate.heads import Arrays, Head, Rows, head_of, stacked
from kgbuild.annotate.labels import WINDOW
from kgbuild.annotate.model_files import DETAILS, PAIRS, SHIPPED
from kgbuild.annotate.network import Floats, Network, softmax
from kgbuild.batching import by_weight
from kgbuild.normalize.relations.candidates import Pair
from kgbuild.normalize.relations.features import place_codes, sentence_rows
from kgbuild.syntax.tree import Tree

# WORKS_AT stands for either it or MEMBER_OF, and MEMBER_OF says which of the two it is.
RELATIONS = (
    *("WORKS_AT", "MEMBER_OF", "HOLDS_OFFICE", "CITIZEN_OF", "COLLEAGUE_OF", "ADVISES"),
    *("STUDIED_AT", "FOUNDED", "FOUNDED_ON", "OWNS", "ACQUIRED", "FUNDED", "PART_OF"),
    *("HEADQUARTERED_IN", "LOCATED_IN", "LIVES_IN", "BORN_IN", "DIED_IN", "BORN_ON", "DIED_ON"),
    *("SPOUSE_OF", "SIBLING_OF", "CHILD_OF", "RELATIVE_OF", "CREATED", "RECEIVED_AWARD"),
    *("SUED", "ACCUSED", "MET"),
)
PHASES = ("starts", "ends", "former", "future")
STATUSES = ("asserted", "denied", "unsure", "alleged")
TAGS = ("", "role", "start", "end", "time", "place", "amount", "share", "about")

LEAST = 0.5  # a less likely fact is not stored, or its dates could end a job that holds
_PAIRS_AT_ONCE, _WORDS_AT_ONCE = 500, 2_000  # they bound the memory


@dataclass(slots=True)
class Proposal:
    """A sentence's pairs, with the features of each."""

    tree: Tree
    pairs: list[Pair]
    evidence: list[list[str]]


@dataclass(slots=True)
class Prediction:
    tree: Tree
    pair: Pair
    relation: str
    forward: bool  # the pair's first end is the subject
    probability: float
    phases: dict[str, float]
    statuses: dict[str, float]
    tags: list[str]  # for each word, the qualifier that it gives


class RelationHead:
    def __init__(self, folder: Path) -> None:
        own = head_of(folder, PAIRS)
        self._folder, self._is_own = folder if own else SHIPPED, own is not None
        self._pairs, self._details = own or Head(SHIPPED / PAIRS), Head(self._folder / DETAILS)

    def __call__(self, proposals: Sequence[Proposal]) -> Iterator[Prediction]:
        for batch in by_weight(proposals, lambda each: len(each.pairs) + 1, _PAIRS_AT_ONCE):
            yield from self._predict(batch)

    def _predict(self, proposals: Sequence[Proposal]) -> Iterator[Prediction]:
        codes = self._pairs.codes
        rows = [
            sentence_rows(codes, each.tree, self._states(each.tree), each.pairs, each.evidence)
            for each in proposals
        ]
        logits, words, vectors = self._pairs(stacked(rows))
        chances = 0.5 + 0.5 * np.tanh(logits / 2)  # [pair, direction, relation]
        is_member = chances[..., 1] > 0.5
        chances[..., 1] = chances[..., 0] * is_member
        chances[..., 0] *= ~is_member
        pairs = [(n, each.tree, pair) for n, each in enumerate(proposals) for pair in each.pairs]
        likely = np.argwhere(chances >= LEAST).tolist()
        found = [(*pairs[at], at, not backward, relation) for at, backward, relation in likely]
        for asked in by_weight(found, lambda each: len(each[1].nodes), _WORDS_AT_ONCE):
            places = [place_codes(codes, tree, pair, way) for _, tree, pair, _, way, _ in asked]
            facts = [(n, at, forward, relation) for n, _, _, at, forward, relation in asked]
            inputs = detail_inputs(rows, facts, places)
            kinds, tags = self._details({"words": words, "pairs": vectors, **inputs})
            tagged = (TAGS[tag] for tag in tags.argmax(1).tolist())
            for (_, tree, pair, at, forward, relation), own in zip(asked, kinds, strict=True):
                phases = dict(zip(PHASES, (0.5 + 0.5 * np.tanh(own / 2)).tolist(), strict=False))
                statuses = dict(zip(STATUSES, softmax(own[len(PHASES) :]).tolist(), strict=True))
                fact = RELATIONS[relation], forward, float(chances[at, int(not forward), relation])
                by_word = [next(tagged) for _ in tree.nodes]
                yield Prediction(tree, pair, *fact, phases, statuses, by_word)

    def _states(self, tree: Tree) -> Floats:
        """Words that another parser or another encoder has read are encoded once more."""
        if self._is_own and tree.sentence.states is not None:
            return tree.sentence.states
        forms = [word.text for word in tree.sentence.words]
        windows = [forms[first : first + WINDOW] for first in range(0, len(forms), WINDOW)]
        encoded = (self._encoder.encode(own, [SURE] + [NO] * (len(own) - 1)) for own in windows)
        return np.concatenate([window.states for window in encoded])

    @cached_property
    def _encoder(self) -> Network:
        return Network(self._folder)


def detail_inputs(
    rows: Sequence[Rows], facts: Sequence[tuple[int, int, bool, int]], places: Sequence[ArrayLike]
) -> Arrays:
    """A fact is its sentence's number, its pair's number, its direction and its relation."""
    starts = np.cumsum([1, *(len(own.parents) for own in rows)])
    sentences, pairs, forward, relations = np.array(facts, np.int64).T
    sizes = np.diff(starts)[sentences]
    owners = np.arange(len(facts)).repeat(sizes)
    within = np.arange(len(owners)) - (sizes.cumsum() - sizes)[owners]
    numbers = np.arange(len(owners))
    beside = numbers - (within > 0), numbers + (within + 1 < sizes[owners])
    return {
        "facts": np.stack([pairs, relations * 2 + forward], 1),
        # For each word of each fact's sentence: the word, the fact, and the rows beside this one.
        "members": np.stack([starts[sentences][owners] + within, owners, *beside], 1),
        "places": np.concatenate(places, dtype=np.int64),
    }
