"""Finds the words that may be predicates, and converts between their tuples and tags."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum

from kgbuild.extract.ssd_rl.tags import LAST_ROLE, OUTSIDE, PREDICATE, SUBJECT, begin, spans_of
from kgbuild.extract.tuples import Proposition
from kgbuild.syntax.phrases import Phrase
from kgbuild.syntax.tree import Tree, TreeNode, head_of, implied

NAME = ("ssd-rl",)
LONGEST = 80  # of a longer sentence, the tagger reads this many words around the predicate


class Kind(IntEnum):
    VERB = 0
    COPULA = 1
    NOUN = 2  # "engineer" in "Acme engineer Jo Berg", with an implied "is"


@dataclass(slots=True, eq=False)
class PredicateCandidate:
    tree: Tree
    node: TreeNode
    kind: Kind
    words: Sequence[TreeNode]

    @property
    def position(self) -> int:
        return self.node.index - self.words[0].index

    def tags_of(self, phrases: Sequence[Phrase]) -> list[int]:
        """The tags of a predicate and its arguments, subject first."""
        first = self.words[0].index
        slots = [-1] * len(self.words)
        for slot, phrase in reversed([*enumerate(phrases)]):
            for node in phrase.nodes:
                if 0 <= node.index - first < len(slots) and node.start != node.end:
                    slots[node.index - first] = slot
        return [
            OUTSIDE if slot < 0 else begin(min(slot, LAST_ROLE)) + (slot == previous)
            for previous, slot in zip([-1, *slots], slots, strict=False)
        ]

    def extraction_of(self, tags: Sequence[int], confidence: float) -> Proposition | None:
        """The tagged tuple, or None if it lacks a subject or the predicate."""
        roles: list[list[Sequence[TreeNode]]] = [[] for _ in range(LAST_ROLE + 1)]
        for role, span in spans_of(tags):
            roles[role].append(self.words[span.start : span.stop])
        subjects, *others = ([*_phrases(pieces)] for pieces in roles[SUBJECT:])
        arguments = [phrase for phrases in others for phrase in phrases]
        if not subjects:
            return None
        subject = min(subjects, key=lambda phrase: abs(phrase.head.index - self.node.index))
        verb, words = self.node, tuple(node for piece in roles[PREDICATE] for node in piece)
        if self.kind is Kind.NOUN:
            arguments = [phrase for phrase in arguments if phrase.head is self.node]
            text, lemma = self.tree.lexicon.implied["identity"]
            verb = implied(text, subject.head, "VERB", lemma)
            words = (verb,)
        if verb not in words or not (arguments or self.kind is Kind.VERB):
            return None
        return Proposition(Phrase(verb, words), (subject, *arguments), confidence, NAME)


def candidates_of(tree: Tree) -> Iterator[PredicateCandidate]:
    for node in tree.nodes:
        if not (node.children or node.pos in ("VERB", "NOUN")) or node.relation == "flat":
            continue
        if node.is_predicate:
            copula = node.child("cop")
            yield _candidate(tree, copula or node, Kind.COPULA if copula else Kind.VERB)
        elif node.relation == "appos" and node.pos == "NOUN" and not node.name:
            yield _candidate(tree, node, Kind.NOUN)


def anchor_of(extraction: Proposition) -> TreeNode:
    """The word of the candidate that would give this tuple."""
    verb = extraction.predicate.head
    if not verb.is_implied:
        return verb
    subject, noun = (argument.head for argument in extraction.arguments[:2])
    return verb if subject.parent is noun else noun  # in "Jo's bride", no noun describes Jo


def _candidate(tree: Tree, node: TreeNode, kind: Kind) -> PredicateCandidate:
    words = tree.nodes
    if len(words) > LONGEST:
        first = min(max(node.index - LONGEST // 2, 0), len(words) - LONGEST)
        words = words[first : first + LONGEST]
    return PredicateCandidate(tree, node, kind, words)


def _phrases(pieces: list[Sequence[TreeNode]]) -> Iterator[Phrase]:
    """The arguments among one role's spans. Spans that only an aside parts are joined."""
    phrases: list[Phrase] = []
    stranded: list[TreeNode] = []  # the "in" of "the town in which"
    for piece in pieces:
        head = head_of(piece)
        if head is None:
            stranded += [node for node in piece if node.pos == "ADP"]
        elif phrases and _are_parted(phrases[-1], Phrase(head, tuple(piece))):
            nodes = (*phrases[-1].nodes, *piece)
            phrases[-1] = Phrase(head_of(nodes) or head, nodes)
        else:
            phrases.append(Phrase(head, tuple(piece)))
    for phrase in phrases:
        yield Phrase(phrase.head, (*stranded, *phrase.nodes))
        stranded = []


def _are_parted(first: Phrase, second: Phrase) -> bool:
    has_gap = second.nodes[0].index > first.nodes[-1].index + 1
    return has_gap and (second.head.parent in first.nodes or first.head.parent in second.nodes)
