"""Grows a head word into the phrase that names an entity or a relation."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import pairwise

from kgbuild.annotate.spelling import DOUBLE_QUOTES
from kgbuild.syntax.tree import Tree, TreeNode, by_position, text_of

# Dependents that say something of their own, or belong to the clause that a copula makes.
_ASIDES = frozenset({"appos", "parataxis", "vocative", "discourse", "dislocated", "list", "orphan"})
_CLAUSAL = frozenset({"nsubj", "csubj", "cop", "aux", "advcl", "ccomp", "expl", "obl", "obj"})
_CLAUSAL_OF_COPULA = _CLAUSAL | {"mark", "advmod", "xcomp", "iobj"}
_OUTSIDE_ENTITY = _CLAUSAL | {"case", "mark", "cc", "conj", "acl", "xcomp"}
_LOOSE = frozenset(",;:.–—")
_BRACKETS = frozenset("()[]")
_CLOSERS = {"(": ")", "[": "]", "``": "''", "“": "”", "„": "“"}


@dataclass(frozen=True, slots=True)
class Phrase:
    """Words of one sentence, in order and perhaps with gaps."""

    head: TreeNode
    nodes: tuple[TreeNode, ...]

    def __str__(self) -> str:
        return text_of(self.nodes)


def argument(head: TreeNode) -> Phrase:
    """ "as an engineer at Acme": all beneath the head but asides and relative clauses."""
    nodes = [head]
    for node in nodes:
        for child in node.children:
            if not is_aside(child) and not (node is head and child.relation == "cc"):
                nodes.append(child)
    return Phrase(head, _tidy(nodes))


def complement(head: TreeNode) -> Phrase:
    """ "an engineer at Acme" in "Jo is also an engineer at Acme and lives here"."""
    copula = head.child("cop")
    nodes = [head]
    for child in head.children:
        grades = child.relation == "advmod" and head.pos == "ADJ" and child.index == head.index - 1
        clausal = child.relation in _CLAUSAL_OF_COPULA and not (grades and child.pos != "PART")
        if copula and (clausal or (child.relation == "conj" and child.is_predicate)):
            continue
        if child.relation != "cc" and not is_aside(child):
            nodes += (*argument(child).nodes, *child.each("cc"))
    return Phrase(head, _tidy(nodes))


def whole_clause(head: TreeNode, without: TreeNode | None = None) -> Phrase:
    """ "Acme will grow" in "Jo said that Acme will grow"."""
    left_out = set(without.subtree()) if without else set()
    if head.relation == "ccomp":
        left_out.update(head.each("mark"))
    return Phrase(head, _tidy([node for node in head.subtree() if node not in left_out]))


def entity(head: TreeNode, without: Collection[TreeNode] = ()) -> Phrase:
    """ "the new cooling system": adjectives, numbers, compounds, modifiers. A name stays whole."""
    if head.is_named:
        return Phrase(head, head.parts)
    nodes = [head]
    for child in head.children:
        if child.relation in _OUTSIDE_ENTITY or child in without or is_aside(child):
            continue
        is_counted = head.pos != "NOUN" or head.child("nummod")  # "about 40 ferries"
        is_of_clause = head.is_predicate or child.pos == "PART" or not is_counted
        if child.relation == "advmod" and is_of_clause:
            continue
        is_age = len(child.text) < len("2019") and child.pos == "NUM" and not child.child("flat")
        is_date = child.is_a("Time") and not head.is_a("Time") and not is_age
        is_adjunct = is_date and child.index > head.index and child.prepositions
        is_loose = child.text in _LOOSE and not (head.name and child.relation == "flat")
        if not (is_adjunct or is_loose):
            nodes += [node for node in argument(child).nodes or [child] if node not in without]
    return Phrase(head, _tidy(nodes))


def restrictions(noun: TreeNode, verb: TreeNode) -> list[TreeNode]:
    """The clauses, other than the verb's own, that narrow a noun: "a law | that bans hunting"."""
    clauses = [c for c in noun.each("acl") if not noun.is_named and not _is_set_off(c)]
    return [clause for clause in clauses if clause not in (verb, *verb.ancestors())]


def restricted(noun: TreeNode, verb: TreeNode) -> Phrase:
    """A complement of the verb, with its restrictions."""
    nodes = {*(complement(noun) if noun.child("cop") else argument(noun)).nodes}
    nodes |= {n for word in nodes for clause in restrictions(word, verb) for n in clause.subtree()}
    is_above = noun in verb.ancestors()  # "the letter that Jo sent"
    return entity(noun) if is_above else Phrase(noun, _tidy([*nodes]))


def unquoted(nodes: Sequence[TreeNode]) -> list[TreeNode]:
    """Without quotation marks, if one of them lacks its partner."""
    marks = [node for node in nodes if node.text in DOUBLE_QUOTES]
    return [node for node in nodes if not (len(marks) % 2 and node in marks)]


def relation(tree: Tree, verb: TreeNode) -> Phrase:
    """ "has not yet taken over": auxiliaries, copula, negators, particles and adverbs."""
    copula = verb.child("cop")
    parts = ("aux",) if copula else ("aux", "compound", "expl")
    nodes = [copula or verb]
    for child in verb.children:
        if child.relation in parts or is_reflexive(child):
            nodes.append(child)
        elif child.relation == "advmod" and _is_inside_verb_group(tree, child, verb):
            nodes += (child, *child.each("advmod", "fixed"))
    if verb.relation == "conj" and verb.parent and shares_auxiliaries(verb):
        nodes += verb.parent.each("aux")
    return Phrase(copula or verb, tuple(sorted(nodes, key=by_position)))


def is_reflexive(node: TreeNode) -> bool:
    is_object = node.relation in ("obj", "iobj", "expl", "obl") and not node.children
    return is_object and "Reflex=Yes" in node.features


def shares_auxiliaries(verb: TreeNode) -> bool:
    """Is this conjunct "built" in "has designed and built", which leans on the first one?"""
    return "VerbForm=Fin" not in verb.features and not verb.child("aux", "cop", "nsubj")


def _is_inside_verb_group(tree: Tree, adverb: TreeNode, verb: TreeNode) -> bool:
    lexicon = tree.lexicon
    if any(node.lower in lexicon.negators for node in (adverb, *adverb.children)):
        return True
    if adverb.lower in lexicon.place_relatives or adverb.lower in lexicon.place_adverbs:
        return False
    subject = verb.child("nsubj")
    if verb.child("cop") and verb.pos == "ADJ" and adverb.index == verb.index - 1:
        return False
    return subject is not None and subject.index < adverb.index < verb.index


def is_aside(node: TreeNode) -> bool:
    if node.relation == "acl":
        return node.subtype == "relcl" or _is_set_off(node)
    if node.relation == "appos" and node.parent and node.parent.name:
        commas = (mark for mark in node.parent.children if mark.text == ",")
        is_apart = any(node.index < mark.index < node.parent.index for mark in commas)
        return node.index > node.parent.index or is_apart or _is_set_off(node)
    return node.relation in _ASIDES


def _is_set_off(node: TreeNode) -> bool:
    return any(child.text in (",", "(") for child in node.children)


def _tidy(nodes: list[TreeNode]) -> tuple[TreeNode, ...]:
    """In order, without punctuation at the edges or next to a gap, or half a pair of brackets."""
    if len(nodes) == 1:
        return (nodes[0],)
    nodes = sorted(set(nodes), key=by_position)
    if not [node for node in nodes if node.pos == "PUNCT" or node.text in _CLOSERS]:
        return tuple(nodes)
    indices = {node.index for node in nodes}
    texts = {node.text for node in nodes}
    paired = {mark for pair in _CLOSERS.items() if texts.issuperset(pair) for mark in pair}

    def belongs(node: TreeNode) -> bool:
        if node.pos != "PUNCT" or node.text in paired:
            return True
        return node.text not in _BRACKETS and {node.index - 1, node.index + 1} <= indices

    kept = list(filter(belongs, nodes))
    for opening, closing in pairwise(kept[:]):
        if _CLOSERS.get(opening.text) == closing.text:  # what they held is gone
            kept = [node for node in kept if node not in (opening, closing)]
    while kept and kept[0].pos == "PUNCT" and kept[0].text not in paired & _CLOSERS.keys():
        del kept[0]
    while kept and kept[-1].pos == "PUNCT" and kept[-1].text not in paired & {*_CLOSERS.values()}:
        del kept[-1]
    if kept and _CLOSERS.get(kept[0].text) == kept[-1].text:
        kept = kept[1:-1]
    return tuple(kept)


def span_of(mention: TreeNode) -> tuple[int, int]:
    """The offsets of the phrase that a mention heads."""
    nodes = entity(mention).nodes or (mention,)
    return nodes[0].start, nodes[-1].end
