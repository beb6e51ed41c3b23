"""Send a query to its engine: Cypher to Ladybug or Neo4j, and SPARQL to Oxigraph."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from kgbuild.backends import library
from kgbuild.backends.library import Row
from kgbuild.backends.neo4j import server
from kgbuild.store import Store


def cypher(
    graph: Path, source: str | Path, given: Mapping[str, Any], on: server.Neo4j | None
) -> list[Row]:
    question = library.load(source)
    if on is None:
        from kgbuild.backends.ladybug import embedded

        with Store(graph) as store:
            return embedded.run(store, question.text_for(store), question.bind(given, store))
    # Names are looked up in the graph file, and "no contradictions" must be true of it.
    if question.entities or (question in library.library().values() and graph.exists()):
        with Store(graph) as store:
            values = question.bind(given, store)
            with server.synced(store, on) as run:
                return run(question.text_for(store), values)
    with server.connect(on) as session:
        return server.run(session, question.text, question.bind(given, None))


def sparql(graph: Path, source: str | Path, given: Mapping[str, Any]) -> list[Row]:
    from kgbuild.backends.rdf.sparql import run

    question = library.load(source, library.SPARQL)
    with Store(graph) as store:
        return run(store, question, question.bind(given, store))
