"""Change a graph file."""

import os
import sqlite3
import time
from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import orjson

from kgbuild.digests import rules_digest
from kgbuild.errors import KgbuildError
from kgbuild.identity.ids import content_id
from kgbuild.schema import SchemaSource, load_schema, schema_entries
from kgbuild.store import periods, sentences, sql
from kgbuild.store.entities import EntityUpdate
from kgbuild.store.facts import FactUpdate
from kgbuild.store.reader import Store
from kgbuild.store.sql import column, document_key, exists, meta_object, run, set_meta
from kgbuild.types.document import Document
from kgbuild.types.findings import Findings

# A batch bounds both the memory in use and the work that a crash can lose.
_BATCH_ROWS = 20_000
_BATCH_SECONDS = 10
_LEAST_PACKED = 1000  # pages
_ROWS_OF_A_MOVE = 50  # about the statements of an article
# Once half of a graph is new, a projection is made afresh sooner than it catches up.
_FORGET_CHANGES = """DELETE FROM changes WHERE revision < (SELECT max(revision) FROM changes);
    UPDATE changes SET documents = '[]', entities = '[]', facts = '[]'"""
# Until its parts are merged, an index keeps the words of deleted rows. And secure_delete misses
# the copies of a row that SQLite leaves when it balances pages.
_REWRITE = """INSERT INTO search (search) VALUES ('optimize');
    INSERT INTO inflections (inflections) VALUES ('optimize');
    VACUUM;
    DELETE FROM erasures;
    PRAGMA busy_timeout = 1000;  -- past that, the last reader empties the log
    PRAGMA wal_checkpoint(TRUNCATE)"""


def digest(document: Document) -> str:
    """A hash of all that the pipeline reads of a document."""
    d = document
    return content_id(d.text, d.language, d.title, d.date, d.url, d.file_date, d.pages, d.parse)


class Origin(NamedTuple):
    source: str | None = None  # the file's name
    bytes: str | None = None  # the file's digest


class DocumentVersion(NamedTuple):
    """How a stored document was read."""

    digest: str
    pipeline: str
    language: str
    parsed: bool
    origin: Origin


class StoreWriter(Store):
    """The one writer of a graph file, which it creates if need be. Use it in `with`.

    It commits in batches of whole documents, and at the end. An exception loses the last batch.
    It applies no corrections: `CorrectingWriter` does, between the steps of `_settle`.
    """

    def __init__(self, path: Path | str, create: bool = True, keep_empty: bool = True) -> None:
        """Open a graph. Without `keep_empty`, a new one that gets no document is deleted."""
        self._mode = ("create" if keep_empty else "create if used") if create else "write"
        super().__init__(path, warn=False)

    def _start(self, on_exit: ExitStack) -> None:
        super()._start(on_exit)
        self._relations, self._pages = self.relations(), column(self._db, "PRAGMA page_count")[0]
        self._begin()
        on_exit.push(lambda failure, *_: None if failure else self._finish())

    def _begin(self) -> None:
        self._entities, self._facts = EntityUpdate(self._db), FactUpdate(self._db)
        self._documents: set[str] = set()
        self._moved: dict[str, str] = {}  # documents, from the old name to the new
        self._redefined: set[str] = set()
        self._rows, self._began = 0, time.monotonic()

    def add(self, findings: Findings, origin: Origin | None = None, pipeline: str = "") -> None:
        """Store a document and what it says, in place of any with the same name."""
        d, origin = findings.document, origin or Origin()
        self._compare(findings)
        self._drop(d.name)
        read = origin.source, digest(d), origin.bytes, pipeline, bool(d.parse), len(d.text.split())
        about = (findings.language, not d.language, d.title, d.date, d.url, d.file_date)
        query = f"INSERT INTO documents VALUES (NULL{', ?' * 14}) RETURNING key"
        (key,) = column(self._db, query, d.name, *read, *about, rules_digest())
        quotes = sentences.add(self._db, key, findings)
        self._facts.add(key, findings, self._entities.add(key, findings), quotes)
        self._documents.add(d.name)
        self._rows += 1 + len(findings.statements)
        self._commit_if_due()

    def remove(self, names: Iterable[str]) -> None:
        for name in list(names):
            self._erase(name)
            self._drop(name)
            self._commit_if_due()

    def move(self, old: str, new: str) -> None:
        """Rename a stored document, in place of any that has the new name."""
        if old in self._documents:  # its rows are not all written yet
            self._settle()
        self._erase(new)
        self._drop(new)
        key = document_key(self._db, old)
        run(self._db, "UPDATE documents SET name = ? WHERE key = ?", new, key)
        self._facts.exchange(key, self._entities.move(key, old, new))
        self._documents |= {old, new}
        self._moved[old] = new
        self._rows += _ROWS_OF_A_MOVE
        self._commit_if_due()

    def supersede(self, old: str, new: str) -> None:
        """Remove a document that was both moved and edited, and is now stored under a new name."""
        self._moved[old] = new
        self.remove([old])

    def _compare(self, findings: Findings) -> None:
        """Note what a document loses and gains against the stored one of its name."""
        query = """SELECT text, title, url FROM documents CROSS JOIN texts ON document = key
            WHERE name = ?"""
        new, cited = findings.document, (said.evidence for said in findings.statements)
        old = [each or "" for each in run(self._db, query, new.name).fetchone() or ("", "", "")]
        pairs = zip(old, (new.text, new.title, new.url), strict=True)
        if any(was not in (now or "") for was, now in pairs):
            self._erase(new.name)
        if old[0] != new.text:
            kept = sorted({evidence.start for evidence in cited if evidence.quote in old[0]})
            run(self._db, "INSERT OR REPLACE INTO additions VALUES (?, ?)", new.name, kept)

    def set_ingesting(self, has_begun: bool) -> None:
        """An ingest forgets what the last one added, unless it finishes an interrupted one."""
        if has_begun and not sql.get_meta(self._db, "ingesting"):
            self._db.execute("DELETE FROM additions")
        set_meta(self._db, "ingesting", "yes" * has_begun)

    def _erase(self, name: str) -> bool:
        """Note that some of a document's text is about to leave the graph. Says if it is stored."""
        query = "INSERT OR REPLACE INTO erasures SELECT name, source FROM documents WHERE name = ?"
        return bool(run(self._db, query, name).rowcount)

    def _finish(self) -> None:
        """Commit, and rewrite a file that has lost text or has doubled."""
        self.commit()
        erasing = exists(self._db, "SELECT 1 FROM erasures")
        doubled = column(self._db, "PRAGMA page_count")[0] > max(2 * self._pages, _LEAST_PACKED)
        try:
            if doubled:
                self._db.executescript(_FORGET_CHANGES)
            if doubled or erasing:
                self._db.executescript(_REWRITE)
        except sqlite3.OperationalError as error:
            if erasing:
                raise KgbuildError(
                    f"{self.path} is up to date, but could not be rewritten ({error}), so old text"
                    " may remain in it. Make room for two copies of it, and run the command again."
                ) from error

    def _drop(self, name: str) -> None:
        for key in column(self._db, "SELECT key FROM documents WHERE name = ?", name):
            self._entities.remove(key)
            self._rows += 1 + self._facts.remove(key)
            sentences.remove(self._db, key)
            run(self._db, "DELETE FROM documents WHERE key = ?", key)
            self._documents.add(name)

    def version_of(self, name: str) -> DocumentVersion | None:
        query = """SELECT digest, pipeline, language, parsed, source, bytes
            FROM documents WHERE name = ?"""
        row = run(self._db, query, name).fetchone()
        return DocumentVersion._make((*row[:3], bool(row[3]), Origin(*row[4:]))) if row else None

    def set_origin(self, name: str, origin: Origin) -> None:
        query = "UPDATE documents SET source = ?, bytes = ? WHERE name = ?"
        run(self._db, query, *origin, name)

    def with_digest(self, digest: str) -> list[tuple[str, str]]:
        """The name and source of each document from a file that has this content."""
        query = "SELECT name, source FROM documents WHERE digest = ? AND source NOT NULL ORDER BY 1"
        return run(self._db, query, digest).fetchall()

    def note_read(self, name: str) -> None:
        """Remember that the file with this name is an input, which nothing may overwrite."""
        name = os.fsencode(name).decode(errors="replace")
        run(self._db, "INSERT OR IGNORE INTO files_read VALUES (?)", name)

    def nameless_faults(self, source: str) -> int:
        """How many bad records without an id a file had, when the graph last matched it."""
        return int(sql.get_meta(self._db, f"faults of {source}") or 0)

    def set_nameless_faults(self, source: str, number: int) -> None:
        if number != self.nameless_faults(source):
            set_meta(self._db, f"faults of {source}", str(number))

    def as_read(self, name: str) -> Document:
        """A stored document as it first was, with no language if none was given."""
        (document,) = self.documents([name])
        (detected,) = column(self._db, "SELECT detected FROM documents WHERE name = ?", name)
        return replace(document, language=None) if detected else document

    def sources(self) -> list[str]:
        """The files that the documents were read from."""
        query = "SELECT DISTINCT source FROM documents WHERE source NOT NULL ORDER BY 1"
        return column(self._db, query)

    def names_from(self, source: str) -> list[str]:
        """The documents that were read from one file."""
        return column(self._db, "SELECT name FROM documents WHERE source = ? ORDER BY 1", source)

    def is_without_facts(self, source: str) -> bool:
        """Whether a file has given documents, and none of them states anything."""
        query = """SELECT NOT max(EXISTS (SELECT 1 FROM statements s WHERE s.document = d.key))
            FROM documents d WHERE source = ?"""
        return bool(column(self._db, query, source)[0])

    def remember_schema(self, schema: SchemaSource | None) -> None:
        """Note the schema for what is read from now on. Older documents keep their relations."""
        load_schema(schema)  # raises if it is bad
        given = schema_entries(schema) if schema else {}
        earlier = meta_object(self._db, "relations")
        types: dict[str, Any] = {t: {} for own in (earlier, given) for t in own.get("types", ())}
        set_meta(self._db, "schema", orjson.dumps(given).decode())
        set_meta(self._db, "relations", orjson.dumps(earlier | given | {"types": types}).decode())
        old, self._relations = self._relations, self.relations()
        for name, new in self._relations.items():
            flags = (old[name].symmetric, old[name].temporal) if name in old else (False, False)
            if flags != (new.symmetric, new.temporal):
                self._redefined.add(name)

    def _commit_if_due(self) -> None:
        if self._rows >= _BATCH_ROWS or time.monotonic() - self._began >= _BATCH_SECONDS:
            self.commit()

    def commit(self) -> None:
        """Bring entities and facts up to date, and make it all visible to readers at once."""
        self._settle()
        self._db.commit()
        self._db.execute("BEGIN IMMEDIATE")

    def _has_corrections(self) -> bool:
        return exists(self._db, "SELECT 1 FROM corrections")

    def _settle(self) -> None:
        if self._documents and self._has_corrections():
            raise TypeError("a graph that has corrections needs a CorrectingWriter")
        self._entities.settle(None)
        self._settle_facts()
        self._end_batch()

    def _settle_facts(self) -> None:
        self._entities.tidy()
        self._facts.settle(self._entities, self._relations, self._redefined)

    def _end_batch(self) -> None:
        entities, facts = self._entities.changed, self._facts.changed
        facts |= periods.update(self._db, facts, entities, self._relations)
        if self._documents or entities or facts:
            sql.log_changes(self._db, self._documents, entities, facts)
        self._begin()
