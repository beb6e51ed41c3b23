"""Entities that may be two, and pairs that may be one."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import NamedTuple

import orjson

from kgbuild.corrections.review.items import ReviewItem, command, in_documents
from kgbuild.identity.countries import is_general
from kgbuild.identity.profiles import stored_profile
from kgbuild.identity.short_names import is_short
from kgbuild.identity.spelling import folded, is_acronym
from kgbuild.identity.vocabulary import listed
from kgbuild.store import Store
from kgbuild.store.database import LISTED, listing
from kgbuild.types.graph import DEFAULT_CONFIDENCE, Node

_SHOWN = 3  # documents, employers
_GUESSED = "reason NOT IN ('', 'same name') AND instr(reason, 'a shared tie') = 0"
_DOMINANT = "same name, and by far its most mentioned bearer"
# A mistake about somebody with a job, or about an employer, makes false colleagues.
_WITH_JOBS = 2


class _Sized(NamedTuple):
    node: Node
    documents: int

    def __str__(self) -> str:
        return f"{self.node.name} ({self.node.type}, {in_documents(self.documents)})"


class _Job(NamedTuple):
    employer: Node
    fact: str
    documents: list[str]
    ties: set[str]


def guessed(store: Store, depth: int) -> Iterator[ReviewItem]:
    """Mentions that were joined to an entity without its full name or a shared tie."""
    db = store.db
    rows = db.execute(
        f"""SELECT entity, json_extract(profile, '$.name'), reason, sum(documents),
            json_group_array(id)
        FROM profiles WHERE {_GUESSED} AND documents
            AND (reason NOT LIKE 'same name%' OR reason = ?)
        GROUP BY 1, 2, 3 ORDER BY 4 DESC, 1, 2 LIMIT ?""",
        (_DOMINANT, depth),
    ).fetchall()
    sized = _sized(db, (row[0] for row in rows))
    for entity, name, reason, number, profiles in rows:
        (node, total), documents = sized[entity], _documents(db, orjson.loads(profiles))
        if reason == _DOMINANT:
            said = f"{name} in {documents[0]} is taken for the most mentioned bearer of that name"
            number = 1  # each document is a guess of its own
            options = ["--document", documents[0]]
        elif _is_vouched_for(db, entity, name):
            continue
        else:
            said = f'"{name}" in {in_documents(number)} is taken for {node.name} ({reason})'
            options = ["--alias", name]
        # A short name that is commoner than its full one is likely to be others' too.
        doubt = number / total * (0.5 if reason == "acronym" else 1)
        yield ReviewItem(
            "doubtful merge",
            f"{said}.",
            command("split", [entity], *options),
            _weight(db, (1 + number) * (0.5 + doubt), entity),
            (node,),
            documents=documents,
        )


def namesakes(store: Store, depth: int) -> Iterator[ReviewItem]:
    """People whose documents give them different present jobs, and nothing in common."""
    db = store.db
    query = """SELECT entity FROM profiles GROUP BY entity HAVING count(*) > 1
        ORDER BY count(*) DESC, entity LIMIT ?"""
    people = _sized(db, (entity for (entity,) in db.execute(query, (depth,)).fetchall()))
    alike: set[frozenset[str]] = set()
    for node, total in people.values():
        jobs = _unconnected_jobs(db, node.id) if node.type == "Person" else []
        pairs = combinations((job.employer for job in jobs[:_SHOWN]), 2)
        if twins := [(one.id, other.id) for one, other in pairs if _are_alike(one, other)]:
            alike.add(frozenset(twins[0]))
        elif len(jobs) > 1:
            told = "; ".join(f"{job.employer.name} in {job.documents[0]}" for job in jobs[:_SHOWN])
            options = [part for name in jobs[-1].documents for part in ("--document", name)]
            yield ReviewItem(
                "possible namesakes",
                f"{node.name} may be several people, or have several jobs: {told}.",
                command("split", [node.id], *options),
                # Somebody who is in the news for much else is likely to be one person.
                round(12 * sum(len(job.documents) for job in jobs) / (total + 1), 1),
                (node,),
                tuple(job.fact for job in jobs),
                tuple(job.documents[0] for job in jobs[:_SHOWN]),
            )
    for pair in alike:
        kept, other = sorted(_sized(db, pair).values(), key=_largest_first)
        yield _duplicate(db, kept, other, 3, "One person works at both.")


def _unconnected_jobs(db: sqlite3.Connection, person: str) -> list[_Job]:
    """One present job for each group of mentions that ties connect."""
    rows = db.execute(
        f"""SELECT f.id, d.name, p.profile, e.id, e.name, e.type FROM facts f
            CROSS JOIN entities e ON e.id = f.object CROSS JOIN statements s ON s.fact = f.id
            CROSS JOIN documents d ON d.key = s.document CROSS JOIN profiles p ON p.id = s.subject
        WHERE f.subject = ? AND f.relation = 'WORKS_AT' AND NOT f.negated AND f.modality IS NULL
            AND f.confidence >= {DEFAULT_CONFIDENCE} AND e.type = 'Organization'
            AND NOT instr(f.qualifiers, '"end') AND NOT instr(f.qualifiers, '"future"')
            AND f.id NOT IN (SELECT fact FROM rulings) AND p.found = p.entity
        ORDER BY f.confidence DESC, f.id, d.name""",
        (person,),
    )
    jobs: list[_Job] = []
    for fact, document, profile, *employer in rows:
        job = _Job(Node(*employer), fact, [document], {*stored_profile(profile).ties, fact})
        for other in [other for other in jobs if other.ties & job.ties]:
            jobs.remove(other)
            documents = sorted({*other.documents, *job.documents})
            job = other._replace(documents=documents, ties=other.ties | job.ties)
        jobs.append(job)
    return sorted(jobs, key=lambda job: (-len(job.documents), job.employer.name, job.fact))


def _are_alike(one: Node, other: Node) -> bool:
    words, others = (
        {word.removesuffix("s") for word in folded(node.name).split()} - listed("connectors")
        for node in (one, other)
    )
    return bool(words and others) and (words <= others or others <= words)


def short_forms(store: Store, depth: int) -> Iterator[ReviewItem]:
    """Recurring short names that stand alone, though other documents use them for somebody."""
    db = store.db
    query = """SELECT entity, block FROM profiles s WHERE id IN (
            SELECT id FROM profiles WHERE documents > 1 ORDER BY documents DESC LIMIT ?)
        AND (EXISTS (SELECT 1 FROM offers WHERE block = s.block AND tie = '')
            OR EXISTS (SELECT 1 FROM names n CROSS JOIN profiles p ON p.id = n.profile
                WHERE n.folded = s.block AND p.entity != s.entity))"""
    blocks = {entity: b for entity, b in db.execute(query, (5 * depth,)) if is_short(b)}
    for short in _sized(db, blocks).values():
        node, name = short.node, folded(short.node.name)
        if not is_short(name) or is_general(name):
            continue
        # The documents that use it for each entity. Fitting initials count as one.
        rows = db.execute(
            """SELECT entity, sum(n.documents)
            FROM names n CROSS JOIN profiles p ON p.id = n.profile
            WHERE n.folded = ?1 AND p.block != ?2 AND entity != ?3 GROUP BY 1
            UNION ALL SELECT entity, 1 FROM offers f CROSS JOIN profiles p ON p.id = f.profile
            WHERE (f.block, f.type, f.tie) = (?2, ?4, '') AND entity != ?3 AND ?5 ORDER BY 2""",
            (name, blocks[node.id], node.id, node.type, is_acronym(node.name)),
        )
        uses = dict(rows)
        fuller = [
            each
            for each in _sized(db, uses).values()
            # CNN Philippines is a part of CNN.
            if each.node.type == node.type
            and not (is_acronym(node.name) and name in folded(each.node.name).split())
        ]
        if fuller and not _was_split(db, node.id):
            best = min(fuller, key=lambda each: (-uses[each.node.id], _largest_first(each)))
            share = best.documents / sum(each.documents for each in fuller)
            yield _duplicate(db, best, short, share * min(1, best.documents / short.documents))


def same_names(store: Store, depth: int) -> Iterator[ReviewItem]:
    """Entities that a type or a detail has kept apart."""
    db = store.db
    rows = db.execute(
        """SELECT id FROM entities WHERE type NOT IN ('Concept', 'Time') AND name IN (
            SELECT name FROM entities WHERE type NOT IN ('Concept', 'Time')
            GROUP BY name HAVING count(*) > 1)"""
    )
    by_name = defaultdict(list)
    for each in _sized(db, (entity for (entity,) in rows)).values():
        by_name[each.node.name].append(each)
    pairs = [
        pair
        for same in by_name.values()
        for pair in combinations(sorted(same, key=_largest_first)[:_SHOWN], 2)
    ]
    for one, other in sorted(pairs, key=lambda pair: _largest_first(pair[1]))[:depth]:
        types = {one.node.type, other.node.type}
        is_surname = "Person" in types and " " not in one.node.name
        is_anybodys = is_surname or is_general(folded(one.node.name))  # as many countries' senates
        if not (is_anybodys or _was_split(db, one.node.id) or _was_split(db, other.node.id)):
            # A place lends its name to much, whereas a firm is often taken for its product.
            likelihood = 3 if types == {"Person"} else 0.2 if "Location" in types else 0.7
            yield _duplicate(db, one, other, likelihood)


def _duplicate(
    db: sqlite3.Connection, kept: _Sized, other: _Sized, odds: float, why: str = ""
) -> ReviewItem:
    query = "SELECT id FROM profiles WHERE entity = ?"
    return ReviewItem(
        "possible duplicate",
        f"{other} may be {kept}. {why}".rstrip(),
        command("merge", [kept.node.id, other.node.id]),
        _weight(db, other.documents * odds, other.node.id),
        (kept.node, other.node),
        documents=_documents(db, (each for (each,) in db.execute(query, (other.node.id,)))),
    )


def _largest_first(each: _Sized) -> tuple[int, str]:
    return -each.documents, each.node.id


def _sized(db: sqlite3.Connection, entities: Iterable[str]) -> dict[str, _Sized]:
    rows = db.execute(
        f"""SELECT id, name, type, (SELECT sum(documents) FROM profiles WHERE entity = e.id)
        FROM entities e WHERE id IN {LISTED}""",
        (listing(entities),),
    )
    return {row[0]: _Sized(Node(*row[:3]), row[3]) for row in rows}


def _documents(db: sqlite3.Connection, profiles: Iterable[str]) -> tuple[str, ...]:
    query = f"""SELECT DISTINCT name FROM referents CROSS JOIN documents ON key = document
        WHERE profile IN {LISTED} ORDER BY name LIMIT {_SHOWN}"""
    return tuple(name for (name,) in db.execute(query, (listing(profiles),)))


def _weight(db: sqlite3.Connection, documents: float, entity: str) -> float:
    query = "SELECT 1 FROM facts WHERE (subject = ?1 OR object = ?1) AND relation = 'WORKS_AT'"
    return round(documents * (_WITH_JOBS if db.execute(query, (entity,)).fetchone() else 1), 1)


def _was_split(db: sqlite3.Connection, entity: str) -> bool:
    query = "SELECT 1 FROM profiles WHERE entity = ? AND json_extract(profile, '$.apart') NOT NULL"
    return bool(db.execute(query, (entity,)).fetchone())


def _is_vouched_for(db: sqlite3.Connection, entity: str, name: str) -> bool:
    """A merge or a row of the list gives the entity this name."""
    rows = db.execute(
        """SELECT j.atom FROM originals o CROSS JOIN bindings b ON b.found = o.id
            CROSS JOIN corrections c ON c.id = b.correction, json_tree(c.rule) j
        WHERE o.entity = ? AND c.kind IN ('merge', 'known') AND j.type = 'text'""",
        (entity,),
    )
    return any(folded(text) == folded(name) for (text,) in rows)
