"""The workers of a Dask cluster. They are sent all that they need, so no disk is shared."""

import pickle
import platform
import re
import tempfile
import threading
import time
import warnings
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property, partial
from ipaddress import ip_address
from pathlib import Path
from typing import Any

from kgbuild.digests import readers_digest, rules_digest
from kgbuild.errors import KgbuildError, needing_extra
from kgbuild.ingest.workers.local import Pool, packed, unpacked, work
from kgbuild.pipeline import Pipeline

_ADDRESS = re.compile(r"(tcp|tls)://(\[[\da-fA-F:.]+\]|[\w.-]+):\d{1,5}")
_CONNECT_SECONDS = 10
_FIRST_WORKER_SECONDS = 10
_NO_WORKER_SECONDS = 300  # during a run: long enough for a cluster to replace lost machines
_COUNT_SECONDS = 2
_MODEL_FILES = ("*.onnx", "*.json", "*.json.gz")
_SAME = "use the same kgbuild, onnxruntime and type of machine here and in the cluster"
_RESUME = "what was stored is safe, and the same command goes on from there"
_ONE_THREAD = threading.Lock()  # a pipeline, and a user's plug-in, are not made to be shared


class Cluster:
    def __init__(self, client: Any, address: str, allow_unencrypted: bool) -> None:
        self._client, self._address, self._allow_unencrypted = client, address, allow_unencrypted
        self._submit = client.get_executor(pure=False).submit
        self._job: Any = None
        self._workers: set[str] = set()
        try:
            client.wait_for_workers(1, timeout=_FIRST_WORKER_SECONDS)
            client.run_on_scheduler(installation)
        except TimeoutError:
            remedy = f"start one with `dask worker {address} --nthreads 1`"
            raise KgbuildError(f"the scheduler at {address} has no workers; {remedy}") from None
        except ImportError as error:
            raise KgbuildError(f"the scheduler lacks kgbuild; {_SAME}") from error
        self._staffed = time.monotonic()
        self._take_stock()

    def pool(self, pipeline: Pipeline) -> Pool:
        """Send the pipeline to the workers. A connection serves one."""
        if self._job is None:
            model = pipeline.settings.model
            paths = [path for name in _MODEL_FILES for path in model.glob(name)] if model else []
            files = {path.name: path.read_bytes() for path in paths}
            description = pickle.dumps((installation(), packed(pipeline), files))
            with warnings.catch_warnings():
                warnings.filterwarnings("ignore", "Sending large graph")
                # Unlike scattered data, a task's result is made again if its workers are lost.
                self._job = self._client.submit(_RemotePipeline, description, pure=False)
        return Pool(self._size, partial(self._submit, _work, self._job))

    def _size(self) -> int:
        if time.monotonic() - self._counted > _COUNT_SECONDS:
            self._take_stock()
        return max(len(self._workers), 1)

    def _take_stock(self) -> None:
        """Count the workers, and check the new ones. Each also checks itself before it works."""
        if self._client.status != "running":
            raise CancelledError
        known, self._workers = self._workers, set(self._client.nthreads())
        if new := sorted(self._workers - known):
            for worker in new:  # a scheduler on this machine may have workers elsewhere
                _check_privacy(worker, self._allow_unencrypted)
            answers = self._client.run(installation, workers=new, on_error="return")
            for worker, answer in answers.items():
                if not isinstance(answer, OSError):  # which means that it has left again
                    _check(worker, answer if isinstance(answer, dict) else {}, installation())
        self._counted = time.monotonic()
        if self._workers:
            self._staffed = self._counted
        elif self._counted - self._staffed > _NO_WORKER_SECONDS:
            raise KgbuildError(f"the scheduler at {self._address} has lost its workers; {_RESUME}")


@contextmanager
def connect(address: str, allow_unencrypted: bool) -> Iterator[Cluster]:
    # Given anything but an address, Dask would start a cluster or read its own settings.
    if not _ADDRESS.fullmatch(address):
        raise KgbuildError(f"a scheduler is at tls://HOST:PORT or tcp://HOST:PORT, not {address!r}")
    _check_privacy(address, allow_unencrypted)
    with needing_extra("dask", "a scheduler"):
        from distributed import Client, KilledWorker
        from distributed.comm.core import CommClosedError
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError, TypeError, OverflowError, RuntimeError) as error:
        remedy = "check the address, and that `dask scheduler` is running"
        if address.startswith("tls"):
            remedy += ", and give Dask's settings the certificates (see docs/cluster.md)"
        raise KgbuildError(f"cannot reach a Dask scheduler at {address}; {remedy}") from error
    with client:
        try:
            yield Cluster(client, address, allow_unencrypted)
        except KilledWorker as error:
            cause = "several workers died on the same documents, perhaps for lack of memory"
            raise KgbuildError(f"{cause}; {_RESUME}") from error
        except Exception as error:
            if client.status != "running" or isinstance(error, CancelledError | CommClosedError):
                raise KgbuildError(f"lost the scheduler at {address}; {_RESUME}") from error
            raise


def _check_privacy(address: str, allow_unencrypted: bool) -> None:
    """Refuse to send documents in the clear to another host. It looks no name up."""
    host = address.partition("://")[2].rpartition(":")[0].strip("[]").lower()
    try:
        is_here = ip_address(host).is_loopback
    except ValueError:
        is_here = host == "localhost"
    if not (address.startswith("tls:") or is_here or allow_unencrypted):
        raise KgbuildError(
            f"{address} is on another host, and your documents would travel there unencrypted;"
            " use tls://, or give --allow-unencrypted on a network that you trust"
        )


def installation() -> dict[str, str]:
    """All that can make one machine's results differ from another's."""
    import onnxruntime  # type: ignore[import-untyped]

    machine = platform.machine().lower()
    return {
        "kgbuild": f"{rules_digest()[:8]}-{readers_digest()[:8]}",
        "onnxruntime": onnxruntime.__version__,
        "machine type": {"amd64": "x86_64", "aarch64": "arm64"}.get(machine, machine),
    }


def _check(worker: str, theirs: dict[str, str], ours: dict[str, str]) -> None:
    if unlike := [key for key in ours if theirs.get(key) != ours[key]]:
        has = " and ".join(f"{key} {theirs.get(key, '?')} (here: {ours[key]})" for key in unlike)
        raise KgbuildError(f"the worker at {worker} is refused, as it has {has}; {_SAME}")


class _RemotePipeline:
    """A pipeline that lives in each worker's memory for one run, and loads its model once."""

    def __init__(self, description: bytes) -> None:
        self._description = description

    def __reduce__(self) -> tuple[Any, ...]:
        return _RemotePipeline, (self._description,)  # one worker hands it to the next

    @cached_property
    def pipeline(self) -> Pipeline:
        from distributed import get_worker

        installed, settings, files = pickle.loads(self._description)
        _check(get_worker().address, installation(), installed)
        self._scratch = tempfile.TemporaryDirectory(dir=get_worker().local_directory)
        folder, given = Path(self._scratch.name), unpacked(settings)
        for name, content in files.items():
            (folder / name).write_bytes(content)
        return Pipeline(replace(given, model=given.model and folder))


def _work(job: _RemotePipeline, task: bytes) -> bytes:
    with _ONE_THREAD:
        return work(job.pipeline, task)
