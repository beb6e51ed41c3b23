"""Load and save the corrections of a graph, which include the rows of its known entities.

They are rewritten when documents move, and when words that they quote leave the graph. A hash
stands for such words, so that a correction applies again when a document brings them back.
"""

import sqlite3
from collections.abc import Iterable, Mapping
from functools import cache
from typing import TypeAlias

import orjson

from kgbuild.corrections import model
from kgbuild.corrections.model import KINDS, Rule
from kgbuild.corrections.records import from_record, id_of, to_line
from kgbuild.corrections.references import profiles_named
from kgbuild.digests import rules_digest
from kgbuild.identity.matching import blocks_of
from kgbuild.store import corrections as table
from kgbuild.store import mentions, overrides, profiles
from kgbuild.store.sql import get_meta, set_meta, to_json

Undone: TypeAlias = dict[str, tuple[Rule, list[str]]]  # by id, with the ids that it had replaced


def parsed(rows: Mapping[str, str]) -> dict[str, Rule]:
    return {identifier: from_record(orjson.loads(text)) for identifier, text in rows.items()}


def load(
    db: sqlite3.Connection, ids: Iterable[str] | None = None, kinds: Iterable[str] | None = None
) -> dict[str, Rule]:
    """The rules in force, by id, in the order in which they were made."""
    return parsed(table.in_force(db, ids, kinds))


def manual(db: sqlite3.Connection) -> dict[str, Rule]:
    """The corrections in force, without the known entities."""
    return load(db, kinds=KINDS)


def about(db: sqlite3.Connection, entity: str, *kinds: str) -> dict[str, Rule]:
    """The corrections of these kinds that refer to an entity."""
    return load(db, table.bound_to(db, overrides.found_in(db, [entity])), kinds)


def on_fact(db: sqlite3.Connection, fact: str) -> dict[str, Rule]:
    """The corrections that rule on a fact, or have made it."""
    maker = fact[: len(fact) // 2]
    return load(db, overrides.rulings_on(db, fact) + [maker] * (model.own_fact(maker) == fact))


def undone(db: sqlite3.Connection) -> Undone:
    """What `redo` can bring back, the last undone last."""
    rows = orjson.loads(get_meta(db, "undone") or "[]")
    return {i: (from_record(orjson.loads(line)), replaced) for i, line, replaced in rows}


def keep_undone(db: sqlite3.Connection, rules: Undone) -> None:
    set_meta(db, "undone", to_json([(i, to_line(r), ids) for i, (r, ids) in rules.items()]))


def write(db: sqlite3.Connection, by_id: Mapping[str, Rule]) -> None:
    rows = [
        (i, model.kind_of(r), to_line(r), model.has_redacted_words(r)) for i, r in by_id.items()
    ]
    anchors = [
        (key, identifier)
        for identifier, rule in by_id.items()
        for key in set(model.documents_of(rule)).union(*map(blocks_of, model.names_of(rule)))
    ]
    table.write(db, rows, anchors)


def renew_anchors(db: sqlite3.Connection) -> None:
    """Find each rule's blocks again, if other rules or tables than today's found them."""
    if get_meta(db, "anchored_by") != rules_digest():
        write(db, load(db))
        set_meta(db, "anchored_by", rules_digest())


def follow_moves(
    db: sqlite3.Connection, moved: Mapping[str, str]
) -> tuple[dict[str, Rule], dict[str, Rule]]:
    """Rewrite the rules for documents that have new names. Returns old and new ones, by id.

    A rule's id is its hash, so those that refer to a rewritten rule are rewritten too.
    """
    rows = parsed(table.of_kinds(db, KINDS)) | load(db, table.anchored(db, moved), ["known"])
    by_id = {id_of(rule): rule for rule in rows.values()}

    @cache
    def renamed(name: str) -> str:
        rule = by_id.get(name)
        return id_of(model.relinked(rule, renamed)) if rule else moved.get(name, name)

    changed = {
        row: new for row, rule in rows.items() if (new := model.relinked(rule, renamed)) != rule
    }
    old = load(db, changed)  # those in force; the others have no id to change
    table.change_ids(db, {row: id_of(changed[row]) for row in old})
    new_rules = {id_of(changed[row]): changed[row] for row in old}
    write(db, {row: rule for row, rule in changed.items() if row not in old} | new_rules)
    return old, new_rules


def redact(db: sqlite3.Connection, documents: set[str], erased: set[str]) -> None:
    """Redact the `erased` words of these documents, unless the graph still has them."""
    rules = parsed(table.of_kinds(db, KINDS))
    taken = {
        word
        for rule in rules.values()
        for word in model.words_of(rule)
        # A correction may quote an earlier version of its document.
        if word in erased or not documents.isdisjoint(model.documents_of(rule))
        if not model.REDACTED.fullmatch(word)
    }
    no_names = {w for w in taken if not (profiles.called(db, w) or profiles_named(db, w))}
    _reword(db, rules, {word: model.redact(word) for word in mentions.unused_words(db, no_names)})


def restore(db: sqlite3.Connection, documents: Iterable[str] | None) -> dict[str, Rule]:
    """Restore the words that these documents have, or any. Returns the rules in force that gain."""
    if not (rules := parsed(table.redacted(db))):
        return {}
    new = {model.redact(word): word for word in mentions.words_in(db, documents)}
    return load(db, _reword(db, rules, new))


def _reword(db: sqlite3.Connection, rules: dict[str, Rule], new: dict[str, str]) -> list[str]:
    changed = {
        identifier: model.reworded(rule, lambda word: new.get(word, word))
        for identifier, rule in rules.items()
        if not new.keys().isdisjoint(model.words_of(rule))
    }
    write(db, changed)
    return [*changed]
