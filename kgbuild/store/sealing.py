"""Keep the words of removed documents out of the corrections.

A hash stands for them, so that a correction wakes again when a document brings them back.
"""

import sqlite3
from collections.abc import Iterable

from kgbuild.corrections import rules
from kgbuild.corrections.records import KINDS
from kgbuild.corrections.rules import Rule
from kgbuild.identity.spelling import folded
from kgbuild.store import rulebook
from kgbuild.store.bearers import bearing
from kgbuild.store.sql import LISTED, listing

_STATED = "relation, speaker, json_extract(qualifiers, '$.place')"


def words_in(db: sqlite3.Connection, documents: Iterable[str] | None) -> set[str]:
    """All that a correction can have taken from these documents, or from any."""
    among = (
        "1"
        if documents is None
        else f"document IN (SELECT key FROM documents WHERE name IN {LISTED})"
    )
    values = () if documents is None else (listing(documents),)
    queries = (
        f"SELECT value FROM referents, json_each(names) WHERE {among}",
        f"""SELECT e.name, json_extract(p.profile, '$.key') FROM referents r
            LEFT JOIN entities e ON e.id = r.profile LEFT JOIN profiles p ON p.id = r.profile
            WHERE {among}""",
        f"SELECT DISTINCT {_STATED} FROM statements WHERE {among}",
    )
    return {word for query in queries for row in db.execute(query, values) for word in row if word}


def seal(db: sqlite3.Connection, documents: set[str], words: set[str]) -> None:
    """After documents with these words have left. What remains elsewhere stays readable."""
    held = _held(db, f"kind IN {LISTED}", listing(KINDS))
    taken = {
        word
        for rule in held.values()
        for word in rules.words_of(rule)
        # A correction may quote an earlier version of its document.
        if word in words or not documents.isdisjoint(rules.documents_of(rule))
    }
    gone = _absent(db, {word for word in taken if not rules.is_sealed(word)})
    _reword(db, held, {word: rules.seal(word) for word in gone})


def unseal(db: sqlite3.Connection, documents: Iterable[str] | None) -> dict[str, Rule]:
    """Returns the rules in force that have regained words from these documents, or from any."""
    if not (held := _held(db, "sealed")):
        return {}
    changed = _reword(db, held, {rules.seal(word): word for word in words_in(db, documents)})
    return rulebook.with_ids(db, changed)


def _held(db: sqlite3.Connection, condition: str, *values: object) -> dict[str, Rule]:
    """Also those that have been replaced."""
    rows = db.execute(f"SELECT id, rule FROM corrections WHERE {condition}", values)
    return {identifier: rulebook.parsed(text) for identifier, text in rows}


def _reword(db: sqlite3.Connection, held: dict[str, Rule], new: dict[str, str]) -> list[str]:
    changed = {
        identifier: rules.reworded(rule, lambda word: new.get(word, word))
        for identifier, rule in held.items()
        if not new.keys().isdisjoint(rules.words_of(rule))
    }
    rulebook.write(db, changed)
    return [*changed]


def _absent(db: sqlite3.Connection, words: set[str]) -> set[str]:
    named = "SELECT 1 FROM names WHERE folded = ? AND documents"
    words = {w for w in words if not (db.execute(named, (folded(w),)).fetchone() or bearing(db, w))}
    # No index leads to these, so each table is read once.
    for query in (
        f"SELECT name FROM entities WHERE name IN {LISTED} AND type IN ('Concept', 'Time')",
        f"""SELECT DISTINCT {_STATED} FROM statements WHERE relation IN {LISTED}
            OR speaker IN {LISTED} OR json_extract(qualifiers, '$.place') IN {LISTED}""",
    ):
        if words:
            rows = db.execute(query, [listing(words)] * query.count("?"))
            words -= {word for row in rows for word in row}
    return words
