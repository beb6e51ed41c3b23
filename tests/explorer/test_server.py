import gzip
import json
import signal
import socket
import subprocess
import sys
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urljoin, urlsplit
from urllib.request import Request, urlopen

import pytest

from kgbuild import Graph, KgbuildError
from kgbuild.explorer import server


def get(address, path):
    return json.load(urlopen(address + path.lstrip("/")))


def test_the_command_prints_a_loopback_address_and_ends_on_ctrl_c(graph):
    command = [sys.executable, "-m", "kgbuild", "serve", "--port", "0", "--graph", graph.path]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        # A test run in the background would hand down its deafness to the signal.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            address = process.stdout.readline().strip()
            assert urlsplit(address).hostname == "127.0.0.1"
            assert get(address, "/api/overview")["counts"]["documents"] == 3
            process.send_signal(signal.SIGINT)
            assert process.wait(30) == 0
            assert "Traceback" not in process.stderr.read()
        finally:
            process.kill()


def test_a_busy_port_is_an_error_only_if_it_was_chosen(graph, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(KgbuildError, match=f"port {port} is in use"), graph.serving(port):
            pass
        monkeypatch.setattr(server, "USUAL_PORT", port)
        with graph.serving() as address:
            assert urlsplit(address).port != port
            assert get(address, "/api/status")["revision"]


def test_a_missing_graph_fails_at_once(tmp_path):
    with pytest.raises(KgbuildError, match="there is no graph"):
        Graph(tmp_path / "none.db").serve(0, browser=False)
    assert not [*tmp_path.iterdir()]


def test_a_graph_of_the_first_format_is_served(tmp_path):
    fixture = Path(__file__).parents[1] / "store/fixtures/format-1.db.gz"
    (tmp_path / "old.db").write_bytes(gzip.decompress(fixture.read_bytes()))
    with Graph(tmp_path / "old.db").serving(0) as address:
        first = get(address, "/api/overview")["prominent"][0]
        assert get(address, f"/api/entities/{first['id']}")["facts"]


@pytest.mark.parametrize("guess", ["/", "/wrong/"])
def test_nothing_is_read_or_changed_without_the_secret(graph, guess):
    body = json.dumps({"name": "Jo Berg", "new_name": "Jo Ek"}).encode()
    with graph.serving(0) as address:
        root = f"http://{urlsplit(address).netloc}{guess}"
        rename = Request(f"{root}api/rename", body, {"Content-Type": "application/json"})
        for request in (f"{root}api/overview", f"{root}api/search?q=jo", rename):
            with pytest.raises(HTTPError, match="403") as refusal:
                urlopen(request)
            assert "secret" in json.load(refusal.value)["error"]
        assert urlsplit(address).path.encode() not in urlopen(urljoin(address, "/")).read()
    assert not graph.corrections()


def test_each_run_has_a_secret_of_its_own(graph):
    with graph.serving(0) as first, graph.serving(0) as second:
        assert len(urlsplit(first).path) > 30
        assert urlsplit(first).path != urlsplit(second).path
