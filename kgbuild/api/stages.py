"""Single stages of the pipeline, which neither read nor change a graph."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast

from kgbuild.errors import DocumentError, KgbuildError
from kgbuild.pipeline import Pipeline, Settings, Tuple
from kgbuild.types.document import Document

if TYPE_CHECKING:
    from pandas import DataFrame

    from kgbuild.ingest.run import Source
    from kgbuild.read import PassedOver
    from kgbuild.types.annotation import Annotation

Result = TypeVar("Result")


@dataclass(frozen=True, slots=True)
class Extraction(Tuple):
    """A tuple, with the name of its document."""

    document: str


@dataclass(frozen=True, slots=True)
class Parse:
    """A document's sentences, trees and names."""

    document: str
    annotation: Annotation
    _pipeline: Pipeline = field(repr=False, compare=False)

    def conllu(self) -> str:
        from kgbuild.annotate.conllu import to_conllu

        return to_conllu(self.annotation)

    def chains(self) -> list[list[tuple[int, int]]]:
        """Return the coreference chains, each as the offsets of its mentions."""
        return self._pipeline.chains(self.annotation)


def _stop(name: str, error: KgbuildError) -> None:
    raise KgbuildError(f"{name} {error}") from error


@dataclass(frozen=True, slots=True)
class Listener:
    """Callbacks for files that are passed over, get a note or fail. By default a failure raises."""

    passed_over: Callable[[list[PassedOver]], None] = lambda files: None
    note: Callable[[str, str], None] = lambda name, reason: None
    failure: Callable[[str, KgbuildError], None] = _stop


STRICT = Listener()


class Stages:
    """The methods of `Graph` that need no graph file."""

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
        encoding: str | None = None,
        listener: Listener = STRICT,
    ) -> Iterator[Extraction]:
        """Extract the tuples of files, folders and documents, in their own words.

        `lines` takes each line alone, as one sentence. `triples` gives compact triples.
        """
        pipeline = Pipeline(settings)

        def work(document: Document) -> Iterator[Extraction]:
            for found in pipeline.extract(document, "lines" if lines else "text", triples):
                yield Extraction(**asdict(found), document=document.name)

        documents = documents_in(sources, language, format, text_column, encoding, listener)
        return for_each(work, documents, listener)

    def annotate(
        self,
        sources: Source | Iterable[Source],
        settings: Settings | None = None,
        language: str | None = None,
        *,
        pretokenized: bool = False,
        format: str | None = None,
        text_column: str | None = None,
        encoding: str | None = None,
        listener: Listener = STRICT,
    ) -> Iterator[Parse]:
        """Parse each document. `pretokenized` text has a sentence a line, split at spaces."""
        pipeline = Pipeline(settings)

        def work(document: Document) -> Iterator[Parse]:
            annotation = pipeline.annotate(document, "pretokenized" if pretokenized else "text")
            yield Parse(document.name, annotation, pipeline)

        documents = documents_in(sources, language, format, text_column, encoding, listener)
        return for_each(work, documents, listener)

    def download(self, language: str, coreference: bool = False) -> list[str]:
        """Fetch Stanza's models for a language, and name them."""
        from kgbuild.annotate import stanza

        return [*stanza.download(language, coreference)]


def several(sources: Source | Iterable[Source]) -> Iterable[Source]:
    """One source as a list, or several as they are. Anything else is refused when it is reached."""
    from kgbuild.read import is_frame

    def is_source(each: object) -> bool:
        return isinstance(each, str | os.PathLike | Document) or is_frame(each)

    def checked(each: Any) -> Source:
        if not is_source(each):
            remedy = "give paths, Documents, or records as a pandas DataFrame"
            raise KgbuildError(f"cannot read a value of the type {type(each).__name__}; {remedy}")
        return cast("Source", each)

    if is_source(sources) or isinstance(sources, bytes) or not isinstance(sources, Iterable):
        return [checked(sources)]
    return [*map(checked, sources)] if isinstance(sources, Sequence) else map(checked, sources)


def documents_in(
    sources: Source | Iterable[Source],
    language: str | None,
    format: str | None = None,
    text_column: str | None = None,
    encoding: str | None = None,
    listener: Listener = STRICT,
) -> Iterator[Document]:
    """Read the documents in some files and folders, and pass on those given directly."""
    from kgbuild.languages import checked_language
    from kgbuild.read import ReadOptions, is_frame, read_documents, read_frame, walk

    def read(source: Path | DataFrame) -> Iterator[Document]:
        name = str(source) if isinstance(source, Path) else "DataFrame"
        note = partial(listener.note, name)
        try:
            if isinstance(source, Path):
                yield from read_documents(source, source.as_posix(), options, note)
            else:
                yield from read_frame(source, options, note)
        except KgbuildError as error:
            listener.failure(name, error)

    language, options = checked_language(language), ReadOptions(format, text_column, encoding)
    given = [*several(sources)]
    texts = [source for source in given if isinstance(source, Document)]
    frames = [source for source in given if is_frame(source)]
    found = walk(Path(source) for source in given if isinstance(source, str | os.PathLike))
    listener.passed_over(found.passed_over)
    if not (texts or frames or found.files):
        raise KgbuildError("found no file to read")
    for document in chain(texts, *map(read, frames), *map(read, found.files)):
        yield replace(document, language=language or document.language)


def for_each(
    work: Callable[[Document], Iterator[Result]], documents: Iterable[Document], listener: Listener
) -> Iterator[Result]:
    """Run `work` on each document, and tell the listener of those that fail."""
    for document in documents:
        try:
            yield from work(document)
        except DocumentError as error:
            listener.failure(document.name, error)
