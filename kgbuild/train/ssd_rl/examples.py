"""Turns a sentence into an example: the patterns' tags, other tuples to try, and false ones."""

import random
from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np

from kgbuild.extract.ssd_rl.tagger import flags_of, states_of
from kgbuild.extract.ssd_rl.tags import SUBJECT, Kind, PredicateCandidate, spans_of
from kgbuild.extract.tuples import head_of_clause
from kgbuild.syntax.phrases import Phrase
from kgbuild.syntax.tree import TreeNode
from kgbuild.train.fitting import Tensors, tensors
from kgbuild.train.ssd_rl.patterns import Frame, Slots, frame_of, without_asides

OPTIONS, CORRUPTED = 6, 2  # the most tuples of each sort for one candidate

_EXTRA = 0.3  # what an argument that the patterns missed adds to a tuple's worth of 1
_REFUSAL = 0.6  # so a guessed subject needs at least this probability of entailment
_MAIN_CLAUSE = 0.95  # how often the patterns' tuple of a main clause is taken to be true


class TaggerExample:
    """One sentence, with a row for each candidate predicate."""

    def __init__(self, candidates: Sequence[PredicateCandidate]) -> None:
        tree, frames = candidates[0].tree, list(map(frame_of, candidates))
        self.language, self.words = tree.lexicon.language, tuple(node.text for node in tree.nodes)
        self.states = states_of(candidates[0]).astype(np.float16)
        self.kinds, self.positions = np.array([(c.kind, c.position) for c in candidates]).T
        self.tags = np.zeros((len(frames), len(self.words)), np.int8)  # of the patterns' tuple
        # The tags of the options and the corrupted copies, with the probability that each is
        # entailed, and what each option is worth. NaN is unknown.
        self.tuples = np.zeros((len(frames), OPTIONS + CORRUPTED, len(self.words)), np.int8)
        self.verdicts = np.full(self.tuples.shape[:2], np.nan, np.float32)
        self.worths = np.full((len(frames), OPTIONS), np.nan, np.float32)
        chance = random.Random(" ".join(self.words))
        for row, (candidate, frame) in enumerate(zip(candidates, frames, strict=True)):
            self.tags[row], options = candidate.tags_of(frame.slots), [*_options(frame)][:OPTIONS]
            for at, (slots, worth) in enumerate(options):
                self.tuples[row, at], self.worths[row, at] = candidate.tags_of(slots), worth
            if frame.subject and (best := options[0][0]):
                false = list(_corrupted(candidate, best, frames, chance))
                for at, slots in enumerate(chance.sample(false, len(false))[:CORRUPTED], OPTIONS):
                    self.tuples[row, at], self.verdicts[row, at] = candidate.tags_of(slots), 0
                if head_of_clause(candidate.node).first_conjunct.relation == "root":
                    self.verdicts[row, 0] = _MAIN_CLAUSE

    def claim(self, row: int, column: int) -> tuple[str, str]:
        """The sentence, and one of its tuples read subject first."""
        spans = spans_of(self.tuples[row, column].tolist())
        spans.sort(key=lambda span: (span[0] != SUBJECT, span[0]))
        parts = [" ".join(self.words[span.start : span.stop]) for _, span in spans]
        if self.kinds[row] == Kind.NOUN:
            parts.insert(1, "is")
        return " ".join(self.words), " ".join(parts) + " ."


def batch_of(examples: Sequence[TaggerExample]) -> Tensors:
    """The sentences have one length, so that nothing is padded."""
    length = len(examples[0].words)
    names = "states", "kinds", "positions", "tags", "tuples", "worths", "verdicts"
    batch = {name: np.concatenate([getattr(e, name) for e in examples]) for name in names}
    starts = np.repeat(np.arange(len(examples)) * length, [len(e.kinds) for e in examples])
    batch["words"] = np.arange(length)[:, None] + starts  # [word, candidate]: the row of `states`
    batch["predicates"] = batch["positions"] + starts
    return tensors(batch | {"flags": flags_of(batch["kinds"], batch["positions"], length)})


def _options(frame: Frame) -> Iterator[tuple[Slots, float]]:
    """The tuples that the tree allows, each with what it is worth if the sentence entails it."""
    if not frame.subject:
        yield (), _REFUSAL
    for count in range(3):
        for extras in combinations(frame.extras, count):
            predicate = _without(frame.predicate, {n for extra in extras for n in extra.nodes})
            for subject in [frame.subject] if frame.subject else frame.guesses:
                phrases = (subject, *frame.arguments, *extras)
                if frame.subject or phrases[1:]:
                    yield (predicate, *map(without_asides, phrases)), 1 + _EXTRA * count


def _corrupted(
    candidate: PredicateCandidate, slots: Slots, frames: Sequence[Frame], chance: random.Random
) -> Iterator[Slots]:
    """Copies of a tuple that are false or misleading by construction."""
    predicate, subject, *others = slots
    used = {node for phrase in slots for node in phrase.nodes}
    strangers = [p for f in frames for p in f.slots[1:] if used.isdisjoint(p.nodes)]
    if strangers := [p for p in strangers if not p.head.is_predicate and p.head.pos != "PRON"]:
        changed = list(slots)
        changed[chance.randrange(1, len(slots))] = chance.choice(strangers)
        yield changed
    if others and candidate.kind is Kind.VERB:
        yield predicate, others[0], subject, *others[1:]
        if others[0].head.relation != "obl" or not others[1:]:
            yield predicate, subject, *others[1:]  # "granted a pardon", to nobody
    negators = candidate.tree.lexicon.negators
    if vital := {n for n in used if n.lower in negators or n.relation == "nummod"}:
        dropped = chance.choice(sorted(vital, key=lambda node: node.index))
        yield [_without(phrase, {dropped}) for phrase in slots]


def _without(phrase: Phrase, words: set[TreeNode]) -> Phrase:
    return Phrase(phrase.head, tuple(node for node in phrase.nodes if node not in words))
