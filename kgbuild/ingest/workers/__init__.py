"""Do the work of each document in this process, in worker processes or on a cluster."""

from __future__ import annotations

import pickle
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from itertools import chain
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING, TypeVar

from kgbuild.batching import by_weight
from kgbuild.collecting import seldom_collecting
from kgbuild.errors import KgbuildError
from kgbuild.ingest.workers.local import Pool, cores, local_pool
from kgbuild.pipeline import Pipeline

if TYPE_CHECKING:
    from kgbuild.ingest.workers.cluster import DaskPool

Item = TypeVar("Item")
Result = TypeVar("Result")

# A fifth of a second's work, so that no worker is left with much when the others have finished.
_TASK_CHARACTERS = 10_000
# In flight: enough to last while the writer commits. Of heavier tasks, two or three a worker.
_TASKS_PER_WORKER = 25
_TASKS_WORTH_A_WORKER = 4  # which has to start and load the model
_LAST_TASKS_PER_WORKER = 3
_WAIT_SECONDS = 1


class Workers:
    """Runs a step on many items. `count` limits the local processes, by default to the cores."""

    def __init__(self, count: int | None, cluster: DaskPool | None = None) -> None:
        self._count, self.cluster = count, cluster

    def map(
        self,
        step: Callable[[Pipeline, Item], Result],
        pipeline: Pipeline,
        items: Iterable[Item],
        weight: Callable[[Item], int],
        near_the_end: Callable[[], None] = lambda: None,
    ) -> Generator[tuple[Item, Result], None, None]:
        """Yield each item with its result, when that is ready.

        An item's `weight` is its cost, in characters of text.
        `step` must be a module's own function, so that a worker can import it.
        `near_the_end` is called when this process could use its time while workers finish.
        """
        tasks = by_weight(items, weight, _TASK_CHARACTERS)
        if self.cluster:
            yield from _in_pool(self.cluster.pool(pipeline), step, tasks, weight, near_the_end)
            return
        first, count = self._worth_starting(tasks, weight)
        tasks = chain(first, tasks)
        if count > 1:
            with local_pool(pipeline, count) as pool:
                yield from _in_pool(pool, step, tasks, weight, near_the_end)
        else:
            yield from ((item, step(pipeline, item)) for task in tasks for item in task)

    def _worth_starting(
        self, tasks: Iterator[list[Item]], weight: Callable[[Item], int]
    ) -> tuple[list[list[Item]], int]:
        """The first tasks, and the number of workers that the job repays."""
        first: list[list[Item]] = []
        count = total = 0
        for task in tasks if self._count != 1 else ():
            first.append(task)
            total += sum(map(weight, task))
            count = min(len(first), total // (_TASKS_WORTH_A_WORKER * _TASK_CHARACTERS))
            if count > 1 and count >= (limit := self._count or cores()):
                return first, limit
        return first, count


@contextmanager
def open_workers(
    count: int | None, scheduler: str | None, allow_unencrypted: bool
) -> Iterator[Workers]:
    if count is not None and count < 1:
        raise KgbuildError(f"the number of workers must be at least 1, not {count}")
    if count is not None and scheduler is not None:
        raise KgbuildError("give either a number of workers or a scheduler, which has its own")
    with seldom_collecting():
        if scheduler is None:
            yield Workers(count)
        else:
            from kgbuild.ingest.workers.cluster import connect

            with connect(scheduler, allow_unencrypted) as cluster:
                yield Workers(None, cluster)


def _in_pool(
    pool: Pool,
    step: Callable[[Pipeline, Item], Result],
    tasks: Iterable[list[Item]],
    weight: Callable[[Item], int],
    near_the_end: Callable[[], None],
) -> Iterator[tuple[Item, Result]]:
    in_flight: dict[Future[bytes], tuple[list[Item], int]] = {}
    finished: SimpleQueue[Future[bytes]] = SimpleQueue()
    load = 0  # in ordinary tasks

    def down_to(tasks_per_worker: int) -> Iterator[tuple[Item, Result]]:
        nonlocal load
        while in_flight and load >= tasks_per_worker * pool.size():
            try:
                future = finished.get(timeout=_WAIT_SECONDS)
            except Empty:
                continue
            task, own = in_flight.pop(future)
            load -= own
            yield from zip(task, pickle.loads(future.result()), strict=True)

    for task in tasks:
        future = pool.submit(pickle.dumps((step, task)))
        own = min(sum(map(weight, task)) // _TASK_CHARACTERS, _TASKS_PER_WORKER // 2)
        in_flight[future], load = (task, own), load + own
        future.add_done_callback(finished.put)
        yield from down_to(_TASKS_PER_WORKER)
    yield from down_to(_LAST_TASKS_PER_WORKER)
    near_the_end()
    yield from down_to(0)
