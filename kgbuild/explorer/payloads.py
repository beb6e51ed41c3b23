"""The JSON that the pages read, whether it comes from the server or lies in an exported file."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, TypeAlias

from kgbuild.corrections.review import ReviewItem
from kgbuild.query.records import fact_record, node_record, record
from kgbuild.store import Counts
from kgbuild.types.answers import Explanation, Passage, Resolution
from kgbuild.types.document import Document
from kgbuild.types.graph import DEFAULT_CONFIDENCE, Entity, Evidence, Fact, Node

Json: TypeAlias = dict[str, Any]

STATUS: Json = {"default_confidence": DEFAULT_CONFIDENCE}
PROMINENT = 150  # enough for the first page to have some of each type


def overview(title: str, counts: Counts, prominent: Iterable[tuple[Node, int]]) -> Json:
    return {
        "title": title,
        "counts": record(counts),
        "prominent": [node_record(each) | {"documents": count} for each, count in prominent],
    }


def match(entity: Entity) -> Json:
    """Shape a search result. Namesakes look alike, so each says where it is mentioned."""
    first = next(iter(entity.documents), None)
    return node_record(entity) | {"documents": len(entity.documents), "first_document": first}


def entity(entity: Entity, facts: Iterable[Fact]) -> Json:
    return record(entity) | {"facts": [*map(fact, facts)]}


def fact(fact: Fact) -> Json:
    shape = fact_record(fact)
    del shape["evidence"]
    return shape | {"bounds": fact.bounds and fact.bounds._asdict()}


def explanation(why: Explanation) -> Json:
    return fact(why.fact) | {
        "passages": [*map(passage, why.passages)],
        "disputed_by": [*map(fact, why.disputed_by)],
        "confirmed_by": why.confirmed_by,
    }


def bare(evidence: Evidence, source: Document) -> Passage:
    """Make a passage of one sentence, without its neighbours."""
    resolved = tuple(
        Resolution(link.mention, link.referent, link.kind, link.confidence, None, None)
        for link in evidence.links
    )
    quote = replace(evidence, document=source.name, date=source.date)
    return Passage(quote, "", "", resolved, source.title, source.url)


def passage(passage: Passage) -> Json:
    """Shape a passage. Its quote is cut at the marks, as JavaScript does not count code points."""
    shape, evidence = record(passage), passage.evidence
    kept = ("document", "date", "page", "start", "end", "extractors", "confidence")
    quote = shape.pop("evidence")
    pieces = [{"text": text, "part": part} for text, part in evidence.pieces()]
    return {key: quote[key] for key in kept} | {"quote": pieces, **shape}


def review_item(item: ReviewItem, facts: Mapping[str, Fact]) -> Json:
    shape: Json = record(item)
    return shape | {"facts": [fact(facts[each]) for each in item.facts if each in facts]}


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
