"""A throw-away Dask cluster on loopback, for the tests and the benchmark."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from typing import Self

# Left to itself, Dask listens everywhere and looks for a route to a public address.
_LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
_START_SECONDS = 120


class Cluster:
    """Runs inside a `with` block. Each process has a folder of its own under `home`."""

    def __init__(self, home: Path, protocol: str = "tcp") -> None:
        """For "tls", Dask's environment variables must name the certificates."""
        self._home, self._protocol = home, protocol
        self._processes: list[subprocess.Popen[bytes]] = []

    def __enter__(self) -> Self:
        file = self._home / "scheduler.json"
        self.scheduler = self._start("scheduler", "--port", "0", "--scheduler-file", str(file))
        self._wait_for(b"Scheduler at")
        while not (file.exists() and file.read_text().endswith("}")):
            time.sleep(0.05)
        self.address: str = json.loads(file.read_text())["address"]
        return self

    def __exit__(self, *_: object) -> None:
        for process in self._processes:
            process.kill()
            process.wait()

    def add_worker(self, **environment: str) -> subprocess.Popen[bytes]:
        options = ("--nthreads", "1", "--no-nanny", "--local-directory", ".")
        worker = self._start("worker", self.address, *options, **environment)
        self._wait_for(b"Registered to")
        return worker

    def _start(self, *arguments: str, **environment: str) -> subprocess.Popen[bytes]:
        (folder := self._home / str(len(self._processes))).mkdir()
        self._log = folder / "log"
        with self._log.open("wb") as log:
            process = subprocess.Popen(
                [
                    sys.executable,
                    "-m",
                    "dask",
                    *arguments,
                    *_LOOPBACK,
                    "--protocol",
                    self._protocol,
                ],
                cwd=folder,
                env=os.environ | {"OMP_NUM_THREADS": "1"} | environment,
                stdout=log,
                stderr=log,
            )
        self._processes.append(process)
        return process

    def _wait_for(self, line: bytes) -> None:
        deadline = time.monotonic() + _START_SECONDS
        while line not in self._log.read_bytes():
            if self._processes[-1].poll() is not None or time.monotonic() > deadline:
                self.__exit__()
                raise RuntimeError(f"Dask did not start:\n{self._log.read_text()}")
            time.sleep(0.05)
