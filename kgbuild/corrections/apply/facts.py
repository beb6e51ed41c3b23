"""Hide the facts that are rejected, and raise those that are confirmed to confidence 1."""

import sqlite3
from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from kgbuild.corrections import stored
from kgbuild.corrections.model import VERDICTS, Confirm, Pairs, Rule, Verdict
from kgbuild.identity.stated import DATES, DISTINGUISHING, before
from kgbuild.schema import Relation
from kgbuild.store import corrections as table
from kgbuild.store import overrides
from kgbuild.store.facts import FactUpdate
from kgbuild.types.graph import Qualifiers, Status

_OCCASION = (*DATES, *DISTINGUISHING, "about", "detail", "place", "ended", "future")


class _FactMatch(NamedTuple):
    id: str
    dates: Qualifiers
    stated: list[tuple[str, Pairs]]  # each statement's document and occasion


def occasion(qualifiers: Qualifiers) -> Pairs:
    """The qualifiers that tell one period or occasion of a fact from another."""
    said = ((key, qualifiers[key]) for key in sorted(_OCCASION) if qualifiers.get(key))
    return tuple((key, "true" if value is True else str(value)) for key, value in said)


def occasions_of(db: sqlite3.Connection, fact: str) -> list[tuple[str, Pairs]]:
    """The document and the occasion of each statement of a fact."""
    return [(name, occasion(said)) for name, said in overrides.statements_of(db, fact)]


def override(
    db: sqlite3.Connection,
    facts: FactUpdate,
    due: set[str],
    changed: Mapping[str, Rule],
    relations: Mapping[str, Relation],
) -> None:
    """Apply the verdicts that are `due`, have changed, or concern facts that were made anew."""
    near = table.bound_to(db, facts.ends.union(overrides.found_in(db, facts.ends)))
    verdicts = stored.load(db, due.union(near, overrides.drop_rulings(db, facts.changed)), VERDICTS)
    rulings = {
        (fact.id, identifier)
        for identifier, verdict in verdicts.items()
        if isinstance(verdict, Verdict)
        for topic in _candidates(db, identifier, verdict, relations)
        for fact in _periods(verdict, topic)
    }
    facts.changed |= overrides.set_rulings(db, {*changed, *verdicts}, rulings, hiding="reject")


def _candidates(
    db: sqlite3.Connection, identifier: str, verdict: Verdict, relations: Mapping[str, Relation]
) -> list[list[_FactMatch]]:
    """The facts that have the verdict's ends, relation and status, by topic."""
    bound, relation = table.bindings(db, [identifier]), verdict.relation
    subject, target = (
        overrides.entities_made_of(db, (found for _, slot, found in bound if slot == side))
        if end.is_named
        else overrides.UnnamedEnd(end.type, end.name)
        for side, end in zip(("subject", "object"), verdict.ends, strict=True)
    )
    status = Status(verdict.negated, verdict.modality, verdict.speaker)
    documents = verdict.documents if _needs_its_documents(verdict) else None
    found = overrides.matching_facts(db, (subject, target), relation, status, documents)
    if relation in relations and relations[relation].symmetric:
        found |= overrides.matching_facts(db, (target, subject), relation, status, documents)
    topics = defaultdict(list)
    for fact, said in found.items():
        stated = occasions_of(db, fact) if verdict.when is not None or verdict.dated else []
        topics[fact.partition("-")[0]].append(_FactMatch(fact, said, stated))
    return [*topics.values()]


def _needs_its_documents(verdict: Verdict) -> bool:
    """Whether a verdict holds only where it was made. "The board" may be any board."""
    if not any(end.is_named for end in verdict.ends):
        return True
    is_vague = any(end.type == "Concept" for end in verdict.ends) and verdict.relation != "IS_A"
    return is_vague and isinstance(verdict, Confirm)


def _periods(verdict: Verdict, facts: list[_FactMatch]) -> list[_FactMatch]:
    """The facts of one topic that the verdict is about."""
    own = [fact for fact in facts if any(name in verdict.documents for name, _ in fact.stated)]
    if verdict.when is None:
        within = [fact for fact in facts if _may_overlap(dict(verdict.dated), fact.dates)]
        # If its documents give only other dates now, those have been edited.
        return within if any(fact in within for fact in own) else within + own
    dates = {pair for pair in verdict.when if pair[0] in DATES}
    exact = [
        fact
        for fact in facts
        for document, said in fact.stated
        if said == verdict.when and (dates or document in verdict.documents)
    ]
    near = [fact for fact in facts if any(dates.intersection(said) for _, said in fact.stated)]
    if isinstance(verdict, Confirm):
        return exact or near or (facts if len(facts) == 1 and not dates else [])
    # A rejected period whose dates have all been edited a little.
    closed = (f for f in own if {"start", "end"} <= f.dates.keys() & dict(dates).keys())
    return exact or near or [fact for fact in closed if _may_overlap(dict(dates), fact.dates)]


def _may_overlap(one: Qualifiers, other: Qualifiers) -> bool:
    def date(said: Qualifiers, key: str) -> str:
        return str(said.get(key) or said.get("time") or "")

    pairs = (one, other), (other, one)
    return not any(before(date(first, "end"), date(then, "start")) for first, then in pairs)
