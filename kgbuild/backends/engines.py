"""Put a question to the right engine."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from kgbuild.backends import library
from kgbuild.backends.library import Row
from kgbuild.errors import KgbuildError
from kgbuild.store import Store

if TYPE_CHECKING:
    from kgbuild.backends.neo4j.server import Neo4j

Run: TypeAlias = Callable[[str, Mapping[str, Any]], list[Row]]


def cypher(
    graph: Path, source: str | Path, given: Mapping[str, Any], on: Neo4j | None
) -> list[Row]:
    question = library.load(source)
    shipped = question in library.library().values()
    # Names are looked up in the graph file, and "no contradictions" must be true of it.
    if on is None or question.entities or (shipped and graph.exists()):
        with Store(graph) as store:
            values = question.bind(given, store)
            with engine(store, on) as run:
                return run(question.text, values)

    from kgbuild.backends.neo4j import server

    with server.connect(on) as session:
        return server.run(session, question.text, question.bind(given, None))


@contextmanager
def engine(store: Store, on: Neo4j | None) -> Iterator[Run]:
    """Runs Cypher on what this store holds."""
    if on is None:
        from kgbuild.backends.ladybug import embedded

        with embedded.session(store) as run:
            yield run
        return

    from kgbuild.backends.neo4j import server, sync

    with server.connect(on) as session:
        if not sync.is_current(session, store):
            raise KgbuildError(f"Neo4j does not match {store.path}; run `kgbuild sync` first")
        yield partial(server.run, session)


def sparql(graph: Path, source: str | Path, given: Mapping[str, Any]) -> list[Row]:
    from kgbuild.backends.rdf.sparql import run

    question = library.load(source, library.SPARQL)
    with Store(graph) as store:
        return run(store, question, question.bind(given, store))
