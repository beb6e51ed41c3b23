"""Bring a graph up to date with files and documents. Workers analyse; this process writes."""

from __future__ import annotations

import os
import re
import textwrap
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from kgbuild.backends.cache import discard_caches
from kgbuild.corrections.apply import CorrectingWriter
from kgbuild.corrections.files import left_out
from kgbuild.corrections.known import KnownList
from kgbuild.digests import readers_digest
from kgbuild.errors import DocumentError, KgbuildError, listed
from kgbuild.identity.ids import content_id
from kgbuild.ingest.exports import is_export
from kgbuild.ingest.moves import Moves, is_gone
from kgbuild.ingest.settings import as_stored, remember, resolve, with_tables
from kgbuild.ingest.workers import Workers, open_workers
from kgbuild.ingest.workers.steps import Analysed, Reader, SourceFile, analyse_all, read_all
from kgbuild.languages import checked_language
from kgbuild.pipeline import Pipeline, Settings
from kgbuild.read import READERS, PassedOver, ReadOptions, file_digest, is_pipe, walk
from kgbuild.read.faults import PartlyReadError
from kgbuild.read.formats import kind_of
from kgbuild.read.tables import is_frame, read_frame
from kgbuild.store import Counts
from kgbuild.store.writer import DocumentVersion, Origin, digest
from kgbuild.types.document import Document

if TYPE_CHECKING:
    from pandas import DataFrame

Source: TypeAlias = "str | os.PathLike[str] | Document | DataFrame"

_NOT_UNICODE = re.compile("[\ud800-\udfff]")
_BAD_NAME = "has a name that is not Unicode"
_NO_FACTS = "gave no facts: only the sentences of one column are read, which --text-column chooses"


@dataclass(frozen=True, slots=True)
class Failure:
    name: str  # the path as it was given, or a document's name
    reason: str  # worded to follow the name: "is empty"


@dataclass(slots=True)
class IngestReport:
    """What a run has done. The first five numbers count documents."""

    added: int = 0
    updated: int = 0
    unchanged: int = 0
    removed: int = 0  # records that are no longer in their file, and files that were pruned
    moved: int = 0  # unchanged, but in a file that has another name
    words: int = 0  # in the added and updated documents
    files: int = 0  # for a rebuild, documents
    files_read: int = 0
    failures: list[Failure] = field(default_factory=list)
    notes: list[Failure] = field(default_factory=list)  # what was left out of files that were read
    passed_over: list[PassedOver] = field(default_factory=list)
    counts: Counts = field(default_factory=Counts)  # of the whole graph, once the run is over


Progress: TypeAlias = Callable[[IngestReport], None]


@contextmanager
def open_run(
    graph: Path,
    given: Settings | Mapping[str, Any] | None,
    workers: tuple[int | None, str | None, bool],  # as `open_workers` takes them
    progress: Progress | None,
    forget_schema: bool = False,
    keep_empty: bool = True,
) -> Iterator[IngestRun]:
    settings, missing_plugins = resolve(graph, given)
    Pipeline(settings).version  # noqa: B018  Bad settings are refused before a file is made.
    schema = settings.schema and with_tables(settings.schema)
    with open_workers(*workers) as pool, CorrectingWriter(graph, keep_empty=keep_empty) as store:
        if schema or forget_schema:
            store.remember_schema(schema)
        if not missing_plugins:
            remember(store, settings)
        pipeline = Pipeline(as_stored(store, settings))
        run = IngestRun(store, pipeline, pool, progress or (lambda _: None), missing_plugins)
        for name, relation in pipeline.schema.relations.items():
            if not (relation.built_in or relation.wordings or relation.examples):
                run.report.notes.append(Failure(name, "has no examples yet; see `kgbuild teach`"))
        yield run
        store.commit()
        run.report.counts = store.counts()
    if run.report.removed or run.report.updated or run.report.moved:  # a move may replace a file
        discard_caches(graph)  # they hold the documents' sentences, and a query may have made one


@dataclass
class IngestRun:
    """Decides which documents need analysing, and stores what comes of them."""

    _store: CorrectingWriter
    _pipeline: Pipeline
    _workers: Workers
    _progress: Progress
    _missing_plugins: list[str]

    def __post_init__(self) -> None:
        self.report = IngestReport()
        self._moves = Moves(self._store)
        self._seen: set[str] = set()
        self._added: set[str] = set()
        self._read_whole: set[str] = set()  # files
        self._gone: set[str] = set()  # the files to prune
        self._origins: dict[str, Origin] = {}  # of the work in flight
        self._tables: list[SourceFile] = []

    def ingest(
        self, sources: Iterable[Source], language: str | None, options: ReadOptions, prune: bool
    ) -> None:
        self._language, self._options, self._prune = language, options, prune
        self._store.set_ingesting(True)
        self._store_all(self._unread(sources))
        self._withdraw_missing()
        self._store.set_ingesting(False)
        self._store.commit()
        for table in self._tables:
            if self._store.is_without_facts(table.name):
                self.report.notes.append(Failure(str(table.path), _NO_FACTS))

    def _withdraw_missing(self) -> None:
        """Deal with the files that are gone, now that it is known which have merely moved."""
        for old, new, file in self._moves.left_behind():
            if new in self._added:  # it was edited too
                self._added.remove(new)
                self._store.supersede(old, new)
                self.report.added -= 1
                self.report.updated += 1
            elif self._prune and (file in self._read_whole or is_gone(self._store.path_of(file))):
                self._remove([old])
        self._remove([name for file in sorted(self._gone) for name in self._store.names_from(file)])

    def know(self, known: KnownList, path: Path) -> None:
        self._store.know(known.rows)
        self._pipeline = Pipeline(as_stored(self._store, self._pipeline.settings))
        self._store.note_read(self._store.name_for(path))
        if known.ignored:
            self.report.notes.append(Failure(str(path), left_out(known.ignored)))

    def rebuild(self, force: bool) -> None:
        if self._missing_plugins:
            raise KgbuildError(
                f"this graph was read with the plug-in {', '.join(self._missing_plugins)}, whose"
                " facts would be lost; pass Settings(plugins=...), or drop it with --defaults"
            )
        self._store_all(self._outdated(force))

    def _store_all(self, documents: Generator[Document, None, None]) -> None:
        # Committing while the workers finish leaves little for the end, when they would be idle.
        results = analyse_all(self._workers, self._pipeline, documents, self._store.commit)
        with closing(documents), closing(results):
            for document, result in results:
                self._keep(document, result)
        for items in (self.report.failures, self.report.notes):
            items.sort(key=lambda item: item.name)  # workers finish in any order

    def _keep(self, document: Document, result: Analysed) -> None:
        origin, known = self._origins.pop(document.name), self._store.version_of(document.name)
        if isinstance(result, str):
            note = "; the graph keeps what it had" if known else ""
            self.report.failures.append(Failure(document.name, result + note))
        else:
            if known and not self.report.updated:
                discard_caches(self._store.path)  # they hold the earlier text
            findings, maker = result
            self._store.add(findings, origin, maker)
            self.report.updated += bool(known)
            self.report.added += not known
            self._added.update(() if known else [document.name])
            self.report.words += len(document.text.split())
        self._progress(self.report)

    def _outdated(self, force: bool) -> Generator[Document, None, None]:
        names = [document.name for document in self._store.documents(text=False)]
        self.report.files = len(names)
        for name in names:
            self.report.files_read += 1
            if (stored := self._store.version_of(name)) and (force or not self._is_current(stored)):
                self._origins[name] = stored.origin
                yield self._store.as_read(name)
            else:
                self._count_unchanged()

    def _unread(self, sources: Iterable[Source]) -> Generator[Document, None, None]:
        paths = []
        for source in sources:
            if isinstance(source, Document):
                yield from self._if_unread(source, Origin())
            elif is_frame(source):
                frame = SourceFile(Path("DataFrame"), "DataFrame", Origin())
                yield from self._unread_in(frame, partial(read_frame, source, self._options))
            elif isinstance(source, str) and _is_text(source):
                reason = "does not exist; to ingest a text itself, call ingest_text"
                self.report.failures.append(Failure(textwrap.shorten(source, 60), reason))
            else:
                paths.append(Path(source))
        found, named = walk(paths, self._store.path), set(paths)
        exports = {path for path in found.files if is_export(path, self._store, path in named)}
        files = [path for path in found.files if path not in exports]
        own = [PassedOver(path, "was written by kgbuild") for path in sorted(exports)]
        self.report.files, self.report.passed_over = len(files), found.passed_over + own
        self._gone = self._gone_from(paths) if self._prune else set()
        changed = (file for path in files if (file := self._if_changed(path)))
        with closing(read_all(self._workers, self._pipeline, changed, self._options)) as readers:
            for file, reader in readers:
                yield from self._unread_in(file, reader)

    def _gone_from(self, paths: list[Path]) -> set[str]:
        """The graph's files that are gone from the named folders, or from beside the named files.

        It looks nowhere else, so that an unplugged disk or a mistyped path costs nothing.
        """
        real = [Path(os.path.realpath(path)) for path in paths if str(path) != "-"]
        folders = {path for path in real if path.is_dir()}
        beside = {path.parent for path in real if path not in folders and path.parent.is_dir()}
        files = {source: self._store.path_of(source) for source in self._store.sources()}
        return {
            source
            for source, file in files.items()
            if (file.parent in beside or not folders.isdisjoint(file.parents)) and is_gone(file)
        }

    def _if_changed(self, path: Path) -> SourceFile | None:
        """Give a file that has to be read, and count any other as done."""
        name, options = self._store.name_for(path), self._options
        try:
            if _NOT_UNICODE.search(name):
                self.report.failures.append(Failure(ascii(str(path)), _BAD_NAME))
            elif name not in self._gone:
                content = file_digest(path, options)
                how = self._language, options.format, options.encoding
                read_as = content and content_id(content, *how, readers_digest())
                origin = Origin() if is_pipe(path) else Origin(name, read_as)
                if origin.source and path.exists():
                    self._store.note_read(name)
                stored = self._store.version_of(name) if content else None
                if not (stored and stored.origin == origin and self._is_current(stored)):
                    return SourceFile(path, name, origin)
                self._seen.add(name)
                self.report.unchanged += 1
        except KgbuildError as error:
            self._fail(path, name, error)
        self._count_file()
        return None

    def _unread_in(self, file: SourceFile, reader: Reader) -> Iterator[Document]:
        def note(reason: str) -> None:
            self.report.notes.append(Failure(str(file.path), reason))

        if READERS.get(kind_of(file.path)) in ("tables", "workbook", "json"):
            self._tables.append(file)
        try:
            for document in reader(note):
                yield from self._if_unread(document, file.origin)
        except KgbuildError as error:
            self._fail(file.path, file.name, error)
        else:
            self._read_whole.add(file.name)
            self._store.set_nameless_faults(file.name, 0)
            self._remove(self._unseen(file.name) if file.origin.source else [])
        self._count_file()

    def _fail(self, path: Path, name: str, error: KgbuildError) -> None:
        """What could not be read may still be in the file, so it stays. The rest has left."""
        kept = self._unseen(name)
        # A bad record without a name may be any that is missing, unless it was there before.
        if isinstance(error, PartlyReadError) and (
            error.nameless <= self._store.nameless_faults(name) or all(map(error.covers, kept))
        ):
            self._remove([each for each in kept if not error.covers(each)])
            self._store.set_nameless_faults(name, error.nameless)
            kept = self._unseen(name)
        keeping = f"; the graph keeps what it had of {listed(kept, 3)}" if kept else ""
        self.report.failures.append(Failure(str(path), f"{error}{keeping}"))

    def _if_unread(self, document: Document, origin: Origin) -> Iterator[Document]:
        name, language = document.name, self._language or document.language
        try:
            document = replace(document, language=checked_language(language))
            if _NOT_UNICODE.search(f"{name}{document.text}{document.title}{document.url}"):
                raise KgbuildError("holds characters that are not Unicode")
            if name in self._seen:
                raise KgbuildError("is the name of an earlier document too")
        except KgbuildError as error:
            self.report.failures.append(Failure(name, str(error)))
            return
        self._seen.add(name)
        stored, content = self._store.version_of(name), digest(document)
        is_new = origin.source and not (stored and stored.digest == content)
        if has_moved := bool(is_new and self._moves.follow(name, content)):
            stored = self._store.version_of(name)
        same = stored if stored and stored.digest == content else None
        if same and same.origin != origin:
            self._store.set_origin(name, origin)
        if same and self._is_current(same):
            self._count_unchanged(has_moved)
        else:
            self._origins[name] = origin
            yield document

    def _is_current(self, stored: DocumentVersion) -> bool:
        if self._missing_plugins:  # reading it again would lose their facts
            return True
        try:
            return stored.pipeline == self._pipeline.maker(stored.language, stored.parsed)
        except DocumentError:  # its model is gone, which analysing it will report
            return False

    def _count_file(self) -> None:
        self.report.files_read += 1
        self._progress(self.report)

    def _count_unchanged(self, has_moved: bool = False) -> None:
        self.report.moved += has_moved
        self.report.unchanged += not has_moved
        self._progress(self.report)

    def _unseen(self, source: str) -> list[str]:
        return [name for name in self._store.names_from(source) if name not in self._seen]

    def _remove(self, names: list[str]) -> None:
        if names and not self.report.removed:
            discard_caches(self._store.path)  # now, since the run may be cut short
        self._store.remove(names)
        self.report.removed += len(names)


def _is_text(source: str) -> bool:
    """Whether a string is prose, and not the name of a file such as "Annual report.pdf"."""
    is_prose = "\n" in source or (" " in source and kind_of(Path(source)) not in READERS)
    return is_prose and not os.path.lexists(source)
