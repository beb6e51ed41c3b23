"""Text laid out for a terminal, or with no width for a pipe, where a row is one line."""

import itertools
import json
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from kgbuild.types.graph import Evidence

Row = Mapping[str, Any]

INDENT = " " * 4
_GAP = "  "
_NARROWEST, _LONGEST_WHOLE_WORD, _WIDEST_PADDED, _WIDEST_PROSE = 12, 22, 40, 120
# In a terminal, these columns stand under their row.
_SENTENCES = ("quote", "quotes", "other_quote", "denial")
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
_MAYBE_WIDE = re.compile("[\u1100-\u11ff\u231a-\U0010ffff]")
# Until it is printed, a text holds these in place of styles, and a filler after each wide letter.
_OPEN = {"subject": "\x01", "object": "\x01", "predicate": "\x02", "qualifier": "\x03"}
_CLOSE, _DIM, _UNDIM, _FILLER, _ESCAPE = "\x04", "\x05", "\x06", "\x07", "\x08"
_COLOURED = str.maketrans(
    {"\x01": "\x1b[1;36m", "\x02": "\x1b[1m", "\x03": "\x1b[36m", _DIM: "\x1b[2m"}
    | {_CLOSE: "\x1b[0m", _UNDIM: "\x1b[0m", _FILLER: "", _ESCAPE: ""}
)
_PLAIN = str.maketrans(
    dict.fromkeys("\x01\x02\x03\x04", "*") | dict.fromkeys("\x05\x06\x07", "") | {_ESCAPE: "\\"}
)
_JOINED_MARKS = re.compile("\x04( ?)[\x01-\x03]")


class Styled(str):
    """Text that has been cleaned, and may hold styles."""

    __slots__ = ()


def clean(text: str) -> str:
    """A document must not be able to move the cursor or recolour the terminal."""
    return _CONTROLS.sub(" ", text)


def quoted(evidence: Evidence, note: str = "") -> Styled:
    """A quote with its words marked, then the note in brackets."""
    words = "".join(
        f"{_OPEN[part]}{cell(text)}{_CLOSE}" if part else cell(text)
        for text, part in evidence.pieces()
    )
    text = f"“{' '.join(words.split())}”".replace("*", f"{_ESCAPE}*")
    return Styled(f"{text} {dimmed(f'({note})')}" if note else text)


def dimmed(text: str) -> Styled:
    words = " ".join(cell(text).split())
    return Styled(words and f"{_DIM}{words}{_UNDIM}")


def rendered(line: str, colour: bool) -> str:
    """Without colour, marked words stand between asterisks, and a quote's own are escaped."""
    if colour:
        return line.translate(_COLOURED)
    return _JOINED_MARKS.sub(r"\1", line).translate(_PLAIN)


def prose(text: str, width: int | None, lead: str = "") -> list[str]:
    """Lines after the first stand under its text."""
    text = cell(text)
    if not width:
        return [lead + text] if text else []
    return _wrapped(text, min(width, _WIDEST_PROSE), lead[: width // 2])


def table_lines(rows: Sequence[Row], width: int | None) -> Iterator[str]:
    """Columns that are empty throughout are left out."""
    names = [name for name in rows[0] if any(cell(row[name]) for row in rows)] or [*rows[0]]
    below = [name for name in names[1:] if width and name in _SENTENCES]
    names = [name for name in names if name not in below]
    header = [*map(cell, names)]
    cells = [[cell(row[name]) for name in names] for row in rows]
    columns = [*zip(header, *cells, strict=True)]
    natural = [max(map(len, column)) or 1 for column in columns]
    if width is None:
        padded = [min(each, _WIDEST_PADDED) for each in natural]
        for line in (header, ["-" * each for each in padded], *cells):
            yield _joined(line, padded)
        return
    widths = _fitted(natural, [*map(_least_width, columns)], width)
    if widths:
        yield from _side_by_side(header, widths)
        yield _joined(["-" * each for each in widths], widths)
    for row, values in zip(rows, cells, strict=True):
        if widths:
            yield from _side_by_side(values, widths)
        elif "quotes" in below:  # an answer's values explain themselves
            yield from _wrapped(" · ".join(filter(None, values)), width)
        else:
            yield from labelled(dict(zip(names, map(Styled, values), strict=True)), width)
        for value in (row[name] for name in below):
            for sentence in value if isinstance(value, list) else [value]:
                yield from prose(sentence, width, INDENT)
        if below or not widths:
            yield ""


def labelled(values: Row, width: int | None, indent: str = "") -> Iterator[str]:
    """A line for each value that is not empty, and for each item of a list."""
    room = max(map(len, values)) + len(_GAP)
    for name, value in values.items():
        for number, item in enumerate(value if isinstance(value, list) else [value]):
            if cell(item):
                yield from prose(item, width, indent + cell("" if number else name).ljust(room))


def cell(value: object) -> str:
    if isinstance(value, Styled):
        return value
    if isinstance(value, list | tuple):
        return Styled("; ".join(map(cell, value)))
    if isinstance(value, str) and value.isascii() and value.isprintable():
        return value
    if not isinstance(value, str):
        value = "" if value is None else json.dumps(value, ensure_ascii=False, default=str)
    return _MAYBE_WIDE.sub(_filled, clean(value))


def _filled(letter: re.Match[str]) -> str:
    return letter[0] + _FILLER * (unicodedata.east_asian_width(letter[0]) in "WF")


def _least_width(column: Sequence[str]) -> int:
    """An id or a name is not cut in two."""
    longest = max((len(word) for text in set(column) for word in text.split()), default=1)
    return min(max(map(len, column)) or 1, max(_NARROWEST, min(longest, _LONGEST_WHOLE_WORD)))


def _fitted(natural: list[int], least: list[int], width: int) -> list[int] | None:
    """Each column gets the least that it needs, and the narrowest grow first."""
    widths = least[:]
    room = width - len(_GAP) * (len(natural) - 1) - sum(least)
    if room < 0:
        return None
    for _ in range(room):
        if wanting := [index for index, each in enumerate(widths) if each < natural[index]]:
            widths[min(wanting, key=widths.__getitem__)] += 1
    return widths


def _side_by_side(cells: list[str], widths: list[int]) -> Iterator[str]:
    for line in itertools.zip_longest(*map(_wrapped, cells, widths), fillvalue=""):
        yield _joined(line, widths)


def _joined(cells: Iterable[str], widths: list[int]) -> str:
    return _GAP.join(map(str.ljust, cells, widths)).rstrip()


def _wrapped(text: str, width: int, lead: str = "") -> list[str]:
    if len(lead) + len(text) <= width:
        return [lead + text] if text else []
    # A wide letter may end a line and leave its filler to the next.
    room = max(1, width - len(lead) - (_FILLER in text))
    # As many words as fit, or a piece of one that is too long. textwrap is ten times slower.
    lines = re.findall(rf"[^ ].{{0,{room - 1}}}(?<! )(?= |$)|[^ ]{{{room}}}", text)
    return [(" " * len(lead) if number else lead) + line for number, line in enumerate(lines)]
