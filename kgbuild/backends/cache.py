"""Disposable databases in a folder beside the graph file, each named for the revision it shows.

A database never changes once it has its name. The next one is made beside it and renamed into
place, so readers need no lock, and a crash leaves only a partial folder, which the next clears.
"""

import atexit
import os
import secrets
import shutil
import tempfile
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TypeVar

from kgbuild.backends.property_graph import LAYOUT, short_hash
from kgbuild.errors import KgbuildError
from kgbuild.store import Changes, Store

Result = TypeVar("Result")

_RETRIES = 3


class DamagedCache(Exception):
    """An engine cannot read its folder, which is damaged or has just been replaced."""


@dataclass(frozen=True, slots=True)
class Cache:
    """How one engine's database is made. It has a folder for the graph's latest revision."""

    engine: str
    version: Callable[[Store], str]
    build: Callable[[Store, Path], None]
    # Is given an empty folder, that of another revision, and what may differ between the two.
    # If it says no, the database is built anew.
    catch_up: Callable[[Store, Path, Path, Changes], bool] = lambda *_: False

    def read(self, store: Store, ask: Callable[[Path], Result], retries: int = _RETRIES) -> Result:
        """Call `ask` with the folder for this snapshot, which is built or rebuilt if need be."""
        folder = self._folder(store)
        if folder is None:
            with Store(store.path) as latest:
                return self.read(latest, ask, retries)
        try:
            return ask(folder)
        except DamagedCache as error:
            if not retries:
                raise KgbuildError(f"cannot read the query cache {folder}: {error}") from error
            _delete([folder])
            return self.read(store, ask, retries - 1)

    def _folder(self, store: Store) -> Path | None:
        """Give the snapshot's folder, or None if it has text that has since left the graph."""
        stamp = short_hash(f"{self.version(store)} {LAYOUT} {store.graph_id}")
        root = _root(store.path)
        folder = root / f"{self.engine}-{stamp}-{store.revision}"
        if not (folder.is_dir() or os.access(root if root.exists() else root.parent, os.W_OK)):
            folder = _private(root) / folder.name
        retries = _RETRIES
        while not folder.is_dir():  # again, if it is discarded or replaced at once
            try:
                with _sole_maker(store.path, folder.parent, self.engine):
                    if not folder.is_dir():
                        self._make(store, folder)
            except OSError as error:
                if retries and isinstance(error, FileNotFoundError | FileExistsError):
                    retries -= 1  # the caches were discarded between two steps
                    continue
                message = f"cannot write the query cache {folder.parent}: {error.strerror or error}"
                raise KgbuildError(message) from error
            # Whoever edits or removes a document discards the caches, but may have been too early.
            later = _changes_since(store, store.revision)
            if later and any(store.documents(later.documents, text=False)):
                _delete([folder])
                return None
        return folder

    def _make(self, store: Store, folder: Path) -> None:
        """Fill the folder, unless the caches are discarded meanwhile."""
        stamp = folder.name.split("-")[1]
        earlier = [*folder.parent.glob(f"{self.engine}-*")]
        other = max((path for path in earlier if path.name.split("-")[1] == stamp), default=None)
        _delete(path for path in earlier if path != other)
        _delete(folder.parent.glob("careers-*"))  # 0.2.0 left these, and they hold sentences
        (partial := folder.with_name(f"{self.engine}-partial-{secrets.token_hex(4)}")).mkdir()
        try:
            changes = other and _changes_since(store, int(other.name.rpartition("-")[2]))
            if not (other and changes and self.catch_up(store, partial, other, changes)):
                _delete(earlier)
                for file in partial.iterdir():
                    file.unlink()
                self.build(store, partial)
            partial.rename(folder)
        except Exception:
            if partial.is_dir():
                raise
        finally:
            _delete([partial])
        _delete(earlier)


def discard_caches(graph_file: Path) -> None:
    shutil.rmtree(_root(graph_file), ignore_errors=True)


def _sole_maker(graph_file: Path, root: Path, engine: str) -> AbstractContextManager[object]:
    from filelock import FileLock

    # The cache holds the documents' sentences, so it is no more open than the graph file.
    readers = graph_file.stat().st_mode & 0o066
    root.mkdir(mode=0o700 | readers | (readers & 0o044) >> 2, exist_ok=True)
    return FileLock(root / f"{engine}.lock")


def _changes_since(store: Store, revision: int) -> Changes | None:
    """Give all that may differ between a revision and the snapshot, or None if that is unknown.

    The log is read afresh, since a slow reader's snapshot can be the older of the two.
    """
    earlier, later = sorted((revision, store.revision))
    with Store(store.path) as latest:
        return latest.changes(later) and latest.changes(earlier)


def _delete(folders: Iterable[Path]) -> None:
    for folder in folders:
        shutil.rmtree(folder, ignore_errors=True)


@cache
def _private(_root: Path) -> Path:
    """Make a stand-in for a folder that cannot be written. It is deleted when the process ends."""
    folder = tempfile.mkdtemp(prefix="kgbuild-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return Path(folder, "cache")


def _root(graph_file: Path) -> Path:
    real = graph_file.resolve()
    return real.with_name(f"{real.name}.cache")
