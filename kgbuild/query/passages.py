"""Cut sentences out of the stored texts: those that mention a name, and a quote's context."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from itertools import islice

from kgbuild.store import Store, mentions
from kgbuild.types.document import Document
from kgbuild.types.graph import Evidence, Mark

_REACH = 300  # characters on either side
# Only cited sentences are stored, so others are cut by eye. "Dr." and "J." end none.
_BREAK = re.compile(
    r"""(?: (?<=[^\s.]{4}[.!?]) | (?<=\b[a-zåäöü]{3}\.) | (?<=\b[a-zåäöü]{2}\.)
          | (?<=[.!?]["”“’»]) ) \s+ (?![\sa-zåäöü\d])
        | \n\s*\n\s*
        | \n(?=[^\n]{100}) | (?<=[^\n]{100})\n  # beside a line that no margin has wrapped""",
    re.VERBOSE,
)


def sentences(store: Store, places: Iterable[mentions.Place], limit: int) -> list[Evidence]:
    """Give the sentence around each place, with the place marked. They state no fact."""
    found: dict[tuple[str, int], Evidence] = {}
    documents: dict[str, Document] = {}
    for name, start, end in islice(places, 4 * limit):
        if name not in documents:
            (documents[name],) = store.documents([name])
        document = documents[name]
        first, last = _opening(document.text, start, 1), _close(document.text, end, 1)
        quote, page = document.text[first:last], bisect_right(document.pages, first) or None
        marks = (Mark(start, end, "subject"),)
        found.setdefault(
            (name, first),
            Evidence(name, first, last, quote, "", (), (), 1, (), page, marks, document.date),
        )
        if len(found) == limit:
            break
    return [*found.values()]


def sentences_with_both(store: Store, one: str, other: str, limit: int) -> list[Evidence]:
    """Find sentences that mention both of two entities, given by their ids."""
    others = defaultdict(list)
    for place in mentions.of_entity(store.db, other):
        others[place.document].append(place)
    places = (
        place
        for place in mentions.of_entity(store.db, one)
        if any(abs(near.start - place.start) < _REACH for near in others.get(place.document, ()))
    )
    found = []
    for sentence in sentences(store, places, 10 * limit):
        (own,) = sentence.marks
        for _, start, end in others[sentence.document]:
            if sentence.start <= start < end <= own.start or own.end <= start < end <= sentence.end:
                marks = sorted([own, Mark(start, end, "object")])
                found.append(replace(sentence, marks=tuple(marks)))
                break
    return found[:limit]


def context(text: str, evidence: Evidence) -> tuple[str, str]:
    """Give the text before and after a quote. It goes further back if the quote has a pronoun."""
    first = _opening(text, evidence.start, 4 if evidence.links else 2)
    return text[first : evidence.start], text[evidence.end : _close(text, evidence.end, 2)]


def _opening(text: str, offset: int, breaks: int) -> int:
    """Find the sentence start that many breaks back, or else a word's start within reach."""
    edge = max(0, offset - _REACH * max(1, breaks // 2))
    starts = [match.end() for match in _BREAK.finditer(text, edge, offset + _REACH)]
    starts = [start for start in starts if start <= offset]
    starts = starts if edge else [0, *starts]
    whole = [start for start in starts[-breaks:] if breaks == 1 or start < offset]
    return whole[0] if whole else text.find(" ", edge, offset) + 1 or edge


def _close(text: str, offset: int, breaks: int) -> int:
    edge = min(len(text), offset + _REACH)
    ends = [match.start() for match in _BREAK.finditer(text, offset, edge + _REACH)]
    ends = [end for end in ends if end <= edge]
    ends = ends if edge < len(text) else [*ends, max(offset, len(text.rstrip()))]
    whole = [end for end in ends[:breaks] if breaks == 1 or end > offset]
    return whole[-1] if whole else max(offset, text.rfind(" ", offset, edge))
