"""Files and documents in, a graph brought up to date. Workers analyse; this process writes."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TypeAlias

from kgbuild.errors import KgbuildError
from kgbuild.languages import LANGUAGES
from kgbuild.pipeline import Pipeline, Settings
from kgbuild.read import PassedOver, read_documents, walk
from kgbuild.store import Counts, StoreWriter
from kgbuild.store.writer import digest
from kgbuild.types.document import Document
from kgbuild.types.findings import Findings
from kgbuild.workers import analyse_all

Source: TypeAlias = str | os.PathLike[str] | Document


@dataclass(frozen=True, slots=True)
class Failure:
    name: str  # the path as it was given, or a document's name
    reason: str  # worded to follow the name: "is empty"


@dataclass(slots=True)
class IngestReport:
    """What a run has done. The first four numbers count documents."""

    added: int = 0
    updated: int = 0
    unchanged: int = 0
    removed: int = 0  # records that are no longer in their file
    words: int = 0  # in the added and updated documents
    files: int = 0
    files_read: int = 0
    failures: list[Failure] = field(default_factory=list)
    passed_over: list[PassedOver] = field(default_factory=list)
    counts: Counts = field(default_factory=Counts)  # of the whole graph, once the run is over


def ingest(
    graph: Path,
    sources: Iterable[Source],
    settings: Settings,
    language: str | None,
    workers: int | None,
    progress: Callable[[IngestReport], None],
) -> IngestReport:
    if workers is not None and workers < 1:
        raise KgbuildError(f"the number of workers must be at least 1, not {workers}")
    if language not in (None, *LANGUAGES):
        raise KgbuildError(f"unknown language {language!r}; choose from {', '.join(LANGUAGES)}")
    Pipeline(settings).version  # noqa: B018  Bad settings are refused before a file is made.
    with StoreWriter(graph) as store:
        if settings.schema:
            store.remember_schema(settings.schema)
        with store.latest_schema() as schema:
            settings = replace(settings, schema=schema)
            run = _Run(store, Pipeline(settings).version, language, progress)
            with closing(analyse_all(run.unread(sources), settings, workers)) as results:
                for document, result in results:
                    run.keep(document, result)
        store.commit()
        run.report.counts = store.counts()
    return run.report


class _Run:
    """Decides which documents need reading, and stores what comes of them."""

    def __init__(
        self,
        store: StoreWriter,
        version: str,
        language: str | None,
        progress: Callable[[IngestReport], None],
    ) -> None:
        self.store, self.version, self.language, self.progress = store, version, language, progress
        self.report = IngestReport()
        self._seen: set[str] = set()
        self._origins: dict[str, tuple[str, str]] = {}  # file and digest of the work in flight

    def unread(self, sources: Iterable[Source]) -> Iterator[Document]:
        paths = []
        for source in sources:
            if isinstance(source, Document):
                yield from self._if_unread(source, source.name)
            else:
                paths.append(Path(source))
        found = walk(paths)
        self.report.files, self.report.passed_over = len(found.files), found.passed_over
        for path in found.files:
            yield from self._unread_in(path)
            self.report.files_read += 1
            self.progress(self.report)

    def _unread_in(self, path: Path) -> Iterator[Document]:
        name = self.store.name_for(path)
        if not _is_unicode(name):
            self.report.failures.append(Failure(ascii(str(path)), "has a name that is not Unicode"))
            return
        try:
            for document in read_documents(path, name):
                yield from self._if_unread(document, name)
        except KgbuildError as error:
            # What could not be read may still be there, so nothing of this file is removed.
            kept = any(stored not in self._seen for stored in self.store.names_from(name))
            note = "; the graph keeps what it had from this file" if kept else ""
            self.report.failures.append(Failure(str(path), f"{error}{note}"))
            return
        gone = [stored for stored in self.store.names_from(name) if stored not in self._seen]
        self.store.remove(gone)
        self.report.removed += len(gone)

    def _if_unread(self, document: Document, source: str) -> Iterator[Document]:
        name = document.name
        if self.language:
            document = replace(document, language=self.language)
        if not all(map(_is_unicode, (name, document.text, document.title, document.url))):
            self.report.failures.append(Failure(name, "holds characters that are not Unicode"))
        elif name in self._seen:
            self.report.failures.append(Failure(name, "is the name of an earlier document too"))
        elif self.store.reading_of(name) == (read_as := digest(document), self.version):
            self.report.unchanged += 1
            self.progress(self.report)
        else:
            self._origins[name] = source, read_as
            yield document
        self._seen.add(name)

    def keep(self, document: Document, result: Findings | str) -> None:
        source, read_as = self._origins.pop(document.name)
        if isinstance(result, str):
            self.report.failures.append(Failure(document.name, result))
        else:
            known = self.store.reading_of(document.name) is not None
            self.store.add(result, source, self.version, read_as)
            self.report.updated += known
            self.report.added += not known
            self.report.words += len(document.text.split())
        self.progress(self.report)


def _is_unicode(text: str | None) -> bool:
    try:
        (text or "").encode()
    except UnicodeError:
        return False
    return True
