"""Make and undo corrections. A new one sets aside those that it contradicts."""

import re
from collections.abc import Iterable, Sequence
from typing import Literal

from kgbuild.corrections import making
from kgbuild.corrections.records import KINDS, id_of
from kgbuild.corrections.rules import Correction, Dismiss, Rule, names_of
from kgbuild.errors import KgbuildError, NameLookupError
from kgbuild.identity.spelling import folded
from kgbuild.store import StoreWriter, lookup, rulebook
from kgbuild.store.sql import LISTED, listing
from kgbuild.types.graph import Node

_SHOWN = 8


def merge(store: StoreWriter, name: str, other: str) -> Correction:
    kept, merged = store.find(name), store.find(other)
    if kept != merged:
        return _make(store, making.merge(store.db, kept, merged))
    for identifier, rule in _bound(store, kept.id, "merge").items():
        if {folded(name), folded(other)} <= set(map(folded, names_of(rule))):
            return rulebook.described(store.db, {identifier: rule})[0]
    return _make(store, making.affirmed(store.db, kept, name, other))


def rename(store: StoreWriter, name: str, new_name: str) -> Correction:
    entity = store.find(name)
    earlier = _bound(store, entity.id, "rename")
    return _make(store, making.rename(store.db, entity, new_name), earlier)


def split(
    store: StoreWriter, name: str, documents: Sequence[str], aliases: Sequence[str]
) -> Correction:
    entity = _bearer_in(store, name, documents)
    if not (documents or aliases):
        problem = f"say which documents or aliases are not about this {entity.name}"
        raise KgbuildError(f"{problem}. {_choices(store, entity)}")
    rule = making.split(store.db, entity, *_told_apart(store, entity, documents, aliases))
    merges = _bound(store, entity.id, "merge")
    if rulebook.with_ids(store.db, [id_of(rule)]):
        raise KgbuildError(
            f"correction {id_of(rule)} splits these off, and a merge has joined them again;"
            f" undo {' or '.join(merges)}"
        )
    applied = _applied(store, merges)
    made = _make(store, rule)
    store.set_aside(applied - _applied(store, merges), made.id)
    return made


def judge(store: StoreWriter, kind: Literal["reject", "confirm"], fact_id: str) -> Correction:
    if rejection := _rejection(store, fact_id):
        if kind == "reject":
            return rejection
        raise KgbuildError(f"that fact is rejected; `kgbuild undo {rejection.id}` brings it back")
    (fact,) = store.facts([lookup.find_fact(store.db, fact_id)], evidence=False)
    query = "id IN (SELECT correction FROM rulings WHERE fact = ?)"
    confirmations = rulebook.load(store.db, query, fact.id)
    if confirmations and kind == "confirm":
        return rulebook.described(store.db, confirmations)[0]
    return _make(store, making.verdict(store.db, kind, fact), confirmations)


def dismiss(store: StoreWriter, item_id: str) -> Correction:
    from kgbuild.corrections.review import find

    item_id = item_id.strip().lower()
    if earlier := rulebook.load(store.db, "id = ? AND +kind = 'dismiss'", item_id):
        return rulebook.described(store.db, earlier)[0]
    item = find(store, item_id)
    return _make(store, Dismiss(item.kind, item.about))


def undo(store: StoreWriter, given: str | None) -> Correction:
    db = store.db
    if given is None:
        latest = f"""id = (SELECT id FROM corrections
            WHERE kind IN {LISTED} AND replaced_by IS NULL ORDER BY number DESC)"""
        found = rulebook.load(db, latest, listing(KINDS))
    else:
        begun = "id >= ?1 AND id < ?1 || 'g' AND +kind != 'known'"
        is_id = re.fullmatch("[0-9a-f]{4,}", given)
        found = rulebook.load(db, begun, given) if is_id else {}
    if len(found) != 1:
        problem = f"{given!r} is not the id of one correction; `kgbuild corrections` lists them"
        raise KgbuildError("there is no correction to undo" if given is None else problem)
    (undone,) = rulebook.described(db, found)
    store.correct(withdrawn=found, restore=True)
    return undone


def _make(store: StoreWriter, rule: Rule, contradicted: Iterable[str] = ()) -> Correction:
    identifier = id_of(rule)
    store.correct([rule])
    store.set_aside(set(contradicted) - {identifier}, identifier)
    return rulebook.described(store.db, {identifier: rule})[0]


def _bound(store: StoreWriter, entity: str, kind: str) -> dict[str, Rule]:
    """The corrections of one kind that refer to an entity."""
    query = """+kind = ? AND id IN (SELECT correction FROM originals o
        CROSS JOIN bindings ON found = o.id WHERE entity = ?)"""
    return rulebook.load(store.db, query, kind, entity)


def _applied(store: StoreWriter, rules: dict[str, Rule]) -> set[str]:
    return {each.id for each in rulebook.described(store.db, rules) if each.state == "applied"}


def _bearer_in(store: StoreWriter, name: str, documents: Sequence[str]) -> Node:
    """After one split the name is ambiguous, but the documents tell which bearer is meant."""
    try:
        return store.find(name)
    except NameLookupError as error:
        bearers = [store.find(each.id) for each in error.candidates if error.ambiguous]
        meant = [each for each in bearers if documents and _is_in(store, each, documents)]
        if len(meant) != 1:
            raise
        return meant[0]


def _is_in(store: StoreWriter, entity: Node, words: Sequence[str]) -> bool:
    _, mentioning = making.composition(store.db, entity)
    return all(set(_documents(store, word, mentioning)) & set(mentioning) for word in words)


def _documents(store: StoreWriter, word: str, mentioning: list[str]) -> list[str]:
    """By the name that listings show, by a path, or else by the end of exactly one name."""
    ending = [name for name in mentioning if name.endswith((f"/{word}", f"#{word}"))]
    found = [word] if store.reading_of(word) else store.names_for(word)
    return found or (ending if len(ending) == 1 else [])


def _told_apart(
    store: StoreWriter, entity: Node, words: Sequence[str], aliases: Sequence[str]
) -> tuple[list[str], list[str]]:
    """The documents and the aliases that are meant. A word that is no document may be an alias."""
    names, mentioning = making.composition(store.db, entity)
    documents, aliases = list[str](), [*aliases]
    for word in words:
        if found := _documents(store, word, mentioning):
            documents += found
        elif folded(word) in map(folded, names):
            aliases.append(word)
        else:
            raise KgbuildError(f"{store.path} has no document {word}. {_choices(store, entity)}")
    return documents, aliases


def _choices(store: StoreWriter, entity: Node) -> str:
    names, documents = (
        ", ".join(each[:_SHOWN]) + (f" and {len(each) - _SHOWN:,} more" if each[_SHOWN:] else "")
        for each in making.composition(store.db, entity)
    )
    return f"It is called {names}, in {documents}"


def _rejection(store: StoreWriter, fact_id: str) -> Correction | None:
    digits, _, period = fact_id.strip().lower().partition("-")
    rows = store.db.execute(
        """SELECT fact, correction FROM rulings CROSS JOIN corrections c ON c.id = correction
        WHERE fact >= ?1 AND fact < ?1 || 'g' AND c.kind = 'reject'""",
        (digits if re.fullmatch("[0-9a-f]{12,}", digits) else "none",),
    )
    ids = [correction for fact, correction in rows if fact.partition("-")[2] == period]
    return next(iter(rulebook.described(store.db, rulebook.with_ids(store.db, ids))), None)
