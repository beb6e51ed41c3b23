"""Prints data to standard output, as a table, JSON or CSV, and messages to standard error."""

import io
import json
import os
import shutil
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from itertools import chain, islice
from stat import S_ISREG
from typing import Any, Literal, TextIO, TypeAlias

import click

from kgbuild.cli.text import Screen, clean, table_lines
from kgbuild.query.records import record
from kgbuild.query.rows import Row, row_of

Output: TypeAlias = Literal["table", "json", "csv"]
Layout: TypeAlias = Callable[[Screen], Iterable[str]]  # gives lines

_ENCODER = json.JSONEncoder(ensure_ascii=False, check_circular=False, default=str)


def say(message: str) -> None:
    """Print a message, wrapped to the terminal."""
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
) -> bool:
    """Print dicts or dataclasses, and say if there were any. `view` makes a table's row of each.

    `kind` is the class of the items, which decides the columns of CSV.
    """
    items = iter(items)
    first = [*islice(items, 1)]  # a name that is unknown must leave no header behind
    items = chain(first, items)
    if output == "json":
        for number, item in enumerate(items):
            sys.stdout.write(f"{',' if number else '['}\n{to_json(record(item))}")
        sys.stdout.write("\n]\n" if first else "[]\n")
    elif output == "csv":
        _print_csv(items, kind)
    elif first:
        write(partial(table_lines, [*map(view, items)]))
    else:
        say(if_empty)
    return bool(first)


def write(layout: Layout, stream: TextIO | None = None) -> None:
    stream = stream or sys.stdout
    terminal = stream.isatty()
    colour = terminal and not os.getenv("NO_COLOR") and os.getenv("TERM") != "dumb"
    own = os.get_terminal_size(stream.fileno()).columns if terminal else 0
    columns = shutil.get_terminal_size((own or 80, 24)).columns  # $COLUMNS goes first
    width = max(20, columns) if terminal or os.getenv("COLUMNS") else None
    lines = iter(layout(Screen(width, colour)))
    while some := [*islice(lines, 200)]:  # a long listing starts to show at once
        click.echo("\n".join(some), stream, color=colour)


def _print_csv(items: Iterable[Any], kind: type | None) -> None:
    from kgbuild.query import flat

    rows: Iterable[list[Any]] = flat.table(items, kind)
    if sys.stdout.isatty():
        rows = ([clean(c) if isinstance(c, str) else c for c in row] for row in rows)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(newline="")  # the writer ends its own lines
    with suppress(io.UnsupportedOperation):
        if S_ISREG((file := os.fstat(sys.stdout.fileno())).st_mode) and not file.st_size:
            sys.stdout.write("\ufeff")  # Excel needs it, and a program behind a pipe does not
    flat.write_csv(sys.stdout, rows)
