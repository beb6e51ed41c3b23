"""Withhold the facts that are rejected, and raise those that are confirmed to confidence 1."""

import sqlite3
from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

import orjson

from kgbuild.corrections.rules import Pairs, Verdict
from kgbuild.identity.stated import DATES, before
from kgbuild.schema import Relation
from kgbuild.store.sql import LISTED, listing
from kgbuild.types.graph import Qualifiers

_OCCASION = (*DATES, "place", "ended", "future")
_ENTITIES = """SELECT DISTINCT coalesce(o.entity, found)
    FROM bindings LEFT JOIN originals o ON o.id = found WHERE (correction, slot) = (?, ?)"""
_STATED = f"""SELECT fact FROM documents d CROSS JOIN statements s ON s.document = d.key
    WHERE d.name IN {LISTED}"""


class _Candidate(NamedTuple):
    id: str
    dates: Qualifiers
    stated: list[tuple[str, Pairs]]  # each statement's document and occasion


def occasion(qualifiers: Qualifiers) -> Pairs:
    """What tells one period or occasion from another."""
    said = ((key, qualifiers[key]) for key in sorted(_OCCASION) if qualifiers.get(key))
    return tuple((key, "true" if value is True else str(value)) for key, value in said)


def statements_of(db: sqlite3.Connection, fact: str) -> list[tuple[str, Pairs]]:
    query = """SELECT d.name, qualifiers FROM statements CROSS JOIN documents d ON d.key = document
        WHERE fact = ? ORDER BY d.name, number"""
    return [(name, occasion(orjson.loads(said))) for name, said in db.execute(query, (fact,))]


def release(db: sqlite3.Connection, facts: set[str], entities: set[str]) -> set[str]:
    """Forget the rulings on facts that were made anew, between these entities.

    Returns the verdicts that have to be applied again.
    """
    listed, ends = listing(facts), listing(entities)
    rows = db.execute(
        f"""SELECT correction FROM rulings WHERE fact IN {LISTED} UNION
        SELECT correction FROM bindings CROSS JOIN corrections c ON c.id = correction
        WHERE c.kind IN ('reject', 'confirm') AND found IN (
            SELECT id FROM originals WHERE entity IN {LISTED} UNION {LISTED[1:-1]})""",
        (listed, ends, ends),
    ).fetchall()
    db.execute(f"DELETE FROM rulings WHERE fact IN {LISTED}", (listed,))
    db.execute(f"DELETE FROM judged_facts WHERE id IN {LISTED}", (listed,))
    return {identifier for (identifier,) in rows}


def apply(
    db: sqlite3.Connection,
    verdicts: Mapping[str, Verdict | None],
    relations: Mapping[str, Relation],
) -> set[str]:
    """A verdict of None has been withdrawn. Returns the facts that change."""
    query = f"SELECT fact, correction FROM rulings WHERE correction IN {LISTED}"
    old = set(db.execute(query, (listing(verdicts),)))
    new = {
        (fact, identifier)
        for identifier, verdict in verdicts.items()
        if verdict
        for fact in _chosen(verdict, _candidates(db, identifier, verdict, relations))
    }
    db.executemany("DELETE FROM rulings WHERE (fact, correction) = (?, ?)", old - new)
    db.executemany("INSERT INTO rulings VALUES (?, ?)", new - old)
    changed = {fact for fact, _ in old ^ new}
    judged = f"""id IN (SELECT fact FROM rulings CROSS JOIN corrections c ON c.id = correction
        WHERE fact IN {LISTED} AND c.kind LIKE '{{}}')"""
    for statement in (
        f"INSERT OR REPLACE INTO facts SELECT * FROM judged_facts WHERE id IN {LISTED}",
        f"DELETE FROM judged_facts WHERE id IN {LISTED}",
        f"INSERT INTO judged_facts SELECT * FROM facts WHERE {judged.format('%')}",
        f"UPDATE facts SET confidence = 1 WHERE {judged.format('confirm')}",
        f"DELETE FROM facts WHERE {judged.format('reject')}",
    ):
        db.execute(statement, (listing(changed),))
    return changed


def _candidates(
    db: sqlite3.Connection, identifier: str, verdict: Verdict, relations: Mapping[str, Relation]
) -> list[list[_Candidate]]:
    """The facts that have the verdict's ends, relation and status, by topic."""
    ends, found = verdict.ends, dict[str, str]()
    bound = [
        listing(entity for (entity,) in db.execute(_ENTITIES, (identifier, slot)))
        for slot in ("subject", "object")
    ]
    symmetric = verdict.relation in relations and relations[verdict.relation].symmetric
    for columns in (("subject", "object"), ("object", "subject"))[: 1 + symmetric]:
        conditions = ["relation = ? AND negated = ? AND modality IS ?"]
        values: list[object] = [verdict.relation, verdict.negated, verdict.modality]
        if verdict.modality:
            conditions.append("speaker IS ?")
            values.append(verdict.speaker)
        for column, end, entities in zip(columns, ends, bound, strict=True):
            # A hub is mostly an object, so the subject's index is the one to use.
            unindexed = "+" * (column == "object" and all(each.is_named for each in ends))
            phrase = f"(SELECT name FROM entities WHERE id = f.{column} AND type = ?) = ?"
            conditions.append(f"{unindexed}{column} IN {LISTED}" if end.is_named else phrase)
            values += [entities] if end.is_named else [end.type, end.name]
        if _needs_its_documents(verdict):
            conditions.append(f"id IN ({_STATED})")
            values.append(listing(verdict.documents))
        for table in ("facts", "judged_facts"):
            query = f"SELECT id, qualifiers FROM {table} f WHERE {' AND '.join(conditions)}"
            found.update(dict(db.execute(query, values)))
    topics = defaultdict(list)
    for fact, said in found.items():
        stated = statements_of(db, fact) if verdict.when is not None or verdict.dated else []
        topics[fact.partition("-")[0]].append(_Candidate(fact, orjson.loads(said), stated))
    return [*topics.values()]


def _needs_its_documents(verdict: Verdict) -> bool:
    """ "The board" may be any board. To reject it everywhere is safe, but not to confirm it."""
    if not any(end.is_named for end in verdict.ends):
        return True
    is_vague = any(end.type == "Concept" for end in verdict.ends) and verdict.relation != "IS_A"
    return is_vague and verdict.kind == "confirm"


def _chosen(verdict: Verdict, topics: list[list[_Candidate]]) -> list[str]:
    return [fact.id for topic in topics for fact in _periods(verdict, topic)]


def _periods(verdict: Verdict, facts: list[_Candidate]) -> list[_Candidate]:
    """The facts of one topic that the verdict is about."""
    own = [fact for fact in facts if any(name in verdict.documents for name, _ in fact.stated)]
    if verdict.when is None:
        within = [fact for fact in facts if _may_overlap(dict(verdict.dated), fact.dates)]
        # If its documents give only other dates now, those have been edited.
        return within if any(fact in within for fact in own) else within + own
    dates = {pair for pair in verdict.when if pair[0] in DATES}
    exact = [
        fact
        for fact in facts
        for document, said in fact.stated
        if said == verdict.when and (dates or document in verdict.documents)
    ]
    near = [fact for fact in facts if any(dates.intersection(said) for _, said in fact.stated)]
    if verdict.kind == "confirm":
        return exact or near or (facts if len(facts) == 1 and not dates else [])
    # A rejected period whose dates have all been edited a little.
    closed = (f for f in own if {"start", "end"} <= f.dates.keys() & dict(dates).keys())
    return exact or near or [fact for fact in closed if _may_overlap(dict(dates), fact.dates)]


def _may_overlap(one: Qualifiers, other: Qualifiers) -> bool:
    def date(said: Qualifiers, key: str) -> str:
        return str(said.get(key) or said.get("time") or "")

    pairs = (one, other), (other, one)
    return not any(before(date(first, "end"), date(then, "start")) for first, then in pairs)
