"""Puts a clause's triples into the source's own words."""

from collections.abc import Iterator
from itertools import pairwise

from kgbuild.extract.triples import Clause, Triple, within_object
from kgbuild.syntax import phrases
from kgbuild.syntax.clauses import conjuncts
from kgbuild.syntax.tree import Nodes, TreeNode, by_position, text_of

_BEFORE_A_NAME = ("det", "amod", "compound", "honorific", "nummod", "appos")


def worded_triples(clause: Clause) -> list[tuple[str, str, str]]:
    """The clause's triples as text: subject, predicate and object."""
    return [row for row in dict.fromkeys(_rows(clause)) if all(row)]


def _rows(clause: Clause) -> Iterator[tuple[str, str, str]]:
    verb = _verb(clause)
    results = [s.head for s in clause.complements if s.head.relation == "xcomp" and not s.markers]
    for plain in clause.triples:
        subject = text_of(_words(clause, plain.subject))
        if plain.object.pos == "ADV" or (results and plain.object.relation == "obj"):
            continue  # "kept | the doors" says too little of "kept | the doors open"
        for triple in _with_inner(clause, plain):
            between, target = _between(clause, triple), _words(clause, triple.object)
            if clause.tree.lexicon.verb_final:
                rest = sorted({*between, *target, *_adverbs(clause, verb)}, key=by_position)
                closing = _closing(clause, verb, rest[-1])
                yield subject, text_of(n for n in verb if n not in closing), text_of(rest + closing)
            elif triple.object in results:
                yield subject, text_of(verb), text_of(sorted((*between, *target), key=by_position))
            else:
                yield subject, text_of((*verb, *between)), text_of(target)
    if clause.clauses and all(step.markers for step in clause.complements):
        content = clause.clauses[0]
        words = sorted({*content.nodes, *content.head.each("mark")}, key=by_position)  # with "that"
        while words and words[-1].text in (",", "."):
            words.pop()
        for node in clause.subjects:
            yield text_of(_words(clause, node)), text_of(verb), text_of(words)


def _closing(clause: Clause, verb: Nodes, last: TreeNode) -> Nodes:
    """What German leaves at the end: "führte | eine Reihe ein", "plant | Acme zu kaufen"."""
    marks = [node for node in clause.head.each("mark") if node in verb]
    if marks and clause.head.relation == "xcomp":
        return [node for node in verb if node in (*marks, clause.head)]
    return [node for node in verb if node.subtype == "prt" and node.index > last.index]


def _verb(clause: Clause) -> Nodes:
    """The predicate's words, without adverbs that have no bearing on whether it is so."""
    lexicon, words = clause.tree.lexicon, clause.extraction.predicate.nodes
    changing = {word for word, effect in lexicon.modifiers.items() if effect != "current"}
    changing |= lexicon.negators | lexicon.ceased_by_negation
    nodes = [node for node in words if node.relation != "advmod" or node.lower in changing]
    nodes = sorted([*nodes, *([clause.adjective] if clause.adjective else [])], key=by_position)
    if lexicon.verb_final:
        nodes.sort(key=lambda node: "VerbForm=Fin" not in node.features)
    return nodes


def _adverbs(clause: Clause, verb: Nodes) -> Nodes:
    """The adverbs that German puts among the objects: "Acme | baute | nur Rennräder"."""
    adverbs = (node for node in clause.head.each("advmod") if node.index > verb[0].index)
    return [node for node in adverbs if node not in verb and not node.children]


def _with_inner(clause: Clause, triple: Triple) -> list[Triple]:
    """The triple and those within its object: "is | head" and "is head | at Acme"."""
    longer = (t for t in within_object(clause, triple) if len(t.path) == len(triple.path) + 1)
    inner = [other for other in longer if not other.path[-1].markers[0].is_implied]
    listed = [t for t in inner if t.object.relation == "conj" or conjuncts(t.object)[1:]]
    if listed and not triple.object.name:
        return [triple, *listed]
    of = clause.tree.lexicon.of
    if inner and triple.object in clause.times:  # "from 2006" is not "from 2006 to 2008"
        return inner
    return [triple, *(t for t in inner if t.object.is_named or t.path[-1].preposition != of)]


def _between(clause: Clause, triple: Triple) -> Nodes:
    nodes: Nodes = []
    for step, following in pairwise(triple.path):
        nodes += (*step.markers, *_words(clause, step.head, without=following.head.first_conjunct))
    return [*nodes, *triple.path[-1].markers]


def _words(clause: Clause, head: TreeNode, without: TreeNode | None = None) -> Nodes:
    """The noun phrase up to its first preposition other than "of", as far as the tuple has it."""
    lexicon = clause.tree.lexicon
    kept = ("", lexicon.of)
    skipped = [c for c in head.each("nmod") if c.index > head.index and c.preposition not in kept]
    if head in clause.subjects:  # no other triple says that they are "the police in Hull"
        skipped = [each for each in skipped if lexicon.verb_final and not each.is_named]
    nodes = set(phrases.entity(head, without=[*skipped, *([without] if without else [])]).nodes)
    for child in head.each(*_BEFORE_A_NAME) if head.is_named else ():
        if child.index < head.index and not phrases.is_aside(child):
            nodes.update(phrases.argument(child).nodes)
    within = {n for each in clause.extraction.arguments if head in each.nodes for n in each.nodes}
    return sorted(nodes & within | {head}, key=by_position)
