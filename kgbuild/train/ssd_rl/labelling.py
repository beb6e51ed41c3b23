"""Labelling functions: dependency patterns that tag text for the tagger to learn from.

They are the GenerateIE rules, with a few additions. A candidate that no pattern accepts is tagged
all outside, which teaches the tagger to refuse false predicates.
"""

from dataclasses import replace

import numpy as np

from kgbuild.extract.generateie import generateie
from kgbuild.extract.ssd_rl.candidates import (
    NAME,
    Kind,
    PredicateCandidate,
    anchor_of,
    candidates_of,
)
from kgbuild.extract.ssd_rl.tagger import states_of
from kgbuild.extract.ssd_rl.tags import LAST_ROLE, OUTSIDE, PREDICATE, SUBJECT
from kgbuild.extract.tuples import Proposition, head_of_clause
from kgbuild.syntax import phrases
from kgbuild.syntax.clauses import subject_of
from kgbuild.syntax.phrases import Phrase
from kgbuild.syntax.tree import Tree, TreeNode
from kgbuild.train.ssd_rl.examples import NO_HEAD, OPTIONAL, TaggerExample

_ADJUNCTS = ("obl", "advcl", "advmod", "xcomp", "ccomp")
_SEPARATORS = frozenset((*".,;:!?-–—", "--"))


def pattern_tuples(tree: Tree) -> dict[PredicateCandidate, Proposition | None]:
    by_rules: dict[TreeNode, Proposition] = {}
    for found in generateie(tree):
        by_rules.setdefault(anchor_of(found), found)
    tuples = {c: by_rules.get(c.node) or _control_verb(c) for c in candidates_of(tree)}
    return {c: found and _completed(c, found) for c, found in tuples.items()}


def example_of(
    tree: Tree, language: str, tuples: dict[PredicateCandidate, Proposition | None]
) -> TaggerExample:
    tags = np.full((len(tuples), len(tree.nodes)), OUTSIDE, np.int8)
    heads = np.full_like(tags, NO_HEAD)
    for row, (candidate, found) in enumerate(tuples.items()):
        if found:
            tags[row] = candidate.tags_of(found)
            # A further piece of an argument, like a further adjunct, is no fault.
            heads[row, tags[row] % 2 == 1] = OPTIONAL
            heads[row, [node.index for node in head_of_clause(candidate.node).each(*_ADJUNCTS)]] = (
                OPTIONAL
            )
            heads[row, candidate.position] = PREDICATE
            for role, argument in enumerate(found.arguments, SUBJECT):
                heads[row, argument.head.index] = min(role, LAST_ROLE)
    return TaggerExample(
        language=language,
        words=tuple(node.text for node in tree.nodes),
        states=states_of(next(iter(tuples))).astype(np.float16),
        kinds=np.array([candidate.kind for candidate in tuples]),
        positions=np.array([candidate.position for candidate in tuples]),
        tags=tags,
        heads=heads,
    )


def _control_verb(candidate: PredicateCandidate) -> Proposition | None:
    """The tuple of "wants" in "Acme wants to buy Beta". The rules give only that of "buy"."""
    tree, verb = candidate.tree, candidate.node
    complement = verb.child("xcomp")
    if candidate.kind is not Kind.VERB or not complement or not (subject := subject_of(tree, verb)):
        return None
    noun = phrases.entity(subject) if subject in verb.ancestors() else phrases.argument(subject)
    others = [phrases.argument(node) for node in (complement, *verb.each("obl"))]
    return Proposition(phrases.relation(tree, verb), (noun, *others), 1.0, NAME)


def _completed(candidate: PredicateCandidate, found: Proposition) -> Proposition:
    """Make arguments whole, and add adverbial clauses: "Jo left because Acme was sold"."""
    clause = head_of_clause(candidate.node)
    subject, *others = (_whole(argument, clause) for argument in found.arguments)
    circumstances = [node for node in clause.each("advcl") if _is_introduced(node)]
    for node in circumstances if others else clause.each("advcl", "advmod"):
        is_free = all(node not in phrase.nodes for phrase in (found.predicate, subject, *others))
        if node.index > clause.index and is_free:
            others.append(_whole(Phrase(node, (node,)), clause))
    return replace(found, arguments=(subject, *others))


def _is_introduced(clause: TreeNode) -> bool:
    """Whether a conjunction opens the clause. Treebanks call "when" and "where" adverbs."""
    first = next((node for node in clause.children if node.pos != "PUNCT"), clause)
    is_adverb = first.relation == "advmod" and first.index < clause.index
    return bool(clause.child("mark") or (is_adverb and clause.child("nsubj")))


def _whole(argument: Phrase, clause: TreeNode) -> Phrase:
    """The argument's whole subtree, asides included, unless the clause itself is in it."""
    nodes = argument.head.subtree()
    if clause in nodes or argument.head.relation == "conj":
        return argument
    inner = [n for n in nodes if n.text not in _SEPARATORS] or nodes
    return Phrase(argument.head, tuple(nodes[nodes.index(inner[0]) : nodes.index(inner[-1]) + 1]))
