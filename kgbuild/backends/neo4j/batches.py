"""Gather writes by statement, and send each batch while the next is being prepared.

Several are under way at once, so that the server never waits for the client. It runs them in turn,
since each begins by locking the state node, and so they cannot deadlock.
"""

import secrets
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import islice
from typing import Any

from neo4j import Session
from neo4j.exceptions import TransientError

from kgbuild.backends.neo4j.statements import BY_HANDLE, CREATE_NODES, as_writer
from kgbuild.batching import grouped
from kgbuild.errors import KgbuildError

BATCH_ROWS = 10_000
_SENDERS, _QUEUED = 3, 6

Writes = Iterator[tuple[str, Any]]  # each a statement and a row for it


class _UnloggedRows(list[Any]):
    """A list with a short repr: the driver formats each parameter for its log, even when off."""

    def __repr__(self) -> str:
        return f"<{len(self)} rows>"


class BatchWriter:
    def __init__(self, session: Callable[[], Session], sent: Callable[[int], object]) -> None:
        self._session, self._sent, self._limit = session, sent, BATCH_ROWS
        self.writer = secrets.token_hex(8)  # tells this sync from one that takes over
        self.handles: dict[str, str] = {}  # by node id

    def send(self, writes: Writes) -> None:
        """Send rows, a transaction for each batch. An edge's nodes must have come before it."""
        queue: deque[tuple[str, Future[list[int]]]] = deque()

        def down_to(length: int) -> None:
            while len(queue) > length or (queue and queue[0][1].done()):
                for size in queue.popleft()[1].result():
                    self._sent(size)

        with ThreadPoolExecutor(_SENDERS) as pool:
            while turn := grouped(islice(writes, self._limit)):
                for write in sorted(turn, key=BY_HANDLE.__contains__):
                    nodes = [sent for each, sent in queue if each == CREATE_NODES]
                    queue.append((write, pool.submit(self._send_after, nodes, write, turn[write])))
                down_to(_QUEUED)
            down_to(0)

    def _send_after(self, nodes: list[Future[Any]], statement: str, rows: list[Any]) -> list[int]:
        if statement in BY_HANDLE:
            for future in nodes:
                future.result()
            rows = [[*row, self.handles[row[0]], self.handles[row[1]]] for row in rows]
        return self._send(statement, rows)

    def _send(self, statement: str, rows: list[Any]) -> list[int]:
        """Give the sizes of the transactions that it took."""
        try:
            with self._session() as session:
                given = {"rows": _UnloggedRows(rows), "writer": self.writer}
                answers = [*session.run(as_writer(statement), given)]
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
