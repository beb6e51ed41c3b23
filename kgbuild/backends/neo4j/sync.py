"""Make a Neo4j database match the graph.

A sync compares digests and sends the difference. It compares only what the store's log names when
the database is at a known revision, and everything otherwise. The revision is cleared before the
first write and set after the last, so a sync that was cut short is completed by the next.
"""

import secrets
from collections.abc import Callable, Collection, Iterable
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import Any, Protocol

from neo4j import Session

from kgbuild.backends import property_graph as graph
from kgbuild.backends.neo4j import markers, statements
from kgbuild.backends.neo4j.batches import BatchWriter
from kgbuild.backends.neo4j.server import Neo4j, check_version, connect, read_state, sessions, stamp
from kgbuild.errors import KgbuildError
from kgbuild.store import Changes, Store

# Past this many changed ids, looking each one up is no faster than comparing everything.
_MAX_CHANGES = 50_000
_EMBEDDED_AT_ONCE = 200

# A node's id, or an edge's type, the ids of its ends and its own id.
Key = str | tuple[str, str, str, str | None]


class Embedder(Protocol):
    """As those of neo4j-graphrag and LangChain."""

    def embed_query(self, text: str) -> Iterable[float]: ...


@dataclass(slots=True)
class SyncReport:
    """Counts of nodes and edges together."""

    created: int = 0
    updated: int = 0
    deleted: int = 0


def sync(
    store: Store, server: Neo4j | None, replace: bool, progress: Callable[[int], object] | None
) -> SyncReport:
    writer, wanted = secrets.token_hex(8), stamp(store)
    with (
        sessions(server or Neo4j.from_environment(), write=True) as new_session,
        new_session() as session,
        closing(BatchWriter(new_session, writer, progress or (lambda _: None))) as batches,
    ):
        state = read_state(session)
        if not replace and wanted.items() <= state.items():
            return SyncReport()
        if not state:
            check_version(session.run("RETURN 1").consume().server.agent)
            session.run(statements.UNIQUE_STATE).consume()
        before = _claim(session, store.graph_id, writer, replace)
        known = all(before.get(key) == wanted[key] for key in ("graph", "layout"))
        changes = store.changes(before["revision"]) if known and not replace else None
        run = _Sync(store, session, batches)
        if changes and len(changes.entities) + len(changes.facts) <= _MAX_CHANGES:
            run.catch_up(changes)
        else:
            run.compare_all()
        run.send(statements.RELEASE, [wanted])
        return run.report


def embed(server: Neo4j | None, embedder: Embedder, again: bool) -> None:
    """Give each chunk that lacks one its embedding, or all of them `again`, and index those."""
    with connect(server or Neo4j.from_environment(), write=True) as session:
        if again:
            session.run(statements.DROP_VECTORS).consume()
        chunks = session.run(statements.UNEMBEDDED, again=again).values()
        for at in range(0, len(chunks), _EMBEDDED_AT_ONCE):
            batch = chunks[at : at + _EMBEDDED_AT_ONCE]
            rows = [(key, [*map(float, embedder.embed_query(text))]) for key, text in batch]
            session.run(statements.INDEX_VECTORS, size=len(rows[0][1])).consume()
            session.run(statements.EMBED, rows=rows).consume()
        session.run("CALL db.awaitIndexes(3600)").consume()


def _claim(session: Session, graph_id: str, writer: str, replace: bool) -> dict[str, Any]:
    """Become the only writer, and return the state as it was."""
    claimed = session.run(statements.CLAIM, graph=graph_id, writer=writer, replace=replace).value()
    if not claimed:
        raise KgbuildError(
            "this Neo4j database holds another kgbuild graph; `kgbuild sync --replace` replaces it"
        )
    return dict(claimed[0])


def _key(element: graph.Element) -> Key:
    if isinstance(element, graph.Edge):
        return element.label, element.source, element.target, element.properties.get("id")
    return str(element.properties["id"])


class _Sync:
    def __init__(self, store: Store, session: Session, batches: BatchWriter) -> None:
        self._store, self._session, self._batches = store, session, batches
        self._labels = graph.node_labels(store)
        self.report = SyncReport()

    def compare_all(self) -> None:
        self._session.run(statements.RELABEL).consume()
        there = self._digests(self._read(statements.ALL_NODES), self._read(statements.ALL_EDGES))
        # Indexes are built faster from the finished data than they are kept up during the writes,
        # but changing what is already there needs this one.
        if there:
            self._session.run(statements.UNIQUE_IDS).consume()
        self._write(graph.elements(self._store), there)
        self._delete(there)
        with self._session.begin_transaction() as transaction:
            for index in statements.indexes(self._labels, graph.fact_types(self._store)):
                transaction.run(index).consume()
        self._session.run(statements.UNIQUE_IDS).consume()  # last, as it alone is waited for

    def catch_up(self, changes: Changes) -> None:
        in_use = self._session.run(statements.TYPES_IN_USE).value()
        types = [label for label in graph.fact_types(self._store) if label in in_use]
        facts = [*self._read(statements.facts(types or [graph.RELATED]), changes.facts)]
        before = [(fact[1], fact[2], fact[-1]) for fact in facts]
        paths = partial(self._values, statements.PATHS)
        wanted, changes = graph.changed_elements(self._store, changes, before, paths)
        documents = {*map(graph.document_id, changes.documents)}
        chunks = {e.properties["id"] for e in wanted if e.label == graph.CHUNK}
        chunks.update(self._values(statements.CHUNKS, documents))
        changed = {*changes.entities, *documents, *chunks}
        unchanged = {end for element in wanted for end in element[2:4]} - changed
        there = self._digests(
            self._read(statements.NODES, changed | unchanged),
            chain((fact[:-1] for fact in facts), self._read(statements.LINKS_OF_CHUNKS, chunks)),
        )
        if all(there.pop(node, None) for node in unchanged):
            self._write(wanted, there)
            self._delete(there)
        else:
            self.compare_all()  # nodes of ours were deleted

    def send(self, statement: str, rows: Iterable[Any]) -> None:
        for row in rows:
            self._batches.add(statement, row)
        self._batches.finish()

    def _read(self, statement: str, ids: Iterable[str] = ()) -> Iterable[tuple[Any, ...]]:
        yield from map(tuple, self._session.run(statement, rows=[*ids]))

    def _values(self, statement: str, ids: Iterable[str]) -> list[Any]:
        return self._session.run(statement, rows=[*ids]).value()

    def _digests(self, nodes: Iterable[Any], edges: Iterable[Any]) -> dict[Key, int | None]:
        there: dict[Key, int | None] = {}
        for node, digest, handle in nodes:
            there[node], self._batches.handles[node] = digest, handle
        there.update((edge[:-1], edge[-1]) for edge in edges)
        return there

    def _write(self, elements: Iterable[graph.Element], there: dict[Key, int | None]) -> None:
        """Send what is missing or different, and leave in `there` only what is not wanted."""
        batches, report = self._batches, self.report
        for element in elements:
            label, row = element.label, element.properties
            digest = markers.digest(element)
            new = not there or _key(element) not in there
            if new:
                report.created += 1
            elif there.pop(_key(element)) == digest:
                continue
            else:
                report.updated += 1
                # A null removes a property of ours, and the user's own ones stay.
                row = dict.fromkeys(graph.columns(label)) | row
            if row:
                row[markers.DIGEST] = digest
            if isinstance(element, graph.Edge):
                write = statements.CREATE_EDGES if new else statements.UPDATE_EDGES
                batches.add(write, [element.source, element.target, label, row or None], True)
            else:
                write = statements.CREATE_NODES if new else statements.UPDATE_NODES
                batches.add(write, [markers.labels(label), row])
        batches.finish()

    def _delete(self, keys: Collection[Key]) -> None:
        self.send(statements.DELETE_EDGES, (key for key in keys if not isinstance(key, str)))
        labels = [*self._labels, "__Entity__"]
        self.send(statements.DELETE_NODES, ([key, labels] for key in keys if isinstance(key, str)))
        self.report.deleted += len(keys)
