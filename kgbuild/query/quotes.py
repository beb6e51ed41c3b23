"""Mark the words in each fact's quotes that state it. A span counts from its quote's start."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import TypeAlias

from kgbuild.identity.periods import DATES
from kgbuild.store import Store, listings
from kgbuild.store.mentions import StatementContext, StatementEnd, statements
from kgbuild.types.graph import Evidence, Fact, Mark, Node, Part, Qualifiers, apart

_CHUNK = 500
_SWAPPED: dict[Part, Part] = {"subject": "object", "object": "subject"}
Span: TypeAlias = tuple[int, int]
Spans: TypeAlias = Sequence[Span]

# An extractor supplies words such as "is" and "has" where the text has no verb.
_LONGEST_IMPLIED = 4
_WORDS = re.compile(r"(?<![\w'’])\w(?:.*\w)?", re.DOTALL)


def marked(store: Store, facts: Iterable[Fact]) -> Iterator[Fact]:
    """Fill in the fields of facts that only answers have, such as `marks`."""
    facts = iter(facts)
    while chunk := [*islice(facts, _CHUNK)]:
        stated = statements(store.db, (fact.id for fact in chunk))
        denied = listings.denied_elsewhere(store.db, (fact.id for fact in chunk))
        for fact in chunk:
            quotes = (_marked(fact, e, stated[fact.id, e.document, e.start]) for e in fact.evidence)
            yield replace(fact, evidence=tuple(quotes), denied_elsewhere=fact.id in denied)


def facts_by_id(store: Store, ids: Iterable[str]) -> dict[str, Fact]:
    """Give marked facts, in the order of their ids."""
    order = dict.fromkeys(ids)
    found = {fact.id: fact for fact in marked(store, store.facts(order))}
    return {each: found[each] for each in order if each in found}


def ends_of(fact: Fact, stated: StatementContext) -> tuple[StatementEnd, StatementEnd]:
    """Give the fact's subject and object, whichever way round the sentence has them."""
    one, other = stated.ends
    return (other, one) if one.entity == fact.object.id else (one, other)


def _marked(fact: Fact, evidence: Evidence, stated: StatementContext) -> Evidence:
    subject, target = ends_of(fact, stated)
    if evidence.marks:  # the statement's own, whose ends a symmetric fact may have swapped
        parts = {} if subject is stated.ends[0] else _SWAPPED
        marks = [m._replace(part=parts.get(m.part, m.part)) for m in evidence.marks]
    else:
        places = _places(fact.subject, subject, evidence), _places(fact.object, target, evidence)
        marks = marks_of(evidence, *places, stated.qualifiers)
    return replace(evidence, marks=tuple(marks), date=stated.date, qualifiers=stated.qualifiers)


def _places(node: Node, end: StatementEnd, evidence: Evidence) -> list[Span]:
    """Find where the quote mentions an end. Only the first mention of an unnamed one is stored."""
    first = bisect_left(end.mentions, [evidence.start])
    within = end.mentions[first : bisect_left(end.mentions, [evidence.end])]
    names = (end.name, node.name)
    within = within or [[k.start, k.end] for k in evidence.links if k.referent in names]
    offset, length = evidence.start, len(evidence.quote)
    spans = [(a - offset, min(b - offset, length)) for a, b in within if 0 <= a - offset < length]
    return spans or places_of(node.name, evidence)


def marks_of(evidence: Evidence, subjects: Spans, objects: Spans, said: Qualifiers) -> list[Mark]:
    """Mark a fact's parts in its quote. `subjects` and `objects` are each end's mentions there."""
    subject, target = _ends(evidence, subjects, objects)
    ends = [end for end in (subject, target) if end]
    hull = (min(ends)[0], max(end for _, end in ends)) if ends else (0, len(evidence.quote))
    named: tuple[tuple[Span | None, Part], ...] = ((subject, "subject"), (target, "object"))
    found = [(span, part) for span, part in named if span]
    if subject and target and _gap(subject, target) < 0:
        (inner, part), (outer, rest) = sorted(found, key=lambda end: end[0][1] - end[0][0])
        found = [(inner, part), *((span, rest) for span in _around(inner, outer, evidence.quote))]
    predicate = _located(evidence.predicate, evidence.quote, hull, ends)
    may_be_implied = all(len(word) <= _LONGEST_IMPLIED for word in evidence.predicate.split())
    if not may_be_implied or all(_gap(span, hull) < 0 for span in predicate):
        found += [(span, "predicate") for span in predicate]
    for key, value in said.items():
        if isinstance(value, str):
            words = value[:4] if key in DATES else value
            found += [(span, "qualifier") for span in _located(words, evidence.quote, hull, ())]
    offset = evidence.start
    return [*apart(Mark(start + offset, end + offset, part) for (start, end), part in found)]


def places_of(name: str, evidence: Evidence) -> list[Span]:
    """Find a name in the quote, or else the argument that is most like it."""
    if found := [*occurrences(name, evidence.quote)]:
        return found
    # A name is normalized, so only the starts of its words are sure to be as written.
    stems = [word[:4] for word in re.findall(r"\w{3,}", name.lower())]
    shared = {each: sum(stem in each.lower() for stem in stems) for each in evidence.arguments}
    best = max(shared, key=shared.__getitem__, default="")
    return [*occurrences(best, evidence.quote)] if shared.get(best) else []


def occurrences(words: str, text: str) -> Iterator[Span]:
    """Find each place where the text has these as whole words."""
    start = text.find(words) if words else -1
    while start >= 0:
        end = start + len(words)
        if not (text[start - 1 : start].isalnum() or text[end : end + 1].isalnum()):
            yield start, end
        start = text.find(words, end)


def _ends(evidence: Evidence, subjects: Spans, objects: Spans) -> tuple[Span | None, Span | None]:
    """Choose a mention of each end: one in the extractor's arguments, and then the closest two."""
    if len(subjects) == len(objects) == 1:
        return subjects[0], objects[0]
    arguments = [span for each in evidence.arguments for span in occurrences(each, evidence.quote)]

    def likeliest(mentions: Spans) -> Spans:
        inside = [m for m in mentions if any(a <= m[0] and m[1] <= b for a, b in arguments)]
        return inside or mentions

    subjects, objects = likeliest(subjects), likeliest(objects)
    if not subjects or not objects:
        return next(iter(subjects), None), next(iter(objects), None)
    pairs = ((one, other) for one in subjects for other in objects)
    return min(pairs, key=lambda pair: (_gap(*pair) < 0, abs(_gap(*pair))))


def _around(inner: Span, outer: Span, quote: str) -> Iterator[Span]:
    """Give what is left of "China's coast" when "China" is the other end."""
    for start, end in ((outer[0], inner[0]), (inner[1], outer[1])):
        if words := _WORDS.search(quote, start, end):
            yield words.span()


def _located(phrase: str, quote: str, near: Span, taken: Spans) -> list[Span]:
    """Find a phrase in one piece, or else each of its words, as in "hat … gekauft"."""

    def nearest(words: str) -> Span | None:
        free = (s for s in occurrences(words, quote) if all(_gap(s, t) >= 0 for t in taken))
        return min(free, key=lambda span: max(0, _gap(span, near)), default=None)

    if whole := nearest(phrase):
        return [whole]
    spans = [span for word in phrase.split() if (span := nearest(word))]
    return spans if len(spans) == len(phrase.split()) else []


def _gap(one: Span, other: Span) -> int:
    """Count the characters between two spans. It is negative if they overlap."""
    return max(one[0] - other[1], other[0] - one[1])
