"""Write the property graph as CSV files, one a table, for either Cypher engine to load in bulk."""

from collections.abc import Callable, Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import Any, NamedTuple, TextIO

from kgbuild.backends.property_graph import Columns, Element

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
    """Write a file for each table, with no header. An edge's row begins with its ends' ids."""
    open_files: dict[tuple[str, ...], tuple[TextIO, Columns]] = {}
    with ExitStack() as files:
        for element in elements:
            key = (element.label, *element[4:])
            if key not in open_files:
                path = folder / Table(key[0], key[1:]).file
                opened = files.enter_context(path.open("w", encoding="utf-8", newline=""))
                open_files[key] = opened, columns(element.label)
            file, names = open_files[key]
            row = [*element[2:4]]
            if names:
                row += ["" if v is None else _cell(v) for v in map(element.properties.get, names)]
            file.write(",".join(row) + "\n")
    return [Table(key[0], key[1:]) for key in open_files]


def _cell(value: Any) -> str:
    """Format a cell. Quoting every text is quicker than the csv module, which inspects it."""
    if isinstance(value, list):
        value = LIST_SEPARATOR.join([item.replace(LIST_SEPARATOR, " ") for item in value])
    elif not isinstance(value, str):
        return str(value).lower()
    return '"' + str(value).replace('"', '""') + '"' if value else ""
