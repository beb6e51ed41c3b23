"""Finds the schema relation that a reading words, checking its direction and argument types."""

from collections import defaultdict
from dataclasses import dataclass, replace

from kgbuild.normalize.coreference.agreement import agreement_of
from kgbuild.normalize.coreference.chains import Chain
from kgbuild.normalize.ends import End, Ends
from kgbuild.normalize.relations.readings import ANY_NOUN, Paraphrase
from kgbuild.schema import Phase, Relation, Schema, Wording
from kgbuild.syntax.tree import Tree
from kgbuild.types.graph import EntityType

_RETYPED = 0.85  # the worth of a match that needs a name to be of another type than it was given
_UNSURE_TYPE = 0.6
_VERY_SURE_TYPE = 0.99


@dataclass(slots=True)
class Match:
    relation: Relation
    subject: End
    object: End
    phase: Phase
    reading: Paraphrase
    loose: bool  # it leaves a noun between its ends unexplained: "studied | law | at Yale"
    certainty: float = 1.0
    weak: bool = False
    retyped: tuple[Chain, EntityType] | None = None  # what it takes an end to be, if it stands


class Matcher:
    def __init__(self, schema: Schema, language: str) -> None:
        self.relations = schema.relations
        self._wordings: dict[str, list[tuple[Relation, Wording]]] = defaultdict(list)
        for relation in schema.relations.values():
            for wording in relation.wordings:
                if wording.language == language:
                    self._wordings[wording.words].append((relation, wording))

    def words(self, key: str, relation: str) -> bool:
        return any(known.name == relation for known, _ in self._wordings.get(key, ()))

    def match(self, tree: Tree, reading: Paraphrase, ends: Ends) -> Match | None:
        """The first wording whose types fit, or else the first that a doubtful type bends to."""
        retyped = None
        for key in reading.keys:
            fitting = []
            for relation, wording in self._wordings.get(key, ()):
                nodes = (reading.left, reading.right)
                first, second = reversed(nodes) if wording.reverse else nodes
                subject = ends.named(first) or ends.any(tree, first)
                is_class = relation.object == ("Concept",)
                target = ends.kind(tree, second) if is_class else ends.any(tree, second)
                if not subject or not target or subject.thing == target.thing:
                    continue
                if not _has_noun(tree, target, relation.object_nouns):
                    continue
                phase = wording.phase if wording.phase != "holds" else reading.phase or "holds"
                match = Match(
                    relation,
                    subject,
                    target,
                    phase,
                    reading,
                    ANY_NOUN in key,
                    weak=wording.weak,
                )
                fits = (subject.type in relation.subject, target.type in relation.object)
                telling = wording.telling and reading.telling
                if all(fits):
                    fitting.append(match)
                elif reading.role and _is_known_place(tree, target):
                    continue  # "head of Europe"
                elif fits[0] and _may_be(target, relation.object, telling):
                    retyped = retyped or (match, target, relation.object[0])
                elif fits[1] and _may_be(subject, relation.subject, telling=False) and telling:
                    retyped = retyped or (match, subject, relation.subject[0])
            if fitting:
                return max(fitting, key=lambda match: _is_typical(tree, match))
        if retyped is None:
            return None
        match, end, kind = retyped
        assert isinstance(end.thing, Chain)
        certainty = match.certainty * (_RETYPED if end.certainty == 1 else 1)
        return replace(match, certainty=certainty, retyped=(end.thing, kind))


def _is_typical(tree: Tree, match: Match) -> bool:
    """A footballer who joins Hull City, or anyone who joins a party, is a member."""
    subject, target = (_classes(tree, end) for end in (match.subject, match.object))
    wanted = match.relation.typical_nouns
    if not target.isdisjoint(wanted):
        return True
    place = match.object.thing
    kinds = agreement_of(tree.lexicon.language).kinds_of(place) if isinstance(place, Chain) else ()
    is_employer = "company" in kinds or "school" in kinds  # whoever it is that joins one
    return not (is_employer or "leader" in subject or subject.isdisjoint(wanted))


def _classes(tree: Tree, end: End) -> set[str]:
    words = list(end.thing.nouns) if isinstance(end.thing, Chain) else []
    words += end.name.lower().split() if end.type != "Person" else ()
    nouns = {kind for word in words for kind in tree.lexicon.classes(word)}
    return nouns.union(*(noun.classes for noun in end.node.each("appos")))  # "the pop group"


def _has_noun(tree: Tree, end: End, classes: tuple[str, ...]) -> bool:
    if not classes:
        return True
    is_particular = end.is_named or not end.name[1:].islower()  # "an award" is none
    return is_particular and not _classes(tree, end).isdisjoint(classes)


def _is_known_place(tree: Tree, end: End) -> bool:
    return end.type == "Location" and end.name.lower() in tree.lexicon.places


def _may_be(end: End, types: tuple[EntityType, ...], telling: bool) -> bool:
    """Could the recogniser have mistyped this name? "Jo works at Zelmara" outweighs it."""
    chain = end.thing
    if (
        not isinstance(chain, Chain)
        or not chain.group
        or end.links
        or chain.type != chain.group.type
    ):
        return False
    if types[0] in ("Time", "Concept") or (
        chain.type == "Person" and (chain.gender or chain.nouns)
    ):
        return False
    if chain.group.confidence < _UNSURE_TYPE and chain.type == "Object":
        return telling or types[0] != "Organization"
    is_short = " " not in chain.group.name or chain.type != "Person"
    return telling and is_short and chain.group.confidence < _VERY_SURE_TYPE
