"""Which of the entities that the identity rules found a correction refers to."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple, Protocol, TypeVar

import orjson

from kgbuild.corrections.rules import (
    Dismiss,
    Known,
    Merge,
    Part,
    Reference,
    Rename,
    Rule,
    Split,
    Verdict,
)
from kgbuild.identity.matching import blocks_of, is_named, is_spelt, traits_of
from kgbuild.identity.profiles import Profile, stored_profile
from kgbuild.identity.spelling import folded
from kgbuild.identity.traits import Traits
from kgbuild.store.sql import LISTED, listing
from kgbuild.types.graph import EntityType, Node

# Joins `profiles p` to its found entity, whose name and type are then FOUND.
WITH_FOUND = "LEFT JOIN originals o ON o.id = p.found LEFT JOIN entities e ON e.id = p.found"
FOUND = "p.found, coalesce(o.name, e.name), coalesce(o.type, e.type)"


class Bearer(NamedTuple):
    """A profile, and the entity that the identity rules made of it."""

    profile: Profile
    found: Node
    forms: Sequence[str] = ()  # within one document


class Mentioned(Protocol):
    @property
    def profile(self) -> Profile: ...
    @property
    def forms(self) -> Sequence[str]: ...


AnyMentioned = TypeVar("AnyMentioned", bound=Mentioned)


def meant(
    mentioned: Iterable[AnyMentioned], names: Sequence[str], kind: EntityType | None
) -> list[AnyMentioned]:
    """Those in one document that best answer to each of the names."""
    found, mentioned = [], list(mentioned)
    for name in names:
        ranks = [(_likeness(each, name), each.profile.type == kind) for each in mentioned]
        best = max(ranks, default=(0, False))
        alike = [each for each, rank in zip(mentioned, ranks, strict=True) if rank == best]
        if best[0] and (len(alike) == 1 or best[0] == 3):
            found += alike
    return found


def _likeness(mentioned: Mentioned, name: str) -> int:
    if is_spelt(mentioned.profile, name):
        return 3
    if is_named(mentioned.profile, name):
        return 2
    return folded(name) in map(folded, mentioned.forms)


def bind(db: sqlite3.Connection, identifier: str, rule: Rule) -> set[tuple[str, str]]:
    """The found entities that a rule refers to, each with its slot in the rule."""
    match rule:
        case Merge():
            slots = {"kept": rule.kept, "other": rule.other}
            return {(s, n.id) for s, r in slots.items() for n in located(db, r, identifier)}
        case Rename():
            renamed = {("kept", node.id) for node in located(db, rule.entity, identifier)}
            return renamed and renamed | {("other", node.id) for node in _newcomers(db, rule)}
        case Dismiss():
            return set()
        case Split():
            # Parts that further splits have divided stay apart, so each has a slot of its own.
            bearers = _set_apart(db, rule.part, identifier)
            return {(each.profile.apart, each.found.id) for each in bearers}
        case Verdict():
            ends = zip(("subject", "object"), rule.ends, strict=True)
            return {(slot, node.id) for slot, end in ends for node in _ends(db, end, rule)}
    return _known(db, rule)


def located(db: sqlite3.Connection, reference: Reference, correction: str = "") -> set[Node]:
    # A mention that has since been split off is somebody else's.
    allowed, found = {*reference.apart, correction}, set()
    for document in reference.documents:
        bearers = meant(in_document(db, document), reference.names, reference.type)
        nodes = [each.found for each in bearers if allowed.issuperset(each.profile.apart.split())]
        if nodes and not reference.pinned:
            return {nodes[0]}
        found.update(nodes)
    if reference.only or reference.pinned:
        return found
    found = fitting(db, reference)
    return found if len(found) == 1 else set()


def _newcomers(db: sqlite3.Connection, rename: Rename) -> set[Node]:
    """The one that later documents call by the new name, unless it is seen to be a namesake."""
    bearers = spelt(db, rename.name)
    if rename.only or is_surname(bearers):
        return set()
    found = fitting(db, replace(rename.entity, names=(rename.name,), apart=()))
    found &= {each.found for each in bearers}
    # A namesake who was split off and renamed Jo A. Berg must not rejoin the other Jo Berg.
    found -= {each.found for name in rename.entity.names for each in bearing(db, name)}
    return found if len(found) == 1 else set()


def _ends(db: sqlite3.Connection, end: Reference, verdict: Verdict) -> set[Node]:
    """A verdict goes with the documents that stated the fact, even when they are split off."""
    if not end.is_named:
        return set()
    found = set()
    for document in end.documents:
        bearers = meant(in_document(db, document), end.names, end.type)
        # One document's "Berg" may be what another calls somebody else.
        ranks = [max(_likeness(each, name) for name in end.names) for each in bearers]
        found |= {b.found for b, rank in zip(bearers, ranks, strict=True) if rank == max(ranks)}
    if found or end.only:
        return found
    # Whichever of several bearers is said to have the rejected fact is likely to be the one.
    return nodes if len(nodes := fitting(db, end)) == 1 or verdict.kind == "reject" else set()


def fitting(db: sqlite3.Connection, reference: Reference) -> set[Node]:
    """The bearers of the name, in any document, that nothing tells from the one referred to."""
    for name in reference.names:
        bearers = [
            each
            for each in bearing(db, name)
            if reference.type in (None, each.found.type, each.profile.type)
            and each.profile.apart == " ".join(reference.apart)
        ]
        if bearers:
            return {
                node
                for node, traits in traits_by_entity(bearers).items()
                if not traits.conflicts(_expected(reference, name, node.type))
            }
    return set()


def _expected(reference: Reference, name: str, kind: EntityType) -> Traits:
    return replace(
        traits_of(name, kind),
        born=reference.born,
        died=reference.died,
        title=reference.title,
        occupations=set(reference.occupations),
        country=reference.country,
    )


def traits_by_entity(bearers: Iterable[Bearer]) -> dict[Node, Traits]:
    found: dict[Node, Traits] = {}
    for profile, node, _ in bearers:
        traits = Traits.of(profile, node.type)
        found.setdefault(node, traits).absorb(traits)
    return found


def _set_apart(db: sqlite3.Connection, part: Part, correction: str) -> list[Bearer]:
    def marked(bearers: Iterable[Bearer]) -> list[Bearer]:
        return [each for each in bearers if correction in each.profile.apart.split()]

    if listed := marked(each for name in part.documents for each in in_document(db, name)):
        return listed
    by_name = (marked(bearing(db, name)) for name in part.names)
    # Namesakes among them are not made one.
    return [same[0] for same in by_name if len({each.found for each in same}) == 1]


def _known(db: sqlite3.Connection, known: Known) -> set[tuple[str, str]]:
    """The slot says how well an entity answers: two rows may claim one, and the better gets it."""
    found: dict[str, int] = defaultdict(int)
    for name in (known.name, *known.aliases):
        bearers = known_bearers(db, known, name)
        # Only documents can tell bearers of one surname apart, and the list says that there is one.
        if len({each.found for each in bearers}) == 1 or is_surname(bearers):
            for profile, node, _ in bearers:
                rank = 2 * (name == known.name) + is_spelt(profile, name)
                found[node.id] = max(found[node.id], rank)
    return {(str(rank), identifier) for identifier, rank in found.items()}


def known_bearers(db: sqlite3.Connection, known: Known, name: str) -> list[Bearer]:
    """Who may be meant by one name of a row. A row overrules a type, but only when it has to."""
    if known.document and (named := meant(in_document(db, known.document), [name], known.type)):
        return named
    if known.document and name == known.name:
        return []
    bearers = [each for each in bearing(db, name) if not each.profile.apart]
    if " " not in folded(name):
        # "Berg" is not free to be Jo Berg where the documents show that it is Ann Berg.
        bearers = [
            b for b in bearers if b.found.type != "Person" or is_spelt(b.profile, b.found.name)
        ]
        if name != known.name:  # George Washington's alias is not the city
            bearers = [b for b in bearers if {b.found.type, known.type} != {"Person", "Location"}]
    bearers = [each for each in bearers if each.found.type == known.type] or bearers
    if len({each.found for each in bearers}) > 1:
        bearers = [each for each in bearers if is_spelt(each.profile, name)] or bearers
    return bearers


def is_surname(bearers: Sequence[Bearer]) -> bool:
    return all(each.found.type == "Person" and " " not in each.profile.block for each in bearers)


def bearing(db: sqlite3.Connection, name: str) -> list[Bearer]:
    query = f"SELECT p.profile, {FOUND} FROM profiles p {WITH_FOUND} WHERE block IN {LISTED}"
    rows = db.execute(f"{query} ORDER BY p.id", (listing(blocks_of(name)),))
    bearers = (Bearer(stored_profile(text), Node(*found)) for text, *found in rows)
    return [each for each in bearers if is_named(each.profile, name)]


def spelt(db: sqlite3.Connection, name: str) -> list[Bearer]:
    return [each for each in bearing(db, name) if is_spelt(each.profile, name)]


def in_document(db: sqlite3.Connection, document: str) -> list[Bearer]:
    rows = db.execute(
        f"""SELECT p.profile, r.names, {FOUND} FROM documents d
            CROSS JOIN referents r ON r.document = d.key
            CROSS JOIN profiles p ON p.id = r.profile {WITH_FOUND}
        WHERE d.name = ? ORDER BY p.id""",
        (document,),
    )
    return [
        Bearer(stored_profile(text), Node(*found), orjson.loads(forms))
        for text, forms, *found in rows
    ]
