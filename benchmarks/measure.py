"""Time a command together with every process that it starts. Linux only."""

import contextlib
import ctypes
import os
import resource
import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

KGBUILD = Path(sys.executable).with_name("kgbuild")
_PR_SET_CHILD_SUBREAPER = 36


@dataclass(frozen=True)
class Cost:
    wall: float
    cpu: float
    peak_mb: float  # of the largest process
    output: str


def measure(command: Sequence[object]) -> Cost:
    """A small process of its own does the waiting, since a child inherits its parent's peak."""
    done = subprocess.run(
        [sys.executable, __file__, *map(str, command)],
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    )
    output, _, figures = done.stdout.rpartition("\0")
    wall, cpu, peak = map(float, figures.split())
    return Cost(wall, cpu, peak, output)


def _run(command: list[str]) -> int:
    # Workers that outlive the command become our children, so their time is counted too.
    ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1)
    started = time.perf_counter()
    done = subprocess.run(command, stderr=subprocess.PIPE, check=False)
    wall = time.perf_counter() - started
    with contextlib.suppress(ChildProcessError):
        while True:
            os.wait()
    if done.returncode:
        sys.stderr.buffer.write(done.stderr)
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    print(f"\0{wall} {usage.ru_utime + usage.ru_stime} {usage.ru_maxrss / 1024}")
    return done.returncode


if __name__ == "__main__":
    sys.exit(_run(sys.argv[1:]))
