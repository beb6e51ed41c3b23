"""Apply merges, names, types and known entities to the entities that identity resolution found.

Corrections link found entities into groups, and each group is one entity. Only the groups that a
change touches are made anew. `originals` keeps the found entities, so that it can be undone.
"""

import sqlite3
from collections import defaultdict
from dataclasses import astuple
from typing import TypeAlias

from kgbuild.corrections import stored
from kgbuild.corrections.model import ABOUT_FACTS, REDACTED, Known, Naming, Rule, Split, kind_of
from kgbuild.identity.ids import DISCARDED, content_id
from kgbuild.identity.spelling import fullness
from kgbuild.store import overrides
from kgbuild.store.entities import EntityUpdate
from kgbuild.store.sql import run
from kgbuild.types.graph import Node

_Links: TypeAlias = dict[str, dict[str, set[str]]]  # by correction and slot, the found entities
_REASONS = ("split", "merge", "known")  # a later one explains a join better


def override(db: sqlite3.Connection, entities: EntityUpdate, seeds: set[str]) -> None:
    """Remake the groups around `seeds`: found entities whose mentions or corrections changed."""
    links, reached = _linked(db, seeds)
    rules = stored.load(db, links)
    query = "SELECT id, name, type, entity FROM originals WHERE id IN ?"
    reasons, before = _reasons(links, rules), {Node(*r[:3]): r[3] for r in run(db, query, reached)}
    ids = reasons.keys() | {node.id for node in before}
    nodes = overrides.nodes(db, ids) | {node.id: node for node in before}
    old = ids | set(before.values())
    placed = run(db, "SELECT id, found, entity FROM profiles WHERE entity IN ?", old)
    profiles = [row for row in placed if row[1] in ids]
    run(db, "DELETE FROM originals WHERE id IN ?", ids)
    run(db, "DELETE FROM identifiers WHERE entity IN ?", old)
    overrides.release(db, old, overrides.GIVEN)
    known = {i: rule for i, rule in rules.items() if isinstance(rule, Known)}
    claims = {found: row for row, found, _ in stored.winners(db, known)}
    discarded = {found for own in links.values() for found in own.get("entity", ())}
    chosen, entity_of = _namings(links, rules), dict[str, str]()
    for members in _groups({nodes[found] for _, found, _ in profiles}, links, rules, claims):
        # The user's choice beats the list, and the list beats the documents.
        given = sorted((n for each in members for n in chosen[each.id]), key=lambda n: -n.rank)
        rows = [known[claims[each.id]] for each in members if each.id in claims]
        names = [each.to for each in given if each.to]
        names += (name for row in rows for name in (row.name, *row.aliases))
        head = members[0]
        kind = next(filter(None, [*(n.as_type for n in given), *(r.type for r in rows)]), head.type)
        # Projections take an id to keep its type.
        identifier = head.id if kind == head.type else content_id("entity", head.id, kind)
        if any(each.id in discarded for each in members):
            identifier = DISCARDED
        else:
            node = Node(identifier, names[0] if names else head.name, kind)
            overrides.write_entity(db, node, set(names), overrides.GIVEN)
            pairs = ((identifier, *pair) for row in rows for pair in row.identifiers)
            db.executemany("INSERT OR IGNORE INTO identifiers VALUES (?, ?, ?, 0)", pairs)
        kept = ((*astuple(m), identifier, reasons[m.id]) for m in members if m.id in reasons)
        db.executemany("INSERT INTO originals VALUES (?, ?, ?, ?, ?)", kept)
        entity_of |= {member.id: identifier for member in members}
    entities.place({p: entity_of[found] for p, found, was in profiles if entity_of[found] != was})
    entities.maybe_unused.update(old, entity_of.values())


def _namings(links: _Links, rules: dict[str, Rule]) -> dict[str, list[Naming]]:
    """By found entity, the names and types that the user has given it."""
    chosen: dict[str, list[Naming]] = defaultdict(list)
    for identifier, rule in sorted(rules.items(), key=lambda p: (getattr(p[1], "to", ""), p[0])):
        slots = links[identifier]
        if isinstance(rule, Naming) and (kind_of(rule) != "merge" or len(slots) == 2):
            for found in slots.get("kept", ()):
                chosen[found].append(rule)
        if isinstance(rule, Split) and not REDACTED.fullmatch(rule.name):
            for found in slots.get("rest", ()):
                chosen[found].append(Naming(to=rule.name, rank=-1))
    return chosen


def _reasons(links: _Links, rules: dict[str, Rule]) -> dict[str, str | None]:
    """Each linked entity, with why it is where it is, if a correction has put it there."""
    reasons: dict[str, str | None] = {}
    for kind in (None, *_REASONS):
        for identifier in sorted(rules, reverse=True):
            why = "in the list of known entities" if kind == "known" else f"correction {identifier}"
            for slot, found in links[identifier].items():
                if kind is None or (kind == kind_of(rules[identifier]) and slot != "rest"):
                    reasons |= dict.fromkeys(found, kind and why)
    return reasons


def _linked(db: sqlite3.Connection, seeds: set[str]) -> tuple[_Links, set[str]]:
    """The bindings of each correction that the seeds lead to, and the entities on the way."""
    links: _Links = defaultdict(dict)
    reached: set[str] = set()
    while seeds:
        reached |= seeds
        kinds = stored.bound_to(db, seeds)
        rows = stored.bindings(db, (i for i, kind in kinds.items() if kind not in ABOUT_FACTS))
        for correction, slot, found in rows:
            links[correction].setdefault(slot, set()).add(found)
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
        if isinstance(rule, Known):
            joined.append({f for own in slots.values() for f in own if claims.get(f) == identifier})
        elif kind_of(rule) != "merge" or len(slots) == 2:
            kept, other = slots.get("kept", set()), slots.get("other", set())
            joined += (kept | other, *slots.values())
            yielding |= other - kept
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
