"""Small helpers that the store's SQL statements share."""

import re
import sqlite3
import time
from collections.abc import Iterable
from typing import Any

import orjson

_LISTED = re.compile(r"\bIN (\?\d*)")
# The quote of a row of `statements`.
QUOTE = """iif(excerpt != '', excerpt,
    coalesce((SELECT text FROM sentences WHERE id = (document << 32) + start), ''))"""


def to_json(value: object) -> str:
    return orjson.dumps(value, option=orjson.OPT_SORT_KEYS).decode()


def storable(text: str) -> str:
    """Replace the lone surrogates that stand for a command line's bad bytes."""
    return text.encode(errors="replace").decode()


def run(db: sqlite3.Connection, query: str, *values: Any) -> sqlite3.Cursor:
    """Execute a statement. A collection of any size is bound as one JSON array, for `IN ?`."""
    if "IN ?" in query:
        query = _LISTED.sub(r"IN (SELECT value FROM json_each(\1))", query)
    bound = [v if v is None or isinstance(v, str | int | float) else to_json([*v]) for v in values]
    return db.execute(query, bound)


def where(conditions: dict[str, Any]) -> tuple[str, list[Any]]:
    """Join the conditions whose value is not None, and give their parameters."""
    given = {condition: value for condition, value in conditions.items() if value is not None}
    values = [value for condition, value in given.items() for _ in range(condition.count("?"))]
    return " AND ".join(given) or "1", values


def column(db: sqlite3.Connection, query: str, *values: Any) -> list[Any]:
    """The values of a query that has one column."""
    return [value for (value,) in run(db, query, *values)]


def exists(db: sqlite3.Connection, query: str, *values: Any) -> bool:
    return run(db, query, *values).fetchone() is not None


def document_key(db: sqlite3.Connection, name: str) -> int:
    return int(column(db, "SELECT key FROM documents WHERE name = ?", name)[0])


def log_changes(
    db: sqlite3.Connection, documents: Iterable[str], entities: Iterable[str], facts: Iterable[str]
) -> None:
    # Revisions follow the clock, so two copies of a file that go separate ways never share one.
    row = "SELECT max(?, coalesce(max(revision), 0) + 1), ?, ?, ? FROM changes"
    run(db, f"INSERT INTO changes {row}", time.time_ns() // 1000, documents, entities, facts)


def get_meta(db: sqlite3.Connection, key: str) -> str | None:
    return next(iter(column(db, "SELECT value FROM meta WHERE key = ?", key)), None)


def meta_object(db: sqlite3.Connection, key: str) -> dict[str, Any]:
    return dict(orjson.loads(get_meta(db, key) or "{}"))


def set_meta(db: sqlite3.Connection, key: str, value: str) -> None:
    db.execute("INSERT OR REPLACE INTO meta VALUES (?, ?)", (key, value))
