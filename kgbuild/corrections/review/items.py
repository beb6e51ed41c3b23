"""One thing to check, how much it weighs, and how its description and command are worded."""

import shlex
import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass, field

from kgbuild.corrections.model import Dismiss
from kgbuild.corrections.records import id_of
from kgbuild.store import review
from kgbuild.types.graph import Node

SHOWN = 3  # documents, employers
LEAST_DOUBT = 0.1  # the chance of a mistake that is worth a question
# A mistake about somebody with a job, or about an employer, makes false colleagues.
_WITH_JOBS = 2


@dataclass(frozen=True, slots=True)
class ReviewItem:
    # "doubtful merge", "possible namesakes", "possible duplicate", "contradiction",
    # "restated", "dormant", "overruled" or "known entity"
    kind: str
    description: str
    command: str  # that puts it right, if the doubt proves to be founded
    weight: float  # about the number of documents that it would mislead on
    about: tuple[str, ...]  # the names by which it is known again in a changed graph
    entities: tuple[Node, ...] = ()
    facts: tuple[str, ...] = ()  # ids
    documents: tuple[str, ...] = ()  # to read first
    correction: str | None = None  # its id
    id: str = field(init=False)  # for `dismiss`

    def __post_init__(self) -> None:
        object.__setattr__(self, "id", id_of(Dismiss(self.kind, self.about)))


def weight(db: sqlite3.Connection, documents: float, entity: str) -> float:
    return round(documents * (_WITH_JOBS if review.has_jobs(db, entity) else 1), 2)


def command(name: str, ids: Iterable[str], *options: str) -> str:
    return shlex.join(("kgbuild", name, *ids, *options))


def in_documents(number: int) -> str:
    return f"{number:,} document{'s' * (number != 1)}"
