"""Writes, gathered into transactions that are sent while the next is being prepared."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import Executor, Future
from typing import Any

import neo4j
from neo4j.exceptions import TransientError

from kgbuild.errors import KgbuildError
from kgbuild.project.neo4j import statements

BATCH_ROWS = 20_000

Batch = list[tuple[str, list[Any]]]


class Batches:
    """Within a batch, statements run by rank. The session is the caller's again after `finish`."""

    def __init__(
        self, session: neo4j.Session, writer: str, sender: Executor, sent: Callable[[int], object]
    ) -> None:
        self._session, self._writer, self._sender, self._sent = session, writer, sender, sent
        self._pending: dict[tuple[int, str], list[Any]] = {}
        self._rows = 0
        self._limit = BATCH_ROWS
        self._in_flight: Future[None] | None = None

    def add(self, statement: str, row: Any, rank: int = 0) -> None:
        self._pending.setdefault((rank, statement), []).append(row)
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
        batch = [(statement, rows) for (_, statement), rows in sorted(self._pending.items())]
        self._pending, self._rows = {}, 0
        if batch:
            self._in_flight = self._sender.submit(self._send, batch)

    def _send(self, batch: Batch) -> None:
        size = sum(len(rows) for _, rows in batch)
        try:
            self._commit(batch)
        except TransientError:
            # The server rolled it back, most often for want of memory, which a retry cannot cure.
            if size == 1:
                raise
            self._limit = min(self._limit, size // 2)
            flat = [(statement, row) for statement, rows in batch for row in rows]
            for half in (flat[: size // 2], flat[size // 2 :]):
                grouped: dict[str, list[Any]] = {}
                for statement, row in half:
                    grouped.setdefault(statement, []).append(row)
                self._send([*grouped.items()])
        else:
            self._sent(size)

    def _commit(self, batch: Batch) -> None:
        with self._session.begin_transaction() as transaction:
            if transaction.run(statements.HOLD).value() != [self._writer]:
                raise KgbuildError("another sync has taken over this Neo4j database")
            for statement, rows in batch:
                transaction.run(statement, rows=rows).consume()
