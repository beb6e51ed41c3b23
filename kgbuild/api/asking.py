"""Calls that read the graph."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kgbuild.api.file import GraphFile
from kgbuild.types.graph import Entity, EntityType, Fact, Node

if TYPE_CHECKING:
    from kgbuild.project.neo4j.server import Neo4j
    from kgbuild.project.questions import Row
    from kgbuild.store.inventory import Holding, Statistics


DEFAULT_CONFIDENCE = 0.5


class Asking(GraphFile):
    def documents(self) -> Iterator[Holding]:
        """What is known of each document, sorted by name."""
        with self.open() as store:
            yield from store.holdings()

    def stats(self) -> Statistics:
        with self.open() as store:
            return store.statistics()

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
