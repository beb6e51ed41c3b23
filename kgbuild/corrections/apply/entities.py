"""Apply merges, renames and known entities to the entities that identity resolution found.

Corrections link found entities into groups, and each group is one entity. Only the groups that a
change touches are made anew.
"""

import sqlite3
from collections import defaultdict
from typing import TypeAlias

from kgbuild.corrections import stored
from kgbuild.corrections.model import VERDICTS, Known, Merge, Rename, Rule, Split
from kgbuild.identity.ids import content_id
from kgbuild.identity.spelling import fullness
from kgbuild.store import corrections as table
from kgbuild.store import overrides
from kgbuild.store.entities import EntityUpdate
from kgbuild.types.graph import Node

_Links: TypeAlias = dict[str, dict[str, set[str]]]  # by correction and slot, the found entities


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
    new_names = defaultdict(list)
    for identifier, rule in rules.items():
        if isinstance(rule, Rename):
            for found in set[str]().union(*links[identifier].values()):
                new_names[found].append(rule.to)
    known = {i: rule for i, rule in rules.items() if isinstance(rule, Known)}
    claims = {found: row for row, found, _ in table.winners(db, known)}
    entity_of: dict[str, str] = {}
    for members in _groups({nodes[found] for _, found, _ in profiles}, links, rules, claims):
        # A rename beats the list, and the list beats the documents.
        rows = [known[claims[each.id]] for each in members if each.id in claims]
        names = [name for each in members for name in sorted(new_names[each.id])]
        names += (name for row in rows for name in (row.name, *row.aliases))
        head = members[0]
        kind = next((row.type for row in rows if row.type), head.type)
        # Projections take an id to keep its type.
        identifier = head.id if kind == head.type else content_id("entity", head.id, kind)
        node = Node(identifier, names[0] if names else head.name, kind)
        made_of = {each: reasons[each.id] for each in members if each.id in reasons}
        identifiers = (pair for row in rows for pair in row.identifiers)
        overrides.write_entity(db, node, made_of, identifiers, set(names))
        entity_of |= {member.id: node.id for member in members}
    entities.place({p: entity_of[found] for p, found, was in profiles if entity_of[found] != was})
    entities.mark_changed(old | set(entity_of.values()))


def _reasons(links: _Links, rules: dict[str, Rule]) -> dict[str, str | None]:
    """Why each linked entity is where it is: a known entity, else a merge, else a split."""
    reasons: dict[str, str | None] = {}
    for kind in (Rename, Split, Merge, Known):
        for identifier in sorted((i for i in rules if isinstance(rules[i], kind)), reverse=True):
            why = "in the list of known entities" if kind is Known else f"correction {identifier}"
            for found in links[identifier].values():
                reasons |= dict.fromkeys(found, None if kind is Rename else why)
    return reasons


def _linked(db: sqlite3.Connection, seeds: set[str]) -> tuple[_Links, set[str]]:
    """The bindings of each correction that the seeds lead to, and the entities on the way."""
    links: _Links = defaultdict(lambda: defaultdict(set))
    reached: set[str] = set()
    while seeds:
        reached |= seeds
        kinds = table.bound_to(db, seeds)
        rows = table.bindings(db, (i for i, kind in kinds.items() if kind not in VERDICTS))
        for correction, slot, found in rows:
            links[correction][slot].add(found)
        seeds = {found for *_, found in rows} - reached
    return links, reached


def _groups(
    nodes: set[Node], links: _Links, rules: dict[str, Rule], claims: dict[str, str]
) -> list[list[Node]]:
    """The found entities that become one, each group led by the one that gives it its id."""
    joined: list[set[str]] = []
    yielding: set[str] = set()  # merged into another, whose name it takes
    for identifier, rule in rules.items():
        slots = links[identifier]
        if isinstance(rule, Split):
            joined += slots.values()
        elif isinstance(rule, Known):
            joined.append({f for own in slots.values() for f in own if claims.get(f) == identifier})
        elif isinstance(rule, Rename) or len(slots) == 2:
            joined.append(slots["kept"] | slots["other"])
            yielding |= slots["other"] - slots["kept"]
    group_of = {node.id: [node] for node in nodes}
    for ids in joined:
        groups = sorted({group_of[found][0]: group_of[found] for found in ids}.values(), key=len)
        for group in groups[:-1]:
            groups[-1] += group
            group_of.update((node.id, groups[-1]) for node in group)
    return [
        sorted(group, key=lambda node: (node.id in yielding, fullness(node.name), node.id))
        for found, group in sorted(group_of.items())
        if group[0].id == found
    ]
