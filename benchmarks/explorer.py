"""Time each kind of explorer request over HTTP, on the graph of 100k entities and 300k facts.

python -m benchmarks.explorer [GRAPH]    GRAPH is made if it is missing, and is left unchanged.
"""

import ctypes
import json
import shutil
import subprocess
import tempfile
import time
from collections import defaultdict
from http.client import HTTPConnection
from statistics import median
from typing import Any
from urllib.parse import urlencode, urlsplit

import click

from benchmarks.generated import DEFAULT_PATH, generated_graph, name_of
from benchmarks.measure import KGBUILD


class Client:
    def __init__(self, address: str, server: int) -> None:
        self.address = urlsplit(address)
        self.times: dict[str, list[tuple[float, float]]] = defaultdict(list)
        self._clock = ctypes.c_int()
        ctypes.CDLL(None).clock_getcpuclockid(server, ctypes.byref(self._clock))

    def _now(self) -> tuple[float, float]:
        """Milliseconds on the wall, and of the server's CPU time."""
        return 1000 * time.perf_counter(), 1000 * time.clock_gettime(self._clock.value)

    def ask(self, label: str, path: str, body: object = None, **query: object) -> Any:
        """The time runs until the last byte of the answer has come."""
        method, content = ("POST", json.dumps(body)) if body else ("GET", None)
        connection = HTTPConnection(self.address.netloc)
        target = f"{self.address.path}{path[1:]}?{urlencode(query, doseq=True)}"
        before = self._now()
        connection.request(method, target, content, {"Content-Type": "application/json"})
        response = connection.getresponse()
        answer = response.read()
        after = self._now()
        self.times[label].append((after[0] - before[0], after[1] - before[1]))
        connection.close()
        if response.status != 200:
            raise click.ClickException(f"{path}: {answer.decode()}")
        return json.loads(answer) if "json" in response.headers["Content-Type"] else None


def browse(client: Client, turn: int) -> None:
    """Each turn reads the largest hubs, and corrects other entities and facts."""
    ask = client.ask

    def found(name: str) -> str:
        return str(ask("Search, a whole name", "/api/search", q=name)[0]["id"])

    ask("The page", "/")
    ask("Overview", "/api/overview")
    ask("Status", "/api/status")
    for start in ("b", "ba", "bab"):
        ask("Search, 1 to 3 letters", "/api/search", q=start, limit=12)
    ask("Search, no match", "/api/search", q="qqqq")
    hub = ask("Entity, the hubs", f"/api/entities/{found(name_of('Organization', 0))}")
    ask("Entity, the hubs", f"/api/entities/{found(name_of('Location', 0))}")
    ask("Entity, the hubs", f"/api/entities/{found(name_of('Person', 0))}")
    one, other = (found(name_of("Person", 30_000 + 2 * turn + n)) for n in (0, 1))
    person = ask("Entity, a person", f"/api/entities/{one}")
    ask("Colleagues, a person", f"/api/entities/{one}/colleagues")
    jobs = [f for f in hub["facts"] if f["relation"] == "WORKS_AT" and f["asserted"]]
    job = [f for f in jobs if not f["qualifiers"] and f["confidence"] > 0.5][turn]
    colleagues = f"/api/entities/{job['subject']['id']}/colleagues"
    ask("Colleagues, at the hub", colleagues)
    ask("Colleagues, at the hub", colleagues, year=2012)
    passage = ask("A fact's sentences", f"/api/facts/{job['id']}")["passages"][0]
    ask("A document", "/api/document", name=passage["document"])
    documents = [each["document"] for each in hub["documents"][:100]]
    ask("Mentions in 100 documents", f"/api/entities/{hub['id']}/mentions", document=documents)
    ask("Quotes, the hub", f"/api/entities/{hub['id']}/said")
    ask("Quotes, the hub", f"/api/entities/{hub['id']}/said", about="annual report")
    ask("Find, a name", "/api/find", q=hub["name"])
    ask("Find, words of every sentence", "/api/find", q="annual report")
    ask("Find, the same at the hub", "/api/find", q="annual report", entity=hub["id"])
    for start in (one, hub["id"]):
        ask("Path", "/api/path", **{"from": start, "to": other})
    pinned = hub["facts"][:100]
    ends = sorted({fact[end]["id"] for fact in pinned for end in ("subject", "object")})
    pins = {"entity": ends, "place": ["0,0"] * len(ends), "fact": [f["id"] for f in pinned]}
    for suffix in ("json", "csv", "html"):
        ask(f"A board of 100 facts, {suffix}", f"/api/board.{suffix}", title="Board", **pins)
    ask("Merge preview, the hub", "/api/preview_merge", {"name": one, "other": hub["id"]})
    ask("Review", "/api/review")
    corrections = {
        "confirm": {"fact_id": job["id"]},
        "reject": {"fact_id": job["id"]},
        "edit": {"fact_id": job["id"], "role": "editor"},
        "add": {"subject": one, "relation": "WORKS_AT", "object": hub["id"], "start": "2020"},
        "retype": {"name": one, "type": "Organization"},
        "discard": {"name": one},
        "rename": {"name": one, "new_name": "Jo Berg"},
        "split": {"name": one, "documents": [person["documents"][0]["document"]]},
        "merge": {"name": one, "other": other},
    }
    for action, arguments in corrections.items():
        made = ask(action.title(), f"/api/{action}", arguments)
        ask("Colleagues, straight after a correction", colleagues)
        ask("Corrections", "/api/corrections")
        for step in ("undo", "redo", "undo"):
            ask("Undo or redo", f"/api/{step}", {"id": made["id"]})
        ask("Colleagues, straight after a correction", colleagues)


@click.command(help=__doc__)
@click.argument("graph", default=DEFAULT_PATH)
@click.option("--turns", default=7, show_default=True)
def main(graph: str, turns: int) -> None:
    generated_graph(graph)
    with tempfile.TemporaryDirectory() as scratch:
        copy = shutil.copy(graph, scratch)
        started = time.perf_counter()
        command = [KGBUILD, "serve", "--port", "0", "--graph", copy]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout
                client = Client(server.stdout.readline().strip(), server.pid)
                print(f"Ready in {time.perf_counter() - started:.1f} s.\n")
                for turn in range(turns):
                    browse(client, turn)
            finally:
                server.terminate()
    print("| Request | Median, ms | Slowest, ms | Median, CPU-ms |\n|---|--:|--:|--:|")
    for label, times in client.times.items():
        wall, cpu = zip(*times, strict=True)
        print(f"| {label} | {median(wall):.0f} | {max(wall):.0f} | {median(cpu):.0f} |")


if __name__ == "__main__":
    main()
