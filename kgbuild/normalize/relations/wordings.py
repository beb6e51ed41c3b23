"""Finds the schema relations that a clause words, checking their direction and argument types."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import product

from kgbuild.extract.triples import Clause, Complement, Triple, within_object
from kgbuild.normalize.coreference.chains import Chain
from kgbuild.normalize.drafts import Attestation, Draft
from kgbuild.normalize.ends import End, Ends
from kgbuild.normalize.relations.paraphrases import Paraphrase, paraphrases, roles_in
from kgbuild.normalize.relations.qualifiers import (
    event_qualifiers,
    periods_of,
    role_name,
    sums_in,
    worded_state,
)
from kgbuild.schema import Phase, Relation, Schema, Wording
from kgbuild.syntax.stance import modified
from kgbuild.syntax.tree import Tree, TreeNode

_RETYPED = 0.85  # the worth of a match that needs a name to be of another type than it was given
_SURE_TYPE = 0.99


@dataclass(slots=True)
class Match:
    """A triple that fits a wording."""

    clause: Clause
    triple: Triple
    relation: Relation
    subject: End
    object: End
    phase: Phase
    roles: list[TreeNode]
    weak: bool
    retyped: bool = False  # its object is taken to be of another type than it was given

    @property
    def certainty(self) -> float:
        return _RETYPED if self.retyped else 1.0

    @property
    def is_class(self) -> bool:
        return self.relation.object == ("Concept",)

    def drafts(self) -> Iterator[Draft]:
        """One for each period."""
        clause, relation, roles, path = self.clause, self.relation, self.roles, self.triple.path
        tree, stance, found = clause.tree, self.triple.stance, clause.extraction
        if self.phase == "ends" and not stance.asserted:
            return  # "did not leave" is no denial of the job
        for noun in roles:
            stance = modified(tree, noun, stance)
        times = [time for step in (*path, *roles_in(clause)) for time in step.times]
        words = {clause.head, self.triple.subject, self.subject.node, *roles}
        words.update(step.head for step in path)
        for period in periods_of(clause, times):
            dates = filter(None, (period.start, period.end, period.time))
            if self.weak and not roles and all(date.count("-") == 2 for date in dates):
                continue  # a visit has a day, and a job a month or a year
            if relation.temporal:
                said = worded_state(clause, self.phase, period, stance, times)
            elif relation.single or roles:
                said = {"ended": True} if stance.ceased or self.phase == "ends" else {}
            else:
                said = event_qualifiers(clause, period, stance) | sums_in(clause)
            if roles and relation.name in ("WORKS_AT", "MEMBER_OF"):
                said["role"] = "; ".join(role_name(tree, noun) for noun in roles)
            if self.retyped and isinstance(self.object.thing, Chain):
                self.object.thing.type = relation.object[0]
            fact = self.subject, relation.name, self.object, stance, said
            source = found.confidence * self.certainty, Attestation.of(found)
            phase = self.phase if relation.temporal else None
            yield Draft(tree, clause.head, *fact, *source, phase, words=frozenset(words))


class Matcher:
    """The wordings of one language."""

    def __init__(self, schema: Schema, language: str) -> None:
        self.relations = schema.relations
        self._wordings: dict[str, list[tuple[Relation, Wording]]] = defaultdict(list)
        for relation in schema.relations.values():
            for wording in relation.wordings:
                if wording.language == language:
                    self._wordings[wording.words].append((relation, wording))

    def words(self, key: str, relation: str) -> bool:
        return any(known.name == relation for known, _ in self._wordings.get(key, ()))

    def matches(self, clause: Clause, ends: Ends) -> Iterator[Match]:
        """For each triple, the first wording whose types fit, or else one that a type bends to."""
        roles = roles_in(clause)
        for triple in (each for plain in clause.triples for each in within_object(clause, plain)):
            for said in paraphrases(clause, triple, roles):
                if found := [*self._fitting(clause, triple, said, ends)]:
                    match = min(found, key=lambda match: match.retyped)
                    match.roles = match.roles or [role.head for role in roles]
                    yield match
                    break
        # "Jo and Ann married" and "Jo and Ann are sisters", unless a third party is named.
        others = (t.path[-1] for t in clause.triples if not t.object.is_a("Time", "Location"))
        if len(clause.subjects) == 2 and all(
            s in roles and not s.head.each("nmod", "det") for s in others
        ):
            lexicon, (one, other) = clause.tree.lexicon, clause.subjects
            triple = Triple(one, (Complement(other, times=clause.times),), clause.stance)
            words = (clause.verbs, [role.head.lemma for role in roles] or [""])
            markers = ("", lexicon.of, *lexicon.partner_markers)
            verbs = [" ".join(filter(None, each)) for each in product(*words, markers)]
            found = [*self._fitting(clause, triple, Paraphrase(one, verbs, triple.path), ends)]
            yield from [match for match in found if match.relation.symmetric][:1]

    def _fitting(
        self, clause: Clause, triple: Triple, said: Paraphrase, ends: Ends
    ) -> Iterator[Match]:
        tree, nodes = clause.tree, (said.left, said.path[-1].head)
        # "Zelmara's chief" may be a person's, unlike "chief of Zelmara" and "Zelmara-Chef".
        is_telling = not nodes[1].is_owner or nodes[1].end < nodes[1].word.end
        for key in said.keys(tree.lexicon):
            found = []
            for relation, wording in self._wordings.get(key, ()):
                first, second = reversed(nodes) if wording.reverse else nodes
                end_of = ends.kind if relation.object == ("Concept",) else ends.any
                subject, target = ends.any(tree, first), end_of(tree, second)
                if not subject or not target or subject.thing == target.thing:
                    continue
                wanted = relation.object_nouns
                if wanted and (
                    target.name.islower() or _classes(clause, target).isdisjoint(wanted)
                ):
                    continue  # "an award" is no particular one
                phase = said.phase if wording.phase == "holds" else wording.phase
                roles = [said.role] if said.role else []
                match = Match(clause, triple, relation, subject, target, phase, roles, wording.weak)
                is_name = relation.object[0] not in ("Time", "Concept")
                may_retype = wording.telling and is_telling and is_name
                if subject.type in relation.subject and target.type in relation.object:
                    found.append(match)
                elif subject.type in relation.subject and may_retype and _is_doubtful(tree, target):
                    found.append(replace(match, retyped=True))
            yield from sorted(found, key=_is_typical, reverse=True) if found[1:] else found


matcher_of = lru_cache(maxsize=8)(Matcher)


def _is_typical(match: Match) -> bool:
    """A footballer who joins Hull City, or anyone who joins a party, is a member."""
    classes = _classes(match.clause, match.subject) | _classes(match.clause, match.object)
    return not classes.isdisjoint(match.relation.typical_nouns)


def _classes(clause: Clause, end: End) -> set[str]:
    words = list(end.thing.nouns) if isinstance(end.thing, Chain) else []
    words += end.name.lower().split() if end.type != "Person" else ()
    return {kind for word in words for kind in clause.tree.lexicon.classes(word)}


def _is_doubtful(tree: Tree, end: End) -> bool:
    """Could the recogniser have mistyped this name? "Jo works at Zelmara" outweighs it."""
    chain = end.thing
    if not isinstance(chain, Chain) or not chain.group or chain.type != chain.group.type:
        return False
    is_person = chain.type == "Person" and (chain.gender or chain.nouns or " " in end.name)
    is_place = end.name.lower() in tree.lexicon.places  # "head of Europe"
    return not (is_person or is_place or end.links) and chain.group.confidence < _SURE_TYPE
