"""Look up stored profiles, their names, and the documents that have them."""

import sqlite3
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import orjson

from kgbuild.identity.profiles import Profile, stored_profile
from kgbuild.identity.spelling import folded
from kgbuild.store.sql import LISTED, column, exists, listing
from kgbuild.types.graph import EntityType, Node

# Joins `profiles p` to its found entity, which is in `originals` once a correction refers to it.
WITH_FOUND = "LEFT JOIN originals o ON o.id = p.found LEFT JOIN entities e ON e.id = p.found"
_COLUMNS = "p.id, p.profile, p.found, coalesce(o.name, e.name), coalesce(o.type, e.type)"


class ProfileRow(NamedTuple):
    id: str
    profile: Profile
    found: Node  # the entity that identity resolution made of it, before any correction
    forms: Sequence[str] = ()  # its names within one document


def in_blocks(db: sqlite3.Connection, blocks: Iterable[str]) -> list[ProfileRow]:
    return _rows(db, "'[]' FROM profiles p", f"block IN {LISTED}", listing(blocks))


def of_entity(db: sqlite3.Connection, entity: str, limit: int = -1) -> list[ProfileRow]:
    return _rows(db, "'[]' FROM profiles p", "p.entity = ? AND p.documents", entity, limit)


def in_document(db: sqlite3.Connection, document: str) -> list[ProfileRow]:
    source = """r.names FROM documents d CROSS JOIN referents r ON r.document = d.key
        CROSS JOIN profiles p ON p.id = r.profile"""
    return _rows(db, source, "d.name = ?", document)


def _rows(
    db: sqlite3.Connection, forms_from: str, where: str, value: str, limit: int = -1
) -> list[ProfileRow]:
    query = f"SELECT {_COLUMNS}, {forms_from} {WITH_FOUND} WHERE {where} ORDER BY p.id LIMIT ?"
    return [
        ProfileRow(identifier, stored_profile(text), Node(*found), orjson.loads(forms))
        for identifier, text, *found, forms in db.execute(query, (value, limit))
    ]


def documents(
    db: sqlite3.Connection, profiles: Iterable[str], limit: int = -1
) -> list[tuple[str, str]]:
    """Pairs of a profile and the name of a document that has it, in order of name."""
    query = f"""SELECT profile, name FROM referents CROSS JOIN documents ON key = document
        WHERE profile IN {LISTED} ORDER BY name LIMIT ?"""
    return db.execute(query, (listing(profiles), limit)).fetchall()


def forms_in(db: sqlite3.Connection, document: str) -> dict[str, list[str]]:
    """The names that a document uses for each of its profiles, stored yet or not."""
    query = """SELECT profile, names FROM documents CROSS JOIN referents ON document = key
        WHERE name = ? AND names != '[]'"""
    return {profile: orjson.loads(names) for profile, names in db.execute(query, (document,))}


def at_ends_of(db: sqlite3.Connection, fact: str) -> set[str]:
    """The profiles that a fact's statements have as subject or object."""
    rows = db.execute("SELECT subject, object FROM statements WHERE fact = ?", (fact,))
    return {end for row in rows for end in row}


def called(db: sqlite3.Connection, name: str) -> set[str]:
    """The profiles for which a document uses this name, whatever its case and accents."""
    query = "SELECT profile FROM names WHERE folded = ? AND documents"
    return set(column(db, query, folded(name)))


def is_name_taken(db: sqlite3.Connection, name: str, kind: EntityType, but: str) -> bool:
    """Whether another entity than `but` has exactly this name and type."""
    query = """SELECT 1 FROM names n CROSS JOIN profiles p ON p.id = n.profile
            CROSS JOIN entities e ON e.id = p.entity
        WHERE n.folded = ? AND e.name = ? AND e.type = ? AND e.id != ?"""
    return exists(db, query, folded(name), name, kind, but)
