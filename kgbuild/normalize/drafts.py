"""What one clause states: schema relations where a wording fits, and open ones for the rest."""

from collections.abc import Iterator
from dataclasses import dataclass

from kgbuild.extract.triples import Clause, Complement, Triple, within_object
from kgbuild.languages.lexicon import PEOPLE, ROLES
from kgbuild.normalize.ends import End, Ends
from kgbuild.normalize.open_relations import is_place, open_relation
from kgbuild.normalize.qualifiers import event_qualifiers, periods_of, role_name, state_qualifiers
from kgbuild.normalize.readings import (
    Ascription,
    Reading,
    ascription_of,
    mutual_readings,
    role_readings,
    verb_readings,
)
from kgbuild.normalize.relations import Match, Matcher
from kgbuild.normalize.senses import is_meant
from kgbuild.schema import Phase
from kgbuild.syntax.stance import Stance, modified
from kgbuild.syntax.tree import Node, Tree


@dataclass(slots=True)
class Draft:
    """A statement whose ends are not yet numbered."""

    clause: Clause
    subject: End
    relation: str
    object: End
    stance: Stance
    qualifiers: dict[str, str | bool]
    certainty: float
    phase: Phase | None = None  # only of relations that hold for a period


@dataclass(frozen=True, slots=True)
class Drafter:
    matcher: Matcher
    ends: Ends
    today: str | None

    def drafts(self, clause: Clause) -> Iterator[Draft]:
        ascription = ascription_of(clause)
        matches = list(self._matches(clause, ascription))
        used: set[Node] = set()
        for triple, match in _without_rivals(matches):
            for draft in self._schema_drafts(clause, triple, match, ascription):
                used.update(step.head for step in triple.path[-1 if match.loose else 0 :])
                used.update(role.head for role in (ascription.roles if ascription else ()))
                yield draft
        for triple in clause.triples:
            is_free = used.isdisjoint(step.head for step in triple.path)
            if is_free and (rest := self._open_draft(clause, triple)):
                yield rest

    def _matches(self, clause: Clause, role: Ascription | None) -> Iterator[tuple[Triple, Match]]:
        if clause.subjects[1:] and all(_is_circumstance(t, role) for t in clause.triples):
            for mutual in mutual_readings(clause, role):
                match = self.matcher.match(clause.tree, mutual, self.ends)
                if match and match.relation.symmetric:
                    partner = Complement(mutual.right, times=clause.times)
                    yield Triple(mutual.left, (partner,), clause.stance), match
        for triple in (t for plain in clause.triples for t in within_object(clause, plain)):
            if role and triple.path[-1] in role.roles and (job := self._unsaid_job(triple, role)):
                yield triple, job
            readings = [*role_readings(clause, triple, role)] if role else []
            readings += verb_readings(clause, triple)
            if role and triple.path[-1] in role.roles and _names_a_class(triple.path[-1]):
                holder = role.holder or triple.subject
                copula = [clause.tree.lexicon.copula]
                readings.append(Reading(holder, copula, triple.object, triple.object, role.phase))
            for reading in readings:
                if match := self.matcher.match(clause.tree, reading, self.ends):
                    yield triple, match
                    break

    def _unsaid_job(self, triple: Triple, ascription: Ascription) -> Match | None:
        """ "Chief executive Jo Berg", in a text about Acme."""
        holder, title = ascription.holder or triple.subject, triple.object
        person, host = self.ends.named(holder), self.ends.host(title)
        if not person or not host or person.type != "Person":
            return None
        reading = Reading(holder, [], title, title)
        return Match(
            self.matcher.relations["WORKS_AT"], person, host, ascription.phase, reading, False
        )

    def _schema_drafts(
        self, clause: Clause, triple: Triple, match: Match, ascription: Ascription | None
    ) -> Iterator[Draft]:
        relation, stance = match.relation, triple.stance
        if match.phase == "ends" and not stance.asserted:
            return  # "did not leave" is no denial of the job
        roles = _roles(match, ascription)
        for role in roles:
            stance = modified(clause.tree, role, stance)
        if clause.head.is_implied and not match.reading.role:
            stance = stance.under(_effect_before(clause.tree, triple.object))
        titles = [role for role in roles if role.classes & ROLES or not role.classes]
        times = _times(triple, ascription)
        for period in periods_of(clause, times, self.today):
            if not is_meant(clause, match, roles, period):
                continue
            if relation.temporal:
                said = state_qualifiers(clause, match.phase, period, stance, times, self.today)
            elif relation.single or match.reading.role:
                said = {"ended": True} if stance.ceased or match.phase == "ends" else {}
            else:
                said = event_qualifiers(clause, period, stance)
            if titles and relation.name in ("WORKS_AT", "MEMBER_OF"):
                said["role"] = "; ".join(role_name(clause.tree, title) for title in titles)
            if match.retyped:
                chain, kind = match.retyped
                chain.type = kind
            fact = (match.subject, relation.name, match.object)
            phase = match.phase if relation.temporal else None
            yield Draft(clause, *fact, stance, said, match.certainty, phase)

    def _open_draft(self, clause: Clause, triple: Triple) -> Draft | None:
        found = open_relation(clause, triple, self.ends)
        if found is None:
            return None
        last, stance = triple.path[-1], triple.stance
        period = periods_of(clause, last.times, self.today)[0]
        qualifiers = event_qualifiers(clause, period, stance)
        for other in clause.complements if not last.markers else ():
            if is_place(clause, other) and (place := self.ends.named(other.head)):
                qualifiers["place"] = place.name
        return Draft(
            clause, found.subject, found.name, found.object, stance, qualifiers, found.certainty
        )


def _roles(match: Match, ascription: Ascription | None) -> list[Node]:
    """The "CEO" of "is CEO of Acme", or the "engineer" of "joined Acme as an engineer"."""
    if match.reading.role:
        return [match.reading.role]
    if ascription and match.relation.name in ("WORKS_AT", "MEMBER_OF"):
        return [role.head for role in ascription.roles if not role.head.name]
    if match.relation.name == "WORKS_AT" and match.object.node.parent is match.subject.node:
        titles = match.subject.node.each("appos")  # "Professor Jo Berg of Yale"
        return [t for t in titles if t.classes & {"leader", "staff"} and _is_unplaced(t)][:1]
    return []


def _effect_before(tree: Tree, place: Node) -> str | None:
    """The "formerly" of "Jo Berg, formerly of Acme"."""
    adverb = tree.before(place.prepositions[0]) if place.prepositions else None
    return tree.lexicon.role_modifiers.get(adverb.lower) if adverb else None


def _is_unplaced(title: Node) -> bool:
    return not any(child.is_named or child.is_owner for child in title.children)


def _names_a_class(role: Complement) -> bool:
    """ "works as a nurse" does; "comes as a surprise" does not."""
    return not role.markers or not role.head.classes.isdisjoint(PEOPLE)


def _is_circumstance(triple: Triple, ascription: Ascription | None) -> bool:
    """Anything but a third party, who would make "Jo and Ann are sisters of Eva" another matter."""
    if triple.object.is_a("Time", "Location", "Organization"):
        return True
    return ascription is not None and triple.path[-1] in ascription.roles


def _times(triple: Triple, ascription: Ascription | None) -> list[Node]:
    """The clause's time phrases, and those that the parser hung on the path's or role's nouns."""
    times = [time for step in triple.path for time in step.times]
    for role in ascription.roles if ascription else ():
        times += [time for time in role.times if time.parent is role.head]
    return times


def _without_rivals(matches: list[tuple[Triple, Match]]) -> Iterator[tuple[Triple, Match]]:
    """A role belongs to the organisation named nearest to it, and is then no class of its own.

    "Acme named Jo CEO of Beta" puts Jo at Beta only.
    """
    placed = {
        m.reading.role
        for triple, m in matches
        if m.object.is_named or m.subject.node is triple.object
    }
    owned = {m.reading.role for triple, m in matches if triple.path[-1].nested} - {None}
    employs = any(match.relation.name == "WORKS_AT" for _, match in matches)
    beats = _beats(matches)
    for triple, match in matches:
        if triple.object in beats:
            continue
        if match.relation.object == ("Concept",):
            if triple.object in placed or (employs and triple.path[-1].markers):
                continue
        elif match.reading.role in owned and not triple.path[-1].nested:
            continue
        yield triple, match


def _beats(matches: list[tuple[Triple, Match]]) -> set[Node]:
    """In "Reuters' Tesla correspondent" and "Tesla analyst Jo of Acme", Tesla is the topic."""
    jobs = [match for _, match in matches if match.relation.name == "WORKS_AT"]
    beats = set()
    for job in jobs:
        owner, role = job.object.node, job.reading.role
        if role and owner.relation == "compound" and "leader" not in role.classes:
            named = (*role.each("nmod"), *job.subject.node.each("nmod"))
            if any(node.is_a("Organization") for node in named):
                beats.add(owner)
    return beats
