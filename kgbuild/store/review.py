"""Find candidates for `review` without reading a table whole. The caller looks closer."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import orjson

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


class Job(NamedTuple):
    fact: str
    employer: Node
    documents: list[str]
    ties: list[str]  # of the person, in those documents


def sized(db: sqlite3.Connection, entities: Iterable[str]) -> dict[str, Sized]:
    query = f"""SELECT id, name, type, (SELECT sum(documents) FROM profiles WHERE entity = e.id)
        FROM entities e WHERE id IN {LISTED}"""
    rows = db.execute(query, (listing(entities),))
    return {node[0]: Sized(Node(*node), count) for *node, count in rows}


def first_documents(db: sqlite3.Connection, entity: str, limit: int) -> tuple[str, ...]:
    query = """SELECT DISTINCT name FROM profiles CROSS JOIN referents r ON r.profile = id
        CROSS JOIN documents ON key = document WHERE entity = ? ORDER BY name LIMIT ?"""
    return tuple(column(db, query, entity, limit))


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


def short_names(db: sqlite3.Connection, limit: int) -> dict[str, dict[str, int]]:
    """The most used entities with a short name, each with the documents of its possible hosts."""
    query = """SELECT entity, block FROM profiles s WHERE block IN (
            SELECT block FROM short_name_keys WHERE NOT instr(block, ' '))
        AND NOT instr((SELECT name FROM entities WHERE id = entity), ' ')
        GROUP BY 1, 2 HAVING sum(documents) > 1 ORDER BY sum(documents) DESC, 1 LIMIT ?"""
    hosts = """SELECT entity, sum(documents) FROM short_name_keys k
        CROSS JOIN profiles p ON p.id = k.profile WHERE entity != ? AND k.block = ? GROUP BY 1"""
    return {row[0]: dict(db.execute(hosts, row)) for row in db.execute(query, (limit,)).fetchall()}


def homonyms(db: sqlite3.Connection) -> list[str]:
    """The named entities that share their name with another."""
    query = """SELECT id FROM entities WHERE type NOT IN ('Concept', 'Time') AND name IN (
        SELECT name FROM entities WHERE type NOT IN ('Concept', 'Time')
        GROUP BY name HAVING count(*) > 1)"""
    return column(db, query)


def doubted(
    db: sqlite3.Connection, least: float, limit: int
) -> Iterator[tuple[Node, str, str, int, float, tuple[str, ...]]]:
    """The names that joined an entity with at least this doubt, those with most at stake first.

    A row has the entity, the name, the reason, the number of documents, that times the doubt,
    and the documents.
    """
    query = """SELECT e.id, e.name, e.type, json_extract(p.profile, '$.name'), reason, count(*),
            sum(doubt), json_group_array(d.name)
        FROM profiles p INDEXED BY profiles_doubted CROSS JOIN entities e ON e.id = entity
            CROSS JOIN referents r ON r.profile = p.id CROSS JOIN documents d ON d.key = document
        WHERE doubt >= 0.05 AND doubt >= ? GROUP BY 1, 4, 5 ORDER BY 7 DESC, 1, 4 LIMIT ?"""
    for *node, name, why, number, at_stake, documents in db.execute(
        query, (least, limit)
    ).fetchall():
        yield Node(*node), name, why, number, at_stake, tuple(sorted(orjson.loads(documents)))


def most_profiles(db: sqlite3.Connection, limit: int) -> list[str]:
    query = """SELECT entity FROM profiles GROUP BY entity HAVING count(*) > 1
        ORDER BY count(*) DESC, entity LIMIT ?"""
    return column(db, query, limit)


def present_jobs(db: sqlite3.Connection, person: str) -> list[Job]:
    """Those that no correction touches, the surest first."""
    rows = db.execute(
        f"""SELECT f.id, e.id, e.name, e.type, json_group_array(DISTINCT d.name),
            json_group_array(DISTINCT tie.value) FROM facts f
            CROSS JOIN entities e ON e.id = f.object CROSS JOIN statements s ON s.fact = f.id
            CROSS JOIN documents d ON d.key = s.document CROSS JOIN profiles p ON p.id = s.subject
            CROSS JOIN json_each(p.profile, '$.ties') tie
        WHERE f.subject = ? AND f.relation = 'WORKS_AT' AND NOT f.negated AND f.modality IS NULL
            AND f.confidence >= {DEFAULT_CONFIDENCE} AND e.type = 'Organization'
            AND NOT instr(f.qualifiers, '"end') AND NOT instr(f.qualifiers, '"future"')
            AND f.id NOT IN (SELECT fact FROM rulings) AND p.found = p.entity
        GROUP BY f.id ORDER BY f.confidence DESC, e.name, f.id""",
        (person,),
    )
    return [
        Job(fact, Node(*node), sorted(orjson.loads(documents)), sorted(orjson.loads(ties)))
        for fact, *node, documents, ties in rows
    ]


def documents_ruled_by(db: sqlite3.Connection, correction: str) -> set[str]:
    """The documents that state a fact to which a correction applies."""
    query = """SELECT d.name FROM rulings r CROSS JOIN statements s ON s.fact = r.fact
        CROSS JOIN documents d ON d.key = s.document WHERE r.correction = ?"""
    return set(column(db, query, correction))
