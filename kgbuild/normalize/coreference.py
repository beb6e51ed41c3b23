"""GenerateIE's word linker: reads pronouns and descriptions as the names they stand for.

The annotator's learned scores are joined with a prior for recent subjects, and whatever agreement
or syntax rules out is dropped. What is left of the probability is the link's confidence.
"""

from collections import defaultdict, deque
from collections.abc import Iterator, Mapping, Sequence

from kgbuild.extract.stance import stance_of
from kgbuild.extract.syntax import subject_of
from kgbuild.extract.tree import Node, Tree
from kgbuild.lexicon import PEOPLE
from kgbuild.normalize.agreement import agreement_of, disjoint_from
from kgbuild.normalize.chains import Chain, Reference, named_chains
from kgbuild.normalize.quotes import speakers_of
from kgbuild.types.annotation import Annotation

# By kind of anaphor: the weight of the prior beside the learned scores, and how much of the
# learned "refers to nothing" is believed.
_PRIOR = {"he": 0.1, "she": 0.1, "it": 0.05, "they": 0.02, "organization": 0.6, "there": 0.6}
_NOTHING = {"he": 0.1, "she": 0.1, "organization": 0.1, "there": 0.3}
_FLOOR = 0.01  # doubt that no lack of rivals removes
_REMEMBERED = 40  # mentions
_PROMINENCE = {"nsubj": 3.0, "obj": 1.5}
_DECAY_PER_SENTENCE = 0.6
_CALLED_SO = 5.0  # "the university" prefers what is named or described as one
_SURE = 0.7
_BY_SYNTAX = 0.97
_BY_QUOTE = 0.9
_BY_EMPLOYER = 0.75


class Linker:
    """The references of one document's mentions."""

    def __init__(self, annotation: Annotation, trees: Sequence[Tree], link: bool = True) -> None:
        self._annotation = annotation
        self._agreement = agreement_of(annotation.language)
        self._nodes = {node.word: node for tree in trees for node in tree.nodes}
        self._references = named_chains(trees, annotation.language)
        self._recent: deque[tuple[int, Node]] = deque(maxlen=_REMEMBERED)
        self._quoted: list[tuple[Node, str]] = []
        self.speakers = speakers_of(trees, annotation.document.text)
        self.collectives: dict[Node, Reference] = {}  # each "we", with the person who says it
        for node in list(self._references):
            self._describe(node)
        for number, tree in enumerate(trees):
            self._read(number, tree, link)
        self._link_speakers()

    def reference(self, node: Node) -> Reference | None:
        return self._references.get(node)

    def link_collectives(self, employers: Mapping[Chain, Chain]) -> None:
        """Read "we" as the speaker's employer."""
        for pronoun, speaker in self.collectives.items():
            if employer := employers.get(speaker.chain):
                self._link(pronoun, employer, speaker.confidence * _BY_EMPLOYER)

    def chains(self) -> Iterator[Chain]:
        return iter(dict.fromkeys(reference.chain for reference in self._references.values()))

    def _describe(self, name: Node) -> None:
        chain = self._references[name].chain
        for child in name.each("appos", "honorific"):
            if not child.name and not child.is_plural:
                chain.gender = chain.gender or self._agreement.gender(child)
                if child.pos == "NOUN":
                    chain.nouns.add(child.lemma)
                    self._references[child] = Reference(chain)

    def _read(self, number: int, tree: Tree, link: bool) -> None:
        for node in tree.nodes:
            if node not in self._references:
                if noun := tree.antecedent(node):
                    self._follow(node, noun, _BY_SYNTAX)
                elif link and (kind := self._agreement.anaphor(node)):
                    self._resolve(number, tree, node, kind)
            if node.pos in ("NOUN", "PROPN") and node.child("cop"):
                self._equate(tree, node)
            if node.relation not in ("flat", "appos"):
                if node in self._references or "organization" in node.classes:
                    self._recent.append((number, node))

    def _resolve(self, number: int, tree: Tree, node: Node, kind: str) -> None:
        if kind in ("speaker", "speakers"):
            self._quoted.append((node, kind))
        elif kind == "subject":
            clause = next((above for above in node.ancestors() if above.is_predicate), None)
            if node.is_owner and clause and (subject := subject_of(tree, clause)):
                self._follow(node, subject, _BY_SYNTAX)
        else:
            scores, doubt = self._scores(number, tree, node, kind)
            if scores:
                best = max(scores, key=scores.__getitem__)
                confidence = scores[best] / (sum(scores.values()) + doubt)
                if confidence > 0.5 or scores[best] > doubt:
                    self._link(node, best, confidence)
                if kind in ("he", "she") and confidence >= _SURE and best.type == "Person":
                    best.gender = kind

    def _scores(
        self, number: int, tree: Tree, node: Node, kind: str
    ) -> tuple[dict[Chain, float], float]:
        """A weight for each chain that the anaphor can refer to, and one for none of them."""
        fits = self._agreement.fits
        barred = {
            self._chain_of(other).chain
            for other in disjoint_from(tree, node)
            if other in self._references
        }
        scores: dict[Chain, float] = defaultdict(float)
        nothing, doubt = 1.0, _FLOOR
        for antecedent in self._annotation.antecedents.get(node.word, ()):
            nothing -= antecedent.probability
            mention = self._mention(self._nodes[antecedent.word])
            reference = self._chain_of(mention)
            if reference.chain not in barred and fits(kind, node, reference.chain, mention):
                scores[reference.chain] += antecedent.probability * reference.confidence
                doubt += antecedent.probability * (1 - reference.confidence)
        prior: dict[Chain, float] = defaultdict(float)
        for seen, mention in self._recent if kind in _PRIOR or kind == "person" else ():
            reference = self._chain_of(mention)
            chain = reference.chain
            if chain not in barred and fits(kind, node, chain, mention):
                weight = _PROMINENCE.get(mention.relation, 1.0) * reference.confidence
                prior[chain] += weight * _DECAY_PER_SENTENCE ** (number - seen)
        if kind in ("organization", "person"):
            for weights in (scores, prior):
                for chain in weights:
                    called = self._agreement.is_called(chain, node)
                    weights[chain] *= _CALLED_SO if called and chain.group else 1.0
        total = sum(prior.values()) + 0.05
        for chain, weight in prior.items():
            if kind != "person":
                scores[chain] += _PRIOR[kind] * weight / total
            elif self._agreement.is_called(chain, node):
                scores[chain] += weight / total
        return scores, doubt + max(nothing, 0.0) * _NOTHING.get(kind, 1.0)

    def _equate(self, tree: Tree, complement: Node) -> None:
        """After "Acme is a firm that makes pumps", the firm is Acme."""
        subject = subject_of(tree, complement)
        if subject is None or complement.prepositions or not stance_of(tree, complement).asserted:
            return
        name, noun = (complement, subject) if complement.is_named else (subject, complement)
        if (reference := self._references.get(name)) and noun.pos == "NOUN" and not noun.name:
            self._references[noun] = reference
            if reference.confidence >= _SURE:
                reference.chain.nouns.add(noun.lemma)
                if noun.classes & PEOPLE:
                    reference.chain.gender = reference.chain.gender or self._agreement.gender(noun)

    def _link_speakers(self) -> None:
        for pronoun, kind in self._quoted:
            subject = self.speakers.get(pronoun)
            if subject and (speaker := self._references.get(subject)):
                if (kind == "speaker") == (speaker.chain.type == "Person"):
                    self._follow(pronoun, subject, _BY_QUOTE)
                elif kind == "speakers":
                    self.collectives[pronoun] = speaker

    def _mention(self, node: Node) -> Node:
        """The head of the name that a word is part of."""
        return node.parent if node.relation in ("flat", "honorific") and node.parent else node

    def _chain_of(self, node: Node) -> Reference:
        if node not in self._references:
            self._references[node] = Reference(Chain(node, mentions=[node]))
        return self._references[node]

    def _follow(self, node: Node, antecedent: Node, confidence: float) -> None:
        reference = self._chain_of(antecedent)
        self._link(node, reference.chain, reference.confidence * confidence)

    def _link(self, node: Node, chain: Chain, confidence: float) -> None:
        self._references[node] = Reference(chain, confidence, inferred=True)
        chain.mentions.append(node)
