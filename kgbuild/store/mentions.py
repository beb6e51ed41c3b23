"""Where the documents mention things, and in which words."""

import sqlite3
from collections.abc import Collection, Iterable, Iterator
from functools import cache
from typing import Any, NamedTuple

import orjson

from kgbuild.store.sql import QUOTE, run, where
from kgbuild.types.graph import Qualifiers

REFERENTS_OF = """referents
    WHERE profile IN (SELECT id FROM profiles WHERE entity = :entity UNION ALL SELECT :entity)"""
_STATED = "relation, speaker, json_extract(qualifiers, '$.place')"


class StatementEnd(NamedTuple):
    """A statement's subject or object, as its document knows it."""

    entity: str
    name: str | None  # the document's fullest name for it, if it is named
    mentions: list[list[int]]  # offsets, in order


class StatementContext(NamedTuple):
    ends: tuple[StatementEnd, StatementEnd]  # a symmetric fact may have them the other way round
    qualifiers: Qualifiers
    date: str | None  # the document's


class Place(NamedTuple):
    key: int
    document: str
    start: int
    end: int


def statements(
    db: sqlite3.Connection, facts: Iterable[str]
) -> dict[tuple[str, str, int], StatementContext]:
    """The statements of these facts, keyed by fact id, document name and start of the quote."""
    referent = """SELECT coalesce(entity, ?2), json_extract(p.profile, '$.name'), mentions
        FROM referents r LEFT JOIN profiles p ON id = ?2 WHERE document = ?1 AND r.profile = ?2"""

    @cache  # a long document has one long list for many statements
    def end(key: int, profile: str) -> StatementEnd:
        row = run(db, referent, key, profile).fetchone()  # the user's own facts have none
        entity, name, mentions = row or (profile, None, "[]")
        return StatementEnd(entity, name, orjson.loads(mentions))

    query = """SELECT fact, name, start, qualifiers, key, subject, object, date
        FROM statements CROSS JOIN documents ON key = document WHERE fact IN ?"""
    return {
        (fact, name, start): StatementContext((end(key, a), end(key, b)), orjson.loads(said), date)
        for fact, name, start, said, key, a, b, date in run(db, query, facts)
    }


def of_entity(db: sqlite3.Connection, entity: str) -> Iterator[Place]:
    """An entity's mentions: each document's first, then each one's second, and so on."""
    rows = db.execute(
        f"""SELECT d.key, d.name, json_extract(m.value, '$[0]'), json_extract(m.value, '$[1]')
        FROM (SELECT document, mentions FROM {REFERENTS_OF}) r
            CROSS JOIN documents d ON d.key = r.document, json_each(r.mentions) m
        ORDER BY m.key, d.name""",
        {"entity": entity},
    )
    return map(Place._make, rows)


def in_document(db: sqlite3.Connection, name: str, only: str | None) -> list[tuple[str, Place]]:
    """A document's mentions in order, each with its entity's id: of all entities, or of one."""
    query = """SELECT coalesce(entity, r.profile) AS own, d.key, d.name,
            json_extract(m.value, '$[0]'), json_extract(m.value, '$[1]')
        FROM documents d CROSS JOIN referents r ON document = d.key
            LEFT JOIN profiles p ON p.id = r.profile, json_each(mentions) m
        WHERE d.name = ? AND own = coalesce(?, own) ORDER BY 4, 5 DESC"""
    return [(entity, Place(*place)) for entity, *place in run(db, query, name, only)]


def citations(db: sqlite3.Connection, document: str, least: float) -> list[Any]:
    """In order, each statement's start, quote, end, page, ends and types, fact and confidence."""
    query = f"""SELECT start, {QUOTE}, stop, json_extract(evidence, '$[6]'),
            s.id, s.type, o.id, o.type, fact, statements.confidence
        FROM documents d CROSS JOIN statements ON document = key CROSS JOIN facts f ON f.id = fact
            CROSS JOIN entities s ON s.id = f.subject CROSS JOIN entities o ON o.id = f.object
        WHERE d.name = ? AND f.confidence >= ? ORDER BY 1, 2, number"""
    return run(db, query, document, least).fetchall()


def words_in(db: sqlite3.Connection, documents: Collection[str] | None) -> set[str]:
    """The names, phrases, predicates, speakers and places of these documents, or of all."""
    among, values = where({"document IN (SELECT key FROM documents WHERE name IN ?)": documents})
    queries = (
        f"SELECT value FROM referents, json_each(names) WHERE {among}",
        f"""SELECT e.name, json_extract(p.profile, '$.key') FROM referents r
            LEFT JOIN entities e ON e.id = r.profile LEFT JOIN profiles p ON p.id = r.profile
            WHERE {among}""",
        f"SELECT DISTINCT {_STATED} FROM statements WHERE {among}",
    )
    return {word for query in queries for row in run(db, query, *values) for word in row if word}


def unused_words(db: sqlite3.Connection, words: set[str]) -> set[str]:
    """Those of the words that are no phrase, date, predicate, speaker or place in the graph."""
    # No index leads to these, so each table is read once.
    for query in (
        "SELECT name FROM entities WHERE name IN ? AND type IN ('Concept', 'Time')",
        f"""SELECT DISTINCT {_STATED} FROM statements
            WHERE relation IN ?1 OR speaker IN ?1 OR json_extract(qualifiers, '$.place') IN ?1""",
    ):
        words = words and words.difference(*run(db, query, words))
    return words


def texts_of(db: sqlite3.Connection, documents: Iterable[str]) -> Iterator[str]:
    query = "SELECT text FROM documents CROSS JOIN texts ON document = key WHERE name IN ?"
    return (text for (text,) in run(db, query, documents))
