"""Put a question to the right engine."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kgbuild.errors import KgbuildError
from kgbuild.project import questions
from kgbuild.project.questions import Row
from kgbuild.store import Store

if TYPE_CHECKING:
    from kgbuild.project.neo4j.server import Neo4j


def cypher(
    graph: Path, source: str | Path, given: Mapping[str, Any], on: Neo4j | None
) -> list[Row]:
    question = questions.load(source)
    if on is None:
        from kgbuild.project import embedded

        with Store(graph) as store:
            return embedded.run(store, question.text, question.bind(given, store))

    from kgbuild.project.neo4j import server, sync

    with server.connect(on) as session:
        shipped = question in questions.library().values()
        if not (question.entities or (shipped and graph.exists())):
            return server.run(session, question.text, question.bind(given, None))
        # Names are looked up in the graph file, and "no contradictions" must be true of it.
        with Store(graph) as store:
            if not sync.is_current(session, store):
                raise KgbuildError(f"Neo4j does not match {graph}; run `kgbuild sync` first")
            return server.run(session, question.text, question.bind(given, store))


def sparql(graph: Path, source: str | Path, given: Mapping[str, Any]) -> list[Row]:
    from kgbuild.project.rdf.sparql import run

    question = questions.load(source, questions.SPARQL)
    with Store(graph) as store:
        return run(store, question, question.bind(given, store))


def tidy_jobs(rows: list[Row]) -> list[Row]:
    """Cypher's collect() has no order, and keeps the keys that a job has no value for."""
    for row in rows:
        for side in ("theirs", "own"):
            facts = sorted(row[side], key=lambda fact: (fact["start"] or "", fact["fact"]))
            row[side] = [{k: v for k, v in sorted(f.items()) if v is not None} for f in facts]
    return rows
