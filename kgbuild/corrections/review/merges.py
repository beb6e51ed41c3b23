"""Entities that may be two."""

import sqlite3
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from kgbuild.corrections import stored
from kgbuild.corrections.model import names_of
from kgbuild.corrections.review.duplicates import duplicate
from kgbuild.corrections.review.items import SHOWN, ReviewItem, command, in_documents, weight
from kgbuild.identity.short_names import ATTESTED
from kgbuild.identity.spelling import folded, is_acronym
from kgbuild.identity.vocabulary import listed
from kgbuild.store import Store, review
from kgbuild.store.review import Sized, sized
from kgbuild.types.graph import Node

_DOMINANT = "same name, and by far its most mentioned bearer"


class _JobGroup(NamedTuple):
    employer: Node
    fact: str
    documents: list[str]
    ties: set[str]


def guessed(store: Store, depth: int) -> Iterator[ReviewItem]:
    """Mentions that were joined to an entity without its full name or a shared tie."""
    db = store.db
    rows = review.guessed_merges(db, _DOMINANT, depth)
    sizes = sized(db, (row[0] for row in rows))
    for entity, name, reason, number, profiles in rows:
        (node, total), documents = sizes[entity], review.first_documents(db, profiles, SHOWN)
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
    """How likely a merge is to be wrong. Initials seldom are, least of all once spelt out."""
    if reason == ATTESTED:
        return 0.1 if is_acronym(name) else 0.5
    return 0.7 if reason == "acronym" else 1


def namesakes(store: Store, depth: int) -> Iterator[ReviewItem]:
    """People whose documents give them different present jobs, and nothing in common."""
    db = store.db
    people = sized(db, review.most_profiles(db, depth))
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
        kept, other = sorted(sized(db, pair).values(), key=Sized.largest_first)
        yield duplicate(db, kept, other, 3, "One person works at both.")


def _unconnected_jobs(db: sqlite3.Connection, person: str) -> list[_JobGroup]:
    """One present job for each group of mentions that ties connect."""
    jobs: list[_JobGroup] = []
    for fact, document, profile, employer in review.present_jobs(db, person):
        job = _JobGroup(employer, fact, [document], {*profile.ties, fact})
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
    """Whether a merge or a known entity gives the entity this name."""
    rules = stored.about(db, entity, "merge", "known").values()
    return any(folded(each) == folded(name) for rule in rules for each in names_of(rule))
