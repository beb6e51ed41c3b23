"""The relations of a user's schema files, which the graph remembers.

They are kept as JSON in the shape of a schema file. JSON is YAML, so one parser reads both.
"""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import orjson

from kgbuild.languages import read_yaml
from kgbuild.schema import Relation, load_schema
from kgbuild.store.sql import get_meta, set_meta

_LATEST = "schema"  # the file last given
_ALL = "relations"  # also those of earlier files, since documents read with them may remain


def known_relations(db: sqlite3.Connection) -> dict[str, Relation]:
    with _as_file(get_meta(db, _ALL)) as path:
        return load_schema(path).relations


def remember(db: sqlite3.Connection, path: Path) -> None:
    load_schema(path)  # raises if the file is bad
    given = read_yaml(path.read_bytes())
    earlier = orjson.loads(get_meta(db, _ALL) or "{}")
    set_meta(db, _LATEST, orjson.dumps(given).decode())
    set_meta(db, _ALL, orjson.dumps(earlier | given).decode())


def forget_latest(db: sqlite3.Connection) -> None:
    db.execute("DELETE FROM meta WHERE key = ?", (_LATEST,))


@contextmanager
def latest_schema(db: sqlite3.Connection) -> Iterator[Path | None]:
    with _as_file(get_meta(db, _LATEST)) as path:
        yield path


@contextmanager
def _as_file(text: str | None) -> Iterator[Path | None]:
    if text is None:
        yield None
        return
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "schema.yaml")
        path.write_text(text, encoding="utf-8")
        yield path
