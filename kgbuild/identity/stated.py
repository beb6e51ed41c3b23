"""A statement as deduplication sees it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from kgbuild.types.graph import Qualifiers

DATES = ("start", "end", "time")
# Statements that differ in one of these tell of different offices or deals, whatever their dates.
DISTINGUISHING = ("office", "amount", "currency", "share")


@dataclass(slots=True, eq=False)
class Stated:
    document: str
    dated: str  # the document's date, or ""
    number: int  # within the document
    quote: str
    confidence: float
    speaker: str | None
    qualifiers: Qualifiers
    turned: bool = field(default=False, kw_only=True)  # a symmetric one, sorted the other way

    @property
    def written(self) -> str:
        """The date at which the sentence speaks. A dateline or a quoted letter gives its own."""
        return self.date("written") or self.dated

    def order(self) -> tuple[str, int]:
        return self.document, self.number

    def surest_first(self) -> tuple[float, str, int]:
        return -self.confidence, self.document, self.number

    def date(self, key: str) -> str:
        return str(self.qualifiers.get(key, ""))


AnyStated = TypeVar("AnyStated", bound=Stated)


def before(one: str, other: str) -> bool:
    """Whether one date is certainly earlier. "2019" is not before "2019-03", and "" is unknown."""
    shared = min(len(one), len(other))
    return one[:shared] < other[:shared]


def is_turned(statements: Iterable[Stated]) -> bool:
    """Tell whether a symmetric fact must swap its sorted ends for its role to fit its subject."""
    with_role = [stated for stated in statements if "role" in stated.qualifiers]
    return bool(with_role) and min(with_role, key=Stated.surest_first).turned


def join_roles(statements: Sequence[Stated]) -> dict[str, str | bool]:
    """Join the statements' roles. "professor" is left out beside "professor of law"."""
    roles: dict[str, str] = {}
    turned = is_turned(statements)  # "uncle" and "nephew" cannot both describe the subject
    for stated in statements:
        if (role := stated.qualifiers.get("role")) and stated.turned == turned:
            roles.setdefault(str(role).casefold(), str(role))
    kept = [role for key, role in roles.items() if not any(_refines(k, key) for k in roles)]
    return {"role": "; ".join(kept)} if kept else {}


def _refines(longer: str, role: str) -> bool:
    return longer.startswith(f"{role} ")
