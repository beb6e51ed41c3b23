"""Lists and counts of what a graph holds, for questions, filters, hints and completion."""

import sqlite3
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import orjson

from kgbuild.store.sql import column, run

# Pairs of facts with one relation and the same ends. Relatives come in the order their role needs.
_ALIKE = """facts f CROSS JOIN facts o ON o.relation = f.relation
    AND (o.subject = f.subject AND o.object = f.object
        OR o.subject = f.object AND o.object = f.subject AND f.relation = 'RELATIVE_OF')"""


def facts_citing(db: sqlite3.Connection, documents: Iterable[str]) -> list[str]:
    query = """SELECT DISTINCT fact FROM documents CROSS JOIN statements ON document = key
        WHERE name IN ?"""
    return column(db, query, documents)


def first_statements(db: sqlite3.Connection, facts: Iterable[str]) -> dict[str, list[str]]:
    """By fact, the date, language and written predicate of the earliest document's statement."""
    query = """SELECT fact, min(date), language, json_extract(evidence, '$[2]')
        FROM statements CROSS JOIN documents ON key = document WHERE fact IN ? GROUP BY 1"""
    return {fact: told for fact, *told in run(db, query, facts)}


def count_named(db: sqlite3.Connection) -> int:
    return int(column(db, "SELECT count(*) FROM entities WHERE type NOT IN ('Concept', 'Time')")[0])


def facts_like(db: sqlite3.Connection, fact: str) -> list[str]:
    """Other facts with the same subject, relation and object."""
    query = f"SELECT o.id FROM {_ALIKE} WHERE f.id = ? AND o.id != f.id"
    return column(db, query, fact)


def denied_elsewhere(db: sqlite3.Connection, facts: Iterable[str]) -> set[str]:
    """Those of the asserted facts whose subject, relation and object another sentence denies."""
    query = f"""SELECT f.id FROM {_ALIKE}
        WHERE f.id IN ? AND NOT f.negated AND f.modality IS NULL
            AND iif(o.negated, o.modality IS NULL, o.modality = 'denied')
            -- "will not rehire her" says nothing against the job that she had.
            AND (json_extract(o.qualifiers, '$.future') IS NULL
                OR json_extract(f.qualifiers, '$.future'))"""
    return set(column(db, query, facts))


def confirmation(db: sqlite3.Connection, fact: str) -> str | None:
    """The correction that rules on a fact which is still in the graph."""
    return min(column(db, "SELECT correction FROM rulings WHERE fact = ?", fact), default=None)


def identified(db: sqlite3.Connection) -> list[str]:
    """The entities that have identifiers."""
    return column(db, "SELECT DISTINCT entity FROM identifiers")


def languages(db: sqlite3.Connection) -> list[str]:
    return column(db, "SELECT DISTINCT language FROM documents")


def facts_since(db: sqlite3.Connection, day: str, entity: str | None) -> list[str]:
    """The facts that a document of this day or later states, or an undated one dates so."""
    own = "fact IN (SELECT id FROM facts WHERE subject = :entity OR object = :entity) AND"
    # "2024" may be any day of that year, and '~' sorts after them all.
    query = f"""SELECT fact FROM documents JOIN statements ON document = key
        WHERE {own if entity else ""} coalesce(date, '9') || '~' >= :day AND coalesce(
            date, json_extract(qualifiers, '$.end'), json_extract(qualifiers, '$.time'),
            json_extract(qualifiers, '$.start')) || '~' >= :day"""
    return [fact for (fact,) in db.execute(query, {"day": day, "entity": entity})]


def additions(db: sqlite3.Connection) -> dict[str, set[int]]:
    """The documents of the last ingest, each with the offsets of the quotes that are not new."""
    query = "SELECT name, kept FROM additions"
    return {name: set(orjson.loads(kept)) for name, kept in db.execute(query)}


def name_languages(db: sqlite3.Connection) -> dict[str, dict[str, str]]:
    """By entity, the language that uses each of its names most, and under "" the entity itself."""
    found: dict[str, dict[str, str]] = {}
    for entity, name, language in db.execute(
        """SELECT coalesce(p.entity, r.profile), value, language
        FROM referents r JOIN documents d ON d.key = document
            LEFT JOIN profiles p ON p.id = r.profile, json_each(json_insert(r.names, '$[#]', ''))
        GROUP BY 1, 2, 3 ORDER BY count(*), 3"""
    ):
        found.setdefault(entity, {})[name] = language
    return found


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
        query = f"SELECT {value}, count(*) FROM {source} GROUP BY 1 ORDER BY 2 DESC, 1"
        return dict(db.execute(query))

    types, languages = counted("type", "entities"), counted("language", "documents")
    in_schema = "iif(relation GLOB '[A-Z]*' AND relation = upper(relation), relation, 'other')"
    relations = counted(in_schema, "facts WHERE NOT negated AND modality IS NULL")
    query = "SELECT count(*), coalesce(sum(words), 0), (SELECT count(*) FROM facts) FROM documents"
    documents, words, facts = db.execute(query).fetchone()
    totals = documents, words, sum(types.values()), facts, sum(relations.values())
    return Statistics(*totals, languages, types, relations, counted("pipeline", "documents"))
