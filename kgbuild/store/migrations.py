"""Upgrade a graph to the current format."""

import sqlite3
import uuid
from collections.abc import Callable

from kgbuild.resources import SCHEMAS
from kgbuild.store.sql import log_changes, set_meta

APPLICATION_ID = int.from_bytes(b"kgbd")
# A graph has format N once the first N of these have run on it.
MIGRATIONS = sorted((SCHEMAS / "sql").glob("*.sql"))
# What SQL alone cannot do, by the format that needs it. The steps run after all the scripts, in the
# same transaction, so they find today's tables and may call today's code. They must not commit.
STEPS: dict[int, list[Callable[[sqlite3.Connection], None]]] = {3: []}


def migrate(db: sqlite3.Connection, version: int) -> None:
    """Upgrade from this format, which is 0 for an empty file. All of it happens, or none."""
    scripts = "\n".join(script.read_text(encoding="utf-8") for script in MIGRATIONS[version:])
    db.executescript(
        f"""
        BEGIN IMMEDIATE;
        {scripts}
        PRAGMA application_id = {APPLICATION_ID};
        PRAGMA user_version = {len(MIGRATIONS)};
        """
    )
    if version:
        for newer in range(version + 1, len(MIGRATIONS) + 1):
            for step in STEPS.get(newer, ()):
                step(db)
    else:
        set_meta(db, "graph_id", str(uuid.uuid4()))
        log_changes(db, (), (), ())
    db.commit()
