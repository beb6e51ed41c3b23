"""Build a correction of entities, in terms that still hold when their ids change."""

import re
import sqlite3
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, replace
from unicodedata import category, normalize

from kgbuild.corrections import model, references, stored
from kgbuild.corrections.model import EntityRef, Merge, Naming, Rename, Split, text_id
from kgbuild.corrections.references import ProfileRow, compatible_entities, profiles_named
from kgbuild.errors import KgbuildError, NameLookupError, listed
from kgbuild.identity.cleaning import split_title
from kgbuild.identity.matching import is_spelt
from kgbuild.identity.profiles import UNNAMED
from kgbuild.identity.spelling import folded, fullness
from kgbuild.store import Store, StoreWriter, mentions, sentences
from kgbuild.store.sql import column, exists
from kgbuild.types.graph import Entity, EntityType, Node

_MAX_NAMES = 4
_MAX_ANCHORS = 5  # documents that stand in for a name which is not enough
_LONGEST_NAME = 200


@dataclass(frozen=True, slots=True)
class MergePreview:
    name: str  # of the result, like the type
    type: EntityType
    kept: Entity
    other: Entity  # whose aliases and documents come along
    facts: int  # that come along
    warning: str | None


def preview(
    store: Store, one: Node, other: Node, name: str | None, kind: str | None
) -> MergePreview:
    if one == other:
        raise KgbuildError(f"both names are those of {one.name} already")
    by_id = {each.id: each for each in store.entities(map(_named, (one, other)))}
    pair, name = [by_id[one.id], by_id[other.id]], printable(name)
    words, others = (set(folded(each.name).split()) for each in pair)
    if words <= others or others <= words:
        # A person has the full name. A thing's longer one may be a misreading.
        is_person = one.type == other.type == "Person"
        pair.sort(key=lambda each: (0 if is_person else -len(each.documents), fullness(each.name)))
    kept, merged = sorted(pair, key=lambda each: each.name != name)
    # The recogniser calls an Object whatever it cannot place.
    surest = merged if kept.type == "Object" else kept
    unlike = f"The types differ: {one.name} is {one.type}, and {other.name} is {other.type}."
    query = "SELECT count(*) FROM facts WHERE subject = ?1 OR object = ?1"
    (facts,) = column(store.db, query, merged.id)
    result = name or kept.name, named_type(store, kind) or surest.type
    return MergePreview(*result, kept, merged, facts, unlike if one.type != other.type else None)


def merge(db: sqlite3.Connection, plan: MergePreview) -> Merge:
    kept, other = plan.kept, plan.other
    # A name or a type that the user gave the other would prevail over those from documents.
    is_contested = rank(db, [other]) or stored.about(db, other.id, "known")
    to = plan.name if is_contested or plan.name != kept.name else ""
    kind = plan.type if is_contested or plan.type != kept.type else None
    pair = reference(db, kept, other.name), reference(db, other, kept.name)
    return Merge(*pair, to=to, as_type=kind, rank=rank(db, (kept, other)) if to or kind else 0)


def affirmed(db: sqlite3.Connection, entity: Node, name: str, other: str) -> Merge:
    """A merge of two names that are one entity already, so that they stay joined."""
    rows = profiles_of(db, entity)
    kept, joined = ([h for h in rows if is_spelt(h.profile, each)] for each in (name, other))
    if not (kept and joined) or kept == joined:
        raise KgbuildError(f"both names are those of {entity.name} already")
    if _is_part_of(name, other):
        kept, joined = joined, kept
    return Merge(*(_placed(db, own, [own[0].profile.name]) for own in (kept, joined)))


def rename(db: sqlite3.Connection, entity: Node, name: str, replaced: Container[str]) -> Rename:
    renamed, name = reference(db, entity, name), printable(name)
    query = """SELECT 1 FROM names n CROSS JOIN profiles p ON p.id = n.profile
            CROSS JOIN entities e ON e.id = p.entity
        WHERE n.folded = ? AND e.name = ? AND e.type = ? AND e.id != ?"""
    if exists(db, query, folded(name), name, entity.type, entity.id):
        raise KgbuildError(
            f'the graph has another "{name}"; merge the two, or give a name that tells them apart'
        )
    only = _has_other_bearers(db, name, profiles_of(db, entity))
    return Rename(renamed, only, to=name, rank=rank(db, [entity], replaced))


def rank(db: sqlite3.Connection, entities: Iterable[Node], replaced: Container[str] = ()) -> int:
    """A rank above that of each name and type that the user has given these entities."""
    rules = (pair for e in entities for pair in stored.about(db, e.id, *model.NAMINGS).items())
    given = (rule for i, rule in rules if i not in replaced and isinstance(rule, Naming))
    return max((rule.rank + 1 for rule in given if rule.to or rule.as_type), default=0)


def printable(text: str | None) -> str:
    """What the user has typed, in one line. Joiners and direction marks belong to some scripts."""
    line = normalize("NFC", " ".join((text or "").split()))
    kinds = {category(character) for character in line}
    if text is not None and (kinds <= {"Cf"} or kinds & {"Cc", "Cs"} or line[_LONGEST_NAME:]):
        raise KgbuildError(f"{text[:40]!r} must be printable, and {_LONGEST_NAME} letters at most")
    return line


def named_type(store: Store, given: str | None) -> EntityType | None:
    if (kind := None if given is None else store.type_named(given)) in UNNAMED:
        raise KgbuildError(f"a name cannot be a {kind}; `kgbuild discard` takes out a false name")
    return kind


def find_in(store: StoreWriter, name: str, words: Sequence[str]) -> Node:
    """Find an entity by name. If the name is ambiguous, the documents tell which is meant."""
    try:
        return store.find(name)
    except NameLookupError as error:
        namesakes = store.entities(each.id for each in error.candidates if error.ambiguous)
        meant = [
            each
            for each in namesakes
            if all({*documents_meant(store, w, each.documents)} & {*each.documents} for w in words)
        ]
        if len(meant) != 1:
            raise
        return store.find(meant[0].id)


def documents_meant(store: StoreWriter, word: str, among: Iterable[str]) -> list[str]:
    """The documents that a word means: a listed name, a path, or the end of exactly one name."""
    ending = {name for name in among if name.endswith((f"/{word}", f"#{word}"))}
    found = [word] if store.version_of(word) else store.names_for(word)
    return found or ([*ending] if len(ending) == 1 else [])


def quoted(words: str, text: str) -> re.Match[str] | None:
    """The first place where a text has these words, however its lines are broken."""
    pattern = r"\s+".join(map(re.escape, normalize("NFC", words).split()))
    return re.search(pattern, text) if pattern else None


def split(
    store: StoreWriter, entity: Node, words: list[str], aliases: list[str], quotes: list[str]
) -> Split:
    db, rows = store.db, profiles_of(store.db, entity)
    every = _mentions(db, rows)
    documents, aliases = _told_apart(store, every, words, aliases, quotes)
    named = {each.id for alias in aliases for each in _called(db, entity, rows, alias)}
    moved = [(row, name) for row, name in every if row.id in named or not aliases]
    if not (moved := [(row, name) for row, name in moved if name in documents or not documents]):
        what = " or ".join(aliases) or entity.name
        raise KgbuildError(f"{what} is not mentioned in {min(documents)}")
    names = tuple(sorted({row.profile.name for row, _ in moved}, key=fullness))
    where = tuple(sorted({name for _, name in moved}))
    if quotes and (passages := _passages(store, entity, where, quotes)):
        return Split(entity.name, names, entity.type, where, passages=passages)
    taken = {(row.id, name) for row, name in moved}
    if not (left := [(row, name) for row, name in every if (row.id, name) not in taken]):
        raise KgbuildError(f"that is every mention of {entity.name}; leave some to split it from")
    rule, staying = Split(entity.name, names, entity.type), [*{r.id: r for r, _ in left}.values()]
    is_leaving = entity.name in {*names} - {row.profile.name for row in staying}
    if is_leaving and folded(entity.name) not in map(folded, aliases):
        rule = replace(rule, rest=_placed(db, staying, [staying[0].profile.name]))
    is_surname = entity.type == "Person" and any(" " not in folded(name) for name in names)
    if not (documents or is_surname or any(_has_other_bearers(db, n, rows) for n in names)):
        return rule  # the names are set apart wherever they stand
    # Somebody else of that name may have the same employer.
    parts = {row.found for row in rows}
    staying += (row for name in names for row in profiles_named(db, name) if row.found not in parts)
    ties = _ties(row for row, _ in moved) - _ties(staying)
    texts = set(map(text_id, mentions.texts_of(db, where)))
    texts -= set(map(text_id, mentions.texts_of(db, {name for _, name in left}.difference(where))))
    return replace(rule, documents=where, ties=tuple(sorted(ties)), texts=tuple(sorted(texts)))


def _told_apart(
    store: StoreWriter,
    every: list[tuple[ProfileRow, str]],
    words: list[str],
    aliases: list[str],
    quotes: list[str],
) -> tuple[set[str], list[str]]:
    """The documents and the aliases that are meant. A word that is no document may be an alias."""
    names = sorted({row.profile.name for row, _ in every}, key=fullness)
    mentioning = [*dict.fromkeys(name for _, name in every)]
    choices = f"It is called {listed(names, 8)}, in {listed(mentioning, 8)}"
    documents = set(mentioning if quotes and not words and len(mentioning) == 1 else ())
    for word in words:
        if found := documents_meant(store, word, mentioning):
            documents.update(found)
        elif folded(word) in map(folded, names):
            aliases = [*aliases, word]
        else:
            raise KgbuildError(f"{store.path} has no document {word}. {choices}")
    if not (documents or aliases) or (quotes and len(documents) != 1):
        which = "one document has the quotes" if quotes else "documents or aliases are another's"
        raise KgbuildError(f"say which {which}. {choices}")
    return documents, aliases


def _passages(
    store: Store, entity: Node, where: tuple[str, ...], quotes: list[str]
) -> tuple[str, ...]:
    """The fingerprints of the sentences with these words, unless they hold every mention."""
    (text,) = mentions.texts_of(store.db, where)
    places = [each for each in mentions.of_entity(store.db, entity.id) if each.document in where]
    spans = set()
    for words in quotes:
        if not (places and (at := quoted(words, text))):
            raise KgbuildError(f'{where[0]} does not have the words "{words}"')
        ends = (at.start(), at.end() - 1)
        (first,), (last,) = (sentences.up_to(store.db, places[0].key, end, 1) for end in ends)
        if not any(first.start <= each.start < last.end for each in places):
            raise KgbuildError(f'the sentence with "{words}" does not mention {entity.name}')
        spans.add((first.start, last.end))
    is_whole = all(any(start <= each.start < end for start, end in spans) for each in places)
    return () if is_whole else tuple(model.fingerprint(text[a:b]) for a, b in sorted(spans))


def reference(db: sqlite3.Connection, entity: Node, new_name: str = "") -> EntityRef:
    """Refer to an entity by the part that gives it its name, in the most detailed document."""
    rows = profiles_of(db, entity)
    rows.sort(key=lambda row: (row.found.id != entity.id, fullness(row.found.name), row.found.id))
    return _placed(db, rows, [row.found.name for row in rows], new_name)


def _placed(
    db: sqlite3.Connection, own: list[ProfileRow], names: list[str], new_name: str = ""
) -> EntityRef:
    def most_detailed_first(row: ProfileRow) -> tuple[bool, bool, bool, int, str]:
        p = row.profile  # one with few details is the first to be lost to a namesake
        is_bare = not (p.born or p.died or p.legal_form)
        return p.name != names[0], is_bare, not p.occupations, -len(p.ties), row.id

    own = [each for each in own if each.found == own[0].found]
    found = with_traits(own, names)
    is_surname = found.type == "Person" and " " not in folded(found.name)
    if is_surname and _is_part_of(found.name, new_name) and not _ties(own):
        # Those that nothing is known of gather in one entity, so later ones may be anybody.
        documents = tuple(sorted({document for _, document in _mentions(db, own)}))
        return replace(found, documents=documents, pinned=True)
    only = is_surname or compatible_entities(db, found) != {own[0].found}
    count = _MAX_ANCHORS if only else 1
    telling = sorted(own, key=most_detailed_first)[:count]
    anchors = [name for each in telling for _, name in _mentions(db, [each], count)]
    return replace(found, documents=tuple(dict.fromkeys(anchors))[:count], only=only)


def with_traits(own: list[ProfileRow], names: Iterable[str], limit: int = _MAX_NAMES) -> EntityRef:
    """Refer to the profiles of one found entity by these names, and what tells it from others."""
    ((found, traits),) = references.traits_by_entity(own).items()
    name, *also = dict.fromkeys(names)
    life = traits.year("born"), traits.year("died"), str(traits.single.get("title", ""))
    details = *life, tuple(sorted(traits.occupations)), traits.country
    apart = tuple(own[0].profile.apart.split())
    return EntityRef(name, tuple(also[: limit - 1]), found.type, (), *details, apart=apart)


def profiles_of(db: sqlite3.Connection, entity: Node) -> list[ProfileRow]:
    if not (rows := references.of_entity(db, _named(entity))):
        raise KgbuildError(f"only facts that you added name {entity.name}; edit or undo those")
    return rows


def _named(entity: Node) -> str:
    """The id of an entity, which must have a name."""
    if entity.type in UNNAMED:
        what = "a date" if entity.type == "Time" else "a phrase of one document"
        raise KgbuildError(f'"{entity.name}" is {what}, not a name; its facts can be rejected')
    return entity.id


def _mentions(
    db: sqlite3.Connection, rows: list[ProfileRow], limit: int = -1
) -> list[tuple[ProfileRow, str]]:
    by_id = {each.id: each for each in rows}
    return [(by_id[i], document) for i, document in references.documents_with(db, by_id, limit)]


def _called(
    db: sqlite3.Connection, entity: Node, rows: list[ProfileRow], alias: str
) -> list[ProfileRow]:
    """The profiles that have the alias as their fullest name."""
    for name in (alias, split_title(alias)[1]):
        if found := [each for each in rows if is_spelt(each.profile, name)]:
            return found
    names = ", ".join(sorted({each.profile.name for each in rows}))
    raise KgbuildError(
        f'no document calls {entity.name} only "{alias}", but {names}; --quote divides a document'
    )


def _has_other_bearers(db: sqlite3.Connection, name: str, rows: list[ProfileRow]) -> bool:
    bearers = {each.found for each in profiles_named(db, name) if is_spelt(each.profile, name)}
    return not bearers <= {each.found for each in rows}


def _ties(rows: Iterable[ProfileRow]) -> set[str]:
    return {tie for row in rows for tie in row.profile.ties}


def _is_part_of(short: str, full: str) -> bool:
    return set(folded(short).split()) < set(folded(full).split())
