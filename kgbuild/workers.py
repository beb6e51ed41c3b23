"""Run the pipeline over many documents, in worker processes when the job is big enough."""

import signal
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future
from functools import lru_cache
from itertools import chain, islice
from typing import TypeAlias

from kgbuild.batching import by_weight
from kgbuild.errors import DocumentError, KgbuildError
from kgbuild.pipeline import Pipeline, Settings
from kgbuild.types.document import Document
from kgbuild.types.findings import Findings

# What a document says, or why it could not be analysed.
Result: TypeAlias = Findings | str

_TASK_CHARACTERS = 20_000
_TASKS_PER_WORKER = 3  # in flight
# Each worker has to load the model, which fewer tasks than this do not repay.
_TASKS_WORTH_WORKERS = 8
_IDLE_SECONDS = 30  # ends the workers of a parent that was killed


def analyse_all(
    documents: Iterable[Document], settings: Settings, workers: int | None
) -> Generator[tuple[Document, Result], None, None]:
    """In the order given. `workers` defaults to the cores available."""
    tasks = _tasks(documents)
    first = list(islice(tasks, _TASKS_WORTH_WORKERS)) if workers != 1 else []
    if len(first) == _TASKS_WORTH_WORKERS:
        from loky import cpu_count  # type: ignore[import-untyped]

        if (workers := workers or cpu_count()) > 1:
            yield from _in_workers(chain(first, tasks), settings, workers)
            return
    pipeline = Pipeline(settings)
    for task in chain(first, tasks):
        yield from ((document, _analyse(pipeline, document)) for document in task)


def _tasks(documents: Iterable[Document]) -> Iterator[list[Document]]:
    return by_weight(documents, lambda document: len(document.text), _TASK_CHARACTERS)


def _analyse(pipeline: Pipeline, document: Document) -> Result:
    try:
        return pipeline.analyse(document)
    except DocumentError as error:
        return str(error)
    except KgbuildError:
        raise  # about the model or the settings, so no other document would fare better
    except Exception as error:
        # One odd text must not cost a night's run. The report names it, and the run fails.
        return f"could not be analysed, which is a fault in kgbuild: {error!r}"


_worker_pipeline = lru_cache(maxsize=1)(Pipeline)


def _work(settings: Settings, task: list[Document]) -> list[Result]:
    return [_analyse(_worker_pipeline(settings), document) for document in task]


def _in_workers(
    tasks: Iterable[list[Document]], settings: Settings, workers: int
) -> Iterator[tuple[Document, Result]]:
    # Unlike multiprocessing, loky does not run the calling script again in each worker.
    from loky import ProcessPoolExecutor

    # Ctrl-C reaches every process. The parent answers it, and ends the workers.
    deaf = (signal.SIGINT, signal.SIG_IGN)
    pool = ProcessPoolExecutor(
        workers,
        timeout=_IDLE_SECONDS,
        initializer=signal.signal,
        initargs=deaf,
        env={"OMP_NUM_THREADS": "1"},  # or Stanza's torch would take every core in each worker
    )
    in_flight: deque[tuple[list[Document], Future[list[Result]]]] = deque()

    def oldest() -> Iterator[tuple[Document, Result]]:
        task, future = in_flight.popleft()
        return zip(task, future.result(), strict=True)

    try:
        for task in tasks:
            in_flight.append((task, pool.submit(_work, settings, task)))
            if len(in_flight) >= workers * _TASKS_PER_WORKER:
                yield from oldest()
        while in_flight:
            yield from oldest()
    except BrokenExecutor as error:
        message = "a worker was killed, perhaps for lack of memory; run again with fewer workers"
        raise KgbuildError(message) from error
    finally:
        pool.shutdown(kill_workers=bool(in_flight))
