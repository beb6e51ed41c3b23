"""Entities and facts in the JSON shapes that scripts rely on."""

from dataclasses import asdict
from typing import Any

from kgbuild.types.graph import Entity, Evidence, Fact, Node


def entity_record(entity: Entity) -> dict[str, Any]:
    return _node(entity) | {"aliases": [*entity.aliases], "documents": [*entity.documents]}


def fact_record(fact: Fact) -> dict[str, Any]:
    return {
        "id": fact.id,
        "subject": _node(fact.subject),
        "relation": fact.relation,
        "object": _node(fact.object),
        "asserted": fact.status.asserted,
        "negated": fact.status.negated,
        "modality": fact.status.modality,
        "attributed_to": fact.status.attributed_to,
        "qualifiers": dict(fact.qualifiers),
        "confidence": fact.confidence,
        "evidence": [*map(_evidence, fact.evidence)],
    }


def _node(node: Node) -> dict[str, Any]:
    return {"id": node.id, "name": node.name, "type": node.type}


def _evidence(evidence: Evidence) -> dict[str, Any]:
    return {
        "document": evidence.document,
        "start": evidence.start,
        "end": evidence.end,
        "page": evidence.page,
        "quote": evidence.quote,
        "predicate": evidence.predicate,
        "arguments": [*evidence.arguments],
        "extractors": [*evidence.extractors],
        "confidence": evidence.confidence,
        "links": [*map(asdict, evidence.links)],
    }
