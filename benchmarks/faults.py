"""Kill `kgbuild ingest` at random moments, and check that nothing is lost or doubled.

python -m benchmarks.faults [--kills 50] [--seed 0]
"""

import json
import random
import signal
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path

import click

from kgbuild import Graph, KgbuildError

PEOPLE = ("Jo Berg", "Ann Ek", "Bram Hollis", "Tilda Wren", "Ivo Sendrak", "Rosa Quenby", "Berg")
FIRMS = ("Acme AB", "Acme", "Cinder Works", "Ashby Mutual", "Marl Optics Ltd")
# The real command, but with a commit every few documents, so that kills also land inside commits.
_COMMAND = """
import signal
from kgbuild.ingest import workers
from kgbuild import cli
from kgbuild.store import writer
writer._BATCH_SECONDS, workers._TASK_CHARACTERS = 0.02, 500
signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job starts without it
cli.main()
"""


def write_records(path: Path, count: int, chance: random.Random) -> None:
    def sentence() -> str:
        person, firm, year = chance.choice(PEOPLE), chance.choice(FIRMS), chance.randint(1990, 2020)
        return f"{person} {chance.choice(('joined', 'left', 'founded'))} {firm} in {year}."

    texts = (" ".join(sentence() for _ in range(4)) for _ in range(count))
    lines = (json.dumps({"id": n, "text": text, "lang": "en"}) for n, text in enumerate(texts))
    path.write_text("\n".join(lines))


def start(records: Path, graph: Graph, workers: int = 1) -> subprocess.Popen[str]:
    options = ["ingest", str(records), "--graph", str(graph.path), "--workers", str(workers)]
    command = [sys.executable, "-c", _COMMAND, *options]
    return subprocess.Popen(command, stderr=subprocess.DEVNULL, text=True)


def stored(graph: Graph) -> dict[str, str]:
    with suppress(KgbuildError), graph.open() as store:
        return {document.name: document.text for document in store.documents()}
    return {}


def contents(graph: Graph) -> tuple[object, ...]:
    return stored(graph), list(graph.entities()), list(graph.facts(all=True))


def interrupt(
    run: subprocess.Popen[str], graph: Graph, chance: random.Random, how: signal.Signals
) -> bool:
    """Mostly soon after a commit, and sometimes during start-up. False if the run ended first."""
    before = stored(graph)
    if chance.random() < 0.8:
        while run.poll() is None and stored(graph) == before:  # this reads during the ingest
            time.sleep(0.01)
        time.sleep(chance.uniform(0, 0.15))
    else:
        time.sleep(chance.uniform(0, 1))
    run.send_signal(how)
    return run.wait(60) != 0


def survive(
    folder: Path, kills: int, seed: int, documents: int = 150, how: signal.Signals = signal.SIGKILL
) -> Counter[str]:
    """Each round edits every record, is interrupted up to five times, and is then completed."""
    chance, tally = random.Random(seed), Counter[str]()
    records, graph = folder / "records.jsonl", Graph(folder / "graph.db")
    while tally["kills"] < kills:
        write_records(records, documents, chance)
        fresh = Graph(folder / f"fresh-{tally['rounds']}.db")
        fresh.ingest(records, workers=1)
        wanted, done = stored(fresh).items(), set[tuple[str, str]]()
        for _ in range(min(5, kills - tally["kills"])):
            if not interrupt(start(records, graph, chance.choice((1, 1, 2))), graph, chance, how):
                break
            tally["kills"] += 1
            earlier, done = done, stored(graph).items() & wanted
            assert earlier <= done, "a stored document was lost"
            tally["with the job part done"] += 0 < len(done) < documents
            if graph.path.exists():
                with closing(sqlite3.connect(graph.path)) as db:
                    assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        done = stored(graph).items() & wanted
        assert graph.ingest(records, workers=1).unchanged == len(done), "work was done again"
        assert contents(graph) == contents(fresh), "the graph is not that of a fresh build"
        tally["rounds"] += 1
    return tally


@click.command(help=__doc__)
@click.option("--kills", default=50)
@click.option("--seed", default=0)
def main(kills: int, seed: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        tally = survive(Path(folder), kills, seed)
    click.echo(f"Nothing lost or doubled: {dict(tally)}")


if __name__ == "__main__":
    main()
