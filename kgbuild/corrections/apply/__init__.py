"""Apply the corrections whenever they or the documents change.

They enter a commit at three points. Splits mark profiles before these are clustered. Merges,
renames and known entities override the clusters. Verdicts and the user's own facts come last.
"""

from collections.abc import Iterable

from kgbuild.corrections import stored
from kgbuild.corrections.apply import entities, facts, splits
from kgbuild.corrections.model import Known, Rule, has_redacted_words
from kgbuild.corrections.records import id_of
from kgbuild.corrections.references import bind
from kgbuild.store import StoreWriter, mentions, overrides
from kgbuild.store.sql import column, run, set_meta, to_json


class CorrectingWriter(StoreWriter):
    """A writer that keeps the effects of the graph's corrections up to date."""

    def correct(self, new: Iterable[Rule] = (), withdrawn: Iterable[str] = ()) -> None:
        """Add rules, and delete some by id, with those that they have replaced."""
        db, added = self._db, {id_of(rule): rule for rule in new}
        self._withdraw(stored.load(db, withdrawn := list(withdrawn)))
        while withdrawn:
            replaced = stored.replaced_by(db, withdrawn)
            run(db, "DELETE FROM anchors WHERE correction IN ?", withdrawn)
            run(db, "DELETE FROM corrections WHERE id IN ?", withdrawn)
            withdrawn = [*replaced]
        for identifier in column(db, "SELECT id FROM corrections WHERE id IN ?", added):
            del added[identifier]
        if added:
            stored.write(db, added)
            stored.keep_undone(db, {})
        self._changed |= added
        if any(map(has_redacted_words, added.values())):
            self._changed |= stored.restore(db, None)
        self._settle()

    def undo(self, identifier: str) -> Rule:
        """Delete a correction, keep it for `redo`, and bring back those that it has replaced."""
        db, (rule,) = self._db, stored.load(self._db, [identifier]).values()
        replaced = stored.replaced_by(db, [identifier])
        stored.change_ids(db, {old: id_of(each) for old, each in replaced.items()})
        stored.write(db, restored := {id_of(each): each for each in replaced.values()})
        stored.keep_undone(db, stored.undone(db) | {identifier: (rule, [*restored])})
        self._changed |= restored
        self.correct(withdrawn=[identifier])
        return rule

    def know(self, rows: Iterable[Known]) -> None:
        """Replace the list of known entities."""
        by_id = {id_of(row): row for row in rows}
        old = set(column(self._db, "SELECT id FROM corrections WHERE kind = 'known'"))
        self.correct((by_id[each] for each in by_id.keys() - old), old - by_id.keys())

    def set_aside(self, ids: Iterable[str], by: str) -> None:
        """Put corrections out of force for as long as another one stands."""
        self._withdraw(replaced := stored.load(self._db, ids))
        run(self._db, "DELETE FROM anchors WHERE correction IN ?", replaced)
        # They give up their ids, since they may be made again.
        query = """UPDATE corrections SET id = 'replaced ' || number,
            replaced_by = (SELECT number FROM corrections WHERE id = ?) WHERE id IN ?"""
        run(self._db, query, by, replaced)
        self._settle()

    def _withdraw(self, rules: dict[str, Rule]) -> None:
        self._changed |= rules
        if ids := {row for row, rule in rules.items() if not isinstance(rule, Known)}:
            ids |= stored.withdrawn(self._db)
            set_meta(self._db, "withdrawn_corrections", to_json(sorted(ids)))

    def _begin(self) -> None:
        super()._begin()
        self._changed: dict[str, Rule] = {}  # have come into force, or left it
        self._erased: set[str] = set()  # documents
        self._erased_words: set[str] = set()

    def _erase(self, name: str) -> bool:
        stored.keep_undone(self._db, {})  # they may quote it, or name it as it was
        if (is_stored := super()._erase(name)) and self._has_corrections():
            self._erased.add(name)
            self._erased_words |= mentions.words_in(self._db, [name])
        return is_stored

    def _settle(self) -> None:
        db, update, documents, changed = self._db, self._entities, self._documents, self._changed
        if not (changed or self._has_corrections()):
            super()._settle()
            return
        stored.renew_anchors(db)
        if self._moved:
            earlier, followed = stored.follow_moves(db, self._moved)
            self._withdraw(earlier)
            changed |= followed
        # `due` are the corrections that may refer to something else than before.
        due = splits.mark(db, update, self._facts, documents, [*changed.values()])
        update.settle(splits.veto_of_known(db, update, [*changed.values()]))
        due.update(changed, stored.bound_to(db, update.found))
        due |= stored.anchored(db, documents | update.blocks)
        old = stored.bindings(db, due)
        new = {(i, *each) for i, rule in stored.load(db, due).items() for each in bind(db, i, rule)}
        query = "DELETE FROM bindings WHERE (correction, slot, found) = (?, ?, ?)"
        db.executemany(query, old - new)
        db.executemany("INSERT INTO bindings VALUES (?, ?, ?)", sorted(new - old))
        entities.override(db, update, {found for *_, found in old | new})
        # `tidy` deletes the stand-ins among these, and a fact that still needs one makes it anew.
        overrides.release(db, released := {found for *_, found in old - new}, overrides.STAND_IN)
        update.maybe_unused |= released
        self._settle_facts()
        facts.override(db, update, self._facts, due, changed, self._relations)
        erased, erased_words = self._erased, self._erased_words
        self._end_batch()
        if erased:
            stored.redact(db, erased, erased_words)
        if documents and (woken := stored.restore(db, documents)):
            self._changed |= woken
            self._settle()
