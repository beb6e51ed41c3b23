"""Gather writes by statement, and send each batch while the next is being prepared.

Two are under way at once, so that the server never waits for the client. It runs them in turn,
since each begins by locking the state node, and so they cannot deadlock.
"""

from collections import defaultdict, deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

from neo4j import Session
from neo4j.exceptions import TransientError

from kgbuild.backends.neo4j import statements
from kgbuild.errors import KgbuildError

BATCH_ROWS = 10_000
_SENDERS, _QUEUED = 2, 6

Rows = dict[str, list[Any]]  # by statement
Sending = Future[list[int]]  # the sizes of the transactions that a batch took


class _UnloggedRows(list[Any]):
    """A list with a short repr: the driver formats each parameter for its log, even when off."""

    def __repr__(self) -> str:
        return f"<{len(self)} rows>"


class BatchWriter:
    """Sends rows in batches, each a transaction, in no fixed order."""

    def __init__(
        self, session: Callable[[], Session], writer: str, sent: Callable[[int], object]
    ) -> None:
        self._session, self._writer, self._sent = session, writer, sent
        self.handles: dict[str, str] = {}  # by node id
        self._rows: Rows = defaultdict(list)
        self._edges: Rows = defaultdict(list)
        self._held: Rows = {}
        self._limit = BATCH_ROWS
        self._senders = ThreadPoolExecutor(_SENDERS)
        self._queue: deque[Sending] = deque()
        self._nodes: list[Sending] = []  # what the held edges must wait for

    def close(self) -> None:
        self._senders.shutdown(cancel_futures=True)

    def add(self, statement: str, row: Any, is_edge: bool = False) -> None:
        """Queue a row. An edge's begins with the ids of two nodes that are there or queued."""
        rows = (self._edges if is_edge else self._rows)[statement]
        rows.append(row)
        if len(rows) >= self._limit:
            self._dispatch()

    def finish(self) -> None:
        self._dispatch()
        self._dispatch()
        while self._queue:
            self._collect()

    def _dispatch(self) -> None:
        """Send the nodes, and the edges of the turn before, whose nodes' handles are then known."""
        nodes = [self._submit(self._send, *batch) for batch in self._rows.items()]
        for batch in self._held.items():
            self._submit(self._send_edges, *batch, self._nodes)
        self._nodes = nodes + [future for future in self._nodes if future in self._queue]
        self._held, self._edges, self._rows = self._edges, defaultdict(list), defaultdict(list)

    def _submit(self, send: Callable[..., list[int]], *batch: Any) -> Sending:
        while self._queue and (len(self._queue) >= _QUEUED or self._queue[0].done()):
            self._collect()
        self._queue.append(self._senders.submit(send, *batch))
        return self._queue[-1]

    def _collect(self) -> None:
        for size in self._queue.popleft().result():
            self._sent(size)

    def _send_edges(self, statement: str, rows: list[Any], nodes: list[Sending]) -> list[int]:
        for future in nodes:
            future.result()
        handles = self.handles
        return self._send(statement, [[*row, handles[row[0]], handles[row[1]]] for row in rows])

    def _send(self, statement: str, rows: list[Any]) -> list[int]:
        try:
            with self._session() as session:
                held = statements.as_writer(statement)
                answers = [*session.run(held, rows=_UnloggedRows(rows), writer=self._writer)]
        except TransientError:
            # The server rolled it back, most often for want of memory, which a retry cannot cure.
            if len(rows) == 1:
                raise
            half = len(rows) // 2
            self._limit = min(self._limit, half)
            return self._send(statement, rows[:half]) + self._send(statement, rows[half:])
        answer = dict(answers[0]) if answers else {}
        if not answer.get("ours"):
            raise KgbuildError("another sync has taken over this Neo4j database")
        self.handles.update(zip(answer.get("ids", ()), answer.get("handles", ()), strict=True))
        return [len(rows)]
