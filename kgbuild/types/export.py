"""The choices that shape an export."""

from collections.abc import Sequence
from dataclasses import dataclass

from kgbuild.types.graph import DEFAULT_CONFIDENCE

DEFAULT_BASE = "urn:kgbuild:data/"


@dataclass(frozen=True, slots=True)
class ExportOptions:
    min_confidence: float | None = None
    base_iri: str = DEFAULT_BASE  # RDF
    plain: bool = False  # RDF: asserted triples and names only
    delimiter: str = ","  # CSV
    around: Sequence[str] = ()  # HTML: only the neighbourhood of these names or ids
    depth: int = 2  # HTML: how many facts away from them

    def __post_init__(self) -> None:
        names = (self.around,) if isinstance(self.around, str) else tuple(self.around)
        object.__setattr__(self, "around", names)

    def threshold(self, shows_doubt: bool) -> float:
        """A format in which every edge reads as true gets only the facts that `facts` lists."""
        if self.min_confidence is not None:
            return self.min_confidence
        return 0 if shows_doubt else DEFAULT_CONFIDENCE
