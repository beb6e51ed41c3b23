"""Make and undo corrections. A new one sets aside those that it contradicts."""

import re
from collections.abc import Iterable, Sequence
from typing import Literal

from kgbuild.corrections import build, stored
from kgbuild.corrections.apply import CorrectingWriter
from kgbuild.corrections.model import Correction, Dismiss, Rule, names_of
from kgbuild.corrections.records import KINDS, id_of
from kgbuild.errors import KgbuildError, NameLookupError, listed
from kgbuild.identity.spelling import folded
from kgbuild.store import corrections as table
from kgbuild.store import lookup, overrides
from kgbuild.types.graph import Node

_SHOWN = 8
_SHORTEST = 4  # beginning of an id


def merge(store: CorrectingWriter, name: str, other: str) -> Correction:
    kept, merged = store.find(name), store.find(other)
    if kept != merged:
        return _make(store, build.merge(store.db, kept, merged))
    for identifier, rule in stored.about(store.db, kept.id, "merge").items():
        if {folded(name), folded(other)} <= set(map(folded, names_of(rule))):
            return stored.described(store.db, {identifier: rule})[0]
    return _make(store, build.affirmed(store.db, kept, name, other))


def rename(store: CorrectingWriter, name: str, new_name: str) -> Correction:
    entity = store.find(name)
    earlier = stored.about(store.db, entity.id, "rename")
    return _make(store, build.rename(store.db, entity, new_name), earlier)


def split(
    store: CorrectingWriter, name: str, documents: Sequence[str], aliases: Sequence[str]
) -> Correction:
    entity = _find_in(store, name, documents)
    rule = build.split(store.db, entity, *_told_apart(store, entity, documents, aliases))
    merges = stored.about(store.db, entity.id, "merge")
    if stored.load(store.db, [id_of(rule)]):
        raise KgbuildError(
            f"correction {id_of(rule)} splits these off, and a merge has joined them again;"
            f" undo {' or '.join(merges)}"
        )
    applied = _applied(store, merges)
    made = _make(store, rule)
    store.set_aside(applied - _applied(store, merges), made.id)
    return made


def judge(store: CorrectingWriter, kind: Literal["reject", "confirm"], fact_id: str) -> Correction:
    if rejection := _rejection(store, fact_id):
        if kind == "reject":
            return rejection
        raise KgbuildError(f"that fact is rejected; `kgbuild undo {rejection.id}` brings it back")
    (fact,) = store.facts([lookup.find_fact(store.db, fact_id)], evidence=False)
    rulings = overrides.rulings_on(store.db, fact.id)
    confirmations = stored.load(store.db, (each for ruled, each in rulings if ruled == fact.id))
    if confirmations and kind == "confirm":
        return stored.described(store.db, confirmations)[0]
    return _make(store, build.verdict(store.db, kind, fact), confirmations)


def dismiss(store: CorrectingWriter, item_id: str) -> Correction:
    from kgbuild.corrections.review import find

    item_id = item_id.strip().lower()
    if earlier := stored.load(store.db, [item_id], ["dismiss"]):
        return stored.described(store.db, earlier)[0]
    item = find(store, item_id)
    return _make(store, Dismiss(item.kind, item.about))


def undo(store: CorrectingWriter, given: str | None) -> Correction:
    db, ids = store.db, [*table.in_force(store.db, kinds=KINDS)]
    if given is not None:
        ids = [each for each in ids if each.startswith(given) and len(given) >= _SHORTEST]
    found = stored.load(db, ids[-1:] if given is None else ids)
    if len(found) != 1:
        problem = f"{given!r} is not the id of one correction; `kgbuild corrections` lists them"
        raise KgbuildError("there is no correction to undo" if given is None else problem)
    (undone,) = stored.described(db, found)
    store.correct(withdrawn=found, restore=True)
    return undone


def _make(store: CorrectingWriter, rule: Rule, contradicted: Iterable[str] = ()) -> Correction:
    identifier = id_of(rule)
    store.correct([rule])
    store.set_aside(set(contradicted) - {identifier}, identifier)
    return stored.described(store.db, {identifier: rule})[0]


def _applied(store: CorrectingWriter, rules: dict[str, Rule]) -> set[str]:
    return {each.id for each in stored.described(store.db, rules) if each.state == "applied"}


def _find_in(store: CorrectingWriter, name: str, documents: Sequence[str]) -> Node:
    """Find an entity by name. If the name is ambiguous, the documents tell which is meant."""
    try:
        return store.find(name)
    except NameLookupError as error:
        namesakes = [store.find(each.id) for each in error.candidates if error.ambiguous]
        meant = [each for each in namesakes if documents and _is_in(store, each, documents)]
        if len(meant) != 1:
            raise
        return meant[0]


def _is_in(store: CorrectingWriter, entity: Node, words: Sequence[str]) -> bool:
    _, mentioning = build.composition(store.db, entity)
    return all(set(_documents(store, word, mentioning)) & set(mentioning) for word in words)


def _documents(store: CorrectingWriter, word: str, mentioning: list[str]) -> list[str]:
    """The documents that a word means: a listed name, a path, or the end of exactly one name."""
    ending = [name for name in mentioning if name.endswith((f"/{word}", f"#{word}"))]
    found = [word] if store.version_of(word) else store.names_for(word)
    return found or (ending if len(ending) == 1 else [])


def _told_apart(
    store: CorrectingWriter, entity: Node, words: Sequence[str], aliases: Sequence[str]
) -> tuple[list[str], list[str]]:
    """The documents and the aliases that are meant. A word that is no document may be an alias."""
    names, mentioning = build.composition(store.db, entity)
    choices = f"It is called {listed(names, _SHOWN)}, in {listed(mentioning, _SHOWN)}"
    if not (words or aliases):
        problem = f"say which documents or aliases are not about this {entity.name}"
        raise KgbuildError(f"{problem}. {choices}")
    documents, aliases = list[str](), [*aliases]
    for word in words:
        if found := _documents(store, word, mentioning):
            documents += found
        elif folded(word) in map(folded, names):
            aliases.append(word)
        else:
            raise KgbuildError(f"{store.path} has no document {word}. {choices}")
    return documents, aliases


def _rejection(store: CorrectingWriter, fact_id: str) -> Correction | None:
    digits, _, period = fact_id.strip().lower().partition("-")
    rows = overrides.rulings_on(store.db, digits) if re.fullmatch("[0-9a-f]{12,}", digits) else []
    ids = [correction for fact, correction in rows if fact.partition("-")[2] == period]
    return next(iter(stored.described(store.db, stored.load(store.db, ids, ["reject"]))), None)
