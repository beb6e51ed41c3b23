"""What every reader is given, and the limits that keep a small file from filling memory."""

import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from kgbuild.errors import KgbuildError

MB = 1_000_000
MAX_CHARACTERS = 50_000_000  # of one document: about eight million words
MAX_FILE = 500 * MB  # of a file that is read whole. Files of records are streamed.


@dataclass(frozen=True, slots=True)
class ReadOptions:
    format: str | None = None  # a suffix such as "csv", in place of each file's own
    text_column: str | None = None  # of CSV and JSON Lines


@dataclass(frozen=True, slots=True)
class Source:
    stream: io.BufferedIOBase
    name: str
    options: ReadOptions
    note: Callable[[str], None]  # told of text that is left out, worded to follow the name

    def whole(self, limit: int = MAX_FILE) -> bytes:
        data = io.BytesIO()
        while block := self.stream.read(MB):
            if data.tell() + len(block) > limit:
                raise KgbuildError(f"is larger than the limit of {limit // MB} MB; split it")
            data.write(block)
        if not data.tell():
            raise KgbuildError("is empty")
        return data.getvalue()


@contextmanager
def parsing(kind: str) -> Iterator[None]:
    """Around a library's parser. None of them lists what it can raise on a damaged file."""
    try:
        yield
    except (KgbuildError, UnicodeError):
        raise
    except Exception as error:
        raise KgbuildError(f"is damaged, or is not {kind}") from error


def listed(items: list[str], shown: int = 5) -> str:
    more = f" and {len(items) - shown:,} more" if len(items) > shown else ""
    return ", ".join(items[:shown]) + more
