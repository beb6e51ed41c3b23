"""The kinds of correction. Each holds names, relations and documents, and no id or offset.

The fields, in their order, are the keys of a correction's JSON, whose hash is its id.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields, replace
from typing import Any, TypeAlias

from kgbuild.identity.ids import ID_LENGTH, content_id
from kgbuild.identity.profiles import UNNAMED
from kgbuild.types.graph import EntityType

Pairs: TypeAlias = tuple[tuple[str, str], ...]
_Changes: TypeAlias = Mapping[str, Callable[[Any], object]]  # by field

NAMINGS = ("merge", "split", "rename", "retype")
ABOUT_FACTS = ("reject", "confirm", "edit", "add")
KINDS = (*NAMINGS, "discard", *ABOUT_FACTS, "dismiss")  # all but the rows of known entities
FLAGS = ("ended", "future")  # the qualifiers that are "true" or absent
REDACTED = re.compile("#[0-9a-f]{20}")


@dataclass(frozen=True, slots=True)
class EntityRef:
    """An entity, by its name in certain documents; failing those, by its name and details."""

    name: str  # the fullest
    also: tuple[str, ...] = ()
    type: EntityType | None = None
    documents: tuple[str, ...] = ()
    # What a namesake would be known by.
    born: int = 0
    died: int = 0
    title: str = ""
    occupations: tuple[str, ...] = ()
    country: str = ""
    only: bool = False  # a namesake would fit too, so only the documents count
    pinned: bool = False  # what is meant is the name in these documents, and not in later ones
    apart: tuple[str, ...] = ()  # the corrections that split it off

    @property
    def names(self) -> tuple[str, ...]:
        return self.name, *self.also

    @property
    def is_named(self) -> bool:
        return self.type not in UNNAMED


@dataclass(frozen=True, slots=True, kw_only=True)
class Naming:
    """A correction that may give its entity a name or a type."""

    to: str = ""
    as_type: EntityType | None = None
    rank: int = 0  # above that of those which it was meant to overrule


@dataclass(frozen=True, slots=True)
class Split(Naming):
    """Sets some mentions apart from others with the same names."""

    name: str  # of the entity that they leave
    names: tuple[str, ...] = ()
    type: EntityType | None = None
    documents: tuple[str, ...] = ()  # with none, the names are set apart wherever they stand
    ties: tuple[str, ...] = ()  # which bring other documents' mentions along
    texts: tuple[str, ...] = ()  # hashes, by which the documents are known under other names
    passages: tuple[str, ...] = ()  # fingerprints; only the mentions in them are set apart
    rest: EntityRef | None = None  # is to keep `name`, which came from the mentions that leave


@dataclass(frozen=True, slots=True)
class Merge(Naming):
    kept: EntityRef  # gives the name and the type, unless the user has chosen others
    other: EntityRef


@dataclass(frozen=True, slots=True)
class Rename(Naming):
    kept: EntityRef
    only: bool = False  # documents already gave the new name to another, who is not meant


@dataclass(frozen=True, slots=True)
class Retype(Naming):
    kept: EntityRef


@dataclass(frozen=True, slots=True)
class Discard:
    """Hides an entity and its facts."""

    entity: EntityRef


@dataclass(frozen=True, slots=True)
class Verdict:
    subject: EntityRef
    relation: str
    object: EntityRef
    negated: bool = False
    modality: str | None = None
    speaker: str | None = None  # of a doubtful claim
    when: Pairs | None = None  # the qualifiers of one period or occasion; None is all of them
    dated: Pairs = ()  # of a fact that had no other period; those wholly outside it are spared
    documents: tuple[str, ...] = ()  # that stated it


class Reject(Verdict):
    """Hides a fact."""


class Confirm(Verdict):
    """Gives a fact confidence 1."""


@dataclass(frozen=True, slots=True)
class Edit(Verdict):
    """Hides a fact, and gives its quotes and what is not changed here to one of the user's own."""

    new_subject: EntityRef | None = None
    new_relation: str = ""
    new_object: EntityRef | None = None
    qualifiers: Pairs = ()
    cleared: tuple[str, ...] = ()  # qualifiers


@dataclass(frozen=True, slots=True)
class Add:
    """A fact of the user's own. It needs no document."""

    subject: EntityRef
    relation: str
    object: EntityRef
    qualifiers: Pairs = ()
    document: str | None = None
    passage: str = ""  # the fingerprint of the words that it cites there


@dataclass(frozen=True, slots=True)
class Known:
    """A row of the user's list of entities."""

    name: str
    type: EntityType | None = None
    aliases: tuple[str, ...] = ()
    identifiers: Pairs = ()
    document: str | None = None  # that names this one, and no namesake


@dataclass(frozen=True, slots=True)
class Dismiss:
    """Takes a false alarm off `review`."""

    doubt: str  # its kind
    about: tuple[str, ...]
    documents: tuple[str, ...] = ()  # if it holds for these alone


Rule: TypeAlias = (
    Merge | Split | Rename | Retype | Discard | Reject | Confirm | Edit | Add | Dismiss | Known
)


def kind_of(rule: Rule) -> str:
    return type(rule).__name__.lower()


def references(rule: Rule | Verdict) -> dict[str, EntityRef]:
    """A rule's references by their slots. A verdict's ends are looked for in its documents."""
    values = ((field.name, getattr(rule, field.name)) for field in fields(rule))
    found = {slot: value for slot, value in values if isinstance(value, EntityRef)}
    for end in ("subject", "object"):
        if isinstance(rule, Verdict):
            found[end] = replace(found[end], documents=rule.documents)
    return found


def splits_of(rule: Rule) -> list[Split]:
    """What a rule sets apart. A pinned name is split from the same name in other documents."""
    pinned = (each for each in references(rule).values() if each.pinned)
    parts = [Split(each.name, each.names, each.type, each.documents) for each in pinned]
    return [rule] if isinstance(rule, Split) else parts


def documents_of(rule: Rule) -> tuple[str, ...]:
    """The documents that a rule is about, and then those by which it knows its entities."""
    own = getattr(rule, "documents", None) or (getattr(rule, "document", None),)
    others = sorted(name for each in references(rule).values() for name in each.documents)
    return tuple(dict.fromkeys(filter(None, (*own, *others))))


def names_of(rule: Rule) -> list[str]:
    """The names by which a rule looks for entities."""
    if isinstance(rule, Known):
        return [rule.name, *rule.aliases]
    names = [name for each in references(rule).values() if each.is_named for name in each.names]
    return [*filter(None, (*names, *getattr(rule, "names", ()), getattr(rule, "to", "")))]


def own_fact(correction: str) -> str:
    """The id of the fact that an addition or an edit makes."""
    return correction.ljust(ID_LENGTH, "0")


def text_id(text: str) -> str:
    return content_id("text", text)[:12]


def fingerprint(words: str) -> str:
    """What some words are found again by, so that no correction keeps a copy of them."""
    return f"{words[0]}{len(words)}:{text_id(words)}"


def locate(wanted: str, text: str) -> tuple[int, int] | None:
    """The first place in a text with this fingerprint."""
    length = int(wanted[1:].partition(":")[0])
    spans = ((at.start(), at.start() + length) for at in re.finditer(re.escape(wanted[0]), text))
    return next((span for span in spans if fingerprint(text[slice(*span)]) == wanted), None)


def redact(words: str) -> str:
    """The hash that stands for words which have left the graph, until they come back."""
    # The salt is part of every correction's id, and so of the files that users share.
    return words if REDACTED.fullmatch(words) else f"#{content_id('sealed', words)}"


def reworded(rule: Rule, change: Callable[[str], str]) -> Rule:
    """The rule with a change to each name or phrase that it has taken from documents."""

    def each(words: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(map(change, words))

    changes: _Changes = {
        **dict.fromkeys(("name", "speaker"), change),
        **dict.fromkeys(("also", "names", "ties", "about"), each),
        **dict.fromkeys(("new_subject", "new_object"), lambda given: given),
        "relation": lambda relation: relation if relation.isupper() else change(relation),
        "when": lambda when: tuple((k, change(v) if k == "place" else v) for k, v in when),
    }
    changed: Rule = rule if isinstance(rule, Known | Add) else _changed(rule, changes, changes)
    return changed


def relinked(rule: Rule, change: Callable[[str], str]) -> Rule:
    """The rule with a change to each document name and correction id that it refers to."""

    def each(names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(map(change, names))

    def resorted(names: tuple[str, ...]) -> tuple[str, ...]:
        return names if each(names) == names else tuple(sorted(each(names)))

    # A reference's first document is tried first, so their order stays.
    own: _Changes = {"documents": resorted, "document": change, "about": each}
    changed: Rule = _changed(rule, own, {"documents": each, "apart": resorted})
    return changed


def _changed(shape: Any, changes: _Changes, in_references: _Changes) -> Any:
    new: dict[str, Any] = {}
    for field in fields(shape):
        if (old := getattr(shape, field.name)) and field.name in changes:
            new[field.name] = changes[field.name](old)
        elif isinstance(old, EntityRef):
            new[field.name] = _changed(old, in_references, {})
    return replace(shape, **new)


def words_of(rule: Rule) -> set[str]:
    """The names and phrases that a rule has taken from documents."""
    found: dict[str, str] = {}
    reworded(rule, lambda words: found.setdefault(words, words))
    return set(found)


def has_redacted_words(rule: Rule) -> bool:
    return any(map(REDACTED.fullmatch, words_of(rule)))
