"""What a worker is given, and the one function that it runs, here or on another machine."""

from __future__ import annotations

import pickle
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, NamedTuple

from kgbuild.collecting import seldom_collecting
from kgbuild.errors import KgbuildError
from kgbuild.pipeline import Pipeline


class Pool(NamedTuple):
    size: Callable[[], int]  # the number of workers now. Raises if there is no hope of results.
    submit: Callable[[bytes], Future[bytes]]


def work(pipeline: Pipeline, task: bytes) -> bytes:
    """Run a pickled task and pickle its results, or Dask would walk through every value."""
    with seldom_collecting():
        step, items = pickle.loads(task)
        return pickle.dumps([step(pipeline, item) for item in items])


def packed(pipeline: Pipeline) -> bytes:
    """Pickle the settings. Unlike pickle, cloudpickle can send a plug-in that a script defines."""
    import cloudpickle  # type: ignore[import-untyped]

    try:
        return bytes(cloudpickle.dumps(pipeline.settings))
    except Exception as error:  # an object may raise anything
        remedy = "make it picklable, or use workers=1"
        raise KgbuildError(f"a plug-in cannot be sent to workers ({error}); {remedy}") from error


def unpacked(settings: bytes) -> Any:
    try:
        return pickle.loads(settings)
    except Exception as error:
        raise KgbuildError(f"a worker cannot load a plug-in: {error!r}") from error
