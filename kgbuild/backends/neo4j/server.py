"""Connect to a Neo4j server, and run queries on it."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from kgbuild.backends import property_graph as graph
from kgbuild.backends.library import Question, Row, library
from kgbuild.backends.neo4j import statements
from kgbuild.errors import KgbuildError
from kgbuild.store import Store

if TYPE_CHECKING:
    import neo4j

_URI = re.compile(r"(bolt|neo4j)(\+s|\+ssc)?://([\w.-]+|\[[\w:.]+\])(:\d{1,5})?/?")
_MAY_REACH_OUT = re.compile(r"(?i)load|call|\\u")  # an escape can spell a keyword


@dataclass(frozen=True, slots=True)
class Neo4j:
    """A server's address and login. With no database named, the user's default one is used."""

    uri: str = "bolt://localhost:7687"
    username: str = "neo4j"
    password: str = field(default="", repr=False)
    database: str | None = None

    def __post_init__(self) -> None:
        if "@" in self.uri:
            raise KgbuildError("give the user and password in NEO4J_USERNAME and NEO4J_PASSWORD")
        if not _URI.fullmatch(self.uri):
            raise KgbuildError("NEO4J_URI must look like bolt://HOST:7687 or neo4j+s://HOST")

    @classmethod
    def from_environment(cls) -> Self:
        keys = ("uri", "username", "password", "database")
        return cls(**{key: value for key in keys if (value := os.getenv(f"NEO4J_{key.upper()}"))})


def neo4j_query(file: Path, question: Question, given: Mapping[str, Any], on: Neo4j) -> list[Row]:
    # Names are looked up in the graph file, and "no contradictions" must be true of it.
    if question.entities or (question in library().values() and file.exists()):
        with Store(file) as store, synced(store, on) as ask:
            return ask(question.text_for(store), question.bind(given, store))
    with connect(on) as session:
        return run(session, question.text, question.bind(given, None))


@contextmanager
def synced(store: Store, server: Neo4j) -> Iterator[Callable[[str, Row], list[Row]]]:
    """Give a function that runs Cypher on the server, which must match this store."""
    with connect(server) as session:
        if not stamp(store).items() <= read_state(session).items():
            raise KgbuildError(f"Neo4j does not match {store.path}; run `kgbuild sync` first")
        yield partial(run, session)


@contextmanager
def connect(server: Neo4j, write: bool = False) -> Iterator[neo4j.Session]:
    with sessions(server, write) as new_session, new_session() as session:
        yield session


@contextmanager
def sessions(server: Neo4j, write: bool) -> Iterator[Callable[[], neo4j.Session]]:
    """Give a function that opens sessions. A failure in the block becomes one clear line."""
    import neo4j
    from neo4j import exceptions

    if not isinstance(server, Neo4j):
        raise KgbuildError("neo4j takes Neo4j(uri, username, password) or Neo4j.from_environment()")
    try:
        with neo4j.GraphDatabase.driver(
            server.uri,
            auth=(server.username, server.password) if server.password else None,
            connection_timeout=10,
            connection_acquisition_timeout=15,
            telemetry_disabled=True,
            warn_notification_severity="OFF",
            notifications_min_severity="OFF",
        ) as driver:
            yield partial(
                driver.session,
                database=server.database,
                default_access_mode=neo4j.WRITE_ACCESS if write else neo4j.READ_ACCESS,
                fetch_size=50_000,
            )
    except exceptions.AuthError:
        cause = f"refused the login of {server.username}; check NEO4J_USERNAME and NEO4J_PASSWORD"
    except exceptions.DriverError:
        cause = "cannot be reached; check NEO4J_URI and that the server is running"
    except exceptions.Neo4jError as error:
        cause = f"says: {str(error.message).splitlines()[0]}"
        if error.code == "Neo.ClientError.Database.DatabaseNotFound":
            cause = f"has no database called {server.database}; check NEO4J_DATABASE"
    else:
        return
    raise KgbuildError(f"Neo4j at {server.uri} {cause}")


def check_version(agent: str) -> None:
    """Refuse a server from before 5.26, where labels cannot be parameters."""
    version = re.match(r"Neo4j/(\d+)\.(\d+)", agent)
    if version and (int(version[1]), int(version[2])) < (5, 26):
        raise KgbuildError(f"sync needs Neo4j 5.26 or later, and this server is {agent}")


def stamp(store: Store) -> dict[str, Any]:
    """Give what the state node holds when the database matches the store."""
    layout = graph.short_hash(repr((graph.LAYOUT, sorted(graph.fact_types(store)))))
    return {"graph": store.graph_id, "revision": store.revision, "layout": layout}


def read_state(session: neo4j.Session) -> dict[str, Any]:
    """Read which graph the database holds and, unless a sync was cut short, at which revision."""
    found = session.run(f"MATCH (state:{statements.STATE}) RETURN state").value()
    return dict(found[0]) if found else {}


def run(session: neo4j.Session, cypher: str, parameters: Mapping[str, Any]) -> list[Row]:
    """Run a query that reads only the graph. The server refuses writes in a reading session."""
    if _MAY_REACH_OUT.search(cypher):
        explained = "EXPLAIN " + re.sub(r"(?i)^\s*(EXPLAIN|PROFILE)\b", "", cypher)
        _refuse_files(session.run(explained, dict(parameters)).consume().plan or {})
    return [_plain(dict(record)) for record in session.run(cypher, dict(parameters))]


def _refuse_files(plan: Mapping[str, Any]) -> None:
    operator, details = plan.get("operatorType", ""), plan.get("args", {}).get("Details", "")
    is_extension = operator.startswith("ProcedureCall") and not details.startswith("db.")
    if is_extension or operator.startswith("LoadCSV"):
        raise KgbuildError(
            "a query reads only the graph, so it may not use LOAD CSV or call procedures other than"
            " db.*; run it in Neo4j's own tools"
        )
    for step in plan.get("children", ()):
        _refuse_files(step)


def _plain(value: Any) -> Any:
    """Turn a node or an edge into its properties and `_label`, and a path into its parts."""
    import neo4j.graph

    if isinstance(value, list):
        return [*map(_plain, value)]
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, neo4j.graph.Path):
        return {"nodes": _plain([*value.nodes]), "edges": _plain([*value.relationships])}
    if isinstance(value, neo4j.graph.Node | neo4j.graph.Relationship):
        names = value.labels if isinstance(value, neo4j.graph.Node) else {value.type}
        label = ":".join(sorted(names - {"__Entity__", statements.SHARED} or names))
        shown = sorted(value.keys() - {statements.DIGEST, statements.KEY})
        return {"_label": label, **{key: value[key] for key in shown}}
    return value
