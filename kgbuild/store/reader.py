"""Read a graph file."""

import os
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any, Self

import orjson

from kgbuild.digests import rules_digest
from kgbuild.errors import KgbuildError, OutdatedGraphWarning, counted
from kgbuild.identity.facts import DECIMALS
from kgbuild.schema import Relation, load_schema
from kgbuild.store import listings, lookup
from kgbuild.store.database import Mode, connect
from kgbuild.store.sql import QUOTE, column, exists, get_meta, meta_object, run, where
from kgbuild.types import graph
from kgbuild.types.document import Document
from kgbuild.types.graph import Entity, EntityType, Evidence, Fact, Node, Status

_CHUNK = 500
_ALIASES = """(SELECT json_group_array(n.name) FROM profiles p JOIN names n ON n.profile = p.id
    WHERE p.entity = e.id)"""
_IDENTIFIERS = "(SELECT json_group_object(scheme, value) FROM identifiers WHERE entity = e.id)"
_REASON = """iif(p.found = p.entity AND NOT instr(p.profile, '"apart":'), p.reason,
    coalesce((SELECT reason FROM originals WHERE id = p.found), p.reason))"""
_DOCUMENTS = """(SELECT json_group_array(d.name)
    FROM referents r JOIN documents d ON d.key = r.document
    WHERE r.profile IN (SELECT id FROM profiles WHERE entity = e.id UNION ALL SELECT e.id))"""


@dataclass(frozen=True, slots=True)
class Counts:
    documents: int = 0
    entities: int = 0
    facts: int = 0


@dataclass(frozen=True, slots=True)
class Changes:
    """What was added, altered or removed. What the store no longer gives was removed."""

    documents: frozenset[str]  # names
    entities: frozenset[str]
    facts: frozenset[str]


@dataclass(frozen=True, slots=True)
class MergeReason:
    """Why a name in some documents is taken to mean a certain entity."""

    name: str
    reason: str
    documents: tuple[str, ...]


class Store:
    """One snapshot of a graph, which stays the same while others write. Use it in `with`."""

    _mode: Mode = "read"

    def __init__(self, path: Path | str, warn: bool = True) -> None:
        """Open a graph. With `warn`, an OutdatedGraphWarning says if a rebuild is due."""
        self.path = Path(path)
        with ExitStack() as on_exit:
            self._start(on_exit)
            if warn and (number := self.count_outdated()):
                whose = f"{counted(number, 'document')} in {self.path}"
                message = f"Older rules read {whose}; `kgbuild rebuild` applies today's."
                warnings.warn(message, OutdatedGraphWarning, stacklevel=1)
            self._exit = on_exit.pop_all()

    def _start(self, on_exit: ExitStack) -> None:
        # `db` is for passing to the functions of this package's other modules.
        self.db = self._db = on_exit.enter_context(connect(self.path, self._mode))
        self.graph_id = str(get_meta(self._db, "graph_id"))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: Any) -> None:
        self._exit.__exit__(*failure)

    @property
    def revision(self) -> int:
        """A number that grows with each commit that changes something."""
        return int(self._db.execute("SELECT max(revision) FROM changes").fetchone()[0])

    def changes(self, since: int) -> Changes | None:
        """What has changed since a revision. None if the log lacks it, as after a restore."""
        if not exists(self._db, "SELECT 1 FROM changes WHERE revision = ?", since):
            return None
        query = "SELECT value FROM changes, json_each({}) WHERE revision > ?"
        found = (column(self._db, query.format(each.name), since) for each in fields(Changes))
        return Changes(*map(frozenset, found))

    def relations(self) -> dict[str, Relation]:
        """The built-in relations, and those of every schema file that the graph was given."""
        return load_schema(meta_object(self._db, "relations")).relations

    def relations_in_use(self, entity: str | None = None) -> list[str]:
        """The relations of all facts, or of those of the entity with this id."""
        condition, values = where({"subject = ? OR object = ?": entity})
        query = f"SELECT DISTINCT relation FROM facts WHERE {condition}"
        return sorted(column(self._db, query, *values))

    def types(self) -> list[EntityType]:
        """The built-in types, and then those of every schema file that the graph was given."""
        return [*graph.BUILT_IN_TYPES, *sorted(meta_object(self._db, "relations").get("types", ()))]

    def type_named(self, name: str) -> EntityType:
        """The graph's type of this name, in whichever case it is written."""
        types = {kind.lower(): kind for kind in self.types()}
        if name.lower() not in types:
            raise KgbuildError(f"unknown type {name!r}; choose from {', '.join(types.values())}")
        return types[name.lower()]

    def counts(self) -> Counts:
        queries = (f"SELECT count(*) FROM {table}" for table in ("documents", "entities", "facts"))
        return Counts(*(column(self._db, query)[0] for query in queries))

    def count_outdated(self) -> int:
        """The number of documents that other code, word lists or weights have read."""
        query = """SELECT (SELECT count(*) FROM documents WHERE rules < ?1)
            + (SELECT count(*) FROM documents WHERE rules > ?1)"""  # unlike !=, these use the index
        return int(column(self._db, query, rules_digest())[0])

    def settings(self) -> dict[str, Any]:
        """The settings that were last chosen for reading documents, as JSON."""
        return meta_object(self._db, "settings")

    def schema(self) -> dict[str, Any] | None:
        """The user's own types and relations, as they were last given."""
        return meta_object(self._db, "schema") or None

    def was_input(self, path: Path) -> bool:
        """Whether the graph has ever read a file at this path, which may be gone by now."""
        query = "SELECT name FROM files_read WHERE name = ? COLLATE NOCASE"  # as some disks are
        name = os.fsencode(self.name_for(path)).decode(errors="replace")
        known = column(self._db, query, name)
        files = (file for file in map(self.path_of, known) if path.exists() and file.exists())
        return name in known or any(file.samefile(path) for file in files)

    def path_of(self, name: str) -> Path:
        """Where the file with this name lies."""
        return Path(os.path.normpath(self.path.resolve().parent / name))

    def name_for(self, path: Path) -> str:
        """What this graph calls a file: its resolved path, relative to the graph's folder."""
        resolved = Path(os.path.realpath(path))
        try:
            return Path(os.path.relpath(resolved, self.path.resolve().parent)).as_posix()
        except ValueError:  # on another drive
            return resolved.as_posix()

    def names_for(self, given: str, erased: bool = False) -> list[str]:
        """The documents that a user means by a path, or else by a document's name.

        With `erased`, they are sought among those whose removal has yet to be finished.
        """
        if not given or "\0" in given:
            return []
        table = "erasures" if erased else "documents"
        is_name = exists(self._db, f"SELECT 1 FROM {table} WHERE name = ?", given)
        return self.names_under(self.name_for(Path(given)), table) or (
            self.names_under(given, table) if is_name or given.startswith("stdin:") else []
        )

    def names_under(self, name: str, table: str = "documents") -> list[str]:
        """The documents that a name stands for: that of a record, a file or a folder."""
        # Names leave the graph's folder by "../", so its parents hold all that climb no higher.
        climbs = set(name.split("/")) <= {".", ".."}
        inside = f"{name}/".removeprefix("./")
        condition = "substr(name, 1, length(:inside) + 3) != :inside || '../'"
        if not climbs:
            condition = """name = :name OR source = :name
                OR (name > :inside AND name < :name || '0')
                OR (source IS NULL AND name > :name || '#' AND name < :name || '$')"""
        query = f"SELECT name FROM {table} WHERE ({condition}) AND name != '' ORDER BY 1"
        return [found for (found,) in self._db.execute(query, {"name": name, "inside": inside})]

    def documents(
        self, names: Iterable[str] | None = None, text: bool = True
    ) -> Iterator[Document]:
        """The documents, sorted by name. Without `text`, each text is left empty."""
        body, paged = ("text", "pages, parse") if text else ("''", "'[]', NULL")
        condition, values = where({"name IN ?": names})
        query = f"""SELECT name, {body}, language, title, date, url, file_date, {paged}
            FROM documents CROSS JOIN texts ON document = key WHERE {condition} ORDER BY name"""
        for *about, pages, parse in run(self._db, query, *values):
            yield replace(Document(*about), pages=tuple(orjson.loads(pages)), parse=parse)

    def document_names(self) -> list[str]:
        return column(self._db, "SELECT name FROM documents ORDER BY name")

    def statistics(self) -> listings.Statistics:
        return listings.statistics(self._db)

    def entities(
        self, ids: Iterable[str] | None = None, documents: bool = True
    ) -> Iterator[Entity]:
        """The entities by name. Without `documents`, which can be many, that field is empty."""
        sources = _DOCUMENTS if documents else "'[]'"
        columns = f"id, name, type, {_ALIASES}, {sources}, {_IDENTIFIERS}"
        condition, values = where({"id IN ?": ids})
        # Sorted first, so that the rest is looked up only as the rows are read.
        chosen = f"SELECT * FROM entities WHERE {condition} ORDER BY 2, 1 LIMIT -1"
        query = f"SELECT {columns} FROM ({chosen}) e"
        for identifier, name, kind, aliases, named_in, known in run(self._db, query, *values):
            others = tuple(sorted(set(orjson.loads(aliases)) - {name}))
            names = tuple(sorted(set(orjson.loads(named_in))))
            yield Entity(identifier, name, kind, others, names, orjson.loads(known))

    def prominent(self, limit: int) -> list[tuple[Node, int]]:
        """Named entities that many documents mention, and how many do."""
        query = """SELECT id, name, type, (SELECT sum(documents) FROM profiles WHERE entity = e.id)
            FROM entities e
            WHERE id IN (
                SELECT * FROM (SELECT entity FROM profiles WHERE documents > 1
                    ORDER BY documents DESC LIMIT 4 * ?1)
                UNION ALL SELECT * FROM (SELECT entity FROM profiles LIMIT 40 * ?1)
            )
            ORDER BY 4 DESC, name, id LIMIT ?1"""
        return [(Node(*node), documents) for *node, documents in run(self._db, query, limit)]

    def facts(
        self,
        ids: Iterable[str] | None = None,
        asserted_only: bool = False,
        min_confidence: float = 0,
        entity: str | None = None,
        relation: str | Iterable[str] | None = None,
        evidence: bool = True,
    ) -> Iterator[Fact]:
        """The facts by subject, relation and object. `entity` is the id of either end.

        Without `evidence`, that field is left empty.
        """
        conditions = {
            "f.id IN ?": ids,
            "(negated = 0 AND modality IS NULL) = ?": asserted_only or None,
            "confidence >= ?": min_confidence or None,
            "f.id IN (SELECT id FROM facts WHERE subject = ? OR object = ?)": entity,
            "relation IN ?": [relation] if isinstance(relation, str) else relation,
        }
        if ids is not None or entity is not None:
            yield from self._facts_where(conditions, evidence)
            return
        # Some subjects at a time, so that the first rows do not wait for all to be sorted.
        condition, values = where(conditions)
        having = f"id IN (SELECT subject FROM facts f WHERE {condition})"
        query = f"SELECT id FROM entities WHERE {having} ORDER BY name, id"
        subjects = run(self._db, query, *values)
        while some := [subject for (subject,) in subjects.fetchmany(_CHUNK)]:
            yield from self._facts_where(conditions | {"subject IN ?": some}, evidence)

    def _facts_where(self, conditions: dict[str, Any], evidence: bool) -> Iterator[Fact]:
        condition, values = where(conditions)
        query = f"""SELECT f.id, s.id, s.name, s.type, relation, o.id, o.name, o.type,
                negated, modality, speaker,
                iif(sightings != '{{}}', json_patch(qualifiers, sightings), qualifiers), confidence,
                team, possible_from, possible_until, known_from, known_until, current_until,
                likely_until
            FROM facts f CROSS JOIN entities s ON s.id = subject
                CROSS JOIN entities o ON o.id = f.object LEFT JOIN periods ON fact = f.id
            WHERE {condition} ORDER BY s.name, s.id, relation, o.name, f.id"""
        rows = run(self._db, query, *values)
        while chunk := rows.fetchmany(_CHUNK):
            stated = self._evidence([row[0] for row in chunk] if evidence else [])
            for row in chunk:
                subject, status = Node(*row[1:4]), Status(bool(row[8]), *row[9:11])
                qualifiers, quotes = orjson.loads(row[11]), tuple(stated[row[0]])
                stating = subject, row[4], Node(*row[5:8]), status, qualifiers, row[12], quotes
                bounds = row[14] and graph.Bounds(*row[14:])
                yield Fact(row[0], *stating, bounds=bounds, team=row[13])

    def _evidence(self, facts: list[str]) -> dict[str, list[Evidence]]:
        found = defaultdict(list)
        query = f"""SELECT fact, d.name, {QUOTE}, confidence, evidence FROM statements s
            CROSS JOIN documents d ON d.key = s.document WHERE fact IN ? ORDER BY d.name, number"""
        for fact, document, quote, confidence, details in run(self._db, query, facts):
            start, end, predicate, arguments, extractors, links, page, marks = orjson.loads(details)
            arguments = (a if type(a) is str else quote[a[0] : a[0] + a[1]] for a in arguments)
            worded = quote, predicate, tuple(arguments), tuple(extractors)
            links = tuple(graph.Link(*link) for link in links) if links else ()
            marks, confidence = tuple(map(graph.Mark._make, marks)), round(confidence, DECIMALS)
            evidence = Evidence(document, start, end, *worded, confidence, links, page, marks)
            found[fact].append(evidence)
        return found

    def find(self, name: str, type: EntityType | None = None) -> Node:
        """The one entity with this id, this name, or else these words in a name.

        Raises NameLookupError, with candidates, when there are several or none.
        """
        return lookup.find(self._db, name, type)

    def search(self, text: str, type: EntityType | None = None, limit: int = 20) -> list[Node]:
        """Named entities with a word that starts with `text`, the most mentioned first."""
        return lookup.search(self._db, text, type, limit)

    def merges(self, entity: str) -> list[MergeReason]:
        """What the entity with this id was put together from, and why."""
        found = defaultdict(set)
        query = f"""SELECT json_extract(p.profile, '$.name'), {_REASON}, d.name FROM profiles p
            JOIN referents r ON r.profile = p.id JOIN documents d ON d.key = r.document
            WHERE p.entity = ?"""
        for name, reason, document in run(self._db, query, entity):
            found[name, reason].add(document)
        return [MergeReason(n, why, tuple(sorted(at))) for (n, why), at in sorted(found.items())]
