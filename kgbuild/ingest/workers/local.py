"""Worker processes: how they start on this machine, and what they run here or on a cluster."""

import gc
import os
import pickle
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future
from contextlib import contextmanager, suppress
from functools import cache, partial
from multiprocessing.connection import Connection, Pipe
from typing import Any, NamedTuple

from kgbuild.collecting import seldom_collecting
from kgbuild.errors import KgbuildError
from kgbuild.pipeline import Pipeline


class Pool(NamedTuple):
    size: Callable[[], int]  # the number of workers now. Raises if there is no hope of results.
    submit: Callable[[bytes], Future[bytes]]


@cache
def _lifeline() -> tuple[Any, Any]:
    """A pipe that nobody writes to. Its reading end wakes when this process dies in any way."""
    return Pipe(duplex=False)


@contextmanager
def local_pool(pipeline: Pipeline, size: int) -> Iterator[Pool]:
    # Unlike multiprocessing, loky does not run the calling script again in each worker.
    from loky import ProcessPoolExecutor  # type: ignore[import-untyped]

    executor = ProcessPoolExecutor(
        size,
        initializer=_start,
        initargs=(packed(pipeline), _lifeline()[0]),
        # Or numpy and Stanza's torch would start a thread for every core in each worker.
        env={"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"},
    )
    try:
        yield Pool(lambda: size, partial(executor.submit, _work))
    except BaseException as error:
        executor.shutdown(kill_workers=True)
        if isinstance(error, BrokenExecutor):
            message = "a worker was killed, perhaps for lack of memory; try fewer workers"
            raise KgbuildError(message) from error
        raise
    executor.shutdown(wait=False)  # they end during the last commit


def packed(pipeline: Pipeline) -> bytes:
    """Pickle the settings. Unlike pickle, cloudpickle can send a plug-in that a script defines."""
    import cloudpickle  # type: ignore[import-untyped]

    try:
        return bytes(cloudpickle.dumps(pipeline.settings))
    except Exception as error:  # an object may raise anything
        remedy = "make it picklable, or use workers=1"
        raise KgbuildError(f"a plug-in cannot be sent to workers ({error}); {remedy}") from error


# The rest runs in a worker.
_settings = b""
_pipeline: Pipeline | None = None


def work(pipeline: Pipeline, task: bytes) -> bytes:
    """Run a pickled task and pickle its results, or Dask would walk through every value."""
    with seldom_collecting():
        step, items = pickle.loads(task)
        return pickle.dumps([step(pipeline, item) for item in items])


def unpacked(settings: bytes) -> Any:
    try:
        return pickle.loads(settings)
    except Exception as error:
        raise KgbuildError(f"a worker cannot load a plug-in: {error!r}") from error


def _start(settings: bytes, lifeline: Connection) -> None:
    def die_with_parent() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv_bytes()
        os._exit(1)

    global _settings
    _settings = settings
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C, and ends the workers
    threading.Thread(target=die_with_parent, daemon=True).start()


def _work(task: bytes) -> bytes:
    global _pipeline
    results = work(pipeline := _pipeline or Pipeline(unpacked(_settings)), task)
    if not _pipeline:
        _pipeline = pipeline
        gc.freeze()  # keeps the model out of garbage collection, which loky asks for every second
    return results
