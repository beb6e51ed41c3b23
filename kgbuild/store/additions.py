"""What the last ingest added."""

import sqlite3

import orjson

from kgbuild.store.sql import column, get_meta, listing, set_meta
from kgbuild.types.findings import Findings


def begin(db: sqlite3.Connection) -> None:
    """Forget the last ingest, unless it was interrupted, and this one finishes it."""
    if not get_meta(db, "ingesting"):
        db.execute("DELETE FROM additions")
    set_meta(db, "ingesting", "yes")


def finish(db: sqlite3.Connection) -> None:
    set_meta(db, "ingesting", "")


def note(db: sqlite3.Connection, findings: Findings) -> None:
    """Note a document that is about to be stored, if its text is new."""
    name, cited = findings.document.name, (said.evidence for said in findings.statements)
    query = "SELECT text FROM documents CROSS JOIN texts ON document = key WHERE name = ?"
    if (earlier := "".join(column(db, query, name))) != findings.document.text:
        kept = {evidence.start for evidence in cited if evidence.quote in earlier}
        db.execute("INSERT OR REPLACE INTO additions VALUES (?, ?)", (name, listing(sorted(kept))))


def documents(db: sqlite3.Connection) -> dict[str, set[int]]:
    """The new and edited documents, each with the offsets of the quotes that are not new."""
    query = "SELECT name, kept FROM additions"
    return {name: set(orjson.loads(kept)) for name, kept in db.execute(query)}
