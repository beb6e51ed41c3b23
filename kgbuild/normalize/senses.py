"""Tells a schema's sense of a wording from an everyday one: a job from a visit."""

from kgbuild.extract.triples import Clause
from kgbuild.normalize.agreement import agreement_of
from kgbuild.normalize.chains import Chain
from kgbuild.normalize.dates import Period, time_words
from kgbuild.normalize.readings import active_key
from kgbuild.normalize.relations import Match
from kgbuild.syntax.clauses import is_infinitive
from kgbuild.syntax.tree import Node


def is_meant(clause: Clause, match: Match, roles: list[Node], period: Period) -> bool:
    """Does the rest of the clause leave the wording the sense that the schema gives it?"""
    if match.reading.role:
        return _fits_role(clause, match, match.reading.role)
    head = clause.head
    if match.relation.name == "WORKS_AT":
        if any(role.classes & {"outsider", "kin", "member"} for role in roles):
            return False  # "joined Acme as an investor"
        is_hired = (clause.passive or match.subject.node is head.child("obj")) and not roles
        person = match.subject.node
        if is_hired and any("independent" in n.classes for n in (person, *person.each("appos"))):
            return False  # "hired lawyer Jo Berg"
    if match.object.node is head.child("obj") and any(c.is_predicate for c in head.each("xcomp")):
        return False  # "directed Acme to pay"
    dates = [date for date in (period.start, period.end, period.time) if date]
    if match.weak:
        return bool(roles) or _is_lasting(clause, match, period, dates)
    if (
        not roles
        and active_key(clause) in clause.tree.lexicon.referrals
        and _takes_people_in(clause, match)
    ):
        return False  # "transferred to Yale University"
    is_direct = match.object.node.relation in ("obj", "conj") and not match.object.node.prepositions
    is_bare = match.relation.name in ("WORKS_AT", "MEMBER_OF") and not dates and not roles
    return not (is_bare and is_direct and match.phase != "ends" and _has_occasion(clause))


def _fits_role(clause: Clause, match: Match, role: Node) -> bool:
    target = match.object
    if match.relation.name == "CREATED":  # "the Berlin author" did not write Berlin
        return not (target.type == "Location" and target.node.is_owner)
    # A "business partner of Acme" is no partner in it.
    is_outsider = "outsider" in role.classes and not role.classes & {"leader", "staff"}
    is_at = target.node.preposition in clause.tree.lexicon.workplace_markers
    return is_at or not is_outsider or match.relation.name != "WORKS_AT"


def _is_lasting(clause: Clause, match: Match, period: Period, dates: list[str]) -> bool:
    """A visit has a day, and a job a month or a year."""
    is_long = any(len(date) < len("2024-03-05") for date in dates)
    if clause.head.child("cop"):  # "has been at Acme since 2019"
        return bool(period.start) and not _takes_people_in(clause, match)
    return is_long or (_is_transfer(clause) and not _takes_people_in(clause, match))


def _is_transfer(clause: Clause) -> bool:
    """ "moved from Acme to Beta", with no word of a trip: "by taxi", "on Monday", "and ate"."""
    places = [step.head.is_a("Organization") for step in clause.complements]
    words = {word.lower() for run in time_words(clause.times) for word in run}
    is_brief = bool(words) and words.isdisjoint(clause.tree.lexicon.long_times)
    goes_on = any(child.index > clause.head.index for child in clause.head.each("advcl", "conj"))
    return len(places) > 1 and all(places) and not is_brief and not goes_on


def _takes_people_in(clause: Clause, match: Match) -> bool:
    """Most of those who are at a school or a hospital do not work there."""
    place = match.object.thing
    if match.relation.name != "WORKS_AT" or not isinstance(place, Chain):
        return False
    return bool(agreement_of(clause.tree.lexicon.language).kinds_of(place) & {"school", "hospital"})


def _has_occasion(clause: Clause) -> bool:
    """ "joined the BBC | to discuss", "joined Acme | in a lawsuit", "led Acme | to believe"."""
    locatives = clause.tree.lexicon.locatives
    for child in clause.head.each("advcl", "obl"):
        if child.index < clause.head.index or child in clause.times or child.name or child.classes:
            continue
        is_in = any(marker.lower in locatives for marker in child.each("mark", "case"))
        if is_in or is_infinitive(child):
            return True
    return False
