"""Chooses the annotator for each document."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from kgbuild.annotate import Layout
from kgbuild.annotate.language import detect_language
from kgbuild.languages import LANGUAGES
from kgbuild.types.annotation import Annotation
from kgbuild.types.document import Document

if TYPE_CHECKING:
    from kgbuild.annotate.builtin import BuiltinAnnotator
    from kgbuild.annotate.stanza import StanzaAnnotator


class Annotators:
    """Uses a document's own parse, else the built-in model for its languages, else Stanza."""

    def __init__(self, choice: str, model: Path | None) -> None:
        from kgbuild.annotate.builtin import BuiltinAnnotator  # most commands do without numpy

        self._choice, self._builtin = choice, BuiltinAnnotator(model)
        self._stanza: dict[str, StanzaAnnotator] = {}

    def annotate(self, document: Document, layout: Layout = "text") -> Annotation:
        language = document.language or detect_language(document.text)
        if document.parse:
            return self._as_parsed(document, document.parse, language)
        annotation = self._for(language).annotate(replace(document, language=language), layout)
        return replace(annotation, document=document)

    def name(self, language: str, parsed: bool) -> str:
        """The name of what would annotate such a document. It changes whenever the model does."""
        return "its own parse" if parsed else self._for(language).version

    def _for(self, language: str) -> "BuiltinAnnotator | StanzaAnnotator":
        if self._choice == "builtin" and language in LANGUAGES:
            return self._builtin
        from kgbuild.annotate.stanza import StanzaAnnotator

        return self._stanza.setdefault(language, StanzaAnnotator(language))

    def _as_parsed(self, document: Document, parse: str, language: str) -> Annotation:
        from kgbuild.annotate.parsed import read_parse

        own = read_parse(parse).sentences
        if language in LANGUAGES and not any(sentence.names for sentence in own):
            # Treebanks mark no names, and no schema relation fits a name of unknown type.
            lines = (" ".join("_".join(w.text.split()) for w in s.words) for s in own)
            words = replace(document, text="\n".join(lines), language=language)
            tagged = self._builtin.annotate(words, "pretokenized").sentences
            own = tuple(replace(s, names=t.names) for s, t in zip(own, tagged, strict=True))
        return Annotation(document, language, own)
