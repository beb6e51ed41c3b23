"""Labelling functions: the patterns that say which tuples the tagger may learn.

They share no code with the GenerateIE rules, so that the two extractors agree only by their own
lights. As in the paper, dependency patterns find head words, and an argument is a whole subtree.
What they leave open, reinforcement decides.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from kgbuild.extract.ssd_rl.tags import Kind, PredicateCandidate
from kgbuild.extract.tuples import head_of_clause
from kgbuild.syntax.phrases import Phrase
from kgbuild.syntax.tree import DASHES, Tree, TreeNode, by_position

_SEPARATORS = DASHES | set(".,;:!?")
_OF_THE_CLAUSE = frozenset(
    ("nsubj", "csubj", "cop", "aux", "mark", "expl", "cc", "obj", "obl", "ccomp", "xcomp", "advcl")
) | {"advmod", "parataxis", "discourse"}
_OUTSIDE_A_NOUN = _OF_THE_CLAUSE - {"advmod"} | {"case", "acl", "punct"}

Slots = Sequence[Phrase]  # the predicate, the subject and the other arguments; none for a refusal


class Frame(NamedTuple):
    """What the patterns find for a candidate, and what else its tuple might hold."""

    predicate: Phrase
    subject: Phrase | None
    arguments: list[Phrase]
    guesses: list[Phrase]  # at the subject, where they find none
    extras: list[Phrase]  # further arguments

    @property
    def slots(self) -> Slots:
        """The patterns' own tuple. Without one, the tagger learns to refuse the candidate."""
        return (self.predicate, self.subject, *self.arguments) if self.subject else ()


def frame_of(candidate: PredicateCandidate) -> Frame:
    tree, word = candidate.tree, candidate.node
    if candidate.kind is Kind.NOUN:
        named = _noun(word.parent, word) if word.parent and word.parent.is_named else None
        return Frame(Phrase(word, ()), named, [_subtree(word)], [], [])
    head = head_of_clause(word)
    subject = _subject(tree, head)
    verbs = [head]  # that share the subject, outermost first: "has begun trying to buy"
    while (top := verbs[0]).relation == "xcomp" and top.parent and not _object(top.parent):
        verbs.insert(0, top.parent)
    predicate = _phrase(word, [word, *_verb_group(tree, verbs, subject)])
    others = [node for verb in verbs for node in verb.children if node not in verbs]
    dependents = [node for node in others if node not in predicate.nodes]
    dependents.sort(key=lambda n: (n.relation not in ("obj", "iobj"), n.index < head.index))
    arguments = [] if head is word else [_complement(head, predicate)]
    arguments += _arguments(tree, head, dependents, subject)
    guesses = [] if subject else dict.fromkeys(_guesses(tree, head))
    extras = [_subtree(n) for n in others if _may_add(n, head, len(arguments))]
    if head.relation == "parataxis" and head.parent and subject and not arguments:
        extras.insert(0, _subtree(head.parent, lambda n: n is head))  # "It will grow, Jo said"
    nouns = [_noun(guess, head) for guess in guesses]
    return Frame(predicate, _noun(subject, head) if subject else None, arguments, nouns, extras)


def without_asides(phrase: Phrase) -> Phrase:
    """ "the firm" of "the firm, which Jo founded,". An aside has a tuple of its own."""
    asides = [n for n in phrase.nodes if n.index > phrase.head.index and _is_aside(n)]
    left_out = {node for aside in asides for node in aside.subtree()}
    if phrase.head.relation in ("ccomp", "root"):  # what someone said stays whole
        return phrase
    return _phrase(phrase.head, (node for node in phrase.nodes if node not in left_out))


def _is_aside(node: TreeNode) -> bool:
    return node.relation == "parataxis" or (node.relation in ("acl", "appos") and _is_apart(node))


def _is_apart(node: TreeNode) -> bool:
    return node.subtree()[0].text in (",", "(", *DASHES)


def _subject(tree: Tree, head: TreeNode) -> TreeNode | None:
    """Its own subject, that of a clause which shares it, or the noun that the clause describes."""
    for own in head.each("nsubj", "csubj"):
        if own.subtype != "outer":
            return tree.antecedent(own) or own
    if not (above := head.parent) or head.child("expl"):
        return None
    if head.relation == "xcomp" and (controller := _object(above)):
        return tree.antecedent(controller) or controller
    if head.relation == "xcomp" or (head.relation == "conj" and above.is_predicate):
        return _subject(tree, above)
    describes = head.relation == "acl" and (head.subtype == "relcl" or not head.child("mark"))
    return above if describes else None


def _guesses(tree: Tree, head: TreeNode) -> Iterator[TreeNode]:
    """Who may act in "accused Jo of lying": the subject above, or by word order the last noun."""
    while head.relation in ("conj", "xcomp") and head.parent:
        head = head.parent
    if head.relation in ("advcl", "parataxis") and head.parent and not head.child("expl"):
        if above := _subject(tree, head.parent):
            yield above
        before = reversed(tree.nodes[: head.subtree()[0].index])
        last = next((n for n in before if n.pos in ("NOUN", "PRON") or n.is_named), None)
        if last and last.relation in ("obj", "iobj", "nsubj"):
            yield tree.antecedent(last) or last


def _object(verb: TreeNode) -> TreeNode | None:
    return next((n for n in verb.each("obj", "iobj") if "Reflex=Yes" not in n.features), None)


def _verb_group(tree: Tree, verbs: list[TreeNode], subject: TreeNode | None) -> Iterator[TreeNode]:
    """The auxiliaries, particles and adverbs of "has not yet begun to take over"."""
    for verb in verbs:
        yield from (verb, *verb.each("cop")) if verb is not verbs[-1] else ()
        yield from verb.each("mark") if verb is not verbs[0] else ()
        start = subject.index if subject and verb.child("nsubj", "aux") else verb.index
        for node in verb.children:
            grades = verb.pos == "ADJ" and node.index == verb.index - 1
            is_inside = start < node.index < verb.index and not (grades or tree.antecedent(node))
            if node.relation == "advmod" and (is_inside or node.lower in tree.lexicon.negators):
                yield from node.subtree()
            is_reflexive = "Reflex=Yes" in node.features and node.relation in ("obj", "expl")
            if node.relation == "aux" or node.subtype == "prt" or is_reflexive:
                yield node
    top = verbs[0]
    is_bare = "VerbForm=Fin" not in top.features and not top.child("aux", "cop", "nsubj")
    if top.relation == "conj" and top.parent and is_bare:
        yield from top.parent.each("aux")  # "was designed and built"


def _complement(head: TreeNode, copula: Phrase) -> Phrase:
    def is_outside(node: TreeNode) -> bool:
        if node.relation == "advmod" and head.pos == "ADJ" and node.index == head.index - 1:
            return node in copula.nodes
        is_clause = node.relation == "conj" and node.is_predicate
        is_early = node.index < copula.head.index < head.index
        return node.relation in _OF_THE_CLAUSE or is_clause or is_early

    return _subtree(head, is_outside)


def _arguments(
    tree: Tree, head: TreeNode, dependents: list[TreeNode], subject: TreeNode | None
) -> Iterator[Phrase]:
    for node in dependents:
        if node.relation in ("obj", "iobj", "obl") and (noun := tree.antecedent(node)):
            yield Phrase(noun, (*node.prepositions, *_noun(noun, head).nodes))
        elif node.relation in ("obj", "iobj", "xcomp", "ccomp"):
            yield _subtree(node)
        elif node.relation == "obl":
            # Before the subject, "in May" belongs to the tuple and "for example" does not.
            is_late = subject is None or node.index > subject.index
            if is_late or node.name or node.preposition in tree.lexicon.locatives:
                yield _subtree(node)


def _may_add(node: TreeNode, head: TreeNode, arguments: int) -> bool:
    """Whether this is an adverbial that completes the clause: "left because Acme was sold"."""
    if node.relation == "advcl":
        is_introduced = node.child("mark", "nsubj") and not _is_apart(node)
        return node.index > head.index and bool(is_introduced or not arguments)
    if node.relation == "advmod" and head.pos == "VERB" and "Polarity=Neg" not in node.features:
        is_manner = node.lower.endswith("ly") and arguments < 2
        return is_manner or (node.index > head.index and not arguments)
    return False


def _noun(noun: TreeNode, clause: TreeNode) -> Phrase:
    """A noun as this clause's argument, without the words that it has for another."""
    above = {clause, *clause.ancestors()}
    if noun.relation in ("nsubj", "csubj") and noun not in above:
        return _subtree(noun)

    def is_outside(node: TreeNode) -> bool:
        is_later = node.relation == "conj" and (node.is_predicate or node.index > clause.index)
        is_aside = node.relation == "appos" and (noun is clause.parent or node.index > noun.index)
        return node in above or node.relation in _OUTSIDE_A_NOUN or is_later or is_aside

    return _subtree(noun, is_outside)


def _subtree(head: TreeNode, is_outside: Callable[[TreeNode], bool] = lambda _: False) -> Phrase:
    inside = (child for child in head.children if not is_outside(child))
    return _phrase(head, [head, *(node for child in inside for node in child.subtree())])


def _phrase(head: TreeNode, nodes: Iterable[TreeNode]) -> Phrase:
    """The words in order, without separators at the edges."""
    words = sorted(nodes, key=by_position)
    inner = [n for n in words if n.text not in _SEPARATORS and n.relation != "cc"] or words
    return Phrase(head, tuple(words[words.index(inner[0]) : words.index(inner[-1]) + 1]))
