"""Opens a file, or the files within another, and hands each to the reader of its format."""

import gzip
import hashlib
import io
import os
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from importlib import import_module
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from kgbuild.errors import KgbuildError, listed
from kgbuild.read.decoding import Note, stored_text
from kgbuild.read.faults import PartlyReadError
from kgbuild.read.formats import READERS, ZIP, kind_of, package_kind, refusal, true_kind
from kgbuild.read.source import InputFile, ReadOptions, UnpackingLimit
from kgbuild.types.document import Document

# One document each, and slow enough to read that it pays to know an unchanged file by its bytes.
_SLOW = ("markdown", "html", "pdf", "docx")
_GZIP = b"\x1f\x8b"
_DEEPEST = 10


class InnerFile(NamedTuple):
    """An attachment, a message or an archive's member, not yet unpacked."""

    name: str
    content: Callable[[], bytes]
    encoding: str | None = None  # as the message declares it
    kind: str | None = None  # if the name does not tell


def is_pipe(path: Path) -> bool:
    with _naming_the_cause():
        return str(path) == "-" or path.is_fifo()


def file_digest(path: Path, options: ReadOptions) -> str | None:
    """A hash of the bytes of a file that is slow to read."""
    if READERS.get(kind_of(path, options.format)) not in _SLOW or is_pipe(path):
        return None
    with _naming_the_cause(), path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def read_documents(
    path: Path, name: str, options: ReadOptions | None = None, note: Note = lambda reason: None
) -> Iterator[Document]:
    """The documents in one file, called `name`, or `name#id` for records.

    The path "-" is standard input. A pipe is named by its content, so that none replaces another.
    An error's message is the cause alone, worded to follow the file's name: "is empty". Documents
    yielded before an error are sound. `note` is told, in the same wording, what was left out.
    """
    file = sys.stdin.fileno() if str(path) == "-" else path
    with _naming_the_cause(), open(file, "rb", closefd=file is path) as stream:
        source = InputFile(stream, name, options or ReadOptions(), note)
        size = os.fstat(stream.fileno()).st_size
        if is_pipe(path):
            size, source.stream = len(data := source.whole()), io.BytesIO(data)
            source.name = f"stdin:{hashlib.sha256(data).hexdigest()[:12]}"
        elif path.suffix.lower() == ".gz" and stream.peek()[:2] not in (_GZIP, b""):
            raise gzip.BadGzipFile
        yield from read_source(source, kind_of(path, source.options.format), size)


def read_source(source: InputFile, kind: str, size: int | None = None) -> Iterator[Document]:
    """The documents in an open file. `size` is given for one that lies within no other."""
    if size is not None:
        source.unpacking = UnpackingLimit(size)
    with _naming_the_cause():
        stream: io.BufferedReader[Any] = io.BufferedReader(source.stream)
        if stream.peek().startswith(_GZIP):
            stream = io.BufferedReader(_Unpacked(stream, source.unpacking))
        source.stream, opening = stream, stream.peek()
        if opening.startswith(ZIP):
            source.stream = io.BytesIO(source.whole())
            kind = package_kind(source.stream.getvalue()) or (kind if refusal(kind) else ".zip")
        kind = true_kind(kind, opening, ".csv" if source.options.text_column else ".txt")
        if reason := refusal(kind):
            raise KgbuildError(reason)
        module, _, reader = READERS[kind].partition(".")
        yield from getattr(import_module(f"kgbuild.read.{module}"), reader or "read")(source)


def read_text(source: InputFile) -> Iterator[Document]:
    yield Document(source.name, stored_text(source.text()))


def read_members(source: InputFile, members: Iterable[InnerFile], noun: str) -> Iterator[Document]:
    """The documents of each member, named `source#member`. Unreadable ones are raised last."""
    unread, faults, names = [], PartlyReadError(), set()
    for number, member in enumerate(members, 1):
        if (kind := kind_of(PurePosixPath(member.name), member.kind)) not in READERS:
            unread.append(member.name)
            continue
        names.add(name := member.name if member.name not in names else f"{number}-{member.name}")
        with faults.part(source, name, f"has the {noun} {member.name}, which ") as part:
            if source.depth >= _DEEPEST:
                raise KgbuildError(f"lies over {_DEEPEST} messages or archives deep")
            part.stream, part.depth = io.BytesIO(member.content()), source.depth + 1
            part.options = replace(part.options, encoding=part.options.encoding or member.encoding)
            yield from read_source(part, kind)
    if unread:
        source.note(f"has {noun}s of kinds that kgbuild does not read: {listed(unread)}")
    if faults.count:
        raise faults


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


class _Unpacked(gzip.GzipFile):
    def __init__(self, packed: io.BufferedIOBase, limit: UnpackingLimit) -> None:
        super().__init__(fileobj=packed)
        self._limit = limit

    def readinto(self, buffer: Any) -> int:
        return self._limit.count(super().readinto(buffer))
