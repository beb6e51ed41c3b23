"""Turns any extractor's tuple into compact triples, one for each thing that it says."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from kgbuild.extract.tuples import Proposition
from kgbuild.syntax.clauses import conjuncts, is_passive, verb_key
from kgbuild.syntax.phrases import Phrase
from kgbuild.syntax.stance import Stance, is_contrast, is_denied, is_source, stance_of
from kgbuild.syntax.tree import NOMINAL, Nodes, Tree, TreeNode, implied

_DEEPEST_PATH = 3  # "head | of research | at Acme"
_MOST_PAIRS = 10_000  # of a subject and a complement; a clause with more is a table read as prose


@dataclass(slots=True)
class Complement:
    """A noun phrase that follows the predicate, or that modifies the complement before it."""

    head: TreeNode
    markers: tuple[TreeNode, ...] = ()  # its preposition
    nested: bool = False
    times: tuple[TreeNode, ...] = ()
    effect: str | None = None  # on the stance: "not at Acme", "Acme or Beta", "but at Beta"

    @property
    def preposition(self) -> str:
        return " ".join([marker.lemma for marker in self.markers])


@dataclass(slots=True)
class Triple:
    """A subject and its complements. The last is the object; the others extend the predicate."""

    subject: TreeNode
    path: tuple[Complement, ...]
    stance: Stance

    @property
    def object(self) -> TreeNode:
        return self.path[-1].head


class Clause:
    """A tuple, taken apart."""

    def __init__(self, tree: Tree, extraction: Proposition) -> None:
        self.tree, self.extraction = tree, extraction
        self.head = head = extraction.clause_head  # the verb, or the complement of a copula
        self.passive, self.stance = is_passive(head), stance_of(tree, head)
        subject, *others = extraction.arguments
        self.subjects = _members(subject)
        adjuncts = (a.head for a in others if a.head is not head and a.head.relation != "obj")
        self.times = times = [node for node in adjuncts if _is_time(tree, node)]
        others = [a for a in others if a.head not in times and not is_source(tree, a.head)]
        nominal = [argument for argument in others if _is_nominal(argument.head, head)]
        self.clauses = [argument for argument in others if argument not in nominal]
        # The "married" of "is married to" belongs to the predicate.
        self.adjective = adjective = head if head.pos == "ADJ" and (others[1:] or times) else None
        # The predicate's lemma, which names an open relation, then other spellings.
        self.verbs = _spellings(tree, head, adjective)
        groups = [_coordination(tree, a, head, times) for a in nominal if a.head is not adjective]
        self.complements = [step for group in groups for step in group]  # without times and clauses
        self.triples = [*_triples(self, groups)]

    @property
    def active_verb(self) -> str:
        """The lemma of a passive verb, for use with its agent as the subject."""
        ending = self.tree.lexicon.passive_ending
        return verb_key(self.tree, self.head, self.head.lemma.removesuffix(ending))

    def is_agent(self, step: Complement) -> bool:
        is_marked = step.preposition in self.tree.lexicon.agent_markers
        return self.passive and is_marked and not step.nested


def _spellings(tree: Tree, head: TreeNode, adjective: TreeNode | None) -> list[str]:
    lexicon, written = tree.lexicon, verb_key(tree, head, head.lower)
    if adjective:
        return [f"{lexicon.copula} {form}" for form in dict.fromkeys((head.lower, head.lemma))]
    if copula := head.child("cop"):
        return [lexicon.copula if copula.lemma not in lexicon.linking_verbs else copula.lemma]
    if not is_passive(head):
        return [head.lemma] if head.is_implied else [verb_key(tree, head), written]
    ending = lexicon.passive_ending
    if ending and head.lower.endswith(ending):
        return [verb_key(tree, head, head.lemma.removesuffix(ending) + ending), written]
    return [f"{auxiliary} {written}" for auxiliary in lexicon.passive_auxiliaries]


def _is_time(tree: Tree, node: TreeNode) -> bool:
    if node.name:
        return node.name.type == "Time"
    is_vague = "vague" in node.classes and any(child.is_a("Time") for child in node.children)
    return is_vague or not tree.lexicon.time_words.isdisjoint((node.lemma, node.lower))


def _is_nominal(node: TreeNode, head: TreeNode) -> bool:
    if node is head or node in head.ancestors() or head.is_implied:
        return node is head or node.pos in NOMINAL
    return node.relation != "ccomp" and not node.is_predicate


def _members(argument: Phrase) -> Nodes:
    within = set(argument.nodes)
    return [node for node in conjuncts(argument.head) if node in within or node is argument.head]


def _coordination(tree: Tree, argument: Phrase, head: TreeNode, times: Nodes) -> list[Complement]:
    """Split an argument such as "at Acme and Beta" into complements, each with its dates."""
    first = argument.head
    own = first.prepositions
    markers = [n for n in argument.nodes if n in own or _is_foreign_marker(n, argument)]
    if first.relation == "advmod" and not markers:
        markers = [implied(tree.lexicon.locatives[0], first)]
    members = _members(argument)
    for example in first.each("nmod") if first.classes and first.relation != "appos" else ():
        if example.preposition in tree.lexicon.example_markers:  # "played for teams such as Hull"
            members = _members(Phrase(example, argument.nodes))
    if any(marker.lower == tree.lexicon.between for marker in markers):
        members = [first]
    return [*_complements(tree, members, markers, times, head)]


def _is_foreign_marker(node: TreeNode, argument: Phrase) -> bool:
    """Whether the extractor moved this preposition to the noun, as in "the town in which"."""
    if node.pos != "ADP":
        return False
    is_moved = node is argument.nodes[0] and node.index > argument.head.index
    return is_moved or node.is_implied or argument.head not in node.ancestors()


def _complements(
    tree: Tree, members: Nodes, markers: Nodes, times: Nodes, head: TreeNode | None
) -> Iterator[Complement]:
    links = {link.lower for member in members[1:] for link in member.each("cc")}
    shared = "possible" if links & tree.lexicon.disjunctions else None
    if members[0] is not head and is_denied(tree, members[0]):
        shared = "negated"  # "weder bei Acme noch bei Beta"
    dates = [
        date
        for member in members
        for date in member.each("nmod", "appos", "nummod")
        if _is_time(tree, date) and (date.index > member.index or date.prepositions)
    ]
    for member in members:
        effect = shared
        if member is not members[0]:
            markers = member.prepositions or markers
            effect = "contrast" if is_contrast(tree, member) else effect
        if member is not head and is_denied(tree, member):
            effect = "negated"
        own = _dates_of(tree, member, members, [*times, *dates])
        yield Complement(member, tuple(markers), head is None, own, effect)


def _dates_of(tree: Tree, member: TreeNode, members: Nodes, dates: Nodes) -> tuple[TreeNode, ...]:
    """A member's dates. One between the members of a coordination goes to the member before."""
    if members[1:] and any(members[0].index < d.index < members[-1].index for d in dates):
        stop = min((m.index for m in members if m.index > member.index), default=len(tree.nodes))
        start = member.index if member is not members[0] else -1
        dates = [date for date in dates if start < date.index < stop]
    return tuple(dates)


def within_object(clause: Clause, triple: Triple) -> Iterator[Triple]:
    """The triple itself, then "is head of | research" and "is head of research at | Acme"."""
    yield triple
    is_deep = len(triple.path) >= _DEEPEST_PATH
    for step in () if is_deep else modifiers_of(clause.tree, triple.object):
        longer = Triple(triple.subject, (*triple.path, step), _stance(triple.stance, (step,)))
        yield from within_object(clause, longer)


def _triples(clause: Clause, groups: list[list[Complement]]) -> Iterator[Triple]:
    tree, subjects = clause.tree, clause.subjects
    paths = list(islice(_paths(clause, groups), _MOST_PAIRS // len(subjects)))
    is_pairwise = subjects[1:] and any(node.lower in tree.lexicon.pairwise for node in tree.nodes)
    paired = [group for group in groups if is_pairwise and len(group) == len(subjects)]
    for rank, subject in enumerate(_complements(tree, subjects, [], [], None)):
        others = {step.head for group in paired for step in group if step is not group[rank]}
        for path in paths:
            if not any(step.head in others for step in path):
                yield Triple(subject.head, path, _stance(clause.stance, (subject, *path)))


def _stance(stance: Stance, steps: tuple[Complement, ...]) -> Stance:
    for step in steps:
        if step.effect == "contrast":  # "not at Acme but at Beta"
            stance = replace(stance, negated=False, ceased=False)
        elif not (step.effect == "possible" and stance.negated):
            stance = stance.under(step.effect)
    return stance


def _paths(clause: Clause, groups: list[list[Complement]]) -> Iterator[tuple[Complement, ...]]:
    """The complements of each triple. A direct object leads; without one, each stands alone."""
    direct = [group for group in groups if not group[0].markers]
    objects = next((g for g in direct if g[0].head.relation != "iobj"), direct[0] if direct else [])
    others = [complement for group in groups if group is not objects for complement in group]
    yield from ((target,) for target in objects)
    hosts: list[tuple[Complement, ...]] = [(target,) for target in objects]
    yield from ((*host, other) for other in others for host in hosts or [()])
    objects = objects or [other for other in others if other.head is clause.head]  # "was in Hull"
    for time in clause.times:
        markers = [n for n in time.prepositions if n not in time.parts]
        date = Complement(time, tuple(markers))
        hosts = [(host,) for host in objects if time in host.times]
        yield from ((*host, date) for host in hosts or [()])


def modifiers_of(tree: Tree, noun: TreeNode) -> Iterator[Complement]:
    """The complements of a noun: "a suit | against Acme", and "of Jo" for "Jo's suit"."""
    modifiers = noun.children
    if noun.classes and not any(child.is_owner or child.relation == "nmod" for child in modifiers):
        # Two titles share one: "Acme's founder and CEO", "founder and CEO of Acme".
        titles = (noun.first_conjunct, noun.child("conj") or noun)
        is_bare = not titles[-1].child("det", "cop")
        shared = (c for title in titles if is_bare and title.classes for c in title.children)
        modifiers = [c for c in shared if c.is_owner or c.index > noun.index]
    for modifier in modifiers:
        if modifier.is_owner and not noun.name:
            markers = [implied(tree.lexicon.of, modifier)]
            yield from _complements(tree, conjuncts(modifier), markers, [], None)
        elif modifier.relation == "nmod" and modifier.prepositions:
            yield from _complements(tree, conjuncts(modifier), modifier.prepositions, [], None)
