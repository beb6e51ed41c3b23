"""Disposable databases in a folder beside the graph file, each named for the revision it shows.

A database never changes once it has its name. The next one is made beside it and renamed into
place, so readers need no lock, and a crash leaves only a partial folder, which the next clears.
"""

import os
import secrets
import shutil
import tempfile
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TypeVar

from kgbuild.backends.property_graph import LAYOUT, short_hash
from kgbuild.errors import KgbuildError
from kgbuild.store import Changes, Store

Result = TypeVar("Result")


class DamagedCache(Exception):
    """An engine cannot read its folder, which is damaged or has just been replaced."""


@dataclass(frozen=True, slots=True)
class Cache:
    """How one engine's database is made. It has a folder for the graph's latest revision."""

    engine: str
    version: object  # of the engine and its tables. A database of another is of no use.
    build: Callable[[Store, Path], None]
    # Is given an empty folder, that of another revision, and what may differ between the two.
    # If it says no, the database is built anew.
    catch_up: Callable[[Store, Path, Path, Changes], bool] = lambda *_: False

    def read(self, store: Store, ask: Callable[[Path], Result], retries: int = 3) -> Result:
        """Call `ask` with the folder for this snapshot, which is built or rebuilt if need be."""
        stamp = short_hash(repr((self.version, LAYOUT, store.graph_id)))
        root = _root(store.path)
        folder = root / f"{self.engine}-{stamp}-{store.revision}"
        if not (folder.is_dir() or os.access(root if root.exists() else root.parent, os.W_OK)):
            folder = Path(_private(root).name, "cache", folder.name)
        try:
            while not folder.is_dir():  # again, if it is discarded or replaced at once
                import filelock

                # It holds the documents' sentences, so it is no more open than the graph file.
                readers = store.path.stat().st_mode & 0o066
                folder.parent.mkdir(0o700 | readers | (readers & 0o044) >> 2, exist_ok=True)
                with filelock.FileLock(folder.with_name(f"{self.engine}.lock")):
                    if not folder.is_dir():
                        self._make(store, folder)
                # Whoever edits or removes a document discards the caches, but perhaps too early.
                later = _changes_since(store, store.revision)
                if later and any(store.documents(later.documents, text=False)):
                    _delete([folder])
                    with Store(store.path) as latest:
                        return self.read(latest, ask, retries)
            return ask(folder)
        except (DamagedCache, OSError) as error:
            # A file is missing, or in the way, if the caches were discarded between two steps.
            if retries and isinstance(error, DamagedCache | FileNotFoundError | FileExistsError):
                _delete([folder])
                return self.read(store, ask, retries - 1)
            cause = getattr(error, "strerror", None) or error
            raise KgbuildError(f"cannot use the query cache {folder.parent}: {cause}") from error

    def _make(self, store: Store, folder: Path) -> None:
        """Fill the folder, unless the caches are discarded meanwhile."""
        stamp = folder.name.split("-")[1]
        earlier = [*folder.parent.glob(f"{self.engine}-*")]
        other = max((path for path in earlier if path.name.split("-")[1] == stamp), default=None)
        _delete(path for path in earlier if path != other)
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
def _private(_root: Path) -> tempfile.TemporaryDirectory[str]:
    """Make a stand-in for a folder that cannot be written. It is deleted when the process ends."""
    return tempfile.TemporaryDirectory(prefix="kgbuild-", ignore_cleanup_errors=True)


def _root(graph_file: Path) -> Path:
    real = graph_file.resolve()
    return real.with_name(f"{real.name}.cache")
