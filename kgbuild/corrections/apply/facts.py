"""Hide rejected and edited facts, give confirmed ones confidence 1, and write the user's own.

`rulings` says which corrections apply to which facts, and `judged_facts` has those as they were.
The user's facts have the qualifier `added_by`, and their quotes are statements numbered below 0.
"""

import sqlite3
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection, Mapping
from functools import partial
from typing import Any, NamedTuple

import orjson

from kgbuild.corrections import model, stored
from kgbuild.corrections.model import ABOUT_FACTS, Add, Confirm, Edit, Pairs, Reject, Rule, Verdict
from kgbuild.corrections.references import own_ends, stand_in
from kgbuild.identity.ids import DISCARDED
from kgbuild.identity.periods import DATES, DISTINGUISHING, before
from kgbuild.languages import LANGUAGES
from kgbuild.languages.lexicon import usual_wording
from kgbuild.schema import Relation
from kgbuild.store import mentions, overrides
from kgbuild.store.entities import EntityUpdate
from kgbuild.store.facts import FactUpdate
from kgbuild.store.sql import column, run, to_json, where
from kgbuild.types.graph import Qualifiers

_OCCASION = (*DATES, *DISTINGUISHING, "about", "detail", "place", "ended", "future")
_ENDS = ("subject", "object")
_JUDGED = """SELECT f.*, d.name, start, stop FROM rulings r
    CROSS JOIN judged_facts f ON f.id = r.fact CROSS JOIN statements s ON s.fact = f.id
    CROSS JOIN documents d ON d.key = s.document WHERE correction = ? ORDER BY f.id"""
_STATED = "SELECT fact FROM documents CROSS JOIN statements ON document = key WHERE name IN ?"
# The posts whose role is part of a title in their sentence. A job must have no other sentence.
_TITLED = """SELECT fact FROM statements s CROSS JOIN texts USING (document) WHERE fact IN ?
    GROUP BY fact HAVING sum(instr(lower(?), lower(json_extract(qualifiers, '$.role')))
        AND instr(lower(substr(text, start + 1, stop - start)), lower(?)))
        >= iif(relation = 'WORKS_AT', count(*), 1)"""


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
    query = """SELECT d.name, qualifiers FROM statements CROSS JOIN documents d ON d.key = document
        WHERE fact = ? ORDER BY d.name, number"""
    return [(name, occasion(orjson.loads(said))) for name, said in run(db, query, fact)]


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
    near = stored.bound_to(db, touched.union(overrides.found_in(db, touched)))
    lapsed = column(db, "DELETE FROM rulings WHERE fact IN ? RETURNING correction", facts.changed)
    run(db, "DELETE FROM judged_facts WHERE id IN ?", facts.changed)
    rules = stored.load(db, due.union(near, lapsed), ABOUT_FACTS)
    rulings = {
        (fact.id, identifier)
        for identifier, verdict in rules.items()
        if isinstance(verdict, Verdict)
        for topic in _candidates(db, identifier, verdict, relations)
        for fact in _periods(verdict, topic)
    }
    facts.changed |= _set_rulings(db, {*changed, *rules}, rulings)
    for identifier, rule in {**changed, **rules}.items():
        if isinstance(rule, Add | Edit):
            facts.changed.add(fact := model.own_fact(identifier))
            run(db, "DELETE FROM facts WHERE id = ?", fact)
            run(db, "DELETE FROM statements WHERE fact = ?", fact)
            if identifier in rules:
                _write_own(db, entities, identifier, rule)


def _set_rulings(db: sqlite3.Connection, due: set[str], new: set[tuple[str, str]]) -> set[str]:
    """Give the `due` corrections these pairs of fact and correction. Returns the changed facts."""
    old = set(run(db, "SELECT fact, correction FROM rulings WHERE correction IN ?", due))
    db.executemany("DELETE FROM rulings WHERE (fact, correction) = (?, ?)", old - new)
    db.executemany("INSERT INTO rulings VALUES (?, ?)", new - old)
    changed, ruled = {fact for fact, _ in old ^ new}, "SELECT fact FROM rulings WHERE fact IN ?"
    for statement in (
        "INSERT OR REPLACE INTO facts SELECT * FROM judged_facts WHERE id IN ?",
        "DELETE FROM judged_facts WHERE id IN ?",
        f"INSERT INTO judged_facts SELECT * FROM facts WHERE id IN ({ruled})",
        f"UPDATE facts SET confidence = 1 WHERE id IN ({ruled})",
        f"""DELETE FROM facts WHERE id IN ({ruled}
            AND (SELECT kind FROM corrections WHERE id = correction) != 'confirm')""",
    ):
        run(db, statement, changed)
    return changed


def _write_own(
    db: sqlite3.Connection, entities: EntityUpdate, identifier: str, rule: Add | Edit
) -> None:
    ends, bound = {}, {slot: found for _, slot, found in stored.bindings(db, [identifier])}
    for slot, end in own_ends(rule).items():
        if bound[slot] == (node := stand_in(end)).id:
            overrides.write_entity(db, node, [node.name] * end.is_named, overrides.STAND_IN)
            entities.changed.add(node.id)
        (ends[slot.removeprefix("new_")],) = overrides.entities_made_of(db, [bound[slot]])
    claim: tuple[Any, ...] = "", rule.relation, "", False, None, None, "{}"  # as in `facts`
    if isinstance(rule, Add):
        text = "".join(mentions.texts_of(db, [rule.document] if rule.document else []))
        span = rule.passage and model.locate(rule.passage, text)
        cited = [(rule.document, *span)] if rule.document and span else []
    elif judged := run(db, _JUDGED, identifier).fetchall():
        claim, cited = judged[0][1:8], sorted({row[-3:] for row in judged})
    else:
        return
    subject, relation, target, *status, details = claim
    subject, target = ends.get("subject", subject), ends.get("object", target)
    relation = getattr(rule, "new_relation", "") or relation
    given = {key: key in model.FLAGS or value for key, value in rule.qualifiers}
    said = {k: v for k, v in orjson.loads(details).items() if k not in getattr(rule, "cleared", ())}
    said |= given | {"added_by": "user"}
    if relation == "HOLDS_OFFICE" and "role" in (given if "office" in said else said):
        said["office"] = given.get("office") or _office(str(said["role"]).lower())
    if len({subject, target} - {DISCARDED}) == 2:
        columns = subject, relation, target, *status, to_json(said), 1
        _insert(db, model.own_fact(identifier), columns, cited)


def _office(role: str) -> str:
    """The office in English. A role is taken as English unless another language translates it."""
    from kgbuild.normalize.relations.qualifiers import office_of

    read = {each: office_of(role, each) or "" for each in LANGUAGES if role.strip(". ")}
    translated = (read[k] for k in read if k != "en" and role.split()[-1] not in read[k].split())
    return max(translated, key=len, default="") or read.get("en") or role


def _insert(
    db: sqlite3.Connection, fact: str, columns: tuple[Any, ...], cited: list[tuple[str, int, int]]
) -> None:
    run(db, f"INSERT INTO facts VALUES (?{', ?' * 8})", fact, *columns)
    source = """SELECT key, text, pages, (SELECT min(number) FROM statements WHERE document = key)
        FROM documents CROSS JOIN texts ON document = key WHERE name = ?"""
    for name, start, end in cited:
        key, text, pages, least = run(db, source, name).fetchone()
        page = bisect_right(orjson.loads(pages), start) or None
        evidence = to_json((start, end, "", (), ("user",), (), page, ()))
        row = key, min(least or 0, 0) - 1, *columns, text[start:end], evidence, fact
        db.execute(f"INSERT INTO statements VALUES (?{', ?' * 12})", row)


def _candidates(
    db: sqlite3.Connection, identifier: str, verdict: Verdict, relations: Mapping[str, Relation]
) -> list[list[_FactMatch]]:
    """The facts, hidden or not, that have the verdict's ends, relation and status, by topic."""
    names = {verdict.relation, *(usual_wording(each, verdict.relation) for each in LANGUAGES)}
    bound, relation = stored.bindings(db, [identifier]), relations.get(verdict.relation)
    between = partial(_between, db, bound, verdict)
    found = between(_ENDS, names)
    found |= between(_ENDS[::-1], names) if relation and relation.symmetric else {}
    # A rejected fact that its documents no longer state may be read as another relation now.
    may_change = isinstance(verdict, Reject) and (not relation or relation.name == "IS_A")
    if may_change and (own := {*column(db, _STATED, verdict.documents)}).isdisjoint(found):
        if relation:
            posts, title = between(_ENDS[:1], ("HOLDS_OFFICE", "WORKS_AT")), verdict.object.name
            found |= {i: posts[i] for i in column(db, _TITLED, own & {*posts}, title, title)}
        for slots in () if relation else (_ENDS, _ENDS[::-1]):
            for fact, row in between(slots, None).items():
                if _is_reworded(names, relations.get(row[0], row[0]), slots != _ENDS, fact in own):
                    found[fact] = row
    topics = defaultdict(list)
    for fact, (_, said) in found.items():
        stated = occasions_of(db, fact) if verdict.when is not None or verdict.dated else []
        topics[fact.partition("-")[0]].append(_FactMatch(fact, orjson.loads(said), stated))
    return [*topics.values()]


def _between(
    db: sqlite3.Connection,
    bound: set[tuple[str, str, str]],
    verdict: Verdict,
    slots: tuple[str, ...],
    names: Collection[str] | None,
) -> dict[str, tuple[str, str]]:
    """The relation and qualifiers of each fact with the verdict's status, and these of its ends."""
    conditions: dict[str, object] = {
        "relation IN ?": names,
        "negated = ? AND NOT instr(qualifiers, 'added_by')": verdict.negated,
        "coalesce(modality, '') = ?": verdict.modality or "",
        "coalesce(speaker, '') = ?": (verdict.speaker or "") if verdict.modality else None,
        f"id IN ({_STATED})": verdict.documents if _needs_its_documents(verdict) else None,
    }
    for side, slot in zip(_ENDS, slots, strict=False):
        if (end := getattr(verdict, slot)).is_named:
            # A hub is mostly an object, so the subject's index is the one to use.
            unindexed = "+" * ("subject IN ?" in conditions)
            found = (entity for _, own, entity in bound if own == slot)
            conditions[f"{unindexed}{side} IN ?"] = overrides.entities_made_of(db, found)
        else:
            unnamed = f"(SELECT type || ' ' || name FROM entities WHERE id = f.{side}) = ?"
            conditions[unnamed] = f"{end.type} {end.name}"
    condition, values = where(conditions)
    query = f"SELECT id, relation, qualifiers FROM {{}} f WHERE {condition}"
    rows = (r for table in ("facts", "judged_facts") for r in run(db, query.format(table), *values))
    return {row[0]: row[1:] for row in rows}


def _is_reworded(names: set[str], new: Relation | str, is_turned: bool, is_own: bool) -> bool:
    """Whether a relation stands for an open one: SUED for "sue", "send letter to" for "send"."""
    if isinstance(new, str):
        words, olds = new.split(), map(str.split, names)
        return is_own and not is_turned and any(o[0] == words[0] and {*o} <= {*words} for o in olds)
    said = (each for each in new.wordings if each.words in names and each.phase == "holds")
    # Many verbs tell of a job, so there it takes a document of the verdict's own.
    is_near = is_own or not new.temporal
    return is_near and any(new.symmetric or each.reverse == is_turned for each in said)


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
