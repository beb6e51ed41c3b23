"""Entities that may be two."""

import sqlite3
from collections.abc import Iterator
from itertools import combinations

from kgbuild.corrections import stored
from kgbuild.corrections.model import names_of
from kgbuild.corrections.review.duplicates import duplicate
from kgbuild.corrections.review.items import (
    LEAST_DOUBT,
    SHOWN,
    ReviewItem,
    command,
    in_documents,
    weight,
)
from kgbuild.identity.spelling import folded
from kgbuild.identity.vocabulary import listed
from kgbuild.store import Store, review
from kgbuild.store.review import Job, Sized, sized
from kgbuild.types.graph import Node

_TWO_JOBS = 0.2  # the chance that somebody with two jobs, and known for nothing else, is two people


def guessed(store: Store, depth: int) -> Iterator[ReviewItem]:
    """Mentions that were joined to an entity, though they may well be another's."""
    db = store.db
    for node, name, reason, number, at_stake, documents in review.doubted(db, LEAST_DOUBT, depth):
        if _is_vouched_for(db, node.id, name):
            continue
        where, options = in_documents(number), ["--alias", name]
        if (" " not in name and node.type == "Person") or reason.startswith("same name"):
            options = [part for document in documents for part in ("--document", document)]
            where = documents[0] if number == 1 else where
        yield ReviewItem(
            "doubtful merge",
            f'"{name}" in {where} is taken for {node.name} ({reason}).',
            command("split", [node.id], *options),
            weight(db, at_stake, node.id),
            (node.name, options[1]),
            (node,),
            documents=documents[:SHOWN],
        )


def namesakes(store: Store, depth: int) -> Iterator[ReviewItem]:
    """People whose documents give them different present jobs, and nothing in common."""
    db = store.db
    alike: set[frozenset[str]] = set()
    for node, total in sized(db, review.most_profiles(db, depth)).values():
        jobs = _unconnected_jobs(db, node.id) if node.type == "Person" else []
        pairs = combinations((job.employer for job in jobs[:SHOWN]), 2)
        if twins := [(one.id, other.id) for one, other in pairs if _are_alike(one, other)]:
            alike.add(frozenset(twins[0]))
        elif len(jobs) > 1:
            told = "; ".join(f"{job.employer.name} in {job.documents[0]}" for job in jobs[:SHOWN])
            options = [part for name in jobs[-1].documents for part in ("--document", name)]
            # Somebody who is in the news for much else is likely to be one person.
            chance = _TWO_JOBS * sum(len(job.documents) for job in jobs) / total
            yield ReviewItem(
                "possible namesakes",
                f"{node.name} may be several people, or have several jobs: {told}.",
                command("split", [node.id], *options),
                weight(db, len(jobs[-1].documents) * chance, node.id),
                (node.name, *sorted(job.employer.name for job in jobs)),
                (node,),
                tuple(job.fact for job in jobs),
                tuple(job.documents[0] for job in jobs[:SHOWN]),
            )
    for pair in alike:
        kept, other = sorted(sized(db, pair).values(), key=Sized.largest_first)
        yield from duplicate(db, kept, other, 0.5, "One person works at both.")


def _unconnected_jobs(db: sqlite3.Connection, person: str) -> list[Job]:
    """One present job for each group of them that ties connect, the best attested first."""
    jobs: list[Job] = []
    job_of: dict[str, Job] = {}  # by tie
    for job in sorted(review.present_jobs(db, person), key=lambda job: -len(job.documents)):
        own = next((job_of[tie] for tie in job.ties if tie in job_of), job)
        job_of.update(dict.fromkeys(job.ties, own))
        if own is job:
            jobs.append(job)
        else:
            own.documents.extend(job.documents)
    return jobs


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
