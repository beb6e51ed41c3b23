"""Single stages of the pipeline, which neither read nor change a graph."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kgbuild.errors import DocumentError, KgbuildError
from kgbuild.pipeline import Extraction, Pipeline, Settings
from kgbuild.types.document import Document

if TYPE_CHECKING:
    from kgbuild.ingest.run import Source
    from kgbuild.read import PassedOver
    from kgbuild.types.annotation import Annotation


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
        return self._pipeline.normalizer(self.annotation).chains()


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
        listener: Listener = STRICT,
        **reading: str | None,
    ) -> Iterator[Extraction]:
        """Extract the tuples of files, folders and documents, in their own words.

        `lines` takes each line alone, as one sentence. `triples` gives compact triples.
        `reading` has `format`, `text_column` and `encoding`, as for `ingest`.
        """
        pipeline = Pipeline(settings)
        for document in documents_in(sources, language, listener, **reading):
            with _reporting(listener, document.name, DocumentError):
                yield from pipeline.extract(document, "lines" if lines else "text", triples)

    def annotate(
        self,
        sources: Source | Iterable[Source],
        settings: Settings | None = None,
        language: str | None = None,
        *,
        pretokenized: bool = False,
        listener: Listener = STRICT,
        **reading: str | None,
    ) -> Iterator[Parse]:
        """Parse as `extract` does. `pretokenized` text has a sentence a line, split at spaces."""
        pipeline = Pipeline(settings)
        for document in documents_in(sources, language, listener, **reading):
            with _reporting(listener, document.name, DocumentError):
                parsed = pipeline.annotate(document, "pretokenized" if pretokenized else "text")
                yield Parse(document.name, parsed, pipeline)

    def download(self, language: str, coreference: bool = False) -> list[str]:
        """Fetch Stanza's models for a language, and name them."""
        from kgbuild.annotate import stanza

        return [*stanza.download(language, coreference)]


def several(sources: Any) -> Iterable[Source]:
    """One source as a list, or several as they are. Anything else is refused when it is reached."""
    from kgbuild.read import is_frame

    def checked(each: Any) -> Any:
        if not (isinstance(each, str | os.PathLike | Document) or is_frame(each)):
            remedy = "give paths, Documents, or records as a pandas DataFrame"
            raise KgbuildError(f"cannot read a value of the type {type(each).__name__}; {remedy}")
        return each

    if isinstance(sources, str | bytes) or is_frame(sources) or not isinstance(sources, Iterable):
        return [checked(sources)]
    return [*map(checked, sources)] if isinstance(sources, Sequence) else map(checked, sources)


def documents_in(
    sources: Source | Iterable[Source], language: str | None, listener: Listener, **reading: Any
) -> Iterator[Document]:
    """Read the documents in some files and folders, and pass on those given directly."""
    from kgbuild.languages import checked_language
    from kgbuild.read import ReadOptions, is_frame, read_documents, read_frame, walk

    def read(name: str, reader: Callable[..., Iterator[Document]], *source: Any) -> Iterator[Any]:
        with _reporting(listener, name, KgbuildError):
            yield from reader(*source, options, partial(listener.note, name))

    language, options = checked_language(language), ReadOptions(**reading)
    given = [*several(sources)]
    found = walk(Path(source) for source in given if isinstance(source, str | os.PathLike))
    listener.passed_over(found.passed_over)
    streams: list[Iterable[Document]] = [[each] for each in given if isinstance(each, Document)]
    streams += (read("DataFrame", read_frame, each) for each in given if is_frame(each))
    streams += (read(str(path), read_documents, path, path.as_posix()) for path in found.files)
    if not streams:
        raise KgbuildError("found no file to read")
    for document in chain(*streams):
        yield replace(document, language=language or document.language)


@contextmanager
def _reporting(listener: Listener, name: str, kind: type[KgbuildError]) -> Iterator[None]:
    try:
        yield
    except kind as error:
        listener.failure(name, error)
