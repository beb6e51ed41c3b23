"""Keep the table `periods`, with when each lasting fact held, in step with the facts."""

import sqlite3
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from itertools import groupby
from operator import itemgetter
from typing import Any

import orjson

from kgbuild.identity import succession
from kgbuild.identity.periods import Stated, bounds_of, sightings
from kgbuild.identity.succession import Claim, team_of
from kgbuild.schema import Relation
from kgbuild.store.sql import QUOTE, column, run, to_json
from kgbuild.types.graph import DEFAULT_CONFIDENCE

_Ids = Collection[str]
# The questions read these, so they have bounds even if a user's schema does not call them temporal.
_CAREER = ("WORKS_AT", "HOLDS_OFFICE", "COLLEAGUE_OF", "STUDIED_AT")


def update(
    db: sqlite3.Connection, facts: _Ids, entities: _Ids, relations: Mapping[str, Relation]
) -> set[str]:
    """Follow a commit's changes to facts and entities. Returns the facts whose rows have changed.

    Those can be others than were given, since a death, a successor or a new type alters facts that
    stay the same.
    """
    seats = _update_claims(db, facts, entities)
    places = {place for place, _ in seats}
    people = {place for place, seat in seats if seat == succession.DEATH}
    indirect = """SELECT id FROM facts WHERE subject IN ?1
        UNION SELECT fact FROM periods WHERE object IN ?1
        UNION SELECT fact FROM claims WHERE place IN ?2
        UNION SELECT fact FROM periods WHERE object IN ?2 AND object_type = 'Location'
            AND team NOT NULL
        UNION SELECT fact FROM entities e CROSS JOIN periods ON object = e.id AND object_type < type
            WHERE e.id IN ?3
        UNION SELECT fact FROM entities e CROSS JOIN periods ON object = e.id AND object_type > type
            WHERE e.id IN ?3"""  # two ranges, as != would read all of a large employer's
    stale = {*facts, *column(db, indirect, people, places, entities)}
    lasting = [*_CAREER, *(name for name, relation in relations.items() if relation.temporal)]
    old = set(run(db, "SELECT * FROM periods WHERE fact IN ?", stale))
    new = set(_periods(db, _asserted(db, stale, lasting)))
    db.executemany("DELETE FROM periods WHERE fact = ?", [row[:1] for row in old - new])
    db.executemany(f"INSERT INTO periods VALUES (?{', ?' * 10})", sorted(new - old))
    return {row[0] for row in old ^ new}


def _asserted(
    db: sqlite3.Connection, facts: _Ids, relations: Collection[str], least: float = 0
) -> list[tuple[Any, ...]]:
    """Give the id, triple, qualifiers, statements and object's type of facts that have begun."""
    query = """SELECT f.id, subject, relation, object, qualifiers, type
        FROM facts f CROSS JOIN entities o ON o.id = object
        WHERE f.id IN ? AND relation IN ? AND confidence >= ?
            AND NOT negated AND modality IS NULL
            AND json_extract(qualifiers, '$.future') IS NULL"""
    rows = run(db, query, facts, relations, least).fetchall()
    statements = defaultdict(list)
    query = f"""SELECT fact, name, coalesce(date, ''), number, {QUOTE}, qualifiers
        FROM statements CROSS JOIN documents ON key = document WHERE fact IN ?
        ORDER BY name, number"""
    for fact, name, day, number, quote, details in run(db, query, (row[0] for row in rows)):
        statements[fact].append(Stated(name, day, number, quote, 1, None, orjson.loads(details)))
    found = []
    for *fact, details, kind in rows:
        said = orjson.loads(details)  # a fact of the user's may be its own only statement
        found.append(
            (*fact, said, statements[fact[0]] or [Stated("", "", 0, "", 1, None, said)], kind)
        )
    return found


def _periods(db: sqlite3.Connection, facts: list[tuple[Any, ...]]) -> Iterator[tuple[Any, ...]]:
    seats = _Seats(db, {end for fact in facts for end in (fact[1], fact[3])})
    for fact, subject, relation, target, said, statements, kind in facts:
        endings = seats.deaths[subject] + seats.deaths[target]
        if (days := seats.superseded[fact]) and all(days):  # with two posts, once both have passed
            endings.append(max(days))
        found = sightings(said, statements, endings)
        team = team_of(relation, kind, said.get("office", ""))
        seen = str(found.get("last_seen", "~"))
        handover = min((day for day in seats.handovers[target, team] if day > seen), default="")
        presumed = {"ended": True} if fact in seats.outnumbered else {}
        if bounds := bounds_of(said | found | presumed, handover):
            yield fact, target, kind, team, to_json(found), *bounds


class _Seats:
    """What follows from the claims at some places."""

    def __init__(self, db: sqlite3.Connection, places: set[str]) -> None:
        self.deaths: dict[str, list[str]] = defaultdict(list)  # by person; "" has no date
        self.superseded: dict[str, list[str]] = defaultdict(list)  # by fact; "" is still held
        self.handovers: dict[tuple[str, str | None], list[str]] = defaultdict(list)  # by team
        self.outnumbered: set[str] = set()
        query = """SELECT c.*, name FROM claims c CROSS JOIN entities ON id = holder
            WHERE place IN ? ORDER BY place, seat"""
        for (place, seat), rows in groupby(run(db, query, places), itemgetter(1, 2)):
            claims = {fact: (Claim(*claim), name) for fact, *claim, name in rows}
            rivals = succession.Seat(claims.values())
            for fact, (claim, name) in claims.items():
                if seat == succession.DEATH:
                    self.deaths[place].append(name if name[:4].isdecimal() else "")
                elif claim.last:
                    self.superseded[fact].append(day := rivals.ended_by(claim, name))
                    if seat in succession.HEADS:
                        self.handovers[place, team_of("HOLDS_OFFICE", "Location", seat)].append(day)
                elif claim.documents and rivals.is_outnumbered(claim, name):
                    self.outnumbered.add(fact)


def _update_claims(db: sqlite3.Connection, facts: _Ids, entities: _Ids) -> set[tuple[str, str]]:
    """Returns the places and seats at which a claim, or its holder's name, may have changed."""
    query = "SELECT place, seat FROM claims WHERE fact IN ? OR holder IN ?"
    before = run(db, query, facts, entities).fetchall()
    run(db, "DELETE FROM claims WHERE fact IN ?", facts)
    listed = _asserted(db, facts, succession.SEATED, DEFAULT_CONFIDENCE)
    claims = [(fact, *claim) for fact, *rest in listed for claim in succession.claims_of(*rest)]
    db.executemany(f"INSERT INTO claims VALUES (?{', ?' * len(Claim._fields)})", claims)
    return {*before, *(claim[1:3] for claim in claims)}
