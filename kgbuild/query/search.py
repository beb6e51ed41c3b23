"""Answer `find` and `said`, which give the documents' own sentences."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice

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
    return Answer(Hit, (Hit(*_place(quote), ids) for quote, ids in pairs), entity, None)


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
    every = [*sentences.quotations(store.db, speaker.id)]
    if not every:
        return Answer(Quotation, [], speaker, reasons.no_quotations(store, speaker))
    terms, topic = Terms(store.db, about or ""), _mentions_of(store, about)
    wanted, attributions = [], []
    for quote, attribution in every:
        marks = [mark for mark in topic[quote.key] if quote.start <= mark.start < quote.end]
        if about and not marks:
            own = sentences.between(store.db, quote.key, quote.start, quote.end)
            words = " ".join(f"{each.text} {each.implied}" for each in own)
            if not 0 < len(terms) == terms.count_in(words):
                continue
        marks += terms.marks(quote.text, quote.start) if about else ()
        wanted.append((quote, [Mark(*attribution.speaker, "subject"), *marks]))
        attributions.append((speaker.name, attribution.direct, attribution.confidence))
    pairs = zip(passages.cited(store, wanted), attributions, strict=True)
    if rows := [Quotation(*_place(quote), *attribution) for quote, attribution in pairs]:
        return Answer(Quotation, rows, speaker, None)
    # What was said in an article on the matter may be about it, though in other words.
    articles = {each.key for each in sentences.matching(store.db, terms.query(), speaker.id)}
    near = islice((quote for quote, _ in every if quote.key in articles), _SHOWN)
    reason = f'No quotation of {speaker.name} has "{about}". In all there are {len(every):,}.'
    return Answer(Quotation, [], speaker, NoAnswer(reason, [], _marked(store, terms, near)))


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


def _place(at: Evidence) -> tuple[str, str, int, int, int | None, str | None, tuple[Mark, ...]]:
    return at.quote, at.document, at.start, at.end, at.page, at.date, at.marks
