"""The methods of `Graph` that only read. The commands and the MCP tools call these."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kgbuild.backends.library import SPARQL, Row, catalogue, load
from kgbuild.backends.neo4j.server import Neo4j, neo4j_query
from kgbuild.query import search
from kgbuild.query.answer import Answer, Stream, data_frame
from kgbuild.query.filters import Selection
from kgbuild.query.questions import Questions
from kgbuild.query.why import explain
from kgbuild.store import MergeReason, Store
from kgbuild.store.listings import DocumentInfo, Statistics, document_infos
from kgbuild.types import answers
from kgbuild.types.graph import DEFAULT_CONFIDENCE, Entity, EntityType, Evidence, Fact, Node

if TYPE_CHECKING:
    import pandas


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
            yield from document_infos(store.db)

    def stats(self) -> Statistics:
        """Count the documents, words, entities and facts."""
        with self.open() as store:
            return store.statistics()

    def find(
        self, words: str, entity: str | None = None, limit: int | None = 50
    ) -> Answer[answers.Hit]:
        """Find the sentences that have these words in any inflection, the best match first.

        A phrase goes in double quotes, and klimat* finds all words that begin so. A name also finds
        the pronouns that stand for it. With `entity`, each sentence must mention that entity.
        """
        with self.open() as store:
            return search.find(store, words, None if entity is None else store.find(entity), limit)

    def said(self, name: str, about: str | None = None) -> Answer[answers.Quotation]:
        """List what someone is quoted or reported as saying, the earliest first.

        `about` is words or a name that each quotation must have.
        """
        with self.open() as store:
            return search.said(store, store.find(name), about)

    def timeline(
        self,
        name: str,
        about: str | None = None,
        since: str | None = None,
        all: bool = False,
        min_confidence: float | None = None,
    ) -> Answer[answers.Moment]:
        """List an entity's facts in time order, by their own date or else their document's.

        The undated come last. `about` is words that each must have. `all` adds the unasserted.
        """
        with self.open() as store:
            return Selection(store, all, min_confidence, name, words=about, since=since).timeline()

    def facts(
        self,
        all: bool = False,
        min_confidence: float | None = None,
        entity: str | None = None,
        relation: str | Iterable[str] | None = None,
        document: str | os.PathLike[str] | None = None,
        *,
        words: str | None = None,
        since: str | None = None,
        new: bool = False,
    ) -> Iterator[Fact]:
        """List the asserted facts of confidence 0.5 or more, or with `all` every stored one.

        They come sorted by subject, or with `words` the best match first. `entity` may be at either
        end. `document` is a record, a file or a folder, and each fact then has only its evidence.
        `since` keeps what was reported from an ISO date on, and `new` what the last ingest added.
        """

        def stream() -> Iterator[Fact]:
            given = all, min_confidence, entity, relation, document
            with self.open() as store:
                yield from Selection(store, *given, words=words, since=since, new=new).facts()

        return Stream(stream())

    def why_no_facts(self, *filters: Any, **named: Any) -> answers.NoAnswer:
        """Explain why `facts` gave nothing for these filters."""
        with self.open() as store:
            return Selection(store, *filters, **named).why_empty()

    def to_pandas(self, *filters: Any, **named: Any) -> pandas.DataFrame:
        """Return `facts` with these filters as a data frame, with the columns of the CSV export."""
        return data_frame(Fact, self.facts(*filters, **named))

    def why(self, fact_id: str) -> answers.Explanation:
        """Explain a fact by the sentences that state it. The start of its id is enough."""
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
        hits = self.find('"' + words.replace('"', " ") + '"', limit=20 * limit)
        first = {hit.document: hit.evidence for hit in reversed(hits) if hit.marks}
        return [*reversed(first.values())][:limit]

    def colleagues(
        self,
        name: str,
        at: int | None = None,
        include_former: bool = False,
        neo4j: Neo4j | None = None,
        min_confidence: float = DEFAULT_CONFIDENCE,
    ) -> Answer[answers.Colleague]:
        """List people at the same organisation now or in overlapping years, and stated colleagues.

        `include_former` adds those whose overlap is unknown.
        """
        with self.open() as store:
            return Questions(store, neo4j, min_confidence).colleagues(name, at, include_former)

    def staff(
        self,
        organization: str,
        include_former: bool = False,
        neo4j: Neo4j | None = None,
        min_confidence: float = DEFAULT_CONFIDENCE,
        at: int | None = None,
        role: str | None = None,
    ) -> Answer[answers.Employee]:
        """List an organisation's staff, or the office holders of a country, region or city.

        `include_former` adds those who have left or died. `role` is text in a role or an office.
        """
        with self.open() as store:
            return Questions(store, neo4j, min_confidence).staff(
                organization, at, include_former, role
            )

    def about(
        self, name: str, neo4j: Neo4j | None = None, min_confidence: float = DEFAULT_CONFIDENCE
    ) -> Answer[Fact]:
        """List an entity's facts: schema relations, then others, then what is not asserted."""
        with self.open() as store:
            return Questions(store, neo4j, min_confidence).about(name)

    def path_between(
        self,
        name: str,
        other: str,
        max_steps: int = 8,
        neo4j: Neo4j | None = None,
        min_confidence: float = DEFAULT_CONFIDENCE,
    ) -> Answer[answers.Step]:
        """Find the surest of the shortest paths of asserted facts, through named entities."""
        with self.open() as store:
            return Questions(store, neo4j, min_confidence).path(name, other, max_steps)

    def questions(self) -> list[Row]:
        """List the named questions that `query` takes, with their parameters."""
        return [*catalogue()]

    def query(
        self,
        source: str | Path,
        parameters: Mapping[str, Any] | None = None,
        neo4j: Neo4j | None = None,
    ) -> list[Row]:
        """Run Cypher text, a file or a named question, on the embedded engine or on `neo4j`."""
        if neo4j is not None:
            return neo4j_query(self.path, load(source), parameters or {}, neo4j)
        from kgbuild.backends.ladybug import embedded

        with self.open() as store:
            return embedded.run(store, load(source), parameters or {})

    def sparql(self, source: str | Path, parameters: Mapping[str, Any] | None = None) -> list[Row]:
        """Run SPARQL text, a file or a named question on the graph's RDF."""
        from kgbuild.backends.rdf import sparql

        with self.open() as store:
            return sparql.run(store, load(source, SPARQL), parameters or {})
