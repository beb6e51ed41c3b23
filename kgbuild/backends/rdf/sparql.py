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
from kgbuild.backends.rdf.turtle import built_in_relations, write_rdf
from kgbuild.errors import KgbuildError
from kgbuild.store import Store
from kgbuild.types.export import DEFAULT_BASE, ExportOptions

_PREFIXES = terms.prefixes(DEFAULT_BASE)
_SERVICE = re.compile("(?i)service")
_ESCAPED_LETTER = re.compile(r"\\\\|\\(?:u|U0000)00([46][1-9a-fA-F]|[57][0-9aA])")
_NATIVE: dict[str, Any] = {"integer": int, "decimal": float, "double": float}
_NATIVE["boolean"] = lambda text: text in ("true", "1")


def run(store: Store, question: Question, given: Mapping[str, Any]) -> list[Row]:
    """Give rows of plain values. The export's prefixes are declared, and no update parses."""
    query = _filled(question, question.bind(given, store))
    _refuse_service(query)
    version = ox.__version__, built_in_relations(store)
    try:
        return Cache("oxigraph", version, _build).read(store, partial(_rows, query))
    except (SyntaxError, RuntimeError, TypeError, ValueError) as error:
        # The parser's message lists every character that could have come next.
        message = " ".join(str(error).split())
        if message.endswith("expected CONSTRUCT"):
            message = "a query only reads: use SELECT, ASK, CONSTRUCT or DESCRIBE"
        raise KgbuildError("SPARQL: " + message.partition(", ['")[0][:300]) from error


def _refuse_service(query: str) -> None:
    # The standard lets an escape such as \u0053 stand for a letter of a keyword.
    spelled = _ESCAPED_LETTER.sub(lambda m: chr(int(m[1], 16)) if m[1] else m[0], query)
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
    if isinstance(term, ox.Literal):
        with suppress(KeyError, ValueError):
            return _NATIVE[term.datatype.value.removeprefix(_PREFIXES["xsd"])](term.value)
    return None if term is None else getattr(term, "value", str(term))


def _build(store: Store, folder: Path) -> None:
    write_rdf(store, turtle := folder / "graph.ttl", ExportOptions())
    database = ox.Store(folder)
    database.bulk_load(path=turtle)
    database.flush()
    turtle.unlink()
