"""Hide rejected and edited facts, give confirmed ones confidence 1, and write the user's own."""

import sqlite3
from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from kgbuild.corrections import model, stored
from kgbuild.corrections.model import ABOUT_FACTS, Add, Confirm, Edit, Pairs, Rule, Verdict
from kgbuild.corrections.references import own_ends, stand_in
from kgbuild.identity.ids import DISCARDED
from kgbuild.identity.periods import DATES, DISTINGUISHING, before
from kgbuild.schema import Relation
from kgbuild.store import corrections as table
from kgbuild.store import mentions, overrides
from kgbuild.store.entities import EntityUpdate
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
    entities: EntityUpdate,
    facts: FactUpdate,
    due: set[str],
    changed: Mapping[str, Rule],
    relations: Mapping[str, Relation],
) -> None:
    """Apply the rules that are `due`, have changed, or concern what was made anew."""
    touched = facts.ends | entities.changed
    near = table.bound_to(db, touched.union(overrides.found_in(db, touched)))
    rules = stored.load(db, due.union(near, overrides.drop_rulings(db, facts.changed)), ABOUT_FACTS)
    rulings = {
        (fact.id, identifier)
        for identifier, verdict in rules.items()
        if isinstance(verdict, Verdict)
        for topic in _candidates(db, identifier, verdict, relations)
        for fact in _periods(verdict, topic)
    }
    facts.changed |= overrides.set_rulings(db, {*changed, *rules}, rulings)
    for identifier, rule in {**changed, **rules}.items():
        if isinstance(rule, Add | Edit):
            facts.changed.add(fact := model.own_fact(identifier))
            overrides.drop_own_fact(db, fact)
            if identifier in rules:
                _write_own(db, entities, identifier, rule)


def _write_own(
    db: sqlite3.Connection, entities: EntityUpdate, identifier: str, rule: Add | Edit
) -> None:
    ends, bound = {}, {slot: found for _, slot, found in table.bindings(db, [identifier])}
    for slot, end in own_ends(rule).items():
        if bound[slot] == (node := stand_in(end)).id:
            overrides.write_stand_in(db, node, end.is_named)
            entities.changed.add(node.id)
        (ends[slot.removeprefix("new_")],) = overrides.entities_made_of(db, [bound[slot]])
    if isinstance(rule, Add):
        claim = overrides.Claim("", rule.relation, "", False, None, None, {})
        text = "".join(mentions.texts_of(db, [rule.document] if rule.document else []))
        span = rule.passage and model.locate(rule.passage, text)
        cited = [(rule.document, *span)] if rule.document and span else []
    elif edited := overrides.judged_by(db, identifier):
        claim, cited = edited
        claim = claim._replace(relation=rule.new_relation or claim.relation)
    else:
        return
    given = {key: value == "true" or value for key, value in rule.qualifiers}
    said = {k: v for k, v in claim.qualifiers.items() if k not in getattr(rule, "cleared", ())}
    said |= given | {"added_by": "user"}
    if claim.relation == "HOLDS_OFFICE" and "role" in (given if "office" in said else said):
        said["office"] = str(said["role"]).lower()
    claim = claim._replace(subject=ends.get("subject", claim.subject), qualifiers=said)
    claim = claim._replace(object=ends.get("object", claim.object))
    if len({claim.subject, claim.object} - {DISCARDED}) == 2:
        overrides.write_own_fact(db, model.own_fact(identifier), claim, cited)


def _candidates(
    db: sqlite3.Connection, identifier: str, verdict: Verdict, relations: Mapping[str, Relation]
) -> list[list[_FactMatch]]:
    """The facts that have the verdict's ends, relation and status, by topic."""
    bound, relation = table.bindings(db, [identifier]), verdict.relation
    subject, target = (
        overrides.entities_made_of(db, (found for _, slot, found in bound if slot == side))
        if end.is_named
        else overrides.UnnamedEnd(end.type, end.name)
        for side, end in (("subject", verdict.subject), ("object", verdict.object))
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
    one, other = verdict.subject, verdict.object
    is_vague = "Concept" in (one.type, other.type) and verdict.relation != "IS_A"
    return not (one.is_named or other.is_named) or (
        is_vague and isinstance(verdict, Confirm | Edit)
    )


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
