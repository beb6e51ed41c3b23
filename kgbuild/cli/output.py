"""Prints data to standard output, as a table, JSON or CSV, and messages to standard error."""

import io
import json
import os
import shutil
import sys
from collections.abc import Callable, Iterable
from itertools import chain, islice
from typing import Any, Literal, TextIO, TypeAlias

import click

from kgbuild.cli.tables import table_lines
from kgbuild.cli.text import Screen, clean
from kgbuild.query.records import record
from kgbuild.query.rows import Row, row_of

Output: TypeAlias = Literal["table", "json", "csv"]
Layout: TypeAlias = Callable[[Screen], Iterable[str]]  # gives lines

_ENCODER = json.JSONEncoder(ensure_ascii=False, check_circular=False, default=str)


def use_utf8() -> None:
    """Print UTF-8, as JSON and CoNLL-U require, whatever the system's code page."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")


def say(message: str) -> None:
    click.echo(clean(message), err=True)


def tell(message: str) -> None:
    """Print a message in whole sentences, wrapped to the terminal."""
    write(lambda screen: screen.prose(message), sys.stderr)


def to_json(value: object) -> str:
    text = _ENCODER.encode(value)
    if "NaN" in text or "Infinity" in text:  # which JSON has no way to spell
        return json.dumps(json.loads(text, parse_constant=lambda _: None), ensure_ascii=False)
    return text


def show(
    items: Iterable[Any],
    output: Output,
    view: Callable[[Any], Row] = row_of,
    if_empty: str = "No rows.",
    kind: type | None = None,
) -> int:
    """Print dicts or dataclasses, and count them. `view` makes a table's row of each.

    `kind` is the class of the items, which decides the columns of CSV.
    """
    count = 0

    def counting() -> Iterable[Any]:
        nonlocal count
        for count, item in enumerate(items, 1):  # noqa: B007
            yield item

    if output == "json":
        _print_array(map(record, counting()))
    elif output == "csv":
        _print_csv(counting(), kind)
    elif rows := [*map(view, counting())]:
        write(lambda screen: table_lines(rows, screen))
    elif if_empty:
        say(if_empty)
    return count


def write(layout: Layout, stream: TextIO | None = None) -> None:
    stream = stream or sys.stdout
    terminal = stream.isatty()
    colour = terminal and not os.getenv("NO_COLOR") and os.getenv("TERM") != "dumb"
    width = _width(stream) if terminal or os.getenv("COLUMNS") else None
    lines = iter(layout(Screen(width, colour)))
    while some := [*islice(lines, 200)]:  # a long listing starts to show at once
        click.echo("\n".join(some), stream, color=colour)


def _width(stream: TextIO) -> int:
    """Take the width from $COLUMNS, or else from the stream's own terminal."""
    own = os.get_terminal_size(stream.fileno()).columns if stream.isatty() else 0
    return max(20, shutil.get_terminal_size((own or 80, 24)).columns)


def _print_array(rows: Iterable[Row]) -> None:
    opening = "["
    for row in rows:
        sys.stdout.write(f"{opening}\n{to_json(row)}")
        opening = ","
    sys.stdout.write("[]\n" if opening == "[" else "\n]\n")


def _print_csv(items: Iterable[Any], kind: type | None) -> None:
    from kgbuild.query import flat

    items = iter(items)
    first = [*islice(items, 1)]  # a name that is unknown must leave no header behind
    rows: Iterable[list[Any]] = flat.table(chain(first, items), kind)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(newline="")  # the writer ends its own lines
    if sys.stdout.isatty():
        rows = ([clean(c) if isinstance(c, str) else c for c in row] for row in rows)
    elif _is_empty_file(sys.stdout):
        sys.stdout.write("\ufeff")  # Excel needs it, and a program behind a pipe does not
    flat.write_csv(sys.stdout, rows)


def _is_empty_file(stream: TextIO) -> bool:
    try:
        return stream.seekable() and not os.fstat(stream.fileno()).st_size
    except io.UnsupportedOperation:
        return False
