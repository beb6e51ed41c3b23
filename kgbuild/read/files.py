"""Which reader takes which file."""

import gzip
import io
import mimetypes
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeAlias

from kgbuild.errors import KgbuildError
from kgbuild.read import jsonl, text
from kgbuild.types.document import Document

Reader: TypeAlias = Callable[[io.BufferedIOBase, str], Iterator[Document]]

READERS: dict[str, Reader] = {
    ".txt": text.read,
    ".text": text.read,
    ".jsonl": jsonl.read,
    ".ndjson": jsonl.read,
}


def kind_of(path: Path) -> str:
    """The suffix that tells the format: ".txt" for "a.TXT.gz"."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


def read_documents(path: Path, name: str) -> Iterator[Document]:
    """The documents in one file, called `name`, or `name#id` for records.

    The error's message is the cause alone, worded to follow the file's name: "is empty".
    Documents yielded before an error are sound.
    """
    read = _reader_for(kind_of(path))
    try:
        with gzip.open(path) if path.name.lower().endswith(".gz") else path.open("rb") as stream:
            yield from read(stream, name)
    except FileNotFoundError:
        raise KgbuildError("does not exist") from None
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise KgbuildError("is not a whole gzip file") from None
    except OSError as error:
        raise KgbuildError(f"cannot be read: {error.strerror}") from None
    except UnicodeError:
        raise KgbuildError("holds binary data or text in a mixed or unknown encoding") from None


def _reader_for(kind: str) -> Reader:
    if kind in READERS:
        return READERS[kind]
    # Python's own table, not the system's, so that every machine gives the same answer.
    if mimetypes.MimeTypes().types_map[True].get(kind, "text/plain") != "text/plain":
        raise KgbuildError(f"is a {kind} file; kgbuild reads {', '.join(READERS)}")
    return text.read
