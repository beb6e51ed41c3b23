"""The errors that kgbuild raises on purpose."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from kgbuild.types.graph import Candidate, Node


def listed(items: Sequence[str], shown: int = 5) -> str:
    """The first few items, for a message: "a, b and 3 more"."""
    more = f" and {len(items) - shown:,} more" if len(items) > shown else ""
    return ", ".join(items[:shown]) + more


def counted(number: int, singular: str, plural: str = "") -> str:
    return f"{number:,} {singular if number == 1 else plural or singular + 's'}"


class KgbuildError(Exception):
    """Something the user can put right. The message is one line: the cause and the remedy."""


@contextmanager
def needing_extra(extra: str, purpose: str) -> Iterator[None]:
    """Turn a missing optional package into an error that says how to get it."""
    try:
        yield
    except ImportError as error:
        remedy = f"install kgbuild's `{extra}` extra"
        raise KgbuildError(f"{purpose} needs {error.name}; {remedy}") from error


class OutdatedGraphWarning(UserWarning):
    """Other rules than the installed ones have read some of a graph's documents."""


class DocumentError(KgbuildError):
    """About one document, so that others can go on. Worded to follow its name."""


@dataclass(eq=False)
class NameLookupError(KgbuildError):
    """A name that no entity has, or that several have.

    `meant` is the entity whose name it is, if it seems to be no more than a slip of the finger.
    """

    name: str
    problem: str
    candidates: list[Candidate] = field(default_factory=list)
    ambiguous: bool = False
    meant: Node | None = None

    def __str__(self) -> str:
        if self.ambiguous:
            listed = "; ".join(f"{each.id} for {each}" for each in self.candidates)
            return f"{self.problem}; give a fuller name or an id: {listed}"
        names = " or ".join(dict.fromkeys(each.name for each in self.candidates))
        return self.problem + (f"; did you mean {names}?" if names else "")
