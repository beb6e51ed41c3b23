"""Run a Cypher query on Ladybug, and refuse any that could reach beyond the graph."""

import re
import threading
from collections.abc import Mapping
from decimal import Decimal
from pathlib import Path
from typing import Any

import ladybug

from kgbuild.backends.cache import DamagedCache
from kgbuild.backends.ladybug import loading
from kgbuild.backends.library import Question, Row, without_keywords
from kgbuild.errors import KgbuildError
from kgbuild.store import Store

# Each open database takes address space, and one query already uses every core.
_OPEN_DATABASES = threading.BoundedSemaphore(4)
_OPENING_COMMENTS = re.compile(r"(?:\s|//[^\r\n]*|/\*.*?\*/)*+", re.DOTALL)
# A read-only connection would still run COPY TO, which can overwrite the graph file, and INSTALL.
_READS = re.compile(r"(?i)(?:(?:EXPLAIN|PROFILE)\s+)?(?:MATCH|OPTIONAL|WITH|UNWIND|RETURN|CALL)\b")
# These two can stand in any query. LOAD reads files and extensions, as do many procedures.
_REACHES_OUT = re.compile(
    r"(?i)load|call(?!\s+(?:show_tables|show_connection|show_functions|table_info|db_version)\s*\()"
)
# The commonest ways in which a query that works on Neo4j fails here.
_HINTS = {
    "function TYPE does": "Use r.relation or label(r).",
    r"\.end>": "- write r.`end`, with backticks.",
    "Table __Entity__": "List the labels, as in (n:Person|Organization).",
    "Mmap for size": "Allow the process more address space (ulimit -v), or use --neo4j.",
}


def run(store: Store, question: Question, given: Mapping[str, Any]) -> list[Row]:
    cypher, parameters = question.text_for(store), question.bind(given, store)
    # Ladybug gets no opening comment, so it cannot disagree about where the statement begins.
    cypher = _OPENING_COMMENTS.sub(lambda found: re.sub(".", " ", found[0]), cypher, count=1)
    if not _READS.match(cypher.lstrip()):
        raise KgbuildError("a query only reads: begin it with MATCH, WITH, UNWIND, RETURN or CALL")

    def ask(folder: Path) -> list[Row]:
        try:
            database = loading.open_database(folder, store, read_only=True)
        except RuntimeError as error:
            raise DamagedCache(error) from error
        with database, ladybug.Connection(database) as connection:
            loading.check_whole(folder)
            return _rows(connection, cypher, parameters)

    try:
        with _OPEN_DATABASES:
            return loading.cache_of(store).read(store, ask)
    except RuntimeError as error:
        message = str(error).splitlines()[0]
        hint = next((hint for sign, hint in _HINTS.items() if re.search(sign, message)), "")
        raise KgbuildError(f"Cypher: {message} {hint}".rstrip()) from error


def _rows(connection: ladybug.Connection, cypher: str, parameters: Row) -> list[Row]:
    if probe := without_keywords(cypher, _REACHES_OUT):
        problem = ladybug.PreparedStatement(connection, probe).get_error_message()
        if problem.startswith("Parser exception"):
            raise KgbuildError(
                "Cypher: the query has a syntax error, a LOAD or a CALL. A query reads only the"
                " graph, so it may not load files or call procedures other than show_tables,"
                " show_connection, show_functions, table_info and db_version"
            )
    # Only a single statement can be prepared, so none can hide behind the first.
    statement = ladybug.PreparedStatement(connection, cypher, parameters)
    result = connection.execute(statement, parameters)
    assert not isinstance(result, list)
    names = result.get_column_names()
    if len(set(names)) < len(names):
        raise KgbuildError("two columns have the same name; name them with AS")
    return [dict(zip(names, map(_plain, row), strict=True)) for row in result]


def _plain(value: Any) -> Any:
    """Turn a node or an edge into its properties and `_label`, and a path into its parts."""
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
