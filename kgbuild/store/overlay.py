"""Lay merges, renames and known entities over the entities that the identity rules found.

Corrections link found entities into groups, and each group is one entity. Only the groups that a
change touches are made anew.
"""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from kgbuild.corrections.rules import Known, Merge, Rename, Rule, Split
from kgbuild.identity.ids import content_id
from kgbuild.identity.profiles import Profile
from kgbuild.identity.spelling import folded, fullness
from kgbuild.store import rulebook
from kgbuild.store.entities import EntityUpdate
from kgbuild.store.sql import LISTED, listing
from kgbuild.types.graph import Node

# The id of a profile that no document has, which holds the names that the user gave an entity.
_GIVEN = "given {}"
_LINKS = f"""SELECT b.correction, b.slot, b.found FROM bindings b WHERE b.correction IN (
    SELECT correction FROM bindings CROSS JOIN corrections c ON c.id = correction
    WHERE found IN {LISTED} AND c.kind NOT IN ('reject', 'confirm'))"""


@dataclass(slots=True, eq=False)
class _Group:
    members: list[Node]
    renames: list[tuple[str, Rename]] = field(default_factory=list)  # each with its found entity
    rows: list[tuple[str, Known]] = field(default_factory=list)


def lay_over(db: sqlite3.Connection, entities: EntityUpdate, seeds: set[str]) -> None:
    """`seeds` are the found entities whose mentions or corrections have changed."""
    links, reached = _linked(db, seeds)
    query = f"SELECT id, name, type, entity FROM originals WHERE id IN {LISTED}"
    before = {row[0]: row for row in db.execute(query, (listing(reached),))}
    linked = {found for slots in links.values() for _, found in slots}
    ids = linked | before.keys()
    query = f"SELECT id, name, type FROM entities WHERE id IN {LISTED}"
    nodes = {row[0]: Node(*row) for row in db.execute(query, (listing(ids),))}
    nodes |= {found: Node(*row[:3]) for found, row in before.items()}
    old = ids | {row[3] for row in before.values()}
    query = f"SELECT id, found, entity FROM profiles WHERE entity IN {LISTED}"
    profiles = [row for row in db.execute(query, (listing(old),)) if row[1] in ids]
    alive = {found: nodes[found] for _, found, _ in profiles}
    _clear(db, ids, old)
    entity_of: dict[str, str] = {}
    for node, group in _groups(alive, links, rulebook.with_ids(db, links)):
        _write(db, node, group, linked)
        entity_of |= {member.id: node.id for member in group.members}
    entities.place({p: entity_of[found] for p, found, was in profiles if entity_of[found] != was})
    entities.review(old | set(entity_of.values()))


def _linked(
    db: sqlite3.Connection, seeds: set[str]
) -> tuple[dict[str, set[tuple[str, str]]], set[str]]:
    """The bindings of each correction that the seeds lead to, and the entities on the way."""
    links: dict[str, set[tuple[str, str]]] = defaultdict(set)
    reached: set[str] = set()
    while seeds:
        reached |= seeds
        rows = db.execute(_LINKS, (listing(seeds),)).fetchall()
        for correction, slot, found in rows:
            links[correction].add((slot, found))
        seeds = {found for *_, found in rows} - reached
    return links, reached


def _groups(
    nodes: dict[str, Node], links: dict[str, set[tuple[str, str]]], rules: dict[str, Rule]
) -> Iterator[tuple[Node, _Group]]:
    group_of = {found: _Group([node]) for found, node in nodes.items()}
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


def _join(group_of: dict[str, _Group], ids: list[str]) -> None:
    groups = sorted({group_of[found] for found in ids}, key=lambda group: len(group.members))
    for group in groups[:-1]:
        groups[-1].members += group.members
        group_of.update((node.id, groups[-1]) for node in group.members)


def _node(group: _Group) -> Node:
    """A rename beats the list, and the list beats the documents."""
    rank = {node.id: place for place, node in enumerate(group.members)}
    group.renames.sort(key=lambda pair: (rank[pair[0]], pair[1].name))
    group.rows.sort(key=lambda pair: (rank[pair[0]], repr(pair[1])))
    head = group.members[0]
    given = [rule.name for _, rule in group.renames] + [row.name for _, row in group.rows]
    name = given[0] if given else head.name
    kind = next((row.type for _, row in group.rows if row.type), head.type)
    # Projections take an id to keep its type.
    return Node(head.id if kind == head.type else content_id("entity", head.id, kind), name, kind)


def _clear(db: sqlite3.Connection, found: Iterable[str], entities: set[str]) -> None:
    given = listing(map(_GIVEN.format, entities))
    db.execute(f"DELETE FROM originals WHERE id IN {LISTED}", (listing(found),))
    db.execute(f"DELETE FROM identifiers WHERE entity IN {LISTED}", (listing(entities),))
    db.execute(f"DELETE FROM profiles WHERE id IN {LISTED}", (given,))
    db.execute(f"DELETE FROM names WHERE profile IN {LISTED}", (given,))


def _write(db: sqlite3.Connection, node: Node, group: _Group, linked: set[str]) -> None:
    db.execute("INSERT OR REPLACE INTO entities VALUES (?, ?, ?)", (node.id, node.name, node.type))
    db.executemany(
        "INSERT INTO originals VALUES (?, ?, ?, ?)",
        [(each.id, each.name, each.type, node.id) for each in group.members if each.id in linked],
    )
    db.executemany(
        "INSERT OR IGNORE INTO identifiers VALUES (?, ?, ?)",
        [(node.id, *pair) for _, row in group.rows for pair in row.identifiers],
    )
    names = {rule.name for _, rule in group.renames}
    names.update(name for _, row in group.rows for name in (row.name, *row.aliases))
    if names:
        given, profile = _GIVEN.format(node.id), Profile(node.name, node.type, "")
        db.execute(
            "INSERT INTO profiles VALUES (?, '', ?, 0, ?, 'given by the user', '')",
            (given, profile.stored(), node.id),
        )
        db.executemany(
            "INSERT INTO names VALUES (?, ?, ?, 0)", [(given, n, folded(n)) for n in sorted(names)]
        )
