"""Mark the words in each fact's quotes that state it."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

from kgbuild.query.marks import Span, marks_of, places_of
from kgbuild.store import Store, listings, mentions
from kgbuild.types.graph import Evidence, Fact, Node, Part

_CHUNK = 500
_SWAPPED: dict[Part, Part] = {"subject": "object", "object": "subject"}


def marked(store: Store, facts: Iterable[Fact]) -> Iterator[Fact]:
    """Fill in the fields of facts that only answers have, such as `marks`."""
    facts = iter(facts)
    while chunk := [*islice(facts, _CHUNK)]:
        stated = mentions.statements(store.db, (fact.id for fact in chunk))
        denied = listings.denied_elsewhere(store.db, (fact.id for fact in chunk))
        for fact in chunk:
            quotes = (_marked(fact, e, stated[fact.id, e.document, e.start]) for e in fact.evidence)
            yield replace(fact, evidence=tuple(quotes), denied_elsewhere=fact.id in denied)


def facts_by_id(store: Store, ids: Iterable[str]) -> dict[str, Fact]:
    return {fact.id: fact for fact in marked(store, store.facts(set(ids)))}


def ends_of(
    fact: Fact, stated: mentions.StatementContext
) -> tuple[mentions.StatementEnd, mentions.StatementEnd]:
    """Give the fact's subject and object, whichever way round the sentence has them."""
    one, other = stated.ends
    return (other, one) if one.entity == fact.object.id else (one, other)


def _marked(fact: Fact, evidence: Evidence, stated: mentions.StatementContext) -> Evidence:
    subject, target = ends_of(fact, stated)
    if evidence.marks:  # the statement's own, whose ends a symmetric fact may have swapped
        parts = {} if subject is stated.ends[0] else _SWAPPED
        marks = tuple(m._replace(part=parts.get(m.part, m.part)) for m in evidence.marks)
    else:
        places = _places(fact.subject, subject, evidence), _places(fact.object, target, evidence)
        marks = marks_of(evidence, *places, stated.qualifiers)
    return replace(evidence, marks=marks, date=stated.date, qualifiers=stated.qualifiers)


def _places(node: Node, end: mentions.StatementEnd, evidence: Evidence) -> list[Span]:
    """Find where the quote mentions an end. Only the first mention of an unnamed one is stored."""
    first = bisect_left(end.mentions, [evidence.start])
    within = end.mentions[first : bisect_left(end.mentions, [evidence.end])]
    names = (end.name, node.name)
    within = within or [[k.start, k.end] for k in evidence.links if k.referent in names]
    offset, length = evidence.start, len(evidence.quote)
    spans = [(a - offset, min(b - offset, length)) for a, b in within if 0 <= a - offset < length]
    return spans or places_of(node.name, evidence)
