"""The entities that corrections have made, of found ones or of none, and those that they hide."""

import sqlite3
from collections.abc import Collection, Iterable

from kgbuild.identity.profiles import Profile
from kgbuild.identity.spelling import folded
from kgbuild.store.sql import column, run
from kgbuild.types.graph import Node

# The id of a profile that no document has, which holds the names that the user gave an entity.
GIVEN = "given {}"
STAND_IN = "added {}"  # that of an entity which only the user's own facts name


def nodes(db: sqlite3.Connection, ids: Iterable[str]) -> dict[str, Node]:
    query = "SELECT id, name, type FROM entities WHERE id IN ?"
    return {row[0]: Node(*row) for row in run(db, query, ids)}


def entities_made_of(db: sqlite3.Connection, found: Iterable[str]) -> list[str]:
    query = """SELECT DISTINCT coalesce(o.entity, value)
        FROM json_each(?) LEFT JOIN originals o ON o.id = value"""
    return column(db, query, found)


def found_in(db: sqlite3.Connection, entities: Iterable[str]) -> list[str]:
    """The overridden found entities that these entities consist of."""
    return column(db, "SELECT id FROM originals WHERE entity IN ?", entities)


def release(db: sqlite3.Connection, entities: Iterable[str], prefix: str) -> None:
    """Delete the profiles that hold the names which the user gave these entities."""
    given = [*map(prefix.format, entities)]
    run(db, "DELETE FROM profiles WHERE id IN ?", given)
    run(db, "DELETE FROM names WHERE profile IN ?", given)


def write_entity(db: sqlite3.Connection, node: Node, names: Collection[str], prefix: str) -> None:
    run(db, "INSERT OR REPLACE INTO entities VALUES (?, ?, ?)", node.id, node.name, node.type)
    if names:
        given, profile = prefix.format(node.id), Profile(node.name, node.type, "").stored()
        query = "INSERT OR IGNORE INTO profiles VALUES (?, '', ?, 0, ?, 'given by the user', '', 0)"
        run(db, query, given, profile, node.id)
        rows = [(given, name, folded(name)) for name in sorted(names)]
        db.executemany("INSERT OR IGNORE INTO names VALUES (?, ?, ?, 0)", rows)


def ends_of_rejected(db: sqlite3.Connection) -> set[str]:
    query = "SELECT subject, object FROM judged_facts WHERE id NOT IN (SELECT id FROM facts)"
    return {end for ends in db.execute(query) for end in ends}


def withheld(db: sqlite3.Connection, asserted_only: bool, min_confidence: float) -> set[str]:
    """The entities that exports leave out: they have a rejected fact, and none that passes."""
    query = """SELECT value FROM json_each(?) WHERE NOT EXISTS (
        SELECT 1 FROM facts WHERE (subject = value OR object = value) AND confidence >= ?
            AND NOT (? AND (negated OR modality IS NOT NULL)))"""
    return set(column(db, query, ends_of_rejected(db), min_confidence, asserted_only))
