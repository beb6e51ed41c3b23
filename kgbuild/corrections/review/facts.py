"""Facts that cannot both be true. Rejecting or confirming one of them settles it."""

from collections.abc import Iterator

from kgbuild.corrections.review.items import ReviewItem, command
from kgbuild.identity.spelling import folded
from kgbuild.store import Store, review
from kgbuild.types.graph import Fact

_IN_SCHEMA, _OPEN = 15, 3


def denied(store: Store, depth: int) -> Iterator[ReviewItem]:
    for fact, denial in _read(store, review.denied_facts(store.db, depth)):
        # "No longer works there" agrees with a job that has ended.
        if not fact.qualifiers.get("ended"):
            said = f"{fact.subject.name} {fact.relation} {fact.object.name}"
            where = f"is stated in {fact.surest.source} and denied in {denial.surest.source}"
            yield _item(f"{said} {where}.", fact, denial, doubted=fact)


def conflicting(store: Store, depth: int) -> Iterator[ReviewItem]:
    """Pairs of facts that give a subject two objects, where it can have only one."""
    single = [name for name, relation in store.relations().items() if relation.single]
    for one, other in _read(store, review.rival_facts(store.db, single, depth)):
        if not _may_agree(one, other):
            values = (f"{fact.object.name} in {fact.surest.source}" for fact in (one, other))
            said = f"{one.subject.name} {one.relation} {', but '.join(values)}."
            yield _item(said, one, other, min(one, other, key=lambda f: f.confidence))


def _may_agree(one: Fact, other: Fact) -> bool:
    """Whether both can be true, as a year and a day in it, or a town and its country, can."""
    shorter, longer = sorted((folded(one.object.name), folded(other.object.name)), key=len)
    sentences = [{(each.document, each.start) for each in fact.evidence} for fact in (one, other)]
    return f" {shorter} " in f" {longer} " or not sentences[0].isdisjoint(sentences[1])


def _read(store: Store, pairs: list[tuple[str, str]]) -> list[tuple[Fact, Fact]]:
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
