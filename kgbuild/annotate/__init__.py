"""Annotators: text in; sentences, trees, names and likely antecedents out."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, Protocol, TypeAlias

if TYPE_CHECKING:
    from kgbuild.types.annotation import Annotation
    from kgbuild.types.document import Document

# "lines": each line is one sentence, taken alone. "pretokenized": the same, words split at spaces.
Layout: TypeAlias = Literal["text", "lines", "pretokenized"]

MAX_SENTENCE = 1_000  # words. Every fact quotes its whole sentence.


class Annotator(Protocol):
    @property
    def version(self) -> str:
        """Changes whenever the model does."""

    def annotate(self, document: Document, layout: Layout = "text") -> Annotation: ...
