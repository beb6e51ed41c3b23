"""Fill a Ladybug database with the property graph, or bring a copy of one up to date."""

from __future__ import annotations

import glob
import logging
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import Any

import ladybug

from kgbuild.backends import property_graph as graph
from kgbuild.backends.bulk import LIST_SEPARATOR, Table, write_tables
from kgbuild.identity.profiles import UNNAMED
from kgbuild.store import Changes, Store

FILE = "graph.lbug"
_TYPES = {str: "STRING", int: "INT64", float: "DOUBLE", bool: "BOOL", list: "STRING[]"}
_CSV = "(header=false, auto_detect=false, parallel=false, escape='\"')"
# A change is applied from memory. Past this many ids, the database is built anew from a stream.
_MAX_CHANGES = 50_000
_SLACK_BYTES = 256_000_000
# The most that a database, and the memory for a query on it, may take: a power of two that is at
# least this many times the graph file's size. Only address space is taken until it is needed.
_GROWTH, _LEAST_BYTES = 8, 1 << 30
_FACTS_WORTH_A_NOTICE = 50_000

_DOCUMENT = "MATCH (d:Document {id: wanted})"
_log = logging.getLogger(__name__)


def version(store: Store) -> str:
    """Describe the engine and the tables. A cache of another version is of no use."""
    labels = (*graph.node_labels(store), *graph.fact_types(store))
    return repr((ladybug.__version__, [(label, graph.columns(label)) for label in labels]))


def open_database(folder: Path, store: Store, **options: Any) -> ladybug.Database:
    """Open it with limits that follow the graph's size. Ladybug's own would reserve 8 TB."""
    size = max(_LEAST_BYTES, 1 << (_GROWTH * store.path.stat().st_size).bit_length())
    return ladybug.Database(folder / FILE, max_db_size=size, buffer_pool_size=size, **options)


def build(store: Store, folder: Path) -> None:
    if (facts := store.counts().facts) > _FACTS_WORTH_A_NOTICE:
        _log.warning(f"Indexing {facts:,} facts for Cypher. Later queries will be quick.")
    with _writing(folder, store) as loader:
        loader.create(graph.elements(store), graph.fact_types(store))


def catch_up(store: Store, folder: Path, other: Path, changes: Changes) -> bool:
    """Apply the changes to a copy of another revision's database, if that is safe and quicker."""
    if len(changes.entities) + len(changes.facts) > _MAX_CHANGES:
        return False
    try:
        # Each change leaves some waste in the file.
        if (other / FILE).stat().st_size > 2 * store.path.stat().st_size + _SLACK_BYTES:
            return False
        shutil.copyfile(other / FILE, folder / FILE)
        with _writing(folder, store) as loader:
            # What Ladybug deletes lingers in its file, and edited or removed text must not.
            if loader.each(
                [*map(graph.document_id, changes.documents)], f"{_DOCUMENT} RETURN d.id"
            ):
                return False
            loader.apply(store, changes)
    except (RuntimeError, FileNotFoundError):  # such as a damaged database
        _log.debug("The cache could not catch up.", exc_info=True)
        return False
    return True


@contextmanager
def _writing(folder: Path, store: Store) -> Iterator[_Loader]:
    # One checkpoint at the end: by default each of some 200 COPY statements makes its own.
    with (
        open_database(folder, store, auto_checkpoint=False) as database,
        ladybug.Connection(database) as connection,
    ):
        yield _Loader(connection, folder, graph.node_labels(store))
        connection.execute("CHECKPOINT")


class _Loader:
    """The statements that fill and alter one database."""

    def __init__(self, connection: ladybug.Connection, folder: Path, labels: list[str]) -> None:
        self._connection, self._folder, self._labels = connection, folder, labels

    def create(self, elements: Iterable[graph.Element], fact_types: list[str]) -> None:
        self._copy(elements, self._labels)
        for label in (*fact_types, *graph.LINKS):  # a query may name one that is not in use
            self._create("REL", label, _pair(("Person", "Person")))

    def apply(self, store: Store, changes: Changes) -> None:
        def paths(chunks: set[str]) -> list[str]:
            query = "MATCH (:Chunk {id: wanted})-[:FROM_DOCUMENT]->(d) RETURN d.path"
            return [path for (path,) in self.each(chunks, query)]

        before = self._take_facts(graph.fact_types(store), changes.facts)
        wanted, changes = graph.changed_elements(store, changes, before, paths)
        documents = [*map(graph.document_id, changes.documents)]
        chunks = self.each(documents, f"{_DOCUMENT}<-[:FROM_DOCUMENT]-(c:Chunk) RETURN c.id")
        self.each([id for (id,) in chunks], "MATCH (c:Chunk {id: wanted}) DETACH DELETE c")
        nodes = {each.properties["id"]: each for each in wanted if isinstance(each, graph.Vertex)}
        there = self._alter(nodes)
        self._copy(
            e for e in wanted if isinstance(e, graph.Edge) or e.properties["id"] not in there
        )
        self.delete_nodes(changes.entities - nodes.keys())

    def _alter(self, by_id: dict[str, graph.Vertex]) -> set[str]:
        """Update the nodes that are there already, and return their ids."""
        found, altered = set(), []
        places = _grouped((self._tables_for(v.label), key) for key, v in by_id.items())
        there = (self.each(own, f"MATCH (n:{at} {{id: wanted}}) RETURN n") for at, own in places)
        for (node,) in chain.from_iterable(there):
            label, properties = vertex = by_id[node["id"]]
            if label != node["_LABEL"]:
                raise RuntimeError("a node cannot move to another table")
            found.add(node["id"])
            if any(node[name] != properties.get(name) for name in graph.columns(label)):
                altered.append(vertex)
        with self._staged(altered) as tables:
            for table, (rows, read) in tables.items():
                values = [f"n.`{name}` = {value}" for name, value in read.items()][1:]
                self._run(f"{rows} MATCH (n:`{table.label}` {{id: id}}) SET {', '.join(values)}")
        return found

    def _take_facts(self, labels: list[str], ids: Collection[str]) -> list[Any]:
        """Delete facts, and return the ends and the chunks of each."""
        # No index leads to an edge, so the scan of every table reads only the ids.
        scan = f"MATCH ()-[r:`{'`|`'.join(labels)}`]->() WHERE r.id = wanted RETURN label(r), r.id"
        taken = []
        for label, own in _grouped(self.each(ids, scan)):
            columns = "label(a), label(b), r.id, a.id, b.id, r.chunks"
            rows = self.each(
                own, f"MATCH (a)-[r:`{label}`]->(b) WHERE r.id = wanted RETURN {columns}"
            )
            taken += [row[3:] for row in rows]
            for (source, target), paired in _grouped((tuple(row[:2]), row[2]) for row in rows):
                pattern = f"(:`{source}`)-[r:`{label}`]->(:`{target}`)"
                self.each(paired, f"MATCH {pattern} WHERE r.id = wanted DELETE r")
        return taken

    def delete_nodes(self, ids: Collection[str]) -> None:
        for label, own in _grouped(self.each(ids, "MATCH (n {id: wanted}) RETURN label(n), n.id")):
            self.each(own, f"MATCH (n:`{label}` {{id: wanted}}) DELETE n")

    def _tables_for(self, label: str) -> str:
        """List the tables that may hold a node. Only a named entity's type can change."""
        named = [each for each in filter(graph.is_entity, self._labels) if each not in UNNAMED]
        return "|".join(f"`{each}`" for each in (named if label in named else [label]))

    def _copy(self, elements: Iterable[graph.Element], nodes: Iterable[str] = ()) -> None:
        """Add elements, and any tables that they or these labels of nodes lack."""
        with self._staged(elements) as tables:
            for label in dict.fromkeys((*nodes, *(t.label for t in tables if not t.ends))):
                self._create("NODE", label, "PRIMARY KEY(id)")
            for table in sorted(tables, key=lambda table: table.ends):  # nodes first
                ends = "(from='{}', to='{}')".format(*table.ends) if table.ends else ""
                if (
                    table.ends
                ):  # each pair of labels costs memory, so only those in use are declared
                    self._create("REL", table.label, pair := _pair(table.ends))
                    self._run(f"ALTER TABLE `{table.label}` ADD IF NOT EXISTS {pair}")
                rows, values = tables[table]
                self._run(
                    f"COPY `{table.label}` FROM ({rows} RETURN {', '.join(values.values())}) {ends}"
                )

    def _create(self, kind: str, label: str, key: str) -> None:
        columns = [f"`{name}` {_TYPES[each]}" for name, each in graph.columns(label).items()]
        parts = (*columns, key) if kind == "NODE" else (key, *columns)
        self._run(f"CREATE {kind} TABLE IF NOT EXISTS `{label}`({', '.join(parts)})")

    @contextmanager
    def _staged(self, elements: Iterable[graph.Element]) -> Iterator[dict[Table, Any]]:
        """Write CSV files and give the `_rows` of each. They hold text, so stay in our folder."""
        with tempfile.TemporaryDirectory(dir=self._folder) as scratch:
            tables = write_tables(elements, Path(scratch), graph.columns)
            yield {table: _rows(table, Path(scratch, table.file)) for table in tables}

    def each(self, ids: Collection[Any], clauses: str) -> list[Any]:
        # Unlike `IN $ids`, which walks the list for each row, this becomes a hash join.
        return self._run(f"UNWIND $ids AS wanted {clauses}", ids=[*ids]) if ids else []

    def _run(self, statement: str, **parameters: Any) -> list[Any]:
        return [*self._connection.execute(statement, parameters)]


def _grouped(pairs: Iterable[Any]) -> Iterable[tuple[Any, list[Any]]]:
    groups = defaultdict(list)
    for key, value in pairs:
        groups[key].append(value)
    return groups.items()


def _pair(ends: tuple[str, ...]) -> str:
    return "FROM `{}` TO `{}`".format(*ends)


def _rows(table: Table, file: Path) -> tuple[str, dict[str, str]]:
    """Give the clause that reads a table's file, and the expression for each of its columns."""
    fields = {
        **({"source": str, "target": str} if table.ends else {}),
        **graph.columns(table.label),
    }
    header = ", ".join(f"`{n}` {_TYPES[str if k is list else k]}" for n, k in fields.items())
    path = glob.escape(file.as_posix()).replace("\\", "\\\\").replace("'", "\\'")
    split = f"coalesce(string_split(`{{}}`, '{LIST_SEPARATOR}'), [])"
    values = {n: split.format(n) if k is list else f"`{n}`" for n, k in fields.items()}
    return f"LOAD WITH HEADERS ({header}) FROM '{path}' {_CSV}", values
