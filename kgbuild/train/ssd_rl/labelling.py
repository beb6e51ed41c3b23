"""Turns a sentence into an example: the patterns' tags, other tuples to try, and false ones."""

import random
from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np

from kgbuild.extract.ssd_rl.candidates import Kind, PredicateCandidate
from kgbuild.extract.ssd_rl.tagger import states_of
from kgbuild.extract.tuples import head_of_clause
from kgbuild.syntax.phrases import Phrase
from kgbuild.syntax.tree import Tree, TreeNode
from kgbuild.train.ssd_rl.examples import CORRUPTED, OPTIONS, TaggerExample
from kgbuild.train.ssd_rl.patterns import Frame, frame_of, without_asides

Slots = Sequence[Phrase]  # the predicate, the subject and the other arguments; none for a refusal

_EXTRA = 0.3  # what an argument that the patterns missed adds to a tuple's worth of 1
_REFUSAL = 0.6  # so a guessed subject needs at least this probability of entailment
_MAIN_CLAUSE = 0.95  # how often the patterns' tuple of a main clause is taken to be true


def example_of(tree: Tree, candidates: Sequence[PredicateCandidate]) -> TaggerExample:
    words = tuple(node.text for node in tree.nodes)
    chance = random.Random(" ".join(words))
    frames = [frame_of(candidate) for candidate in candidates]
    tuples = np.zeros((len(frames), OPTIONS + CORRUPTED, len(words)), np.int8)
    worths = np.full((len(frames), OPTIONS), np.nan, np.float32)
    verdicts = np.full(tuples.shape[:2], np.nan, np.float32)
    for row, (candidate, frame) in enumerate(zip(candidates, frames, strict=True)):
        options = list(_options(frame))[:OPTIONS]
        for column, (slots, worth) in enumerate(options):
            tuples[row, column], worths[row, column] = candidate.tags_of(slots), worth
        if frame.subject and (best := options[0][0]):
            false = list(_corrupted(candidate, best, frames, chance))
            for column, slots in enumerate(chance.sample(false, len(false))[:CORRUPTED], OPTIONS):
                tuples[row, column], verdicts[row, column] = candidate.tags_of(slots), 0
            if head_of_clause(candidate.node).first_conjunct.relation == "root":
                verdicts[row, 0] = _MAIN_CLAUSE
    return TaggerExample(
        language=tree.lexicon.language,
        words=words,
        states=states_of(candidates[0]).astype(np.float16),
        kinds=np.array([candidate.kind for candidate in candidates]),
        positions=np.array([candidate.position for candidate in candidates]),
        tags=np.array([c.tags_of(found(f)) for c, f in zip(candidates, frames, strict=True)], "i1"),
        tuples=tuples,
        worths=worths,
        verdicts=verdicts,
    )


def found(frame: Frame) -> Slots:
    """The patterns' own tuple. Without one, the tagger learns to refuse the candidate."""
    return (frame.predicate, frame.subject, *frame.arguments) if frame.subject else ()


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
    strangers = [p for f in frames for p in found(f)[1:] if used.isdisjoint(p.nodes)]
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
