"""Calls that add and withdraw documents."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from kgbuild.api.file import GraphFile
from kgbuild.backends.cache import discard_caches
from kgbuild.errors import KgbuildError
from kgbuild.store import StoreWriter
from kgbuild.types.document import Document

if TYPE_CHECKING:
    from kgbuild.ingest.run import IngestReport, Source
    from kgbuild.pipeline import Settings


class Building(GraphFile):
    def ingest(
        self,
        sources: Source | Iterable[Source],
        settings: Settings | None = None,
        language: str | None = None,
        workers: int | None = None,
        progress: Callable[[IngestReport], None] | None = None,
        *,
        prune: bool = False,
        format: str | None = None,
        text_column: str | None = None,
        known_entities: str | os.PathLike[str] | None = None,
        scheduler: str | None = None,
    ) -> IngestReport:
        """Add or update files, folders and documents. What has not changed is not read again.

        `language` overrides detection, `workers` defaults to the cores available, and `progress`
        is given the report so far. A file that cannot be read is listed in the report's `failures`.
        `prune` withdraws files that are gone from these folders, and `format` overrides suffixes.
        `known_entities` is a table of names and their aliases, which the graph remembers.
        `scheduler`, as "tcp://HOST:PORT", has a Dask cluster do the workers' part.
        """
        from kgbuild.corrections.known import read_known
        from kgbuild.ingest.run import open_run
        from kgbuild.languages import checked_language
        from kgbuild.pipeline import Settings
        from kgbuild.read import ReadOptions

        if isinstance(sources, str | os.PathLike | Document):
            sources = [sources]
        language = checked_language(language)
        table = Path(known_entities) if known_entities else None
        known = read_known(table) if table else None  # a bad table is refused before any work
        named = sources if isinstance(sources, Sequence) else ()
        # A mistyped path should leave no empty graph behind.
        exist = all(isinstance(each, Document) or os.path.lexists(each) for each in named)
        settings = settings or Settings()
        with open_run(self.path, settings, workers, scheduler, progress, keep_empty=exist) as run:
            if known and table:
                run.know(known, table)
            run.ingest(sources, language, ReadOptions(format, text_column), prune)
        return run.report

    def ingest_text(
        self,
        text: str,
        name: str | None = None,
        *,
        language: str | None = None,
        date: str | None = None,
        title: str | None = None,
        url: str | None = None,
        settings: Settings | None = None,
    ) -> IngestReport:
        """Add a string as a document, in place of any with that name. `date` is in ISO 8601.

        The default name comes from the text, so two texts never replace each other.
        """
        from kgbuild.read.decoding import stored_text
        from kgbuild.read.metadata import iso_date

        try:
            text, date = stored_text(text), iso_date(date or "")
            if not text.strip():
                raise KgbuildError("is empty")
        except KgbuildError as error:
            raise KgbuildError(f"the text {error}") from None
        name = name or f"text:{hashlib.sha256(text.encode(errors='replace')).hexdigest()[:12]}"
        return self.ingest(Document(name, text, language, title, date, url), settings)

    def rebuild(
        self,
        settings: Settings | None = None,
        workers: int | None = None,
        progress: Callable[[IngestReport], None] | None = None,
        *,
        force: bool = False,
        forget_schema: bool = False,
        scheduler: str | None = None,
    ) -> IngestReport:
        """Analyse again, from the stored text, what another model, schema or release has read.

        `force` takes every document. `forget_schema` goes back to the built-in relations.
        """
        from kgbuild.ingest.run import open_run
        from kgbuild.pipeline import Settings

        with self.open():  # there must be a graph to rebuild
            pass
        settings = settings or Settings()
        with open_run(self.path, settings, workers, scheduler, progress, forget_schema) as run:
            run.rebuild(force)
        return run.report

    def remove(self, paths: str | os.PathLike[str] | Iterable[str | os.PathLike[str]]) -> list[str]:
        """Withdraw files, folders or records, which need not exist any more, and list their names.

        If the graph has nothing from one of them, nothing at all is removed.
        """
        if isinstance(paths, str | os.PathLike):
            paths = [paths]
        with self.open():  # there must be a graph to remove from
            pass
        with StoreWriter(self.path) as store:
            given = [os.fsencode(path).decode(errors="replace") for path in paths]
            found = {path: store.names_for(path) for path in given}
            unknown = [path for path in given if not found[path]]
            names = set() if unknown else set[str]().union(*found.values())
            if names:
                discard_caches(self.path)  # they hold the documents' sentences
            store.remove(names)
        if unknown:
            raise KgbuildError(f"{self.path} has no document from {unknown[0]}")
        discard_caches(self.path)  # a query may have made one meanwhile
        return sorted(names)
