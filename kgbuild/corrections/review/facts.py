"""Facts that cannot both be true. Rejecting or confirming one of them settles it."""

from collections.abc import Iterable, Iterator

from kgbuild.corrections.review.items import ReviewItem, command
from kgbuild.identity.spelling import folded
from kgbuild.store import Store
from kgbuild.store.sql import LISTED, listing
from kgbuild.types.graph import DEFAULT_CONFIDENCE, Fact

_IN_SCHEMA, _OPEN = 15, 3
_UNSETTLED = f"""f.relation = c.relation AND NOT f.negated AND f.modality IS NULL
    AND c.confidence >= {DEFAULT_CONFIDENCE} AND f.confidence >= {DEFAULT_CONFIDENCE}
    AND NOT EXISTS (SELECT 1 FROM rulings WHERE fact IN (f.id, c.id))"""
_SUREST = "ORDER BY min(c.confidence, f.confidence) + (f.relation GLOB '[A-Z]*') DESC, 1, 2 LIMIT ?"
_INDEXED = ("BORN_", "DIED_")  # how the relations in facts_of_lives begin


def denied(store: Store, depth: int) -> Iterator[ReviewItem]:
    pairs = store.db.execute(
        f"""SELECT f.id, c.id FROM facts c
            CROSS JOIN facts f ON (f.subject, f.object) = (c.subject, c.object) AND f.id != c.id
        WHERE (c.negated OR c.modality = 'denied') AND {_UNSETTLED}
            AND iif(c.negated, coalesce(c.modality, 'reported') = 'reported', 1) {_SUREST}""",
        (depth,),
    )
    for fact, denial in _read(store, pairs):
        # "No longer works there" agrees with a job that has ended.
        if not fact.qualifiers.get("ended"):
            said = f"{fact.subject.name} {fact.relation} {fact.object.name}"
            where = f"is stated in {fact.surest.source} and denied in {denial.surest.source}"
            yield _item(f"{said} {where}.", fact, denial, doubted=fact)


def conflicting(store: Store, depth: int) -> Iterator[ReviewItem]:
    """Two objects where a subject has one at most."""
    single = [name for name, relation in store.relations().items() if relation.single]
    is_indexed = all(name.startswith(_INDEXED) for name in single)
    pairs = store.db.execute(
        f"""SELECT f.id, c.id FROM facts c
            CROSS JOIN facts f ON f.subject = c.subject AND f.object > c.object
        WHERE {f"substr(c.relation, 1, 5) IN {_INDEXED}" if is_indexed else 1}
            AND c.relation IN {LISTED} AND NOT c.negated AND c.modality IS NULL
            AND {_UNSETTLED} {_SUREST}""",
        (listing(single), depth),
    )
    for one, other in _read(store, pairs):
        if not _may_agree(one, other):
            values = (f"{fact.object.name} in {fact.surest.source}" for fact in (one, other))
            said = f"{one.subject.name} {one.relation} {', but '.join(values)}."
            yield _item(said, one, other, min(one, other, key=lambda f: f.confidence))


def _may_agree(one: Fact, other: Fact) -> bool:
    """A date may be more exact than another, and one sentence may name a town and its country."""
    shorter, longer = sorted((folded(one.object.name), folded(other.object.name)), key=len)
    sentences = [{(each.document, each.start) for each in fact.evidence} for fact in (one, other)]
    return f" {shorter} " in f" {longer} " or not sentences[0].isdisjoint(sentences[1])


def _read(store: Store, pairs: Iterable[tuple[str, str]]) -> list[tuple[Fact, Fact]]:
    pairs = list(pairs)
    facts = {fact.id: fact for fact in store.facts(each for pair in pairs for each in pair)}
    return [(facts[one], facts[other]) for one, other in pairs]


def _item(description: str, one: Fact, other: Fact, doubted: Fact) -> ReviewItem:
    weight = _IN_SCHEMA if one.relation.isupper() else _OPEN
    return ReviewItem(
        "contradiction",
        description,
        command("reject", [doubted.id]),
        round(weight * min(one.confidence, other.confidence), 1),
        (one.subject.name, one.relation, *sorted({one.object.name, other.object.name})),
        tuple(dict.fromkeys((one.subject, one.object, other.object))),
        (one.id, other.id),
        tuple(dict.fromkeys((one.surest.document, other.surest.document))),
    )
