"""Data to standard output, as a table or as JSON, and messages to standard error."""

import io
import itertools
import json
import re
import shutil
import sys
import textwrap
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

import click

Row = Mapping[str, Any]

_GAP = "  "
_NARROWEST, _WIDEST_PADDED = 12, 40
# In a terminal, these columns stand under their row, at full width.
_SENTENCES = ("quote", "quotes", "other_quote", "denial")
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
    text = json.dumps(value, ensure_ascii=False, default=str)
    if "NaN" in text or "Infinity" in text:  # which JSON has no way to spell
        return json.dumps(json.loads(text, parse_constant=lambda _: None), ensure_ascii=False)
    return text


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


def table_lines(rows: Sequence[Row], width: int | None) -> Iterator[str]:
    """Columns that are empty throughout are left out. With no `width`, a row is one line."""
    names = [name for name in rows[0] if any(_cell(row[name]) for row in rows)] or [*rows[0]]
    below = [name for name in names[1:] if width and name in _SENTENCES]
    names = [name for name in names if name not in below]
    header = [*map(clean, names)]
    cells = [[_cell(row[name]) for name in names] for row in rows]
    natural = [max(map(len, column)) or 1 for column in zip(header, *cells, strict=True)]
    if width is None:
        widths = [min(each, _WIDEST_PADDED) for each in natural]
        for line in (header, ["-" * each for each in widths], *cells):
            yield _joined(line, widths)
        return
    widths = _fitted(natural, width)
    fits = all(w >= min(n, _NARROWEST) for w, n in zip(widths, natural, strict=True))
    if fits:
        yield from _side_by_side(header, widths)
        yield _joined(["-" * each for each in widths], widths)
    for row, values in zip(rows, cells, strict=True):
        yield from _side_by_side(values, widths) if fits else _stacked(header, values, width)
        for value in (row[name] for name in below):
            for sentence in value if isinstance(value, list) else [value]:
                yield from _wrapped(_cell(sentence), width, " " * 4)
        if below or not fits:
            yield ""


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


def _side_by_side(cells: list[str], widths: list[int]) -> Iterator[str]:
    for line in itertools.zip_longest(*map(_wrapped, cells, widths), fillvalue=""):
        yield _joined(line, widths)


def _stacked(names: list[str], cells: list[str], width: int) -> Iterator[str]:
    """A line for each value, where the columns cannot stand side by side."""
    indent = max(map(len, names)) + len(_GAP)
    for name, cell in zip(names, cells, strict=True):
        yield from _wrapped(cell, width, name.ljust(indent)[: width // 2])


def _joined(cells: Iterable[str], widths: list[int]) -> str:
    return _GAP.join(map(str.ljust, cells, widths)).rstrip()


def _wrapped(text: str, width: int, lead: str = "") -> list[str]:
    under = " " * len(lead)
    return textwrap.wrap(
        text, width, initial_indent=lead, subsequent_indent=under, break_on_hyphens=False
    )


def _cell(value: object) -> str:
    if isinstance(value, list | tuple):
        return "; ".join(map(_cell, value))
    if isinstance(value, str):
        return clean(value)
    return "" if value is None else clean(to_json(value))
