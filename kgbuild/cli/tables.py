"""Lays out rows as lines. In a pipe, each row is one line.

rich's own Table cannot put a quote under its row, and is too slow for a long listing.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

from rich.cells import cell_len

from kgbuild.cli.text import Screen, plain
from kgbuild.query.rows import Quote, Row

INDENT = " " * 4
_GAP = "  "
_NARROWEST, _LONGEST_WHOLE_WORD, _WIDEST_PADDED = 12, 22, 40
# In a terminal, these columns stand under their row.
_SENTENCES = ("quote", "quotes", "other_quote", "denial")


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
    widths = _fitted(natural, [*map(min, natural, map(_least_width, columns))], screen.width)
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


def _least_width(column: Iterable[str]) -> int:
    """Find the width that cuts no id or name in two."""
    longest = max((cell_len(word) for text in column for word in text.split()), default=1)
    return max(_NARROWEST, min(longest, _LONGEST_WHOLE_WORD))


def _fitted(natural: list[int], least: list[int], width: int) -> list[int] | None:
    """Give each column the least that it needs, and what is left to the narrowest first."""
    widths = least[:]
    room = width - len(_GAP) * (len(natural) - 1) - sum(least)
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
