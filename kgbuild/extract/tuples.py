"""What every extractor gives."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Protocol

from kgbuild.extract.tree import Node, Tree, text_of


@dataclass(frozen=True, slots=True)
class Phrase:
    """Words of one sentence, in order and perhaps with gaps."""

    head: Node
    nodes: tuple[Node, ...]

    def __str__(self) -> str:
        return text_of(self.nodes)


@dataclass(frozen=True, slots=True)
class Extraction:
    """A predicate with its arguments, subject first. Arguments keep their prepositions."""

    predicate: Phrase
    arguments: tuple[Phrase, ...]
    confidence: float
    extractors: tuple[str, ...]


class Extractor(Protocol):
    def __call__(self, tree: Tree) -> Iterable[Extraction]: ...
