"""Both extractors together: one tuple for each predicate, and the probability that it is right.

The rules' tuple is kept wherever there is one, since its phrases follow the tree. The tagger, which
never sees the tree, is a second witness to it. It also adds the predicates and the adverbial
clauses that the rules pass over.
"""

import json
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from kgbuild.annotate.model_files import SHIPPED
from kgbuild.extract.choice import CALIBRATION
from kgbuild.extract.compact import is_circumstance, preposition
from kgbuild.extract.generateie import generateie
from kgbuild.extract.ssd_rl.candidates import anchor_of
from kgbuild.extract.ssd_rl.entailment import EntailmentModel
from kgbuild.extract.ssd_rl.tagger import Reading, Tagger
from kgbuild.extract.ssd_rl.tags import SUBJECT, begin
from kgbuild.extract.tuples import Extraction
from kgbuild.syntax import phrases
from kgbuild.syntax.phrases import Phrase
from kgbuild.syntax.tree import Node, Tree

BOTH = ("generateie", "ssd-rl")
LEAST_DISPUTED = 0.6  # the probability that a tuple needs when the two disagree on it

Evidence = dict[str, float]  # by feature; one that is left out is 0

_SUBJECT_TAGS = slice(begin(SUBJECT), begin(SUBJECT + 1))
_OTHER_TAGS = slice(begin(SUBJECT + 1), None)


@dataclass(frozen=True, slots=True)
class Ensemble:
    tagger: Tagger
    weights: Mapping[str, float]  # of a logistic regression on the evidence
    verifier: EntailmentModel | None = None

    def __call__(self, trees: Sequence[Tree]) -> Iterator[list[Extraction]]:
        for proposals in self.proposals(trees):
            yield [
                _with_confidence(found, chance)
                for found, evidence in proposals
                if (chance := self.probability(found, evidence)) >= LEAST_DISPUTED
                or found.extractors == BOTH
                or not evidence
            ]

    def probability(self, found: Extraction, evidence: Evidence) -> float:
        """Without evidence, the tagger has not read the tuple, and the rule's confidence stands."""
        if not evidence:
            return found.confidence
        weights = self.weights
        logit = sum([weights.get(name, 0.0) * value for name, value in evidence.items()])
        return 1 / (1 + math.exp(-logit))

    def proposals(self, trees: Sequence[Tree]) -> Iterator[list[tuple[Extraction, Evidence]]]:
        ruled = [list(generateie(tree)) for tree in trees]
        known = {word for own in ruled for found in own for word in _predicate_words(found)}
        for tree, own, readings in zip(trees, ruled, self.tagger.read(trees, known), strict=True):
            proposals = list(_aligned(tree, own, readings, known))
            if self.verifier:
                read = {found: evidence for found, evidence in proposals if evidence}
                for found, entailed in self.verifier.verify(tree, list(read)).items():
                    read[found]["not entailed"] = 1 - entailed
            yield proposals


def load_calibration(model: Path) -> dict[str, float]:
    path = model / CALIBRATION
    weights: dict[str, float] = json.loads(
        (path if path.exists() else SHIPPED / CALIBRATION).read_bytes()
    )
    return weights


def _with_confidence(found: Extraction, chance: float) -> Extraction:
    """Several times as quick as `replace`."""
    parts = found.extractors, found.circumstances, found.joined
    return Extraction(found.predicate, found.arguments, chance, *parts)


def _predicate_words(found: Extraction) -> tuple[Node, ...]:
    return anchor_of(found), *found.predicate.nodes


def _aligned(
    tree: Tree, ruled: list[Extraction], readings: list[Reading], known: set[Node]
) -> Iterator[tuple[Extraction, Evidence]]:
    by_word = {reading.candidate.node: reading for reading in readings}
    for found in ruled:
        anchor = anchor_of(found)
        reading = by_word.get(anchor)
        if reading is None or anchor.relation == "amod":  # too rare for the tagger to know
            yield replace(found, joined=preposition(found)), {}
            continue
        evidence = _form(tree, found) | _witness(reading, found)
        evidence["rule"] = math.log(found.confidence / (1.01 - found.confidence))
        agrees = max(evidence["subject doubted"], evidence["argument doubted"]) < 0.5
        merged = Extraction(
            found.predicate,
            found.arguments,
            found.confidence,
            extractors=BOTH if agrees else found.extractors,
            circumstances=_circumstances(reading, found),
            joined=preposition(found),
        )
        yield merged, evidence
    for word, reading in by_word.items():
        if word not in known and (read := reading.extraction()) and (own := _regrown(read, known)):
            yield own, _form(tree, own) | _witness(reading, own) | {"tagger alone": 1.0}


def _regrown(found: Extraction, known: set[Node]) -> Extraction | None:
    """The tagger's tuple with the rules' compact phrases, if the tree supports its arguments."""
    subject, *others = found.arguments
    head = found.clause_head
    if head.is_implied or any(child in known for child in head.each("xcomp")):
        return None
    arguments = [
        phrases.complement(head) if phrase.head is head else phrases.argument(phrase.head)
        for phrase in others
        if phrase.head is head
        or (phrase.head.parent is head and phrase.head.relation in ("obj", "iobj", "obl"))
    ]
    noun = phrases.entity(subject.head)
    if not arguments or not all(phrase.nodes for phrase in (noun, *arguments)):
        return None
    found = replace(found, arguments=(noun, *arguments))
    return replace(found, joined=preposition(found))


def _circumstances(reading: Reading, found: Extraction) -> tuple[Phrase, ...]:
    return tuple(
        phrases.argument(node)
        for node in found.clause_head.each("advcl")
        if is_circumstance(node, found)
        and reading.tags[reading.place_of(node)] >= _OTHER_TAGS.start
    )


def _form(tree: Tree, found: Extraction) -> Evidence:
    """What the tuple itself shows."""
    subject, *others = found.arguments
    head = found.clause_head
    is_own = subject.head.parent is head and subject.head.relation == "nsubj"
    return {
        "bias": 1.0,
        "implied": head.is_implied,
        "no object": not others,
        "borrowed subject": not (is_own or head.is_implied),
        "named subject": subject.head.is_named,
        "relative subject": subject.head.lower in tree.lexicon.relatives
        and head.relation != "root",
        "main clause": head.relation == "root",
        "adverbial clause": head.relation in ("advcl", "xcomp"),
        "further arguments": max(len(others) - 1, 0),
        "sentence length": math.log(len(tree.nodes) / 20),
        "not English": tree.lexicon.language != "en",
    }


def _witness(reading: Reading, found: Extraction) -> Evidence:
    """How much the tagger doubts the place of each head word."""
    subject, *others = found.arguments
    chances = [reading.chance(other.head, _OTHER_TAGS) for other in others]
    return {
        "subject doubted": 1 - reading.chance(subject.head, _SUBJECT_TAGS),
        "argument doubted": 1 - min(chances, default=1),
        "hesitation": math.log1p(-reading.log_probability),
        "not entailed": 1 - reading.entailment,
    }
