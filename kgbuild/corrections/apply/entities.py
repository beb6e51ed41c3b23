"""Apply merges, renames and known entities to the entities that identity resolution found.

Corrections link found entities into groups, and each group is one entity. Only the groups that a
change touches are made anew.
"""

import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from kgbuild.corrections import stored
from kgbuild.corrections.model import VERDICTS, Known, Merge, Rename, Rule, Split
from kgbuild.identity.ids import content_id
from kgbuild.identity.spelling import fullness
from kgbuild.store import corrections as table
from kgbuild.store import overrides
from kgbuild.store.entities import EntityUpdate
from kgbuild.types.graph import Node


@dataclass(slots=True, eq=False)
class _Merged:
    members: list[Node]
    renames: list[tuple[str, Rename]] = field(default_factory=list)  # each with its found entity
    rows: list[tuple[str, Known]] = field(default_factory=list)


def override(db: sqlite3.Connection, entities: EntityUpdate, seeds: set[str]) -> None:
    """Remake the groups around `seeds`: found entities whose mentions or corrections changed."""
    links, reached = _linked(db, seeds)
    rules, before = stored.load(db, links), overrides.originals(db, reached)
    reasons = _reasons(links, rules)
    ids = reasons.keys() | {node.id for node in before}
    nodes = overrides.nodes(db, ids) | {node.id: node for node in before}
    old = ids | set(before.values())
    profiles = [row for row in overrides.placements(db, old) if row[1] in ids]
    overrides.clear_entities(db, ids, old)
    entity_of: dict[str, str] = {}
    for node, group in _groups({found: nodes[found] for _, found, _ in profiles}, links, rules):
        made_of = {each: reasons[each.id] for each in group.members if each.id in reasons}
        identifiers = (pair for _, row in group.rows for pair in row.identifiers)
        names = {rule.name for _, rule in group.renames}
        names.update(name for _, row in group.rows for name in (row.name, *row.aliases))
        overrides.write_entity(db, node, made_of, identifiers, names)
        entity_of |= {member.id: node.id for member in group.members}
    entities.place({p: entity_of[found] for p, found, was in profiles if entity_of[found] != was})
    entities.mark_changed(old | set(entity_of.values()))


def _reasons(
    links: dict[str, set[tuple[str, str]]], rules: dict[str, Rule]
) -> dict[str, str | None]:
    """Why each linked entity is where it is: a known entity, else a merge, else a split."""
    reasons: dict[str, str | None] = {found: None for own in links.values() for _, found in own}
    for kind in (Split, Merge, Known):
        for identifier in sorted((i for i in rules if isinstance(rules[i], kind)), reverse=True):
            why = "in the list of known entities" if kind is Known else f"correction {identifier}"
            reasons |= {found: why for _, found in links[identifier]}
    return reasons


def _linked(
    db: sqlite3.Connection, seeds: set[str]
) -> tuple[dict[str, set[tuple[str, str]]], set[str]]:
    """The bindings of each correction that the seeds lead to, and the entities on the way."""
    links: dict[str, set[tuple[str, str]]] = defaultdict(set)
    reached: set[str] = set()
    while seeds:
        reached |= seeds
        kinds = table.bound_to(db, seeds)
        rows = table.bindings(db, (i for i, kind in kinds.items() if kind not in VERDICTS))
        for correction, slot, found in rows:
            links[correction].add((slot, found))
        seeds = {found for *_, found in rows} - reached
    return links, reached


def _groups(
    nodes: dict[str, Node], links: dict[str, set[tuple[str, str]]], rules: dict[str, Rule]
) -> Iterator[tuple[Node, _Merged]]:
    group_of = {found: _Merged([node]) for found, node in nodes.items()}
    yielding: set[str] = set()  # merged into another, whose name it takes
    claimed = _claims(links, rules)
    for identifier, rule in rules.items():
        slots: dict[str, list[str]] = defaultdict(list)
        for slot, found in links[identifier]:
            slots[slot].append(found)
        if isinstance(rule, Split):
            for same in slots.values():
                _join(group_of, same)
        elif isinstance(rule, Rename) or (isinstance(rule, Merge) and len(slots) == 2):
            _join(group_of, slots["kept"] + slots["other"])
            yielding.update(set(slots["other"]) - set(slots["kept"]))
        elif isinstance(rule, Known):
            _join(group_of, claimed[identifier])
    for identifier, rule in rules.items():
        if isinstance(rule, Rename):
            for _, found in links[identifier]:
                group_of[found].renames.append((found, rule))
        elif isinstance(rule, Known):
            for found in claimed[identifier]:
                group_of[found].rows.append((found, rule))
    for group in dict.fromkeys(group_of.values()):
        group.members.sort(key=lambda node: (node.id in yielding, fullness(node.name), node.id))
        yield _node(group), group


def _claims(links: dict[str, set[tuple[str, str]]], rules: dict[str, Rule]) -> dict[str, list[str]]:
    """The entities of each known row. One that fits two rows equally belongs to neither."""
    claims: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for identifier, rule in rules.items():
        for rank, found in links[identifier] if isinstance(rule, Known) else ():
            claims[found].append((rank, identifier))
    claimed = defaultdict(list)
    for found, ranked in claims.items():
        *rivals, (rank, identifier) = sorted(ranked)
        if not rivals or rivals[-1][0] < rank:
            claimed[identifier].append(found)
    return claimed


def _join(group_of: dict[str, _Merged], ids: list[str]) -> None:
    groups = sorted({group_of[found] for found in ids}, key=lambda group: len(group.members))
    for group in groups[:-1]:
        groups[-1].members += group.members
        group_of.update((node.id, groups[-1]) for node in group.members)


def _node(group: _Merged) -> Node:
    """The entity that a group becomes.

    A rename beats the list, and the list beats the documents.
    """
    rank = {node.id: place for place, node in enumerate(group.members)}
    group.renames.sort(key=lambda pair: (rank[pair[0]], pair[1].name))
    group.rows.sort(key=lambda pair: (rank[pair[0]], repr(pair[1])))
    head = group.members[0]
    given = [rule.name for _, rule in group.renames] + [row.name for _, row in group.rows]
    name = given[0] if given else head.name
    kind = next((row.type for _, row in group.rows if row.type), head.type)
    # Projections take an id to keep its type.
    return Node(head.id if kind == head.type else content_id("entity", head.id, kind), name, kind)
