"""Keep the effects of the corrections in step with the documents and with the corrections."""

import sqlite3
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import orjson

from kgbuild.corrections import rules
from kgbuild.corrections.rules import Known, Part, Rule, Verdict
from kgbuild.identity.matching import blocks_of, is_named, is_spelt
from kgbuild.identity.profiles import Profile, thing_key
from kgbuild.identity.short_names import Veto, is_short, offers
from kgbuild.identity.spelling import folded, thing_name
from kgbuild.schema import Relation
from kgbuild.store import overlay, rulebook, verdicts
from kgbuild.store.bearers import bind, meant
from kgbuild.store.entities import EntityUpdate
from kgbuild.store.facts import FactUpdate
from kgbuild.store.sql import LISTED, listing


class _Referent(NamedTuple):
    id: str
    profile: Profile
    forms: list[str]


class CorrectionUpdate:
    """The changes of one commit, in three steps: before entities, after them, and after facts."""

    def __init__(self, db: sqlite3.Connection, entities: EntityUpdate, facts: FactUpdate) -> None:
        self._db, self._entities, self._facts = db, entities, facts
        self.changed: dict[str, Rule] = {}  # have come into force, or left it
        self._due: set[str] = set()  # may refer to something else than before

    def is_needed(self) -> bool:
        return bool(self.changed or self._db.execute("SELECT 1 FROM corrections").fetchone())

    def set_apart(self, documents: set[str]) -> None:
        """Mark the mentions that are split off, in new documents and where a split has changed."""
        db = self._db
        changed = [part for rule in self.changed.values() for part in rules.parts(rule)]
        if changed or self._has_parts():
            names = listing(documents.union(*map(self._reach, changed)))
            query = f"SELECT key, name FROM documents WHERE name IN {LISTED}"
            for key, name in db.execute(query, (names,)).fetchall():
                self._mark(key, name)
        # The list has a say in which short names join which full ones.
        rows = (rule for rule in self.changed.values() if isinstance(rule, Known))
        blocks = {
            block for row in rows for name in rules.names_of(row) for block in blocks_of(name)
        }
        for profile in self._entities.profiles_in(blocks).values():
            self._entities.blocks.update(key.block for key in offers(profile))
            self._entities.blocks.update(filter(is_short, [profile.block]))

    def _has_parts(self) -> bool:
        query = """SELECT 1 FROM corrections WHERE kind = 'split'
            OR kind IN ('merge', 'rename') AND instr(rule, '"pinned": true')"""
        return bool(self._db.execute(query).fetchone())

    def _reach(self, part: Part) -> set[str]:
        """The documents in which a part may have mentions."""
        if part.documents and not (part.ties or part.texts):
            return set(part.documents)
        blocks = {block for name in part.names for block in blocks_of(name)}
        profiles = self._entities.profiles_in(blocks)
        following = {i for i, profile in profiles.items() if _follows(profile, part)}
        rows = self._db.execute(
            f"""SELECT key, name, profile FROM referents CROSS JOIN documents ON key = document
            WHERE profile IN {LISTED}""",
            (listing(profiles if part.texts else following),),
        )
        found = (name for key, name, i in rows if i in following or self._has_text(key, part))
        return {*part.documents, *found}

    def _has_text(self, key: int, part: Part) -> bool:
        """Whether a document is one of the part's, moved or copied."""
        if not part.texts:
            return False
        (text,) = self._db.execute("SELECT text FROM texts WHERE document = ?", (key,)).fetchone()
        return rules.text_id(text) in part.texts

    def _mark(self, key: int, document: str) -> None:
        query = "SELECT profile, names FROM referents WHERE document = ? AND names != '[]'"
        forms = dict(self._db.execute(query, (key,)))
        referents = [
            _Referent(identifier, profile, orjson.loads(forms[identifier]))
            for identifier, profile in self._entities.profiles_with(forms).items()
        ]
        keys = {document, *(each.profile.block for each in referents)}
        near = rulebook.load(
            self._db,
            f"""id IN (SELECT correction FROM anchors WHERE key IN {LISTED})
            AND +kind IN ('split', 'merge', 'rename')""",
            listing(keys),
        )
        marks: dict[str, set[str]] = {each.id: set() for each in referents}
        for identifier, rule in near.items():
            for part in rules.parts(rule):
                taken = [each for each in referents if _follows(each.profile, part)]
                if document in part.documents or self._has_text(key, part):
                    taken += meant(referents, part.names, part.type)
                for each in taken:
                    marks[each.id].add(identifier)
        for old, profile, names in referents:
            if (apart := " ".join(sorted(marks[old]))) != profile.apart:
                new = self._entities.exchange(key, old, profile._replace(apart=apart), names)
                self._facts.exchange(key, old, new)
                self._due.update(marks[old], profile.apart.split())

    def lay_over(self, documents: set[str]) -> None:
        """Once the entities are found: work out again whom the corrections refer to."""
        db, entities = self._db, self._entities
        query = f"SELECT correction FROM bindings WHERE found IN {LISTED}"
        self._due.update(each for (each,) in db.execute(query, (listing(entities.found),)))
        self._due |= rulebook.anchored(db, documents | entities.blocks) | self.changed.keys()
        query = f"SELECT * FROM bindings WHERE correction IN {LISTED}"
        old = set(db.execute(query, (listing(self._due),)))
        new = {
            (identifier, *binding)
            for identifier, rule in rulebook.with_ids(db, self._due).items()
            for binding in bind(db, identifier, rule)
        }
        db.executemany(
            "DELETE FROM bindings WHERE (correction, slot, found) = (?, ?, ?)", old - new
        )
        db.executemany("INSERT INTO bindings VALUES (?, ?, ?)", sorted(new - old))
        overlay.lay_over(db, entities, {found for *_, found in old | new})

    def judge(self, relations: Mapping[str, Relation]) -> None:
        """Once the facts are made: apply rejections and confirmations."""
        db, facts = self._db, self._facts
        due = self._due | verdicts.release(db, facts.changed, facts.ends)
        in_force = rulebook.load(
            db, f"id IN {LISTED} AND +kind IN ('reject', 'confirm')", listing(due)
        )
        withdrawn = {i: None for i, rule in self.changed.items() if isinstance(rule, Verdict)}
        given = {i: rule for i, rule in in_force.items() if isinstance(rule, Verdict)}
        facts.changed |= verdicts.apply(db, {**withdrawn, **given}, relations)

    def veto(self) -> Veto | None:
        has_list = self._db.execute("SELECT 1 FROM corrections WHERE kind = 'known'").fetchone()
        return self._keeps_apart if has_list else None

    def _keeps_apart(self, short: str, full: Iterable[str]) -> bool:
        """Whether the list of known entities has a short name as somebody else than a full one."""
        if not (own := self._rows(short)):
            return False
        others = {row for name in full for row in self._rows(name)}
        has_fuller = all(" " in folded(row.name) for row in own)
        return own.isdisjoint(others) and bool(others or has_fuller)

    def _rows(self, name: str) -> set[Known]:
        near = rulebook.with_ids(self._db, rulebook.anchored(self._db, blocks_of(name)))
        named = Profile(name, "Object", thing_key(name, ""), thing_name(name, "").legal_form)
        return {
            rule
            for rule in near.values()
            if isinstance(rule, Known) and any(is_named(named, n) for n in rules.names_of(rule))
        }


def _follows(profile: Profile, part: Part) -> bool:
    """Whether a mention belongs to a part, in whichever document it stands."""
    if not part.documents:
        return any(is_spelt(profile, name) for name in part.names)
    is_tied = not set(part.ties).isdisjoint(profile.ties)
    return is_tied and any(is_named(profile, name) for name in part.names)
