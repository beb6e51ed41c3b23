"""Small helpers that the store's SQL statements share."""

import sqlite3
import time
from collections.abc import Iterable
from typing import Any

import orjson

# Stands for a list that is bound, however long it is, as one parameter made by `listing`.
LISTED = "(SELECT value FROM json_each(?))"
# The quote of a row of `statements`.
QUOTE = """iif(excerpt != '', excerpt,
    coalesce((SELECT text FROM sentences WHERE id = (document << 32) + start), ''))"""


def to_json(value: object) -> str:
    return orjson.dumps(value, option=orjson.OPT_SORT_KEYS).decode()


def storable(text: str) -> str:
    """Replace the lone surrogates that stand for a command line's bad bytes."""
    return text.encode(errors="replace").decode()


def listing(values: Iterable[str] | Iterable[int]) -> str:
    return to_json(list(values))


def column(db: sqlite3.Connection, query: str, *values: object) -> list[Any]:
    """The values of a query that has one column."""
    return [value for (value,) in db.execute(query, values)]


def exists(db: sqlite3.Connection, query: str, *values: object) -> bool:
    return db.execute(query, values).fetchone() is not None


def document_key(db: sqlite3.Connection, name: str) -> int:
    return int(column(db, "SELECT key FROM documents WHERE name = ?", name)[0])


def log_changes(
    db: sqlite3.Connection, documents: Iterable[str], entities: Iterable[str], facts: Iterable[str]
) -> None:
    # Revisions follow the clock, so two copies of a file that go separate ways never share one.
    db.execute(
        "INSERT INTO changes SELECT max(?, coalesce(max(revision), 0) + 1), ?, ?, ? FROM changes",
        (time.time_ns() // 1000, listing(documents), listing(entities), listing(facts)),
    )


def get_meta(db: sqlite3.Connection, key: str) -> str | None:
    row = db.execute("SELECT value FROM meta WHERE key = ?", (key,)).fetchone()
    return row[0] if row else None


def meta_object(db: sqlite3.Connection, key: str) -> dict[str, Any]:
    return dict(orjson.loads(get_meta(db, key) or "{}"))


def set_meta(db: sqlite3.Connection, key: str, value: str) -> None:
    db.execute("INSERT OR REPLACE INTO meta VALUES (?, ?)", (key, value))
