"""The kinds of correction. Each holds names, relations and documents, and no id or offset.

The fields, in their order, are the keys of a correction's JSON, whose hash is its id.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields, replace
from typing import Any, TypeAlias, TypeVar

from kgbuild.identity.ids import content_id
from kgbuild.identity.profiles import UNNAMED
from kgbuild.types.graph import EntityType

Pairs: TypeAlias = tuple[tuple[str, str], ...]
_Changes: TypeAlias = Mapping[str, Callable[[Any], object]]  # by field

VERDICTS = ("reject", "confirm")
_REDACTED = re.compile("#[0-9a-f]{20}")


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


@dataclass(frozen=True, slots=True)
class Split:
    """Sets some mentions apart from others with the same names."""

    name: str  # of the entity that they leave
    names: tuple[str, ...] = ()
    type: EntityType | None = None
    documents: tuple[str, ...] = ()  # with none, the names are set apart wherever they stand
    ties: tuple[str, ...] = ()  # which bring other documents' mentions along
    texts: tuple[str, ...] = ()  # hashes, by which the documents are known under other names


@dataclass(frozen=True, slots=True)
class Merge:
    kept: EntityRef  # gives the name and the type
    other: EntityRef


@dataclass(frozen=True, slots=True)
class Rename:
    entity: EntityRef
    to: str
    only: bool = False  # documents already gave the new name to another, who is not meant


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

    @property
    def ends(self) -> tuple[EntityRef, EntityRef]:
        at = self.documents
        return replace(self.subject, documents=at), replace(self.object, documents=at)


class Reject(Verdict):
    """Hides a fact."""


class Confirm(Verdict):
    """Gives a fact confidence 1."""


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
    """A correction that takes a false alarm off `review`."""

    doubt: str  # its kind
    about: tuple[str, ...]


Rule: TypeAlias = Merge | Split | Rename | Reject | Confirm | Dismiss | Known
Shape = TypeVar("Shape", bound=Rule | EntityRef)


@dataclass(frozen=True, slots=True)
class Correction:
    id: str
    kind: str  # "merge", "split", "rename", "reject", "confirm" or "dismiss"
    description: str
    documents: tuple[str, ...]  # that it refers to
    # "applied"; "dormant" while it matches nothing; or "overruled" by another correction
    state: str


def kind_of(rule: Rule) -> str:
    return type(rule).__name__.lower()


def references(rule: Rule) -> tuple[EntityRef, ...]:
    if isinstance(rule, Merge):
        return rule.kept, rule.other
    if isinstance(rule, Verdict):
        return rule.ends
    return (rule.entity,) if isinstance(rule, Rename) else ()


def splits_of(rule: Rule) -> list[Split]:
    """What a rule sets apart. A pinned name is split from the same name in other documents."""
    if isinstance(rule, Split):
        return [rule]
    return [Split(r.name, r.names, r.type, r.documents) for r in references(rule) if r.pinned]


def documents_of(rule: Rule) -> tuple[str, ...]:
    if isinstance(rule, Split):
        return rule.documents
    if isinstance(rule, Known):
        return (rule.document,) if rule.document else ()
    return tuple(sorted({name for each in references(rule) for name in each.documents}))


def names_of(rule: Rule) -> list[str]:
    """The names by which a rule looks for entities."""
    if isinstance(rule, Known):
        return [rule.name, *rule.aliases]
    if isinstance(rule, Split):
        return [*rule.names]
    names = [name for each in references(rule) if each.is_named for name in each.names]
    return [*names, rule.to] if isinstance(rule, Rename) else names


def text_id(text: str) -> str:
    return content_id("text", text)[:12]


def redact(words: str) -> str:
    """The hash that stands for words which have left the graph, until they come back."""
    # The salt is part of every correction's id, and so of the files that users share.
    return words if is_redacted(words) else f"#{content_id('sealed', words)}"


def is_redacted(words: str) -> bool:
    return bool(_REDACTED.fullmatch(words))


def reworded(rule: Rule, change: Callable[[str], str]) -> Rule:
    """The rule with a change to each name or phrase that it has taken from documents."""

    def each(words: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(map(change, words))

    changes: _Changes = {
        **dict.fromkeys(("name", "speaker"), change),
        **dict.fromkeys(("also", "names", "ties", "about"), each),
        "relation": lambda relation: relation if relation.isupper() else change(relation),
        "when": lambda when: tuple((k, change(v) if k == "place" else v) for k, v in when),
    }
    return rule if isinstance(rule, Known) else _changed(rule, changes, changes)


def relinked(rule: Rule, change: Callable[[str], str]) -> Rule:
    """The rule with a change to each document name and correction id that it refers to."""

    def each(names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(map(change, names))

    def resorted(names: tuple[str, ...]) -> tuple[str, ...]:
        return names if each(names) == names else tuple(sorted(each(names)))

    # A reference's first document is tried first, so their order stays.
    in_references = {"documents": each, "apart": resorted}
    return _changed(rule, {"documents": resorted, "document": change, "about": each}, in_references)


def _changed(shape: Shape, changes: _Changes, in_references: _Changes) -> Shape:
    new: dict[str, Any] = {}
    for field in fields(shape):
        if isinstance(old := getattr(shape, field.name), EntityRef):
            new[field.name] = _changed(old, in_references, {})
        elif old and field.name in changes:
            new[field.name] = changes[field.name](old)
    return replace(shape, **new)


def words_of(rule: Rule) -> set[str]:
    """The names and phrases that a rule has taken from documents."""
    found: dict[str, str] = {}
    reworded(rule, lambda words: found.setdefault(words, words))
    return set(found)


def has_redacted_words(rule: Rule) -> bool:
    return any(map(is_redacted, words_of(rule)))


def describe(rule: Rule) -> str:
    match reworded(rule, lambda words: "[withdrawn]" if is_redacted(words) else words):
        case Merge(kept, other):
            alike = kept.name == other.name
            return f"merge {_placed(other, alike)} into {_placed(kept, alike)}"
        case Split(name, names, _, documents):
            where = f" in {_first(documents)}" if documents else ""
            return f"split {_first(names)}{where} from {name}"
        case Rename(entity, name):
            return f"rename {entity.name} to {name}"
        case Verdict() as verdict:
            doubts = filter(None, ("not" if verdict.negated else None, verdict.modality))
            relation = "".join(f"({doubt}) " for doubt in doubts) + verdict.relation
            when = ", ".join(k if v == "true" else f"{k} {v}" for k, v in verdict.when or ())
            fact = f"{verdict.subject.name} {relation} {verdict.object.name}"
            return f"{kind_of(verdict)} {fact}" + (f" ({when})" if when else "")
        case Dismiss(doubt, about):
            return f"dismiss {doubt}: {', '.join(about)}"
        case Known(name):
            return f"known entity {name}"
    raise AssertionError(rule)


def _placed(reference: EntityRef, is_needed: bool) -> str:
    if reference.documents and (is_needed or reference.pinned):
        return f"{reference.name} in {_first(reference.documents)}"
    return reference.name


def _first(items: tuple[str, ...]) -> str:
    return " and ".join(items) if len(items) < 3 else f"{items[0]} and {len(items) - 1} more"
