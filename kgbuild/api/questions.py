"""The methods of `Graph` that only read. The commands and the MCP tools call these."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kgbuild.store import Store
from kgbuild.types.graph import DEFAULT_CONFIDENCE, Entity, EntityType, Evidence, Fact, Node

if TYPE_CHECKING:
    import pandas

    from kgbuild.backends.library import Row
    from kgbuild.backends.neo4j.server import Neo4j
    from kgbuild.query.answer import Answer
    from kgbuild.query.questions import Questions
    from kgbuild.store import MergeReason
    from kgbuild.store.inventory import DocumentInfo, Statistics
    from kgbuild.types.answers import Colleague, Employee, Explanation, NoAnswer, Step


class GraphReader:
    """The questions that a graph answers."""

    def __init__(self, path: str | os.PathLike[str] = "kgbuild.db") -> None:
        self.path = Path(path)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({str(self.path)!r})"

    def open(self) -> Store:
        """Open one snapshot of the graph for several reads, in a `with` block."""
        return Store(self.path)

    def documents(self) -> Iterator[DocumentInfo]:
        """List the documents by name, each with its provenance and size."""
        with self.open() as store:
            yield from store.document_infos()

    def stats(self) -> Statistics:
        """Count the documents, words, entities and facts."""
        with self.open() as store:
            return store.statistics()

    def facts(
        self,
        all: bool = False,
        min_confidence: float | None = None,
        entity: str | None = None,
        relation: str | Iterable[str] | None = None,
        document: str | os.PathLike[str] | None = None,
    ) -> Iterator[Fact]:
        """List the asserted facts of confidence 0.5 or more, or with `all` every stored one.

        They come sorted by subject, relation and object. `entity` may be at either end.
        `document` is a record, a file or a folder, and each fact then has only its evidence.
        """
        from kgbuild.query.filters import Selection

        with self.open() as store:
            yield from Selection(store, all, min_confidence, entity, relation, document).facts()

    def why_no_facts(
        self,
        all: bool = False,
        min_confidence: float | None = None,
        entity: str | None = None,
        relation: str | Iterable[str] | None = None,
        document: str | os.PathLike[str] | None = None,
    ) -> NoAnswer:
        """Explain why `facts` gave nothing for these filters."""
        from kgbuild.query.filters import Selection

        with self.open() as store:
            return Selection(store, all, min_confidence, entity, relation, document).why_empty()

    def to_pandas(
        self,
        all: bool = False,
        min_confidence: float | None = None,
        entity: str | None = None,
        relation: str | Iterable[str] | None = None,
        document: str | os.PathLike[str] | None = None,
    ) -> pandas.DataFrame:
        """Return `facts` as a data frame, with the columns of the CSV export."""
        from kgbuild.query.filters import Selection
        from kgbuild.query.flat import data_frame

        with self.open() as store:
            chosen = Selection(store, all, min_confidence, entity, relation, document)
            return data_frame(Fact, chosen.unmarked())

    def why(self, fact_id: str) -> Explanation:
        """Explain a fact by the sentences that state it. The start of its id is enough."""
        from kgbuild.query.why import explain

        with self.open() as store:
            return explain(store, fact_id)

    def entities(self, text: str | None = None, type: EntityType | None = None) -> Iterator[Entity]:
        """List the entities by name: all, or of one type, or with a word that starts so."""
        with self.open() as store:
            type = type and store.type_named(type)
            ids = None if text is None else [node.id for node in store.search(text, type, -1)]
            yield from (each for each in store.entities(ids) if type in (None, each.type))

    def entity(self, name: str, type: EntityType | None = None) -> Entity:
        """Find the one entity with this name or id."""
        with self.open() as store:
            (entity,) = store.entities([store.find(name, type).id])
        return entity

    def merges(self, name: str) -> list[MergeReason]:
        """List the names in the documents that were merged into an entity, with the reasons."""
        with self.open() as store:
            return store.merges(store.find(name).id)

    def search(self, text: str, type: EntityType | None = None, limit: int = 20) -> list[Node]:
        """Find named entities with a word that starts with `text`, the most mentioned first."""
        with self.open() as store:
            return store.search(text, type, limit)

    def mentions(self, words: str, limit: int = 5) -> list[Evidence]:
        """Find sentences with these words, one a document, whether or not they name an entity."""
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
        """List people at the same organisation now or in overlapping years, and stated colleagues.

        `include_former` adds those whose overlap is unknown.
        """
        with self._questions(neo4j, min_confidence) as questions:
            return questions.colleagues(questions.store.find(name, "Person"), at, include_former)

    def staff(
        self,
        organization: str,
        include_former: bool = False,
        neo4j: Neo4j | None = None,
        min_confidence: float = DEFAULT_CONFIDENCE,
        at: int | None = None,
        role: str | None = None,
    ) -> Answer[Employee]:
        """List an organisation's staff, or the office holders of a country, region or city.

        `include_former` adds those who have left or died. `role` is text in a role or an office.
        """
        from kgbuild.store.lookup import find_employer

        with self._questions(neo4j, min_confidence) as questions:
            employer = find_employer(questions.store.db, organization)
            return questions.staff(employer, at, include_former, role)

    def about(
        self, name: str, neo4j: Neo4j | None = None, min_confidence: float = DEFAULT_CONFIDENCE
    ) -> Answer[Fact]:
        """List an entity's facts: schema relations, then others, then what is not asserted."""
        with self._questions(neo4j, min_confidence) as questions:
            return questions.about(questions.store.find(name))

    def path_between(
        self,
        name: str,
        other: str,
        max_steps: int = 8,
        neo4j: Neo4j | None = None,
        min_confidence: float = DEFAULT_CONFIDENCE,
    ) -> Answer[Step]:
        """Find the surest of the shortest paths of asserted facts, through named entities."""
        with self._questions(neo4j, min_confidence) as questions:
            return questions.path(
                questions.store.find(name), questions.store.find(other), max_steps
            )

    def questions(self) -> list[Row]:
        """List the named questions that `query` takes, with their parameters."""
        from kgbuild.backends.library import catalogue

        return catalogue()

    def query(
        self,
        source: str | Path,
        parameters: Mapping[str, Any] | None = None,
        neo4j: Neo4j | None = None,
    ) -> list[Row]:
        """Run Cypher text, a file or a named question, on the embedded engine or on `neo4j`."""
        from kgbuild.backends.engines import cypher

        return cypher(self.path, source, parameters or {}, neo4j)

    def sparql(self, source: str | Path, parameters: Mapping[str, Any] | None = None) -> list[Row]:
        """Run SPARQL text, a file or a named question on the graph's RDF."""
        from kgbuild.backends.engines import sparql

        return sparql(self.path, source, parameters or {})

    @contextmanager
    def _questions(self, on: Neo4j | None, min_confidence: float) -> Iterator[Questions]:
        from kgbuild.query.questions import Questions

        with self.open() as store:
            yield Questions(store, on, min_confidence)
