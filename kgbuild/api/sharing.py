"""Calls that hand the graph to other programs."""

from __future__ import annotations

import os
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kgbuild.api.file import GraphFile
from kgbuild.export.options import ExportOptions

if TYPE_CHECKING:
    import networkx
    import rdflib

    from kgbuild.backends.neo4j.server import Neo4j
    from kgbuild.backends.neo4j.sync import SyncReport


class Sharing(GraphFile):
    def export(self, path: str | os.PathLike[str], **options: Any) -> None:
        """Write a file in the format of its suffix. The options are those of `ExportOptions`."""
        from kgbuild.export.formats import export

        with self.open() as store:
            export(store, Path(path), ExportOptions(**options))

    def to_rdflib(self, **options: Any) -> rdflib.Graph:
        """What a Turtle export with these options would hold."""
        from kgbuild.backends.rdf.syntaxes import to_rdflib

        with self.open() as store:
            return to_rdflib(store, ExportOptions(**options))

    def to_networkx(self, min_confidence: float | None = None) -> networkx.MultiDiGraph[str]:
        """Entities and the facts that `facts` lists, each keyed by its id."""
        from kgbuild.export.network import to_networkx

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
        from kgbuild.backends.neo4j.sync import sync

        with self.open() as store:
            return sync(store, neo4j, replace, progress)
