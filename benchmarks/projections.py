"""Sync and export speed on a generated graph.

.venv/bin/python -m benchmarks.projections [turtle] [sync] [baseline]
"""

import itertools
import os
import shutil
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click
import pyoxigraph
import rdflib

from benchmarks.generated import (
    DEFAULT_PATH,
    ENTITIES,
    HUB,
    STATEMENTS,
    findings,
    generated_graph,
    random_statements,
    write_graph,
)
from benchmarks.measure import KGBUILD, measure
from benchmarks.questions import people
from kgbuild import Graph
from kgbuild.backends import property_graph
from kgbuild.backends.library import library
from kgbuild.backends.neo4j.server import Neo4j, connect
from kgbuild.backends.rdf import terms
from kgbuild.corrections.apply import CorrectingWriter
from kgbuild.types.export import DEFAULT_BASE
from tools.neo4j_server import Server

_RDFLIB_TRIPLES = 400_000  # the whole graph would need over 10 GB there
_USUAL_BATCH = 1000  # as in neo4j-graphrag
_WARM_UP_SHARE = 10
_RUNS = 5


def turtle(graph: Graph) -> None:
    path = graph.path.with_name("graph.ttl")
    cost = measure([KGBUILD, "export", path, "--graph", graph.path])
    triples = sum(1 for _ in pyoxigraph.parse(path=path))
    ours = triples / cost.cpu
    print(f"Turtle: {triples:,} triples, {ours:,.0f} a CPU s, {cost.peak_mb:.0f} MB")
    step = triples // _RDFLIB_TRIPLES or 1
    subjects = itertools.groupby(pyoxigraph.parse(path=path), key=lambda quad: quad.subject)
    part = (quad for _, quads in itertools.islice(subjects, 0, None, step) for quad in quads)
    sample = rdflib.Graph().parse(
        data=pyoxigraph.serialize(part, format=pyoxigraph.RdfFormat.N_TRIPLES), format="nt"
    )
    for prefix, iri in terms.prefixes(DEFAULT_BASE).items():
        sample.bind(prefix, iri)
    started = time.process_time()
    sample.serialize(path, format="turtle")
    theirs = len(sample) / (time.process_time() - started)
    print(f"rdflib, serializing {len(sample):,}: {theirs:,.0f} a CPU s; ratio {ours / theirs:.1f}")


def sync(graph: Graph, warm: bool) -> None:
    with _new_server(warm) as (process, server):
        os.environ.update(process.environment)
        copy = Graph(shutil.copy(graph.path, process.home / "graph.db"))
        command = [KGBUILD, "sync", "--graph", copy.path]
        before = _cpu_seconds(process)
        first = measure(command)
        with connect(server) as session:
            started = time.perf_counter()
            session.run("CALL db.awaitIndexes(600)").consume()
            wall = first.wall + time.perf_counter() - started
        _report_write("first sync", server, wall, first.cpu + _cpu_seconds(process) - before)
        print(f"  the client: {first.cpu:.1f} CPU s, {first.peak_mb:.0f} MB")
        for number in range(_RUNS):
            _change_document(copy, number, ENTITIES)
            again = measure(command).wall
            print(f"sync after one changed document: {again:.2f} s, {again / wall:.1%}")
        _time_questions(copy, server)


def baseline(graph: Graph, warm: bool) -> None:
    """Batched UNWIND and MERGE. Only the writes are timed, not the reading of the store."""
    started = time.perf_counter()
    groups = _grouped(graph)
    print(f"reading the store, which `sync` is charged for: {time.perf_counter() - started:.1f} s")
    with _new_server(warm) as (process, server):
        started, before = time.perf_counter(), time.process_time() + _cpu_seconds(process)
        _unwind_and_merge(groups, server)
        cpu = time.process_time() + _cpu_seconds(process) - before
        _report_write("UNWIND and MERGE", server, time.perf_counter() - started, cpu)


@contextmanager
def _new_server(warm: bool) -> Iterator[tuple[Server, Neo4j]]:
    """An empty one. To be `warm`, it first does both sides' work on a small graph."""
    with tempfile.TemporaryDirectory() as home, Server(Path(home)) as process:
        server = Neo4j(*process.environment.values())
        if warm:
            small = Graph(Path(home, "small.db"))
            write_graph(small.path, ENTITIES // _WARM_UP_SHARE, STATEMENTS // _WARM_UP_SHARE)
            small.sync(server)
            _change_document(small, 0, ENTITIES // _WARM_UP_SHARE)
            small.sync(server)
            _empty(server)
            _unwind_and_merge(_grouped(small), server)
            _empty(server)
        yield process, server


def _empty(server: Neo4j) -> None:
    with connect(server, write=True) as session:
        for name in session.run("SHOW CONSTRAINTS YIELD name").value():
            session.run(f"DROP CONSTRAINT `{name}`").consume()
        for name in session.run("SHOW INDEXES YIELD name, type WHERE type <> 'LOOKUP'").value():
            session.run(f"DROP INDEX `{name}`").consume()
        session.run("MATCH (n) CALL { WITH n DETACH DELETE n } IN TRANSACTIONS").consume()


def _change_document(graph: Graph, number: int, entities: int) -> None:
    said = [*itertools.islice(random_statements(entities, seed=number + 1), 15)]
    with CorrectingWriter(graph.path) as store:
        store.add(findings(f"news/{number}.txt", said))


def _grouped(graph: Graph) -> dict[tuple[bool, str], list[dict]]:
    groups = defaultdict(list)
    with graph.open() as store:
        for label, properties, ends, _ in property_graph.elements(store):
            row = {"id": properties.get("id"), "properties": properties}
            groups[bool(ends), label].append(row | dict(zip("ab", ends, strict=False)))
    return groups


def _unwind_and_merge(groups: dict[tuple[bool, str], list[dict]], server: Neo4j) -> None:
    with connect(server, write=True) as session:
        session.run("CREATE CONSTRAINT FOR (n:Node) REQUIRE n.id IS UNIQUE").consume()
        for (is_edge, label), rows in sorted(groups.items()):
            statement = f"MERGE (x:Node {{id: row.id}}) SET x:{label}"
            if is_edge:
                key = "{id: row.id}" if rows[0]["id"] else ""
                statement = "MATCH (a:Node {id: row.a}) MATCH (b:Node {id: row.b})"
                statement += f" MERGE (a)-[x:{label} {key}]->(b)"
            statement = f"UNWIND $rows AS row {statement} SET x += row.properties"
            for at in range(0, len(rows), _USUAL_BATCH):
                session.execute_write(_run, statement, rows[at : at + _USUAL_BATCH])


def _run(transaction, statement: str, rows: list[dict]) -> None:
    transaction.run(statement, rows=rows).consume()


def _report_write(name: str, server: Neo4j, wall: float, cpu: float) -> None:
    with connect(server) as session:
        counts = "RETURN COUNT { MATCH () } + COUNT { MATCH ()-[]->() }"
        (written,) = session.run(counts).value()
    print(f"{name}: {written:,} nodes and edges in {wall:.1f} s, {written / wall:,.0f} a second")
    print(f"  client and server together: {cpu:.1f} CPU s")


def _cpu_seconds(server: Server) -> float:
    fields = Path(f"/proc/{server.pid}/stat").read_text().split()
    return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")


def _time_questions(graph: Graph, server: Neo4j) -> None:
    other, name = people(graph)
    fact = next(graph.facts(entity=name))
    values = {"name": name, "other": other, "fact": fact.id, "ids": [fact.object.id]}
    for title, question in library().items():
        given = {key: values[key] for key in question.parameters if key in values}
        given |= {"name": HUB} if title in ("staff", "about") else {}
        started = time.perf_counter()
        rows = graph.query(title, given, server)
        print(f"  {title}: {len(rows):,} rows in {time.perf_counter() - started:.2f} s", flush=True)


PARTS = {part.__name__: part for part in (turtle, sync, baseline)}


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice([*PARTS]))
@click.option("--graph", "path", default=DEFAULT_PATH, help="Made if it is not there.")
@click.option("--scale", default=1.0, help="Make the graph smaller, for a trial.")
@click.option("--warm", is_flag=True, help="Use servers that have been at work, not new ones.")
def main(parts: tuple[str, ...], path: str, scale: float, warm: bool) -> None:
    graph = generated_graph(path, scale)
    for part in parts or PARTS:
        PARTS[part](graph, *([warm] if part in ("sync", "baseline") else []))


if __name__ == "__main__":
    main()
