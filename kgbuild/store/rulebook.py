"""The table of corrections, which holds the rows of the list of known entities too."""

import sqlite3
from collections.abc import Iterable

import orjson

from kgbuild.corrections import rules
from kgbuild.corrections.records import KINDS, from_record, id_of, to_line
from kgbuild.corrections.rules import Correction, Rule
from kgbuild.identity.matching import blocks_of
from kgbuild.store.sql import LISTED, get_meta, listing, set_meta

_WITHDRAWN = "withdrawn_corrections"  # in meta
_BOUND = "SELECT count(DISTINCT slot) FROM bindings WHERE correction = corrections.id"
_RULED = (
    "SELECT f.id FROM rulings LEFT JOIN facts f ON f.id = fact WHERE correction = corrections.id"
)
_NAMED = """SELECT e.name FROM bindings CROSS JOIN originals o ON o.id = found
    CROSS JOIN entities e ON e.id = o.entity WHERE correction = corrections.id"""
_STATE = f"""CASE
    WHEN kind = 'dismiss' THEN 'applied'
    WHEN kind IN ('reject', 'confirm') THEN CASE
        WHEN NOT EXISTS ({_RULED}) THEN 'dormant'
        WHEN kind = 'reject' OR EXISTS ({_RULED} AND f.id NOT NULL) THEN 'applied'
        ELSE 'overruled' END
    WHEN ({_BOUND}) < iif(kind = 'merge', 2, 1) THEN 'dormant'
    WHEN kind = 'rename' AND json_extract(rule, '$.to') NOT IN ({_NAMED}) THEN 'overruled'
    ELSE 'applied' END"""


def load(db: sqlite3.Connection, condition: str, *values: object) -> dict[str, Rule]:
    """The rules in force that meet a condition, by id, in the order in which they were made."""
    rows = db.execute(
        f"SELECT id, rule FROM corrections WHERE ({condition}) AND replaced_by IS NULL"
        " ORDER BY number, id",
        values,
    )
    return {identifier: parsed(text) for identifier, text in rows}


def parsed(text: str) -> Rule:
    return from_record(orjson.loads(text))


def with_ids(db: sqlite3.Connection, ids: Iterable[str]) -> dict[str, Rule]:
    return load(db, f"id IN {LISTED}", listing(ids))


def of_kinds(db: sqlite3.Connection, kinds: Iterable[str] = KINDS) -> dict[str, Rule]:
    return load(db, f"kind IN {LISTED}", listing(kinds))


def anchored(db: sqlite3.Connection, keys: Iterable[str]) -> set[str]:
    """The ids of the rules that look at these documents or blocks."""
    query = f"SELECT correction FROM anchors WHERE key IN {LISTED}"
    return {identifier for (identifier,) in db.execute(query, (listing(keys),))}


def insert(db: sqlite3.Connection, new: Iterable[Rule]) -> dict[str, Rule]:
    """Returns those that were not in force before."""
    by_id = {id_of(rule): rule for rule in new}
    for identifier in with_ids(db, by_id):
        del by_id[identifier]
    query = "SELECT coalesce(max(number), 0) FROM corrections WHERE kind IN " + LISTED
    (last,) = db.execute(query, (listing(KINDS),)).fetchone()
    db.executemany(
        "INSERT OR REPLACE INTO corrections VALUES (?, ?, '', ?, 0, NULL)",
        [(i, rules.kind_of(rule), last + n) for n, (i, rule) in enumerate(by_id.items(), 1)],
    )
    write(db, by_id)
    return by_id


def write(db: sqlite3.Connection, by_id: dict[str, Rule]) -> None:
    """Store the wording of rules that have a row."""
    db.executemany(
        "UPDATE corrections SET rule = ?, sealed = ? WHERE id = ?",
        [(to_line(rule), rules.has_sealed_words(rule), i) for i, rule in by_id.items()],
    )
    db.execute(f"DELETE FROM anchors WHERE correction IN {LISTED}", (listing(by_id),))
    db.executemany(
        "INSERT INTO anchors VALUES (?, ?)",
        sorted((key, identifier) for identifier, rule in by_id.items() for key in _keys(rule)),
    )


def _keys(rule: Rule) -> set[str]:
    return set(rules.documents_of(rule)).union(*map(blocks_of, rules.names_of(rule)))


def replace(db: sqlite3.Connection, ids: Iterable[str], by: str) -> None:
    """They give up their ids, since the same correction may be made again."""
    listed = listing(ids)
    db.execute(f"DELETE FROM anchors WHERE correction IN {LISTED}", (listed,))
    db.execute(
        f"""UPDATE corrections SET id = 'replaced ' || number,
            replaced_by = (SELECT number FROM corrections WHERE id = ?) WHERE id IN {LISTED}""",
        (by, listed),
    )


def delete(db: sqlite3.Connection, ids: Iterable[str], restore: bool) -> dict[str, Rule]:
    """What they had replaced comes back, or else goes too. Returns what comes back."""
    listed = listing(ids)
    replaced = db.execute(
        f"""SELECT id, rule FROM corrections WHERE kind IN {LISTED} AND replaced_by IN (
            SELECT number FROM corrections WHERE id IN {LISTED} AND +kind != 'known')""",
        (listing(KINDS), listed),
    ).fetchall()
    db.execute(f"DELETE FROM corrections WHERE id IN {LISTED}", (listed,))
    db.execute(f"DELETE FROM anchors WHERE correction IN {LISTED}", (listed,))
    if replaced and not restore:
        return delete(db, (old for old, _ in replaced), restore)
    restored = {}
    for old, text in replaced:
        rule = parsed(text)
        restored[identifier := id_of(rule)] = rule
        db.execute("DELETE FROM anchors WHERE correction = ?", (old,))
        query = "UPDATE OR REPLACE corrections SET id = ?, replaced_by = NULL WHERE id = ?"
        db.execute(query, (identifier, old))
    write(db, restored)
    return restored


def withdrawn(db: sqlite3.Connection) -> set[str]:
    """The ids that have left force here. They tell a shared file's old lines from its new ones."""
    return set(orjson.loads(get_meta(db, _WITHDRAWN) or "[]"))


def note_withdrawn(db: sqlite3.Connection, by_id: dict[str, Rule]) -> None:
    if ids := {each for each, rule in by_id.items() if rules.kind_of(rule) in KINDS}:
        set_meta(db, _WITHDRAWN, listing(sorted(withdrawn(db) | ids)))


def idle(db: sqlite3.Connection) -> dict[str, Rule]:
    """The corrections that are dormant or overruled."""
    return load(db, f"kind IN {LISTED} AND {_STATE} != 'applied'", listing(KINDS))


def described(db: sqlite3.Connection, by_id: dict[str, Rule]) -> list[Correction]:
    query = f"SELECT id, {_STATE} FROM corrections WHERE id IN {LISTED}"
    states = dict(db.execute(query, (listing(by_id),)))
    return [
        Correction(
            i, rules.kind_of(rule), rules.describe(rule), rules.documents_of(rule), states[i]
        )
        for i, rule in by_id.items()
    ]
