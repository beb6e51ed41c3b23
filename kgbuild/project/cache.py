"""Disposable databases in a folder beside the graph file, each named for the revision it shows."""

from __future__ import annotations

import shutil
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from kgbuild.errors import KgbuildError
from kgbuild.project.property_graph import LAYOUT, short_hash

if TYPE_CHECKING:
    from kgbuild.store import Store


def cached(store: Store, engine: str, version: str, build: Callable[[Path], None]) -> Path:
    """The engine's folder for this revision. `build` fills it if it is not there yet."""
    root = _root(store.path)
    stamp = short_hash(f"{version} {LAYOUT} {store.graph_id} {store.revision}")
    folder = root / f"{engine}-{stamp}"
    if folder.is_dir():
        return folder

    from filelock import FileLock

    try:
        # The cache holds the documents' sentences, so it is no more open than the graph file.
        readers = store.path.stat().st_mode & 0o066
        root.mkdir(mode=0o700 | readers | (readers & 0o044) >> 2, exist_ok=True)
        with FileLock(root / f"{engine}.lock"):
            if not folder.is_dir():
                for stale in root.glob(f"{engine}-*"):
                    shutil.rmtree(stale, ignore_errors=True)
                partial = root / f"{engine}-partial"
                partial.mkdir()
                build(partial)
                partial.rename(folder)
    except OSError as error:
        raise KgbuildError(f"cannot write the query cache {root}: {error.strerror}") from error
    return folder


def discard_caches(graph_file: Path) -> None:
    shutil.rmtree(_root(graph_file), ignore_errors=True)


def _root(graph_file: Path) -> Path:
    real = graph_file.resolve()
    return real.with_name(f"{real.name}.cache")
