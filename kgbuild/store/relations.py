"""The user's own types and relations, which the graph remembers as a schema in JSON."""

import sqlite3
from typing import Any

import orjson

from kgbuild.schema import Relation, SchemaSource, load_schema, schema_entries
from kgbuild.store.sql import get_meta, set_meta
from kgbuild.types.graph import BUILT_IN_TYPES, EntityType

_LATEST = "schema"  # the one last given
_ALL = "relations"  # also those of earlier schemas, since documents read with them may remain


def known_relations(db: sqlite3.Connection) -> dict[str, Relation]:
    return load_schema(_entries(db, _ALL)).relations


def known_types(db: sqlite3.Connection) -> list[EntityType]:
    return [*BUILT_IN_TYPES, *sorted(_entries(db, _ALL).get("types", ()))]


def remember(db: sqlite3.Connection, schema: SchemaSource) -> None:
    load_schema(schema)  # raises if it is bad
    given, earlier = schema_entries(schema), _entries(db, _ALL)
    types: dict[str, Any] = {kind: {} for own in (earlier, given) for kind in own.get("types", ())}
    everything = earlier | given | {"types": types}
    load_schema(everything)  # a new name may clash with an earlier one
    set_meta(db, _LATEST, orjson.dumps(given).decode())
    set_meta(db, _ALL, orjson.dumps(everything).decode())


def forget_latest(db: sqlite3.Connection) -> None:
    """Go back to the built-in relations, for documents that are read from now on."""
    db.execute("DELETE FROM meta WHERE key = ?", (_LATEST,))


def latest_schema(db: sqlite3.Connection) -> dict[str, Any] | None:
    return _entries(db, _LATEST) or None


def _entries(db: sqlite3.Connection, key: str) -> dict[str, Any]:
    return dict(orjson.loads(get_meta(db, key) or "{}"))
