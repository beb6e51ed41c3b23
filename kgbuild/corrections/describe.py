"""Corrections as the user sees them: a sentence with links, and what has come of each."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields

from kgbuild.corrections import model
from kgbuild.corrections.model import Rule
from kgbuild.errors import counted
from kgbuild.store import Store
from kgbuild.store.sql import run
from kgbuild.types.graph import Node

# A clause is left out if the rule has nothing to put in it.
_FACT = "{subject}| {relation}| {object}| ({when})"
_NAMING = "|, under the name {to}|, with the type {as_type}"
_SENTENCES = {
    "merge": "Merged {other}| in {pinned}| into {kept}" + _NAMING,
    "split": "Split {kept}| in {passages}| in {documents}| off from {rest}" + _NAMING,
    "rename": "Renamed {kept}| to {to}",
    "retype": "Gave {kept}| the type {as_type}",
    "discard": "Discarded {entity}",
    "reject": "Rejected: " + _FACT,
    "confirm": "Confirmed: " + _FACT,
    "add": "Added: " + _FACT + "| ({qualifiers})|, citing {documents}",
    "edit": "Corrected: " + _FACT + "|; the subject is {new_subject}|; the relation is"
    " {new_relation}|; the object is {new_object}|; {qualifiers}|; no {cleared}",
    "dismiss": "Dismissed the {doubt}| about {about}| in {documents}",
}
_SLOTS = """SELECT slot, e.id, e.name, e.type FROM bindings LEFT JOIN originals o ON o.id = found
    LEFT JOIN entities e ON e.id = coalesce(o.entity, found) WHERE correction = ?"""
# The facts that a correction rules on, and the one that it makes, and whether each shows.
_FACTS = """SELECT fact, fact IN (SELECT id FROM facts) FROM rulings WHERE correction = ?
    UNION ALL SELECT id, 1 FROM facts WHERE id = ?"""


@dataclass(frozen=True, slots=True)
class Part:
    """Words of a description, with what they name."""

    text: str
    entity: str | None = None  # its id
    document: str | None = None


@dataclass(frozen=True, slots=True)
class Correction:
    id: str
    kind: str  # the name of the command that makes it
    description: str
    documents: tuple[str, ...]  # that it refers to
    # "applied"; "dormant" while it matches nothing; "overruled" by another correction; or "undone"
    state: str
    parts: tuple[Part, ...]  # of the description
    entities: tuple[Node, ...]  # as they are now; the first is the result, or a fact's subject
    facts: tuple[str, ...]  # the ids of those that it has made or confirmed


def described(store: Store, rules: Mapping[str, Rule], state: str = "") -> list[Correction]:
    documents = {identifier: model.documents_of(rule) for identifier, rule in rules.items()}
    shown = store.documents({name for own in documents.values() for name in own[:1]}, text=False)
    titles = {each.name: f"“{each.title}”" for each in shown if each.title}
    found = []
    for identifier, rule in rules.items():
        kind, bound = model.kind_of(rule), run(store.db, _SLOTS, identifier)
        slots = {slot: node[0] and Node(*node) for slot, *node in bound}  # None if it is discarded
        facts = dict(run(store.db, _FACTS, identifier, model.own_fact(identifier)))
        parts = (*_parts(rule, slots, titles), Part("."))
        text = "".join(part.text for part in parts)
        order = ("kept", "new_subject", "subject", "new_object", "object", "rest")
        entities = tuple(dict.fromkeys(filter(None, map(slots.get, order))))
        visible = tuple(fact for fact, is_visible in facts.items() if is_visible)
        now, cited = state or _state(rule, slots, facts), documents[identifier]
        found.append(Correction(identifier, kind, text, cited, now, parts, entities, visible))
    return found


def in_words(relation: str) -> str:
    return relation.replace("_", " ").lower() if relation.isupper() else relation


def _state(rule: Rule, slots: Mapping[str, Node | None], facts: Mapping[str, bool]) -> str:
    kind, kept = model.kind_of(rule), slots.get("kept")
    if kind in model.ABOUT_FACTS:
        matches, holds = bool(facts), kind == "reject" or any(facts.values())
    else:
        matches = kind == "dismiss" or len(slots) >= (2 if kind == "merge" else 1)
        given = isinstance(rule, model.Rename | model.Retype) and (rule.to or rule.as_type)
        holds = not given or (kept is not None and given in (kept.name, kept.type))
    return "dormant" if not matches else "applied" if holds else "overruled"


def _parts(rule: Rule, slots: Mapping[str, Node | None], titles: dict[str, str]) -> Iterator[Part]:
    rule = model.reworded(rule, lambda words: model.REDACTED.sub("[withdrawn]", words))
    values = {field.name: getattr(rule, field.name) for field in fields(rule)}
    values |= {slot: each.name for slot, each in model.references(rule).items()}
    if isinstance(rule, model.Verdict | model.Add | model.Retype):  # by the names they have now
        values |= {slot: node.name for slot, node in slots.items() if node}
    match rule:
        case model.Split():
            passages = rule.passages and counted(len(rule.passages), "passage")
            kept = rule.name if rule.name in rule.names else rule.names[0]
            values |= {"kept": kept, "rest": rule.name, "passages": passages}
        case model.Merge(kept, other) if other.pinned or kept.name == other.name:
            values["pinned"] = other.documents
        case model.Verdict():
            doubts = filter(None, ("not" if rule.negated else None, rule.modality))
            values["relation"] = "".join(f"({each}) " for each in doubts) + in_words(rule.relation)
            values["new_relation"] = in_words(values.get("new_relation", ""))
        case model.Add():
            values["relation"] = in_words(rule.relation)
            values["documents"] = rule.document and (rule.document,)
    for clause in _SENTENCES[model.kind_of(rule)].split("|"):
        before, slot, after = clause.replace("}", "{").split("{")
        if not (value := values.get(slot)):
            continue
        if slot in ("documents", "pinned"):
            part = Part(titles.get(value[0], value[0]), document=value[0])
            after = f" and {len(value) - 1:,} more" if value[1:] else ""
        elif isinstance(value, tuple):
            said = (each[:1] if each[0] in model.FLAGS else each for each in value)
            part = Part(", ".join(e if isinstance(e, str) else " ".join(e) for e in said))
        else:
            part = Part(value, node.id if (node := slots.get(slot)) else None)
        yield from (each for each in (Part(before), part, Part(after)) if each.text)
