"""Open, create and recognise graph files."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path, PurePath
from typing import Literal, TypeAlias
from urllib.parse import quote

from kgbuild.errors import KgbuildError
from kgbuild.store.migrations import APPLICATION_ID, MIGRATIONS, migrate
from kgbuild.store.sql import exists

Mode: TypeAlias = Literal["read", "write", "create", "create if used"]

_WAIT_SECONDS = 30  # for SQLite's own short locks
_WRITER_WAIT_SECONDS = 1
_PROBLEMS = {
    sqlite3.SQLITE_NOTADB: "{path} is not a kgbuild graph; name another file",
    sqlite3.SQLITE_READONLY: "{path} or its folder is read-only; allow writing, or work on a copy",
    sqlite3.SQLITE_CORRUPT: "{path} is damaged; restore a copy, or ingest into a new file",
} | dict.fromkeys(
    (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR),
    "{path}: {error}. What was stored is safe: if the disk is full, make room and run the command"
    " again.",
)


@contextmanager
def connect(path: Path, mode: Mode) -> Iterator[sqlite3.Connection]:
    """Open a connection inside a transaction. What is not committed on exit is rolled back."""
    if str(path) == ":memory:":
        raise KgbuildError(
            'a graph is a file, and cannot be ":memory:"; for a throw-away graph, name a file'
            " inside a tempfile.TemporaryDirectory()"
        )
    if mode in ("read", "write") and not path.exists():
        raise _no_graph(path)
    if not path.parent.is_dir():
        raise KgbuildError(f"there is no folder {path.parent} to keep the graph in")
    if path.is_dir():
        raise KgbuildError(f"{path} is a folder; a graph is one file")
    try:
        with ExitStack() as stack:
            yield _to_read(path, stack) if mode == "read" else _to_write(path, mode, stack)
    except sqlite3.DatabaseError as error:
        if isinstance(error, sqlite3.ProgrammingError | sqlite3.IntegrityError):
            raise
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF  # without the extended part
        problem = _PROBLEMS.get(code, "{path}: {error}")
        raise KgbuildError(problem.format(path=path, error=error)) from error


def _to_read(path: Path, stack: ExitStack) -> sqlite3.Connection:
    # A reader needs files beside the graph to keep up with writers. Unlike "ro", "rw" tidies them.
    is_live = os.access(path.resolve().parent, os.W_OK) or Path(f"{path.resolve()}-wal").exists()
    db = _open(path, "mode=rw" if is_live else "immutable=1", stack)
    if not (version := _format_of(db, path)):
        raise _no_graph(path)
    if version < len(MIGRATIONS):  # on a copy, so the release that wrote it can still open it
        copy = sqlite3.connect("", isolation_level=None, check_same_thread=False)
        db.backup(stack.enter_context(closing(copy)))
        copy.execute("PRAGMA cache_size = -64000")
        migrate(db := copy, version, to_read=True)
    db.executescript("PRAGMA query_only = ON; PRAGMA cache_size = -32000; BEGIN")
    return db


def _to_write(path: Path, mode: Mode, stack: ExitStack) -> sqlite3.Connection:
    if path.exists():
        with ExitStack() as glance:  # no lock is left beside a file that is refused
            if not _format_of(_open(path, "mode=rwc", glance), path) and mode == "write":
                raise _no_graph(path)
    # The lock outlasts the connection, so that no other writer has a file open as it is deleted.
    stack.enter_context(_sole_writer(path))
    if mode == "create if used" and not path.exists():
        stack.callback(_delete_if_empty, path.resolve())
    db = _open(path, "mode=rwc", stack)
    db.executescript(
        """PRAGMA journal_mode = WAL;  -- readers go on during a write
        PRAGMA synchronous = NORMAL;
        PRAGMA secure_delete = ON;  -- removed text is overwritten
        PRAGMA cache_size = -64000"""
    )
    if (version := _format_of(db, path)) < len(MIGRATIONS):
        migrate(db, version)
    db.execute("BEGIN IMMEDIATE")
    return db


def _delete_if_empty(path: Path) -> None:
    with suppress(sqlite3.Error, OSError), ExitStack() as stack:
        if not exists(_open(path, "mode=rw", stack), "SELECT 1 FROM documents"):
            stack.close()
            path.unlink()


def _open(path: Path, mode: str, stack: ExitStack) -> sqlite3.Connection:
    uri = f"{file_uri(path.absolute())}?{mode}"
    db = sqlite3.connect(
        uri, _WAIT_SECONDS, isolation_level=None, check_same_thread=False, uri=True
    )
    return stack.enter_context(closing(db))


def file_uri(path: PurePath) -> str:
    """The URI of an absolute path. SQLite refuses a host, so a UNC path's server joins the path."""
    name = quote(os.fsencode(path.as_posix()), safe="/:")
    return f"file://{name}" if name.startswith("/") else f"file:///{name}"


def _no_graph(path: Path) -> KgbuildError:
    return KgbuildError(f"there is no graph at {path}; make one with `kgbuild ingest`")


def _format_of(db: sqlite3.Connection, path: Path) -> int:
    """The format of a graph, or 0 for an empty file. Raises for any other file."""
    application, version, tables = db.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_schema)"
        " FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    # SQLite takes a file of one byte for an empty one.
    if application != APPLICATION_ID and (
        application or version or tables or path.stat().st_size == 1
    ):
        raise KgbuildError(_PROBLEMS[sqlite3.SQLITE_NOTADB].format(path=path))
    if version > (known := len(MIGRATIONS)):
        raise KgbuildError(
            f"{path} has format {version}, and this kgbuild reads up to {known}; upgrade kgbuild"
        )
    return int(version)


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
