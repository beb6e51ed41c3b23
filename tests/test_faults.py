import random
import resource
import signal
import subprocess
import sys

import pytest

from benchmarks import faults, fuzz
from kgbuild import Graph

TARGETS = fuzz.targets()


@pytest.mark.parametrize(("how", "times"), [(signal.SIGKILL, 3), (signal.SIGINT, 1)])
def test_an_interrupted_ingest_loses_and_doubles_nothing(tmp_path, how, times):
    assert faults.survive(tmp_path, times, seed=1, documents=80, how=how)["with the job part done"]


def test_a_full_disk_is_named_and_the_job_can_be_finished(tmp_path):
    records, graph, fresh = tmp_path / "a.jsonl", Graph(tmp_path / "a.db"), Graph(tmp_path / "b.db")
    faults.write_records(records, 5, random.Random(0))
    graph.ingest(records)
    before = faults.contents(graph)
    faults.write_records(records, 120, random.Random(0))
    done = subprocess.run(
        [sys.executable, "-m", "kgbuild", "ingest", records, "--graph", graph.path],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (150_000, 150_000)),
        capture_output=True,
        text=True,
    )
    assert done.returncode == 1 and "Traceback" not in done.stderr
    assert "if the disk is full" in done.stderr
    assert faults.contents(graph) == before
    assert graph.ingest(records).unchanged == 5
    fresh.ingest(records)
    assert faults.contents(graph) == faults.contents(fresh)


@pytest.mark.parametrize("name", TARGETS)
def test_damaged_input_gives_a_result_or_a_cause(tmp_path, name):
    cases = 4 if name.endswith((".pdf", ".docx")) else 40
    assert set(fuzz.fuzz(name, TARGETS[name], tmp_path, cases, seed=0)) <= {"read", "refused"}
