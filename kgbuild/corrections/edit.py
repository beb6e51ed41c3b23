"""The methods of `Graph` that correct it. A new correction sets aside those that it contradicts."""

from __future__ import annotations

import os
from collections.abc import Iterable
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from kgbuild.corrections import build, build_facts, stored
from kgbuild.corrections.apply import CorrectingWriter
from kgbuild.corrections.describe import Correction, described
from kgbuild.corrections.model import Confirm, Discard, Reject, Retype, Rule, names_of
from kgbuild.corrections.records import id_of
from kgbuild.corrections.review import ReviewItem, dismissal, review
from kgbuild.errors import KgbuildError
from kgbuild.identity.spelling import folded
from kgbuild.store import Store, lookup

if TYPE_CHECKING:
    from kgbuild.corrections.files import CorrectionsReport
    from kgbuild.corrections.known import KnownEntity

_Path: TypeAlias = str | os.PathLike[str]
_Text: TypeAlias = str | None
_SHORTEST = 4  # beginning of an id


class Corrector:
    """Each method that makes a correction returns it, and `undo` takes its id."""

    path: Path

    def _writing(self, create: bool = False) -> AbstractContextManager[CorrectingWriter]:
        return CorrectingWriter(self.path, create)

    def add(self, subject: str, relation: str, object: str, **details: _Text) -> Correction:
        """State a fact of your own. The keywords are `role`, `start`, `end`, `cite` and `quote`.

        A new name needs `subject_type` or `object_type`, unless it or the relation tells the type.
        """
        with self._writing() as store:
            given = {"subject": subject, "relation": relation, "object": object, **details}
            return _make(store, build_facts.addition(store, given.items(), {}))

    def add_from(self, path: _Path) -> tuple[list[Correction], list[str]]:
        """Add a table with `add`'s arguments as columns. Also returns the columns left out."""
        from kgbuild.corrections.files import read_table

        with self._writing() as store:
            add = partial(build_facts.addition, store, known={})
            needed = ("subject", "relation", "object")
            rules, ignored = read_table(Path(path), build_facts.column, needed, add)
            store.note_read(store.name_for(Path(path)))
            store.correct(rules)
            return described(store, {id_of(rule): rule for rule in rules}), ignored

    def edit(self, fact_id: str, **changes: _Text) -> Correction:
        """Put a fact of your own in place of this one, with its quotes and these changes.

        The keywords are those of `add`, but for `cite` and `quote`. "" clears a role or a date.
        """
        with self._writing() as store:
            (fact,) = store.facts([lookup.find_fact(store.db, fact_id)], evidence=False)
            earlier = stored.on_fact(store.db, fact.id)
            return _make(store, build_facts.edit(store, fact, changes, earlier.values()), earlier)

    def reject(self, fact_id: str) -> Correction:
        """Leave a fact out of every answer and export, whichever document states it."""
        return self._judge(Reject, fact_id)

    def confirm(self, fact_id: str) -> Correction:
        """Give a fact confidence 1, for as long as a document states it."""
        return self._judge(Confirm, fact_id)

    def _judge(self, kind: type[Reject | Confirm], fact_id: str) -> Correction:
        with self._writing() as store:
            ruled = lookup.by_id(store.db, "rulings", fact_id.strip().lower(), "fact")
            fact_id = ruled[0] if len(ruled) == 1 else lookup.find_fact(store.db, fact_id)
            earlier = stored.on_fact(store.db, fact_id)
            if same := {i: rule for i, rule in earlier.items() if isinstance(rule, kind)}:
                return described(store, same)[0]
            (fact,) = store.facts([lookup.find_fact(store.db, fact_id)], evidence=False)
            if "added_by" in fact.qualifiers:
                raise KgbuildError(f"that fact is your own; `kgbuild undo {min(earlier)}` ends it")
            return _make(store, build_facts.verdict(store.db, kind, fact), earlier)

    def preview_merge(
        self, name: str, other: str, new_name: _Text = None, type: _Text = None
    ) -> build.MergePreview:
        """Tell what `merge` would make of the same arguments."""
        with Store(self.path) as store:
            return build.preview(store, store.find(name), store.find(other), new_name, type)

    def merge(
        self, name: str, other: str, new_name: _Text = None, type: _Text = None
    ) -> Correction:
        """Make two entities one. `preview_merge` tells the name and type that it would have."""
        with self._writing() as store:
            kept, merged = store.find(name), store.find(other)
            if kept != merged:
                plan = build.preview(store, kept, merged, new_name, type)
                return _make(store, build.merge(store.db, plan))
            for identifier, rule in stored.about(store.db, kept.id, "merge").items():
                if {folded(name), folded(other)} <= set(map(folded, names_of(rule))):
                    return described(store, {identifier: rule})[0]
            return _make(store, build.affirmed(store.db, kept, name, other))

    def split(
        self,
        name: str,
        documents: _Path | Iterable[_Path] = (),
        aliases: str | Iterable[str] = (),
        new_name: _Text = None,
        type: _Text = None,
        quotes: str | Iterable[str] = (),
    ) -> Correction:
        """Move the mentions in some documents, or under some names, or both, to a new entity.

        With `quotes`, only the sentences that have those words move. The rest keeps its name.
        A name that is given among the documents counts as an alias.
        """
        with self._writing() as store:
            entity = build.find_in(store, name, _texts(documents))
            rule = build.split(store, entity, *map(_texts, (documents, aliases, quotes)))
            merges = stored.about(store.db, entity.id, "merge")
            rule = replace(
                rule, to=build.printable(new_name), as_type=build.named_type(store, type)
            )
            if stored.load(store.db, [id_of(rule)]):
                raise KgbuildError(
                    f"correction {id_of(rule)} splits these off already"
                    + f"; undo the merge {' or '.join(merges)}" * bool(merges)
                )
            before = {each.id for each in described(store, merges) if each.state == "applied"}
            store.correct([rule])
            after = {each.id for each in described(store, merges) if each.state == "applied"}
            return _make(store, rule, before - after)

    def rename(self, name: str, new_name: str) -> Correction:
        """Give an entity another name. It keeps its id, and its old name as an alias."""
        with self._writing() as store:
            earlier = stored.about(store.db, (entity := store.find(name)).id, "rename")
            return _make(store, build.rename(store.db, entity, new_name, earlier), earlier)

    def retype(self, name: str, type: str) -> Correction:
        """Give an entity another type, and with it another id."""
        with self._writing() as store:
            earlier = stored.about(store.db, (entity := store.find(name)).id, "retype")
            kind, rank = build.named_type(store, type), build.rank(store.db, [entity], earlier)
            rule = Retype(build.reference(store.db, entity), as_type=kind, rank=rank)
            return _make(store, rule, earlier)

    def discard(self, name: str) -> Correction:
        """Leave an entity that is no real one, and its facts, out of every answer and export."""
        with self._writing() as store:
            return _make(store, Discard(build.reference(store.db, store.find(name))))

    def review(self, limit: int = 20) -> list[ReviewItem]:
        """List what is most worth checking, the most consequential first."""
        with Store(self.path) as store:
            return review(store, limit)

    def dismiss(self, item_id: str) -> Correction:
        """Take an item off `review`, because the graph is right as it is."""
        with self._writing() as store:
            return _make(store, dismissal(store, item_id.strip().lower()))

    def undo(self, id: _Text = None) -> Correction:
        """Withdraw a correction, by default the latest, and bring back any that it replaced.

        One that has been undone already stays so.
        """
        with self._writing() as store:
            undone, in_force = stored.undone(store.db), stored.manual(store.db)
            chosen = _chosen(id, in_force, undone, "undo")
            rule = store.undo(chosen) if chosen in in_force else undone[chosen][0]
            return described(store, {chosen: rule}, "undone")[0]

    def redo(self, id: _Text = None) -> Correction:
        """Bring back an undone correction, by default the latest, unless others were made since."""
        with self._writing() as store:
            undone, in_force = stored.undone(store.db), stored.manual(store.db)
            if (chosen := _chosen(id, undone, in_force, "redo")) not in undone:
                return described(store, {chosen: in_force[chosen]})[0]
            made = _make(store, *undone.pop(chosen))
            stored.keep_undone(store.db, undone)
            return made

    def corrections(self, undone: bool = False) -> list[Correction]:
        """List the corrections in the order in which they were made, or those that `redo` takes."""
        with Store(self.path) as store:
            if not undone:
                return described(store, stored.manual(store.db))
            return described(store, {i: e[0] for i, e in stored.undone(store.db).items()}, "undone")

    def write_corrections(self, path: _Path) -> int:
        """Write the corrections to a file to share, and return the number of its lines.

        Corrections in the file that this graph has never had stay there.
        """
        from kgbuild.corrections.files import write_from

        with Store(self.path) as store:
            return write_from(store, Path(path))

    def read_corrections(self, path: _Path, replace: bool = False) -> CorrectionsReport:
        """Add a file's corrections. With `replace`, also withdraw those that the file lacks."""
        from kgbuild.corrections.files import CorrectionsReport, read_rules

        with self._writing(create=True) as store:  # they may come before their documents
            given = read_rules(Path(path), store.types())
            store.note_read(store.name_for(Path(path)))
            old = stored.manual(store.db).keys()
            store.correct(given.values(), old - given if replace else ())
        return CorrectionsReport(len(given.keys() - old), len(old & given), len(old - given))

    def set_known_entities(self, path: _Path | None) -> list[str]:
        """Use this table of names, aliases, types and identifiers from now on, or with None, none.

        Returns the columns that were left out.
        """
        from kgbuild.corrections.known import read_known

        rows, ignored = ([], []) if path is None else read_known(Path(path))
        with self._writing(create=path is not None) as store:
            store.know(rows)
            if path is not None:
                store.note_read(store.name_for(Path(path)))
        return ignored

    def known_entities(self) -> list[KnownEntity]:
        """List the known entities by name, each with the entity that it was matched with."""
        from kgbuild.corrections.known import matched

        with Store(self.path) as store:
            return matched(store.db)


def _make(store: CorrectingWriter, rule: Rule, contradicted: Iterable[str] = ()) -> Correction:
    identifier = id_of(rule)
    store.correct([rule])
    store.set_aside(set(contradicted) - {identifier}, identifier)
    return described(store, {identifier: rule})[0]


def _chosen(given: _Text, due: Iterable[str], done: Iterable[str], action: str) -> str:
    """The id that begins so, even if the action has been done to it, or else the last one due."""
    ids = {*[*due][-1:]}
    if given is not None:
        ids = {each for each in (*due, *done) if each.startswith(given) and given[_SHORTEST - 1 :]}
    if len(ids) != 1:
        problem = "there is no" if given is None else f"{given!r} is not the id of one"
        raise KgbuildError(f"{problem} correction to {action}; `kgbuild corrections` lists them")
    return ids.pop()


def _texts(given: _Path | Iterable[_Path]) -> list[str]:
    several = [given] if isinstance(given, str | os.PathLike) else given
    return [os.fspath(each).encode(errors="replace").decode() for each in several]
