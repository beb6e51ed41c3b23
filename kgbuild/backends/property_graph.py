"""The graph as labelled nodes and typed edges: the one shape that every Cypher engine gets."""

from collections.abc import Container, Iterable, Iterator, Mapping
from functools import lru_cache
from hashlib import blake2b
from typing import Any, NamedTuple, TypeAlias

from kgbuild.store import Changes, Store
from kgbuild.store.rejected import withheld
from kgbuild.types.graph import DEFAULT_CONFIDENCE, Bounds, Entity, Evidence, Fact

# Raise this when the shape changes, so that caches and servers are brought up to date.
LAYOUT = 5

CHUNK, DOCUMENT = "Chunk", "Document"
RELATED, CLAIMED, UNSURE = "RELATED", "CLAIMED", "UNSURE"
FROM_CHUNK, FROM_DOCUMENT = "FROM_CHUNK", "FROM_DOCUMENT"

Columns: TypeAlias = Mapping[str, type]

QUALIFIERS: Columns = {
    "role": str,
    "start": str,
    "end": str,
    "time": str,
    "place": str,
    "ended": bool,
    "future": bool,
    **dict.fromkeys(("office", "amount", "currency", "share", "about", "detail"), str),
    **dict.fromkeys(("first_seen", "last_seen", "ended_by"), str),
}
ENTITY_COLUMNS: Columns = {"id": str, "name": str, "aliases": list, "identifiers": list}
FACT_COLUMNS: Columns = {
    "id": str,
    "relation": str,
    "subject_id": str,  # tells an edge's direction in the Cypher that both engines share
    "confidence": float,
    "chunks": list,
    "quote": str,
    "document": str,
    "page": int,
    "attributed_to": str,
    **QUALIFIERS,
    **dict.fromkeys(Bounds._fields, str),
    "team": str,
}
_COLUMNS: dict[str, Columns] = {
    CHUNK: {"id": str, "text": str, "start": int, "end": int, "page": int},
    DOCUMENT: dict.fromkeys(("id", "path", "title", "date", "url", "language"), str),
    CLAIMED: {**FACT_COLUMNS, "negated": bool, "modality": str},
    FROM_CHUNK: {},
    FROM_DOCUMENT: {},
}


class Vertex(NamedTuple):
    label: str
    properties: dict[str, Any]  # without nulls


class Edge(NamedTuple):
    label: str
    properties: dict[str, Any]  # without nulls
    source: str
    target: str
    source_label: str
    target_label: str


Element: TypeAlias = Vertex | Edge


def columns(label: str) -> Columns:
    """Give every property that a node label or an edge type can have."""
    return ENTITY_COLUMNS if is_entity(label) else _COLUMNS.get(label, FACT_COLUMNS)


def is_entity(label: str) -> bool:
    return not label.isupper() and label not in (CHUNK, DOCUMENT)


def node_labels(store: Store) -> list[str]:
    return [*store.types(), CHUNK, DOCUMENT]


def fact_types(store: Store) -> list[str]:
    return [*store.relations(), RELATED, CLAIMED, UNSURE]


def short_hash(text: str) -> str:
    return blake2b(text.encode(), digest_size=8).hexdigest()


@lru_cache(maxsize=1 << 15)
def document_id(name: str) -> str:
    return "d" + short_hash(name)


def chunk_id(evidence: Evidence) -> str:
    return "c" + short_hash(f"{evidence.document}\0{evidence.start}\0{evidence.quote}")


def elements(
    store: Store, changes: Changes | None = None, min_confidence: float = 0
) -> Iterator[Element]:
    """Give the whole graph, or what `changes` names. Each comes once, and a node before its edges.

    Names are left out as by `exported_entities`.
    """
    for document in store.documents(changes.documents if changes else None, text=False):
        about = {key: getattr(document, key) for key in ("title", "date", "url", "language")}
        identity = {"id": document_id(document.name), "path": document.name}
        yield Vertex(DOCUMENT, identity | _present(about))
    hidden = withheld(store.db, False, min_confidence)
    entities = store.entities(changes.entities if changes else None, documents=False)
    yield from (vertex(entity) for entity in entities if entity.id not in hidden)
    facts = store.facts(changes.facts if changes else None, min_confidence=min_confidence)
    yield from _with_provenance(facts, store.relations())


def exported_entities(store: Store, asserted_only: bool, min_confidence: float) -> Iterator[Entity]:
    """Give the entities, without those that are left with no fact because of a rejection."""
    hidden = withheld(store.db, asserted_only, min_confidence)
    return (entity for entity in store.entities(documents=False) if entity.id not in hidden)


def vertex(entity: Entity) -> Vertex:
    names = {"id": entity.id, "name": entity.name, "aliases": [*entity.aliases]}
    return Vertex(entity.type, names | {"identifiers": identifiers(entity)})


def identifiers(entity: Entity) -> list[str]:
    """Spell each identifier like "wikidata:Q42", since a property cannot hold a map."""
    return [f"{scheme}:{value}" for scheme, value in sorted(entity.identifiers.items())]


def edge(fact: Fact, relations: Container[str] = (), chunks: Iterable[str] = ()) -> Edge:
    properties = {
        "id": fact.id,
        "relation": fact.relation,
        "subject_id": fact.subject.id,
        "confidence": float(fact.confidence),
        "chunks": [*chunks],
        "attributed_to": fact.status.attributed_to,
        **{key: value for key, value in fact.qualifiers.items() if value and key in QUALIFIERS},
        **(fact.bounds._asdict() if fact.bounds else {}),
        "team": fact.team,
    }
    if fact.evidence:
        surest = fact.surest
        properties |= {"quote": surest.quote, "document": surest.document, "page": surest.page}
    if fact.status.asserted:
        label = fact.relation if fact.relation in relations else RELATED
        label = label if fact.confidence >= DEFAULT_CONFIDENCE else UNSURE
    else:
        label = CLAIMED
        properties |= {"negated": fact.status.negated, "modality": fact.status.modality}
    subject, target = fact.subject, fact.object
    return Edge(label, _present(properties), subject.id, target.id, subject.type, target.type)


def _with_provenance(facts: Iterable[Fact], relations: Container[str]) -> Iterator[Element]:
    named_in: dict[str, tuple[str, ...]] = {}
    for fact in facts:
        cited = {chunk_id(evidence): evidence for evidence in fact.evidence}
        yield edge(fact, relations, cited)
        for chunk, evidence in cited.items():
            if chunk not in named_in:
                named_in[chunk] = ()
                span = _present(
                    {"start": evidence.start, "end": evidence.end, "page": evidence.page}
                )
                yield Vertex(CHUNK, {"id": chunk, "text": evidence.quote, **span})
                document = document_id(evidence.document)
                yield Edge(FROM_DOCUMENT, {}, chunk, document, CHUNK, DOCUMENT)
            for entity in (fact.subject, fact.object):
                if entity.id not in named_in[chunk]:
                    named_in[chunk] += (entity.id,)
                    yield Edge(FROM_CHUNK, {}, entity.id, chunk, entity.type, CHUNK)


def _present(properties: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in properties.items() if value is not None}
