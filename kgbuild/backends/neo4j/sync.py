"""Make a Neo4j database match the graph.

A sync compares digests and sends the difference. It compares only what the store's log names when
the database is at a known revision, and everything otherwise. The revision is cleared before the
first write and set after the last, so a sync that was cut short is completed by the next.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import chain
from typing import Any, Protocol

from neo4j import Session

from kgbuild.backends import property_graph as graph
from kgbuild.backends.neo4j import statements
from kgbuild.backends.neo4j.batches import BatchWriter, Writes
from kgbuild.backends.neo4j.server import Neo4j, check_version, read_state, sessions, stamp
from kgbuild.batching import by_weight
from kgbuild.errors import KgbuildError
from kgbuild.store import Changes, Store

_EMBEDDED_AT_ONCE = 200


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
    store: Store,
    server: Neo4j | None,
    replace: bool,
    progress: Callable[[int], object],
    embedder: Embedder | None,
) -> SyncReport:
    with sessions(server or Neo4j.from_environment(), write=True) as new, new() as session:
        run = _Sync(store, session, BatchWriter(new, progress), SyncReport())
        run.match(replace)
        if embedder:
            run.embed(embedder, again=replace)
        return run.report


@dataclass(frozen=True, slots=True)
class _Sync:
    _store: Store
    _session: Session
    _batches: BatchWriter
    report: SyncReport

    def match(self, replace: bool) -> None:
        state, wanted, writer = read_state(self._session), stamp(self._store), self._batches.writer
        if not replace and wanted.items() <= state.items():
            return
        if not state:
            check_version(self._session.run("RETURN 1").consume().server.agent)
            self._run(statements.UNIQUE_STATE)
        claimed = self._run(statements.CLAIM, graph=wanted["graph"], writer=writer, replace=replace)
        if not claimed:
            remedy = "`kgbuild sync --replace` replaces it"
            raise KgbuildError(f"this Neo4j database holds another kgbuild graph; {remedy}")
        known = all(claimed[0].get(key) == wanted[key] for key in ("graph", "layout"))
        changes = self._store.changes(claimed[0]["revision"]) if known and not replace else None
        if changes and graph.are_few(changes):
            self._catch_up(changes)
        else:
            self._compare_all()
        self._batches.send(iter([(statements.RELEASE, wanted)]))

    def embed(self, embedder: Embedder, again: bool) -> None:
        """Give each chunk that lacks one its embedding, or all of them `again`, and index those."""
        if again:
            self._run(statements.DROP_VECTORS)
        chunks = self._session.run(statements.UNEMBEDDED, again=again).values()
        for batch in by_weight(chunks, lambda _: 1, _EMBEDDED_AT_ONCE):
            rows = [(key, [*map(float, embedder.embed_query(text))]) for key, text in batch]
            self._run(statements.INDEX_VECTORS, size=len(rows[0][1]))
            self._run(statements.EMBED, rows=rows)
        self._run("CALL db.awaitIndexes(3600)")

    def _compare_all(self) -> None:
        self._run(statements.RELABEL)
        there = self._digests(self._read(statements.ALL_NODES), self._read(statements.ALL_EDGES))
        # Indexes are built faster from the finished data than they are kept up during the writes,
        # but changing what is already there needs this one.
        if there:
            self._run(statements.UNIQUE_IDS)
        self._replace(there, graph.elements(self._store))
        with self._session.begin_transaction() as transaction:
            for index in statements.indexes(self._store):
                transaction.run(index).consume()
        self._run(statements.UNIQUE_IDS)  # last, as it alone is waited for

    def _catch_up(self, changes: Changes) -> None:
        def ask(ids: set[str], query: str) -> list[Any]:
            return [*self._read(f"UNWIND $rows AS wanted {query}", ids)]

        in_use = self._run(statements.TYPES_IN_USE)
        types = [label for label in graph.fact_types(self._store) if label in in_use]
        facts = [*self._read(statements.facts(types or [graph.RELATED]), changes.facts)]
        before = [(fact[1], fact[2], fact[-1]) for fact in facts]
        wanted, chunks, changed = graph.changed_elements(self._store, changes, before, ask)
        chunks |= {element.key for element in wanted if element.label == graph.CHUNK}
        unchanged = {end for element in wanted for end in element.ends} - changed - chunks
        there = self._digests(
            self._read(statements.NODES, changed | chunks | unchanged),
            chain((fact[:-1] for fact in facts), self._read(statements.LINKS_OF_CHUNKS, chunks)),
        )
        if all(there.pop(node, None) for node in unchanged):
            self._replace(there, wanted)
        else:
            self._compare_all()  # nodes of ours were deleted

    def _read(self, statement: str, ids: Iterable[str] = ()) -> Iterable[tuple[Any, ...]]:
        yield from map(tuple, self._session.run(statement, rows=[*ids]))

    def _run(self, statement: str, **parameters: Any) -> list[Any]:
        """Run a statement to its end, and give its first column."""
        return self._session.run(statement, parameters).value()

    def _digests(self, nodes: Iterable[Any], edges: Iterable[Any]) -> dict[Any, int | None]:
        there = {}
        for node, digest, handle in nodes:
            there[node], self._batches.handles[node] = digest, handle
        there.update((edge[:-1], edge[-1]) for edge in edges)
        return there

    def _replace(self, there: dict[Any, int | None], wanted: Iterable[graph.Element]) -> None:
        """Send what is missing or different, and delete the rest of the digests that are there."""
        self._batches.send(self._writes(there, wanted))
        nodes = [key for key in there if isinstance(key, str)]
        labels = [*graph.node_labels(self._store), "__Entity__"]
        self._batches.send((statements.DELETE_EDGES, key) for key in there.keys() - nodes)
        self._batches.send((statements.DELETE_NODES, [key, labels]) for key in nodes)
        self.report.deleted += len(there)

    def _writes(self, there: dict[Any, int | None], wanted: Iterable[graph.Element]) -> Writes:
        for element in wanted:
            label, row, ends, _ = element
            digest = statements.digest(label, row)
            if new := not there or element.key not in there:
                self.report.created += 1
            elif there.pop(element.key) == digest:
                continue
            else:
                self.report.updated += 1
                # A null removes a property of ours, and the user's own ones stay.
                row = dict.fromkeys(graph.columns(label)) | row
            marked = {**row, statements.DIGEST: digest} if row else None
            if ends:
                write = statements.CREATE_EDGES if new else statements.UPDATE_EDGES
                yield write, [*ends, label, marked]
            else:
                write = statements.CREATE_NODES if new else statements.UPDATE_NODES
                yield write, [statements.labels(label), marked]
