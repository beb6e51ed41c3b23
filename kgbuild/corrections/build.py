"""Build a correction from entities and facts, in terms that still hold when their ids change."""

import sqlite3
from collections.abc import Iterable, Sequence
from dataclasses import replace

from kgbuild.corrections.apply.facts import occasion, occasions_of
from kgbuild.corrections.model import Confirm, EntityRef, Merge, Reject, Rename, Split, text_id
from kgbuild.corrections.references import (
    compatible_entities,
    profiles_named,
    profiles_spelt,
    traits_by_entity,
)
from kgbuild.errors import KgbuildError
from kgbuild.identity.cleaning import split_title
from kgbuild.identity.matching import is_spelt
from kgbuild.identity.profiles import UNNAMED, Profile
from kgbuild.identity.spelling import folded, fullness
from kgbuild.identity.stated import DATES
from kgbuild.store import overrides, profiles
from kgbuild.store.mentions import texts_of
from kgbuild.store.profiles import ProfileRow
from kgbuild.types.graph import Fact, Node

_MAX_NAMES = 4
_MAX_ANCHORS = 5  # documents that stand in for a name which is not enough
MAX_CITED = 20  # documents of a verdict


def merge(db: sqlite3.Connection, kept: Node, other: Node) -> Merge:
    if _is_part_of(kept.name, other.name):
        kept, other = other, kept
    return Merge(_reference(db, kept, other.name), _reference(db, other, kept.name))


def affirmed(db: sqlite3.Connection, entity: Node, name: str, other: str) -> Merge:
    """A merge of two names that are one entity already, so that they stay joined."""
    rows = _profiles_of(db, entity)
    kept, joined = ([h for h in rows if is_spelt(h.profile, each)] for each in (name, other))
    if not (kept and joined) or kept == joined:
        raise KgbuildError(f"both names are those of {entity.name} already")
    if _is_part_of(name, other):
        kept, joined = joined, kept
    return Merge(*(_placed(db, own, [own[0].profile.name]) for own in (kept, joined)))


def rename(db: sqlite3.Connection, entity: Node, name: str) -> Rename:
    reference = _reference(db, entity, name)
    if not (name := " ".join(name.split())) or not name.replace(" ", "").isprintable():
        raise KgbuildError("the new name must be printable text")
    if profiles.is_name_taken(db, name, entity.type, but=entity.id):
        raise KgbuildError(
            f'the graph has another "{name}"; merge the two, or give a name that tells them apart'
        )
    own = {each.found for each in _profiles_of(db, entity)}
    return Rename(
        reference, name, only=any(each.found not in own for each in profiles_spelt(db, name))
    )


def split(
    db: sqlite3.Connection, entity: Node, documents: Sequence[str], aliases: Sequence[str]
) -> Split:
    rows = _profiles_of(db, entity)
    named = [each for alias in aliases for each in _called(db, entity, rows, alias)] or rows
    mentions = _mentions(db, named)
    if documents:
        mentions = [(each, document) for each, document in mentions if document in documents]
    if not mentions:
        what = " or ".join(aliases) or entity.name
        raise KgbuildError(f"{what} is not mentioned in {documents[0]}")
    taken = {(each.id, document) for each, document in mentions}
    left = [(each, name) for each, name in _mentions(db, rows) if (each.id, name) not in taken]
    if not left:
        raise KgbuildError(f"that is every mention of {entity.name}; leave some to split it from")
    moved = {each.profile for each, _ in mentions}
    names = tuple(sorted({profile.name for profile in moved}, key=fullness))
    if not documents and all(_is_its_own(db, name, rows) for name in names):
        return Split(entity.name, names, entity.type)
    ties = _ties(moved) - _ties(each.profile for each, _ in left)
    # Somebody else of that name may have the same employer.
    others = (each for name in names for each in profiles_named(db, name))
    ties -= _ties(each.profile for each in others if each.found not in {h.found for h in rows})
    where = tuple(sorted({document for _, document in mentions}))
    texts = set(map(text_id, texts_of(db, where)))
    texts -= set(map(text_id, texts_of(db, {name for _, name in left}.difference(where))))
    return Split(entity.name, names, entity.type, where, tuple(sorted(ties)), tuple(sorted(texts)))


def composition(db: sqlite3.Connection, entity: Node) -> tuple[list[str], list[str]]:
    """The names and the documents that an entity can be split by."""
    rows = _profiles_of(db, entity)
    names = sorted({each.profile.name for each in rows}, key=fullness)
    return names, [*dict.fromkeys(document for _, document in _mentions(db, rows))]


def verdict(db: sqlite3.Connection, kind: str, fact: Fact) -> Reject | Confirm:
    stated, status = occasions_of(db, fact.id), fact.status
    document, when = max(stated, key=lambda said: sum(key in DATES for key, _ in said[1]))
    documents = [*dict.fromkeys((document, *(name for name, _ in stated)))][:MAX_CITED]
    is_whole = kind == "reject" and overrides.count_periods(db, fact.id) == 1
    return (Reject if kind == "reject" else Confirm)(
        _end(db, fact, fact.subject),
        fact.relation,
        _end(db, fact, fact.object),
        status.negated,
        status.modality,
        status.attributed_to if status.modality else None,
        None if is_whole else when,
        tuple(pair for pair in occasion(fact.qualifiers) if is_whole and pair[0] in DATES),
        tuple(sorted(documents)),
    )


def _reference(db: sqlite3.Connection, entity: Node, new_name: str) -> EntityRef:
    """Refer to an entity by the part that gives it its name, in the most detailed document."""
    rows = _profiles_of(db, entity)
    parts = sorted(
        {h.found for h in rows}, key=lambda n: (n.id != entity.id, fullness(n.name), n.id)
    )
    own = [each for each in rows if each.found == parts[0]]
    return _placed(db, own, [node.name for node in parts], new_name)


def _placed(
    db: sqlite3.Connection, own: list[ProfileRow], names: list[str], new_name: str = ""
) -> EntityRef:
    own = [each for each in own if each.found == own[0].found]
    telling = sorted(
        own, key=lambda each: (each.profile.name != names[0], _most_detailed_first(each))
    )
    reference = _described(own, names)
    is_surname = reference.type == "Person" and " " not in folded(reference.name)
    if is_surname and _is_part_of(reference.name, new_name) and not _ties(h.profile for h in own):
        # Those that nothing is known of gather in one entity, so later ones may be anybody.
        documents = tuple(sorted({document for _, document in _mentions(db, own)}))
        return replace(reference, documents=documents, pinned=True)
    only = is_surname or compatible_entities(db, reference) != {own[0].found}
    count = _MAX_ANCHORS if only else 1
    anchors = [name for each in telling[:count] for _, name in _mentions(db, [each], count)]
    return replace(reference, documents=tuple(dict.fromkeys(anchors))[:count], only=only)


def _end(db: sqlite3.Connection, fact: Fact, entity: Node) -> EntityRef:
    if entity.type in UNNAMED:
        return EntityRef(entity.name, type=entity.type)
    ends = profiles.at_ends_of(db, fact.id)
    rows = _profiles_of(db, entity)
    stating = [each for each in rows if each.id in ends]
    names = [each.found.name for each in stating] + [each.profile.name for each in stating]
    own = [each for each in rows if each.found == stating[0].found]
    reference = _described(own, sorted(names, key=fullness), limit=MAX_CITED)
    return replace(
        reference, only=not compatible_entities(db, reference) <= {each.found for each in rows}
    )


def _described(own: list[ProfileRow], names: Iterable[str], limit: int = _MAX_NAMES) -> EntityRef:
    ((found, traits),) = traits_by_entity(own).items()
    name, *also = dict.fromkeys(names)
    return EntityRef(
        name,
        tuple(also[: limit - 1]),
        found.type,
        born=traits.year("born"),
        died=traits.year("died"),
        title=str(traits.single.get("title", "")),
        occupations=tuple(sorted(traits.occupations)),
        country=traits.country,
        apart=tuple(own[0].profile.apart.split()),
    )


def _most_detailed_first(row: ProfileRow) -> tuple[bool, bool, int, str]:
    """A sort key. A profile with few details is the first to be lost to a namesake."""
    p = row.profile
    return not (p.born or p.died or p.legal_form), not p.occupations, -len(p.ties), row.id


def _profiles_of(db: sqlite3.Connection, entity: Node) -> list[ProfileRow]:
    if entity.type in UNNAMED:
        what = "a date" if entity.type == "Time" else "a phrase of one document"
        raise KgbuildError(f'"{entity.name}" is {what}, not a name; its facts can be rejected')
    return profiles.of_entity(db, entity.id)


def _mentions(
    db: sqlite3.Connection, rows: list[ProfileRow], limit: int = -1
) -> list[tuple[ProfileRow, str]]:
    by_id = {each.id: each for each in rows}
    return [(by_id[i], document) for i, document in profiles.documents(db, by_id, limit)]


def _called(
    db: sqlite3.Connection, entity: Node, rows: list[ProfileRow], alias: str
) -> list[ProfileRow]:
    """The profiles that have the alias as their fullest name."""
    for name in (alias, split_title(alias)[1]):
        if found := [each for each in rows if is_spelt(each.profile, name)]:
            return found
    if profiles.called(db, alias) & {each.id for each in rows}:
        raise KgbuildError(
            f'"{alias}" only stands beside a fuller name of {entity.name}, and a document is not'
            " divided; split off whole documents, or reject the facts that are wrong"
        )
    names = ", ".join(sorted({each.profile.name for each in rows}))
    raise KgbuildError(f'{entity.name} is not called "{alias}" in any document, but {names}')


def _is_its_own(db: sqlite3.Connection, name: str, rows: list[ProfileRow]) -> bool:
    """Whether a name can be set apart wherever it stands, without touching anybody else."""
    if rows[0].found.type == "Person" and " " not in folded(name):
        return False
    parts = {each.found for each in rows}
    return all(each.found in parts for each in profiles_spelt(db, name))


def _ties(own: Iterable[Profile]) -> set[str]:
    return {tie for profile in own for tie in profile.ties}


def _is_part_of(short: str, full: str) -> bool:
    return set(folded(short).split()) < set(folded(full).split())
