"""Find candidates for `review` without reading a table whole. The caller looks closer."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import orjson

from kgbuild.store.sentences import up_to
from kgbuild.store.sql import LISTED, column, exists, listing
from kgbuild.types.graph import DEFAULT_CONFIDENCE, Node

_UNSETTLED = f"""f.relation = c.relation AND NOT f.negated AND f.modality IS NULL
    AND c.confidence >= {DEFAULT_CONFIDENCE} AND f.confidence >= {DEFAULT_CONFIDENCE}
    AND NOT EXISTS (SELECT 1 FROM rulings WHERE fact IN (f.id, c.id))
    AND NOT instr(f.qualifiers || c.qualifiers, 'added_by')"""
_SUREST = "ORDER BY min(c.confidence, f.confidence) + (f.relation GLOB '[A-Z]*') DESC, 1, 2 LIMIT ?"
_INDEXED = ("BORN_", "DIED_")  # how the relations in facts_of_lives begin


class Sized(NamedTuple):
    node: Node
    documents: int  # that mention it

    def largest_first(self) -> tuple[int, str]:
        return -self.documents, self.node.id


@dataclass(frozen=True, slots=True)
class Source:
    """A sentence to read, with what its document is known by."""

    document: str
    title: str | None
    date: str | None
    quote: str
    start: int
    end: int


def source(
    db: sqlite3.Connection, document: str, fact: str | None, entities: Iterable[str]
) -> Source | None:
    """The sentence of a document that states the fact, or else names one of the entities."""
    query = f"""SELECT key, title, date, coalesce(
            (SELECT min(start) FROM statements WHERE document = key AND +fact = ?),
            (SELECT json_extract(mentions, '$[0][0]') FROM referents r
                CROSS JOIN profiles p ON p.id = r.profile
                WHERE document = key AND +entity IN {LISTED} ORDER BY doubt DESC, 1), 0)
        FROM documents WHERE name = ?"""
    for key, title, date, offset in db.execute(query, (fact, listing(entities), document)):
        for sentence in up_to(db, key, offset, 1):
            return Source(document, title, date, sentence.text, sentence.start, sentence.end)
    return None


def sized(db: sqlite3.Connection, entities: Iterable[str]) -> dict[str, Sized]:
    query = f"""SELECT id, name, type, (SELECT sum(documents) FROM profiles WHERE entity = e.id)
        FROM entities e WHERE id IN {LISTED}"""
    rows = db.execute(query, (listing(entities),))
    return {node[0]: Sized(Node(*node), count) for *node, count in rows}


def first_document(db: sqlite3.Connection, entity: str) -> str:
    query = """SELECT coalesce(min(name), '') FROM profiles CROSS JOIN referents r ON r.profile = id
        CROSS JOIN documents ON key = document WHERE entity = ?"""
    return str(column(db, query, entity)[0])


def count_facts(db: sqlite3.Connection, entity: str) -> int:
    query = "SELECT count(*) FROM facts WHERE subject = ?1 OR object = ?1"
    return int(column(db, query, entity)[0])


def has_jobs(db: sqlite3.Connection, entity: str) -> bool:
    query = "SELECT 1 FROM facts WHERE (subject = ?1 OR object = ?1) AND relation = 'WORKS_AT'"
    return exists(db, query, entity)


def contradictions(
    db: sqlite3.Connection, single: Sequence[str], limit: int
) -> list[tuple[str, str]]:
    """Pairs of a fact and its denial, and of two objects of one subject and `single` relation."""
    denied = f"""SELECT f.id, c.id FROM facts c
            CROSS JOIN facts f ON (f.subject, f.object) = (c.subject, c.object) AND f.id != c.id
        WHERE (c.negated OR c.modality = 'denied') AND {_UNSETTLED}
            AND iif(c.negated, coalesce(c.modality, 'reported') = 'reported', 1) {_SUREST}"""
    is_indexed = all(name.startswith(_INDEXED) for name in single)
    rivals = f"""SELECT f.id, c.id FROM facts c
            CROSS JOIN facts f ON f.subject = c.subject AND f.object > c.object
        WHERE {f"substr(c.relation, 1, 5) IN {_INDEXED}" if is_indexed else 1}
            AND c.relation IN {LISTED} AND NOT c.negated AND c.modality IS NULL
            AND {_UNSETTLED} {_SUREST}"""
    return [*db.execute(denied, (limit,)), *db.execute(rivals, (listing(single), limit))]


def short_names(db: sqlite3.Connection, limit: int) -> Iterator[tuple[str, dict[str, int]]]:
    """The most used entity of each short name, with the documents of its possible hosts."""
    query = """SELECT entity, block, max(uses) FROM (
            SELECT entity, block, sum(documents) AS uses FROM profiles WHERE block IN (
                SELECT block FROM short_name_keys WHERE NOT instr(block, ' '))
            AND NOT instr((SELECT name FROM entities WHERE id = entity), ' ')
            GROUP BY 1, 2 HAVING uses > 1)
        GROUP BY block ORDER BY 3 DESC, 1 LIMIT ?"""
    hosts = """SELECT entity, sum(documents) FROM short_name_keys k
        CROSS JOIN profiles p ON p.id = k.profile WHERE entity != ? AND k.block = ? GROUP BY 1"""
    return ((row[0], dict(db.execute(hosts, row[:2]))) for row in db.execute(query, (limit,)))


def homonyms(db: sqlite3.Connection) -> list[str]:
    """The named entities that share their name with another."""
    query = """SELECT id FROM entities WHERE type NOT IN ('Concept', 'Time') AND name IN (
        SELECT name FROM entities WHERE type NOT IN ('Concept', 'Time')
        GROUP BY name HAVING count(*) > 1)"""
    return column(db, query)


def doubted(
    db: sqlite3.Connection, least: float, limit: int
) -> Iterator[tuple[Node, str, str, dict[str, float]]]:
    """The names that joined an entity with at least this doubt, those with most at stake first.

    A row has the entity, the name, the reason, and by document, the doubt times the mention and
    its facts of the schema. Each mention of a person is a case of its own.
    """
    query = f"""SELECT e.id, e.name, e.type, json_extract(p.profile, '$.name'), reason,
            json_group_object(d.name, doubt * (1 + (SELECT count(*) FROM statements
                WHERE document = key AND p.id IN (subject, object) AND relation GLOB '[A-Z]*'
                    AND confidence >= {DEFAULT_CONFIDENCE}))) AS stakes
        FROM profiles p INDEXED BY profiles_doubted CROSS JOIN entities e ON e.id = entity
            CROSS JOIN referents r ON r.profile = p.id CROSS JOIN documents d ON d.key = r.document
        WHERE doubt >= 0.05 AND doubt >= ? GROUP BY 1, 4, 5, iif(e.type = 'Person', p.id, '')"""
    query = f"""SELECT * FROM ({query})
        ORDER BY (SELECT sum(value) FROM json_each(stakes)) DESC, 1, 4, stakes LIMIT ?"""
    for *node, name, why, stakes in db.execute(query, (least, limit)).fetchall():
        ranked = sorted(orjson.loads(stakes).items(), key=lambda pair: (-pair[1], pair[0]))
        yield Node(*node), name, why, dict(ranked)


def documents_ruled_by(db: sqlite3.Connection, correction: str) -> set[str]:
    """The documents that state a fact to which a correction applies."""
    query = """SELECT d.name FROM rulings r CROSS JOIN statements s ON s.fact = r.fact
        CROSS JOIN documents d ON d.key = s.document WHERE r.correction = ?"""
    return set(column(db, query, correction))
