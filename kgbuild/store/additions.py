"""What the last ingest added."""

import sqlite3

from kgbuild.store.listings import statements_of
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


def facts(db: sqlite3.Connection, entity: str | None) -> list[str]:
    """The facts that only new sentences state, of all entities or of one."""
    query = f"""SELECT fact FROM {statements_of(entity)} JOIN additions USING (name)
        WHERE json_extract(evidence, '$[0]') NOT IN (SELECT value FROM json_each(kept))
        GROUP BY fact HAVING count(*) = (SELECT count(*) FROM statements WHERE fact = s.fact)"""
    return [fact for (fact,) in db.execute(query, {"entity": entity})]
