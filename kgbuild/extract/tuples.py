"""The tuples that every extractor gives."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from kgbuild.syntax.phrases import Phrase
from kgbuild.syntax.tree import Tree, TreeNode, text_of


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
