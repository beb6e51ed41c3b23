"""Tuples from verbs and copulas."""

from collections.abc import Iterator
from dataclasses import replace

from kgbuild.extract.tuples import Proposition
from kgbuild.syntax import phrases
from kgbuild.syntax.clauses import conjuncts, is_passive, is_report, object_of, subject_of
from kgbuild.syntax.phrases import Phrase
from kgbuild.syntax.tree import NOMINAL, Tree, TreeNode, by_position, implied_preposition

NAME = ("generateie",)

# How often a clause's subject is right, by the way the clause is attached.
_OWN_SUBJECT = 0.95
_BORROWED_SUBJECT = {"conj": 0.9, "xcomp": 0.88, "acl": 0.85, "advcl": 0.75, "parataxis": 0.7}
_DECAY_PER_WORD = 0.997  # attachments grow less certain with distance


def clause_tuple(tree: Tree, head: TreeNode) -> Proposition | None:
    """Jo Berg joined Acme as an engineer in 2019."""
    if head.relation in ("amod", "case", "mark", "fixed", "flat", "compound", "aux", "cop"):
        return None
    if _passes_subject_on(head):
        return None
    subject = subject_of(tree, head)
    if subject is None:
        return None
    chain = _control_chain(head)
    arguments = list(_arguments(tree, chain, subject))
    if not arguments and not head.child("nsubj"):
        return None
    return Proposition(
        _predicate(tree, chain),
        (_noun_phrase(tree, subject, head), *arguments),
        _confidence(chain[0], subject),
        NAME,
    )


def gapped_tuples(found: Proposition) -> Iterator[Proposition]:
    """Jo works at Acme and Ann at Beta."""
    for subject in found.predicate.head.each("orphan"):
        for place in subject.each("orphan"):
            if any(a.head.preposition == place.preposition for a in found.arguments[1:]):
                arguments = (phrases.entity(subject), phrases.argument(place))
                yield replace(found, arguments=arguments, confidence=_BORROWED_SUBJECT["acl"])


def _passes_subject_on(verb: TreeNode) -> bool:
    """Whether the tuple is left to an inner verb: "wants" in "Acme wants to buy Beta"."""
    return not object_of(verb) and any(child.is_predicate for child in verb.each("xcomp"))


def _control_chain(verb: TreeNode) -> list[TreeNode]:
    """The verbs that share one subject, outermost first: "has begun trying to buy"."""
    chain = [verb]
    while (top := chain[0]).relation == "xcomp" and top.parent and _passes_subject_on(top.parent):
        chain.insert(0, top.parent)
    return chain


def _predicate(tree: Tree, chain: list[TreeNode]) -> Phrase:
    groups = [phrases.relation(tree, verb) for verb in chain]
    nodes = [node for group in groups for node in group.nodes]
    nodes += [mark for verb in chain[1:] for mark in verb.each("mark")]
    nodes += [verb for verb in chain[:-1] if verb.child("cop")]
    return Phrase(groups[-1].head, tuple(sorted(nodes, key=by_position)))


def _arguments(tree: Tree, chain: list[TreeNode], subject: TreeNode) -> Iterator[Phrase]:
    head = chain[-1]
    if head.child("cop"):
        yield phrases.complement(head)
    elif not head.child("obj") and (understood := _understood_object(tree, head, subject)):
        yield understood
    dependents = [child for verb in chain for child in verb.children if child not in chain]
    dependents.sort(
        key=lambda child: (child.relation not in ("iobj", "obj"), child.index < head.index)
    )
    for child in dependents:
        if found := _argument(tree, child):
            yield found
    if head.relation == "parataxis" and head.parent and is_report(tree, head):
        yield phrases.whole_clause(head.parent, without=head)


def _argument(tree: Tree, node: TreeNode) -> Phrase | None:
    lexicon = tree.lexicon
    if node.relation in ("obj", "iobj", "obl"):
        if phrases.is_reflexive(node):
            return None
        if noun := tree.antecedent(node):
            return _replacing(tree, node.prepositions, noun, node)
        return phrases.argument(node)
    if node.relation == "xcomp":
        return phrases.argument(node)
    if node.relation == "ccomp":
        return phrases.whole_clause(node)
    if node.relation == "advmod":
        place = [implied_preposition(lexicon.locatives[0], node)]
        if node.lower in lexicon.place_relatives and (noun := tree.antecedent(node)):
            return _replacing(tree, place, noun, node)
        if node.lower in lexicon.place_adverbs or node.is_a("Time"):
            return phrases.argument(node)
    if node.relation == "advcl" and not node.is_predicate and node.pos in NOMINAL:
        return phrases.argument(node)  # "as an engineer", to some treebanks
    return None


def _understood_object(tree: Tree, verb: TreeNode, subject: TreeNode) -> Phrase | None:
    if is_passive(verb) or verb.child("ccomp", "xcomp"):
        return None
    return _shared_object(verb) or _gap(tree, verb, subject)


def _shared_object(verb: TreeNode) -> Phrase | None:
    """The object of a coordinated verb: "Jo designed and built the bridge"."""
    parent = verb.parent if verb.relation == "conj" else None
    for other in (*verb.each("conj"), *([parent] if parent else [])):
        first, last = sorted((verb.index, other.index))
        target = other.child("obj")
        if (
            target
            and last - first <= 3
            and not first < target.index < last
            and not verb.child("obl")
        ):
            return phrases.argument(target)
    return None


def _gap(tree: Tree, verb: TreeNode, subject: TreeNode) -> Phrase | None:
    """The object that a relative clause leaves out: "the firm she founded"."""
    clause = _control_chain(verb)[0]
    noun = clause.parent
    if clause.subtype != "relcl" or noun is None or noun is subject or noun.is_a("Time"):
        return None
    fillers = (node for node in clause.subtree() if node.index < subject.index)
    if any(tree.antecedent(node) and node.relation != "mark" for node in fillers):
        return None
    stranded = [child for child in verb.each("obl", "case") if child.pos == "ADP"]
    return _replacing(tree, stranded[:1], noun, verb)


def _replacing(
    tree: Tree, prepositions: list[TreeNode], noun: TreeNode, inside: TreeNode
) -> Phrase:
    """The noun in the place that its relative clause leaves for it."""
    phrase = _noun_phrase(tree, noun, inside)
    return Phrase(phrase.head, (*prepositions, *phrase.nodes))


def _noun_phrase(tree: Tree, noun: TreeNode, inside: TreeNode) -> Phrase:
    """An argument, without the preposition or clause that it has for another predicate."""
    if noun.relation == "nsubj" and noun not in inside.ancestors():
        return phrases.argument(noun)
    others = [other for other in conjuncts(noun)[1:] if other.index < inside.index]
    if others and any(
        verb.lower in tree.lexicon.singular_verbs for verb in inside.each("aux", "cop")
    ):
        return phrases.entity(others[-1])  # "Jo and Ann, who was"
    return phrases.listed(noun, others)


def _confidence(head: TreeNode, subject: TreeNode) -> float:
    own = head.child("nsubj") is not None
    base = _OWN_SUBJECT if own else _BORROWED_SUBJECT.get(head.relation, 0.7)
    return base * _DECAY_PER_WORD ** abs(head.index - subject.index)
