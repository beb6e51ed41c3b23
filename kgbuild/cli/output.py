"""Data to standard output, as a table or as JSON, and messages to standard error."""

import io
import itertools
import json
import re
import shutil
import sys
import textwrap
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import click

Row = Mapping[str, Any]

_GAP = "  "
_NARROWEST = 12
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")


def use_utf8() -> None:
    """JSON and CoNLL-U are UTF-8, whatever the system's code page."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")


def clean(text: str) -> str:
    """A document must not be able to move the cursor or recolour the terminal."""
    return _CONTROLS.sub(" ", text)


def say(message: str) -> None:
    click.echo(clean(message), err=True)


def counted(number: int, singular: str, plural: str = "") -> str:
    return f"{number:,} {singular if number == 1 else plural or singular + 's'}"


def to_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=str)


def show(
    rows: Iterable[Row],
    as_json: bool,
    for_table: Callable[[Row], Row] = dict,
    if_empty: str = "No rows.",
) -> None:
    if as_json:
        _print_array(rows)
    elif table := [for_table(row) for row in rows]:
        sys.stdout.writelines(f"{line}\n" for line in table_lines(table, _terminal_width()))
    else:
        say(if_empty)


def table_lines(rows: Sequence[Row], width: int | None) -> Iterable[str]:
    """Columns that are empty throughout are left out. With no `width`, a row is one line."""
    names = [name for name in rows[0] if any(_cell(row[name]) for row in rows)] or [*rows[0]]
    cells = [[*map(clean, names)], *([_cell(row[name]) for name in names] for row in rows)]
    natural = [max(map(len, column)) or 1 for column in zip(*cells, strict=True)]
    widths = _fitted(natural, width) if width else [min(each, 40) for each in natural]
    if width and any(w < min(n, _NARROWEST) for w, n in zip(widths, natural, strict=True)):
        yield from _stacked(cells[0], cells[1:], width)
        return
    cells.insert(1, ["-" * each for each in widths])
    for row in cells:
        wrapped = [
            textwrap.wrap(cell, each) if width and len(cell) > each else [cell]
            for cell, each in zip(row, widths, strict=True)
        ]
        for line in itertools.zip_longest(*wrapped, fillvalue=""):
            yield _GAP.join(map(str.ljust, line, widths)).rstrip()


def _print_array(rows: Iterable[Row]) -> None:
    opening = "["
    for row in rows:
        sys.stdout.write(f"{opening}\n{to_json(row)}")
        opening = ","
    sys.stdout.write("[]\n" if opening == "[" else "\n]\n")


def _terminal_width() -> int | None:
    return shutil.get_terminal_size().columns if sys.stdout.isatty() else None


def _fitted(natural: list[int], width: int) -> list[int]:
    """Narrow columns keep their width, and the others share what is left."""
    room = width - len(_GAP) * (len(natural) - 1)
    widths = natural[:]
    for done, index in enumerate(sorted(range(len(natural)), key=natural.__getitem__)):
        widths[index] = min(natural[index], room // (len(natural) - done))
        room -= widths[index]
    return widths


def _stacked(names: list[str], rows: list[list[str]], width: int) -> Iterable[str]:
    """A line for each value, where the columns cannot stand side by side."""
    indent = min(max(map(len, names)) + len(_GAP), width // 2)
    for row in rows:
        for name, cell in zip(names, row, strict=True):
            label = (name + _GAP).ljust(indent)
            yield from textwrap.wrap(
                cell, width, initial_indent=label, subsequent_indent=" " * indent
            )
        yield ""


def _cell(value: object) -> str:
    if isinstance(value, list | tuple):
        return "; ".join(map(_cell, value))
    if isinstance(value, str):
        return clean(value)
    return "" if value is None else clean(to_json(value))
