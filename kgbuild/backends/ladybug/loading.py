"""Fill a Ladybug database with the property graph, or bring a copy of one up to date."""

import glob
import logging
import re
import shutil
import tempfile
from collections.abc import Collection, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from itertools import groupby
from pathlib import Path
from typing import Any

import ladybug

from kgbuild.backends import property_graph as graph
from kgbuild.backends.bulk import LIST_SEPARATOR, write_tables
from kgbuild.backends.cache import Cache, DamagedCache
from kgbuild.batching import grouped
from kgbuild.digests import file_hash
from kgbuild.resources import SCHEMAS
from kgbuild.store import Changes, Store
from kgbuild.store.sql import meta_object

FILE, _LOG, _NO_LOG = "graph.lbug", "graph.lbug.wal", "no-log"
_TYPES = {str: "STRING", int: "INT64", float: "DOUBLE", bool: "BOOL", list: "STRING[]"}
_ENDS = "source", "target"
_CREATE_EDGE = """MATCH (a:`{}` {{id: source}}) WITH * MATCH (b:`{}` {{id: target}})
CREATE (a)-[:`{}` {{{}}}]->(b)"""
_LOAD = """LOAD WITH HEADERS ({}) FROM '{}'
(header=false, auto_detect=false, parallel=false, escape='"')"""
_DOCUMENTS = "MATCH (d:Document {id: wanted}) RETURN d.id"
_SLACK_BYTES = 256_000_000
# A checkpoint takes most of a small change's time, so an article or two stay in the log. Every
# reader replays that, at 8 MB of memory for each table that it touches.
_LOG_BYTES = 150_000
# The most that a database, and the memory for a query on it, may take: a power of two that is at
# least this many times the graph file's size. Only address space is taken until it is needed.
_GROWTH, _LEAST_BYTES = 8, 1 << 30
_FACTS_WORTH_A_NOTICE = 50_000


def cache_of(store: Store) -> Cache:
    # What decides the tables. To load the schema would take a tenth of a small query's time.
    own = sorted(meta_object(store.db, "relations")), store.types()
    version = ladybug.__version__, file_hash(SCHEMAS / "relations.yaml"), own
    return Cache("ladybug", version, build, catch_up)


def open_database(folder: Path, store: Store, **options: Any) -> ladybug.Database:
    """Open it with limits that follow the graph's size. Ladybug's own would reserve 8 TB."""
    size = max(_LEAST_BYTES, 1 << (_GROWTH * store.path.stat().st_size).bit_length())
    return ladybug.Database(folder / FILE, max_db_size=size, buffer_pool_size=size, **options)


def check_whole(folder: Path) -> None:
    """Ladybug takes a missing log for an empty one, and a folder is deleted a file at a time."""
    if not ((folder / _LOG).exists() or (folder / _NO_LOG).exists()):
        raise DamagedCache("its log is missing")


def build(store: Store, folder: Path) -> None:
    if (facts := store.counts().facts) > _FACTS_WORTH_A_NOTICE:
        notice = f"Indexing {facts:,} facts for Cypher. Later queries will be quick."
        logging.getLogger(__name__).warning(notice)
    with closing(_Loader(folder, store)) as loader:
        loader.fill(store)


def catch_up(store: Store, folder: Path, other: Path, changes: Changes) -> bool:
    """Apply the changes to a copy of another revision's database, if that is safe and quicker."""
    with suppress(DamagedCache, RuntimeError, FileNotFoundError, shutil.Error):
        # Each change leaves some waste in the file.
        is_lean = (other / FILE).stat().st_size <= 2 * store.path.stat().st_size + _SLACK_BYTES
        if is_lean and graph.are_few(changes):
            shutil.copytree(other, folder, dirs_exist_ok=True)
            check_whole(folder)
            (folder / _NO_LOG).unlink(missing_ok=True)
            with closing(_Loader(folder, store)) as loader:
                loader.apply(store, changes)
            return True
    return False


class _Loader:
    """The statements that fill and alter one database."""

    def __init__(self, folder: Path, store: Store) -> None:
        # By default each of some 200 COPY statements would make a checkpoint.
        database = open_database(folder, store, auto_checkpoint=False)
        self._connection, self._log = ladybug.Connection(database), folder / _LOG
        self._rows = Path(tempfile.mkdtemp(dir=folder))  # CSV files, which hold text
        self._run("CALL force_checkpoint_on_close=false")

    def close(self) -> None:
        self._connection.close()
        self._connection.database.close()
        shutil.rmtree(self._rows)
        if not self._log.exists():
            self._log.with_name(_NO_LOG).touch()

    def fill(self, store: Store) -> None:
        for label in graph.node_labels(store):
            self._create("NODE", label, "PRIMARY KEY(id)")
        with ThreadPoolExecutor(1) as engine:  # which loads the rest while the facts are read
            parts = groupby(graph.elements(store), lambda each: "relation" in each.properties)
            files = (write_tables(part, self._rows, graph.columns) for _, part in parts)
            copies = [engine.submit(self._copy, each) for each in files]
        for copy in copies:
            copy.result()
        for label in (*graph.fact_types(store), *graph.LINKS):  # a query may name an unused one
            self._create("REL", label, "FROM Person TO Person")
        self._run("CHECKPOINT")

    def _copy(self, files: dict[tuple[str, ...], Path]) -> None:
        for label, ends, rows, values in self._tables(files):
            between = "(from='{}', to='{}')".format(*ends) if ends else ""
            columns = ", ".join((*_ENDS[: len(ends)], *values.values()))
            self._run(f"COPY `{label}` FROM ({rows} RETURN {columns}) {between}")
        self._run("CHECKPOINT")

    def apply(self, store: Store, changes: Changes) -> None:
        if self._each({*map(graph.document_id, changes.documents)}, _DOCUMENTS):
            raise RuntimeError("what Ladybug deletes lingers in its file, and old text must not")
        before = self._take_facts(graph.fact_types(store), changes.facts)
        wanted, chunks, ids = graph.changed_elements(store, changes, before, self._each)
        self._each(chunks, "MATCH (c:Chunk {id: wanted}) DETACH DELETE c")
        query = f"MATCH (n:`{'`|`'.join(store.types())}` {{id: wanted}}) RETURN n.id, label(n)"
        there = dict(self._each(ids, query))
        if any(there.pop(each.key, each.label) != each.label for each in wanted):
            raise RuntimeError("a node cannot move to another table")
        files = write_tables(wanted, self._rows, graph.columns)
        for label, ends, rows, values in self._tables(files):
            if ends:
                own = [f"`{name}`: {value}" for name, value in values.items()]
                self._run(f"{rows} {_CREATE_EDGE.format(*ends, label, ', '.join(own))}")
            else:
                own = [f"n.`{name}` = {value}" for name, value in values.items() if name != "id"]
                self._run(f"{rows} MERGE (n:`{label}` {{id: id}}) SET {', '.join(own)}")
        for label, gone in grouped((label, key) for key, label in there.items()).items():
            self._each(gone, f"MATCH (n:`{label}` {{id: wanted}}) DELETE n")
        if self._log.exists() and self._log.stat().st_size > _LOG_BYTES:
            self._run("CHECKPOINT")

    def _take_facts(self, labels: list[str], ids: Collection[str]) -> list[Any]:
        """Delete facts, and return the ends and the chunks of each."""
        # No index leads to an edge, so the scan of every table reads only the ids.
        match = "MATCH (a{})-[r:`{}`]->(b{}) WHERE r.id = wanted".format
        scan = match("", "`|`".join(labels), "") + " RETURN [label(a), label(r), label(b)], r.id"
        taken = []
        for (a, label, b), own in grouped((tuple(t), r) for t, r in self._each(ids, scan)).items():
            facts = match(f":`{a}`", label, f":`{b}`")
            taken += self._each(own, f"{facts} RETURN a.id, b.id, r.chunks")
            self._each(own, f"{facts} DELETE r")
        return taken

    def _tables(self, files: dict[tuple[str, ...], Path]) -> Iterator[tuple[Any, ...]]:
        """Give each file's label, ends, reading clause and columns' expressions, nodes first."""
        split = f"coalesce(string_split(`{{}}`, '{LIST_SEPARATOR}'), [])"
        for label, *ends in sorted(files, key=len):
            if ends:  # each pair of labels costs memory, so only those in use are declared
                self._create("REL", label, pair := "FROM `{}` TO `{}`".format(*ends))
                self._run(f"ALTER TABLE `{label}` ADD IF NOT EXISTS {pair}")
            kinds = graph.columns(label).items()
            header = [f"{end} STRING" for end in _ENDS[: len(ends)]]
            header += (f"`{name}` {_TYPES[kind].removesuffix('[]')}" for name, kind in kinds)
            path = re.sub(r"[\\']", r"\\\g<0>", glob.escape(files[label, *ends].as_posix()))
            values = {n: split.format(n) if kind is list else f"`{n}`" for n, kind in kinds}
            yield label, ends, _LOAD.format(", ".join(header), path), values

    def _create(self, kind: str, label: str, key: str) -> None:
        columns = [f"`{name}` {_TYPES[each]}" for name, each in graph.columns(label).items()]
        parts = (*columns, key) if kind == "NODE" else (key, *columns)
        self._run(f"CREATE {kind} TABLE IF NOT EXISTS `{label}`({', '.join(parts)})")

    def _each(self, ids: Collection[Any], clauses: str) -> list[Any]:
        # Unlike `IN $ids`, which walks the list for each row, this becomes a hash join.
        return self._run(f"UNWIND $ids AS wanted {clauses}", ids=[*ids]) if ids else []

    def _run(self, statement: str, **parameters: Any) -> list[Any]:
        return [*self._connection.execute(statement, parameters)]
