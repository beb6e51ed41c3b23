"""How much is at stake in an entity."""

import sqlite3
from collections.abc import Iterable
from typing import NamedTuple

from kgbuild.corrections.review.items import in_documents
from kgbuild.store import review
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
    return {node.id: Sized(node, count) for node, count in review.sizes(db, entities)}


def weight(db: sqlite3.Connection, documents: float, entity: str) -> float:
    return round(documents * (_WITH_JOBS if review.has_jobs(db, entity) else 1), 1)
