"""Apply the corrections whenever they or the documents change.

They enter a commit at three points. Splits mark profiles before these are clustered. Merges,
renames and known entities override the clusters. Rejections and confirmations override the facts.
"""

from collections.abc import Iterable

from kgbuild.corrections import stored
from kgbuild.corrections.apply import entities, facts, redaction, splits
from kgbuild.corrections.model import Known, Rule, has_redacted_words
from kgbuild.corrections.records import id_of
from kgbuild.corrections.references import bind
from kgbuild.identity.short_names import Veto
from kgbuild.store import StoreWriter, words
from kgbuild.store import corrections as table


class CorrectingWriter(StoreWriter):
    """A writer that keeps the effects of the graph's corrections up to date."""

    def correct(
        self, new: Iterable[Rule] = (), withdrawn: Iterable[str] = (), restore: bool = False
    ) -> None:
        """Add rules, and delete some by id. `restore` brings back what those had replaced."""
        self._withdraw(stored.load(self._db, withdrawn := list(withdrawn)))
        self._changed |= stored.delete(self._db, withdrawn, restore)
        self._changed |= (added := stored.insert(self._db, new))
        if any(map(has_redacted_words, added.values())):
            self._changed |= redaction.restore(self._db, None)
        self._settle()

    def know(self, rows: Iterable[Known]) -> None:
        """Replace the list of known entities."""
        by_id = {id_of(row): row for row in rows}
        old = table.of_kinds(self._db, ["known"]).keys()
        self.correct((by_id[each] for each in by_id.keys() - old), old - by_id.keys())

    def set_aside(self, ids: Iterable[str], by: str) -> None:
        """Put corrections out of force for as long as another one stands."""
        self._withdraw(replaced := stored.load(self._db, ids))
        table.replace(self._db, replaced, by)
        self._settle()

    def _withdraw(self, rules: dict[str, Rule]) -> None:
        self._changed |= rules
        ids = {identifier for identifier, rule in rules.items() if not isinstance(rule, Known)}
        table.note_withdrawn(self._db, ids)

    def _begin(self) -> None:
        super()._begin()
        self._changed: dict[str, Rule] = {}  # have come into force, or left it
        self._due: set[str] = set()  # may refer to something else than before
        self._erased: set[str] = set()  # documents
        self._erased_words: set[str] = set()

    def _has_corrections(self) -> bool:
        return bool(self._changed) or table.has_any(self._db)

    def _before_erasing(self, name: str) -> None:
        if self._has_corrections():
            self._erased.add(name)
            self._erased_words |= words.in_documents(self._db, [name])

    def _before_entities(self) -> Veto | None:
        if not self._has_corrections():
            return None
        stored.renew_anchors(self._db)
        if self._moved:
            old, new = stored.follow_moves(self._db, self._moved)
            self._withdraw(old)
            self._changed |= new
        db, changed = self._db, [*self._changed.values()]
        self._due |= splits.mark(db, self._entities, self._facts, self._documents, changed)
        return splits.veto_of_known(db, self._entities, changed)

    def _after_entities(self) -> None:
        if not self._has_corrections():
            return
        db, update, due = self._db, self._entities, self._due
        due.update(table.bound_to(db, update.found), self._changed)
        due |= table.anchored(db, self._documents | update.blocks)
        old = table.bindings(db, due)
        new = {(i, *each) for i, rule in stored.load(db, due).items() for each in bind(db, i, rule)}
        table.rebind(db, old, new)
        entities.override(db, update, {found for *_, found in old | new})

    def _after_facts(self) -> None:
        if self._has_corrections():
            facts.override(self._db, self._facts, self._due, self._changed, self._relations)

    def _settle(self) -> None:
        documents, erased, erased_words = self._documents, self._erased, self._erased_words
        super()._settle()
        if erased:
            redaction.redact(self._db, erased, erased_words)
        if documents and (woken := redaction.restore(self._db, documents)):
            self._changed |= woken
            self._settle()
