"""SPARQL on Oxigraph, over a cached copy of the full RDF export."""

from __future__ import annotations

import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pyoxigraph as ox

from kgbuild.backends.cache import cached
from kgbuild.backends.rdf import terms
from kgbuild.backends.rdf.turtle import write_turtle
from kgbuild.errors import KgbuildError
from kgbuild.types.export import DEFAULT_BASE, ExportOptions

if TYPE_CHECKING:
    from kgbuild.backends.library import Question, Row
    from kgbuild.store import Store

_XSD = terms.VOCABULARIES["xsd"]
_NATIVE: dict[str, Any] = {
    _XSD + "boolean": lambda text: text in ("true", "1"),
    _XSD + "integer": int,
    _XSD + "decimal": float,
    _XSD + "double": float,
}


def run(store: Store, question: Question, parameters: Mapping[str, Any]) -> list[Row]:
    """Rows of plain values. The export's prefixes are declared; an update is a syntax error."""
    folder = cached(store, "oxigraph", ox.__version__, lambda to: _build(store, to))
    try:
        answer = ox.Store.read_only(str(folder)).query(
            _filled(question, parameters), prefixes=terms.prefixes(DEFAULT_BASE)
        )
        if isinstance(answer, ox.QueryBoolean):
            return [{"answer": bool(answer)}]
        if isinstance(answer, ox.QueryTriples):
            ends = ("subject", "predicate", "object")
            return [{end: _plain(getattr(triple, end)) for end in ends} for triple in answer]
        names = [variable.value for variable in answer.variables]
        return [{name: _plain(solution[name]) for name in names} for solution in answer]
    except (SyntaxError, OSError, RuntimeError, TypeError, ValueError) as error:
        raise KgbuildError(f"SPARQL: {_explained(error)}") from error


def _explained(error: Exception) -> str:
    """The parser goes on to list every character that could have come next."""
    message = " ".join(str(error).split())
    if message.endswith("expected CONSTRUCT"):
        return "a query only reads: use SELECT, ASK, CONSTRUCT or DESCRIBE"
    return re.split(r", \['", message)[0][:300]


def _filled(question: Question, parameters: Mapping[str, Any]) -> str:
    """SPARQL has no parameters, so each becomes one escaped term."""
    spelled = {
        name: f"entity:{value}" if name in question.entities else _literal(value)
        for name, value in parameters.items()
    }
    return question.language.tokens.sub(
        lambda token: spelled.get(token[1], token[0]), question.text
    )


def _literal(value: Any) -> str:
    if isinstance(value, list):  # for IN ($names)
        return ", ".join(map(_literal, value))
    return terms.decimal(value) if isinstance(value, float) else str(ox.Literal(value))


def _plain(term: Any) -> Any:
    if isinstance(term, ox.Literal) and term.datatype.value in _NATIVE:
        with suppress(ValueError):
            return _NATIVE[term.datatype.value](term.value)
    return None if term is None else getattr(term, "value", str(term))


def _build(store: Store, folder: Path) -> None:
    turtle = folder / "graph.ttl"
    write_turtle(store, turtle, ExportOptions())
    database = ox.Store(folder)
    database.bulk_load(path=turtle)
    database.flush()
    turtle.unlink()
