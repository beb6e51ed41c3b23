"""One thing to check, and how its description and its command are worded."""

import shlex
from collections.abc import Iterable
from dataclasses import dataclass

from kgbuild.store.lookup import short_id
from kgbuild.types.graph import Node


@dataclass(frozen=True, slots=True)
class ReviewItem:
    # "doubtful merge", "possible namesakes", "possible duplicate", "contradiction",
    # "restated", "dormant", "overruled" or "known entity"
    kind: str
    description: str
    command: str  # that puts it right, if the doubt proves to be founded
    weight: float  # about the number of documents that it would mislead on
    entities: tuple[Node, ...] = ()
    facts: tuple[str, ...] = ()  # ids
    documents: tuple[str, ...] = ()  # to read first
    correction: str | None = None  # its id


def command(name: str, ids: Iterable[str], *options: str) -> str:
    return shlex.join(("kgbuild", name, *map(short_id, ids), *options))


def in_documents(number: int) -> str:
    return f"{number:,} document{'s' * (number != 1)}"
