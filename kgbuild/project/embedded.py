"""Cypher with no server: Ladybug, on a cache that is rebuilt when the graph has changed."""

from __future__ import annotations

import re
import shutil
import tempfile
from collections.abc import Iterator, Mapping
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING, Any

import ladybug

from kgbuild.errors import KgbuildError
from kgbuild.project import property_graph as graph
from kgbuild.project.bulk import LIST_SEPARATOR, Table, write_tables
from kgbuild.project.cache import cached

if TYPE_CHECKING:
    from kgbuild.project.questions import Row
    from kgbuild.store import Store

_FILE = "graph.lbug"
_TYPES = {str: "STRING", int: "INT64", float: "DOUBLE", bool: "BOOL", list: "STRING[]"}
_CSV = "(header=false, auto_detect=false, parallel=false, escape='\"')"
# A read-only connection would still run COPY TO, which can overwrite the graph file, and INSTALL.
_READS = re.compile(
    r"(?:\s|//[^\r\n]*|/\*.*?\*/|EXPLAIN\b|PROFILE\b)*+(?:MATCH|OPTIONAL|WITH|UNWIND|RETURN|CALL)\b",
    re.IGNORECASE | re.DOTALL,
)
# The commonest ways in which Cypher written for Neo4j fails here.
_HINTS = {
    "function TYPE does": "Use r.relation or label(r).",
    r"\.end>": "- write r.`end`, with backticks.",
    "Table __Entity__": "List the labels, as in (n:Person|Organization).",
}


def run(store: Store, cypher: str, parameters: Mapping[str, Any]) -> list[Row]:
    if not _READS.match(cypher):
        raise KgbuildError("a query only reads: begin it with MATCH, WITH, UNWIND, RETURN or CALL")
    try:
        with _open(store) as database, ladybug.Connection(database) as connection:
            # Only a single statement can be prepared, so none can hide behind the first.
            statement = ladybug.PreparedStatement(connection, cypher, dict(parameters))
            result = connection.execute(statement, dict(parameters))
            assert not isinstance(result, list)
            names = result.get_column_names()
            if len(set(names)) < len(names):
                raise KgbuildError("two columns have the same name; name them with AS")
            return [dict(zip(names, map(_plain, row), strict=True)) for row in result]
    except RuntimeError as error:
        message = str(error).splitlines()[0]
        hint = next((hint for sign, hint in _HINTS.items() if re.search(sign, message)), "")
        raise KgbuildError(f"Cypher: {message} {hint}".rstrip()) from error


def _open(store: Store) -> ladybug.Database:
    def folder() -> Path:
        return cached(store, "ladybug", str(ladybug.__version__), lambda to: _build(store, to))

    existing = folder()
    try:
        return ladybug.Database(existing / _FILE, read_only=True)
    except RuntimeError:  # damaged, or just replaced by a newer revision's
        shutil.rmtree(existing, ignore_errors=True)
        return ladybug.Database(folder() / _FILE, read_only=True)


def _plain(value: Any) -> Any:
    """A node or an edge as its properties and `_label`; a path as its nodes and edges."""
    if isinstance(value, list):
        return [*map(_plain, value)]
    if isinstance(value, Decimal):  # as the sum of any integers is
        return int(value) if value.as_tuple().exponent == 0 else float(value)
    if not isinstance(value, dict):
        return value
    if "_RELS" in value:
        return {"nodes": _plain(value["_NODES"]), "edges": _plain(value["_RELS"])}
    if "_LABEL" in value:
        own = {key: v for key, v in value.items() if v is not None and not key.startswith("_")}
        return {"_label": value["_LABEL"], **own}
    return {key: _plain(item) for key, item in value.items()}


def _build(store: Store, folder: Path) -> None:
    # Ladybug reads a path as a glob pattern, so the CSV files cannot lie under the user's folder.
    with tempfile.TemporaryDirectory(prefix="kgbuild-") as scratch:
        tables = write_tables(graph.elements(store), Path(scratch), graph.columns)
        with (
            ladybug.Database(folder / _FILE) as database,
            ladybug.Connection(database) as connection,
        ):
            for statement in _definitions(tables, graph.fact_types(store)):
                connection.execute(statement)
            for table in sorted(tables, key=lambda table: table.ends):
                connection.execute(_copy(table, Path(scratch, table.file)))
            connection.execute("CHECKPOINT")


def _definitions(tables: list[Table], fact_types: list[str]) -> Iterator[str]:
    def declared(label: str) -> list[str]:
        return [f"`{name}` {_TYPES[kind]}" for name, kind in graph.columns(label).items()]

    for label in (*graph.ENTITY_LABELS, graph.CHUNK, graph.DOCUMENT):
        yield f"CREATE NODE TABLE `{label}`({', '.join(declared(label))}, PRIMARY KEY(id))"
    for label in (*fact_types, graph.FROM_CHUNK, graph.FROM_DOCUMENT):
        # Each pair of labels costs memory, so only those in use are declared. A type needs one.
        pairs = [table.ends for table in tables if table.label == label] or [("Person", "Person")]
        ends = [f"FROM `{source}` TO `{target}`" for source, target in pairs]
        yield f"CREATE REL TABLE `{label}`({', '.join(ends + declared(label))})"


def _copy(table: Table, file: Path) -> str:
    ends = {"source": str, "target": str} if table.ends else {}
    kinds = {**ends, **graph.columns(table.label)}
    header = ", ".join(f"`{n}` {_TYPES[str if k is list else k]}" for n, k in kinds.items())
    values = ", ".join(
        f"coalesce(string_split(`{name}`, '{LIST_SEPARATOR}'), [])" if kind is list else f"`{name}`"
        for name, kind in kinds.items()
    )
    path = file.as_posix().replace("'", "\\'")
    pair = "(from='{}', to='{}')".format(*table.ends) if table.ends else ""
    rows = f"LOAD WITH HEADERS ({header}) FROM '{path}' {_CSV} RETURN {values}"
    return f"COPY `{table.label}` FROM ({rows}) {pair}"
