"""The tagger as an extractor of its own."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from kgbuild.extract.compact import is_circumstance, relational_noun
from kgbuild.extract.ssd_rl.entailment import EntailmentModel
from kgbuild.extract.ssd_rl.tagger import Tagger
from kgbuild.extract.tree import Tree
from kgbuild.extract.tuples import Extraction


@dataclass(frozen=True, slots=True)
class SsdRl:
    """A tuple's confidence is e to the power of mean log-probability plus log entailment."""

    tagger: Tagger
    verifier: EntailmentModel | None = None

    def __call__(self, trees: Sequence[Tree]) -> Iterator[list[Extraction]]:
        for tree, readings in zip(trees, self.tagger.read(trees), strict=True):
            read = {_arranged(tree, found): r for r in readings if (found := r.extraction())}
            verified = self.verifier.verify(tree, list(read)) if self.verifier else {}
            yield [
                replace(found, confidence=r.fluency * verified.get(found, r.entailment))
                for found, r in read.items()
            ]


def _arranged(tree: Tree, found: Extraction) -> Extraction:
    subject, *others = found.arguments
    found = replace(
        found,
        arguments=(subject, *(p for p in others if not is_circumstance(p.head, found))),
        circumstances=tuple(p for p in others if is_circumstance(p.head, found)),
    )
    return replace(found, joined=relational_noun(tree, found))
