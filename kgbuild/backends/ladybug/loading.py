"""Fill a Ladybug database with the property graph, or bring a copy of one up to date."""

from __future__ import annotations

import glob
import logging
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Set
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any

import ladybug

from kgbuild.backends import property_graph as graph
from kgbuild.backends.bulk import LIST_SEPARATOR, Table, write_tables
from kgbuild.identity.profiles import UNNAMED
from kgbuild.store import Changes, Store
from kgbuild.store.rejected import ends_of_rejected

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
# A join reads every link of every chunk. Up to this many, the index is quicker.
_CHUNKS_BY_INDEX = 20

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
            if loader.has_documents([*map(graph.document_id, changes.documents)]):
                return False
            _apply(store, loader, changes)
    except (RuntimeError, FileNotFoundError):  # such as a damaged database
        _log.debug("The cache could not catch up.", exc_info=True)
        return False
    return True


def _apply(store: Store, loader: _Loader, changes: Changes) -> None:
    # A rejection can withhold a name that has not changed itself, and its undoing bring one back.
    facts = store.facts(changes.facts, evidence=False)
    ends = {end.id for fact in facts for end in (fact.subject, fact.object)}
    changes = replace(changes, entities=changes.entities | ends | ends_of_rejected(store.db))
    types = "|".join(f"`{label}`" for label in graph.fact_types(store))
    cited = loader.take_facts(types, changes.facts)
    wanted = [*graph.elements(store, changes)]
    loader.add(wanted, cited)
    loader.unlink(types, cited - _links(wanted))
    present = {e.properties["id"] for e in wanted if isinstance(e, graph.Vertex)}
    loader.delete_nodes(changes.entities - present)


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
        def declared(label: str) -> list[str]:
            return [f"`{name}` {_TYPES[kind]}" for name, kind in graph.columns(label).items()]

        with self._staged(elements) as tables:
            for label in dict.fromkeys(self._labels + [t.label for t in tables if not t.ends]):
                columns = ", ".join(declared(label))
                self._run(f"CREATE NODE TABLE `{label}`({columns}, PRIMARY KEY(id))")
            for label in (*fact_types, graph.FROM_CHUNK, graph.FROM_DOCUMENT):
                # Each pair of labels costs memory, so only those in use are declared, or else one.
                pairs = [t.ends for t in tables if t.label == label] or [("Person", "Person")]
                columns = ", ".join([*map(_pair, pairs), *declared(label)])
                self._run(f"CREATE REL TABLE `{label}`({columns})")
            self._copy(tables)

    def add(self, elements: list[graph.Element], linked: Set[tuple[str, ...]]) -> None:
        """Add new facts. Their nodes and links may be there already, and those `linked` are."""
        nodes = self.alter(element for element in elements if isinstance(element, graph.Vertex))
        in_doubt = {chunk for _, chunk in _links(elements) - linked if chunk in nodes}
        query = f"MATCH (a)-[:{graph.FROM_CHUNK}]->(c:Chunk {{id: wanted}}) RETURN a.id, c.id"
        linked = {*linked, *map(tuple, self._each_chunk(in_doubt, query))}

        def is_new(element: graph.Element) -> bool:
            if isinstance(element, graph.Vertex):
                return element.properties["id"] not in nodes
            if element.label == graph.FROM_DOCUMENT:
                return element.source not in nodes
            return (element.source, element.target) not in linked

        with self._staged(filter(is_new, elements)) as tables:
            for table in tables:
                if table.ends:
                    self._run(f"ALTER TABLE `{table.label}` ADD IF NOT EXISTS {_pair(table.ends)}")
            self._copy(tables)

    def alter(self, vertices: Iterable[graph.Vertex]) -> set[str]:
        """Update the nodes that are there already, and return their ids."""
        by_id = {vertex.properties["id"]: vertex for vertex in vertices}
        found, altered = set(), []
        places = _grouped((self._tables_for(v.label), key) for key, v in by_id.items())
        there = (self._each(own, f"MATCH (n:{at} {{id: wanted}}) RETURN n") for at, own in places)
        for (node,) in chain.from_iterable(there):
            label, properties = vertex = by_id[node["id"]]
            if label != node["_LABEL"]:
                raise RuntimeError("a node cannot move to another table")
            found.add(node["id"])
            if any(node[name] != properties.get(name) for name in graph.columns(label)):
                altered.append(vertex)
        with self._staged(altered) as tables:
            for table, rows in tables.items():
                values = [f"n.`{name}` = {value}" for name, value in _values(table).items()][1:]
                self._run(f"{rows} MATCH (n:`{table.label}` {{id: id}}) SET {', '.join(values)}")
        return found

    def take_facts(self, types: str, ids: Collection[str]) -> set[tuple[str, str]]:
        """Delete facts, and return the links from their ends to their chunks."""
        # No index leads to an edge, so the scan of every table reads only the ids.
        scan = f"MATCH ()-[r:{types}]->() WHERE r.id = wanted RETURN label(r), r.id"
        taken = set()
        for label, own in _grouped(self._each(ids, scan)):
            columns = "label(a), label(b), r.id, a.id, b.id, r.chunks"
            rows = self._each(
                own, f"MATCH (a)-[r:`{label}`]->(b) WHERE r.id = wanted RETURN {columns}"
            )
            taken |= {(end, chunk) for row in rows for end in row[3:5] for chunk in row[5]}
            for (source, target), paired in _grouped((tuple(row[:2]), row[2]) for row in rows):
                pattern = f"(:`{source}`)-[r:`{label}`]->(:`{target}`)"
                self._each(paired, f"MATCH {pattern} WHERE r.id = wanted DELETE r")
        return taken

    def unlink(self, types: str, links: Collection[tuple[str, str]]) -> None:
        """Delete the links from entities to chunks that no fact needs, and chunks left uncited."""
        chunks = {chunk for _, chunk in links}
        # Both ends of a fact lead to each chunk that it cites, so its citers lie among those ends.
        linked = f"MATCH (c:Chunk {{id: wanted}})<-[link:{graph.FROM_CHUNK}]-(a)"
        citing = (
            f"{linked} MATCH (a)-[r:{types}]->(b) WHERE c.id IN r.chunks RETURN c.id, a.id, b.id"
        )
        needed = {(end, chunk) for chunk, *ends in self._each_chunk(chunks, citing) for end in ends}
        there = self._each_chunk(chunks, f"{linked} RETURN label(a), a.id, c.id")
        idle = [(label, link) for label, *link in there if tuple(link) not in needed]
        for label, own in _grouped(idle):
            pattern = f"(a:`{label}`)-[r:{graph.FROM_CHUNK}]->(c:Chunk)"
            self._each(own, f"MATCH {pattern} WHERE a.id = wanted[1] AND c.id = wanted[2] DELETE r")
        uncited = chunks - {chunk for _, chunk in needed}
        self._each(uncited, "MATCH (c:Chunk {id: wanted}) DETACH DELETE c")

    def has_documents(self, ids: Collection[str]) -> bool:
        return bool(self._each(ids, f"MATCH (d:{graph.DOCUMENT} {{id: wanted}}) RETURN d.id"))

    def delete_nodes(self, ids: Collection[str]) -> None:
        for label, own in _grouped(self._each(ids, "MATCH (n {id: wanted}) RETURN label(n), n.id")):
            self._each(own, f"MATCH (n:`{label}` {{id: wanted}}) DELETE n")

    def _tables_for(self, label: str) -> str:
        """List the tables that may hold a node. Only a named entity's type can change."""
        named = [each for each in filter(graph.is_entity, self._labels) if each not in UNNAMED]
        return "|".join(f"`{each}`" for each in (named if label in named else [label]))

    @contextmanager
    def _staged(self, elements: Iterable[graph.Element]) -> Iterator[dict[Table, str]]:
        """Write CSV files and give the clause that reads each. They hold text, so stay here."""
        with tempfile.TemporaryDirectory(dir=self._folder) as scratch:
            tables = write_tables(elements, Path(scratch), graph.columns)
            yield {table: _reading(table, Path(scratch, table.file)) for table in tables}

    def _copy(self, tables: dict[Table, str]) -> None:
        for table in sorted(tables, key=lambda table: table.ends):  # nodes first
            pair = "(from='{}', to='{}')".format(*table.ends) if table.ends else ""
            rows = f"{tables[table]} RETURN {', '.join(_values(table).values())}"
            self._run(f"COPY `{table.label}` FROM ({rows}) {pair}")

    def _each(self, ids: Collection[Any], clauses: str) -> list[Any]:
        # Unlike `IN $ids`, which walks the list for each row, this becomes a hash join.
        return self._run(f"UNWIND $ids AS wanted {clauses}", ids=[*ids]) if ids else []

    def _each_chunk(self, ids: Collection[str], clauses: str) -> list[Any]:
        if len(ids) > _CHUNKS_BY_INDEX:
            return self._each(ids, clauses)
        return [row for id in ids for row in self._run(clauses.replace("wanted", "$id"), id=id)]

    def _run(self, statement: str, **parameters: Any) -> list[Any]:
        return [*self._connection.execute(statement, parameters)]


def _links(elements: Iterable[graph.Element]) -> set[tuple[str, ...]]:
    return {element[2:4] for element in elements if element.label == graph.FROM_CHUNK}


def _grouped(pairs: Iterable[Any]) -> Iterable[tuple[Any, list[Any]]]:
    groups = defaultdict(list)
    for key, value in pairs:
        groups[key].append(value)
    return groups.items()


def _pair(ends: tuple[str, ...]) -> str:
    return "FROM `{}` TO `{}`".format(*ends)


def _fields(table: Table) -> graph.Columns:
    return {**({"source": str, "target": str} if table.ends else {}), **graph.columns(table.label)}


def _reading(table: Table, file: Path) -> str:
    header = ", ".join(
        f"`{n}` {_TYPES[str if k is list else k]}" for n, k in _fields(table).items()
    )
    path = glob.escape(file.as_posix()).replace("\\", "\\\\").replace("'", "\\'")
    return f"LOAD WITH HEADERS ({header}) FROM '{path}' {_CSV}"


def _values(table: Table) -> dict[str, str]:
    split = f"coalesce(string_split(`{{}}`, '{LIST_SEPARATOR}'), [])"
    return {n: split.format(n) if k is list else f"`{n}`" for n, k in _fields(table).items()}
