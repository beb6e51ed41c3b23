"""Calls that show one stage's work on some documents. They neither read nor change the graph."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from kgbuild.errors import DocumentError, KgbuildError
from kgbuild.pipeline import Pipeline, Settings, Tuple
from kgbuild.types.document import Document

if TYPE_CHECKING:
    from kgbuild.ingest.run import Source
    from kgbuild.read import PassedOver
    from kgbuild.types.annotation import Annotation

Result = TypeVar("Result")


@dataclass(frozen=True, slots=True)
class Extraction(Tuple):
    document: str


@dataclass(frozen=True, slots=True)
class Parse:
    document: str
    annotation: Annotation
    _pipeline: Pipeline = field(repr=False, compare=False)

    def conllu(self) -> str:
        from kgbuild.annotate.conllu import to_conllu

        return to_conllu(self.annotation)

    def chains(self) -> list[list[tuple[int, int]]]:
        """The offsets of the mentions of each thing that is mentioned more than once."""
        return self._pipeline.chains(self.annotation)


def _stop(name: str, error: KgbuildError) -> None:
    raise KgbuildError(f"{name} {error}") from error


@dataclass(frozen=True, slots=True)
class Listener:
    """Is told what becomes of the files. By default, one that cannot be read is an error."""

    passed_over: Callable[[list[PassedOver]], None] = lambda files: None
    note: Callable[[str, str], None] = lambda name, reason: None
    failure: Callable[[str, KgbuildError], None] = _stop


_STRICT = Listener()


class Inspecting:
    def extract(
        self,
        sources: Source | Iterable[Source],
        settings: Settings | None = None,
        language: str | None = None,
        *,
        lines: bool = False,
        triples: bool = False,
        format: str | None = None,
        text_column: str | None = None,
        listener: Listener = _STRICT,
    ) -> Iterator[Extraction]:
        """The tuples in files, folders and documents, in their own words.

        `lines` takes each line alone, as one sentence. `triples` gives compact triples.
        """
        pipeline = Pipeline(settings)

        def work(document: Document) -> Iterator[Extraction]:
            for found in pipeline.extract(document, "lines" if lines else "text", triples):
                yield Extraction(**asdict(found), document=document.name)

        return _each(work, documents_in(sources, language, format, text_column, listener), listener)

    def annotate(
        self,
        sources: Source | Iterable[Source],
        settings: Settings | None = None,
        language: str | None = None,
        *,
        pretokenized: bool = False,
        format: str | None = None,
        text_column: str | None = None,
        listener: Listener = _STRICT,
    ) -> Iterator[Parse]:
        """Each document's parse. `pretokenized` text has a sentence a line, split at spaces."""
        pipeline = Pipeline(settings)

        def work(document: Document) -> Iterator[Parse]:
            annotation = pipeline.annotate(document, "pretokenized" if pretokenized else "text")
            yield Parse(document.name, annotation, pipeline)

        return _each(work, documents_in(sources, language, format, text_column, listener), listener)

    def download(self, language: str, coreference: bool = False) -> list[str]:
        """Fetch Stanza's models for a language, and name them."""
        from kgbuild.annotate import stanza

        return [*stanza.download(language, coreference)]


def documents_in(
    sources: Source | Iterable[Source],
    language: str | None,
    format: str | None,
    text_column: str | None,
    listener: Listener,
) -> Iterator[Document]:
    from kgbuild.languages import checked_language
    from kgbuild.read import ReadOptions, read_documents, walk

    def read(path: Path) -> Iterator[Document]:
        note = partial(listener.note, str(path))
        try:
            yield from read_documents(path, path.as_posix(), ReadOptions(format, text_column), note)
        except KgbuildError as error:
            listener.failure(str(path), error)

    language = checked_language(language)
    given = [sources] if isinstance(sources, str | os.PathLike | Document) else [*sources]
    texts = [source for source in given if isinstance(source, Document)]
    found = walk(Path(source) for source in given if not isinstance(source, Document))
    listener.passed_over(found.passed_over)
    if not (texts or found.files):
        raise KgbuildError("found no file to read")
    for document in chain(texts, *map(read, found.files)):
        yield replace(document, language=language or document.language)


def _each(
    work: Callable[[Document], Iterator[Result]], documents: Iterable[Document], listener: Listener
) -> Iterator[Result]:
    for document in documents:
        try:
            yield from work(document)
        except DocumentError as error:
            listener.failure(document.name, error)
