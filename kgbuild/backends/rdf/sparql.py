"""Run SPARQL on Oxigraph, over a cached copy of the full RDF export."""

import re
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import pyoxigraph as ox

from kgbuild.backends.cache import Cache, DamagedCache
from kgbuild.backends.library import Question, Row, without_keywords
from kgbuild.backends.rdf import terms
from kgbuild.backends.rdf.turtle import built_in_relations, write_turtle
from kgbuild.errors import KgbuildError
from kgbuild.store import Store
from kgbuild.types.export import DEFAULT_BASE, ExportOptions

_PREFIXES = terms.prefixes(DEFAULT_BASE)
_SERVICE = re.compile("(?i)service")
_ESCAPED_LETTER = re.compile(r"\\\\|\\(?:u|U0000)00([46][1-9a-fA-F]|[57][0-9aA])")
_XSD = terms.VOCABULARIES["xsd"]
_NATIVE: dict[str, Any] = {
    _XSD + "boolean": lambda text: text in ("true", "1"),
    _XSD + "integer": int,
    _XSD + "decimal": float,
    _XSD + "double": float,
}


def run(store: Store, question: Question, parameters: Mapping[str, Any]) -> list[Row]:
    """Give rows of plain values. The export's prefixes are declared, and no update parses."""
    query = _filled(question, parameters)
    _refuse_service(query)
    try:
        return Cache("oxigraph", _version, _build).read(store, partial(_rows, query))
    except (SyntaxError, RuntimeError, TypeError, ValueError) as error:
        raise KgbuildError(f"SPARQL: {_explained(error)}") from error


def _refuse_service(query: str) -> None:
    # The standard lets an escape such as \u0053 stand for a letter of a keyword.
    spelled = _ESCAPED_LETTER.sub(
        lambda found: chr(int(found[1], 16)) if found[1] else found[0], query
    )
    if probe := without_keywords(spelled, _SERVICE):
        try:
            ox.Store().query(probe, prefixes=_PREFIXES)
        except SyntaxError as error:
            raise KgbuildError(
                "SPARQL: the query has a syntax error or a SERVICE clause. A query reads only the"
                " graph, so it may not contact other addresses"
            ) from error


def _rows(query: str, folder: Path) -> list[Row]:
    try:
        answer = ox.Store.read_only(str(folder)).query(query, prefixes=_PREFIXES)
        if isinstance(answer, ox.QueryBoolean):
            return [{"answer": bool(answer)}]
        if isinstance(answer, ox.QueryTriples):
            ends = ("subject", "predicate", "object")
            return [{end: _plain(getattr(triple, end)) for end in ends} for triple in answer]
        names = [variable.value for variable in answer.variables]
        return [{name: _plain(solution[name]) for name in names} for solution in answer]
    except (OSError, RuntimeError) as error:  # a damaged file may show only as it is read
        if isinstance(error, OSError) or "corrupt" in str(error).lower():
            raise DamagedCache(error) from error
        raise


def _explained(error: Exception) -> str:
    """Shorten a message, since the parser lists every character that could have come next."""
    message = " ".join(str(error).split())
    if message.endswith("expected CONSTRUCT"):
        return "a query only reads: use SELECT, ASK, CONSTRUCT or DESCRIBE"
    return re.split(r", \['", message)[0][:300]


def _filled(question: Question, parameters: Mapping[str, Any]) -> str:
    """Put one escaped term in each parameter's place, since SPARQL has no parameters."""
    spelled = {
        name: f"entity:{value}" if name in question.entities else _literal(value)
        for name, value in parameters.items()
    }
    query = question.text
    for name in spelled:  # a label has a language and a parameter has none, but a name is the same
        query = re.sub(rf"rdfs:label(?=\s+\${name}\b)", "(rdfs:label|schema:name)", query)
    return question.language.tokens.sub(lambda token: spelled.get(token[1], token[0]), query)


def _literal(value: Any) -> str:
    if isinstance(value, list):  # for IN ($names)
        return ", ".join(map(_literal, value))
    if not isinstance(value, str | int | float):
        raise KgbuildError(f"a SPARQL parameter is text, a number, a flag or a list, not {value!r}")
    return terms.decimal(value) if isinstance(value, float) else str(ox.Literal(value))


def _plain(term: Any) -> Any:
    if isinstance(term, ox.Literal) and term.datatype.value in _NATIVE:
        with suppress(ValueError):
            return _NATIVE[term.datatype.value](term.value)
    return None if term is None else getattr(term, "value", str(term))


def _version(store: Store) -> str:
    return repr((ox.__version__, built_in_relations(store)))


def _build(store: Store, folder: Path) -> None:
    turtle = folder / "graph.ttl"
    write_turtle(store, turtle, ExportOptions())
    database = ox.Store(folder)
    database.bulk_load(path=turtle)
    database.flush()
    turtle.unlink()
