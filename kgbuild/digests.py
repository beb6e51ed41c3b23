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


def _digest(paths: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for file in _files(paths):
        with file.open("rb") as stream:
            if file.suffix in _TEXT:  # git gives them other line ends on Windows
                digest.update(hashlib.sha256(stream.read().replace(b"\r\n", b"\n")).digest())
            else:
                digest.update(hashlib.file_digest(stream, "sha256").digest())
    return digest.hexdigest()[:16]


def _files(paths: Iterable[Path]) -> Iterator[Path]:
    for path in paths:
        if path.name.startswith((".", "__pycache__")) or path.name.endswith("~"):
            continue
        if path.is_dir():
            yield from _files(sorted(path.iterdir(), key=lambda child: child.name))
        else:
            yield path
