"""Hashes of kgbuild's own files, which tell when a stored result is out of date."""

import hashlib
import os
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from kgbuild.resources import SCHEMAS

_PACKAGE = Path(__file__).parent
# What has no say in the facts of a stored text. All else counts, so a new package cannot be missed.
_NOT_RULES = {
    *("__init__.py", "__init__.pyi", "__main__.py", "api", "backends", "cli", "evaluate"),
    *("explorer", "export", "ingest", "mcp", "query", "read", "teach", "train"),
    *("cypher", "schemas"),  # which lie in the package only once it is installed
}
_TEXT = (".py", ".yaml", ".json", ".tsv", ".txt")


@cache
def rules_digest() -> str:
    """A hash of the code, word lists, schema and weights that turn a text into facts."""
    parts = sorted(set(os.listdir(_PACKAGE)) - _NOT_RULES)  # noqa: PTH208
    return _digest([*(_PACKAGE / name for name in parts), SCHEMAS / "relations.yaml"])


@cache
def readers_digest() -> str:
    """A hash of the code that turns a file into text."""
    return _digest([_PACKAGE / "read"])


def file_hash(path: Path) -> bytes:
    """Weights are large, and several hashes cover them, so each is read only once."""
    status = path.stat()
    return _hash(path, status.st_mtime_ns, status.st_size)


@cache
def _hash(path: Path, *_version: int) -> bytes:
    with path.open("rb") as stream:
        if path.suffix in _TEXT:  # git gives them other line ends on Windows
            return hashlib.sha256(stream.read().replace(b"\r\n", b"\n")).digest()
        return hashlib.file_digest(stream, "sha256").digest()


def _digest(paths: Iterable[Path]) -> str:
    return hashlib.sha256(b"".join(map(file_hash, _files(paths)))).hexdigest()[:16]


def _files(paths: Iterable[Path]) -> Iterator[Path]:
    for path in paths:
        if path.name.startswith((".", "__pycache__")) or path.name.endswith("~"):
            continue
        if path.is_dir():
            yield from _files(sorted(path.iterdir(), key=lambda child: child.name))
        else:
            yield path
