"""`Graph`, the public API. Each method opens the store and calls the package that does the work.

Those packages are imported inside the methods, so that a command loads only what it uses.
"""

from __future__ import annotations

import hashlib
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from pathlib import Path
from time import sleep
from typing import TYPE_CHECKING, Any

from kgbuild.api.questions import GraphReader
from kgbuild.api.stages import Stages, several
from kgbuild.backends.cache import discard_caches
from kgbuild.corrections.apply import CorrectingWriter
from kgbuild.corrections.edit import Corrector
from kgbuild.errors import KgbuildError
from kgbuild.pipeline import Settings
from kgbuild.store import Store
from kgbuild.types.document import Document
from kgbuild.types.export import ExportOptions

if TYPE_CHECKING:
    import networkx
    import rdflib

    from kgbuild.backends.neo4j.server import Neo4j
    from kgbuild.backends.neo4j.sync import Embedder, SyncReport
    from kgbuild.ingest.run import IngestReport, Source
    from kgbuild.teach.questions import Ask, Quality


class Graph(GraphReader, Stages, Corrector):
    """A knowledge graph in one file, which the first `ingest` creates.

    Nothing stays open between calls, and each call sees the graph as it was last committed.

    Wherever a name is taken, an alias or an id will do, in any case and without accents. An
    unknown or ambiguous one raises NameLookupError, which lists the candidates.
    """

    # Adding and removing documents

    def ingest(
        self,
        sources: Source | Iterable[Source],
        settings: Settings | Mapping[str, Any] | None = None,
        language: str | None = None,
        workers: int | None = None,
        progress: Callable[[IngestReport], None] | None = None,
        *,
        prune: bool = False,
        format: str | None = None,
        text_column: str | None = None,
        encoding: str | None = None,
        known_entities: str | os.PathLike[str] | None = None,
        scheduler: str | None = None,
        allow_unencrypted: bool = False,
    ) -> IngestReport:
        """Add or update files, folders, documents and DataFrames. What is unchanged is skipped.

        `language` and `encoding` override detection, `workers` defaults to the cores available, and
        `progress` is given the report so far. Unreadable files are in the report's `failures`.
        `prune` withdraws files that are gone from these folders, and `format` overrides suffixes.
        `known_entities` is a table of names and their aliases, which the graph remembers.
        `scheduler`, as "tls://HOST:PORT", has a Dask cluster do the workers' part. "tcp://" to
        another host needs `allow_unencrypted`.

        The graph remembers its `settings`. A `Settings` replaces them, and a dict changes some.
        """
        from kgbuild.corrections.known import read_known
        from kgbuild.ingest.run import open_run
        from kgbuild.languages import checked_language
        from kgbuild.read import ReadOptions

        sources, language = several(sources), checked_language(language)
        options = ReadOptions(format, text_column, encoding)
        table = Path(known_entities) if known_entities else None
        known = read_known(table) if table else None  # a bad table is refused before any work
        named = sources if isinstance(sources, Sequence) else ()
        # A mistyped path should leave no empty graph behind.
        exist = all(os.path.lexists(each) for each in named if isinstance(each, str | os.PathLike))
        pool = workers, scheduler, allow_unencrypted
        with open_run(self.path, settings, pool, progress, keep_empty=exist) as run:
            if known and table:
                run.know(known, table)
            run.ingest(sources, language, options, prune)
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
        settings: Settings | Mapping[str, Any] | None = None,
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
        settings: Settings | Mapping[str, Any] | None = None,
        workers: int | None = None,
        progress: Callable[[IngestReport], None] | None = None,
        *,
        force: bool = False,
        forget_schema: bool = False,
        scheduler: str | None = None,
        allow_unencrypted: bool = False,
    ) -> IngestReport:
        """Analyse again, from the stored text, what another model, schema or release has read.

        `force` takes every document. `forget_schema` goes back to the built-in relations.
        `settings` are as for `ingest`, and default to the graph's own.
        """
        from kgbuild.ingest.run import open_run

        with Store(self.path, warn=False):  # there must be a graph to rebuild
            pass
        pool = workers, scheduler, allow_unencrypted
        with open_run(self.path, settings, pool, progress, forget_schema) as run:
            run.rebuild(force)
        return run.report

    def remove(self, paths: str | os.PathLike[str] | Iterable[str | os.PathLike[str]]) -> list[str]:
        """Withdraw files, folders or records, which need not exist any more, and list their names.

        If the graph has nothing from one of them, nothing at all is removed.
        """
        if isinstance(paths, str | os.PathLike):
            paths = [paths]
        with CorrectingWriter(self.path, create=False) as store:
            given = [os.fsencode(path).decode(errors="replace") for path in paths]
            # A removal that a full disk has cut short is finished by the same call.
            found = {p: store.names_for(p) or store.names_for(p, erased=True) for p in given}
            unknown = [path for path in given if not found[path]]
            names = set() if unknown else set[str]().union(*found.values())
            if names:
                discard_caches(self.path)  # they hold the documents' sentences
            store.remove(names)
        if unknown:
            raise KgbuildError(f"{self.path} has no document from {unknown[0]}")
        discard_caches(self.path)  # a query may have made one meanwhile
        return sorted(names)

    # A schema of one's own

    def teach(self, relation: str, schema: str | Path, ask: Ask | str) -> Iterator[Quality]:
        """Ask about sentences, write the answers to the schema, and yield how good it seems.

        `ask` gets a sentence with its [subject] and {object}, and says whether the relation holds,
        or None to skip. Or it names an entailment model, which goes by the description.
        """
        from kgbuild.teach.questions import teach

        return teach(self.path, relation, Path(schema), ask)

    def suggest_schema(self, limit: int = 10) -> str:
        """Write the commonest open relations between named things as the text of a schema file."""
        from kgbuild.teach.writing import suggested

        with self.open() as store:
            return suggested(store, limit)

    # Exports

    def export(self, path: str | os.PathLike[str], **options: Any) -> None:
        """Write a file in the format of its suffix. The options are those of `ExportOptions`."""
        from kgbuild.export.formats import export

        with self.open() as store:
            export(store, Path(path), ExportOptions(**options))

    def to_rdflib(self, **options: Any) -> rdflib.Graph:
        """Return what a Turtle export with these options would hold, as an rdflib graph."""
        import rdflib

        from kgbuild.backends.rdf.turtle import turtle

        with self.open() as store:
            text = "".join(turtle(store, ExportOptions(**options)))
        return rdflib.Graph(bind_namespaces="core").parse(data=text, format="turtle")

    def to_networkx(self, min_confidence: float | None = None) -> networkx.MultiDiGraph[str]:
        """Return a NetworkX graph of the entities and listed facts, each keyed by its id."""
        from kgbuild.export.network import to_networkx

        with self.open() as store:
            return to_networkx(store, ExportOptions(min_confidence))

    def sync(
        self,
        neo4j: Neo4j | None = None,
        replace: bool = False,
        progress: Callable[[int], object] | None = None,
        embedder: Embedder | None = None,
    ) -> SyncReport:
        """Make a Neo4j database, by default the environment's, match the graph.

        `progress` is given the number of rows in each batch once it is written. An `embedder`,
        such as one of neo4j-graphrag's, gives new chunks their vectors, and with `replace` all.
        """
        from kgbuild.backends.neo4j.sync import sync

        with self.open() as store:
            return sync(store, neo4j, replace, progress or (lambda _: None), embedder)

    # The explorer

    def serve(self, port: int | None = None, browser: bool = True) -> None:
        """Run the explorer on this machine until Ctrl-C, and open it in the browser.

        The port is 8642, or a free one if that is taken. The address, with its secret, is printed.
        """
        from kgbuild.explorer.server import opened_in_browser

        with suppress(KeyboardInterrupt), self.serving(port) as address:
            print(address, flush=True)
            with opened_in_browser(address) if browser else nullcontext():
                while True:
                    sleep(3600)  # unlike waiting for a thread, Ctrl-C ends this on Windows too

    def serving(self, port: int | None = None) -> AbstractContextManager[str]:
        """Run the explorer in the background of a `with` block, which is given its address."""
        from kgbuild.explorer.server import running

        return running(self, port)
