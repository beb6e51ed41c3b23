"""Write a folder for `neo4j-admin database import`, whose result `sync` can keep up to date."""

import re
from collections.abc import Iterator
from pathlib import Path

from kgbuild.backends import property_graph as graph
from kgbuild.backends.bulk import LIST_SEPARATOR, Table, write_tables
from kgbuild.backends.neo4j import markers
from kgbuild.store import Store
from kgbuild.types.export import ExportOptions

_ARGUMENTS = "import.args"
_TYPES = {str: "string", int: "long", float: "double", bool: "boolean", list: "string[]"}


def write_folder(store: Store, folder: Path, options: ExportOptions) -> None:
    folder.mkdir()
    arguments = ["--multiline-fields=true", f"--array-delimiter=U+{ord(LIST_SEPARATOR):04X}"]
    for table in write_tables(_marked(store, options), folder, _columns):
        header = table.file.replace(".csv", ".header.csv")
        (folder / header).write_text(_header(table), encoding="utf-8")
        labels = [table.label] if table.label == markers.STATE else markers.labels(table.label)
        kind = f"relationships={table.label}" if table.ends else f"nodes={':'.join(labels)}"
        arguments.append(f"--{kind}={header},{table.file}")
    (folder / _ARGUMENTS).write_text("\n".join(arguments) + "\n", encoding="utf-8")


def is_replaceable(folder: Path) -> bool:
    """Tell whether the folder holds nothing but the files of an earlier export."""
    listing = folder / _ARGUMENTS
    named = re.findall(r"[\w.-]+\.csv", listing.read_text("utf-8")) if listing.is_file() else []
    return {path.name for path in folder.iterdir()} <= {_ARGUMENTS, *named}


def _marked(store: Store, options: ExportOptions) -> Iterator[graph.Element]:
    # With no revision, the first sync compares everything.
    yield graph.Vertex(markers.STATE, {"id": markers.STATE_ID, "graph": store.graph_id})
    for element in graph.elements(store, options.threshold(shows_doubt=True)):
        for key in [key for key, value in element.properties.items() if value == []]:
            del element.properties[key]  # the importer drops it; the first sync adds it
        element.properties[markers.DIGEST] = markers.digest(element)
        if isinstance(element, graph.Vertex):
            element.properties[markers.KEY] = element.properties["id"]
        yield element


def _columns(label: str) -> graph.Columns:
    if label == markers.STATE:
        return {"id": str, "graph": str}
    key = {} if label.isupper() else {markers.KEY: str}
    return {**graph.columns(label), markers.DIGEST: int, **key}


def _header(table: Table) -> str:
    fields = [f"{name}:{_TYPES[kind]}" for name, kind in _columns(table.label).items()]
    return ",".join([":START_ID", ":END_ID", *fields] if table.ends else ["id:ID", *fields[1:]])
