"""How much is at stake in an entity."""

import sqlite3
from collections.abc import Iterable
from typing import NamedTuple

from kgbuild.corrections.review.items import in_documents
from kgbuild.store.sql import LISTED, listing
from kgbuild.types.graph import Node

SHOWN = 3  # documents, employers
# A mistake about somebody with a job, or about an employer, makes false colleagues.
_WITH_JOBS = 2


class Sized(NamedTuple):
    node: Node
    documents: int

    def __str__(self) -> str:
        return f"{self.node.name} ({self.node.type}, {in_documents(self.documents)})"


def largest_first(each: Sized) -> tuple[int, str]:
    return -each.documents, each.node.id


def sized(db: sqlite3.Connection, entities: Iterable[str]) -> dict[str, Sized]:
    rows = db.execute(
        f"""SELECT id, name, type, (SELECT sum(documents) FROM profiles WHERE entity = e.id)
        FROM entities e WHERE id IN {LISTED}""",
        (listing(entities),),
    )
    return {row[0]: Sized(Node(*row[:3]), row[3]) for row in rows}


def first_documents(db: sqlite3.Connection, profiles: Iterable[str]) -> tuple[str, ...]:
    query = f"""SELECT DISTINCT name FROM referents CROSS JOIN documents ON key = document
        WHERE profile IN {LISTED} ORDER BY name LIMIT {SHOWN}"""
    return tuple(name for (name,) in db.execute(query, (listing(profiles),)))


def weight(db: sqlite3.Connection, documents: float, entity: str) -> float:
    query = "SELECT 1 FROM facts WHERE (subject = ?1 OR object = ?1) AND relation = 'WORKS_AT'"
    return round(documents * (_WITH_JOBS if db.execute(query, (entity,)).fetchone() else 1), 1)
