"""Worker processes on this machine."""

from __future__ import annotations

import gc
import os
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager, suppress
from functools import cache, partial
from multiprocessing.connection import Connection, Pipe

from kgbuild.errors import KgbuildError
from kgbuild.ingest.workers.task import Pool, packed, unpacked, work
from kgbuild.pipeline import Pipeline


@cache
def cores() -> int:
    """The number of cores that this process may use, within any limit of its container."""
    from loky import cpu_count  # type: ignore[import-untyped]

    return int(cpu_count())


@cache
def _lifeline() -> tuple[Connection, Connection]:
    """A pipe that nobody writes to. Its reading end wakes when this process dies in any way."""
    return Pipe(duplex=False)


@contextmanager
def local_pool(pipeline: Pipeline, size: int) -> Iterator[Pool]:
    # Unlike multiprocessing, loky does not run the calling script again in each worker.
    from loky import ProcessPoolExecutor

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
            remedy = "run again with fewer workers"
            message = f"a worker was killed, perhaps for lack of memory; {remedy}"
            raise KgbuildError(message) from error
        raise
    executor.shutdown(wait=False)  # they end during the last commit


# The rest runs in a worker.
_settings = b""


def _start(settings: bytes, lifeline: Connection) -> None:
    global _settings
    _settings = settings
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C, and ends the workers
    threading.Thread(target=_die_with_parent, args=(lifeline,), daemon=True).start()


def _die_with_parent(lifeline: Connection) -> None:
    with suppress(EOFError, OSError):
        lifeline.recv_bytes()
    os._exit(1)


@cache
def _pipeline() -> Pipeline:
    return Pipeline(unpacked(_settings))


# Keeps the loaded model out of garbage collection, which loky asks for every second.
_exempt_the_model = cache(gc.freeze)


def _work(task: bytes) -> bytes:
    results = work(_pipeline(), task)
    _exempt_the_model()
    return results
