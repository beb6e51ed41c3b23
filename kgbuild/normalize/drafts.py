"""A statement in the making. Its ends are not yet numbered."""

from dataclasses import dataclass
from typing import NamedTuple

from kgbuild.extract.tuples import Proposition
from kgbuild.normalize.ends import End
from kgbuild.schema import Phase
from kgbuild.syntax.stance import Stance
from kgbuild.syntax.tree import Tree, TreeNode
from kgbuild.types.graph import DEFAULT_CONFIDENCE, Mark


class Attestation(NamedTuple):
    """The words that state it, and what found them."""

    predicate: str
    arguments: tuple[str, ...]
    extractors: tuple[str, ...]

    @classmethod
    def of(cls, found: Proposition) -> "Attestation":
        return cls(str(found.predicate), tuple(map(str, found.arguments)), found.extractors)


@dataclass(slots=True)
class Draft:
    tree: Tree
    head: TreeNode  # the word that it hangs on
    subject: End
    relation: str
    object: End
    stance: Stance
    qualifiers: dict[str, str | bool]
    certainty: float  # if its ends are right
    source: Attestation
    phase: Phase | None = None  # only of relations that hold for a period
    marks: tuple[Mark, ...] = ()
    words: frozenset[TreeNode] = frozenset()  # those that it accounts for
    is_predicted: bool = False  # by the relation head

    @property
    def confidence(self) -> float:
        return self.certainty * self.subject.certainty * self.object.certainty

    @property
    def is_listed(self) -> bool:
        return self.stance.asserted and self.confidence >= DEFAULT_CONFIDENCE
