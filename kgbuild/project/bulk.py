"""The property graph as CSV files, one a table, which both Cypher engines can load in bulk."""

import csv
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import Any, NamedTuple

from kgbuild.project.property_graph import Columns, Element

LIST_SEPARATOR = "\x1f"


class Table(NamedTuple):
    label: str
    ends: tuple[str, ...] = ()  # the labels that an edge runs from and to

    @property
    def file(self) -> str:
        return "-".join((self.label, *self.ends)) + ".csv"


def write_tables(
    elements: Iterable[Element], folder: Path, columns: Callable[[str], Columns]
) -> list[Table]:
    """The files have no header. An edge's row begins with the ids of its two ends."""
    writers: dict[tuple[str, ...], tuple[Any, Columns]] = {}
    with ExitStack() as files:
        for element in elements:
            key, row = (element.label, *element[4:]), [*element[2:4]]
            if key not in writers:
                path = folder / Table(key[0], key[1:]).file
                file = files.enter_context(path.open("w", encoding="utf-8", newline=""))
                writers[key] = csv.writer(file), columns(element.label)
            writer, names = writers[key]
            if names:
                row.extend(map(_cell, map(element.properties.get, names)))
            writer.writerow(row)
    return [Table(key[0], key[1:]) for key in writers]


def _cell(value: Any) -> Any:
    if isinstance(value, list):
        return LIST_SEPARATOR.join(item.replace(LIST_SEPARATOR, " ") for item in value)
    return str(value).lower() if isinstance(value, bool) else value
