"""Entities that may be two."""

import sqlite3
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

import orjson

from kgbuild.corrections.review.duplicates import duplicate
from kgbuild.corrections.review.items import ReviewItem, command, in_documents
from kgbuild.corrections.review.sizes import (
    SHOWN,
    first_documents,
    largest_first,
    sized,
    weight,
)
from kgbuild.identity.profiles import stored_profile
from kgbuild.identity.short_names import ATTESTED
from kgbuild.identity.spelling import folded, is_acronym
from kgbuild.identity.vocabulary import listed
from kgbuild.store import Store
from kgbuild.types.graph import DEFAULT_CONFIDENCE, Node

_GUESSED = "reason NOT IN ('', 'same name') AND instr(reason, 'a shared tie') = 0"
_DOMINANT = "same name, and by far its most mentioned bearer"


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
    sizes = sized(db, (row[0] for row in rows))
    for entity, name, reason, number, profiles in rows:
        (node, total), documents = sizes[entity], first_documents(db, orjson.loads(profiles))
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
        doubt = (0.5 + number / total) * _risk(name, reason)
        yield ReviewItem(
            "doubtful merge",
            f"{said}.",
            command("split", [entity], *options),
            weight(db, (1 + number) * doubt, entity),
            (node.name, options[1]),
            (node,),
            documents=documents,
        )


def _risk(name: str, reason: str) -> float:
    """Initials are seldom another's, least of all where a document has spelt them out."""
    if reason == ATTESTED:
        return 0.1 if is_acronym(name) else 0.5
    return 0.7 if reason == "acronym" else 1


def namesakes(store: Store, depth: int) -> Iterator[ReviewItem]:
    """People whose documents give them different present jobs, and nothing in common."""
    db = store.db
    query = """SELECT entity FROM profiles GROUP BY entity HAVING count(*) > 1
        ORDER BY count(*) DESC, entity LIMIT ?"""
    people = sized(db, (entity for (entity,) in db.execute(query, (depth,)).fetchall()))
    alike: set[frozenset[str]] = set()
    for node, total in people.values():
        jobs = _unconnected_jobs(db, node.id) if node.type == "Person" else []
        pairs = combinations((job.employer for job in jobs[:SHOWN]), 2)
        if twins := [(one.id, other.id) for one, other in pairs if _are_alike(one, other)]:
            alike.add(frozenset(twins[0]))
        elif len(jobs) > 1:
            told = "; ".join(f"{job.employer.name} in {job.documents[0]}" for job in jobs[:SHOWN])
            options = [part for name in jobs[-1].documents for part in ("--document", name)]
            yield ReviewItem(
                "possible namesakes",
                f"{node.name} may be several people, or have several jobs: {told}.",
                command("split", [node.id], *options),
                # Somebody who is in the news for much else is likely to be one person.
                round(12 * sum(len(job.documents) for job in jobs) / (total + 1), 1),
                (node.name, *sorted(job.employer.name for job in jobs)),
                (node,),
                tuple(job.fact for job in jobs),
                tuple(job.documents[0] for job in jobs[:SHOWN]),
            )
    for pair in alike:
        kept, other = sorted(sized(db, pair).values(), key=largest_first)
        yield duplicate(db, kept, other, 3, "One person works at both.")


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


def _is_vouched_for(db: sqlite3.Connection, entity: str, name: str) -> bool:
    """A merge or a row of the list gives the entity this name."""
    rows = db.execute(
        """SELECT j.atom FROM originals o CROSS JOIN bindings b ON b.found = o.id
            CROSS JOIN corrections c ON c.id = b.correction, json_tree(c.rule) j
        WHERE o.entity = ? AND c.kind IN ('merge', 'known') AND j.type = 'text'""",
        (entity,),
    )
    return any(folded(text) == folded(name) for (text,) in rows)
