"""Notice files that have moved, so that their documents are renamed and not added twice."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from kgbuild.store import StoreWriter


class Moves:
    """The moves of one run. A document has moved if its content is stored and that file is gone."""

    def __init__(self, store: StoreWriter) -> None:
        self._store = store
        self._missing: dict[str, dict[str, list[str]]] = {}  # by content, then by last part
        self._renamed: Counter[tuple[str, str]] = Counter()  # folders and files, old and new

    def follow(self, name: str, digest: str) -> bool:
        """If this is a stored document at a new place, rename that one."""
        if digest not in self._missing and (same := self._store.with_digest(digest)):
            self._missing[digest] = defaultdict(list)
            for old, source in same:
                if self._has_left(source):
                    self._missing[digest][_parts(old)[-1]].append(old)
        if not (by_end := self._missing.get(digest)):
            return False
        # Of several copies, the one whose name ends most like this one.
        end = _parts(name)[-1] if _parts(name)[-1] in by_end else next(iter(by_end))
        old = min(by_end[end], key=lambda each: len(_stems(each, name)[1]))
        by_end[end].remove(old)
        if not by_end[end]:
            del by_end[end]
        self._store.move(old, name)
        self._renamed[_stems(old, name)] += 1
        return True

    def left_behind(self) -> Iterator[tuple[str, str, str]]:
        """Documents of a moved folder or file that were not met unchanged.

        Each comes with the name and the source that it would have now.
        A folder counts as moved only when half of its documents did, so that a file which was
        copied off an unplugged disk does not take the whole disk with it.
        """
        for (old, new), count in self._renamed.most_common():
            left = self._store.names_under(old) if self._has_left(old) else []
            for name in left if len(left) <= count else ():
                if (stored := self._store.version_of(name)) and (source := stored.origin.source):
                    yield name, new + name.removeprefix(old), new + source.removeprefix(old)

    def _has_left(self, source: str) -> bool:
        file = self._store.path_of(source)
        return is_gone(file) or os.path.realpath(file) != str(file)  # a link may take its place


def is_gone(file: Path) -> bool:
    try:
        file.stat()
    except OSError as error:  # a file that may not be looked at is still there
        return isinstance(error, FileNotFoundError | NotADirectoryError)
    return False


def _parts(name: str) -> list[str]:
    return re.split("(?=[/#])", name)


def _stems(old: str, new: str) -> tuple[str, str]:
    """Two names without the end that they share: "a" and "b/c" for "a/x.txt" and "b/c/x.txt"."""
    one, other = _parts(f"/{old}"), _parts(f"/{new}")
    while one[2:] and other[2:] and one[-1] == other[-1]:
        del one[-1], other[-1]
    return "".join(one)[1:], "".join(other)[1:]
