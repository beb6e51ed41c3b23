"""Do the work of each document in this process, in worker processes or on a cluster."""

import pickle
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass
from itertools import chain
from queue import Empty, SimpleQueue
from typing import Any, Generic, NamedTuple, TypeVar

from kgbuild.batching import by_weight
from kgbuild.collecting import seldom_collecting
from kgbuild.errors import KgbuildError
from kgbuild.ingest.workers.cluster import Cluster, connect
from kgbuild.ingest.workers.local import Pool, local_pool
from kgbuild.pipeline import Pipeline

Key = TypeVar("Key")
Result = TypeVar("Result")

# A fifth of a second's work, so that no worker is left with much when the others have finished.
_TASK_CHARACTERS = 10_000
# In flight: enough to last while the writer commits. Of heavier tasks, two or three a worker.
_TASKS_PER_WORKER = 25
_TASKS_WORTH_A_WORKER = 4  # which has to start and load the model
_LAST_TASKS_PER_WORKER = 3


class Job(NamedTuple, Generic[Key]):
    key: Key  # stays in this process, and is given back with the result
    item: Any  # is sent to a worker
    weight: int  # its cost, in characters of text


@dataclass(frozen=True, slots=True)
class Workers:
    count: int | None  # limits the local processes, by default to the cores
    cluster: Cluster | None = None

    def map(
        self,
        step: Callable[[Pipeline, Any], Result],
        pipeline: Pipeline,
        jobs: Iterable[Job[Key]],
        near_the_end: Callable[[], None] = lambda: None,
    ) -> Generator[tuple[Key, Result], None, None]:
        """Run `step` on each job's item, and yield the results as they are ready.

        `step` must be a module's own function, so that a worker can import it.
        `near_the_end` is called when this process could use its time while workers finish.
        """
        tasks = by_weight(jobs, lambda job: job.weight, _TASK_CHARACTERS)
        if self.cluster:
            yield from _in_pool(self.cluster.pool(pipeline), step, tasks, near_the_end)
            return
        first, count = self._worth_starting(tasks)
        tasks = chain(first, tasks)
        if count > 1:
            with local_pool(pipeline, count) as pool:
                yield from _in_pool(pool, step, tasks, near_the_end)
        else:
            yield from ((job.key, step(pipeline, job.item)) for task in tasks for job in task)

    def _worth_starting(self, tasks: Iterator[list[Job[Key]]]) -> tuple[list[list[Job[Key]]], int]:
        """The first tasks, and the number of workers that the work repays."""
        first: list[list[Job[Key]]] = []
        count = total = 0
        for task in tasks if self.count != 1 else ():
            first.append(task)
            total += sum(job.weight for job in task)
            count = min(len(first), total // (_TASKS_WORTH_A_WORKER * _TASK_CHARACTERS))
            if count > 1:
                from loky import cpu_count  # type: ignore[import-untyped]

                if count >= (limit := self.count or cpu_count()):  # within a container's limit
                    return first, limit
        return first, count


@contextmanager
def open_workers(count: int | None, scheduler: str | None, unencrypted: bool) -> Iterator[Workers]:
    if count is not None and count < 1:
        raise KgbuildError(f"the number of workers must be at least 1, not {count}")
    if count is not None and scheduler is not None:
        raise KgbuildError("give either a number of workers or a scheduler, which has its own")
    connecting = nullcontext() if scheduler is None else connect(scheduler, unencrypted)
    with seldom_collecting(), connecting as cluster:
        yield Workers(count, cluster)


def _in_pool(
    pool: Pool, step: object, tasks: Iterable[list[Job[Key]]], near_the_end: Callable[[], None]
) -> Iterator[tuple[Key, Any]]:
    in_flight: dict[Future[bytes], tuple[list[Key], int]] = {}
    finished: SimpleQueue[Future[bytes]] = SimpleQueue()
    load = 0  # in ordinary tasks

    def down_to(tasks_per_worker: int) -> Iterator[tuple[Key, Any]]:
        nonlocal load
        while in_flight and load >= tasks_per_worker * pool.size():
            with suppress(Empty):  # so that `size` can tell if the workers are lost
                keys, own = in_flight.pop(future := finished.get(timeout=1))
                load -= own
                yield from zip(keys, pickle.loads(future.result()), strict=True)

    for task in tasks:
        future = pool.submit(pickle.dumps((step, [job.item for job in task])))
        own = min(sum(job.weight for job in task) // _TASK_CHARACTERS, _TASKS_PER_WORKER // 2)
        in_flight[future], load = ([job.key for job in task], own), load + own
        future.add_done_callback(finished.put)
        yield from down_to(_TASKS_PER_WORKER)
    yield from down_to(_LAST_TASKS_PER_WORKER)
    near_the_end()
    yield from down_to(0)
