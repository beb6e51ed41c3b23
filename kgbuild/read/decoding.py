"""Turns bytes into text, and text into the form in which it is stored."""

import io
import re
import unicodedata
from collections.abc import Callable, Iterator
from typing import Any, TextIO

from kgbuild.errors import KgbuildError

MAX_CHARACTERS = 50_000_000  # of one document: about eight million words
# The encoding is judged from this much, so that a file of records can be streamed.
_SAMPLE_BYTES = 16 << 20
# A few accents do not tell Windows-1252 from other old encodings, and it is by far the likeliest.
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
# Half of a pair, as when an emoji is cut in two. No file or database can hold one.
_SURROGATE = re.compile("[\ud800-\udfff]")

Note = Callable[[str], object]  # is told what was left out, in words that follow a file's name


def decoded(
    stream: io.BufferedIOBase, encoding: str | None, note: Note, is_markup: bool = False
) -> TextIO:
    """The stream as text, in the encoding given or else detected. Markup may declare any."""
    buffered = io.BufferedReader(stream, _SAMPLE_BYTES)
    if not encoding:
        from chardet import detect

        rule: Any = {"prefer_superset": True} if is_markup else {"include_encodings": _ENCODINGS}
        found = detect(buffered.peek(), max_bytes=_SAMPLE_BYTES, **rule)
        if not found["encoding"] and found["mime_type"] != "application/octet-stream":
            raise KgbuildError(f"is a file of the type {found['mime_type']}, and not text")
        encoding = (found["encoding"] or "ascii").replace("ascii", "utf-8")
        if not (encoding.lower().startswith("utf") or is_markup):
            note(f"is not Unicode, and was read as {encoding}; if that is wrong, give --encoding")
    return io.TextIOWrapper(buffered, encoding)


def is_encoding(name: str) -> bool:
    try:
        return isinstance("".encode(name), bytes)
    except (LookupError, ValueError):
        return False


def lines_of(
    stream: io.BufferedIOBase, encoding: str | None = None, note: Note = lambda reason: None
) -> Iterator[str]:
    text = decoded(stream, encoding, note)
    for number, line in enumerate(iter(lambda: text.readline(MAX_CHARACTERS + 1), ""), 1):
        # Files that were joined end to end keep each part's byte order mark.
        yield checked(line, number).lstrip("\ufeff")


def checked(text: str, line: int = 1) -> str:
    if "\0" in text:
        line += text.count("\n", 0, text.index("\0"))
        raise KgbuildError(f"holds binary data, not text: line {line} has a NUL character")
    if len(text) > MAX_CHARACTERS:
        raise KgbuildError(f"has a document of over {MAX_CHARACTERS:,} characters; split it")
    return text


def stored_text(text: str) -> str:
    """NFC with \\n line ends, so that one text has one set of offsets however it was saved."""
    text = _SURROGATE.sub("\ufffd", checked(text)).replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", text)


def body_text(text: str) -> str:
    if not text.strip():
        raise KgbuildError("has no text")
    return stored_text(text)


def one_line(text: str | None) -> str | None:
    """A title or an address as it is stored."""
    return " ".join(stored_text((text or "").replace("\0", "")).split()) or None
