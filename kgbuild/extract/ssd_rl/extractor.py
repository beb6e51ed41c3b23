"""The tagger as an extractor of its own."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from kgbuild.extract.ssd_rl.entailment import EntailmentModel
from kgbuild.extract.ssd_rl.tagger import Tagger, Tagging
from kgbuild.extract.tuples import Proposition, is_circumstance, relational_noun
from kgbuild.syntax.tree import Tree, TreeNode

# "It is old" is as fluent and as surely entailed as "Acme bought Beta", but should rank below it.
_DESCRIPTION = 0.75
_PRONOUN = 0.75
_UNNAMED = 0.8  # unless it is between two names
_OTHER_COUNT = 0.9  # for each argument more or fewer than two


@dataclass(frozen=True, slots=True)
class SsdRl:
    """Extracts the tagger's tuples, with fluency times entailment times prior as confidence."""

    tagger: Tagger
    verifier: EntailmentModel | None = None

    def __call__(self, trees: Sequence[Tree]) -> Iterator[list[Proposition]]:
        for tree, taggings in zip(trees, self.tagger.read(trees), strict=True):
            read = tuples_of(taggings)
            verified = self.verifier.verify(tree, list(read)) if self.verifier else {}
            yield [
                replace(t, confidence=r.fluency * verified.get(t, r.entailment) * prior(t))
                for t, r in read.items()
            ]


def tuples_of(taggings: Sequence[Tagging]) -> dict[Proposition, Tagging]:
    return {arranged(r.candidate.tree, found): r for r in taggings if (found := r.extraction())}


def arranged(tree: Tree, found: Proposition) -> Proposition:
    subject, *others = found.arguments
    found = replace(
        found,
        arguments=(subject, *(p for p in others if not _makes_no_triple(tree, p.head, found))),
        circumstances=tuple(p for p in others if _makes_no_triple(tree, p.head, found)),
    )
    return replace(found, joined=relational_noun(tree, found))


def _makes_no_triple(tree: Tree, node: TreeNode, found: Proposition) -> bool:
    """Adverbial clauses, adverbs of manner, and the "to buy" that has the tuple "wants to buy"."""
    if node.relation == "advmod":
        return not (node.name or node.lower in tree.lexicon.place_adverbs)
    is_passed_on = node.relation == "xcomp" and node.is_predicate
    return (is_passed_on and not found.clause_head.child("obj")) or is_circumstance(node, found)


def prior(found: Proposition) -> float:
    """A factor on confidence, highest for a relation between two names that needs no context."""
    verb = found.predicate.head
    describes = (verb.is_implied or found.clause_head is not verb) and not found.joined
    leans = any(argument.head.pos == "PRON" for argument in found.arguments[:2])
    count = len(found.arguments) + len(found.circumstances)
    names = sum(argument.head.is_named for argument in found.arguments[:2]) + bool(found.joined)
    factor = _DESCRIPTION**describes * _PRONOUN**leans * _UNNAMED ** (names < 2)
    return factor * _OTHER_COUNT ** abs(count - 2)
