"""Tells a schema's sense of a wording from an everyday one: a job from a visit."""

from kgbuild.extract.syntax import is_infinitive
from kgbuild.extract.tree import Node
from kgbuild.extract.triples import Clause
from kgbuild.normalize.dates import Period
from kgbuild.normalize.relations import Match


def is_meant(clause: Clause, match: Match, roles: list[Node], period: Period) -> bool:
    """Does the rest of the clause leave the wording the sense that the schema gives it?"""
    if match.reading.role:
        return True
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
    if match.weak and head.child("cop"):
        return bool(period.start)  # "has been at Acme since 2019"
    if match.weak:  # a visit has a day, a job a month or a year
        places = sum(step.head.is_a("Organization") for step in clause.complements)
        is_transfer = places > 1 and not _has_occasion(clause)
        return bool(roles) or is_transfer or any(len(date) < len("2024-03-05") for date in dates)
    is_direct = match.object.node.relation in ("obj", "conj") and not match.object.node.prepositions
    is_bare = match.relation.name in ("WORKS_AT", "MEMBER_OF") and not dates and not roles
    return not (is_bare and is_direct and match.phase != "ends" and _has_occasion(clause))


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
