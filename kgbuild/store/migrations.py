"""Upgrade a graph to the current format."""

import re
import sqlite3
import uuid

from kgbuild.identity.profiles import stored_profile
from kgbuild.identity.short_names import host_keys
from kgbuild.languages import LANGUAGES
from kgbuild.resources import SCHEMAS
from kgbuild.schema import load_schema
from kgbuild.store import periods, sentences
from kgbuild.store.sql import column, log_changes, meta_object, run, set_meta, to_json

APPLICATION_ID = int.from_bytes(b"kgbd")
# A graph has format N once the first N of these have run on it.
MIGRATIONS = sorted((SCHEMAS / "sql").glob("*.sql"))


def _renew_profiles(db: sqlite3.Connection) -> None:
    """Format 3 hashes and blocks profiles in another way. Entities and facts keep their ids."""
    db.execute("CREATE TEMP TABLE new_ids (old TEXT PRIMARY KEY, new TEXT) WITHOUT ROWID")
    for old, text in db.execute("SELECT id, profile FROM profiles WHERE documents").fetchall():
        profile = stored_profile(text)
        run(db, "INSERT INTO new_ids VALUES (?, ?)", old, new := profile.id)
        run(db, "UPDATE profiles SET id = ?, block = ? WHERE id = ?", new, profile.block, old)
        keys = [(*key, new) for key in host_keys(profile)]
        db.executemany("INSERT INTO short_name_keys VALUES (?, ?, ?)", keys)
    db.execute("UPDATE referents SET profile = new FROM new_ids WHERE old = profile")
    db.execute("UPDATE names SET profile = new FROM new_ids WHERE old = profile")
    db.execute("UPDATE statements SET subject = new FROM new_ids WHERE old = subject")
    db.execute("UPDATE statements SET object = new FROM new_ids WHERE old = object")
    db.execute("DROP TABLE new_ids")


def _recover_settings(db: sqlite3.Connection) -> None:
    """Work out the settings that read most documents, which older formats kept only as prose."""
    query = """SELECT pipeline FROM documents WHERE NOT parsed AND language IN ?
        GROUP BY 1 ORDER BY count(*) DESC, 1 LIMIT 1"""
    for maker in column(db, query, LANGUAGES):
        if told := re.fullmatch(r"kgbuild .*?, (.*?), (.*), [\w-]+ schema, settings \w+", maker):
            names = told[2].split(" + ")
            extractor = names.pop(0) if names[0] in ("generateie", "ssd-rl", "ensemble") else None
            settings = {"extractor": extractor, "plugins": names}
            if told[1].startswith("Stanza"):
                settings["annotator"] = "stanza"
            set_meta(db, "settings", to_json(settings))


def migrate(db: sqlite3.Connection, version: int, to_read: bool = False) -> None:
    """Upgrade from this format, which is 0 for an empty file. All of it happens, or none.

    What SQL alone cannot do follows all the scripts, so it finds today's tables and may call
    today's code. It must not commit.
    """
    scripts = "\n".join(script.read_text(encoding="utf-8") for script in MIGRATIONS[version:])
    marks = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {len(MIGRATIONS)}"
    db.executescript(f"BEGIN IMMEDIATE; {scripts}\n{marks}")
    if not version:
        set_meta(db, "graph_id", str(uuid.uuid4()))
        log_changes(db, (), (), ())
    elif version < 3:
        if not to_read:  # a reader upgrades a copy each time, and this makes no difference to it
            _renew_profiles(db)
        _recover_settings(db)
        sentences.fill(db)
        relations = load_schema(meta_object(db, "relations")).relations
        periods.update(db, column(db, "SELECT id FROM facts"), (), relations)
    db.commit()
