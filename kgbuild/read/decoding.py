"""Bytes to text, and text to the form in which it is stored."""

import io
import unicodedata
from typing import TextIO

from kgbuild.errors import KgbuildError

# Of one document: about eight million words. The limit keeps a small archive from filling memory.
MAX_CHARACTERS = 50_000_000
# The encoding is judged from this much, so that a file of records can be streamed.
_SAMPLE_BYTES = 16 << 20
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")


def decoded(stream: io.BufferedIOBase) -> TextIO:
    import chardet

    buffered = io.BufferedReader(stream, _SAMPLE_BYTES)
    found = chardet.detect(buffered.peek(), max_bytes=_SAMPLE_BYTES, include_encodings=_ENCODINGS)
    # A stray control character makes a short text look binary; `stored_text` has the last word.
    return io.TextIOWrapper(buffered, found["encoding"] or "utf-8")


def check_length(text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise KgbuildError(f"has a document of over {MAX_CHARACTERS:,} characters; split it")


def stored_text(text: str) -> str:
    """NFC with \\n line ends, so that one text has one set of offsets however it was saved."""
    check_length(text)
    if "\0" in text:
        raise KgbuildError("holds binary data, not text")
    return unicodedata.normalize("NFC", io.StringIO(text, newline=None).read())
