"""What a graph holds, document by document and in sum."""

import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class DocumentInfo:
    name: str
    language: str
    title: str | None
    date: str | None  # of the text
    file_date: str | None
    url: str | None
    words: int
    facts: int  # that cite it
    made_with: str


@dataclass(frozen=True, slots=True)
class Statistics:
    """Counts for a whole graph. Each table has the commonest first."""

    documents: int
    words: int
    entities: int
    facts: int
    asserted: int
    languages: dict[str, int]  # documents
    types: dict[str, int]  # entities
    relations: dict[str, int]  # asserted facts; those outside the schema count as "other"
    made_with: dict[str, int]  # documents


def document_infos(db: sqlite3.Connection) -> Iterator[DocumentInfo]:
    rows = db.execute(
        """SELECT name, language, title, date, file_date, url, words,
            (SELECT count(DISTINCT f.id) FROM statements s CROSS JOIN facts f ON f.id = s.fact
                WHERE s.document = key),
            pipeline
        FROM documents ORDER BY name"""
    )
    return (DocumentInfo(*row) for row in rows)


def statistics(db: sqlite3.Connection) -> Statistics:
    def counted(value: str, source: str) -> dict[str, int]:
        return dict(
            db.execute(f"SELECT {value}, count(*) FROM {source} GROUP BY 1 ORDER BY 2 DESC, 1")
        )

    types = counted("type", "entities")
    relations = counted(
        "iif(relation GLOB '[A-Z]*' AND relation = upper(relation), relation, 'other')",
        "facts WHERE NOT negated AND modality IS NULL",
    )
    documents, words, facts = db.execute(
        "SELECT count(*), coalesce(sum(words), 0), (SELECT count(*) FROM facts) FROM documents"
    ).fetchone()
    return Statistics(
        documents=documents,
        words=words,
        entities=sum(types.values()),
        facts=facts,
        asserted=sum(relations.values()),
        languages=counted("language", "documents"),
        types=types,
        relations=relations,
        made_with=counted("pipeline", "documents"),
    )
