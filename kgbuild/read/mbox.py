"""Reads a mailbox, one message at a time. Each is named by its Message-ID, or its position."""

import io
import re
from collections.abc import Iterator
from email.parser import BytesHeaderParser
from functools import partial

from kgbuild.errors import KgbuildError
from kgbuild.read.decoding import one_line
from kgbuild.read.mail import MAX_MESSAGE
from kgbuild.read.members import InnerFile, read_members
from kgbuild.read.source import InputFile
from kgbuild.types.document import Document

_SEPARATOR = re.compile(rb"(?:\xef\xbb\xbf)?From \S* .*\d:\d\d")
_ESCAPED = re.compile(rb"^>(>*From )", re.MULTILINE)


def read(source: InputFile) -> Iterator[Document]:
    return read_members(source, map(_member, enumerate(_messages(source), 1)), "message")


def _member(numbered: tuple[int, bytes]) -> InnerFile:
    position, data = numbered
    written = str(BytesHeaderParser().parsebytes(data[:100_000]).get("message-id", ""))
    name = one_line(written[:200].strip().strip("<>")) or str(position)
    return InnerFile(name, partial(io.BytesIO, _ESCAPED.sub(rb"\1", data)), kind=".eml")


def _messages(source: InputFile) -> Iterator[bytes]:
    """The standard `mailbox` opens only files on disk, and not a pipe or an archive's member."""
    message: bytearray | None = None
    while line := source.stream.readline(MAX_MESSAGE):
        if _SEPARATOR.match(line, 0, 300):
            if message:
                yield bytes(message)
            message = bytearray()
        elif message is None:
            if line.strip():
                raise KgbuildError('is not a mailbox, since it does not begin with a "From" line')
        elif len(message) <= MAX_MESSAGE:  # past that, the reader of e-mail refuses it
            message += line
    if not message:
        raise KgbuildError("is empty")
    yield bytes(message)
