"""Turn what the user points at in today's graph into a rule that outlasts it."""

import sqlite3
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from kgbuild.corrections.rules import Merge, Part, Reference, Rename, Split, Verdict, text_id
from kgbuild.errors import KgbuildError
from kgbuild.identity.cleaning import split_title
from kgbuild.identity.matching import is_spelt
from kgbuild.identity.profiles import UNNAMED, Profile, stored_profile
from kgbuild.identity.spelling import folded, fullness
from kgbuild.identity.stated import DATES
from kgbuild.store.bearers import (
    FOUND,
    WITH_FOUND,
    Bearer,
    bearing,
    fitting,
    spelt,
    traits_by_entity,
)
from kgbuild.store.sql import LISTED, listing
from kgbuild.store.verdicts import occasion, statements_of
from kgbuild.types.graph import Fact, Node

_MAX_NAMES = 4
_MAX_ANCHORS = 5  # documents that stand in for a name which is not enough
MAX_CITED = 20  # documents of a verdict


class _Held(NamedTuple):
    """One of an entity's profiles."""

    id: str
    profile: Profile
    found: Node


def merge(db: sqlite3.Connection, kept: Node, other: Node) -> Merge:
    if _is_part_of(kept.name, other.name):
        kept, other = other, kept
    return Merge(_reference(db, kept, other.name), _reference(db, other, kept.name))


def affirmed(db: sqlite3.Connection, entity: Node, name: str, other: str) -> Merge:
    """Two names that the identity rules have joined, so that they stay joined."""
    held = _held(db, entity)
    kept, joined = ([h for h in held if is_spelt(h.profile, each)] for each in (name, other))
    if not (kept and joined) or kept == joined:
        raise KgbuildError(f"both names are those of {entity.name} already")
    if _is_part_of(name, other):
        kept, joined = joined, kept
    return Merge(*(_placed(db, own, [own[0].profile.name]) for own in (kept, joined)))


def rename(db: sqlite3.Connection, entity: Node, name: str) -> Rename:
    reference = _reference(db, entity, name)
    if not (name := " ".join(name.split())) or not name.replace(" ", "").isprintable():
        raise KgbuildError("the new name must be printable text")
    if db.execute(
        """SELECT 1 FROM names n CROSS JOIN profiles p ON p.id = n.profile
            CROSS JOIN entities e ON e.id = p.entity
        WHERE n.folded = ? AND e.name = ? AND e.type = ? AND e.id != ?""",
        (folded(name), name, entity.type, entity.id),
    ).fetchone():
        raise KgbuildError(
            f'the graph has another "{name}"; merge the two, or give a name that tells them apart'
        )
    own = {each.found for each in _held(db, entity)}
    return Rename(reference, name, only=any(each.found not in own for each in spelt(db, name)))


def split(
    db: sqlite3.Connection, entity: Node, documents: Sequence[str], aliases: Sequence[str]
) -> Split:
    held = _held(db, entity)
    named = [each for alias in aliases for each in _called(db, entity, held, alias)] or held
    mentions = _mentions(db, named)
    if documents:
        mentions = [(each, document) for each, document in mentions if document in documents]
    if not mentions:
        what = " or ".join(aliases) or entity.name
        raise KgbuildError(f"{what} is not mentioned in {documents[0]}")
    taken = {(each.id, document) for each, document in mentions}
    left = [(each, name) for each, name in _mentions(db, held) if (each.id, name) not in taken]
    if not left:
        raise KgbuildError(f"that is every mention of {entity.name}; leave some to split it from")
    profiles = {each.profile for each, _ in mentions}
    names = tuple(sorted({profile.name for profile in profiles}, key=fullness))
    if not documents and all(_is_its_own(db, name, held) for name in names):
        return Split(entity.name, Part(names, entity.type))
    ties = _ties(profiles) - _ties(each.profile for each, _ in left)
    # Somebody else of that name may have the same employer.
    others = (each for name in names for each in bearing(db, name))
    ties -= _ties(each.profile for each in others if each.found not in {h.found for h in held})
    where = tuple(sorted({document for _, document in mentions}))
    texts = _texts(db, where) - _texts(db, {name for _, name in left}.difference(where))
    part = Part(names, entity.type, where, tuple(sorted(ties)), tuple(sorted(texts)))
    return Split(entity.name, part)


def composition(db: sqlite3.Connection, entity: Node) -> tuple[list[str], list[str]]:
    """The names and the documents that an entity can be split by."""
    held = _held(db, entity)
    names = sorted({each.profile.name for each in held}, key=fullness)
    return names, [*dict.fromkeys(document for _, document in _mentions(db, held))]


def verdict(db: sqlite3.Connection, kind: Literal["reject", "confirm"], fact: Fact) -> Verdict:
    stated, status = statements_of(db, fact.id), fact.status
    (periods,) = db.execute(
        "SELECT count(DISTINCT fact) FROM statements WHERE fact >= ?1 AND fact < ?1 || '.'",
        (fact.id.partition("-")[0],),
    ).fetchone()
    document, when = max(stated, key=lambda said: sum(key in DATES for key, _ in said[1]))
    documents = [*dict.fromkeys((document, *(name for name, _ in stated)))][:MAX_CITED]
    is_whole = kind == "reject" and periods == 1
    return Verdict(
        kind,
        _end(db, fact, fact.subject),
        fact.relation,
        _end(db, fact, fact.object),
        status.negated,
        status.modality,
        status.attributed_to if status.modality else None,
        None if is_whole else when,
        tuple(sorted(documents)),
        tuple(pair for pair in occasion(fact.qualifiers) if is_whole and pair[0] in DATES),
    )


def _reference(db: sqlite3.Connection, entity: Node, new_name: str) -> Reference:
    """It stands on the part that gives the entity its name, in the document that tells most."""
    held = _held(db, entity)
    parts = sorted(
        {h.found for h in held}, key=lambda n: (n.id != entity.id, fullness(n.name), n.id)
    )
    own = [each for each in held if each.found == parts[0]]
    return _placed(db, own, [node.name for node in parts], new_name)


def _placed(
    db: sqlite3.Connection, own: list[_Held], names: list[str], new_name: str = ""
) -> Reference:
    own = [each for each in own if each.found == own[0].found]
    telling = sorted(own, key=lambda each: (each.profile.name != names[0], _silence(each)))
    reference = _described(own, names)
    is_surname = reference.type == "Person" and " " not in folded(reference.name)
    if is_surname and _is_part_of(reference.name, new_name) and not _ties(h.profile for h in own):
        # Those that nothing is known of gather in one entity, so later ones may be anybody.
        documents = tuple(sorted({document for _, document in _mentions(db, own)}))
        return replace(reference, documents=documents, pinned=True)
    only = is_surname or fitting(db, reference) != {own[0].found}
    count = _MAX_ANCHORS if only else 1
    anchors = [name for each in telling[:count] for _, name in _mentions(db, [each], count)]
    return replace(reference, documents=tuple(dict.fromkeys(anchors))[:count], only=only)


def _end(db: sqlite3.Connection, fact: Fact, entity: Node) -> Reference:
    if entity.type in UNNAMED:
        return Reference((entity.name,), entity.type)
    query = "SELECT subject, object FROM statements WHERE fact = ?"
    ends = {end for row in db.execute(query, (fact.id,)) for end in row}
    held = _held(db, entity)
    stating = [each for each in held if each.id in ends]
    names = [each.found.name for each in stating] + [each.profile.name for each in stating]
    own = [each for each in held if each.found == stating[0].found]
    reference = _described(own, sorted(names, key=fullness), limit=MAX_CITED)
    return replace(reference, only=not fitting(db, reference) <= {each.found for each in held})


def _described(own: list[_Held], names: Iterable[str], limit: int = _MAX_NAMES) -> Reference:
    ((found, traits),) = traits_by_entity(Bearer(h.profile, h.found) for h in own).items()
    return Reference(
        tuple(dict.fromkeys(names))[:limit],
        found.type,
        born=traits.born,
        died=traits.died,
        title=traits.title,
        occupations=tuple(sorted(traits.occupations)),
        country=traits.country,
        apart=tuple(own[0].profile.apart.split()),
    )


def _silence(held: _Held) -> tuple[bool, bool, int, str]:
    """A mention that tells little is the first to go to a namesake."""
    p = held.profile
    return not (p.born or p.died or p.legal_form), not p.occupations, -len(p.ties), held.id


def _held(db: sqlite3.Connection, entity: Node) -> list[_Held]:
    if entity.type in UNNAMED:
        what = "a date" if entity.type == "Time" else "a phrase of one document"
        raise KgbuildError(f'"{entity.name}" is {what}, not a name; its facts can be rejected')
    rows = db.execute(
        f"""SELECT p.id, p.profile, {FOUND} FROM profiles p {WITH_FOUND}
        WHERE p.entity = ? AND p.documents ORDER BY p.id""",
        (entity.id,),
    )
    return [_Held(key, stored_profile(text), Node(*found)) for key, text, *found in rows]


def _mentions(
    db: sqlite3.Connection, held: list[_Held], limit: int = -1
) -> list[tuple[_Held, str]]:
    by_id = {each.id: each for each in held}
    rows = db.execute(
        f"""SELECT profile, name FROM referents CROSS JOIN documents ON key = document
        WHERE profile IN {LISTED} ORDER BY name LIMIT ?""",
        (listing(by_id), limit),
    )
    return [(by_id[profile], document) for profile, document in rows]


def _texts(db: sqlite3.Connection, documents: Iterable[str]) -> set[str]:
    query = f"SELECT text FROM documents CROSS JOIN texts ON document = key WHERE name IN {LISTED}"
    return {text_id(text) for (text,) in db.execute(query, (listing(documents),))}


def _called(db: sqlite3.Connection, entity: Node, held: list[_Held], alias: str) -> list[_Held]:
    """The profiles that have the alias as their fullest name."""
    for name in (alias, split_title(alias)[1]):
        if found := [each for each in held if is_spelt(each.profile, name)]:
            return found
    query = f"SELECT 1 FROM names WHERE folded = ? AND profile IN {LISTED}"
    if db.execute(query, (folded(alias), listing(each.id for each in held))).fetchone():
        raise KgbuildError(
            f'"{alias}" only stands beside a fuller name of {entity.name}, and a document is not'
            " divided; split off whole documents, or reject the facts that are wrong"
        )
    names = ", ".join(sorted({each.profile.name for each in held}))
    raise KgbuildError(f'{entity.name} is not called "{alias}" in any document, but {names}')


def _is_its_own(db: sqlite3.Connection, name: str, held: list[_Held]) -> bool:
    """Whether a name can be set apart wherever it stands, without touching anybody else."""
    if held[0].found.type == "Person" and " " not in folded(name):
        return False
    parts = {each.found for each in held}
    return all(each.found in parts for each in spelt(db, name))


def _ties(profiles: Iterable[Profile]) -> set[str]:
    return {tie for profile in profiles for tie in profile.ties}


def _is_part_of(short: str, full: str) -> bool:
    return set(folded(short).split()) < set(folded(full).split())
