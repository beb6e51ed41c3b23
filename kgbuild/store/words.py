"""Find which names and phrases the stored documents contribute to the graph."""

import sqlite3
from collections.abc import Iterable, Iterator

from kgbuild.store.sql import LISTED, listing

_STATED = "relation, speaker, json_extract(qualifiers, '$.place')"


def in_documents(db: sqlite3.Connection, documents: Iterable[str] | None) -> set[str]:
    """The names, phrases, predicates, speakers and places of these documents, or of all."""
    among = f"document IN (SELECT key FROM documents WHERE name IN {LISTED})"
    among, values = ("1", ()) if documents is None else (among, (listing(documents),))
    queries = (
        f"SELECT value FROM referents, json_each(names) WHERE {among}",
        f"""SELECT e.name, json_extract(p.profile, '$.key') FROM referents r
            LEFT JOIN entities e ON e.id = r.profile LEFT JOIN profiles p ON p.id = r.profile
            WHERE {among}""",
        f"SELECT DISTINCT {_STATED} FROM statements WHERE {among}",
    )
    return {word for query in queries for row in db.execute(query, values) for word in row if word}


def unused(db: sqlite3.Connection, words: set[str]) -> set[str]:
    """Those of the words that are no phrase, date, predicate, speaker or place in the graph."""
    # No index leads to these, so each table is read once.
    for query in (
        f"SELECT name FROM entities WHERE name IN {LISTED} AND type IN ('Concept', 'Time')",
        f"""SELECT DISTINCT {_STATED} FROM statements WHERE relation IN {LISTED}
            OR speaker IN {LISTED} OR json_extract(qualifiers, '$.place') IN {LISTED}""",
    ):
        if words:
            rows = db.execute(query, [listing(words)] * query.count("?"))
            words = words - {word for row in rows for word in row}
    return words


def texts(db: sqlite3.Connection, documents: Iterable[str]) -> Iterator[str]:
    query = f"SELECT text FROM documents CROSS JOIN texts ON document = key WHERE name IN {LISTED}"
    return (text for (text,) in db.execute(query, (listing(documents),)))
