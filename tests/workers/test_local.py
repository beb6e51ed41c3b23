import gc
import os
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from kgbuild import Document, Graph, KgbuildError, Settings, parts
from kgbuild.ingest import workers
from kgbuild.pipeline import Pipeline
from tests.read.samples import pdf
from tests.workers.jobs import articles, built_here, contents, loads, wait_for, witness


def test_any_number_of_workers_gives_the_same_graph_and_report(graph, tmp_path, monkeypatch):
    monkeypatch.setattr(parts, "PART", 150)
    (folder := tmp_path / "in").mkdir()
    for article in articles(6):
        (folder / f"{article.name}.md").write_text(f"# News\n\n{article.text}")
    (folder / "scan.pdf").write_bytes(pdf([None]))
    (folder / "damaged.docx").write_bytes(b"PK\x03\x04")
    (folder / "long.txt").write_text("\n\n".join(article.text for article in articles(9)))
    alone = Graph(tmp_path / "alone.db")
    report = alone.ingest(folder, workers=1)
    assert (report.added, len(report.failures), report.files_read) == (7, 2, 9)
    assert graph.ingest(folder, workers=3) == report
    assert contents(graph) == contents(alone)


def test_each_worker_gets_a_plug_in_once(graph, tmp_path):
    settings = Settings(plugins=[witness(tmp_path / "seen")])
    graph.ingest(articles(30), settings, workers=2)
    processes = loads(tmp_path / "seen")
    assert os.getpid() not in processes and len(set(processes)) == len(processes) > 0
    assert contents(graph) == contents(built_here(tmp_path / "here.db", articles(30), settings))


def test_a_plug_in_that_cannot_be_sent_is_explained(graph, tmp_path):
    plugin = witness(tmp_path / "seen")
    plugin.lock = threading.Lock()
    with pytest.raises(KgbuildError, match="workers=1"):
        graph.ingest(articles(9), Settings(plugins=[plugin]), workers=2)


def test_a_killed_worker_is_explained(graph):
    class Fatal:
        name = "fatal"

        def extract(self, annotation):
            os._exit(1)

    with pytest.raises(KgbuildError, match="a worker was killed"):
        graph.ingest(articles(9), Settings(plugins=[Fatal()]), workers=2)


def test_a_small_job_starts_no_worker_and_leaves_the_collector_as_it_was(
    graph, tmp_path, monkeypatch
):
    monkeypatch.undo()
    before = gc.get_threshold()
    long = Document("long", "Emil Trask lives in Dorve. " * 20)
    graph.ingest([*articles(5), long], Settings(plugins=[witness(tmp_path / "seen")]), workers=8)
    assert (loads(tmp_path / "seen"), gc.get_threshold()) == ([os.getpid()], before)


def test_a_slow_item_holds_up_no_other_and_little_is_in_flight(tmp_path):
    flag, taken, ahead = tmp_path / "go", [], []

    def items():
        for number in range(100):
            taken.append(number)
            yield workers.Job(number, flag if number == 0 else tmp_path, 1)

    for count, _ in enumerate(workers.Workers(2).map(wait_for, Pipeline(), items()), 1):
        ahead.append(len(taken) - count)
        if count == 99:
            flag.touch()
    assert len(ahead) == 100 and max(ahead) <= 2 * workers._TASKS_PER_WORKER


STUCK = """
import sys, time
from pathlib import Path
from kgbuild import Graph, Settings
from kgbuild.ingest import workers
from tests.workers.jobs import articles

class Stuck:
    name = "stuck"

    def extract(self, annotation):
        print("working", flush=True)
        time.sleep(300)

workers._TASK_CHARACTERS = 1
Graph(sys.argv[1]).ingest(articles(9), Settings(plugins=[Stuck()]), workers=2)
"""


def test_workers_die_with_a_killed_ingest(graph):
    command, root = [sys.executable, "-c", STUCK, graph.path], Path(__file__).parents[2]
    with subprocess.Popen(command, cwd=root, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as run:
        assert run.stdout.readline().startswith(b"working")
        run.kill()
        run.communicate(timeout=30)  # which ends once no worker holds the pipes open
