"""Write the property graph as CSV files, one a table, for either Cypher engine to load in bulk."""

from collections.abc import Callable, Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import TextIO

from kgbuild.backends.property_graph import Columns, Element

LIST_SEPARATOR = "\x1f"


def write_tables(
    elements: Iterable[Element], folder: Path, columns: Callable[[str], Columns]
) -> dict[tuple[str, ...], Path]:
    """Write a file for each label and, of an edge, each pair of labels that it runs between.

    The files have no header. An edge's row begins with its ends' ids.
    """
    tables: dict[tuple[str, tuple[str, ...]], tuple[TextIO, dict[str, str]]] = {}
    with ExitStack() as files:
        for label, properties, ends, between in elements:
            if not (table := tables.get((label, between))):
                path = folder / f"{'-'.join((label, *between))}.csv"
                file = files.enter_context(path.open("w", encoding="utf-8", newline=""))
                table = tables[label, between] = file, dict.fromkeys(columns(label), "")
            # Quoting every text is quicker than the csv module, which inspects it.
            cells = table[1].copy()
            for name, value in properties.items():
                if type(value) is list:
                    value = LIST_SEPARATOR.join([v.replace(LIST_SEPARATOR, " ") for v in value])
                if type(value) is not str:
                    cells[name] = str(value).lower()
                elif value:
                    cells[name] = '"' + value.replace('"', '""') + '"'
            table[0].write(",".join((*ends, *cells.values())) + "\n")
    return {(label, *between): Path(file.name) for (label, between), (file, _) in tables.items()}
