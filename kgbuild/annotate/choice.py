"""Chooses the annotator for each document. Each is imported only when it is needed."""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from kgbuild.annotate.language import detect_language
from kgbuild.languages import LANGUAGES
from kgbuild.types.annotation import Annotation

if TYPE_CHECKING:
    from kgbuild.annotate import Layout
    from kgbuild.annotate.builtin import BuiltinAnnotator
    from kgbuild.annotate.stanza import StanzaAnnotator
    from kgbuild.types.document import Document


class Annotators:
    """Uses a document's own parse, else the built-in model for its languages, else Stanza."""

    def __init__(self, choice: str, model: Path | None) -> None:
        self._choice, self._model = choice, model
        self._stanza: dict[str, StanzaAnnotator] = {}

    def annotate(self, document: Document, layout: Layout = "text") -> Annotation:
        language = document.language or detect_language(document.text)
        if document.parse:
            return self._as_parsed(document, document.parse, language)
        annotation = self._for(language).annotate(replace(document, language=language), layout)
        return replace(annotation, document=document)

    def name(self, language: str, parsed: bool) -> str:
        """The name of what would annotate such a document. It changes whenever the model does."""
        if parsed:
            return "its own parse"
        annotator = self._for(language)
        return annotator.version if language in self._stanza else f"model {annotator.version}"

    def _for(self, language: str) -> BuiltinAnnotator | StanzaAnnotator:
        if self._choice == "builtin" and language in LANGUAGES:
            return self._builtin
        from kgbuild.annotate.stanza import StanzaAnnotator

        return self._stanza.setdefault(language, StanzaAnnotator(language))

    @cached_property
    def _builtin(self) -> BuiltinAnnotator:
        from kgbuild.annotate.builtin import BuiltinAnnotator

        return BuiltinAnnotator(self._model)

    def _as_parsed(self, document: Document, parse: str, language: str) -> Annotation:
        from kgbuild.annotate.parsed import read_parse

        sentences = read_parse(parse).sentences
        if language in LANGUAGES and not any(sentence.names for sentence in sentences):
            # Treebanks mark no names, and no schema relation fits a name of unknown type.
            lines = (" ".join("_".join(w.text.split()) for w in s.words) for s in sentences)
            words = replace(document, text="\n".join(lines), language=language)
            tagged = self._builtin.annotate(words, "pretokenized").sentences
            sentences = tuple(
                replace(own, names=other.names)
                for own, other in zip(sentences, tagged, strict=True)
            )
        return Annotation(document, language, sentences)
