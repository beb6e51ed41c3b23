"""Gathers, for each sentence of a document, its pairs and the evidence about them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from kgbuild.extract.triples import Clause
from kgbuild.normalize.relations.along import stance_along
from kgbuild.normalize.relations.candidates import Candidates, Pair, Topic
from kgbuild.normalize.relations.features import pair_features
from kgbuild.normalize.relations.head import Proposal
from kgbuild.normalize.relations.mentions import Occurrence
from kgbuild.normalize.relations.wordings import Match
from kgbuild.syntax.stance import Stance
from kgbuild.syntax.tree import Tree, TreeNode


class Proposer:
    def __init__(self, candidates: Candidates) -> None:
        self.candidates = candidates
        self.stances: dict[Pair, Stance] = {}
        self.clauses: dict[Pair, Clause | None] = {}  # the tuple that holds both ends
        self.matches: dict[Pair, Sequence[Match]] = {}

    def propose(
        self, number: int, tree: Tree, clauses: Sequence[Clause], matches: Sequence[Match]
    ) -> Proposal:
        pairs = self.candidates.of(number)
        worded: dict[frozenset[TreeNode], list[Match]] = defaultdict(list)
        for each in matches:
            worded[frozenset((each.subject.node, each.object.node))].append(each)
        slots = [_slots(clause) for clause in clauses] if pairs else []
        evidence = []
        for pair in pairs:
            first, second = pair.first, pair.second
            clause, own = None, []
            if not isinstance(second, Topic):
                own = worded.get(frozenset((first.node, second.node)), [])
                clause = _joining(first, second, clauses, slots)
            self.clauses[pair], self.stances[pair] = clause, stance_along(tree, pair, own)
            self.matches[pair] = own
            ties = self.candidates.ties
            evidence.append(pair_features(pair, self.stances[pair], clause, own, ties, tree))
        return Proposal(tree, pairs, evidence)


def _slots(clause: Clause) -> dict[TreeNode, int]:
    arguments = reversed(list(enumerate(clause.extraction.arguments)))
    return {node: slot for slot, argument in arguments for node in argument.nodes}


def _joining(
    first: Occurrence,
    second: Occurrence,
    clauses: Sequence[Clause],
    slots: Sequence[Mapping[TreeNode, int]],
) -> Clause | None:
    """The shortest tuple that has the two in different arguments."""
    joining = [
        (len(own), number)
        for number, own in enumerate(slots)
        if first.node in own and second.node in own and own[first.node] != own[second.node]
    ]
    return clauses[min(joining)[1]] if joining else None
