"""Pairs of entities that may be one."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, combinations

from kgbuild.corrections.review.items import (
    LEAST_DOUBT,
    SHOWN,
    ReviewItem,
    command,
    in_documents,
    weight,
)
from kgbuild.identity.clustering import Cluster, Member
from kgbuild.identity.scoring import probability
from kgbuild.identity.spelling import folded, is_acronym
from kgbuild.store import Store, profiles, review
from kgbuild.store.review import Sized, sized

_MISREAD_YEARS = 2
_READ = 12  # profiles of an entity


def short_forms(store: Store, depth: int) -> Iterator[ReviewItem]:
    """Recurring short names that stand alone, though other documents have fuller ones for them."""
    db, seen = store.db, set[str]()
    for entity, uses in review.short_names(db, depth).items():
        entities = sized(db, [entity, *uses])
        short = entities.pop(entity)
        name, is_letters = folded(short.node.name), is_acronym(short.node.name)
        fuller = [
            each
            for each in entities.values()
            if each.node.type == short.node.type
            and (name in folded(each.node.name).split()) != is_letters  # CNN Brasil is not CNN
        ]
        if fuller and " " not in name and name not in seen:
            seen.add(name)
            best = min(fuller, key=lambda each: (-uses[each.node.id], each.largest_first()))
            share = uses[best.node.id] / sum(uses[each.node.id] for each in fuller)
            if _chance(db, short, best):
                yield from duplicate(
                    db, best, short, share * min(1, best.documents / short.documents) / 2
                )


def same_names(store: Store, depth: int) -> Iterator[ReviewItem]:
    """Entities that a type, a detail or the lack of anything in common has kept apart."""
    db, by_name = store.db, defaultdict(list)
    for each in sized(db, review.homonyms(db)).values():
        by_name[each.node.name].append(each)
    pairs = [
        pair
        for same in by_name.values()
        for pair in combinations(sorted(same, key=Sized.largest_first)[:SHOWN], 2)
        if " " in pair[0].node.name or "Person" not in (pair[0].node.type, pair[1].node.type)
    ]
    for one, other in sorted(pairs, key=lambda pair: pair[1].largest_first())[:depth]:
        yield from duplicate(db, one, other, _chance(db, one, other))


def _chance(db: sqlite3.Connection, *pair: Sized) -> float:
    """The chance that two entities of like names are one. It is 0 if the user has split them."""
    rows = [profiles.of_entity(db, each.node.id, _READ) for each in pair]
    if any(row.profile.apart or row.profile.namesake for row in chain(*rows)):
        return 0
    one, other = (
        Cluster.of([Member(row.id, row.profile, 1) for row in own], each.node.type)
        for own, each in zip(rows, pair, strict=True)
    )
    if one.type != other.type:
        # A place lends its name to much, whereas a firm is often taken for its product.
        return 0.1 if "Location" in (one.type, other.type) else 0.5
    if abs(one.traits.year("born") - other.traits.year("born")) <= _MISREAD_YEARS:
        one.traits.single.pop("born", None)
    # Where nothing speaks against a merge, it was put off because a third fits as well.
    return min(probability(one.score(other)), 0.5)


def duplicate(
    db: sqlite3.Connection, kept: Sized, other: Sized, chance: float, why: str = ""
) -> Iterator[ReviewItem]:
    if chance < LEAST_DOUBT:
        return
    pair = kept, other
    documents = [review.first_documents(db, each.node.id, SHOWN) for each in pair]
    told = [f"{node.name} ({node.type}, {in_documents(number)})" for node, number in pair]
    about: list[tuple[str, str]] = [(each.node.name, each.node.type) for each in pair]
    if about[0] == about[1]:
        told = [f"{each.node.name} in {own[0]}" for each, own in zip(pair, documents, strict=True)]
        about = [(kept.node.name, own[0]) for own in documents]
    yield ReviewItem(
        "possible duplicate",
        f"{told[1]} may be {told[0]}. {why}".rstrip(),
        command("merge", [kept.node.id, other.node.id]),
        weight(db, other.documents * chance, other.node.id),
        tuple(dict.fromkeys(chain.from_iterable(sorted(about)))),
        (kept.node, other.node),
        documents=documents[1],
    )
