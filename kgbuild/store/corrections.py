"""The tables of corrections. To the store, a correction is an id, a kind and some JSON.

An anchor is a document or name block in which a change can alter what a correction refers to.
A binding says which found entity fills one slot of a correction.
"""

import sqlite3
from collections.abc import Iterable, Mapping
from typing import TypeAlias

import orjson

from kgbuild.store.sql import LISTED, column, exists, get_meta, listing, set_meta
from kgbuild.types.graph import Node

Binding: TypeAlias = tuple[str, str, str]  # correction, slot, found entity

_WITHDRAWN = "withdrawn_corrections"  # in meta
_MANUAL = "(kind < 'known' OR kind > 'known')"  # unlike !=, these use the index
# Of `bindings b`: another known entity has as high a slot for the entity.
_OUTRANKED = """EXISTS (SELECT 1 FROM bindings r CROSS JOIN corrections k ON k.id = r.correction
    WHERE r.found = b.found AND k.kind = 'known' AND r.correction != b.correction
        AND r.slot >= b.slot)"""


def in_force(
    db: sqlite3.Connection, ids: Iterable[str] | None = None, kinds: Iterable[str] | None = None
) -> dict[str, str]:
    """The JSON of corrections that no other has replaced, by id, oldest first."""
    kind = "kind" if ids is None else "+kind"  # ids have the better index
    given = {key: listing(v) for key, v in (("id", ids), (kind, kinds)) if v is not None}
    where = "".join(f" AND {key} IN {LISTED}" for key in given)
    query = f"SELECT id, rule FROM corrections WHERE replaced_by IS NULL{where} ORDER BY number, id"
    return dict(db.execute(query, [*given.values()]))


def of_kinds(db: sqlite3.Connection, kinds: Iterable[str]) -> dict[str, str]:
    """The JSON of corrections of these kinds, whether replaced or not."""
    query = f"SELECT id, rule FROM corrections WHERE kind IN {LISTED}"
    return dict(db.execute(query, (listing(kinds),)))


def redacted(db: sqlite3.Connection) -> dict[str, str]:
    return dict(db.execute("SELECT id, rule FROM corrections WHERE redacted"))


def has_any(db: sqlite3.Connection, kind: str | None = None, containing: str = "") -> bool:
    if kind is None:
        return exists(db, "SELECT 1 FROM corrections")
    query = "SELECT 1 FROM corrections WHERE kind = ? AND instr(rule, ?)"
    return exists(db, query, kind, containing)


def anchored(db: sqlite3.Connection, keys: Iterable[str]) -> set[str]:
    """The ids of the corrections that look at these documents or blocks."""
    return set(column(db, f"SELECT correction FROM anchors WHERE key IN {LISTED}", listing(keys)))


def write(
    db: sqlite3.Connection, rows: list[tuple[str, str, str, bool]], anchors: list[tuple[str, str]]
) -> None:
    """Insert or update rows of id, kind, JSON, and whether it is redacted."""
    (last,) = column(db, f"SELECT coalesce(max(number), 0) FROM corrections WHERE {_MANUAL}")
    db.executemany(
        "INSERT INTO corrections VALUES (?1, ?2, ?3, ?5, ?4, NULL)"
        " ON CONFLICT DO UPDATE SET rule = excluded.rule, redacted = excluded.redacted",
        [(*row, number) for number, row in enumerate(rows, last + 1)],
    )
    _drop_anchors(db, (row[0] for row in rows))
    db.executemany("INSERT INTO anchors VALUES (?, ?)", sorted(anchors))


def replace(db: sqlite3.Connection, ids: Iterable[str], by: str) -> None:
    """Put corrections out of force. They give up their ids, since they may be made again."""
    _drop_anchors(db, ids := list(ids))
    db.execute(
        f"""UPDATE corrections SET id = 'replaced ' || number,
            replaced_by = (SELECT number FROM corrections WHERE id = ?) WHERE id IN {LISTED}""",
        (by, listing(ids)),
    )


def replaced_by(db: sqlite3.Connection, ids: Iterable[str]) -> dict[str, str]:
    """The JSON of the corrections that these have replaced."""
    query = f"""SELECT id, rule FROM corrections WHERE {_MANUAL} AND replaced_by IN (
        SELECT number FROM corrections WHERE id IN {LISTED} AND kind != 'known')"""
    return dict(db.execute(query, (listing(ids),)))


def change_ids(db: sqlite3.Connection, new: Mapping[str, str]) -> None:
    """Give corrections other ids, and put them in force. They need a `write` afterwards."""
    _drop_anchors(db, new)
    # In two steps, since one may take the id that another gives up.
    db.execute(f"UPDATE corrections SET id = 'old ' || id WHERE id IN {LISTED}", (listing(new),))
    query = "UPDATE OR REPLACE corrections SET id = ?2, replaced_by = NULL WHERE id = 'old ' || ?1"
    db.executemany(query, new.items())


def delete(db: sqlite3.Connection, ids: Iterable[str]) -> None:
    _drop_anchors(db, ids := list(ids))
    db.execute(f"DELETE FROM corrections WHERE id IN {LISTED}", (listing(ids),))


def _drop_anchors(db: sqlite3.Connection, ids: Iterable[str]) -> None:
    db.execute(f"DELETE FROM anchors WHERE correction IN {LISTED}", (listing(ids),))


def withdrawn(db: sqlite3.Connection) -> set[str]:
    """The ids that have left force here. They tell a shared file's old lines from its new ones."""
    return set(orjson.loads(get_meta(db, _WITHDRAWN) or "[]"))


def note_withdrawn(db: sqlite3.Connection, ids: set[str]) -> None:
    if ids:
        set_meta(db, _WITHDRAWN, listing(sorted(withdrawn(db) | ids)))


def bindings(db: sqlite3.Connection, ids: Iterable[str]) -> set[Binding]:
    return set(db.execute(f"SELECT * FROM bindings WHERE correction IN {LISTED}", (listing(ids),)))


def rebind(db: sqlite3.Connection, old: set[Binding], new: set[Binding]) -> None:
    db.executemany("DELETE FROM bindings WHERE (correction, slot, found) = (?, ?, ?)", old - new)
    db.executemany("INSERT INTO bindings VALUES (?, ?, ?)", sorted(new - old))


def bound_to(db: sqlite3.Connection, found: Iterable[str]) -> dict[str, str]:
    """The kind of each correction that refers to one of these found entities, by id."""
    query = f"""SELECT id, kind FROM bindings CROSS JOIN corrections ON id = correction
        WHERE found IN {LISTED}"""
    return dict(db.execute(query, (listing(found),)))


def slots(db: sqlite3.Connection, correction: str) -> dict[str, Node | None]:
    """The entity in each of a correction's bound slots. A discarded one is None."""
    query = """SELECT slot, e.id, e.name, e.type FROM bindings LEFT JOIN originals o ON o.id = found
        LEFT JOIN entities e ON e.id = coalesce(o.entity, found) WHERE correction = ?"""
    return {slot: node[0] and Node(*node) for slot, *node in db.execute(query, (correction,))}


def facts(db: sqlite3.Connection, correction: str, own: str) -> dict[str, bool]:
    """The facts that a correction rules on, and the one that it makes, and whether each shows."""
    query = """SELECT fact, fact IN (SELECT id FROM facts) FROM rulings WHERE correction = ?
        UNION ALL SELECT id, 1 FROM facts WHERE id = ?"""
    return dict(db.execute(query, (correction, own)))


def winners(db: sqlite3.Connection, ids: Iterable[str]) -> list[tuple[str, str, str]]:
    """Each known row, with a found entity that it alone fits best, and what that has become."""
    query = f"""SELECT correction, found, entity FROM bindings b LEFT JOIN originals ON id = found
        WHERE correction IN {LISTED} AND NOT {_OUTRANKED}"""
    return db.execute(query, (listing(ids),)).fetchall()


def losers(db: sqlite3.Connection, limit: int) -> list[str]:
    """Known rows that win no entity, though a block that they look at has profiles."""
    query = f"""SELECT id FROM corrections c WHERE kind = 'known'
        AND NOT EXISTS (SELECT 1 FROM bindings b WHERE b.correction = c.id AND NOT {_OUTRANKED})
        AND EXISTS (SELECT 1 FROM anchors a CROSS JOIN profiles p ON p.block = a.key
            WHERE a.correction = c.id) LIMIT ?"""
    return column(db, query, limit)
