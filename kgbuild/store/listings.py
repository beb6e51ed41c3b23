"""Ids and names for questions, filters, hints and completion."""

import sqlite3
from collections.abc import Iterable

from kgbuild.store.sql import LISTED, listing


def facts_citing(db: sqlite3.Connection, documents: Iterable[str]) -> list[str]:
    query = f"""SELECT DISTINCT fact FROM documents CROSS JOIN statements ON document = key
        WHERE name IN {LISTED}"""
    return _column(db, query, listing(documents))


def facts_like(db: sqlite3.Connection, fact: str) -> list[str]:
    """Other facts with the same subject, relation and object."""
    query = """SELECT o.id FROM facts f CROSS JOIN facts o USING (subject, relation, object)
        WHERE f.id = ? AND o.id != f.id"""
    return _column(db, query, fact)


def denied_elsewhere(db: sqlite3.Connection, facts: Iterable[str]) -> set[str]:
    """Those of the asserted facts whose subject, relation and object another sentence denies."""
    query = f"""SELECT f.id FROM facts f CROSS JOIN facts o USING (subject, relation, object)
        WHERE f.id IN {LISTED} AND NOT f.negated AND f.modality IS NULL
            AND iif(o.negated, o.modality IS NULL, o.modality = 'denied')
            -- "will not rehire her" says nothing against the job that she had.
            AND (json_extract(o.qualifiers, '$.future') IS NULL
                OR json_extract(f.qualifiers, '$.future'))"""
    return set(_column(db, query, listing(facts)))


def jobs_around(db: sqlite3.Connection, entities: Iterable[str]) -> list[str]:
    """Their ties, the jobs with them and with all that they are tied to, and everyone's death."""
    query = f"""WITH given AS (SELECT * FROM {LISTED}),
        ties AS (
            SELECT id, subject, object FROM facts
            WHERE subject IN given AND relation IN ('WORKS_AT', 'COLLEAGUE_OF')
                OR object IN given AND relation = 'COLLEAGUE_OF'),
        jobs AS (
            SELECT * FROM ties UNION SELECT id, subject, object FROM facts
            WHERE relation = 'WORKS_AT' AND object IN (
                SELECT * FROM given UNION SELECT subject FROM ties UNION SELECT object FROM ties))
        SELECT id FROM jobs UNION ALL SELECT id FROM facts INDEXED BY facts_of_lives
        WHERE substr(relation, 1, 5) IN ('BORN_', 'DIED_') AND relation IN ('DIED_ON', 'DIED_IN')
            AND subject IN (SELECT subject FROM jobs UNION SELECT object FROM ties)"""
    return _column(db, query, listing(entities))


def confirmation(db: sqlite3.Connection, fact: str) -> str | None:
    """The correction that rules on a fact which is still in the graph."""
    return min(_column(db, "SELECT correction FROM rulings WHERE fact = ?", fact), default=None)


def relations(db: sqlite3.Connection, entity: str | None = None) -> list[str]:
    """Those in use, in the whole graph or in one entity's facts."""
    if entity is None:
        return sorted(_column(db, "SELECT DISTINCT relation FROM facts"))
    query = "SELECT DISTINCT relation FROM facts WHERE subject = ?1 OR object = ?1"
    return sorted(_column(db, query, entity))


def identified(db: sqlite3.Connection) -> list[str]:
    """The entities that have identifiers."""
    return _column(db, "SELECT DISTINCT entity FROM identifiers")


def document_names(db: sqlite3.Connection) -> list[str]:
    return _column(db, "SELECT name FROM documents ORDER BY name")


def _column(db: sqlite3.Connection, query: str, *values: str) -> list[str]:
    return [value for (value,) in db.execute(query, values)]
