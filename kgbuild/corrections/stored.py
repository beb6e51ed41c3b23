"""Load and save the corrections of a graph, which include the rows of its known entities."""

import sqlite3
from collections.abc import Iterable, Mapping

import orjson

from kgbuild.corrections import model
from kgbuild.corrections.model import Correction, Dismiss, Merge, Rename, Rule, Verdict
from kgbuild.corrections.records import KINDS, from_record, id_of, to_line
from kgbuild.identity.matching import blocks_of
from kgbuild.store import corrections as table
from kgbuild.store import overrides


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


def insert(db: sqlite3.Connection, new: Iterable[Rule]) -> dict[str, Rule]:
    """Add rules, and return those that were not in force before."""
    by_id = {id_of(rule): rule for rule in new}
    for identifier in table.in_force(db, by_id):
        del by_id[identifier]
    write(db, by_id, table.last_number(db, KINDS))
    return by_id


def write(db: sqlite3.Connection, by_id: Mapping[str, Rule], after: int = 0) -> None:
    table.write(db, {identifier: _row(rule) for identifier, rule in by_id.items()}, after)


def _row(rule: Rule) -> table.CorrectionRow:
    anchors = set(model.documents_of(rule)).union(*map(blocks_of, model.names_of(rule)))
    redacted = model.has_redacted_words(rule)
    return table.CorrectionRow(model.kind_of(rule), to_line(rule), redacted, anchors)


def delete(db: sqlite3.Connection, ids: list[str], restore: bool) -> dict[str, Rule]:
    """Delete rules. What they had replaced comes back, and is returned, or else goes too."""
    replaced = table.replaced_by(db, ids, KINDS)
    table.delete(db, ids)
    if replaced and not restore:
        return delete(db, [*replaced], restore)
    restored = {}
    for old, rule in parsed(replaced).items():
        restored[identifier := id_of(rule)] = rule
        table.put_in_force(db, old, identifier)
    write(db, restored)
    return restored


def described(db: sqlite3.Connection, by_id: Mapping[str, Rule]) -> list[Correction]:
    effects = table.effects(db, by_id)
    return [
        Correction(
            i, model.kind_of(r), model.describe(r), model.documents_of(r), _state(r, effects[i])
        )
        for i, r in by_id.items()
    ]


def _state(rule: Rule, effect: table.Effect) -> str:
    match rule:
        case Dismiss():
            return "applied"
        case Verdict():
            matches, holds = effect.facts > 0, rule.kind == "reject" or effect.visible_facts > 0
        case _:
            matches = effect.slots >= (2 if isinstance(rule, Merge) else 1)
            holds = not isinstance(rule, Rename) or rule.name in effect.names
    return "dormant" if not matches else "applied" if holds else "overruled"
