"""Entities, facts and answers in the JSON shapes that scripts rely on."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from typing import Any

from kgbuild.types.answers import Moment
from kgbuild.types.graph import Evidence, Fact, Mark, Node

_PLAIN = frozenset({str, int, float, bool, type(None)})


def record(value: Any) -> Any:
    """Convert anything that the API returns to the lists, dicts and values that `--json` prints."""
    if type(value) in _PLAIN:
        return value
    if shape := _SHAPES.get(type(value)):
        return shape(value)
    if is_dataclass(value):
        return {each.name: record(getattr(value, each.name)) for each in fields(value)}
    if isinstance(value, Mapping):
        return {key: record(item) for key, item in value.items()}
    return [*map(record, value)] if isinstance(value, list | tuple) else value


def fact_record(fact: Fact) -> dict[str, Any]:
    return {
        "id": fact.id,
        "subject": node_record(fact.subject),
        "relation": fact.relation,
        "object": node_record(fact.object),
        "asserted": fact.status.asserted,
        "negated": fact.status.negated,
        "modality": fact.status.modality,
        "attributed_to": fact.status.attributed_to,
        "qualifiers": dict(fact.qualifiers),
        "confidence": fact.confidence,
        "evidence": [*map(_evidence, fact.evidence)],
    }


def node_record(node: Node) -> dict[str, Any]:
    return {"id": node.id, "name": node.name, "type": node.type}


def _evidence(evidence: Evidence) -> dict[str, Any]:
    return {
        "document": evidence.document,
        "start": evidence.start,
        "end": evidence.end,
        "page": evidence.page,
        "date": evidence.date,
        "quote": evidence.quote,
        "predicate": evidence.predicate,
        "arguments": [*evidence.arguments],
        "extractors": [*evidence.extractors],
        "confidence": evidence.confidence,
        "links": [*map(record, evidence.links)],
        "marks": [mark._asdict() for mark in evidence.marks],
    }


_SHAPES: dict[type, Any] = {
    Fact: fact_record,
    Evidence: _evidence,
    Mark: Mark._asdict,
    Moment: lambda row: {"date": row.date, "dated_by": row.dated_by} | fact_record(row.fact),
}
