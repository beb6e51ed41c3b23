"""Combines both extractors into one tuple for each predicate, with a calibrated probability.

The rules' tuple is kept wherever there is one, since its phrases follow the tree. The tagger, which
never sees the tree and learnt from other patterns, confirms or doubts it. It also adds the
predicates and the adverbial clauses that the rules pass over.
"""

import json
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from kgbuild.annotate.model_files import CALIBRATION, own_or_shipped
from kgbuild.extract.generateie import generateie
from kgbuild.extract.ssd_rl.entailment import EntailmentModel
from kgbuild.extract.ssd_rl.tagger import SsdRl, Tagger, Tagging
from kgbuild.extract.ssd_rl.tags import SUBJECT, anchor_of, begin
from kgbuild.extract.tuples import Proposition, TreeExtractor, is_circumstance, preposition
from kgbuild.syntax import phrases
from kgbuild.syntax.tree import Tree, TreeNode

BOTH = ("generateie", "ssd-rl")
LEAST_DISPUTED = 0.6  # the probability that a tuple needs when the two disagree on it

TupleEvidence = dict[str, float]  # by feature; one that is left out is 0

_SUBJECT_TAGS = slice(begin(SUBJECT), begin(SUBJECT + 1))
_OTHER_TAGS = slice(begin(SUBJECT + 1), None)


@dataclass(frozen=True, slots=True)
class Ensemble:
    tagger: Tagger
    weights: Mapping[str, float]  # of a logistic regression on the evidence
    verifier: EntailmentModel | None = None

    def __call__(self, trees: Sequence[Tree]) -> Iterator[list[Proposition]]:
        for proposals in self.proposals(trees):
            yield [
                replace(found, confidence=chance)
                for found, evidence in proposals
                if (chance := self.probability(found, evidence)) >= LEAST_DISPUTED
                or found.extractors == BOTH
                or not evidence
            ]

    def probability(self, found: Proposition, evidence: TupleEvidence) -> float:
        """The chance that the tuple is right. If the tagger did not read it, the rule's own."""
        return logistic(self.weights, evidence) if evidence else found.confidence

    def proposals(self, trees: Sequence[Tree]) -> Iterator[list[tuple[Proposition, TupleEvidence]]]:
        ruled = [list(generateie(tree)) for tree in trees]
        known = {w for own in ruled for f in own for w in (anchor_of(f), *f.predicate.nodes)}
        for tree, own, taggings in zip(trees, ruled, self.tagger.read(trees, known), strict=True):
            proposals = list(_aligned(tree, own, taggings, known))
            if self.verifier:
                read = {found: evidence for found, evidence in proposals if evidence}
                for found, entailed in self.verifier.verify(tree, list(read)).items():
                    read[found]["not entailed"] = 1 - entailed
            yield proposals


def logistic(weights: Mapping[str, float], features: Mapping[str, float]) -> float:
    logit = sum([weights.get(name, 0.0) * value for name, value in features.items()])
    return 1 / (1 + math.exp(-logit))


def load_calibration(model: Path) -> dict[str, float]:
    return dict(json.loads(own_or_shipped(model, CALIBRATION).read_bytes()))


def load_extractor(name: str | None, model: Path, verify: bool) -> TreeExtractor:
    """The ensemble, one of its two members, or for None one that finds nothing."""
    if name in ("generateie", None):
        return lambda trees: ([*generateie(tree)] if name else [] for tree in trees)
    tagger, verifier = Tagger(model), EntailmentModel() if verify else None
    if name == "ssd-rl":
        return SsdRl(tagger, verifier)
    return Ensemble(tagger, load_calibration(model), verifier)


def _aligned(
    tree: Tree, ruled: list[Proposition], taggings: list[Tagging], known: set[TreeNode]
) -> Iterator[tuple[Proposition, TupleEvidence]]:
    by_word = {tagging.candidate.node: tagging for tagging in taggings}
    for found in ruled:
        anchor = anchor_of(found)
        tagging = by_word.get(anchor)
        if tagging is None or anchor.relation == "amod":  # too rare for the tagger to know
            yield replace(found, joined=preposition(found)), {}
            continue
        evidence = _shape_evidence(tree, found) | _tagger_evidence(tagging, found)
        evidence["rule"] = math.log(found.confidence / (1.01 - found.confidence))
        agrees = max(evidence["subject doubted"], evidence["argument doubted"]) < 0.5
        clauses = (n for n in found.clause_head.each("advcl") if is_circumstance(n, found))
        tagged = (n for n in clauses if tagging.tags[tagging.place_of(n)] >= _OTHER_TAGS.start)
        by, more = BOTH if agrees else found.extractors, tuple(map(phrases.argument, tagged))
        yield replace(found, extractors=by, circumstances=more, joined=preposition(found)), evidence
    for word, tagging in by_word.items():
        read = None if word in known else tagging.extraction()
        if own := read and _with_rule_phrases(read, known):
            evidence = _shape_evidence(tree, own) | _tagger_evidence(tagging, own)
            yield own, evidence | {"tagger alone": 1.0}


def _with_rule_phrases(found: Proposition, known: set[TreeNode]) -> Proposition | None:
    """The tagger's tuple with the rules' compact phrases, if the tree supports its arguments."""
    subject, *others = found.arguments
    head = found.clause_head
    if head.is_implied or any(child in known for child in head.each("xcomp")):
        return None
    nouns = (p.head for p in others if p.head in (head, *head.each("obj", "iobj", "obl")))
    arguments = [phrases.complement(n) if n is head else phrases.argument(n) for n in nouns]
    noun = phrases.entity(subject.head)
    if not arguments or not all(phrase.nodes for phrase in (noun, *arguments)):
        return None
    found = replace(found, arguments=(noun, *arguments))
    return replace(found, joined=preposition(found))


def _shape_evidence(tree: Tree, found: Proposition) -> TupleEvidence:
    """Features of the tuple's own shape."""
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


def _tagger_evidence(tagging: Tagging, found: Proposition) -> TupleEvidence:
    """Features that say how much the tagger doubts the role of each head word."""
    subject, *others = found.arguments
    chances = [tagging.chance(other.head, _OTHER_TAGS) for other in others]
    return {
        "subject doubted": 1 - tagging.chance(subject.head, _SUBJECT_TAGS),
        "argument doubted": 1 - min(chances, default=1),
        "hesitation": math.log1p(-tagging.log_probability),
        "not entailed": 1 - tagging.entailment,
    }
