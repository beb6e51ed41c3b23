"""GenerateIE (Lindén et al.): one set of rules over Universal Dependencies, for every language."""

from collections.abc import Iterator

from kgbuild.extract.generateie.clauses import clause_tuple, gapped_tuples
from kgbuild.extract.generateie.nominals import NOMINAL_RULES, may_imply
from kgbuild.extract.tuples import Proposition
from kgbuild.syntax.tree import Tree


def generateie(tree: Tree) -> Iterator[Proposition]:
    for node in tree.nodes:
        if node.children and node.is_predicate and (found := clause_tuple(tree, node)):
            yield found
            yield from gapped_tuples(found)
        if may_imply(node):
            for rule in NOMINAL_RULES:
                yield from rule(tree, node)
