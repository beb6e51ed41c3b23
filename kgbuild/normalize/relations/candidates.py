"""Proposes the pairs that a sentence may relate, each with the words that connect them."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from kgbuild.extract.triples import Clause
from kgbuild.languages.world import Pointer, world_of
from kgbuild.normalize.coreference.chains import Chain, NamedThings
from kgbuild.normalize.relations.mentions import Occurrence
from kgbuild.normalize.relations.wordings import Match
from kgbuild.syntax.stance import PLAIN, Stance
from kgbuild.syntax.tree import Tree, TreeNode

PATH = 8  # words in the longest path

_REACH = 24  # occurrences to the right that each is paired with
_LONG_LIST = 5  # later members of a list are taken to be like this one
_CLOSE = 5  # a path this short suggests a tie
_TOPICS = {"Organization": 3, "country": 2, "Location": 1}
_BEFORE, _AFTER, _OPENING = 8, 2, 3  # sentences in which a topic is looked for
_DECAY = 0.7


@dataclass(slots=True, eq=False)
class Topic:
    """An organisation or place that the document is about, as one sentence sees it."""

    chain: Chain
    kind: str
    rank: int
    share: float  # of the attention that things of its kind get
    distance: int  # in sentences, to where it is last named
    tie: int | None = None  # the shortest path from anyone in the sentence to it, in any sentence


@dataclass(slots=True, eq=False)
class Pair:
    """Two things in the order of the text, or a person and a topic that the sentence leaves out."""

    first: Occurrence
    second: Occurrence | Topic
    path: list[TreeNode]
    stance: Stance = PLAIN  # by the rules
    clause: Clause | None = None  # the extractors' tuple that holds both ends
    matches: Sequence[Match] = ()  # the wordings that do

    @property
    def ends(self) -> list[TreeNode]:
        return [end.node for end in (self.first, self.second) if isinstance(end, Occurrence)]


class Candidates:
    """Those of one document."""

    def __init__(
        self, trees: Sequence[Tree], occurrences: Sequence[list[Occurrence]], things: NamedThings
    ) -> None:
        self._occurrences, self._things = occurrences, things
        self._world = world_of(trees[0].lexicon.language)
        self.alike: dict[Occurrence, list[Occurrence]] = {}  # the rest of a long list
        self._stated = [list(self._pairs(own)) for own in occurrences]
        # The shortest path between two things, anywhere in the document.
        self.ties: dict[Chain, dict[Chain, int]] = defaultdict(dict)
        for pair in (pair for pairs in self._stated for pair in pairs):
            one, other = pair.first.chain, pair.second.chain
            if one and other and len(pair.path) < self.ties[one].get(other, _CLOSE + 1):
                self.ties[one][other] = self.ties[other][one] = len(pair.path)
        self._attention = [self._named(own) for own in occurrences]

    def of(self, number: int) -> list[Pair]:
        return [*self._stated[number], *self._implied(number)]

    def _pairs(self, occurrences: list[Occurrence]) -> Iterator[Pair]:
        occurrences = self._without_long_lists(occurrences)
        lines = [[each.node, *each.node.ancestors()] for each in occurrences]
        for at, (first, line) in enumerate(zip(occurrences, lines, strict=True)):
            depths = {node: depth for depth, node in enumerate(line[:PATH])}
            later = slice(at + 1, at + 1 + _REACH)
            for second, other in zip(occurrences[later], lines[later], strict=True):
                if not _may_relate(first, second):
                    continue
                down = list(takewhile(lambda node: node not in depths, other[:PATH]))  # noqa: B023
                if len(down) < len(other) and (top := depths.get(other[len(down)])) is not None:
                    path = [*line[: top + 1], *reversed(down)]
                    if len(path) <= PATH:
                        yield Pair(first, second, path)

    def _without_long_lists(self, occurrences: list[Occurrence]) -> list[Occurrence]:
        lists: dict[object, list[Occurrence]] = defaultdict(list)
        for each in occurrences[_LONG_LIST:]:
            node = each.node
            if node.relation == "conj" and len(node.each("flat", "punct", "cc")) == len(
                node.children
            ):
                lists[node.parent, each.type].append(each)
        rest: set[Occurrence] = set()
        for members in lists.values():
            if len(members) > _LONG_LIST:
                self.alike[members[0]] = members[1:]
                rest.update(members[1:])
        return [each for each in occurrences if each not in rest]

    def _named(self, occurrences: list[Occurrence]) -> Counter[Chain]:
        """A capital counts a little for its country."""
        weights: Counter[Chain] = Counter()
        for each in occurrences:
            if each.chain and each.target and each.type in ("Organization", "Location"):
                weights[each.chain] += 4 if each.node.relation == "nsubj" else 2
                if country := self._world.capitals.get(each.target.name):
                    weights[self._things.pointed_to(Pointer(country, "Location"), each.node)] += 1
        return weights

    def _implied(self, number: int) -> Iterator[Pair]:
        own = self._occurrences[number]
        people = {each.chain: each for each in reversed(own) if each.type == "Person"}
        if not people or len(people) > _LONG_LIST:
            return
        topics = self._topics(number, {each.chain for each in own})
        for topic in topics:
            ties = (self.ties[topic.chain].get(chain) for chain in people if chain)
            topic.tie = min(filter(None, ties), default=None)
        for person in reversed(people.values()):
            path = _surroundings(person.node)
            for topic in topics:
                if topic.rank < _TOPICS[topic.kind] or topic.tie:
                    yield Pair(person, topic, path)

    def _topics(self, number: int, present: set[Chain | None]) -> list[Topic]:
        near = range(max(number - _BEFORE, 0), min(number + _AFTER + 1, len(self._attention)))
        weights: dict[str, dict[Chain, float]] = defaultdict(lambda: defaultdict(float))
        distances: dict[Chain, int] = {}
        for other in sorted({*range(min(_OPENING, number)), *near}):
            distance = number - other
            fading = _DECAY**distance if distance >= 0 else _DECAY ** (2 - distance)
            for chain, weight in self._attention[other].items():
                kind = "country" if chain.is_country else chain.type
                weights[kind][chain] += weight * (fading + (0.4 if other < _OPENING else 0.15))
                if distance >= 0 or chain not in distances:
                    distances[chain] = distance
        return [
            Topic(chain, kind, rank, own[chain] / sum(own.values()), distances[chain])
            for kind, own in weights.items()
            for rank, chain in enumerate(sorted(own, key=own.__getitem__, reverse=True))
            if chain not in present and kind in _TOPICS
        ]


def _may_relate(first: Occurrence, second: Occurrence) -> bool:
    if first.target and second.target:
        return first.target.thing is not second.target.thing
    return not {first.type, second.type}.isdisjoint(("Person", "Organization"))


def _surroundings(person: TreeNode) -> list[TreeNode]:
    """A person, then the titles, the clause and its other parts, which may imply a post."""
    titles = person.each("appos", "honorific", "compound", "nmod")[:3]
    clause = [person.parent] if person.parent else []
    others = clause[0].each("nsubj", "obj", "obl", "xcomp", "nmod") if clause else []
    return [person, *titles, *clause, *(node for node in others if node is not person)][:PATH]
