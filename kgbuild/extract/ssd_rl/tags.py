"""Candidate predicates, the BIO tags of their tuples, and the search for the likeliest tags."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from kgbuild.annotate.network import Floats, Integers
from kgbuild.extract.tuples import Proposition
from kgbuild.syntax.phrases import Phrase
from kgbuild.syntax.tree import Tree, TreeNode, head_of, implied

# What a word can be part of. Argument n has the role SUBJECT + n, and the last role repeats.
PREDICATE, SUBJECT, LAST_ROLE = 0, 1, 4
OUTSIDE = 0
TAGS = 1 + 2 * (LAST_ROLE + 1)

_ALL = np.arange(TAGS)
_IS_INSIDE = (_ALL % 2 == 0) & (_ALL != OUTSIDE)
# [previous tag, tag]: an inside tag only continues a span of its own role.
_FOLLOWS = ~_IS_INSIDE | np.isin(_ALL - _ALL[:, None], (0, 1))
_PENALTY = np.where(_FOLLOWS, 0, -np.inf).astype(np.float32)
NAME = ("ssd-rl",)
LONGEST = 80  # of a longer sentence, the tagger reads this many words around the predicate


def begin(role: int) -> int:
    """The role's B tag. Its I tag is the next number."""
    return 1 + 2 * role


def spans_of(tags: Sequence[int]) -> list[tuple[int, range]]:
    """Each span's role and words, in the order of the sentence."""
    spans = []
    for first, tag in enumerate(tags):
        if tag % 2:
            stop = first + 1
            while stop < len(tags) and tags[stop] == tag + 1:
                stop += 1
            spans.append((tag // 2, range(first, stop)))
    return spans


def are_valid(tags: Integers) -> NDArray[np.bool_]:
    """Whether each row of `tags` [sequence, word] is a valid BIO sequence."""
    valid: NDArray[np.bool_] = _FOLLOWS[tags[:, :-1], tags[:, 1:]].all(1) & ~_IS_INSIDE[tags[:, 0]]
    return valid


def beam_search(scores: Floats, width: int) -> Integers:
    """From log-probabilities [sequence, word, tag] to tags [sequence, beam, word], best first."""
    count, length, _ = scores.shape
    each = np.arange(count)[:, None]
    totals = np.zeros((count, 1), np.float32)
    last = np.full((count, 1), OUTSIDE)
    steps = []
    for word in range(length):
        options = (totals[..., None] + _PENALTY[last] + scores[:, None, word]).reshape(count, -1)
        best = np.argsort(-options, 1, kind="stable")[:, :width]
        totals = options[each, best]
        origins, last = np.divmod(best, TAGS)
        steps.append((origins, last))
    tags = np.empty((*totals.shape, length), np.int64)
    beams = np.arange(totals.shape[1])
    for word, (origins, chosen) in reversed(list(enumerate(steps))):
        tags[..., word], beams = chosen[each, beams], origins[each, beams]
    return tags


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
