"""Open, create and recognise graph files."""

import os
import sqlite3
import time
import uuid
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import orjson

from kgbuild.errors import KgbuildError
from kgbuild.resources import SCHEMAS

APPLICATION_ID = int.from_bytes(b"kgbd")
FORMAT = 1
# Stands for a list that is bound, however long it is, as one parameter made by `listing`.
LISTED = "(SELECT value FROM json_each(?))"
_WAIT_SECONDS = 30  # for SQLite's own short locks
_WRITER_WAIT_SECONDS = 1


def to_json(value: object) -> str:
    return orjson.dumps(value, option=orjson.OPT_SORT_KEYS).decode()


def listing(values: Iterable[str] | Iterable[int]) -> str:
    return to_json(list(values))


@contextmanager
def connect(path: Path, write: bool) -> Iterator[sqlite3.Connection]:
    """A connection inside a transaction. What is not committed on exit is rolled back."""
    if not write and not path.exists():
        raise _no_graph(path)
    if not path.parent.is_dir():
        raise KgbuildError(f"there is no folder {path.parent} to keep the graph in")
    if path.is_dir():
        raise KgbuildError(f"{path} is a folder; a graph is one file")
    try:
        uri = f"{path.absolute().as_uri()}?{'mode=rwc' if write else _reading_mode(path)}"
        db = sqlite3.connect(
            uri, _WAIT_SECONDS, isolation_level=None, check_same_thread=False, uri=True
        )
        with closing(db):
            version = _format_of(db, path)
            if not write:
                if not version:
                    raise _no_graph(path)
                db.executescript("PRAGMA query_only = ON; PRAGMA cache_size = -32000; BEGIN")
                yield db
                return
            with _sole_writer(path):
                _prepare_to_write(db, path)
                yield db
    except sqlite3.DatabaseError as error:
        if isinstance(error, sqlite3.ProgrammingError | sqlite3.IntegrityError):
            raise
        if error.sqlite_errorcode == sqlite3.SQLITE_NOTADB:
            raise _foreign(path) from error
        raise KgbuildError(f"{path}: {error}") from error


def _reading_mode(path: Path) -> str:
    """A reader makes files beside the graph, to keep in step with writers, wherever it may."""
    file = path.resolve()
    if os.access(file.parent, os.W_OK) or Path(f"{file}-wal").exists():
        return "mode=rw"  # unlike "ro", this tidies them away again
    return "immutable=1"


def _no_graph(path: Path) -> KgbuildError:
    return KgbuildError(f"there is no graph at {path}; make one with `kgbuild ingest`")


def _foreign(path: Path) -> KgbuildError:
    return KgbuildError(f"{path} is not a kgbuild graph; name another file")


def _format_of(db: sqlite3.Connection, path: Path) -> int:
    """0 for an empty file."""
    application, version, tables = db.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_schema)"
        " FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    # SQLite takes a file of one byte for an empty one.
    if application != APPLICATION_ID and (
        application or version or tables or path.stat().st_size == 1
    ):
        raise _foreign(path)
    if version > FORMAT:
        raise KgbuildError(
            f"{path} has format {version}, and this kgbuild reads up to {FORMAT}; upgrade kgbuild"
        )
    return int(version)


def _prepare_to_write(db: sqlite3.Connection, path: Path) -> None:
    db.executescript(
        """
        PRAGMA journal_mode = WAL;  -- readers go on during a write
        PRAGMA synchronous = NORMAL;
        PRAGMA secure_delete = ON;  -- removed text is overwritten
        PRAGMA cache_size = -64000;
        """
    )
    if not _format_of(db, path):
        db.executescript(
            f"""
            BEGIN IMMEDIATE;
            {(SCHEMAS / "sql" / "001_graph.sql").read_text(encoding="utf-8")}
            PRAGMA application_id = {APPLICATION_ID};
            PRAGMA user_version = {FORMAT};
            INSERT INTO meta VALUES ('graph_id', '{uuid.uuid4()}');
            """
        )
        log_changes(db, (), (), ())
        db.commit()
    db.execute("BEGIN IMMEDIATE")


@contextmanager
def _sole_writer(path: Path) -> Iterator[None]:
    """Hold a lock between commits too. SQLite's is portable and dies with its process."""
    lock_file = Path(f"{path.resolve()}-lock")
    with closing(sqlite3.connect(lock_file, _WRITER_WAIT_SECONDS, check_same_thread=False)) as lock:
        try:
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            message = f"another process is writing to {path}; try again when it has finished"
            raise KgbuildError(message) from error
        try:
            yield
        finally:
            lock.close()
            with suppress(OSError):
                lock_file.unlink()


def log_changes(
    db: sqlite3.Connection, documents: Iterable[str], entities: Iterable[str], facts: Iterable[str]
) -> None:
    # Revisions follow the clock, so two copies of a file that go separate ways never share one.
    db.execute(
        "INSERT INTO changes SELECT max(?, coalesce(max(revision), 0) + 1), ?, ?, ? FROM changes",
        (time.time_ns() // 1000, listing(documents), listing(entities), listing(facts)),
    )


def get_meta(db: sqlite3.Connection, key: str) -> str | None:
    row = db.execute("SELECT value FROM meta WHERE key = ?", (key,)).fetchone()
    return row[0] if row else None


def set_meta(db: sqlite3.Connection, key: str, value: str) -> None:
    db.execute("INSERT OR REPLACE INTO meta VALUES (?, ?)", (key, value))
