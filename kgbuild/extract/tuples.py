"""The tuples that every extractor gives, and the words that are shown with their predicates."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from kgbuild.syntax.phrases import Phrase
from kgbuild.syntax.tree import Tree, TreeNode, implied, text_of


@dataclass(frozen=True, slots=True)
class Proposition:
    """A predicate with its arguments, subject first. Arguments keep their prepositions."""

    predicate: Phrase
    arguments: tuple[Phrase, ...]
    confidence: float
    extractors: tuple[str, ...]
    circumstances: tuple[Phrase, ...] = ()  # adverbial clauses, which make no triple
    joined: tuple[TreeNode, ...] = ()  # written with the predicate, not with the second argument

    @property
    def is_plugin(self) -> bool:
        return {"generateie", "ssd-rl"}.isdisjoint(self.extractors)

    @property
    def clause_head(self) -> TreeNode:
        return head_of_clause(self.predicate.head)

    def words(self) -> tuple[str, ...]:
        """The predicate and then the arguments, as they are shown."""
        slots = [phrase.nodes for phrase in (self.predicate, *self.arguments, *self.circumstances)]
        if self.joined:
            slots[0] += self.joined
            slots[2] = tuple(node for node in slots[2] if node not in self.joined)
        return tuple(map(text_of, slots))


# Gives the tuples of each of one document's sentences.
TreeExtractor: TypeAlias = Callable[[Sequence[Tree]], Iterable[list[Proposition]]]


def head_of_clause(verb: TreeNode) -> TreeNode:
    """The verb itself, or the word whose copula or auxiliary it is."""
    return verb.parent if verb.relation in ("cop", "aux") and verb.parent else verb


def is_circumstance(node: TreeNode, found: Proposition) -> bool:
    """Whether the node heads an adverbial clause: "Jo left when Acme was sold"."""
    return node.relation == "advcl" and node.parent is found.clause_head and node.is_predicate


def preposition(found: Proposition) -> tuple[TreeNode, ...]:
    """The preposition that joins the predicate: "Jo | was born in | Hull"."""
    if not found.arguments[1:]:
        return ()
    argument = found.arguments[1]
    if not argument.nodes[1:] or (first := argument.nodes[0]).pos != "ADP":
        return ()
    follows = first.parent is argument.head and first.index > found.predicate.nodes[-1].index
    return (first,) if (follows and not first.children) or first.is_implied else ()


def relational_noun(tree: Tree, found: Proposition) -> tuple[TreeNode, ...]:
    """The noun that joins a copula: "Jo | is the head of | Acme", also from "Acme head Jo"."""
    verb = found.predicate.head
    if not (found.arguments[1:] and (verb.relation == "cop" or verb.lemma == tree.lexicon.copula)):
        return ()
    noun, nodes = found.arguments[1].head, found.arguments[1].nodes
    names = [child for child in noun.each("nmod", "compound") if child.is_named and child in nodes]
    if noun.pos != "NOUN" or not names:
        return ()
    name = names[0]
    if name.index > noun.index:
        first = next((n for n in name.subtree() if n not in name.prepositions), name)
        return tuple(node for node in nodes if node.index < first.index)
    title = [node for node in nodes if node not in name.subtree()]
    is_plain = name.relation == "compound" and title[-1] is noun and noun.start != name.end
    return (*title, implied(tree.lexicon.of, name)) if is_plain and noun.classes else ()
