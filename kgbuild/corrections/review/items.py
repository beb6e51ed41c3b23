"""One thing to check, and how its description and its command are worded."""

import shlex
from collections.abc import Iterable
from dataclasses import dataclass, field

from kgbuild.corrections.model import Dismiss
from kgbuild.corrections.records import id_of
from kgbuild.types.graph import Node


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


def command(name: str, ids: Iterable[str], *options: str) -> str:
    return shlex.join(("kgbuild", name, *ids, *options))


def in_documents(number: int) -> str:
    return f"{number:,} document{'s' * (number != 1)}"
