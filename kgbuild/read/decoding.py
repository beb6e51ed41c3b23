"""Bytes to text, and text to the form in which it is stored."""

import codecs
import io
import re
import unicodedata
from collections.abc import Iterator
from typing import TextIO

from kgbuild.errors import KgbuildError
from kgbuild.read.source import MAX_CHARACTERS

# The encoding is judged from this much, so that a file of records can be streamed.
_SAMPLE_BYTES = 16 << 20
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
# Half of a pair, as when an emoji is cut in two. No file or database can hold one.
_SURROGATE = re.compile("[\ud800-\udfff]")


def decoded(stream: io.BufferedIOBase, declares_encoding: bool = False) -> TextIO:
    import chardet

    buffered = io.BufferedReader(stream, _SAMPLE_BYTES)
    allowed = None if declares_encoding else _ENCODINGS
    sample = buffered.peek()
    found = chardet.detect(sample, max_bytes=_SAMPLE_BYTES, include_encodings=allowed)
    # A stray control character makes a short text look binary; `stored_text` has the last word.
    encoding = codecs.lookup(found["encoding"] or "utf-8").name
    if encoding in ("cp1252", "iso8859-1"):  # one encoding, by the HTML standard
        # After plain ASCII anything may follow, and UTF-8 is the guess that cannot fail unnoticed.
        encoding = "utf-8" if sample.isascii() else "cp1252"
    return io.TextIOWrapper(buffered, encoding)


def lines_of(stream: io.BufferedIOBase) -> Iterator[str]:
    text = decoded(stream)
    while line := text.readline(MAX_CHARACTERS + 1):
        check_text(line)
        # Files that were joined end to end keep each part's byte order mark.
        yield line.lstrip("\ufeff")


def check_text(text: str) -> None:
    if "\0" in text:
        raise KgbuildError("holds binary data, not text")
    if len(text) > MAX_CHARACTERS:
        raise KgbuildError(f"has a document of over {MAX_CHARACTERS:,} characters; split it")


def stored_text(text: str) -> str:
    """NFC with \\n line ends, so that one text has one set of offsets however it was saved."""
    check_text(text)
    text = _SURROGATE.sub("\ufffd", text).replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", text)


def body_text(text: str) -> str:
    if not text.strip():
        raise KgbuildError("has no text")
    return stored_text(text)


def one_line(text: str | None) -> str | None:
    """A title or an address as it is stored."""
    return " ".join(stored_text((text or "").replace("\0", "")).split()) or None
