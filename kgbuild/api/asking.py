"""Calls that read the graph."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kgbuild.api.file import GraphFile
from kgbuild.types.graph import DEFAULT_CONFIDENCE, Entity, EntityType, Evidence, Fact, Node

if TYPE_CHECKING:
    import pandas

    from kgbuild.backends.neo4j.server import Neo4j
    from kgbuild.backends.questions import Row
    from kgbuild.query.questions import Inquiry
    from kgbuild.store import Merge
    from kgbuild.store.inventory import Holding, Statistics
    from kgbuild.types.answers import Answer, Colleague, Employee, Explanation, NoAnswer, Step


class Asking(GraphFile):
    """Wherever a name is taken, an alias or an id will do, in any case and without accents.

    An unknown or ambiguous one raises NameLookupError, which lists the candidates.
    """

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
        document: str | os.PathLike[str] | None = None,
    ) -> Iterator[Fact]:
        """Asserted facts of confidence 0.5 or more, or with `all` every stored one.

        They come sorted by subject, relation and object. `entity` may be at either end.
        `document` is a record, a file or a folder, and each fact then has only its evidence.
        """
        from kgbuild.query.filters import Selection

        with self.open() as store:
            yield from Selection.of(store, all, min_confidence, entity, relation, document).facts()

    def why_no_facts(
        self,
        all: bool = False,
        min_confidence: float | None = None,
        entity: str | None = None,
        relation: str | None = None,
        document: str | os.PathLike[str] | None = None,
    ) -> NoAnswer:
        """Why `facts` gave nothing for these filters."""
        from kgbuild.query.filters import Selection

        with self.open() as store:
            return Selection.of(store, all, min_confidence, entity, relation, document).why_empty()

    def to_pandas(
        self,
        all: bool = False,
        min_confidence: float | None = None,
        entity: str | None = None,
        relation: str | None = None,
        document: str | os.PathLike[str] | None = None,
    ) -> pandas.DataFrame:
        """What `facts` gives, with a row for each fact and the columns of the CSV export."""
        from kgbuild.backends.flat import data_frame
        from kgbuild.query.filters import Selection

        with self.open() as store:
            chosen = Selection.of(store, all, min_confidence, entity, relation, document)
            return data_frame(Fact, chosen.unmarked())

    def why(self, fact_id: str) -> Explanation:
        """What a fact rests on. The start of its id is enough."""
        from kgbuild.query.why import explain

        with self.open() as store:
            return explain(store, fact_id)

    def entities(self, text: str | None = None, type: EntityType | None = None) -> Iterator[Entity]:
        """Every entity by name, or those of one type, or with a word that starts with `text`."""
        with self.open() as store:
            ids = None if text is None else [node.id for node in store.search(text, type, -1)]
            yield from (each for each in store.entities(ids) if type in (None, each.type))

    def entity(self, name: str, type: EntityType | None = None) -> Entity:
        """The one entity with this name or id."""
        with self.open() as store:
            (entity,) = store.entities([store.find(name, type).id])
        return entity

    def merges(self, name: str) -> list[Merge]:
        """The names in the documents that an entity was put together from, and why."""
        with self.open() as store:
            return store.merges(store.find(name).id)

    def search(self, text: str, type: EntityType | None = None, limit: int = 20) -> list[Node]:
        """Named entities with a word that starts with `text`, the most mentioned first."""
        with self.open() as store:
            return store.search(text, type, limit)

    def mentions(self, words: str, limit: int = 5) -> list[Evidence]:
        """Sentences with these words, one a document, whether or not they name an entity."""
        from kgbuild.query.passages import sentences
        from kgbuild.store.mentions import of_words

        with self.open() as store:
            return sentences(store, of_words(store.db, words), limit)

    def colleagues(
        self,
        name: str,
        at: int | None = None,
        include_former: bool = False,
        neo4j: Neo4j | None = None,
        min_confidence: float = DEFAULT_CONFIDENCE,
    ) -> Answer[Colleague]:
        """People at one organisation now or in years known to overlap, and stated colleagues.

        `include_former` adds those whose overlap is unknown.
        """
        with self._inquiry(neo4j, min_confidence) as inquiry:
            return inquiry.colleagues(inquiry.store.find(name, "Person"), at, include_former)

    def staff(
        self,
        organization: str,
        include_former: bool = False,
        neo4j: Neo4j | None = None,
        min_confidence: float = DEFAULT_CONFIDENCE,
    ) -> Answer[Employee]:
        """Who works there, by name. `include_former` adds those who have left or died."""
        with self._inquiry(neo4j, min_confidence) as inquiry:
            return inquiry.staff(inquiry.store.find(organization, "Organization"), include_former)

    def about(
        self, name: str, neo4j: Neo4j | None = None, min_confidence: float = DEFAULT_CONFIDENCE
    ) -> Answer[Fact]:
        """An entity's facts: the schema's relations, the others, and last what is not asserted."""
        with self._inquiry(neo4j, min_confidence) as inquiry:
            return inquiry.about(inquiry.store.find(name))

    def path_between(
        self,
        name: str,
        other: str,
        max_steps: int = 8,
        neo4j: Neo4j | None = None,
        min_confidence: float = DEFAULT_CONFIDENCE,
    ) -> Answer[Step]:
        """The surest of the shortest routes of asserted facts, through named things."""
        with self._inquiry(neo4j, min_confidence) as inquiry:
            return inquiry.path(inquiry.store.find(name), inquiry.store.find(other), max_steps)

    def questions(self) -> list[Row]:
        """The names that `query` takes, with their parameters."""
        from kgbuild.backends.questions import catalogue

        return catalogue()

    def query(
        self,
        source: str | Path,
        parameters: Mapping[str, Any] | None = None,
        neo4j: Neo4j | None = None,
    ) -> list[Row]:
        """Run Cypher text, a file or a named question, on the embedded engine or on `neo4j`."""
        from kgbuild.backends.asking import cypher

        return cypher(self.path, source, parameters or {}, neo4j)

    def sparql(self, source: str | Path, parameters: Mapping[str, Any] | None = None) -> list[Row]:
        """Run SPARQL text, a file or a named question on the graph's RDF."""
        from kgbuild.backends.asking import sparql

        return sparql(self.path, source, parameters or {})

    @contextmanager
    def _inquiry(self, on: Neo4j | None, min_confidence: float) -> Iterator[Inquiry]:
        from kgbuild.query.questions import Inquiry

        with self.open() as store:
            yield Inquiry(store, on, min_confidence)
