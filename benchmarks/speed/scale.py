"""A graph of 3 million words: what it costs to build, to add to and to ask."""

import shutil
import statistics
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import click

from benchmarks.measure import KGBUILD, Cost, measure
from benchmarks.speed.bench import Bench, header, row, words_in
from kgbuild import Graph
from kgbuild.store import StoreWriter

_WORDS = 3_300_000  # all of the English Wikipedia files
_ARTICLES = 5
_ANY_CYPHER = "MATCH (p:Person) RETURN count(p)"


def growth(bench: Bench) -> None:
    if bench.large_graph.exists():
        raise click.UsageError(f"{bench.large_graph} is there already.")
    texts = bench.texts("en encyclopedia", _WORDS)
    columns = ("Wall s", "CPU-µs a word", "Of that, the writer", "Peak MB", "Facts", "Graph MB")
    header("Words", *columns)
    runs = []
    for own, graph in ((texts[::10], bench.path(".db")), (texts, bench.large_graph)):
        cost, words = bench.api(bench.records(own), graph=graph), words_in(own)
        runs.append((1e6 * cost.cpu / words, 1e6 * float(cost.output) / words, cost.peak_mb))
        with Graph(graph).open() as store:
            sizes = store.counts().facts, graph.stat().st_size >> 20
        row(words, round(cost.wall), *map(round, runs[-1]), *sizes)
    row("Times", "", *(f"{large / small:.2f}" for small, large in zip(*runs, strict=True)), "", "")


def questions(bench: Bench) -> None:
    if not bench.large_graph.exists():
        raise click.UsageError("Run `scale` first, or give its graph with --graph.")
    graph = Graph(shutil.copy(bench.large_graph, bench.path(".db")))
    with StoreWriter(graph.path):  # brings it to the current format
        pass
    person, articles = _well_connected(graph), iter(bench.texts("en news", 100_000))

    def command(*arguments: object) -> Cost:
        return measure([KGBUILD, *arguments, "--graph", graph.path])

    def article() -> Path:
        (path := bench.path(".txt")).write_text(next(articles), encoding="utf-8")
        return path

    def report(name: str, run: Callable[[], list[Cost]], times: int = 1) -> None:
        runs = [run() for _ in range(times)]
        wall = statistics.median(sum(cost.wall for cost in own) for own in runs)
        cpu = statistics.median(sum(cost.cpu for cost in own) for own in runs)
        row(
            name,
            f"{wall:.2f}",
            f"{cpu:.2f}",
            round(max(c.peak_mb for own in runs for c in own)) or "",
        )

    def in_this_process() -> list[Cost]:
        wall, cpu = time.perf_counter(), time.process_time()
        graph.ingest(article())
        graph.colleagues(person)
        return [Cost(time.perf_counter() - wall, time.process_time() - cpu, 0, "")]

    header("On the large graph", "Wall s", "CPU s", "Peak MB")
    for name, asking in (
        ("`colleagues`", ("colleagues", person)),
        ("`query` of the whole graph", ("query", _ANY_CYPHER)),
    ):
        report(f"The first {name}", lambda asking=asking: [command(*asking)])
        report(f"{name} again", lambda asking=asking: [command(*asking)], _ARTICLES)
        report(
            f"`ingest` of one article, then {name}",
            lambda asking=asking: [command("ingest", article()), command(*asking)],
            _ARTICLES,
        )
    in_this_process()
    report("One article, then colleagues, in a running Python", in_this_process, _ARTICLES)


def _well_connected(graph: Graph) -> str:
    """The id of someone at the organisation with the most staff."""
    jobs = [fact for fact in graph.facts(relation="WORKS_AT") if fact.subject.type == "Person"]
    staff = Counter(job.object.id for job in jobs if job.object.type == "Organization")
    return max(jobs, key=lambda job: staff[job.object.id]).subject.id
