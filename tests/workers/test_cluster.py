"""A real scheduler and real worker processes, on loopback."""

import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path
from unittest import mock

import dask.config
import pytest
import trustme
from click.testing import CliRunner

import kgbuild
from kgbuild import Document, KgbuildError, Settings
from kgbuild.annotate.model_files import SHIPPED
from kgbuild.cli import main
from kgbuild.ingest.workers import cluster as client
from kgbuild.resources import SCHEMAS
from tests.workers.jobs import articles, built_here, contents, loads, witness
from tools.dask_cluster import Cluster

SUPPLIES = "SUPPLIES: {subject: Organization, object: Organization, wordings: {en: [X supply Y]}}"


@pytest.fixture
def cluster(tmp_path_factory):
    with Cluster(tmp_path_factory.mktemp("dask")) as running:
        yield running


@pytest.fixture(scope="module")
def other_model(tmp_path_factory):
    """The environment of a worker whose kgbuild has other weights."""
    folder = tmp_path_factory.mktemp("other")
    shutil.copytree(Path(kgbuild.__file__).parent, folder / "kgbuild")
    shutil.copytree(SCHEMAS, folder / "schemas")
    with (folder / "kgbuild/weights/pieces.json").open("a") as file:
        file.write(" ")
    return {"PYTHONPATH": str(folder)}


def once(added, action):
    """A progress callback that acts in the middle of a run."""
    pending = [action]
    return lambda report: report.added >= added and pending and pending.pop()()


def test_the_graph_is_the_local_one_though_a_worker_is_killed(cluster, graph, tmp_path):
    workers = cluster.add_worker(), cluster.add_worker()
    settings = Settings(plugins=[witness(tmp_path / "seen")])

    def kill_one_once_both_have_worked(report):
        if report.added and len(loads(tmp_path / "seen")) == 2 and workers[0].poll() is None:
            killed_at.append(report.added)
            workers[0].kill()
            workers[0].wait()

    killed_at, documents = [], articles(120)
    report = graph.ingest(
        documents, settings, progress=kill_one_once_both_have_worked, scheduler=cluster.address
    )
    assert (report.added, report.failures) == (120, []) and killed_at[0] < 100
    assert loads(tmp_path / "seen") == sorted(worker.pid for worker in workers)
    assert contents(graph) == contents(built_here(tmp_path / "here.db", documents, settings))


def test_workers_are_sent_the_model_the_schema_and_the_files(cluster, graph, tmp_path, monkeypatch):
    cluster.add_worker()
    monkeypatch.chdir(tmp_path)  # so that these relative paths lead nowhere for the worker
    shutil.copytree(SHIPPED, "model")
    with Path("model/pieces.json").open("a") as file:
        file.write(" ")
    Path("own.yaml").write_text(SUPPLIES)
    Path("note.md").write_text("# Trade\n\nHalvex Ltd supplies Merrow AB.")
    settings = Settings(model=Path("model"), schema=Path("own.yaml"))
    graph.ingest("note.md", settings, scheduler=cluster.address)
    assert [fact.relation for fact in graph.facts()] == ["SUPPLIES"]
    assert contents(graph) == contents(built_here(tmp_path / "here.db", "note.md", settings))

    command = ["rebuild", "--no-schema", "--scheduler", cluster.address, "--graph", graph.path]
    done = subprocess.run(
        [sys.executable, "-m", "kgbuild", *command], capture_output=True, text=True
    )
    assert done.returncode == 0 and done.stderr.startswith("Documents: 1 updated"), done.stderr
    assert [fact.relation for fact in graph.facts()] == ["supply"]


def test_a_worker_with_another_model_is_refused_at_once(cluster, graph, other_model):
    cluster.add_worker(**other_model)
    with pytest.raises(KgbuildError, match=r"worker at tcp://127\.0\.0\.1:\d+ is refused"):
        graph.ingest(articles(1), scheduler=cluster.address)
    assert not graph.path.exists()


@pytest.mark.parametrize("count_seconds", [0, 1e9], ids=["by the writer", "by itself"])
def test_one_that_joins_late_is_refused_too(
    cluster, graph, other_model, monkeypatch, count_seconds
):
    monkeypatch.setattr(client, "_COUNT_SECONDS", count_seconds)
    first = cluster.add_worker()
    change = once(3, lambda: (cluster.add_worker(**other_model), first.kill()))
    with pytest.raises(KgbuildError, match="is refused"):
        graph.ingest(articles(60), progress=change, scheduler=cluster.address)


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ("import onnxruntime; onnxruntime.__version__ = '1.0'", r"onnxruntime 1\.0 \(here: "),
        ("import platform; platform.machine = lambda: 'vax'", r"machine type vax \(here: "),
    ],
)
def test_so_is_one_with_another_runtime(cluster, graph, tmp_path, change, named):
    (tmp_path / "sitecustomize.py").write_text(change)
    cluster.add_worker(PYTHONPATH=os.pathsep.join((str(tmp_path), *sys.path)))
    with pytest.raises(KgbuildError, match=f"is refused, as it has {named}"):
        graph.ingest(articles(1), scheduler=cluster.address)


def test_tls_gives_the_local_graph_and_needs_the_certificates(graph, tmp_path, monkeypatch):
    authority, settings = trustme.CA(), {"ca-file": tmp_path / "ca.pem"}
    authority.cert_pem.write_to_path(settings["ca-file"])
    for role in ("scheduler", "worker", "client"):
        file = settings[f"{role}.cert"] = tmp_path / f"{role}.pem"
        authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(file)
    settings = {f"distributed.comm.tls.{key}": str(file) for key, file in settings.items()}
    for key, file in settings.items():
        monkeypatch.setenv(f"DASK_{key.upper().replace('.', '__').replace('-', '_')}", file)
    with Cluster(tmp_path, "tls") as cluster:
        cluster.add_worker()
        assert cluster.address.startswith("tls://127.0.0.1:")
        with pytest.raises(KgbuildError, match="certificates"):
            graph.ingest(articles(3), scheduler=cluster.address)
        with dask.config.set(settings):
            graph.ingest(articles(3), scheduler=cluster.address)
    assert contents(graph) == contents(built_here(tmp_path / "here.db", articles(3)))


@pytest.mark.parametrize(
    ("address", "flag", "is_tried"),
    [
        ("tcp://192.0.2.1:8786", False, False),
        ("tcp://localhost.invalid:8786", False, False),
        ("tcp://[2001:db8::1]:8786", False, False),
        ("tcp://192.0.2.1:8786", True, True),
        ("tls://192.0.2.1:8786", False, True),
        ("tcp://localhost:8786", False, True),
        ("tcp://[::1]:8786", False, True),
    ],
)
def test_another_host_needs_tls_or_the_flag(graph, monkeypatch, address, flag, is_tried):
    # Dask's client is replaced, so that no address here is ever contacted.
    monkeypatch.setattr("distributed.Client", dial := mock.Mock(side_effect=OSError))
    options = ["--scheduler", address, "--graph", str(graph.path)] + ["--allow-unencrypted"] * flag
    said = CliRunner().invoke(main, ["ingest", "a.txt", *options]).stderr
    assert dial.called == is_tried
    assert ("cannot reach" if is_tried else "--allow-unencrypted") in said


def test_so_does_a_worker_on_another_host():
    scheduler = mock.Mock(status="running", nthreads=lambda: {"tcp://192.0.2.1:4000": 1})
    with pytest.raises(KgbuildError, match="unencrypted"):
        client.Cluster(scheduler, "tcp://127.0.0.1:8786", allow_unencrypted=False)


def test_no_workers_lost_workers_and_a_lost_scheduler_are_explained(cluster, graph, monkeypatch):
    monkeypatch.setattr(client, "_FIRST_WORKER_SECONDS", 1)
    monkeypatch.setattr(client, "_NO_WORKER_SECONDS", 0)
    with pytest.raises(KgbuildError, match="has no workers"):
        graph.ingest(articles(1), scheduler=cluster.address)
    worker = cluster.add_worker()
    with pytest.raises(KgbuildError, match="has lost its workers"):
        graph.ingest(articles(60), progress=once(3, worker.kill), scheduler=cluster.address)
    cluster.add_worker()
    with pytest.raises(KgbuildError, match="lost the scheduler"):
        graph.ingest(
            articles(60), progress=once(3, cluster.scheduler.kill), scheduler=cluster.address
        )


def test_an_unreachable_scheduler_makes_no_file(graph, monkeypatch):
    monkeypatch.setattr(client, "_CONNECT_SECONDS", 1)
    with socket.socket() as ours:  # bound, but not listening
        ours.bind(("127.0.0.1", 0))
        with pytest.raises(KgbuildError, match="cannot reach"):
            graph.ingest(articles(1), scheduler=f"tcp://127.0.0.1:{ours.getsockname()[1]}")
    assert not graph.path.exists()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"scheduler": ""}, "tcp://HOST:PORT"),
        ({"scheduler": "tcp://127.0.0.1"}, "tcp://HOST:PORT"),
        ({"scheduler": "", "workers": 2}, "either"),
    ],
)
def test_misuse_is_explained(graph, options, message):
    with pytest.raises(KgbuildError, match=message):
        graph.ingest(Document("a", "Text."), **options)
