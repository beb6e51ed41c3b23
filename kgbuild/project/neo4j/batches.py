"""Writes, gathered into transactions that are sent while the next is being prepared."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import Executor, Future
from typing import Any

import neo4j
from neo4j.exceptions import TransientError

from kgbuild.errors import KgbuildError
from kgbuild.project.neo4j import statements

BATCH_ROWS = 10_000

# Rows by statement. The flag marks edges, which so sort after the nodes that they may join.
Batch = dict[tuple[bool, str], list[Any]]


class Batches:
    """The session is the caller's again after `finish`."""

    def __init__(
        self, session: neo4j.Session, writer: str, sender: Executor, sent: Callable[[int], object]
    ) -> None:
        self._session, self._writer, self._sender, self._sent = session, writer, sender, sent
        self.handles: dict[str, int] = {}  # by node id
        self._pending: Batch = defaultdict(list)
        self._rows = 0
        self._limit = BATCH_ROWS
        self._in_flight: Future[None] | None = None

    def add(self, statement: str, row: Any, is_edge: bool = False) -> None:
        """An edge's row is the ids of its two ends and then its properties."""
        self._pending[is_edge, statement].append(row)
        self._rows += 1
        if self._rows >= self._limit:
            self._dispatch()

    def finish(self) -> None:
        self._dispatch()
        self._wait()

    def _wait(self) -> None:
        if self._in_flight:
            self._in_flight.result()

    def _dispatch(self) -> None:
        self._wait()
        batch, self._pending, self._rows = self._pending, defaultdict(list), 0
        if batch:
            self._in_flight = self._sender.submit(self._send, batch)

    def _send(self, batch: Batch) -> None:
        size = sum(map(len, batch.values()))
        try:
            self._commit(batch)
        except TransientError:
            # The server rolled it back, most often for want of memory, which a retry cannot cure.
            if size == 1:
                raise
            self._limit = min(self._limit, size // 2)
            flat = [(key, row) for key in sorted(batch) for row in batch[key]]
            for half in (flat[: size // 2], flat[size // 2 :]):
                part: Batch = defaultdict(list)
                for key, row in half:
                    part[key].append(row)
                self._send(part)
        else:
            self._sent(size)

    def _commit(self, batch: Batch) -> None:
        with self._session.begin_transaction() as transaction:
            if transaction.run(statements.HOLD).value() != [self._writer]:
                raise KgbuildError("another sync has taken over this Neo4j database")
            handles = self.handles
            for (is_edge, statement), rows in sorted(batch.items()):
                if is_edge:
                    rows = [(handles[a], handles[b], properties) for a, b, properties in rows]
                for ids, created in transaction.run(statement, rows=rows):
                    handles.update(zip(ids, created, strict=True))
