"""Opens a file, unpacks it if it is gzipped, and hands it to the reader of its format."""

import gzip
import hashlib
import io
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import Any

from kgbuild.errors import KgbuildError
from kgbuild.read.decoding import Note
from kgbuild.read.formats import READERS, kind_of, refusal, true_kind
from kgbuild.read.source import InputFile, ReadOptions, UnpackingLimit
from kgbuild.read.zips import ZIP, package_kind
from kgbuild.types.document import Document

# One document each, and slow enough to read that it pays to know an unchanged file by its bytes.
_SLOW = ("markdown", "html", "pdf", "docx")
_GZIP = b"\x1f\x8b"


def is_pipe(path: Path) -> bool:
    with _naming_the_cause():
        return str(path) == "-" or path.is_fifo()


def file_digest(path: Path, options: ReadOptions) -> str | None:
    """A hash of the bytes of a file that is slow to read."""
    if READERS.get(_kind(path, options)) not in _SLOW or is_pipe(path):
        return None
    with _naming_the_cause(), path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def read_documents(
    path: Path,
    name: str,
    options: ReadOptions | None = None,
    note: Note = lambda reason: None,
) -> Iterator[Document]:
    """The documents in one file, called `name`, or `name#id` for records.

    The path "-" is standard input. A pipe is named by its content, so that none replaces another.
    An error's message is the cause alone, worded to follow the file's name: "is empty". Documents
    yielded before an error are sound. `note` is told, in the same wording, what was left out.
    """
    options = options or ReadOptions()
    with _naming_the_cause(), _open(path) as stream:
        source = InputFile(stream, name, options, note)
        if is_pipe(path):
            data = source.whole()
            name, size = f"stdin:{hashlib.sha256(data).hexdigest()[:12]}", len(data)
            source = replace(source, stream=io.BytesIO(data), name=name)
        else:
            size = path.stat().st_size
            if path.name.lower().endswith(".gz") and stream.peek()[:2] not in (_GZIP, b""):
                raise gzip.BadGzipFile
        yield from read_source(source, _kind(path, options), size)


def read_source(source: InputFile, kind: str, size: int | None = None) -> Iterator[Document]:
    """The documents in an open file. `size` is given for one that lies within no other."""
    if size is not None:
        source = replace(source, unpacking=UnpackingLimit(size))
    with _naming_the_cause():
        stream: io.BufferedReader[Any] = io.BufferedReader(source.stream)
        if stream.peek().startswith(_GZIP):
            stream = io.BufferedReader(_Unpacked(gzip.GzipFile(fileobj=stream), source.unpacking))
        source, opening = replace(source, stream=stream), stream.peek()
        if opening.startswith(ZIP):
            source = replace(source, stream=io.BytesIO(data := source.whole()))
            kind = package_kind(data) or (kind if refusal(kind) else ".zip")
        kind = true_kind(kind, opening, ".csv" if source.options.text_column else ".txt")
        if reason := refusal(kind):
            raise KgbuildError(reason)
        yield from import_module(f"kgbuild.read.{READERS[kind]}").read(source)


def _kind(path: Path, options: ReadOptions) -> str:
    return f".{options.format.lower().lstrip('.')}" if options.format else kind_of(path)


def _open(path: Path) -> io.BufferedReader:
    return open(sys.stdin.fileno(), "rb", closefd=False) if str(path) == "-" else path.open("rb")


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
        cause = "holds binary data, or text in a mixed or another encoding; --encoding names one"
        raise KgbuildError(cause) from None


class _Unpacked(io.RawIOBase):
    def __init__(self, archive: gzip.GzipFile, limit: UnpackingLimit) -> None:
        self._archive, self._limit = archive, limit

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self._limit.count(size := self._archive.readinto(buffer))
        return size
