"""Keep mentions apart before they are clustered, as splits and known entities demand."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import product
from typing import TypeAlias

import orjson

from kgbuild.corrections import model, stored
from kgbuild.corrections.model import Known, Rule, Split
from kgbuild.corrections.references import ProfileRow, best_matches, documents_with
from kgbuild.identity.bodies import key_of
from kgbuild.identity.matching import blocks_of, is_named, is_spelt, keys_of
from kgbuild.identity.profiles import Profile
from kgbuild.identity.short_names import Veto, host_keys
from kgbuild.identity.spelling import folded, thing_name
from kgbuild.store import mentions
from kgbuild.store.entities import EntityUpdate
from kgbuild.store.facts import FactUpdate
from kgbuild.store.sql import document_key, exists, run
from kgbuild.types.graph import Node

_Span: TypeAlias = tuple[int, int] | None  # a passage, or the whole document
_SPLITTING = """SELECT 1 FROM corrections WHERE kind IN ('split', 'merge', 'rename')
    AND (kind = 'split' OR instr(rule, '"pinned": true'))"""


def mark(
    db: sqlite3.Connection,
    entities: EntityUpdate,
    facts: FactUpdate,
    documents: set[str],
    changed: Sequence[Rule],
) -> set[str]:
    """Mark the mentions that are split off, in new documents and where a split has changed.

    Returns the corrections that have gained or lost a mention.
    """
    parts, due = [part for rule in changed for part in model.splits_of(rule)], set[str]()
    if not (parts or exists(db, _SPLITTING)):
        return due
    for document in sorted(documents.union(*(_reach(db, entities, part) for part in parts))):
        query = """SELECT profile, names FROM documents CROSS JOIN referents ON document = key
            WHERE name = ? AND names != '[]'"""
        if not (forms := dict(run(db, query, document))):
            continue
        key, marked = document_key(db, document), entities.profiles_with(forms)
        plain = {old: profile._replace(apart="") for old, profile in marked.items()}
        referents = {  # not yet clustered, so each is an entity of its own
            p: ProfileRow(p.id, p, Node(p.id, p.name, p.type), orjson.loads(forms[old]))
            for old, p in plain.items()
        }
        marks = _marks(db, document, [*referents.values()])
        wholes = {p: p._replace(apart=" ".join(sorted(marks[p].pop(None, ())))) for p in referents}
        # A divided referent is joined, and then divided as the corrections now have it.
        moves: list[tuple[Profile, Profile, _Span]]
        moves = [(now, wholes[plain[old]], None) for old, now in marked.items()]
        moves += (
            (whole, whole._replace(apart=" ".join(sorted([*whole.apart.split(), *ids]))), span)
            for profile, whole in wholes.items()
            for span, ids in marks[profile].items()
        )
        for old, new, span in (move for move in moves if move[0] != move[1]):
            entities.exchange(key, old.id, new, span)
            facts.exchange(key, {old.id: new.id}, span)
            due.update(old.apart.split(), new.apart.split())
    return due


def _reach(db: sqlite3.Connection, entities: EntityUpdate, part: Split) -> set[str]:
    """The documents in which a part may have mentions."""
    if part.documents and not (part.ties or part.texts):
        return set(part.documents)
    near = entities.profiles_in({block for name in part.names for block in blocks_of(name)})
    following = {i for i, profile in near.items() if _follows(profile, part)}
    rows = documents_with(db, near if part.texts else following)
    found = (name for i, name in rows if i in following or _has_text(db, name, part))
    return {*part.documents, *found}


def _marks(
    db: sqlite3.Connection, document: str, referents: list[ProfileRow]
) -> dict[Profile, dict[_Span, set[str]]]:
    """The corrections that split off each of a document's referents, whole or in some passage."""
    keys = {document, *(each.profile.block for each in referents)}
    marks: dict[Profile, dict[_Span, set[str]]] = defaultdict(lambda: defaultdict(set))
    for identifier, rule in stored.load(db, stored.anchored(db, keys), model.NAMINGS).items():
        for part in model.splits_of(rule):
            taken = [each for each in referents if _follows(each.profile, part)]
            if document in part.documents or _has_text(db, document, part):
                taken += best_matches(referents, part.names, part.type)
            spans: list[_Span] = [None]
            if taken and part.passages:
                (text,) = mentions.texts_of(db, [document])
                spans = [span for each in part.passages if (span := model.locate(each, text))]
            for each, span in product(taken, spans):
                marks[each.profile][span].add(identifier)
    return marks


def _has_text(db: sqlite3.Connection, document: str, part: Split) -> bool:
    """Whether a document is a copy of one of the part's."""
    texts = mentions.texts_of(db, [document]) if part.texts else ()
    return any(model.text_id(text) in part.texts for text in texts)


def _follows(profile: Profile, part: Split) -> bool:
    """Whether a mention belongs to a part, in whichever document it stands."""
    if not part.documents:
        return any(is_spelt(profile, name) for name in part.names)
    is_tied = any(not keys_of(tie).isdisjoint(profile.ties) for tie in part.ties)
    return is_tied and any(is_named(profile, name) for name in part.names)


def veto_of_known(
    db: sqlite3.Connection, entities: EntityUpdate, changed: Sequence[Rule]
) -> Veto | None:
    """Let the known entities stop short names from joining full ones, anew where rows changed."""
    names = (name for rule in changed if isinstance(rule, Known) for name in model.names_of(rule))
    for profile in entities.profiles_in({b for name in names for b in blocks_of(name)}).values():
        entities.reconsider([profile.block, *(block for block, _ in host_keys(profile))])
    has_list = exists(db, "SELECT 1 FROM corrections WHERE kind = 'known'")
    return partial(_keeps_apart, db) if has_list else None


def _keeps_apart(db: sqlite3.Connection, short: str, full: Iterable[str]) -> bool:
    """Whether the list of known entities has a short name as somebody else than a full one."""
    if not (own := _known_as(db, short)):
        return False
    others = {row for name in full for row in _known_as(db, name)}
    has_fuller = all(" " in folded(row.name) for row in own)
    return own.isdisjoint(others) and bool(others or has_fuller)


def _known_as(db: sqlite3.Connection, name: str) -> set[Known]:
    named = Profile(name, "Object", key_of(name), thing_name(name, "").legal_form)
    return {
        rule
        for rule in stored.load(db, stored.anchored(db, blocks_of(name))).values()
        if isinstance(rule, Known) and any(is_named(named, n) for n in model.names_of(rule))
    }
