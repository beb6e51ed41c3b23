"""Upgrade a graph to the current format."""

import re
import sqlite3
import uuid
from collections.abc import Callable

from kgbuild.identity.profiles import stored_profile
from kgbuild.identity.short_names import host_keys
from kgbuild.languages import LANGUAGES
from kgbuild.resources import SCHEMAS
from kgbuild.store import periods, sentences
from kgbuild.store.sql import LISTED, column, listing, log_changes, set_meta, to_json

APPLICATION_ID = int.from_bytes(b"kgbd")
# A graph has format N once the first N of these have run on it.
MIGRATIONS = sorted((SCHEMAS / "sql").glob("*.sql"))


def _renew_profile_ids(db: sqlite3.Connection) -> None:
    """Format 3 hashes a profile as it is stored. Entities and facts keep their ids."""
    db.execute("CREATE TEMP TABLE new_ids (old TEXT PRIMARY KEY, new TEXT) WITHOUT ROWID")
    rows = db.execute("SELECT id, profile FROM profiles WHERE documents")
    pairs = ((old, stored_profile(text).id) for old, text in rows)
    db.executemany("INSERT INTO new_ids VALUES (?, ?)", pairs)
    for table, key in (
        *(("profiles", "id"), ("referents", "profile"), ("names", "profile")),
        *(("statements", "subject"), ("statements", "object")),
    ):
        db.execute(
            f"""UPDATE {table} SET {key} = (SELECT new FROM new_ids WHERE old = {table}.{key})
            WHERE {key} IN (SELECT old FROM new_ids)"""
        )
    db.execute("DROP TABLE new_ids")


def _renew_blocks(db: sqlite3.Connection) -> None:
    """Format 3 blocks names by their sounds."""
    for identifier, text in db.execute(
        "SELECT id, profile FROM profiles WHERE documents"
    ).fetchall():
        profile = stored_profile(text)
        db.execute("UPDATE profiles SET block = ? WHERE id = ?", (profile.block, identifier))
        keys = [(*key, identifier) for key in host_keys(profile)]
        db.executemany("INSERT INTO short_name_keys VALUES (?, ?, ?)", keys)


def _recover_settings(db: sqlite3.Connection) -> None:
    """Work out the settings that read most documents, which older formats kept only as prose."""
    query = f"""SELECT pipeline FROM documents WHERE NOT parsed AND language IN {LISTED}
        GROUP BY 1 ORDER BY count(*) DESC, 1 LIMIT 1"""
    for maker in column(db, query, listing(LANGUAGES)):
        if told := re.fullmatch(r"kgbuild .*?, (.*?), (.*), [\w-]+ schema, settings \w+", maker):
            names = told[2].split(" + ")
            extractor = names.pop(0) if names[0] in ("generateie", "ssd-rl", "ensemble") else None
            settings = {"extractor": extractor, "plugins": names}
            if told[1].startswith("Stanza"):
                settings["annotator"] = "stanza"
            set_meta(db, "settings", to_json(settings))


# What SQL alone cannot do, by the format that needs it. The steps run after all the scripts, in the
# same transaction, so they find today's tables and may call today's code. They must not commit.
STEPS: dict[int, list[Callable[[sqlite3.Connection], None]]] = {
    3: [
        _renew_profile_ids,
        _renew_blocks,
        _recover_settings,
        sentences.fill,
        periods.fill,  # last, since it reads the facts
    ]
}
# A reader upgrades a copy each time, so it skips what makes no difference to it.
_FOR_WRITERS = {_renew_profile_ids, _renew_blocks}


def migrate(db: sqlite3.Connection, version: int, to_read: bool = False) -> None:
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
                if not (to_read and step in _FOR_WRITERS):
                    step(db)
    else:
        set_meta(db, "graph_id", str(uuid.uuid4()))
        log_changes(db, (), (), ())
    db.commit()
