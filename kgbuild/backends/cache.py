"""Disposable databases in a folder beside the graph file, each named for the revision it shows.

A database never changes once it has its name. The next one is made beside it and renamed into
place, so readers need no lock, and a crash leaves only a partial folder, which the next clears.
"""

from __future__ import annotations

import atexit
import os
import secrets
import shutil
import tempfile
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from functools import cache
from pathlib import Path

from kgbuild.backends.property_graph import LAYOUT, short_hash
from kgbuild.errors import KgbuildError
from kgbuild.store import Changes, Store

Build = Callable[[Path], None]
# Is given an empty folder, that of another revision, and what may differ between the two revisions.
# If it says no, the database is built anew.
CatchUp = Callable[[Path, Path, Changes], bool]


class Withdrawn(KgbuildError):
    """The snapshot holds a document that has left the graph since, so no cache of it is kept."""


def cached(
    store: Store, engine: str, version: str, build: Build, catch_up: CatchUp | None = None
) -> Path:
    """The engine's folder for this revision, which is filled if it is not there yet."""
    family = f"{engine}-{short_hash(f'{version} {LAYOUT} {store.graph_id}')}"
    root = _root(store.path)
    folder = root / f"{family}-{store.revision}"
    if not (folder.is_dir() or os.access(root if root.exists() else root.parent, os.W_OK)):
        folder = _private(root) / folder.name
    while not folder.is_dir():  # again, if it is discarded or replaced at once
        try:
            with _sole_maker(store.path, folder.parent, engine):
                if not folder.is_dir():
                    _make(store, folder, build, catch_up)
        except OSError as error:
            message = f"cannot write the query cache {folder.parent}: {error.strerror}"
            raise KgbuildError(message) from error
        # Whoever removes a document discards the caches afterwards, but may have been too early.
        if _differences(store, store.revision)[1]:
            shutil.rmtree(folder, ignore_errors=True)
            raise Withdrawn("a document was removed during the query; ask again")
    return folder


def discard_caches(graph_file: Path) -> None:
    shutil.rmtree(_root(graph_file), ignore_errors=True)


def _sole_maker(graph_file: Path, root: Path, engine: str) -> AbstractContextManager[object]:
    from filelock import FileLock

    # The cache holds the documents' sentences, so it is no more open than the graph file.
    readers = graph_file.stat().st_mode & 0o066
    root.mkdir(mode=0o700 | readers | (readers & 0o044) >> 2, exist_ok=True)
    return FileLock(root / f"{engine}.lock")


def _make(store: Store, folder: Path, build: Build, catch_up: CatchUp | None) -> None:
    """Makes nothing if the caches are discarded meanwhile."""
    engine, stamp, _ = folder.name.split("-")
    earlier = [*folder.parent.glob(f"{engine}-*")]
    other = max((path for path in earlier if path.name.split("-")[1] == stamp), default=None)
    _delete(path for path in earlier if path != other)
    (partial := folder.with_name(f"{engine}-partial-{secrets.token_hex(4)}")).mkdir()
    try:
        if not (catch_up and other and _caught_up(store, partial, other, catch_up)):
            _delete(earlier)
            for file in partial.iterdir():
                file.unlink()
            build(partial)
        partial.rename(folder)
    except Exception:
        if partial.is_dir():
            raise
    finally:
        _delete([partial])
    _delete(earlier)


def _caught_up(store: Store, partial: Path, other: Path, catch_up: CatchUp) -> bool:
    changes, removals = _differences(store, int(other.name.rpartition("-")[2]))
    # What an engine deletes may linger in its files, and a removed document must leave no trace.
    return changes is not None and not removals and catch_up(partial, other, changes)


def _differences(store: Store, revision: int) -> tuple[Changes | None, bool]:
    """All that may differ between a revision and the snapshot, and whether a document has gone.

    The log is read afresh, since a slow reader's snapshot can be the older of the two.
    """
    earlier, later = sorted((revision, store.revision))
    with Store(store.path) as latest:
        changes = latest.changes(earlier)
        if changes is None or latest.changes(later) is None:
            return None, False
        kept = sum(1 for _ in latest.documents(changes.documents, text=False))
    return changes, kept < len(changes.documents)


def _delete(folders: Iterable[Path]) -> None:
    for folder in folders:
        shutil.rmtree(folder, ignore_errors=True)


@cache
def _private(_root: Path) -> Path:
    """Stands in for a folder that cannot be written. It ends with the process, and its text too."""
    folder = tempfile.mkdtemp(prefix="kgbuild-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return Path(folder, "cache")


def _root(graph_file: Path) -> Path:
    real = graph_file.resolve()
    return real.with_name(f"{real.name}.cache")
