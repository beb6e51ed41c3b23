"""What every reader is given, and the limits that keep a small file from filling memory."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from zipfile import ZipFile

from kgbuild.errors import KgbuildError
from kgbuild.read.decoding import MAX_CHARACTERS, Note, checked, decoded, is_encoding, lines_of

MB = 1_000_000
MAX_FILE = 500 * MB  # of a file that is read whole. Files of records are streamed.
# Text packs to about a third. Past both of these, a file is refused.
_UNPACKED_BYTES, _UNPACKED_TIMES = 100 * MB, 100


@dataclass(frozen=True, slots=True)
class ReadOptions:
    """The user's choices about how files are read."""

    format: str | None = None  # a suffix such as "csv", in place of each file's own
    text_column: str | None = None  # of tables and JSON
    encoding: str | None = None  # in place of detection

    def __post_init__(self) -> None:
        if self.encoding and not is_encoding(self.encoding):
            raise KgbuildError(
                f"{self.encoding!r} is no encoding; give one such as utf-8 or cp1250"
            )


class UnpackingLimit:
    """Counts the bytes unpacked from one file, through all the archives within it."""

    def __init__(self, packed: int = 0) -> None:
        self._limit, self._used = max(_UNPACKED_BYTES, _UNPACKED_TIMES * packed), 0

    def count(self, size: int) -> int:
        self._used += size
        if self._used > self._limit:
            limit = f"{self._limit // MB:,} MB"
            raise KgbuildError(f"unpacks to over {limit}, far more than text does; unpack it first")
        return size


@dataclass(slots=True)
class InputFile:
    """An open file, or a file within another."""

    stream: io.BufferedIOBase
    name: str
    options: ReadOptions
    note: Note
    depth: int = 0  # the number of archives and messages around it
    unpacking: UnpackingLimit = field(default_factory=UnpackingLimit)
    ends_mid_line: bool = False  # known once `lines` has reached the end

    def whole(self, limit: int = MAX_FILE) -> bytes:
        data = io.BytesIO()
        while block := self.stream.read(MB):
            if data.tell() + len(block) > limit:
                raise KgbuildError(f"is larger than the limit of {limit // MB} MB; split it")
            data.write(block)
        if not data.tell():
            raise KgbuildError("is empty")
        return data.getvalue()

    def text(self, limit: int | None = None, is_markup: bool = False) -> str:
        """All of it. The limit is in bytes."""
        stream = io.BytesIO(self.whole(limit)) if limit else self.stream
        text = decoded(stream, self.options.encoding, self.note, is_markup).read(MAX_CHARACTERS + 1)
        if not (text := checked(text).lstrip("\ufeff")).strip():
            raise KgbuildError("is empty")
        return text

    def lines(self) -> Iterator[str]:
        for line in lines_of(self.stream, self.options.encoding, self.note):
            self.ends_mid_line = not line.endswith("\n")
            yield line

    def package(self, data: bytes, limit: int) -> ZipFile:
        """Opens an Office file, unless its text is too large. Its pictures are never unpacked."""
        package = ZipFile(io.BytesIO(data))
        parts = (m for m in package.infolist() if m.filename.lower().endswith((".xml", ".rels")))
        # zipfile reads no more than the size that a member declares.
        if self.unpacking.count(sum(part.file_size for part in parts)) > limit:
            raise KgbuildError(f"unpacks to over {limit // MB} MB of text; split it")
        return package


@contextmanager
def parsing(kind: str) -> Iterator[None]:
    """Around a library's parser. None of them lists what it can raise on a damaged file."""
    try:
        yield
    except (KgbuildError, UnicodeError):
        raise
    except Exception as error:
        raise KgbuildError(f"is damaged, or is not {kind}") from error
