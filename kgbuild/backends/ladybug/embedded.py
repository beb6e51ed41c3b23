"""Cypher with no server: Ladybug, on a cache that follows the graph."""

from __future__ import annotations

import re
import shutil
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from decimal import Decimal
from functools import cache
from typing import Any

import ladybug

from kgbuild.backends.cache import Withdrawn, cached
from kgbuild.backends.ladybug.loading import FILE, Content
from kgbuild.backends.library import Row, library
from kgbuild.errors import KgbuildError
from kgbuild.store import Store

# These questions follow only these relations, so they get a small database of their own. It is
# built in a fraction of the time, which spares `query career` half a minute on 400,000 facts.
CAREER_QUESTIONS = ("alumni", "career", "colleagues", "colleagues-of-colleagues", "staff")
CAREER_RELATIONS = ("WORKS_AT", "STUDIED_AT", "COLLEAGUE_OF", "DIED_ON", "DIED_IN")
# A read-only connection would still run COPY TO, which can overwrite the graph file, and INSTALL.
_READS = re.compile(
    r"(?:\s|//[^\r\n]*|/\*.*?\*/|EXPLAIN\b|PROFILE\b)*+(?:MATCH|OPTIONAL|WITH|UNWIND|RETURN|CALL)\b",
    re.IGNORECASE | re.DOTALL,
)
# The commonest ways in which Cypher written for Neo4j fails here.
_HINTS = {
    "function TYPE does": "Use r.relation or label(r).",
    r"\.end>": "- write r.`end`, with backticks.",
    "Table __Entity__": "List the labels, as in (n:Person|Organization).",
}


@contextmanager
def session(store: Store) -> Iterator[Callable[[str, Mapping[str, Any]], list[Row]]]:
    """For several queries, which then share the time that opening a database takes."""
    shipped = library()
    about_careers = {shipped[name].text for name in CAREER_QUESTIONS}
    with ExitStack() as on_exit:

        @cache
        def connection(only: tuple[str, ...]) -> ladybug.Connection:
            database = on_exit.enter_context(_open(Content(store, only)))
            return on_exit.enter_context(ladybug.Connection(database))

        def ask(cypher: str, parameters: Mapping[str, Any]) -> list[Row]:
            if not _READS.match(cypher):
                openings = "MATCH, WITH, UNWIND, RETURN or CALL"
                raise KgbuildError(f"a query only reads: begin it with {openings}")
            try:
                only = CAREER_RELATIONS if cypher in about_careers else ()
                return rows_of(connection(only), cypher, dict(parameters))
            except RuntimeError as error:
                message = str(error).splitlines()[0]
                hint = next((hint for sign, hint in _HINTS.items() if re.search(sign, message)), "")
                raise KgbuildError(f"Cypher: {message} {hint}".rstrip()) from error

        yield ask


def rows_of(connection: ladybug.Connection, cypher: str, parameters: dict[str, Any]) -> list[Row]:
    # Only a single statement can be prepared, so none can hide behind the first.
    result = connection.execute(
        ladybug.PreparedStatement(connection, cypher, parameters), parameters
    )
    assert not isinstance(result, list)
    names = result.get_column_names()
    if len(set(names)) < len(names):
        raise KgbuildError("two columns have the same name; name them with AS")
    return [dict(zip(names, map(_plain, row), strict=True)) for row in result]


def _open(content: Content, retries: int = 3) -> ladybug.Database:
    store, engine = content.store, "careers" if content.only else "ladybug"
    try:
        folder = cached(store, engine, content.version, content.build, content.catch_up)
    except Withdrawn:
        with Store(store.path) as latest:
            return _open(Content(latest, content.only), retries)
    try:
        return ladybug.Database(folder / FILE, read_only=True)
    except RuntimeError:  # damaged, or just replaced by another revision's
        if not retries:
            raise
        shutil.rmtree(folder, ignore_errors=True)
        return _open(content, retries - 1)


def _plain(value: Any) -> Any:
    """A node or an edge as its properties and `_label`; a path as its nodes and edges."""
    if isinstance(value, list):
        return [*map(_plain, value)]
    if isinstance(value, Decimal):  # as the sum of any integers is
        return int(value) if value.as_tuple().exponent == 0 else float(value)
    if not isinstance(value, dict):
        return value
    if "_RELS" in value:
        return {"nodes": _plain(value["_NODES"]), "edges": _plain(value["_RELS"])}
    if "_LABEL" in value:
        own = {key: v for key, v in value.items() if v is not None and not key.startswith("_")}
        return {"_label": value["_LABEL"], **own}
    return {key: _plain(item) for key, item in value.items()}
