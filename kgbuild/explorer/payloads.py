"""The JSON that the pages read, whether it comes from the server or lies in an exported file."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, TypeAlias

from kgbuild.query.filters import moment
from kgbuild.query.records import fact_record, node_record, record
from kgbuild.query.search import sentences
from kgbuild.store import Counts, Store, listings, mentions
from kgbuild.store.sentences import between, facts_in
from kgbuild.store.sql import document_key
from kgbuild.types.answers import Explanation, NoAnswer, Passage, Resolution
from kgbuild.types.document import Document
from kgbuild.types.graph import DEFAULT_CONFIDENCE, Entity, Evidence, Fact, Node

Json: TypeAlias = dict[str, Any]

STATUS: Json = {"default_confidence": DEFAULT_CONFIDENCE}
PROMINENT = 150  # enough for the first page to have some of each type
PART = 30_000  # characters of a long document that are shown at once


def overview(title: str, counts: Counts, named: int, prominent: Iterable[tuple[Node, int]]) -> Json:
    return {
        "title": title,
        "counts": record(counts) | {"named": named},
        "prominent": [node_record(each) | {"documents": count} for each, count in prominent],
    }


def match(store: Store, entity: Entity) -> Json:
    """Shape a search result. Namesakes look alike, so each comes with a sentence."""
    first = next(iter(mentioned(store, entity.id, entity.documents[:1], 1)), None)
    return node_record(entity) | {"documents": len(entity.documents), "first": first}


def mentioned(store: Store, entity: str, documents: Iterable[str], most: int) -> list[Json]:
    """Give the first sentences of each document that mention an entity."""
    each = ((place for _, place in mentions.in_document(store.db, d, entity)) for d in documents)
    return quotes(store, [quote for places in each for quote in sentences(store, places, most)])


def headline(source: Document) -> Json:
    return {"document": source.name, "title": source.title, "date": source.date, "url": source.url}


def document(store: Store, source: Document, at: int) -> Json:
    """Shape the part of a document around an offset, with its mentions and its facts' sentences."""
    start = max(0, min(at - PART // 2, len(source.text) - PART))
    part = range(start, start + PART)
    own = between(store.db, document_key(store.db, source.name), start, part.stop)
    stated = [(s.start, s.end, ids) for s, ids in zip(own, facts_in(store.db, own), strict=True)]
    places = mentions.in_document(store.db, source.name, None)
    named = [(place.start, place.end, id) for id, place in places if place.start in part]
    text = {"start": start, "length": len(source.text), "text": source.text[start : part.stop]}
    cited = board(store, {id for *_, id in named}, {id for *_, ids in stated for id in ids})
    return headline(source) | text | cited | {"mentions": named, "sentences": stated}


def board(store: Store, entity_ids: Iterable[str], fact_ids: Iterable[str]) -> Json:
    """Shape those of these entities and facts that the graph has."""
    nodes = [*map(node_record, store.entities(entity_ids, documents=False))]
    return {"entities": nodes, "facts": facts(store, store.facts(fact_ids, evidence=False))}


def facts(store: Store, found: Iterable[Fact]) -> list[Json]:
    """Shape facts without their evidence, but with what it takes to date them and word them."""
    found, shapes = [*found], []
    told = listings.first_statements(store.db, (fact.id for fact in found))
    for fact in found:
        reported, language, written = told.get(fact.id, (None, None, None))
        shape, dated = fact_record(fact), moment(fact, reported)
        del shape["evidence"]
        shape.update(date=dated.date, dated_by=dated.dated_by, language=language, written=written)
        shapes.append(shape | {"bounds": fact.bounds and fact.bounds._asdict()})
    return shapes


def explanation(store: Store, why: Explanation) -> Json:
    fact, *rivals = facts(store, (why.fact, *why.disputed_by))
    passages = [*map(passage, why.passages)]
    return fact | {"passages": passages, "disputed_by": rivals, "confirmed_by": why.confirmed_by}


def answer(store: Store, rows: list[Json], why: NoAnswer | None) -> Json:
    near = quotes(store, why.mentions if why else [])
    return {"rows": rows, "reason": why and why.reason, "near": near}


def quotes(store: Store, found: list[Evidence]) -> list[Json]:
    sources = {d.name: d for d in store.documents({each.document for each in found}, text=False)}
    return [passage(bare(each, sources[each.document])) for each in found]


def bare(evidence: Evidence, source: Document) -> Passage:
    """Make a passage of one sentence, without its neighbours or its extractors."""
    resolved = tuple(
        Resolution(link.mention, link.referent, link.kind, link.confidence, None, None)
        for link in evidence.links
    )
    quote = replace(evidence, document=source.name, date=source.date, extractors=())
    return Passage(quote, "", "", resolved, source.title, source.url)


def passage(passage: Passage) -> Json:
    """Shape a passage. Its quote is cut at the marks, as JavaScript does not count code points."""
    shape, evidence = record(passage), passage.evidence
    kept = ("document", "date", "page", "start", "end", "extractors", "confidence")
    quote = shape.pop("evidence")
    pieces = [{"text": text, "part": part} for text, part in evidence.pieces()]
    return {key: quote[key] for key in kept} | {"quote": pieces, **shape}


def colleague(row: Mapping[str, Any], facts: Mapping[str, Fact]) -> Json:
    """Shape a row of `Questions.colleague_rows`. `facts` must hold the colleague's jobs."""
    theirs, own = (sorted(job["fact"] for job in row[side]) for side in ("theirs", "own"))
    posts = (facts[job].qualifiers for job in theirs if row["organization"])
    return {
        "id": row["colleague_id"],
        "name": row["colleague"],
        "organization": row["organization"],
        "roles": sorted(
            {role for post in posts if (role := post.get("role") or post.get("office"))}
        ),
        "basis": row["basis"],
        "last_seen": max(str(facts[job].qualifiers.get("last_seen", "")) for job in theirs),
        "confidence": row["confidence"],
        "facts": [*dict.fromkeys(theirs + own)],
    }
