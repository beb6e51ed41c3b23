"""Where the documents mention things: the ends of statements, and entities."""

import sqlite3
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import orjson

from kgbuild.store.sql import LISTED, listing
from kgbuild.types.graph import Qualifiers

REFERENTS_OF = """referents
    WHERE profile IN (SELECT id FROM profiles WHERE entity = :entity UNION ALL SELECT :entity)"""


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
    rows = db.execute(
        f"""SELECT fact, d.name, json_extract(evidence, '$[0]'), qualifiers, d.key, subject, object,
            d.date
        FROM statements CROSS JOIN documents d ON d.key = document WHERE fact IN {LISTED}""",
        (listing(facts),),
    ).fetchall()
    # Asked for apart, since a long document has one long list for many statements.
    wanted = {(row[4], profile) for row in rows for profile in row[5:7]}
    ends = {
        (document, profile): StatementEnd(entity or profile, name, orjson.loads(mentions))
        for document, profile, entity, name, mentions in db.execute(
            """SELECT document, r.profile, entity, json_extract(p.profile, '$.name'), mentions
            FROM json_each(?) CROSS JOIN referents r
                ON document = json_extract(value, '$[0]')
                AND r.profile = json_extract(value, '$[1]')
            LEFT JOIN profiles p ON p.id = r.profile""",
            (orjson.dumps([*wanted]).decode(),),
        )
    }
    return {
        (fact, name, start): StatementContext(
            (ends[key, subject], ends[key, target]), orjson.loads(details), date
        )
        for fact, name, start, details, key, subject, target, date in rows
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
