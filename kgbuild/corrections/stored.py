"""The tables of a graph's corrections, which include the rows of its known entities.

An anchor is a document or name block in which a change can alter what a correction refers to.
A binding says which found entity fills one slot of a correction.

Corrections are rewritten when documents move, and when words that they quote leave the graph. A
hash stands for such words, so that a correction applies again when a document brings them back.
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
from kgbuild.identity.spelling import folded
from kgbuild.store import mentions, overrides
from kgbuild.store.sql import column, exists, get_meta, run, set_meta, to_json, where

Undone: TypeAlias = dict[str, tuple[Rule, list[str]]]  # by id, with the ids that it had replaced

_MANUAL = "(kind < 'known' OR kind > 'known')"  # unlike !=, these use the index
# Of `bindings b`: another known entity has as high a slot for the entity.
OUTRANKED = """EXISTS (SELECT 1 FROM bindings r CROSS JOIN corrections k ON k.id = r.correction
    WHERE r.found = b.found AND k.kind = 'known' AND r.correction != b.correction
        AND r.slot >= b.slot)"""


def _select(db: sqlite3.Connection, condition: str, *values: object) -> dict[str, Rule]:
    query = f"SELECT id, rule FROM corrections WHERE {condition} ORDER BY number, id"
    return {row: from_record(orjson.loads(text)) for row, text in run(db, query, *values)}


def load(
    db: sqlite3.Connection, ids: Iterable[str] | None = None, kinds: Iterable[str] | None = None
) -> dict[str, Rule]:
    """The rules in force, by id, in the order in which they were made."""
    kind = "kind" if ids is None else "+kind"  # ids have the better index
    condition, values = where({"id IN ?": ids, f"{kind} IN ?": kinds})
    return _select(db, f"replaced_by IS NULL AND {condition}", *values)


def manual(db: sqlite3.Connection) -> dict[str, Rule]:
    """The corrections in force, without the known entities."""
    return load(db, kinds=KINDS)


def about(db: sqlite3.Connection, entity: str, *kinds: str) -> dict[str, Rule]:
    """The corrections of these kinds that refer to an entity."""
    return load(db, bound_to(db, overrides.found_in(db, [entity])), kinds)


def on_fact(db: sqlite3.Connection, fact: str) -> dict[str, Rule]:
    """The corrections that rule on a fact, or have made it."""
    ruling = column(db, "SELECT correction FROM rulings WHERE fact = ?", fact)
    maker = fact[: len(fact) // 2]
    return load(db, ruling + [maker] * (model.own_fact(maker) == fact))


def replaced_by(db: sqlite3.Connection, ids: Iterable[str]) -> dict[str, Rule]:
    numbers = "SELECT number FROM corrections WHERE id IN ? AND kind != 'known'"
    return _select(db, f"{_MANUAL} AND replaced_by IN ({numbers})", ids)


def anchored(db: sqlite3.Connection, keys: Iterable[str]) -> set[str]:
    """The ids of the corrections that look at these documents or blocks."""
    return set(column(db, "SELECT correction FROM anchors WHERE key IN ?", keys))


def bindings(db: sqlite3.Connection, ids: Iterable[str]) -> set[tuple[str, str, str]]:
    """Rows of a correction, a slot and a found entity."""
    return set(run(db, "SELECT * FROM bindings WHERE correction IN ?", ids))


def bound_to(db: sqlite3.Connection, found: Iterable[str]) -> dict[str, str]:
    """The kind of each correction that refers to one of these found entities, by id."""
    query = """SELECT id, kind FROM bindings CROSS JOIN corrections ON id = correction
        WHERE found IN ?"""
    return dict(run(db, query, found))


def winners(db: sqlite3.Connection, ids: Iterable[str]) -> list[tuple[str, str, str]]:
    """Each known row, with a found entity that it alone fits best, and what that has become."""
    query = f"""SELECT correction, found, entity FROM bindings b LEFT JOIN originals ON id = found
        WHERE correction IN ? AND NOT {OUTRANKED}"""
    return run(db, query, ids).fetchall()


def withdrawn(db: sqlite3.Connection) -> set[str]:
    """The ids that have left force here. They tell a shared file's old lines from its new ones."""
    return set(orjson.loads(get_meta(db, "withdrawn_corrections") or "[]"))


def undone(db: sqlite3.Connection) -> Undone:
    """What `redo` can bring back, the last undone last."""
    rows = orjson.loads(get_meta(db, "undone") or "[]")
    return {i: (from_record(orjson.loads(line)), replaced) for i, line, replaced in rows}


def keep_undone(db: sqlite3.Connection, rules: Undone) -> None:
    set_meta(db, "undone", to_json([(i, to_line(r), ids) for i, (r, ids) in rules.items()]))


def write(db: sqlite3.Connection, by_id: Mapping[str, Rule]) -> None:
    """Insert or update rules, with their anchors."""
    (last,) = column(db, f"SELECT coalesce(max(number), 0) FROM corrections WHERE {_MANUAL}")
    run(db, "DELETE FROM anchors WHERE correction IN ?", by_id)
    query = """INSERT INTO corrections VALUES (?, ?, ?, ?, ?, NULL)
        ON CONFLICT DO UPDATE SET rule = excluded.rule, redacted = excluded.redacted"""
    for number, (row, rule) in enumerate(by_id.items(), last + 1):
        kind, is_redacted = model.kind_of(rule), model.has_redacted_words(rule)
        run(db, query, row, kind, to_line(rule), number, is_redacted)
        keys = set(model.documents_of(rule)).union(*map(blocks_of, model.names_of(rule)))
        db.executemany("INSERT INTO anchors VALUES (?, ?)", [(key, row) for key in keys])


def change_ids(db: sqlite3.Connection, new: Mapping[str, str]) -> None:
    """Give corrections other ids, and put them in force. They need a `write` afterwards."""
    run(db, "DELETE FROM anchors WHERE correction IN ?", new)
    # In two steps, since one may take the id that another gives up.
    run(db, "UPDATE corrections SET id = 'old ' || id WHERE id IN ?", new)
    query = "UPDATE OR REPLACE corrections SET id = ?2, replaced_by = NULL WHERE id = 'old ' || ?1"
    db.executemany(query, new.items())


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
    rows = _select(db, "kind IN ?", KINDS) | load(db, anchored(db, moved), ["known"])
    by_id = {id_of(rule): rule for rule in rows.values()}

    @cache
    def renamed(name: str) -> str:
        rule = by_id.get(name)
        return id_of(model.relinked(rule, renamed)) if rule else moved.get(name, name)

    changed = {
        row: new for row, rule in rows.items() if (new := model.relinked(rule, renamed)) != rule
    }
    old = load(db, changed)  # those in force; the others have no id to change
    change_ids(db, {row: id_of(changed[row]) for row in old})
    new_rules = {id_of(changed[row]): changed[row] for row in old}
    write(db, {row: rule for row, rule in changed.items() if row not in old} | new_rules)
    return old, new_rules


def redact(db: sqlite3.Connection, documents: set[str], erased: set[str]) -> None:
    """Redact the `erased` words of these documents, unless the graph still has them."""
    rules = _select(db, "kind IN ?", KINDS)
    taken = {
        word
        for rule in rules.values()
        for word in model.words_of(rule)
        # A correction may quote an earlier version of its document.
        if word in erased or not documents.isdisjoint(model.documents_of(rule))
        if not model.REDACTED.fullmatch(word)
    }
    # A rejection needs its verb or title for as long as it hides a fact that is named otherwise.
    for rule in load(db, column(db, "SELECT correction FROM rulings"), ["reject"]).values():
        assert isinstance(rule, model.Reject)
        taken -= {rule.relation, rule.object.name if rule.relation == "IS_A" else ""}
    used = "SELECT 1 FROM names WHERE folded = ? AND documents"
    no_names = {w for w in taken if not (exists(db, used, folded(w)) or profiles_named(db, w))}
    _reword(db, rules, {word: model.redact(word) for word in mentions.unused_words(db, no_names)})


def restore(db: sqlite3.Connection, documents: set[str] | None) -> dict[str, Rule]:
    """Restore the words that these documents have, or any. Returns the rules in force that gain."""
    if not (rules := _select(db, "redacted")):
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
