"""Cite stored sentences: those that mention a name, and those around a quote."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice

from kgbuild.store import Store, mentions
from kgbuild.store.sentences import StoredSentence, between, sources, up_to
from kgbuild.store.sql import document_key
from kgbuild.types.graph import Evidence, Mark, apart

_REACH = 600  # characters on either side


def cited(store: Store, found: Iterable[tuple[StoredSentence, list[Mark]]]) -> Iterator[Evidence]:
    """Give each text its source and marks. They state no fact."""
    found = [*found]
    documents = sources(store.db, {sentence.key for sentence, _ in found})
    for (key, start, text, _), marks in found:
        source, end = documents[key], start + len(text)
        page = bisect_right(source.pages, start) or None
        inside = apart(mark for mark in marks if start <= mark.start and mark.end <= end)
        yield Evidence(source.name, start, end, text, "", (), (), 1, (), page, inside, source.date)


def sentences(store: Store, places: Iterable[mentions.Place], limit: int) -> list[Evidence]:
    """Give the sentence around each place, with the place marked."""
    found: dict[StoredSentence, list[Mark]] = {}
    for place in islice(places, 4 * limit):
        for sentence in up_to(store.db, place.key, place.start, 1):
            found.setdefault(sentence, [Mark(place.start, place.end, "subject")])
    return [*cited(store, islice(found.items(), limit))]


def sentences_with_both(store: Store, one: str, other: str, limit: int) -> list[Evidence]:
    """Find sentences that mention both of two entities, given by their ids."""
    others, found = defaultdict(list), {}
    for place in mentions.of_entity(store.db, other):
        others[place.key].append(Mark(place.start, place.end, "object"))
    for key, _, start, end in mentions.of_entity(store.db, one):
        for sentence in up_to(store.db, key, start, 1) if key in others else ():
            beside = [mark for mark in others[key] if sentence.start <= mark.start < sentence.end]
            if len(marks := apart([Mark(start, end, "subject"), *beside])) > 1:
                found[sentence] = [*marks]
    return [*cited(store, islice(found.items(), limit))]


def context(store: Store, text: str, evidence: Evidence) -> tuple[str, str]:
    """Give the text before and after a quote. It goes further back if the quote has a pronoun."""
    key, start, end = document_key(store.db, evidence.document), evidence.start, evidence.end
    before = up_to(store.db, key, start - 1, 3 if evidence.links else 1)
    first = min((each.start for each in before if each.end > start - _REACH), default=start)
    last = next((each.end for each in between(store.db, key, end, end + _REACH)), end)
    return text[first:start], text[end:last]
