"""Answer `find` and `said`, which give the documents' own sentences."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import Any

import orjson

from kgbuild.errors import NameLookupError
from kgbuild.query import passages, reasons
from kgbuild.query.answer import Answer
from kgbuild.query.terms import Terms
from kgbuild.store import Store, mentions, sentences
from kgbuild.store.sentences import StoredSentence
from kgbuild.types.answers import Hit, NoAnswer, Quotation
from kgbuild.types.graph import Evidence, Mark, Node

_SHOWN = 5
_OWN = "{text implied}:"  # the columns of the index that are about one sentence


def find(store: Store, words: str, entity: Node | None, limit: int | None) -> Answer[Hit]:
    terms = Terms(store.db, words)
    every, some = terms.query(), terms.query("OR")
    # A headline may supply words that its sentences take for granted.
    queries = (f"{_OWN}{every}", f"{every} AND {_OWN}{some} NOT {_OWN}{every}")[: len(terms)]
    found = [*islice(chain(*(_matching(store, query, entity) for query in queries)), limit)]
    if not found:
        where = f" that mentions {entity.name}" if entity else ""
        reason = f"No sentence{where} has {'all those words' if len(terms) > 1 else 'that word'}."
        near = islice(_matching(store, f"{_OWN}{some}", entity), _SHOWN)
        return Answer(Hit, [], entity, NoAnswer(reason, [], _marked(store, terms, near)))
    pairs = zip(_marked(store, terms, found), facts_of(store, found), strict=True)
    return Answer(Hit, (Hit(**_fields(quote), facts=ids) for quote, ids in pairs), entity, None)


def with_terms(store: Store, terms: Terms, entity: Node | None) -> Iterator[StoredSentence]:
    return sentences.matching(store.db, f"{_OWN}{terms.query()}", entity.id if entity else None)


def facts_of(store: Store, found: list[StoredSentence]) -> Iterator[tuple[str, ...]]:
    """Give the ids of the facts that each sentence states."""
    stated = sentences.facts_in(store.db, {sentence.key for sentence in found})
    for each in found:
        own = (
            fact for start, end, fact in stated[each.key] if start < each.end and each.start < end
        )
        yield tuple(dict.fromkeys(own))


def said(store: Store, speaker: Node, about: str | None) -> Answer[Quotation]:
    terms, topic = Terms(store.db, about or ""), _mentions_of(store, about)
    every, wanted = [], []
    for key, start, end, named, direct, confidence, text in sentences.quotations(
        store.db, speaker.id
    ):
        of_topic = [mark for mark in topic[key] if start <= mark.start < end]
        own = Mark(*orjson.loads(named), "subject")  # type: ignore[call-arg, misc]
        marks = [own, *of_topic, *(terms.marks(text, start) if about else ())]
        every.append(((StoredSentence(key, start, text, ""), marks), bool(direct), confidence))
        implied = (each.implied for each in sentences.between(store.db, key, start, end) if about)
        if not about or of_topic or 0 < len(terms) == terms.count_in(" ".join((text, *implied))):
            wanted.append(every[-1])
    quotes = passages.cited(store, (row[0] for row in wanted))
    rows = [
        Quotation(**_fields(quote), speaker=speaker.name, direct=direct, confidence=confidence)
        for quote, (_, direct, confidence) in zip(quotes, wanted, strict=True)
    ]
    if rows:
        return Answer(Quotation, rows, speaker, None)
    if not every:
        return Answer(Quotation, [], speaker, reasons.no_quotations(store, speaker))
    # What was said in an article on the matter may be about it, though in other words.
    articles = sentences.matching(store.db, terms.query(), speaker.id)
    keys = {sentence.key for sentence in articles} | {key for key in topic if topic[key]}
    near = sorted((row[0] for row in every if row[0][0].key in keys), key=lambda row: -len(row[1]))
    reason = (
        f'No quotation of {speaker.name} has "{about}". Without --about, there are {len(every):,}.'
    )
    return Answer(
        Quotation, [], speaker, NoAnswer(reason, [], [*passages.cited(store, near[:_SHOWN])])
    )


def _matching(store: Store, query: str, entity: Node | None) -> Iterator[StoredSentence]:
    found = sentences.matching(store.db, query, entity.id if entity else None)
    places = _mentions_of(store, entity.id if entity else None)
    for each in found:
        if not entity or any(each.start <= mark.start < each.end for mark in places[each.key]):
            yield each


def _mentions_of(store: Store, name: str | None) -> dict[int, list[Mark]]:
    """Find where each document mentions the entity with this name, if there is one."""
    found = defaultdict(list)
    with suppress(NameLookupError):
        entity = store.find(name) if name else None
        for key, _, start, end in mentions.of_entity(store.db, entity.id) if entity else ():
            found[key].append(Mark(start, end, "match"))
    return found


def _marked(store: Store, terms: Terms, found: Iterable[StoredSentence]) -> list[Evidence]:
    return [*passages.cited(store, ((each, terms.marks(each.text, each.start)) for each in found))]


def _fields(quote: Evidence) -> dict[str, Any]:
    names = ("quote", "document", "start", "end", "page", "date", "marks")
    return {name: getattr(quote, name) for name in names}
