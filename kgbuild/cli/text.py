"""Lay out text and tables for the terminal, cleaned of control characters.

In a pipe, each row is one line. rich wraps and styles, but its Table cannot put a quote under its
row, and is too slow for a long listing.
"""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from rich import get_console
from rich.cells import cell_len

from kgbuild.query.rows import Quote, Row

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
_NARROW = re.compile("[ -\u02ff\u2010-\u2027]*")  # characters that take one cell each
_SPACES = re.compile(r"\s+")
_MARKS = {"subject": "bold cyan", "object": "bold cyan", "predicate": "bold", "qualifier": "cyan"}
_MARKS["match"] = "bold yellow"
_WIDEST_PROSE = 120
INDENT = " " * 4
_GAP = "  "
_NARROWEST, _LONGEST_WHOLE_WORD, _WIDEST_PADDED = 12, 22, 40
# In a terminal, these columns stand under their row.
_SENTENCES = ("quote", "quotes", "other_quote", "denial")


class Aside(str):
    """Text that is dimmed."""


@dataclass
class Screen:
    """Where text goes. A pipe has no width, and its lines are never wrapped."""

    width: int | None
    colour: bool = False

    def prose(self, value: object, lead: str = "") -> list[str]:
        """Wrap a paragraph. Lines after the first are indented as far as `lead` reaches."""
        if not self.width:
            return [lead + text] if (text := plain(value)) else []
        lead = lead[: self.width // 2]
        indent = cell_len(lead)
        lines = self.wrapped(value, min(self.width, _WIDEST_PROSE) - indent)
        return [(" " * indent if number else lead) + line for number, line in enumerate(lines)]

    def wrapped(self, value: object, width: int) -> list[str]:
        pieces = _pieces(value) if self.colour else []
        text = plain(value)
        if not pieces and len(text) <= width and text.isascii():
            return [text] if text else []
        if not pieces and _NARROW.fullmatch(text):  # rich would take seconds for a long listing
            lines = re.findall(rf"\S.{{0,{width - 1}}}(?=\s|$)|\S{{{width}}}", text)
            return [*map(str.rstrip, lines)]
        from rich.text import Text

        console = get_console()
        cut = Text.assemble(*pieces or [(text, "")]).wrap(console, width, overflow="fold")
        for line in cut:
            line.rstrip()
        styled = (line.render(console) for line in cut)
        return ["".join(s.render(text) if s else text for text, s, _ in line) for line in styled]


def clean(text: str) -> str:
    """Replace control characters, so that a document cannot move the cursor or change colours."""
    return text if text.isprintable() else _CONTROLS.sub(" ", text)


def plain(value: object) -> str:
    """Write any value as one clean line. Marked words stand between asterisks."""
    if isinstance(value, str):
        return clean(value)
    if isinstance(value, Quote):
        # Clean text has no NUL, so it can stand for an asterisk until adjacent marks are joined.
        pieces = ((text, style not in ("", "dim")) for text, style in _pieces(value))
        text = "".join(f"\0{text}\0" if is_marked else text for text, is_marked in pieces)
        return text.replace("*", r"\*").replace("\0\0", "").replace("\0 \0", " ").replace("\0", "*")
    if isinstance(value, list | tuple):
        return "; ".join(map(plain, value))
    return "" if value is None else clean(json.dumps(value, ensure_ascii=False, default=str))


def _pieces(value: object) -> list[tuple[str, str]]:
    """Cut a quote into pieces, each with a style of rich's."""
    if isinstance(value, Aside):
        return [(plain(value), "dim")]
    if not isinstance(value, Quote):
        return []
    if not value.evidence.quote:  # the user's own fact may cite nothing
        return [(f"({clean(value.note)})", "dim")]
    pieces = value.evidence.pieces()
    inner = [(_SPACES.sub(" ", clean(text)), _MARKS.get(part or "", "")) for text, part in pieces]
    return [("“", ""), *inner, ("”", ""), (value.note and f" ({clean(value.note)})", "dim")]


def table_lines(rows: Sequence[Row], screen: Screen) -> Iterator[str]:
    """Lay out a table, or a block for each row if it is too wide. Empty columns are left out."""
    if all(isinstance(value, Quote) for value in rows[0].values()):  # a list of sentences
        for row in rows:
            yield from (*screen.prose(*row.values()), *[""] * bool(screen.width))
        return
    names = [name for name in rows[0] if any(plain(row[name]) for row in rows)] or [*rows[0]]
    below = [name for name in names[1:] if screen.width and name in _SENTENCES]
    names = [name for name in names if name not in below]
    header = [*map(plain, names)]
    cells = [[plain(row[name]) for name in names] for row in rows]
    columns = [{*column} for column in zip(header, *cells, strict=True)]
    natural = [max(map(cell_len, column)) or 1 for column in columns]
    if screen.width is None:
        padded = [min(each, _WIDEST_PADDED) for each in natural]
        for line in (header, ["-" * each for each in padded], *cells):
            yield _joined(line, padded)
        return
    widths = _fitted(columns, natural, screen.width)
    if widths:
        yield from _side_by_side(header, widths, screen)
        yield _joined(["-" * each for each in widths], widths)
    for row, values in zip(rows, cells, strict=True):
        if widths:
            yield from _side_by_side(values, widths, screen)
        elif "quotes" in below:  # an answer's values explain themselves
            yield from screen.prose(" · ".join(filter(None, values)))
        else:
            yield from labelled(dict(zip(header, values, strict=True)), screen)
        for value in (row[name] for name in below):
            for sentence in value if isinstance(value, list) else [value]:
                yield from screen.prose(sentence, INDENT)
        if below or not widths:
            yield ""


def labelled(values: Row, screen: Screen, indent: str = "") -> Iterator[str]:
    """Give each value a line after its name, and each item of a list one more."""
    room = max(map(len, values)) + len(_GAP)
    for name, value in values.items():
        for number, item in enumerate(value if isinstance(value, list) else [value]):
            yield from screen.prose(item, indent + ("" if number else name).ljust(room))


def _fitted(columns: list[set[str]], natural: list[int], width: int) -> list[int] | None:
    """Give each column room to cut no id or name in two, and the rest to the narrowest first."""
    words = (max(map(cell_len, " ".join(column).split()), default=1) for column in columns)
    least = (max(_NARROWEST, min(longest, _LONGEST_WHOLE_WORD)) for longest in words)
    widths = [*map(min, natural, least)]
    room = width - len(_GAP) * (len(natural) - 1) - sum(widths)
    if room < 0:
        return None
    for _ in range(room):
        if wanting := [index for index, each in enumerate(widths) if each < natural[index]]:
            widths[min(wanting, key=widths.__getitem__)] += 1
    return widths


def _side_by_side(cells: list[str], widths: list[int], screen: Screen) -> Iterator[str]:
    for line in zip_longest(*map(screen.wrapped, cells, widths), fillvalue=""):
        yield _joined(line, widths)


def _joined(cells: Iterable[str], widths: list[int]) -> str:
    pairs = zip(cells, widths, strict=True)
    return _GAP.join(text + " " * (width - cell_len(text)) for text, width in pairs).rstrip()
