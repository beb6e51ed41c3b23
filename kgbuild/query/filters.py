"""Choose facts by entity, relation, document and confidence, as a user names them."""

import heapq
import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from operator import attrgetter
from pathlib import Path

from kgbuild.errors import KgbuildError
from kgbuild.query import reasons
from kgbuild.query.quotes import marked
from kgbuild.store import Store, listings
from kgbuild.types.answers import NoAnswer
from kgbuild.types.graph import DEFAULT_CONFIDENCE, Fact

_COUNTED = 2000  # of the facts that a filter hides
_ORDER = attrgetter("subject.name", "subject.id", "relation")  # that of `Store.facts`


class Selection:
    """The filters of `facts`, with their names looked up."""

    def __init__(
        self,
        store: Store,
        all: bool,
        min_confidence: float | None,
        entity: str | None,
        relation: str | Iterable[str] | None,
        document: str | os.PathLike[str] | None,
    ) -> None:
        if not isinstance(entity, str | None) or not isinstance(document, str | os.PathLike | None):
            raise KgbuildError("entity and document each take one name; make a call for each")
        self.store, self.asserted_only = store, not all
        usual = 0 if all else DEFAULT_CONFIDENCE
        self.min_confidence = usual if min_confidence is None else min_confidence
        self.entity = None if entity is None else store.find(entity)
        self.relations = None if relation is None else _relations(store, relation)
        self.documents = None if document is None else _documents(store, os.fspath(document))

    def facts(self) -> Iterator[Fact]:
        return marked(self.store, self.unmarked())

    def unmarked(self) -> Iterator[Fact]:
        return self._chosen(self.asserted_only, self.min_confidence)

    def why_empty(self) -> NoAnswer:
        wanted = f" about {self.entity.name}" if self.entity else ""
        relations = " or ".join(f'"{name}"' for name in self.relations or ())
        wanted += f" with the relation {relations}" if relations else ""
        wanted += " from there" if self.documents else ""
        hidden = [*islice(self._chosen(False, 0), _COUNTED)]
        found = reasons.none_listed(self.store, hidden, self.min_confidence, self.entity, wanted)
        if len(hidden) == _COUNTED:
            return replace(found, reason=f"{found.reason} Only {_COUNTED:,} were looked at.")
        if self.relations and not hidden and (similar := self._relations_like(self.relations[0])):
            return replace(found, reason=f"{found.reason} There are: {', '.join(similar)}.")
        return found

    def _chosen(self, asserted_only: bool, least: float) -> Iterator[Fact]:
        names, entity = self.documents, self.entity.id if self.entity else None
        ids = None if names is None else listings.facts_citing(self.store.db, names)
        relations = (None,) if self.relations is None else self.relations
        streams = (self.store.facts(ids, asserted_only, least, entity, r) for r in relations)
        for fact in heapq.merge(*streams, key=_ORDER):
            if names is None:
                yield fact
            elif cited := tuple(each for each in fact.evidence if each.document in names):
                yield replace(fact, evidence=cited)

    def _relations_like(self, relation: str) -> list[str]:
        from rapidfuzz import fuzz, process, utils

        known = listings.relations(self.store.db, self.entity.id if self.entity else None)
        close = process.extract(
            relation, known, scorer=fuzz.ratio, processor=utils.default_process, score_cutoff=60
        )
        return [name for name, _, _ in close if name != relation]


def _storable(text: str) -> str:
    return text.encode(errors="replace").decode()


def _relations(store: Store, given: str | Iterable[str]) -> tuple[str, ...]:
    names = [given] if isinstance(given, str) or not isinstance(given, Iterable) else [*given]
    if not all(isinstance(name, str) for name in names):
        raise KgbuildError(f'relation takes a name such as "WORKS_AT" or a list, not {given!r}')
    return tuple(dict.fromkeys(_relation(store, name) for name in names))


def _relation(store: Store, given: str) -> str:
    """Read "works at" as WORKS_AT, and "Meet" as "meet"."""
    words = _storable(given).split()
    capitals = "_".join(words).replace("-", "_").upper()
    return capitals if capitals in store.relations() else " ".join(words).lower()


def _documents(store: Store, given: str) -> frozenset[str]:
    """Find the documents of a record, a file or a folder, by its path, name, or a name's end."""
    names, given = listings.document_names(store.db), _storable(given)
    path = store.name_for(Path(given))
    inside = tuple(f"{each}{mark}" for each in (path, given.rstrip("/")) for mark in "/#")
    found = {name for name in names if name in (path, given) or name.startswith(inside)}
    if path == ".":
        found = {name for name in names if not name.startswith("../")}
    if not found:
        found = {name for name in names if f"/{given}#" in f"/{name}#"}
        if len(files := sorted({name.partition("#")[0] for name in found})) > 1:
            raise KgbuildError(f"{given} could be {' or '.join(files[:5])}; give more of its path")
    if not (found and given):
        raise KgbuildError(f"the graph has no document {given!r}; `kgbuild documents` lists them")
    return frozenset(found)
