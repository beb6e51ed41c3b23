"""Pairs of entities that may be one."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, combinations, product

from kgbuild.corrections.review.items import SHOWN, ReviewItem, command, in_documents, weight
from kgbuild.identity.countries import is_general
from kgbuild.identity.short_names import is_short
from kgbuild.identity.spelling import folded, is_acronym
from kgbuild.store import Store, profiles, review
from kgbuild.store.review import Sized, sized
from kgbuild.types.graph import Node

_MISREAD_YEARS = 2


def short_forms(store: Store, depth: int) -> Iterator[ReviewItem]:
    """Recurring short names that stand alone, though other documents use them for somebody."""
    db = store.db
    blocks = {entity: b for entity, b in review.shared_blocks(db, 5 * depth) if is_short(b)}
    for short in sized(db, blocks).values():
        node, name = short.node, folded(short.node.name)
        if not is_short(name) or is_general(name):
            continue
        uses = review.other_uses(db, node, name, blocks[node.id], is_acronym(node.name))
        fuller = [
            each
            for each in sized(db, uses).values()
            # CNN Philippines is a part of CNN.
            if each.node.type == node.type
            and not (is_acronym(node.name) and name in folded(each.node.name).split())
        ]
        if fuller and not _was_split(db, node.id):
            best = min(fuller, key=lambda each: (-uses[each.node.id], each.largest_first()))
            share = best.documents / sum(each.documents for each in fuller)
            yield duplicate(db, best, short, share * min(1, best.documents / short.documents))


def same_names(store: Store, depth: int) -> Iterator[ReviewItem]:
    """Entities that a type or a detail has kept apart."""
    db = store.db
    by_name = defaultdict(list)
    for each in sized(db, review.homonyms(db)).values():
        by_name[each.node.name].append(each)
    pairs = [
        pair
        for same in by_name.values()
        for pair in combinations(sorted(same, key=Sized.largest_first)[:SHOWN], 2)
    ]
    for one, other in sorted(pairs, key=lambda pair: pair[1].largest_first())[:depth]:
        types = {one.node.type, other.node.type}
        is_surname = "Person" in types and " " not in one.node.name
        is_anybodys = is_surname or is_general(folded(one.node.name))  # as many countries' senates
        if types == {"Person"} and _are_two_lives(db, one.node, other.node):
            continue
        if not (is_anybodys or _was_split(db, one.node.id) or _was_split(db, other.node.id)):
            # A place lends its name to much, whereas a firm is often taken for its product.
            likelihood = 3 if types == {"Person"} else 0.2 if "Location" in types else 0.7
            yield duplicate(db, one, other, likelihood)


def duplicate(
    db: sqlite3.Connection, kept: Sized, other: Sized, odds: float, why: str = ""
) -> ReviewItem:
    pair = kept, other
    ids = ([row.id for row in profiles.of_entity(db, each.node.id)] for each in pair)
    documents = [review.first_documents(db, own, SHOWN) for own in ids]
    told = [f"{node.name} ({node.type}, {in_documents(number)})" for node, number in pair]
    about: list[tuple[str, str]] = [(each.node.name, each.node.type) for each in pair]
    if about[0] == about[1]:
        told = [f"{each.node.name} in {own[0]}" for each, own in zip(pair, documents, strict=True)]
        about = [(kept.node.name, own[0]) for own in documents]
    return ReviewItem(
        "possible duplicate",
        f"{told[1]} may be {told[0]}. {why}".rstrip(),
        command("merge", [kept.node.id, other.node.id]),
        weight(db, other.documents * odds, other.node.id),
        tuple(dict.fromkeys(chain.from_iterable(sorted(about)))),
        (kept.node, other.node),
        documents=documents[1],
    )


def _are_two_lives(db: sqlite3.Connection, one: Node, other: Node) -> bool:
    """Whether two people's years of birth are too far apart for one to be misread."""
    born = [
        {row.profile.born for row in profiles.of_entity(db, each.id)} - {0} for each in (one, other)
    ]
    return all(born) and min(abs(a - b) for a, b in product(*born)) > _MISREAD_YEARS


def _was_split(db: sqlite3.Connection, entity: str) -> bool:
    return any(row.profile.apart for row in profiles.of_entity(db, entity))
