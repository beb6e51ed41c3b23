"""What `Graph.extract` and `Graph.annotate` read and return."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from kgbuild.errors import DocumentError, KgbuildError
from kgbuild.pipeline import Pipeline, Tuple
from kgbuild.types.document import Document

if TYPE_CHECKING:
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


def documents_in(
    sources: Source | Iterable[Source],
    language: str | None,
    format: str | None,
    text_column: str | None,
    listener: Listener,
) -> Iterator[Document]:
    """Read the documents in some files and folders, and pass on those given directly."""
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


def for_each(
    work: Callable[[Document], Iterator[Result]], documents: Iterable[Document], listener: Listener
) -> Iterator[Result]:
    """Run `work` on each document, and tell the listener of those that fail."""
    for document in documents:
        try:
            yield from work(document)
        except DocumentError as error:
            listener.failure(document.name, error)
