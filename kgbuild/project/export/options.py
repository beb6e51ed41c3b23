"""The choices that shape an export."""

from dataclasses import dataclass

from kgbuild.project.rdf.terms import DEFAULT_BASE


@dataclass(frozen=True, slots=True)
class ExportOptions:
    min_confidence: float | None = None
    base_iri: str = DEFAULT_BASE  # RDF
    plain: bool = False  # RDF: asserted triples and names only
    delimiter: str = ","  # CSV

    def threshold(self, shows_doubt: bool) -> float:
        """A format in which every edge reads as true gets only the facts that `facts` lists."""
        from kgbuild.api.asking import DEFAULT_CONFIDENCE

        if self.min_confidence is not None:
            return self.min_confidence
        return 0 if shows_doubt else DEFAULT_CONFIDENCE
