"""The graph as labelled nodes and typed edges: the one shape that every Cypher engine gets."""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from hashlib import blake2b
from itertools import groupby, pairwise
from operator import itemgetter
from typing import Any, NamedTuple, TypeAlias

from kgbuild.identity.facts import DECIMALS
from kgbuild.store import Changes, Store
from kgbuild.store.mentions import citations
from kgbuild.store.overrides import ends_of_rejected, withheld
from kgbuild.types.graph import DEFAULT_CONFIDENCE, Bounds, Entity, Fact

# Raise this when the shape changes, so that caches and servers are brought up to date.
LAYOUT = 7

CHUNK, DOCUMENT = "Chunk", "Document"
RELATED, CLAIMED, UNSURE = "RELATED", "CLAIMED", "UNSURE"
LINKS = FROM_CHUNK, FROM_DOCUMENT, NEXT_CHUNK = "FROM_CHUNK", "FROM_DOCUMENT", "NEXT_CHUNK"

Columns: TypeAlias = Mapping[str, type]
# The negated confidence, so that the surest sorts first, and the document, start, quote and page.
_Citation: TypeAlias = tuple[float, str, int, str, int | None]

QUALIFIERS: Columns = {
    **dict.fromkeys(("role", "start", "end", "time", "place"), str),
    **dict.fromkeys(("ended", "future"), bool),
    **dict.fromkeys(("office", "amount", "currency", "share", "about", "detail"), str),
    **dict.fromkeys(("first_seen", "last_seen", "ended_by", "added_by"), str),
}
ENTITY_COLUMNS: Columns = {"id": str, "name": str, "aliases": list, "identifiers": list}
_FACT: Columns = {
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
}
_PERIOD: Columns = dict.fromkeys((*Bounds._fields, "team"), str)
_COLUMNS: dict[str, Columns] = {
    CHUNK: {"id": str, "text": str, "index": int, "start": int, "end": int, "page": int},
    DOCUMENT: dict.fromkeys(("id", "path", "title", "date", "url", "language"), str),
    RELATED: _FACT,
    CLAIMED: {**_FACT, "negated": bool, "modality": str},
    **{link: {} for link in LINKS},
}
_DETAILS = {*_COLUMNS[CLAIMED], *_PERIOD}
_PATHS = "MATCH (:Chunk {id: wanted})-[:FROM_DOCUMENT]->(d:Document) RETURN d.path"
_CHUNKS = "MATCH (:Document {id: wanted})<-[:FROM_DOCUMENT]-(c:Chunk) RETURN c.id"


class Element(NamedTuple):
    """A node, or with `ends`, an edge."""

    label: str
    properties: dict[str, Any]  # without nulls
    ends: tuple[str, ...] = ()  # the ids of its source and its target
    between: tuple[str, ...] = ()  # their labels

    @property
    def key(self) -> Any:
        """A node's id, or an edge's type, the ids of its ends and its own id."""
        own = self.properties.get("id")
        return (self.label, *self.ends, own) if self.ends else own


def columns(label: str) -> Columns:
    """Give every property that a node label or an edge type can have."""
    return ENTITY_COLUMNS if is_entity(label) else _COLUMNS.get(label, {**_FACT, **_PERIOD})


def is_entity(label: str) -> bool:
    return not label.isupper() and label not in (CHUNK, DOCUMENT)


def node_labels(store: Store) -> list[str]:
    return [*store.types(), CHUNK, DOCUMENT]


def fact_types(store: Store) -> list[str]:
    return [*store.relations(), RELATED, CLAIMED, UNSURE]


def short_hash(text: str) -> str:
    return blake2b(text.encode(), digest_size=8).hexdigest()


def document_id(name: str) -> str:
    return "d" + short_hash(name)


def chunk_id(document: str, start: int, quote: str) -> str:
    return "c" + short_hash(f"{document}\0{start}\0{quote}")


def elements(store: Store, min_confidence: float = 0) -> Iterator[Element]:
    """Give the whole graph. A node comes before its edges."""
    yield from map(vertex, exported_entities(store, False, min_confidence))
    cited: dict[str, list[_Citation]] = {}  # which saves reading them again by fact
    yield from _sources(store, None, min_confidence, cited)
    relations = store.relations()
    for fact in store.facts(min_confidence=min_confidence, evidence=False):
        yield edge(fact, relations, cited.pop(fact.id, []))


def are_few(changes: Changes) -> bool:
    """Tell whether a copy catches up sooner by these changes than from the whole graph."""
    return len(changes.entities) + len(changes.facts) <= 50_000


def changed_elements(
    store: Store, changes: Changes, before: list[Any], ask: Callable[[set[str], str], list[Any]]
) -> tuple[list[Element], set[str], set[str]]:
    """Give what a copy needs to catch up, and the ids of the chunks and other nodes it replaces.

    `before` has the ends and the chunks that the changed facts have in the copy. `ask` runs Cypher
    there for each `wanted` id. A document's chunks and links are replaced together.
    """
    facts, relations = [*store.facts(changes.facts)], store.relations()
    edges = [edge(fact, relations) for fact in facts]
    old = {(end, chunk) for *ends, chunks in before for end in ends for chunk in chunks}
    new = {(end, chunk) for e in edges for end in e.ends for chunk in e.properties["chunks"]}
    gained, lost = {chunk for _, chunk in new - old}, {chunk for _, chunk in old - new}
    documents = {*changes.documents, *(path for (path,) in ask(lost, _PATHS) if path)}
    places = ((e.document, e.start, e.quote) for fact in facts for e in fact.evidence)
    documents |= {place[0] for place in places if chunk_id(*place) in gained}
    # A rejection can withhold a name that has not changed itself, and its undoing bring one back.
    entities = {*changes.entities, *ends_of_rejected(store.db), *(end for end, _ in new - old)}
    nodes = map(vertex, exported_entities(store, False, 0, entities))
    sources = {*map(document_id, documents)}
    chunks = {chunk for (chunk,) in ask(sources, _CHUNKS)}
    return [*nodes, *edges, *_sources(store, documents, 0, {})], chunks, entities | sources


def exported_entities(
    store: Store, asserted_only: bool, min_confidence: float, ids: Iterable[str] | None = None
) -> Iterator[Entity]:
    """Give the entities, without those that are left with no fact because of a rejection."""
    hidden = withheld(store.db, asserted_only, min_confidence)
    return (entity for entity in store.entities(ids, documents=False) if entity.id not in hidden)


def vertex(entity: Entity) -> Element:
    names = {"id": entity.id, "name": entity.name, "aliases": [*entity.aliases]}
    return Element(entity.type, names | {"identifiers": identifiers(entity)})


def identifiers(entity: Entity) -> list[str]:
    """Spell each identifier like "wikidata:Q42", since a property cannot hold a map."""
    return [f"{scheme}:{value}" for scheme, value in sorted(entity.identifiers.items())]


def details(fact: Fact) -> dict[str, Any]:
    """Give what a fact has of a speaker, a modality, qualifiers, bounds and a team."""
    status, bounds = fact.status, fact.bounds._asdict() if fact.bounds else {}
    found = {"negated": status.negated, "modality": status.modality, **fact.qualifiers, **bounds}
    found |= {"attributed_to": status.attributed_to, "team": fact.team}
    return {key: value for key, value in found.items() if value and key in _DETAILS}


def edge(fact: Fact, relations: Container[str] = (), cited: Iterable[_Citation] = ()) -> Element:
    """Give a fact's edge. `cited` stands in for its evidence, if it was read without that."""
    subject, target, label = fact.subject, fact.object, fact.relation
    own = ((-e.confidence, e.document, e.start, e.quote, e.page) for e in fact.evidence)
    cited = sorted(cited or own)
    properties = {"id": fact.id, "relation": label, "subject_id": subject.id, **details(fact)}
    properties["confidence"] = float(fact.confidence)
    properties["chunks"] = [*dict.fromkeys([chunk_id(*each[1:4]) for each in cited])]
    for _, document, _, quote, page in cited[:1]:
        properties |= _present(quote=quote, document=document, page=page)
    if not fact.status.asserted:
        label, properties["negated"] = CLAIMED, fact.status.negated
    elif fact.confidence < DEFAULT_CONFIDENCE:
        label = UNSURE
    elif label not in relations:
        label = RELATED
    return Element(label, properties, (subject.id, target.id), (subject.type, target.type))


def _sources(store: Store, names: set[str] | None, least: float, cited: Any) -> Iterator[Element]:
    """Give these documents or all, their chunks and the links, and note each fact's citations."""
    for document in store.documents(names, text=False):
        about = {key: getattr(document, key) for key in ("title", "date", "url", "language")}
        source, chunks = document_id(document.name), []
        yield Element(DOCUMENT, _present(id=source, path=document.name, **about))
        rows = citations(store.db, document.name, least)
        for index, ((start, text), own) in enumerate(groupby(rows, itemgetter(0, 1))):
            stated = [*own]
            chunks.append(chunk := chunk_id(document.name, start, text))
            place = _present(index=index, start=start, end=stated[0][2], page=stated[0][3])
            yield Element(CHUNK, {"id": chunk, "text": text, **place})
            yield Element(FROM_DOCUMENT, {}, (chunk, source), (CHUNK, DOCUMENT))
            for end, kind in dict.fromkeys(end for row in stated for end in (row[4:6], row[6:8])):
                yield Element(FROM_CHUNK, {}, (end, chunk), (kind, CHUNK))
            for *_, fact, confidence in stated:
                citation = -round(confidence, DECIMALS), document.name, start, text, stated[0][3]
                cited.setdefault(fact, []).append(citation)
        yield from (Element(NEXT_CHUNK, {}, pair, (CHUNK, CHUNK)) for pair in pairwise(chunks))


def _present(**properties: Any) -> dict[str, Any]:
    return {key: value for key, value in properties.items() if value is not None}
