"""The public API."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kgbuild.errors import KgbuildError
from kgbuild.project.cache import discard_caches
from kgbuild.project.export.options import ExportOptions
from kgbuild.store import Store, StoreWriter
from kgbuild.types.document import Document
from kgbuild.types.graph import Entity, EntityType, Fact, Node

if TYPE_CHECKING:
    import networkx
    import rdflib

    from kgbuild.ingest import IngestReport, Source
    from kgbuild.pipeline import Settings
    from kgbuild.project.neo4j.server import Neo4j
    from kgbuild.project.neo4j.sync import SyncReport
    from kgbuild.project.questions import Row
    from kgbuild.store.inventory import Holding, Statistics

DEFAULT_CONFIDENCE = 0.5


class Graph:
    """A knowledge graph in one file, which the first `ingest` creates.

    Nothing stays open between calls, and each call sees the graph as it was last committed.
    """

    def __init__(self, path: str | os.PathLike[str] = "kgbuild.db") -> None:
        self.path = Path(path)

    def __repr__(self) -> str:
        return f"Graph({str(self.path)!r})"

    def open(self) -> Store:
        """One snapshot to make several reads from, in a `with` block."""
        return Store(self.path)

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
    ) -> IngestReport:
        """Add or update files, folders and documents. What has not changed is not read again.

        `language` overrides detection, `workers` defaults to the cores available, and `progress`
        is given the report so far. A file that cannot be read is listed in the report's `failures`.
        `prune` withdraws files that are gone from these folders, and `format` overrides suffixes.
        """
        from kgbuild.ingest import open_run
        from kgbuild.languages import checked_language
        from kgbuild.pipeline import Settings
        from kgbuild.read import ReadOptions

        if isinstance(sources, str | os.PathLike | Document):
            sources = [sources]
        language = checked_language(language)
        with open_run(self.path, settings or Settings(), workers, progress) as run:
            run.ingest(sources, language, ReadOptions(format, text_column), prune)
        return run.report

    def rebuild(
        self,
        settings: Settings | None = None,
        workers: int | None = None,
        progress: Callable[[IngestReport], None] | None = None,
        *,
        force: bool = False,
        forget_schema: bool = False,
    ) -> IngestReport:
        """Analyse again, from the stored text, what another model, schema or release has read.

        `force` takes every document. `forget_schema` goes back to the built-in relations.
        """
        from kgbuild.ingest import open_run
        from kgbuild.pipeline import Settings

        with self.open():  # there must be a graph to rebuild
            pass
        with open_run(self.path, settings or Settings(), workers, progress, forget_schema) as run:
            run.rebuild(force)
        return run.report

    def documents(self) -> Iterator[Holding]:
        """What is known of each document, sorted by name."""
        with self.open() as store:
            yield from store.holdings()

    def stats(self) -> Statistics:
        with self.open() as store:
            return store.statistics()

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

    def facts(
        self,
        all: bool = False,
        min_confidence: float | None = None,
        entity: str | None = None,
        relation: str | None = None,
    ) -> Iterator[Fact]:
        """Asserted facts of confidence 0.5 or more, or with `all` every stored one.

        They come sorted by subject, relation and object. `entity` is a name or id at either end.
        """
        if min_confidence is None:
            min_confidence = 0 if all else DEFAULT_CONFIDENCE
        with self.open() as store:
            about = None if entity is None else store.find(entity).id
            yield from store.facts(None, not all, min_confidence, about, relation)

    def entities(self) -> Iterator[Entity]:
        """Every entity, sorted by name."""
        with self.open() as store:
            yield from store.entities()

    def entity(self, name: str, type: EntityType | None = None) -> Entity:
        """The entity with this name or id, whatever the case and accents.

        Raises NameLookupError, which lists the candidates, if the name is unknown or ambiguous.
        """
        with self.open() as store:
            (entity,) = store.entities([store.find(name, type).id])
        return entity

    def search(self, text: str, type: EntityType | None = None, limit: int = 20) -> list[Node]:
        """Named entities with a word that starts with `text`, the most mentioned first."""
        with self.open() as store:
            return store.search(text, type, limit)

    def colleagues(
        self,
        name: str,
        at: int | None = None,
        include_former: bool = False,
        neo4j: Neo4j | None = None,
    ) -> list[Row]:
        """People at one organisation now or in years known to overlap, and stated colleagues.

        `include_former` adds those whose overlap is unknown.
        """
        from kgbuild.project.asking import tidy_jobs

        given = {"name": name, "at": f"{at:04}" if at else "", "include_former": include_former}
        return tidy_jobs(self.query("colleagues", given, neo4j))

    def query(
        self,
        source: str | Path,
        parameters: Mapping[str, Any] | None = None,
        neo4j: Neo4j | None = None,
    ) -> list[Row]:
        """Run Cypher text, a file or a named question, on the embedded engine or on `neo4j`."""
        from kgbuild.project.asking import cypher

        return cypher(self.path, source, parameters or {}, neo4j)

    def sparql(self, source: str | Path, parameters: Mapping[str, Any] | None = None) -> list[Row]:
        """Run SPARQL text, a file or a named question on the graph's RDF."""
        from kgbuild.project.asking import sparql

        return sparql(self.path, source, parameters or {})

    def export(self, path: str | os.PathLike[str], **options: Any) -> None:
        """Write a file in the format of its suffix. The options are those of `ExportOptions`."""
        from kgbuild.project.export.formats import export

        with self.open() as store:
            export(store, Path(path), ExportOptions(**options))

    def to_rdflib(self, **options: Any) -> rdflib.Graph:
        """What a Turtle export with these options would hold."""
        from kgbuild.project.rdf.syntaxes import to_rdflib

        with self.open() as store:
            return to_rdflib(store, ExportOptions(**options))

    def to_networkx(self, min_confidence: float | None = None) -> networkx.MultiDiGraph[str]:
        """Entities and the facts that `facts` lists, each keyed by its id."""
        from kgbuild.project.export.network import to_networkx

        with self.open() as store:
            return to_networkx(store, ExportOptions(min_confidence))

    def sync(
        self,
        neo4j: Neo4j | None = None,
        replace: bool = False,
        progress: Callable[[int], object] | None = None,
    ) -> SyncReport:
        """Make a Neo4j database, by default the environment's, match the graph.

        `progress` is given the number of rows in each batch once it is written.
        """
        from kgbuild.project.neo4j.sync import sync

        with self.open() as store:
            return sync(store, neo4j, replace, progress)
