"""Which reader takes which file."""

import gzip
import hashlib
import io
import mimetypes
import re
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import Any

from kgbuild.errors import KgbuildError
from kgbuild.read.source import MB, ReadOptions, Source
from kgbuild.types.document import Document

# Each module has `read(source: Source) -> Iterator[Document]`, and is imported on first use.
READERS = {
    **dict.fromkeys((".txt", ".text"), "text"),
    **dict.fromkeys((".md", ".markdown"), "markdown"),
    **dict.fromkeys((".html", ".htm", ".xhtml"), "html"),
    ".pdf": "pdf",
    ".docx": "docx",
    ".eml": "mail",
    **dict.fromkeys((".jsonl", ".ndjson"), "jsonl"),
    **dict.fromkeys((".csv", ".tsv"), "tables"),
    ".conllu": "conllu",
}
# One document each, and slow enough to read that it pays to know an unchanged file by its bytes.
_SLOW = ("markdown", "html", "pdf", "docx")
# For a pipe, and a file whose name says nothing.
_OPENINGS = {
    ".pdf": rb"%PDF-",
    ".docx": rb"PK\x03\x04",
    ".html": rb"(?is)(?><\?xml.*?>\s*|<!--.*?-->\s*)*(?:<!doctype html|<html)",
    ".eml": rb"(?i)(?:[\w-]+:.*\n(?:[ \t].*\n)*)+?(?:message-id|mime-version):",
    ".rtf": rb"\{\\rtf",
    ".jsonl": rb'\{\s*"',
    ".conllu": rb"(?:#.*\n)*1(?:-\d)?(?:\t[^\t\n]+){9}\r?\n",
}
_GZIP = b"\x1f\x8b"
# Text packs to about a third. Past both of these, an archive is refused.
_UNPACKED_BYTES, _UNPACKED_TIMES = 100 * MB, 100


def kind_of(path: Path) -> str:
    """The suffix that tells the format: ".txt" for "a.TXT.gz"."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


def is_pipe(path: Path) -> bool:
    with _naming_the_cause():
        return str(path) == "-" or path.is_fifo()


def file_digest(path: Path, options: ReadOptions) -> str | None:
    """Of the bytes of a file that is slow to read."""
    if READERS.get(_kind(path, options)) not in _SLOW or is_pipe(path):
        return None
    with _naming_the_cause(), path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def read_documents(
    path: Path,
    name: str,
    options: ReadOptions | None = None,
    note: Callable[[str], None] = lambda reason: None,
) -> Iterator[Document]:
    """The documents in one file, called `name`, or `name#id` for records.

    The path "-" is standard input. A pipe is named by its content, so that none replaces another.
    An error's message is the cause alone, worded to follow the file's name: "is empty". Documents
    yielded before an error are sound. `note` is told, in the same wording, what was left out.
    """
    options = options or ReadOptions()
    with _naming_the_cause(), _open(path) as stream:
        source = Source(stream, name, options, note)
        if is_pipe(path):
            data = source.whole()
            name, size = f"stdin:{hashlib.sha256(data).hexdigest()[:12]}", len(data)
            source = replace(source, stream=io.BytesIO(data), name=name)
        else:
            size = path.stat().st_size
            if path.name.lower().endswith(".gz") and stream.peek()[:2] not in (_GZIP, b""):
                raise gzip.BadGzipFile
        yield from read_source(source, _kind(path, options), size)


def read_source(source: Source, kind: str, size: int) -> Iterator[Document]:
    with _naming_the_cause():
        stream: io.BufferedReader[Any] = io.BufferedReader(source.stream)
        if stream.peek().startswith(_GZIP):
            limit = max(_UNPACKED_BYTES, _UNPACKED_TIMES * size)
            stream = io.BufferedReader(_Unpacked(gzip.GzipFile(fileobj=stream), limit))
        module = import_module(f"kgbuild.read.{_reader_for(kind, stream.peek(), source.options)}")
        yield from module.read(replace(source, stream=stream))


def _kind(path: Path, options: ReadOptions) -> str:
    return f".{options.format.lower().lstrip('.')}" if options.format else kind_of(path)


def _open(path: Path) -> io.BufferedReader:
    return open(sys.stdin.fileno(), "rb", closefd=False) if str(path) == "-" else path.open("rb")


def _reader_for(kind: str, opening: bytes, options: ReadOptions) -> str:
    if kind in READERS:
        return READERS[kind]
    # Python's own table, not the system's, so that every machine gives the same answer.
    if mimetypes.MimeTypes().types_map[True].get(kind, "text/plain") == "text/plain":
        opening = opening.removeprefix(b"\xef\xbb\xbf").lstrip()
        otherwise = ".csv" if options.text_column else ".txt"
        kind = next((k for k, start in _OPENINGS.items() if re.match(start, opening)), otherwise)
    if kind not in READERS:
        raise KgbuildError(f"is a {kind} file; kgbuild reads {', '.join(READERS)}")
    return READERS[kind]


@contextmanager
def _naming_the_cause() -> Iterator[None]:
    try:
        yield
    except FileNotFoundError:
        raise KgbuildError("does not exist") from None
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise KgbuildError("is not a whole gzip file") from None
    except OSError as error:
        raise KgbuildError(f"cannot be read: {error.strerror}") from None
    except UnicodeError:
        raise KgbuildError("holds binary data or text in a mixed or unknown encoding") from None


class _Unpacked(io.RawIOBase):
    def __init__(self, archive: gzip.GzipFile, limit: int) -> None:
        self._archive, self._limit = archive, limit

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if self._archive.tell() > self._limit:
            limit = f"{self._limit // MB:,} MB"
            raise KgbuildError(f"unpacks to over {limit}, far more than text does; unpack it first")
        return self._archive.readinto(buffer)
