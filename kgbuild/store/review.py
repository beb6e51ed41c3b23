"""Find candidates for `review` without reading a table whole. The caller looks closer."""

import sqlite3
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import orjson

from kgbuild.identity.profiles import Profile, stored_profile
from kgbuild.store.sql import LISTED, column, exists, listing
from kgbuild.types.graph import DEFAULT_CONFIDENCE, Node

_UNSETTLED = f"""f.relation = c.relation AND NOT f.negated AND f.modality IS NULL
    AND c.confidence >= {DEFAULT_CONFIDENCE} AND f.confidence >= {DEFAULT_CONFIDENCE}
    AND NOT EXISTS (SELECT 1 FROM rulings WHERE fact IN (f.id, c.id))"""
_SUREST = "ORDER BY min(c.confidence, f.confidence) + (f.relation GLOB '[A-Z]*') DESC, 1, 2 LIMIT ?"
_INDEXED = ("BORN_", "DIED_")  # how the relations in facts_of_lives begin


class Sized(NamedTuple):
    node: Node
    documents: int  # that mention it

    def largest_first(self) -> tuple[int, str]:
        return -self.documents, self.node.id


def sized(db: sqlite3.Connection, entities: Iterable[str]) -> dict[str, Sized]:
    query = f"""SELECT id, name, type, (SELECT sum(documents) FROM profiles WHERE entity = e.id)
        FROM entities e WHERE id IN {LISTED}"""
    rows = db.execute(query, (listing(entities),))
    return {node[0]: Sized(Node(*node), count) for *node, count in rows}


def first_documents(db: sqlite3.Connection, profiles: Iterable[str], limit: int) -> tuple[str, ...]:
    query = f"""SELECT DISTINCT name FROM referents CROSS JOIN documents ON key = document
        WHERE profile IN {LISTED} ORDER BY name LIMIT ?"""
    return tuple(column(db, query, listing(profiles), limit))


def has_jobs(db: sqlite3.Connection, entity: str) -> bool:
    query = "SELECT 1 FROM facts WHERE (subject = ?1 OR object = ?1) AND relation = 'WORKS_AT'"
    return exists(db, query, entity)


def denied_facts(db: sqlite3.Connection, limit: int) -> list[tuple[str, str]]:
    """Pairs of a fact and its denial, the surest first."""
    query = f"""SELECT f.id, c.id FROM facts c
            CROSS JOIN facts f ON (f.subject, f.object) = (c.subject, c.object) AND f.id != c.id
        WHERE (c.negated OR c.modality = 'denied') AND {_UNSETTLED}
            AND iif(c.negated, coalesce(c.modality, 'reported') = 'reported', 1) {_SUREST}"""
    return db.execute(query, (limit,)).fetchall()


def rival_facts(
    db: sqlite3.Connection, relations: Sequence[str], limit: int
) -> list[tuple[str, str]]:
    """Pairs of facts that give one subject two objects of one of these relations."""
    is_indexed = all(name.startswith(_INDEXED) for name in relations)
    query = f"""SELECT f.id, c.id FROM facts c
            CROSS JOIN facts f ON f.subject = c.subject AND f.object > c.object
        WHERE {f"substr(c.relation, 1, 5) IN {_INDEXED}" if is_indexed else 1}
            AND c.relation IN {LISTED} AND NOT c.negated AND c.modality IS NULL
            AND {_UNSETTLED} {_SUREST}"""
    return db.execute(query, (listing(relations), limit)).fetchall()


def shared_blocks(db: sqlite3.Connection, limit: int) -> list[tuple[str, str]]:
    """The entity and block of much used profiles whose block is also a name of another entity."""
    query = """SELECT entity, block FROM profiles s WHERE id IN (
            SELECT id FROM profiles WHERE documents > 1 ORDER BY documents DESC LIMIT ?)
        AND (EXISTS (SELECT 1 FROM short_name_keys WHERE block = s.block AND tie = '')
            OR EXISTS (SELECT 1 FROM names n CROSS JOIN profiles p ON p.id = n.profile
                WHERE n.folded = s.block AND p.entity != s.entity))"""
    return db.execute(query, (limit,)).fetchall()


def other_uses(
    db: sqlite3.Connection, short: Node, name: str, block: str, initials: bool
) -> dict[str, int]:
    """How many documents use a short name for each other entity. Initials that fit count as one."""
    query = """SELECT entity, sum(n.documents)
        FROM names n CROSS JOIN profiles p ON p.id = n.profile
        WHERE n.folded = ?1 AND p.block != ?2 AND entity != ?3 GROUP BY 1
        UNION ALL SELECT entity, 1 FROM short_name_keys f CROSS JOIN profiles p ON p.id = f.profile
        WHERE (f.block, f.type, f.tie) = (?2, ?4, '') AND entity != ?3 AND ?5 ORDER BY 2"""
    return dict(db.execute(query, (name, block, short.id, short.type, initials)))


def homonyms(db: sqlite3.Connection) -> list[str]:
    """The named entities that share their name with another."""
    query = """SELECT id FROM entities WHERE type NOT IN ('Concept', 'Time') AND name IN (
        SELECT name FROM entities WHERE type NOT IN ('Concept', 'Time')
        GROUP BY name HAVING count(*) > 1)"""
    return column(db, query)


def guessed_merges(
    db: sqlite3.Connection, also: str, limit: int
) -> list[tuple[str, str, str, int, list[str]]]:
    """Names that joined an entity with no equal name or shared tie, or for the reason `also`.

    A row has the entity, the name, the reason, the number of documents and the profiles.
    """
    query = """SELECT entity, json_extract(profile, '$.name'), reason, sum(documents),
            json_group_array(id)
        FROM profiles WHERE reason NOT IN ('', 'same name') AND instr(reason, 'a shared tie') = 0
            AND documents AND (reason NOT LIKE 'same name%' OR reason = ?)
        GROUP BY 1, 2, 3 ORDER BY 4 DESC, 1, 2 LIMIT ?"""
    return [(*row[:4], orjson.loads(row[4])) for row in db.execute(query, (also, limit))]


def most_profiles(db: sqlite3.Connection, limit: int) -> list[str]:
    query = """SELECT entity FROM profiles GROUP BY entity HAVING count(*) > 1
        ORDER BY count(*) DESC, entity LIMIT ?"""
    return column(db, query, limit)


def present_jobs(db: sqlite3.Connection, person: str) -> list[tuple[str, str, Profile, Node]]:
    """The fact, document, profile and employer of each statement that no correction touches."""
    rows = db.execute(
        f"""SELECT f.id, d.name, p.profile, e.id, e.name, e.type FROM facts f
            CROSS JOIN entities e ON e.id = f.object CROSS JOIN statements s ON s.fact = f.id
            CROSS JOIN documents d ON d.key = s.document CROSS JOIN profiles p ON p.id = s.subject
        WHERE f.subject = ? AND f.relation = 'WORKS_AT' AND NOT f.negated AND f.modality IS NULL
            AND f.confidence >= {DEFAULT_CONFIDENCE} AND e.type = 'Organization'
            AND NOT instr(f.qualifiers, '"end') AND NOT instr(f.qualifiers, '"future"')
            AND f.id NOT IN (SELECT fact FROM rulings) AND p.found = p.entity
        ORDER BY f.confidence DESC, f.id, d.name""",
        (person,),
    )
    return [(fact, name, stored_profile(text), Node(*node)) for fact, name, text, *node in rows]


def documents_ruled_by(db: sqlite3.Connection, correction: str) -> set[str]:
    """The documents that state a fact to which a correction applies."""
    query = """SELECT d.name FROM rulings r CROSS JOIN statements s ON s.fact = r.fact
        CROSS JOIN documents d ON d.key = s.document WHERE r.correction = ?"""
    return set(column(db, query, correction))
