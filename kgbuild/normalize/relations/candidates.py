"""Proposes the pairs that a sentence may relate, with the words between them and their stance."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from kgbuild.extract.triples import Clause
from kgbuild.languages.lexicon import ROLES
from kgbuild.languages.world import Pointer, world_of
from kgbuild.normalize.coreference.chains import Chain
from kgbuild.normalize.drafts import Ends
from kgbuild.normalize.relations.mentions import Occurrence, Occurrences
from kgbuild.normalize.relations.qualifiers import is_over
from kgbuild.normalize.relations.wordings import Match
from kgbuild.syntax.clauses import controller_of
from kgbuild.syntax.stance import PLAIN, Stance, is_contrast, is_denied, stance_of
from kgbuild.syntax.titles import modified
from kgbuild.syntax.tree import Tree, TreeNode, path_between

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


Side = Occurrence | Topic  # of a pair


@dataclass(slots=True, eq=False)
class Pair:
    """Two things in the order of the text, or a person and a topic that the sentence leaves out."""

    first: Occurrence
    second: Side
    path: list[TreeNode]
    stance: Stance = PLAIN  # by the rules
    clause: Clause | None = None  # the extractors' tuple that holds both ends
    matches: Sequence[Match] = ()  # the wordings that do

    @property
    def ends(self) -> list[TreeNode]:
        return [end.node for end in (self.first, self.second) if isinstance(end, Occurrence)]


class Candidates:
    """Those of one document."""

    def __init__(self, trees: Iterable[Tree], ends: Ends, language: str) -> None:
        self._occurrences = occurrences = [*map(Occurrences(ends, language).of, trees)]
        self._things, self._world = ends.things, world_of(language)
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
        for at, first in enumerate(occurrences, 1):
            for second in occurrences[at : at + _REACH]:
                path = path_between(first.node, second.node) if _may_relate(first, second) else []
                if 0 < len(path) <= PATH:
                    yield Pair(first, second, path)

    def _without_long_lists(self, occurrences: list[Occurrence]) -> list[Occurrence]:
        lists: dict[object, list[Occurrence]] = defaultdict(list)
        for each in occurrences[_LONG_LIST:]:
            node = each.node
            if node.relation == "conj" and node.each("flat", "punct", "cc") == node.children:
                lists[node.parent, each.type].append(each)
        long = {members[0]: members[1:] for members in lists.values() if len(members) > _LONG_LIST}
        self.alike |= long
        rest = {each for members in long.values() for each in members}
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


def clauses_along(pair: Pair) -> list[TreeNode]:
    """The heads of the clauses through which the path runs."""
    if isinstance(pair.second, Topic):
        return []
    arcs = ((a, b) if a.parent is b else (b, a) for a, b in pairwise(pair.path))
    clauses = (
        upper if upper.pos == "VERB" or lower.relation == "nsubj" else lower
        for lower, upper in arcs
        if upper.pos == "VERB" or lower.relation in ("nsubj", "acl", "xcomp")
    )
    return list(dict.fromkeys(clauses))


def is_anothers(tree: Tree, pair: Pair, subject: TreeNode) -> bool:
    """Jo has no part in the deed of "Jo accused Ann of robbing Acme" or "…, and Ann at Acme"."""
    if isinstance(pair.second, Topic) or subject.relation != "nsubj":
        return False
    inner = [n for n in pair.path[1:-1] if n.parent is subject.parent or n.relation == "xcomp"]
    doers = (controller_of(tree, node) for node in inner if node.pos in ("VERB", "NOUN"))
    is_gapped = any(node.relation == "orphan" for node in inner)
    return is_gapped or any(doer not in (None, *pair.path) for doer in doers)


def stance_along(tree: Tree, pair: Pair) -> Stance:
    """A noun phrase is taken for granted, unless a word such as "alleged" or "former" is in it."""
    stance = _of_clauses(tree, pair)
    if pair.matches and not any(is_contrast(tree, node) for node in pair.path):
        stance = _of_wording(pair.matches[0])
    titles = [node for node in pair.path if node.classes & ROLES]
    # In "a former teacher and now head of Acme", only the title beside Acme counts.
    for title in (t for t in titles if not any(other.parent is t for other in titles)):
        stance = modified(tree, title, stance)
    for end in (pair.path[0], pair.path[-1]):
        adverb = tree.before(end.prepositions[0]) if end.prepositions else None
        if adverb and adverb.pos in ("ADV", "ADJ") and not clauses_along(pair):  # "formerly of"
            stance = stance.under(tree.lexicon.role_modifiers.get(adverb.lower))
    return stance


def _of_wording(match: Match) -> Stance:
    clause, triple = match.clause, match.triple
    if match.phase != "holds" or clause.head.is_implied or triple.stance.future:
        return triple.stance
    has_ended = is_over(clause, triple.stance, bool(triple.path[-1].times))
    return triple.stance.under("ceased" if has_ended else "current")


def _of_clauses(tree: Tree, pair: Pair) -> Stance:
    clauses = clauses_along(pair)
    # In "Jo did not retire but joined Acme", the first verb only lends its subject.
    lenders = {clause.parent for clause in clauses if clause.relation in ("conj", "advcl")}
    stances = [stance_of(tree, clause) for clause in clauses if clause not in lenders]
    stance = next((stance for stance in stances if not stance.asserted), [PLAIN, *stances][-1])
    if any(is_contrast(tree, node) for node in pair.path):
        return replace(stance, negated=False, ceased=False)
    arguments = (node for node in pair.path if node.first_conjunct.parent in clauses)
    is_negated = any(node not in clauses and is_denied(tree, node) for node in arguments)
    return stance.under("negated" if is_negated else None)
