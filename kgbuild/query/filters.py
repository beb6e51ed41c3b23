"""Choose facts by their words, entity, relation, document, date and confidence."""

import os
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import KW_ONLY, dataclass, replace
from datetime import date
from difflib import get_close_matches
from itertools import chain, islice

from kgbuild.batching import by_weight
from kgbuild.errors import KgbuildError, counted
from kgbuild.languages import LANGUAGES
from kgbuild.languages.lexicon import usual_wording
from kgbuild.query import search
from kgbuild.query.answer import Answer
from kgbuild.query.quotes import marked
from kgbuild.query.search import Terms
from kgbuild.store import Store, listings, sentences
from kgbuild.store.sql import storable
from kgbuild.types.answers import Moment, NoAnswer
from kgbuild.types.graph import DEFAULT_CONFIDENCE, Evidence, Fact

_COUNTED = 2000  # of the facts that a filter hides
_RANKED_TOGETHER = 500  # sentences


@dataclass
class Selection:
    """The arguments of `Graph.facts`, and the facts that they choose."""

    store: Store
    all: bool = False
    min_confidence: float | None = None
    entity: str | None = None
    relation: str | Iterable[str] | None = None
    document: str | os.PathLike[str] | None = None
    _: KW_ONLY
    words: str | None = None
    since: str | date | None = None
    new: bool = False

    def __post_init__(self) -> None:
        store, entity, document = self.store, self.entity, self.document
        if not isinstance(entity, str | None) or not isinstance(document, str | os.PathLike | None):
            raise KgbuildError("entity and document each take one name; make a call for each")
        usual = 0 if self.all else DEFAULT_CONFIDENCE
        self._least = usual if self.min_confidence is None else self.min_confidence
        self._entity = None if entity is None else store.find(entity)
        self._relations = None if self.relation is None else _relations(store, self.relation)
        self._documents = None if document is None else _documents(store, os.fspath(document))
        self._id = own = self._entity.id if self._entity else None
        chosen = [listings.facts_citing(store.db, self._documents)] if self._documents else []
        chosen += [listings.facts_since(store.db, _day(self.since), own)] if self.since else []
        self._added = listings.additions(store.db) if self.new else {}
        # Where much is new, the first rows come sooner if the old ones are just passed over.
        if self.new and not own and len(self._added) <= store.counts().documents / 10:
            chosen.append(listings.facts_citing(store.db, self._added))
        self._ids = set.intersection(*map(set, chosen)) if chosen else None

    def facts(self) -> Iterator[Fact]:
        return marked(self.store, self._chosen(not self.all, self._least))

    def timeline(self) -> Answer[Moment]:
        rows = sorted(map(moment, self.facts()), key=_in_time)
        return Answer(Moment, rows, self._entity, self.why_empty)

    def why_empty(self) -> NoAnswer:
        relations = " or ".join(f'"{name}"' for name in self._relations or ())
        filters = (
            self._entity and f" about {self._entity.name}",
            self.words and f' with "{self.words}"',
            relations and f" with the relation {relations}",
            self._documents and " from there",
            self.since and f" since {self.since}",
            self.new and " that the last ingest added",
        )
        wanted = "".join(each for each in filters if isinstance(each, str))
        hidden = [*islice(self._chosen(False, 0), _COUNTED)]
        reason = f"No facts{wanted} are listed. " if hidden else f"The graph has no facts{wanted}."
        if sure := [fact for fact in hidden if fact.confidence >= self._least]:
            reason += f"{tally(map(doubt, sure))}; --all lists every fact."
        elif hidden:
            below = f"{counted(len(hidden), 'is', 'are')} below the confidence {self._least:g}"
            best = max(fact.confidence for fact in hidden)
            reason += f"{below}, the surest at {best:g}; see --min-confidence."
        elif self._relations and (similar := self._relations_like(self._relations[0])):
            reason += f" There are: {', '.join(similar)}."
        if len(hidden) == _COUNTED:
            reason += f" Only {_COUNTED:,} were looked at."
        found = search.no_answer(self.store, reason, hidden, *filter(None, [self._entity]))
        if not self.words:
            return found
        hits = search.find(self.store, self.words, self._entity, search.SHOWN)
        return replace(found, mentions=[hit.evidence for hit in hits])

    def _chosen(self, asserted_only: bool, least: float) -> Iterator[Fact]:
        if self.words is None:
            yield from self._among(self._ids, asserted_only, least)
            return
        # A sentence has all the words. Of its facts, those are meant that have most of them too.
        terms, seen, most = Terms(self.store.db, self.words), set[str](), int(not self._entity)
        found = sentences.matching(self.store.db, search.OWN + terms.query(), self._id)
        for some in by_weight(found, lambda _: 1, _RANKED_TOGETHER):
            ids = dict.fromkeys(chain(*sentences.facts_in(self.store.db, some)))
            wanted = [i for i in ids if i not in seen and (self._ids is None or i in self._ids)]
            seen.update(ids)
            facts = {fact.id: fact for fact in self._among(wanted, asserted_only, least)}
            counts = {i: terms.count_in(_own_words(facts[i])) for i in wanted if i in facts}
            most = max([most, *counts.values()])
            yield from (facts[each] for each in counts if counts[each] == most)

    def _among(self, ids: Collection[str] | None, asserted: bool, least: float) -> Iterator[Fact]:
        names = self._documents
        for fact in self.store.facts(ids, asserted, least, self._id, self._relations):
            if self.new and (not fact.evidence or any(map(self._is_old, fact.evidence))):
                continue
            if names is None:
                yield fact
            elif cited := tuple(each for each in fact.evidence if each.document in names):
                yield replace(fact, evidence=cited)

    def _is_old(self, quote: Evidence) -> bool:
        return quote.document not in self._added or quote.start in self._added[quote.document]

    def _relations_like(self, relation: str) -> list[str]:
        known = self.store.relations_in_use(self._id)
        spelt = {name.lower().replace("_", " "): name for name in known if name != relation}
        return [spelt[each] for each in get_close_matches(relation.lower(), spelt, 5)]


def _own_words(fact: Fact) -> str:
    written = (word for each in fact.evidence for word in (each.predicate, *each.arguments))
    details = (value for value in fact.qualifiers.values() if isinstance(value, str))
    return " ".join((fact.subject.name, fact.relation, fact.object.name, *details, *written))


def moment(fact: Fact, reported: str | None = None) -> Moment:
    """Date a fact by what the text says, or else by the first document that states it."""
    dates = [fact.qualifiers.get(key) for key in ("start", "time", "end")]
    dates += [fact.object.name] if fact.object.type == "Time" else []
    if own := next((each for each in map(str, dates) if each[:4].isdecimal()), None):
        return Moment(own, "fact", fact)
    reported = min(filter(None, (evidence.date for evidence in fact.evidence)), default=reported)
    return Moment(reported, "document" if reported else None, fact)


def _in_time(row: Moment) -> tuple[object, ...]:
    """The undated come last. Ties keep the order of the text, with "news-9" before "news-10"."""
    places = (
        (re.sub(r"\d+", lambda digits: digits[0].zfill(12), each.document), each.start)
        for each in row.fact.evidence
    )
    return row.date is None, row.date or "", min(places, default=("", 0))


def _day(given: str | date) -> str:
    day = given.isoformat()[:10] if isinstance(given, date) else str(given)
    try:
        return date.fromisoformat(day + "-01-01"[len(day) - 4 :]).isoformat()
    except ValueError:
        raise KgbuildError(f"{day!r} is no date such as 2024, 2024-03 or 2024-03-31") from None


def _relations(store: Store, given: str | Iterable[str]) -> tuple[str, ...]:
    names = [given] if isinstance(given, str) or not isinstance(given, Iterable) else [*given]
    if not all(isinstance(name, str) for name in names):
        raise KgbuildError(f'relation takes a name such as "WORKS_AT" or a list, not {given!r}')
    names = [_relation(store, name) for name in names]
    grouped = (usual_wording(language, name) for name in names for language in LANGUAGES)
    return tuple(dict.fromkeys((*names, *grouped)))


def _relation(store: Store, given: str) -> str:
    """Read "works at" as WORKS_AT, and "Meet" as "meet"."""
    words = storable(given).split()
    capitals = "_".join(words).replace("-", "_").upper()
    return capitals if capitals in store.relations() else " ".join(words).lower()


def _documents(store: Store, given: str) -> frozenset[str]:
    """Find the documents of a record, a file or a folder, by its path, name, or a name's end."""
    given = storable(given)
    found = {*store.names_for(given)} or {*store.names_under(given.rstrip("/"))}
    if not found:
        found = {name for name in store.document_names() if f"/{given}#" in f"/{name}#"}
        if len(files := sorted({name.partition("#")[0] for name in found})) > 1:
            raise KgbuildError(f"{given} could be {' or '.join(files[:5])}; give more of its path")
    if not (found and given):
        raise KgbuildError(f"the graph has no document {given!r}; `kgbuild documents` lists them")
    return frozenset(found)


def doubt(fact: Fact) -> str:
    is_denied = fact.status.negated or fact.status.modality == "denied"
    return "denied" if is_denied else "only rumoured, planned or possible"


def tally(obstacles: Iterable[str]) -> str:
    counts = Counter(obstacles).most_common()
    return ", and ".join(f"{counted(n, 'fact is', 'facts are')} {what}" for what, n in counts)
