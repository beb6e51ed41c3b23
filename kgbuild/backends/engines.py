"""Send a query to its engine: Cypher to Ladybug or Neo4j, and SPARQL to Oxigraph."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from kgbuild.backends import library
from kgbuild.backends.library import Row
from kgbuild.backends.neo4j import server
from kgbuild.errors import KgbuildError
from kgbuild.store import Store


def cypher(
    graph: Path, source: str | Path, given: Mapping[str, Any], on: server.Neo4j | None
) -> list[Row]:
    question = library.load(source)
    if on is None:
        from kgbuild.backends.ladybug import embedded

        with Store(graph) as store:
            return embedded.run(store, question.text, question.bind(given, store))
    # Names are looked up in the graph file, and "no contradictions" must be true of it.
    if question.entities or (question in library.library().values() and graph.exists()):
        with Store(graph) as store:
            values = question.bind(given, store)
            with synced(store, on) as run:
                return run(question.text, values)
    with server.connect(on) as session:
        return server.run(session, question.text, question.bind(given, None))


def sparql(graph: Path, source: str | Path, given: Mapping[str, Any]) -> list[Row]:
    from kgbuild.backends.rdf.sparql import run

    question = library.load(source, library.SPARQL)
    with Store(graph) as store:
        return run(store, question, question.bind(given, store))


@contextmanager
def synced(store: Store, on: server.Neo4j) -> Iterator[Callable[[str, Row], list[Row]]]:
    """Give a function that runs Cypher on the server, which must match this store."""
    from kgbuild.backends.neo4j import sync

    with server.connect(on) as session:
        if not sync.is_current(session, store):
            raise KgbuildError(f"Neo4j does not match {store.path}; run `kgbuild sync` first")
        yield partial(server.run, session)
