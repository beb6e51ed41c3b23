"""Turns any extractor's tuple into compact triples, one for each thing that it says."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from kgbuild.extract.tuples import Proposition
from kgbuild.syntax.clauses import conjuncts, is_passive, subject_of
from kgbuild.syntax.phrases import Phrase
from kgbuild.syntax.stance import Stance, is_denied, is_source, stance_of
from kgbuild.syntax.tree import NOMINAL, Tree, TreeNode, implied_preposition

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


@dataclass(slots=True)
class Clause:
    tree: Tree
    extraction: Proposition
    head: TreeNode  # the verb, or the complement of a copula
    adjective: TreeNode | None  # "married" of "is married to", which belongs to the predicate
    passive: bool
    stance: Stance
    subjects: tuple[TreeNode, ...]
    complements: tuple[Complement, ...]  # times and clauses left out
    times: tuple[TreeNode, ...]
    clauses: tuple[Phrase, ...]  # arguments that are clauses themselves
    triples: tuple[Triple, ...] = ()


def clause_of(tree: Tree, extraction: Proposition) -> Clause:
    head = extraction.clause_head
    subject, *others = extraction.arguments
    times = [argument.head for argument in others if _is_adjunct_of_time(tree, argument, head)]
    others = [a for a in others if a.head not in times and not is_source(tree, a.head)]
    nominal = [argument for argument in others if _is_nominal(argument.head, head)]
    adjective = head if head.pos == "ADJ" and (others[1:] or times) else None
    groups = [_coordination(tree, a, head, times) for a in nominal if a.head is not adjective]
    clause = Clause(
        tree=tree,
        extraction=extraction,
        head=head,
        adjective=adjective,
        passive=is_passive(head),
        stance=stance_of(tree, head),
        subjects=tuple(_members(subject)),
        complements=tuple(complement for group in groups for complement in group),
        times=tuple(times),
        clauses=tuple(argument for argument in others if argument not in nominal),
    )
    clause.triples = tuple(_triples(clause, groups))
    return clause


def is_time(tree: Tree, node: TreeNode) -> bool:
    if node.name:
        return node.name.type == "Time"
    if node.lemma in tree.lexicon.time_words or node.lower in tree.lexicon.time_words:
        return True
    is_vague = "vague" in node.classes  # "at the end of 2020"
    return is_vague and any(child.is_a("Time") for child in node.children)


def _is_adjunct_of_time(tree: Tree, argument: Phrase, head: TreeNode) -> bool:
    node = argument.head
    return node is not head and node.relation != "obj" and is_time(tree, node)


def _is_nominal(node: TreeNode, head: TreeNode) -> bool:
    if node is head or node in head.ancestors() or head.is_implied:
        return node is head or node.pos in NOMINAL
    return node.relation != "ccomp" and not node.is_predicate


def _members(argument: Phrase) -> list[TreeNode]:
    within = set(argument.nodes)
    return [node for node in conjuncts(argument.head) if node in within or node is argument.head]


def _coordination(
    tree: Tree, argument: Phrase, head: TreeNode, times: list[TreeNode]
) -> list[Complement]:
    """Split an argument such as "at Acme and Beta" into complements, each with its dates."""
    first = argument.head
    own = first.prepositions
    markers = [n for n in argument.nodes if n in own or _is_foreign_marker(n, argument)]
    if first.relation == "advmod" and not markers:
        markers = [implied_preposition(tree.lexicon.locatives[0], first)]
    members = _members(argument)
    for example in first.each("nmod"):  # "played for teams such as Hull"
        if (
            first.classes
            and first.relation != "appos"
            and example.preposition in tree.lexicon.example_markers
        ):
            members = _members(Phrase(example, argument.nodes))
    if any(marker.lower == tree.lexicon.between for marker in markers):
        members = [first]
    return _complements(tree, members, markers, times, head)


def _is_foreign_marker(node: TreeNode, argument: Phrase) -> bool:
    """Whether the extractor moved this preposition to the noun, as in "the town in which"."""
    if node.pos != "ADP":
        return False
    is_moved = node is argument.nodes[0] and node.index > argument.head.index
    return is_moved or node.is_implied or argument.head not in node.ancestors()


def _complements(
    tree: Tree,
    members: list[TreeNode],
    markers: list[TreeNode],
    times: list[TreeNode],
    head: TreeNode | None,
) -> list[Complement]:
    lexicon = tree.lexicon
    links = {link.lower for member in members[1:] for link in member.each("cc")}
    either = "possible" if links & lexicon.disjunctions else None
    if members[0] is not head and is_denied(tree, members[0]):
        either = "negated"  # "weder bei Acme noch bei Beta"
    dated = [c for m in members for c in m.each("nmod", "appos", "nummod") if _dates(tree, c, m)]
    found = []
    for member in members:
        if member is not members[0]:
            markers = member.prepositions or markers
        own_links = (
            {link.lower for link in member.each("cc")} if member is not members[0] else set()
        )
        if member is not head and is_denied(tree, member):
            effect: str | None = "negated"
        else:
            effect = "contrast" if own_links & lexicon.contrasts else either
        dates = _dates_of(tree, member, members, [*times, *dated])
        found.append(Complement(member, tuple(markers), head is None, dates, effect))
    return found


def _dates_of(
    tree: Tree, member: TreeNode, members: list[TreeNode], dates: list[TreeNode]
) -> tuple[TreeNode, ...]:
    """A member's dates. One between the members of a coordination goes to the member before."""
    if members[1:] and any(members[0].index < d.index < members[-1].index for d in dates):
        stop = min((m.index for m in members if m.index > member.index), default=len(tree.nodes))
        start = member.index if member is not members[0] else -1
        dates = [date for date in dates if start < date.index < stop]
    return tuple(dates)


def _dates(tree: Tree, date: TreeNode, noun: TreeNode) -> bool:
    return is_time(tree, date) and (date.index > noun.index or bool(date.prepositions))


def within_object(clause: Clause, triple: Triple) -> Iterator[Triple]:
    """The triple itself, then "is head of | research" and "is head of research at | Acme"."""
    yield triple
    for path in _extended(clause.tree, triple.path):
        yield Triple(triple.subject, path, _stance(triple.stance, path[len(triple.path) :]))


def _triples(clause: Clause, groups: list[list[Complement]]) -> Iterator[Triple]:
    paths = list(islice(_paths(clause, groups), _MOST_PAIRS // max(len(clause.subjects), 1)))
    tree = clause.tree
    subjects = _complements(tree, list(clause.subjects), [], [], None)
    pairwise = subjects[1:] and any(node.lower in tree.lexicon.pairwise for node in tree.nodes)
    for rank, subject in enumerate(subjects):
        others = set()
        for group in groups if pairwise else ():
            others |= {
                c.head for c in group if len(group) == len(subjects) and c is not group[rank]
            }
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
        markers = [n for n in time.prepositions if not time.name or n not in time.name.nodes]
        date = Complement(time, tuple(markers))
        hosts = [(host,) for host in objects if time in host.times]
        yield from ((*host, date) for host in hosts or [()])


def modifiers_of(tree: Tree, noun: TreeNode) -> list[Complement]:
    """The complements of a noun: "a suit | against Acme", and "of Jo" for "Jo's suit"."""
    found = []
    for modifier in noun.children:
        markers = modifier.prepositions
        if modifier.is_owner and modifier.relation != "compound" and not noun.each("nmod")[1:]:
            markers = [implied_preposition(tree.lexicon.of, modifier)]
        if modifier.relation == "nmod" and markers:
            found += _complements(tree, conjuncts(modifier), markers, [], None)
    return found


def _extended(tree: Tree, path: tuple[Complement, ...]) -> Iterator[tuple[Complement, ...]]:
    noun = path[-1].head
    if len(path) >= _DEEPEST_PATH:
        return
    for modifier in _modifiers(tree, noun):
        markers = modifier.prepositions
        if modifier.is_owner or not markers:
            markers = [implied_preposition(tree.lexicon.of, modifier)]
        members = conjuncts(modifier)
        for step in _complements(tree, members, markers, [], None):
            yield (*path, step)
            yield from _extended(tree, (*path, step))


def _modifiers(tree: Tree, noun: TreeNode) -> list[TreeNode]:
    found = [child for child in noun.children if _is_modifier(child, noun)]
    for part in noun.each("compound"):  # "Acme press officer"
        if "organization" in part.classes and (second := noun.child("conj")):
            return [c for c in found if c.index < second.index]  # "union boss and owner of Acme"
        if noun.classes and not part.name:
            found += [child for child in part.children if child.is_owner]
    if found or not noun.classes:
        return found
    if "kin" in noun.classes and (relative := _relative(tree, noun)):
        return [relative]
    # "Acme's founder and CEO", "founder and CEO of Acme"
    if noun.relation == "conj" and noun.parent and not noun.child("det", "nmod"):
        shared = [child for child in noun.parent.children if _is_modifier(child, noun.parent)]
        # "an Army officer and colonial administrator" has two careers.
        ranks = tree.lexicon.title_words | tree.lexicon.role_modifiers.keys()
        is_title = all(word.lower in ranks for word in noun.each("amod"))
        return [c for c in shared if (c.is_owner and is_title) or c.index > noun.index]
    partners = [other for other in noun.each("conj")[:1] if not other.child("det", "cop")]
    if "leader" not in noun.classes:  # "a poet and senior engineer at Acme" is no poet there
        partners = [other for other in partners if not other.child("amod")]
    return [c for other in partners for c in other.each("nmod") if _is_modifier(c, other)]


def _relative(tree: Tree, kin: TreeNode) -> TreeNode | None:
    """Whose relative this is: the "Jo" of "Jo has a brother, Tom"."""
    name = kin.parent if kin.relation == "appos" else None
    verb = name.parent if name and name.relation == "obj" else None
    has = verb and verb.lemma == tree.lexicon.implied["possession"][1]
    return subject_of(tree, verb) if verb and has and stance_of(tree, verb).asserted else None


def _is_modifier(child: TreeNode, noun: TreeNode) -> bool:
    if child.is_owner:
        return not noun.name and (
            bool(noun.classes) or noun.relation == "appos" or noun.is_predicate
        )
    return child.relation == "nmod" and bool(child.prepositions)
