"""A statement as deduplication sees it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeVar

from kgbuild.types.graph import Qualifiers

DATES = ("start", "end", "time")


@dataclass(slots=True, eq=False)
class Stated:
    document: str
    written: str  # the document's date, or ""
    number: int  # within the document
    quote: str
    confidence: float
    speaker: str | None
    qualifiers: Qualifiers

    def order(self) -> tuple[str, int]:
        return self.document, self.number

    def surest_first(self) -> tuple[float, str, int]:
        return -self.confidence, self.document, self.number

    def date(self, key: str) -> str:
        return str(self.qualifiers.get(key, ""))


AnyStated = TypeVar("AnyStated", bound=Stated)


def before(one: str, other: str) -> bool:
    """Certainly earlier. "2019" is neither before nor after "2019-03", and "" is unknown."""
    shared = min(len(one), len(other))
    return one[:shared] < other[:shared]


def join_roles(statements: Iterable[Stated]) -> dict[str, str | bool]:
    """Every role once. "professor" is left out beside "professor of law"."""
    roles: dict[str, str] = {}
    for stated in statements:
        if role := stated.qualifiers.get("role"):
            roles.setdefault(str(role).casefold(), str(role))
    kept = [role for key, role in roles.items() if not any(_refines(k, key) for k in roles)]
    return {"role": "; ".join(kept)} if kept else {}


def _refines(longer: str, role: str) -> bool:
    return longer.startswith(f"{role} ")
