"""The graph as labelled nodes and typed edges: the one shape that every Cypher engine gets."""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from functools import lru_cache
from hashlib import blake2b
from itertools import groupby, pairwise
from operator import itemgetter
from typing import Any, NamedTuple, TypeAlias

from kgbuild.store import Changes, Store
from kgbuild.store.mentions import citations
from kgbuild.store.overrides import ends_of_rejected, withheld
from kgbuild.types.graph import DEFAULT_CONFIDENCE, Bounds, Entity, Evidence, Fact

# Raise this when the shape changes, so that caches and servers are brought up to date.
LAYOUT = 7

CHUNK, DOCUMENT = "Chunk", "Document"
RELATED, CLAIMED, UNSURE = "RELATED", "CLAIMED", "UNSURE"
LINKS = FROM_CHUNK, FROM_DOCUMENT, NEXT_CHUNK = "FROM_CHUNK", "FROM_DOCUMENT", "NEXT_CHUNK"

Columns: TypeAlias = Mapping[str, type]

QUALIFIERS: Columns = {
    **dict.fromkeys(("role", "start", "end", "time", "place"), str),
    **dict.fromkeys(("ended", "future"), bool),
    **dict.fromkeys(("office", "amount", "currency", "share", "about", "detail"), str),
    **dict.fromkeys(("first_seen", "last_seen", "ended_by", "added_by"), str),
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
    CHUNK: {"id": str, "text": str, "index": int, "start": int, "end": int, "page": int},
    DOCUMENT: dict.fromkeys(("id", "path", "title", "date", "url", "language"), str),
    CLAIMED: {**FACT_COLUMNS, "negated": bool, "modality": str},
    **{link: {} for link in LINKS},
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


def chunk_id(document: str, start: int, quote: str) -> str:
    return "c" + short_hash(f"{document}\0{start}\0{quote}")


def cited(fact: Fact) -> dict[str, Evidence]:
    """Give a fact's evidence by the id of its chunk."""
    return {chunk_id(each.document, each.start, each.quote): each for each in fact.evidence}


def elements(store: Store, min_confidence: float = 0) -> Iterator[Element]:
    """Give the whole graph. A node comes before its edges."""
    yield from map(vertex, exported_entities(store, False, min_confidence))
    relations = store.relations()
    yield from (edge(fact, relations) for fact in store.facts(min_confidence=min_confidence))
    yield from _sources(store, None, min_confidence)


def changed_elements(
    store: Store,
    changes: Changes,
    before: Iterable[tuple[str, str, list[str]]],
    paths: Callable[[set[str]], Iterable[str]],
) -> tuple[list[Element], Changes]:
    """Give the part of the graph that a copy must replace to catch up, and what that part covers.

    `before` has the ends and the chunks that the changed facts have in the copy, and `paths` asks
    it for the documents of some chunks. A document's chunks and links are replaced together.
    """
    facts, relations = [*store.facts(changes.facts)], store.relations()
    edges = [edge(fact, relations) for fact in facts]
    after = [(each.source, each.target, each.properties["chunks"]) for each in edges]
    old, new = (
        {(end, chunk) for *ends, chunks in side for end in ends for chunk in chunks}
        for side in (before, after)
    )
    gained = {chunk for _, chunk in new - old}
    documents = changes.documents.union(
        paths({chunk for _, chunk in old - new}),
        (e.document for fact in facts for chunk, e in cited(fact).items() if chunk in gained),
    )
    # A rejection can withhold a name that has not changed itself, and its undoing bring one back.
    entities = changes.entities.union(ends_of_rejected(store.db), (end for end, _ in new - old))
    nodes = map(vertex, exported_entities(store, False, 0, entities))
    covered = Changes(documents, entities, changes.facts)
    return [*nodes, *edges, *_sources(store, documents, 0)], covered


def exported_entities(
    store: Store, asserted_only: bool, min_confidence: float, ids: Iterable[str] | None = None
) -> Iterator[Entity]:
    """Give the entities, without those that are left with no fact because of a rejection."""
    hidden = withheld(store.db, asserted_only, min_confidence)
    return (entity for entity in store.entities(ids, documents=False) if entity.id not in hidden)


def vertex(entity: Entity) -> Vertex:
    names = {"id": entity.id, "name": entity.name, "aliases": [*entity.aliases]}
    return Vertex(entity.type, names | {"identifiers": identifiers(entity)})


def identifiers(entity: Entity) -> list[str]:
    """Spell each identifier like "wikidata:Q42", since a property cannot hold a map."""
    return [f"{scheme}:{value}" for scheme, value in sorted(entity.identifiers.items())]


def details(fact: Fact) -> dict[str, Any]:
    """Give what a fact has of a speaker, a modality, qualifiers, bounds and a team."""
    status, bounds = fact.status, fact.bounds._asdict() if fact.bounds else {}
    found = {"negated": status.negated, "modality": status.modality, **fact.qualifiers, **bounds}
    found |= {"attributed_to": status.attributed_to, "team": fact.team}
    return {key: value for key, value in found.items() if value and key in _COLUMNS[CLAIMED]}


def edge(fact: Fact, relations: Container[str] = ()) -> Edge:
    subject, target, label = fact.subject, fact.object, fact.relation
    properties = {"id": fact.id, "relation": label, "subject_id": subject.id, **details(fact)}
    properties |= {"confidence": float(fact.confidence), "chunks": [*cited(fact)]}
    if fact.evidence:
        surest = fact.surest
        properties |= {"quote": surest.quote, "document": surest.document, "page": surest.page}
    if not fact.status.asserted:
        label, properties["negated"] = CLAIMED, fact.status.negated
    elif fact.confidence < DEFAULT_CONFIDENCE:
        label = UNSURE
    elif label not in relations:
        label = RELATED
    return Edge(label, _present(properties), subject.id, target.id, subject.type, target.type)


def _sources(store: Store, names: frozenset[str] | None, least: float) -> Iterator[Element]:
    """Give these documents or all, with their chunks in order and the links to those."""
    for document in store.documents(names, text=False):
        about = {key: getattr(document, key) for key in ("title", "date", "url", "language")}
        source, chunks = document_id(document.name), []
        yield Vertex(DOCUMENT, {"id": source, "path": document.name} | _present(about))
        rows = citations(store.db, document.name, least)
        for index, ((start, text), own) in enumerate(groupby(rows, itemgetter(0, 1))):
            stated = [*own]
            chunks.append(chunk := chunk_id(document.name, start, text))
            place = {"index": index, "start": start, "end": stated[0][2], "page": stated[0][3]}
            yield Vertex(CHUNK, {"id": chunk, "text": text} | _present(place))
            yield Edge(FROM_DOCUMENT, {}, chunk, source, CHUNK, DOCUMENT)
            ends = dict(end for row in stated for end in (row[4:6], row[6:]))
            yield from (Edge(FROM_CHUNK, {}, end, chunk, kind, CHUNK) for end, kind in ends.items())
        yield from (Edge(NEXT_CHUNK, {}, *pair, CHUNK, CHUNK) for pair in pairwise(chunks))


def _present(properties: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in properties.items() if value is not None}
