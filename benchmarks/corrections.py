"""Each correction and `review`, on a copy of the generated graph.

.venv/bin/python -m benchmarks.corrections
"""

import shutil
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import click

from benchmarks.generated import DEFAULT_PATH, HUB, SECOND_HUB, generated_graph, name_of
from benchmarks.measure import KGBUILD, measure
from kgbuild import Graph

Case = tuple[str, Callable[[], object]]

_MANY, _ROWS = 1000, 10_000


def single(graph: Graph) -> Iterator[Case]:
    """Each is undone again."""
    one, other, *_ = (fact.subject.id for fact in graph.facts(entity=HUB, relation="WORKS_AT"))
    fact = next(graph.facts(entity=HUB)).id
    documents, of_hub = graph.entity(one).documents, graph.entity(HUB).documents
    for case in (
        ("merge two people", lambda: graph.merge(one, other)),
        ("merge the two largest hubs", lambda: graph.merge(HUB, SECOND_HUB)),
        ("split a person", lambda: graph.split(one, documents[0])),
        ("split a document off the hub", lambda: graph.split(HUB, of_hub[0])),
        ("rename the hub", lambda: graph.rename(HUB, "Renamed")),
        ("reject", lambda: graph.reject(fact)),
        ("confirm", lambda: graph.confirm(fact)),
        ("edit", lambda: graph.edit(fact, role="cook")),
        ("add a fact at the hub", lambda: graph.add("Ida Holm", "WORKS_AT", HUB)),
        ("retype a person", lambda: graph.retype(one, "Organization")),
        ("discard a person", lambda: graph.discard(one)),
    ):
        yield case
        yield "  and undo", graph.undo
    yield "preview the hubs' merge", lambda: graph.preview_merge(HUB, SECOND_HUB)
    yield "review", graph.review


def in_bulk(graph: Graph, folder: Path) -> Iterator[Case]:
    shared, known = folder / "corrections.jsonl", folder / "known.csv"
    pairs = ([name_of("Person", 2 * n + k) for k in (0, 1)] for n in range(_MANY))
    shared.write_text("".join(f'{{"merge": "{a}", "with": "{b}"}}\n' for a, b in pairs))
    rows = (f"{name_of('Person', 2 * _MANY + n)},Person,{n}\n" for n in range(_ROWS))
    known.write_text("name,type,id\n" + "".join(rows))
    yield f"read {_MANY:,} merges", lambda: graph.read_corrections(shared)
    yield f"read {_ROWS:,} known entities", lambda: graph.set_known_entities(known)
    rows = (f"{name_of('Person', n)},ADVISES,{HUB}\n" for n in range(_MANY))
    (facts := folder / "facts.csv").write_text("subject,relation,object\n" + "".join(rows))
    yield f"add {_MANY:,} facts", lambda: graph.add_from(facts)
    yield "then rename the hub", lambda: graph.rename(HUB, "Renamed")
    yield "then review", graph.review


def timed(cases: Iterator[Case]) -> None:
    for name, call in cases:
        wall, cpu = time.perf_counter(), time.process_time()
        call()
        wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
        click.echo(f"{name:32}{wall * 1000:7.0f} ms{cpu * 1000:7.0f} ms of CPU")


@click.command(help=__doc__)
@click.argument("file", default=DEFAULT_PATH)
def main(file: str) -> None:
    generated_graph(file)
    with tempfile.TemporaryDirectory() as folder:
        graph = Graph(shutil.copy(file, Path(folder, "graph.db")))
        graph.rename(HUB, HUB)  # loads the modules, and writes the copy out to disk
        graph.undo()
        graph.review(1)
        timed(single(graph))
        for command in (["review"], ["rename", HUB, "Renamed"], ["undo"]):
            cost = measure([KGBUILD, *command, "--graph", graph.path])
            name = f"kgbuild {command[0]}, start to exit"
            click.echo(f"{name:32}{cost.wall * 1000:7.0f} ms{cost.cpu * 1000:7.0f} ms of CPU")
        timed(in_bulk(graph, Path(folder)))


if __name__ == "__main__":
    main()
