"""Write a folder for `neo4j-admin database import`, whose result `sync` can keep up to date."""

import re
from collections.abc import Iterator
from pathlib import Path

from kgbuild.backends import property_graph as graph
from kgbuild.backends.bulk import LIST_SEPARATOR, write_tables
from kgbuild.backends.neo4j.statements import DIGEST, KEY, STATE, STATE_ID, digest, labels
from kgbuild.store import Store
from kgbuild.types.export import ExportOptions

_ARGUMENTS = "import.args"
_TYPES = {str: "string", int: "long", float: "double", bool: "boolean", list: "string[]"}


def write_folder(store: Store, folder: Path, options: ExportOptions) -> None:
    folder.mkdir()
    arguments = ["--multiline-fields=true", f"--array-delimiter=U+{ord(LIST_SEPARATOR):04X}"]
    for (label, *ends), file in write_tables(_marked(store, options), folder, _columns).items():
        fields = [f"{name}:{_TYPES[kind]}" for name, kind in _columns(label).items()]
        fields = [":START_ID", ":END_ID", *fields] if ends else ["id:ID", *fields[1:]]
        (header := file.with_suffix(".header.csv")).write_text(",".join(fields), encoding="utf-8")
        nodes = "nodes=" + (STATE if label == STATE else ":".join(labels(label)))
        kind = f"relationships={label}" if ends else nodes
        arguments.append(f"--{kind}={header.name},{file.name}")
    (folder / _ARGUMENTS).write_text("\n".join(arguments) + "\n", encoding="utf-8")


def is_replaceable(folder: Path) -> bool:
    """Tell whether the folder holds nothing but the files of an earlier export."""
    listing = folder / _ARGUMENTS
    named = re.findall(r"[\w.-]+\.csv", listing.read_text("utf-8")) if listing.is_file() else []
    return {path.name for path in folder.iterdir()} <= {_ARGUMENTS, *named}


def _marked(store: Store, options: ExportOptions) -> Iterator[graph.Element]:
    # With no revision, the first sync compares everything.
    yield graph.Element(STATE, {"id": STATE_ID, "graph": store.graph_id})
    for element in graph.elements(store, options.threshold(shows_doubt=True)):
        # The importer drops an empty list, and the first sync adds it.
        kept = {key: value for key, value in element.properties.items() if value != []}
        marks = {DIGEST: digest(element.label, kept)} | ({} if element.ends else {KEY: kept["id"]})
        yield element._replace(properties=kept | marks)


def _columns(label: str) -> graph.Columns:
    if label == STATE:
        return {"id": str, "graph": str}
    return {**graph.columns(label), DIGEST: int, **({} if label.isupper() else {KEY: str})}
