"""Resolve the names in a correction to the entities that identity resolution found."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import orjson

from kgbuild.corrections import model
from kgbuild.corrections.model import Add, EntityRef, Known, Reject, Rename, Rule, Split, Verdict
from kgbuild.identity.ids import content_id
from kgbuild.identity.matching import blocks_of, is_named, is_spelt, traits_of
from kgbuild.identity.profiles import Profile, stored_profile
from kgbuild.identity.scoring import Traits
from kgbuild.identity.spelling import folded
from kgbuild.store.entities import WITH_FOUND
from kgbuild.store.sql import run
from kgbuild.types.graph import EntityType, Node


class ProfileRow(NamedTuple):
    id: str
    profile: Profile
    found: Node  # the entity that identity resolution made of it, before any correction
    forms: Sequence[str] = ()  # its names within one document


def _rows(db: sqlite3.Connection, source: str, test: str, *values: object) -> list[ProfileRow]:
    query = f"""SELECT p.id, p.profile, p.found, coalesce(o.name, e.name), coalesce(o.type, e.type),
        {source} {WITH_FOUND} WHERE {test} ORDER BY p.id LIMIT ?"""
    return [
        ProfileRow(identifier, stored_profile(text), Node(*found), orjson.loads(forms))
        for identifier, text, *found, forms in run(db, query, *values)
    ]


def of_entity(db: sqlite3.Connection, entity: str, limit: int = -1) -> list[ProfileRow]:
    return _rows(db, "'[]' FROM profiles p", "p.entity = ? AND p.documents", entity, limit)


def in_document(db: sqlite3.Connection, document: str) -> list[ProfileRow]:
    source = """r.names FROM documents d CROSS JOIN referents r ON r.document = d.key
        CROSS JOIN profiles p ON p.id = r.profile"""
    return _rows(db, source, "d.name = ?", document, -1)


def documents_with(
    db: sqlite3.Connection, profiles: Iterable[str], limit: int = -1
) -> list[tuple[str, str]]:
    """Pairs of a profile and the name of a document that has it, in order of name."""
    query = """SELECT profile, name FROM referents CROSS JOIN documents ON key = document
        WHERE profile IN ? ORDER BY name LIMIT ?"""
    return run(db, query, profiles, limit).fetchall()


def best_matches(
    mentioned: Sequence[ProfileRow], names: Sequence[str], kind: EntityType | None
) -> list[ProfileRow]:
    """The referents of one document that best match each of the names."""
    found = []
    for name in names:
        ranks = [(_likeness(each, name), each.profile.type == kind) for each in mentioned]
        best = max(ranks, default=(0, False))
        alike = [each for each, rank in zip(mentioned, ranks, strict=True) if rank == best]
        if best[0] and (len(alike) == 1 or best[0] == 3):
            found += alike
    return found


def _likeness(mentioned: ProfileRow, name: str) -> int:
    if is_spelt(mentioned.profile, name):
        return 3
    if is_named(mentioned.profile, name):
        return 2
    return folded(name) in map(folded, mentioned.forms)


def bind(db: sqlite3.Connection, identifier: str, rule: Rule) -> set[tuple[str, str]]:
    """The found entities that a rule refers to, each with its slot in the rule."""
    if isinstance(rule, Known):
        return _known(db, rule)
    slots = _set_apart(db, rule, identifier) if isinstance(rule, Split) else {}
    for slot, reference in model.references(rule).items():
        if slot in own_ends(rule):
            slots[slot] = resolve(db, reference) or {stand_in(reference)}
        elif isinstance(rule, Verdict):
            slots[slot] = _ends(db, reference, rule)
        elif slot == "entity":  # what is discarded may since have joined a fuller, real name
            slots[slot] = {each for each in resolve(db, reference) if each.name in reference.names}
        elif slot != "rest" or slots:
            slots[slot] = resolve(db, reference, "" if slot == "rest" else identifier)
    if isinstance(rule, Rename | Split) and rule.to and slots.get("kept"):
        slots["other"] = _newcomers(db, rule)
    return {(slot, node.id) for slot, nodes in slots.items() for node in nodes}


def own_ends(rule: Rule) -> dict[str, EntityRef]:
    """The ends that the user has given a fact, by their slots."""
    slots = model.references(rule).items()
    return {slot: end for slot, end in slots if isinstance(rule, Add) or slot.startswith("new_")}


def stand_in(end: EntityRef) -> Node:
    """The entity at an end of the user's fact for as long as no document names it."""
    kind = end.type or "Object"
    return Node(content_id("entity", kind, end.name), end.name, kind)  # as dates and classes have


def resolve(db: sqlite3.Connection, reference: EntityRef, correction: str = "") -> set[Node]:
    """The entity with this name in the reference's documents, or else the only compatible one."""
    # A mention that has since been split off is somebody else's.
    allowed, found = {*reference.apart, correction}, set[Node]()
    for document in reference.documents:
        rows = best_matches(in_document(db, document), reference.names, reference.type)
        rows = [each for each in rows if allowed.issuperset(each.profile.apart.split())]
        if rows and not reference.pinned:  # a divided document has both the rest and the part
            return {max(rows, key=lambda each: len(each.profile.apart)).found}
        found.update(each.found for each in rows)
    if reference.only or reference.pinned or not reference.is_named:
        return found
    found = compatible_entities(db, reference)
    return found if len(found) == 1 else set()


def _newcomers(db: sqlite3.Connection, rule: Rename | Split) -> set[Node]:
    """The entity that other documents call by the new name, unless it is a namesake."""
    rows = [each for each in profiles_named(db, rule.to) if is_spelt(each.profile, rule.to)]
    if getattr(rule, "only", False) or is_surname(rows):
        return set()
    old = rule.kept if isinstance(rule, Rename) else EntityRef(rule.name, rule.names, rule.type)
    wanted = replace(old, name=rule.to, also=(), type=rule.as_type or old.type, apart=())
    found = compatible_entities(db, wanted) & {each.found for each in rows}
    # A namesake who was split off and renamed Jo A. Berg must not rejoin the other Jo Berg.
    found -= {each.found for name in old.names for each in profiles_named(db, name)}
    return found if len(found) == 1 else set()


def _ends(db: sqlite3.Connection, end: EntityRef, verdict: Verdict) -> set[Node]:
    """The entities at one end of a verdict, in the documents that stated it, even if split off."""
    if not end.is_named:
        return set()
    found = set()
    for document in end.documents:
        rows = best_matches(in_document(db, document), end.names, end.type)
        # One document's "Berg" may be what another calls somebody else.
        ranks = [max(_likeness(each, name) for name in end.names) for each in rows]
        found |= {b.found for b, rank in zip(rows, ranks, strict=True) if rank == max(ranks)}
    if found or end.only:
        return found
    # Whichever of several namesakes is said to have the rejected fact is likely to be the one.
    found = compatible_entities(db, end)
    return found if len(found) == 1 or isinstance(verdict, Reject) else set()


def compatible_entities(db: sqlite3.Connection, reference: EntityRef) -> set[Node]:
    """Entities with this name whose dates, title and country fit the reference."""
    for name in reference.names:
        rows = [
            each
            for each in profiles_named(db, name)
            if reference.type in (None, each.found.type, each.profile.type)
            and each.profile.apart == " ".join(reference.apart)
        ]
        if rows:
            return {
                node
                for node, traits in traits_by_entity(rows).items()
                if not traits.conflicts(_expected(reference, name, node.type))
            }
    return set()


def _expected(reference: EntityRef, name: str, kind: EntityType) -> Traits:
    traits = traits_of(name, kind)
    given = {"born": reference.born, "died": reference.died, "title": reference.title}
    single = traits.single | {key: value for key, value in given.items() if value}
    country = reference.country or traits.country
    return replace(traits, single=single, occupations=set(reference.occupations), country=country)


def traits_by_entity(rows: Iterable[ProfileRow]) -> dict[Node, Traits]:
    found: dict[Node, Traits] = {}
    for _, profile, node, _ in rows:
        traits = Traits.of(profile, node.type)
        found.setdefault(node, traits).absorb(traits)
    return found


def _set_apart(db: sqlite3.Connection, part: Split, correction: str) -> dict[str, set[Node]]:
    """What a split has marked. Parts that further splits have divided have slots of their own."""

    def marked(rows: Iterable[ProfileRow]) -> list[ProfileRow]:
        return [each for each in rows if correction in each.profile.apart.split()]

    if not (rows := marked(each for name in part.documents for each in in_document(db, name))):
        by_name = (marked(profiles_named(db, name)) for name in part.names)
        # Namesakes among them are not made one.
        rows = [same[0] for same in by_name if len({each.found for each in same}) == 1]
    main = min((each.profile.apart for each in rows), key=lambda ids: (len(ids), ids), default="")
    slots = defaultdict(set)
    for _, profile, node, _ in rows:
        slots["kept" if profile.apart == main else profile.apart].add(node)
    return slots


def _known(db: sqlite3.Connection, known: Known) -> set[tuple[str, str]]:
    """The entities that a known row matches, each with a rank, since two rows may claim one."""
    found: dict[str, int] = defaultdict(int)
    for name in (known.name, *known.aliases):
        rows = known_profiles(db, known, name)
        # Only documents can tell people of one surname apart, and the list says that there is one.
        if len({each.found for each in rows}) == 1 or is_surname(rows):
            for _, profile, node, _ in rows:
                rank = 2 * (name == known.name) + is_spelt(profile, name)
                found[node.id] = max(found[node.id], rank)
    return {(str(rank), identifier) for identifier, rank in found.items()}


def known_profiles(db: sqlite3.Connection, known: Known, name: str) -> list[ProfileRow]:
    """The profiles that one name of a known row may mean. Those of its type are preferred."""
    if known.document and (
        named := best_matches(in_document(db, known.document), [name], known.type)
    ):
        return named
    if known.document and name == known.name:
        return []
    rows = [each for each in profiles_named(db, name) if not each.profile.apart]
    if " " not in folded(name):
        # "Berg" is not free to be Jo Berg where the documents show that it is Ann Berg.
        rows = [b for b in rows if b.found.type != "Person" or is_spelt(b.profile, b.found.name)]
        if name != known.name:  # George Washington's alias is not the city
            rows = [b for b in rows if {b.found.type, known.type} != {"Person", "Location"}]
    rows = [each for each in rows if each.found.type == known.type] or rows
    if len({each.found for each in rows}) > 1:
        rows = [each for each in rows if is_spelt(each.profile, name)] or rows
    return rows


def is_surname(rows: Sequence[ProfileRow]) -> bool:
    return all(each.found.type == "Person" and " " not in each.profile.block for each in rows)


def profiles_named(db: sqlite3.Connection, name: str) -> list[ProfileRow]:
    """The profiles with this name or a variant of it, as Jo A. Berg is of Jo Berg."""
    rows = _rows(db, "'[]' FROM profiles p", "block IN ?", blocks_of(name), -1)
    return [row for row in rows if is_named(row.profile, name)]
