"""Keep the facts in step with the statements.

Statements with the same ends, relation and status form a topic, and a topic yields one fact for
each period or occasion. A fact's id is its topic's, with "-2" and so on after the first.
"""

import sqlite3
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from sys import maxsize
from typing import Any

import orjson

from kgbuild.identity import facts
from kgbuild.identity.ids import DISCARDED, ID_LENGTH, id_near
from kgbuild.identity.periods import Stated
from kgbuild.schema import Relation
from kgbuild.store.entities import EntityUpdate
from kgbuild.store.sql import QUOTE, column, run, to_json
from kgbuild.types.findings import Findings

_Ends = list[tuple[str, str]]
_Topic = tuple[str, str, str, bool, str | None, str | None]
_STORED = f"""SELECT d.name, coalesce(d.date, ''), number, {QUOTE}, confidence, speaker,
    qualifiers, document, subject, relation, object, negated, modality, fact"""
# sqlite3 binds None and bools several times slower than text and ints, so rows hold neither.
_STATUS = "?, nullif(?, ''), nullif(?, '')"
_IN_TOPICS = "json_each(?) CROSS JOIN statements ON fact >= value AND fact < value || '.'"


@dataclass(slots=True, eq=False)
class _StatementRow(Stated):
    key: int  # of the document
    subject: str
    relation: str
    object: str
    negated: bool
    modality: str | None
    fact: str = ""
    excerpt: str = ""  # these two only until it is stored
    evidence: str = ""


class FactUpdate:
    """The changes of one commit: statements that come and go, then `settle`."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._new: dict[int, list[_StatementRow]] = {}
        self._stale: set[str] = set()  # ids of facts that lose a statement
        self._exchanged: set[int] = set()  # documents in which an end has another profile
        self.changed: set[str] = set()
        self.ends: set[str] = set()  # the entities of the facts that were made anew

    def add(self, key: int, findings: Findings, ends: _Ends, sentences: Mapping[int, str]) -> None:
        name, written = findings.document.name, findings.document.date or ""
        rows = self._new[key] = []
        for number, said in enumerate(findings.statements):
            at, status = said.evidence, said.status
            links = at.links and [
                (k.mention, k.start, k.end, k.referent, float(k.confidence), k.implied)
                for k in at.links
            ]
            page = bisect_right(findings.document.pages, at.start) or None
            worded = at.predicate, [_within(at.quote, each) for each in at.arguments], at.extractors
            evidence = to_json((at.start, at.end, *worded, links, page, [*map(tuple, at.marks)]))
            qualifiers = {key: value for key, value in said.qualifiers.items() if value}
            stated = (name, written, number, at.quote, float(at.confidence), status.attributed_to)
            subject, target = ends[number]
            claim = subject, said.relation, target, status.negated, status.modality
            excerpt = "" if sentences.get(at.start) == at.quote else at.quote
            rows.append(_StatementRow(*stated, qualifiers, key, *claim, "", excerpt, evidence))

    def remove(self, key: int) -> int:
        """Delete a document's statements, and return their number."""
        self._new.pop(key, None)
        query = "SELECT fact FROM statements WHERE document = ? AND number >= 0"
        self._stale.update(column(self._db, query, key))
        return run(self._db, "DELETE FROM statements WHERE document = ?", key).rowcount

    def exchange(
        self, key: int, new: Mapping[str, str], span: tuple[int, int] | None = None
    ) -> None:
        """Give other ids to the ends of a document's statements, or of those in a span of it."""
        self._exchanged.add(key)
        first, last = span or (0, maxsize)
        for row in self._new.get(key, ()):
            if first <= orjson.loads(row.evidence)[0] < last:
                row.subject, row.object = (new.get(end, end) for end in (row.subject, row.object))
        query = """SELECT subject, object, number FROM statements
            WHERE document = ? AND start >= ? AND start < ?"""
        self._db.executemany(
            "UPDATE statements SET subject = ?, object = ? WHERE document = ? AND number = ?",
            [
                (new.get(subject, subject), new.get(target, target), key, number)
                for subject, target, number in run(self._db, query, key, first, last)
                if subject in new or target in new
            ],
        )

    def settle(
        self, entities: EntityUpdate, relations: Mapping[str, Relation], redefined: Iterable[str]
    ) -> None:
        new = [row for rows in self._new.values() for row in rows]
        moved = list(self._moved(entities.moved, list(redefined)))
        grouped = _by_topic(new, entities, relations)
        self._stale.update(row.fact for row in moved)
        arrivals = _by_topic(moved, entities, relations)
        touched = sorted({fact[:ID_LENGTH] for fact in self._stale}.union(grouped, arrivals))
        stored = list(self._load(_IN_TOPICS, touched, "1"))
        for identifier, (topic, rows) in _by_topic(stored, entities, relations).items():
            grouped.setdefault(identifier, (topic, []))[1].extend(rows)
        before = {row: row.fact for row in stored}
        self._stale.update(before.values())
        merged = [
            fact
            for identifier, (topic, rows) in sorted(grouped.items())
            for fact in _merge(identifier, topic, rows, relations)
        ]
        db = self._db
        run(db, "DELETE FROM facts WHERE id IN ?", self._stale)
        db.executemany(f"INSERT INTO facts VALUES (?, ?, ?, ?, {_STATUS}, ?, ?)", merged)
        refiled = [(r.fact, r.key, r.number) for r, old in before.items() if r.fact != old]
        db.executemany("UPDATE statements SET fact = ? WHERE document = ? AND number = ?", refiled)
        query = f"INSERT INTO statements VALUES (?, ?, ?, ?, ?, {_STATUS}, ?, ?, ?, ?, ?)"
        db.executemany(query, map(_columns, new))
        self.changed = self._stale.union(str(fact[0]) for fact in merged)
        self.ends = {end for topic, _ in grouped.values() for end in (topic[0], topic[2])}

    def _moved(self, profiles: set[str], relations: list[str]) -> Iterator[_StatementRow]:
        """Stored statements whose topic may have changed."""
        of_profiles = """document IN (SELECT document FROM referents WHERE profile IN ?1)
            AND (+subject IN ?1 OR +object IN ?1)"""
        yield from self._load("statements", profiles, of_profiles)
        yield from self._load("statements", self._exchanged, "document IN ?")
        yield from self._load("statements", relations, "relation IN ?") if relations else ()

    def _load(self, source: str, values: Iterable[Any], where: str) -> Iterator[_StatementRow]:
        query = f"{_STORED} FROM {source} CROSS JOIN documents d ON d.key = document WHERE {where}"
        query += " AND number >= 0"  # the others are quotes of the user's own facts
        for columns in run(self._db, query, values):
            row = _StatementRow(*columns)
            row.qualifiers, row.negated = orjson.loads(columns[6]), bool(row.negated)
            yield row


def _by_topic(
    rows: list[_StatementRow], entities: EntityUpdate, relations: Mapping[str, Relation]
) -> dict[str, tuple[_Topic, list[_StatementRow]]]:
    named = entities.entities_of(end for row in rows for end in (row.subject, row.object))
    symmetric = {name for name, relation in relations.items() if relation.symmetric}
    found: dict[str, tuple[_Topic, list[_StatementRow]]] = {}
    for row in rows:
        ends = [row.subject, row.object]
        if row.relation in symmetric:
            ends.sort(key=lambda end: named.get(end, end))
            row.turned = ends[0] != row.subject
        subject, target = named.get(ends[0], ends[0]), named.get(ends[1], ends[1])
        # Who makes a doubtful claim is part of it. A neutral speaker is just another source.
        claimant = row.speaker if row.modality else None
        topic = subject, row.relation, target, row.negated, row.modality, claimant
        identifier = id_near(target if ends[0] in named else subject, "fact", topic)
        found.setdefault(identifier, (topic, []))[1].append(row)
    return found


def _merge(
    identifier: str, topic: _Topic, rows: list[_StatementRow], relations: Mapping[str, Relation]
) -> Iterator[tuple[object, ...]]:
    """The topic's rows of the table `facts`. Tells each statement which it belongs to."""
    subject, relation, target, negated, modality, _ = topic
    temporal = relation in relations and relations[relation].temporal
    for number, (qualifiers, members) in enumerate(facts.divide(rows, temporal), 1):
        fact = identifier if number == 1 else f"{identifier}-{number}"
        for row in members:
            row.fact = fact
        if subject != target and DISCARDED not in (subject, target):
            status = int(negated), modality or "", facts.speaker(members) or ""
            details = to_json(qualifiers), facts.confidence(members)
            one, other = (target, subject) if facts.is_turned(members) else (subject, target)
            yield fact, one, relation, other, *status, *details


def _within(quote: str, words: str) -> str | tuple[int, int]:
    """Give the offset and length of words that stand in the quote, which take less room."""
    offset = quote.find(words)
    return words if offset < 0 else (offset, len(words))


def _columns(row: _StatementRow) -> tuple[object, ...]:
    triple = row.subject, row.relation, row.object
    status = int(row.negated), row.modality or "", row.speaker or ""
    details = to_json(row.qualifiers), row.confidence, row.excerpt, row.evidence
    return row.key, row.number, *triple, *status, *details, row.fact
