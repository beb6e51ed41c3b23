"""The kinds of correction. Each holds names, relations and documents, and no id or offset."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from kgbuild.identity.ids import content_id
from kgbuild.identity.profiles import UNNAMED
from kgbuild.types.graph import EntityType

Pairs: TypeAlias = tuple[tuple[str, str], ...]

VERDICTS = ("reject", "confirm")
_REDACTED = re.compile("#[0-9a-f]{20}")


@dataclass(frozen=True, slots=True)
class EntityRef:
    """An entity, by its name in certain documents; failing those, by its name and details."""

    names: tuple[str, ...]  # the fullest first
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
    def name(self) -> str:
        return self.names[0]

    @property
    def is_named(self) -> bool:
        return self.type not in UNNAMED


@dataclass(frozen=True, slots=True)
class SplitPart:
    """The mentions that a correction sets apart from others with the same names."""

    names: tuple[str, ...]
    type: EntityType | None = None
    documents: tuple[str, ...] = ()  # with none, the names are set apart wherever they stand
    ties: tuple[str, ...] = ()  # which bring other documents' mentions along
    texts: tuple[str, ...] = ()  # hashes, by which the documents are known under other names


@dataclass(frozen=True, slots=True)
class Merge:
    kept: EntityRef  # gives the name and the type
    other: EntityRef


@dataclass(frozen=True, slots=True)
class Split:
    name: str  # of the entity that the part left
    part: SplitPart


@dataclass(frozen=True, slots=True)
class Rename:
    entity: EntityRef
    name: str
    only: bool = False  # documents already gave the new name to another, who is not meant


@dataclass(frozen=True, slots=True)
class Verdict:
    kind: Literal["reject", "confirm"]
    subject: EntityRef
    relation: str
    object: EntityRef
    negated: bool = False
    modality: str | None = None
    speaker: str | None = None  # of a doubtful claim
    when: Pairs | None = None  # the qualifiers of one period or occasion; None is all of them
    documents: tuple[str, ...] = ()  # that stated it
    dated: Pairs = ()  # of a fact that had no other period; those wholly outside it are spared

    @property
    def ends(self) -> tuple[EntityRef, EntityRef]:
        subject, target = (
            replace(end, documents=self.documents) for end in (self.subject, self.object)
        )
        return subject, target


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


Rule: TypeAlias = Merge | Split | Rename | Verdict | Dismiss | Known


@dataclass(frozen=True, slots=True)
class Correction:
    id: str
    kind: str  # "merge", "split", "rename", "reject", "confirm" or "dismiss"
    description: str
    documents: tuple[str, ...]  # that it refers to
    # "applied"; "dormant" while it matches nothing; or "overruled" by another correction
    state: str


def kind_of(rule: Rule) -> str:
    return rule.kind if isinstance(rule, Verdict) else type(rule).__name__.lower()


def references(rule: Rule) -> tuple[EntityRef, ...]:
    match rule:
        case Merge():
            return rule.kept, rule.other
        case Rename():
            return (rule.entity,)
        case Verdict():
            return rule.ends
    return ()


def parts(rule: Rule) -> list[SplitPart]:
    if isinstance(rule, Split):
        return [rule.part]
    return [SplitPart(r.names, r.type, r.documents) for r in references(rule) if r.pinned]


def documents_of(rule: Rule) -> tuple[str, ...]:
    if isinstance(rule, Split):
        return rule.part.documents
    if isinstance(rule, Known):
        return (rule.document,) if rule.document else ()
    return tuple(sorted({name for each in references(rule) for name in each.documents}))


def names_of(rule: Rule) -> list[str]:
    """The names by which a rule looks for entities."""
    if isinstance(rule, Known):
        return [rule.name, *rule.aliases]
    if isinstance(rule, Split):
        return [*rule.part.names]
    names = [name for each in references(rule) if each.is_named for name in each.names]
    return [*names, rule.name] if isinstance(rule, Rename) else names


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

    def named(reference: EntityRef) -> EntityRef:
        return replace(reference, names=each(reference.names))

    match rule:
        case Merge():
            return Merge(named(rule.kept), named(rule.other))
        case Split(name, part):
            return Split(change(name), replace(part, names=each(part.names), ties=each(part.ties)))
        case Rename():
            return replace(rule, entity=named(rule.entity))
        case Dismiss(doubt, about):
            return Dismiss(doubt, each(about))
        case Verdict():
            return replace(
                rule,
                subject=named(rule.subject),
                relation=rule.relation if rule.relation.isupper() else change(rule.relation),
                object=named(rule.object),
                speaker=rule.speaker and change(rule.speaker),
                when=rule.when
                and tuple((k, change(v) if k == "place" else v) for k, v in rule.when),
            )
    return rule


def relinked(rule: Rule, change: Callable[[str], str]) -> Rule:
    """The rule with a change to each document name and correction id that it refers to."""

    def each(names: tuple[str, ...]) -> tuple[str, ...]:
        changed = tuple(map(change, names))
        return names if changed == names else tuple(sorted(changed))

    def linked(reference: EntityRef) -> EntityRef:
        # The first document is tried first, so their order stays.
        documents = tuple(map(change, reference.documents))
        return replace(reference, documents=documents, apart=each(reference.apart))

    match rule:
        case Merge():
            return Merge(linked(rule.kept), linked(rule.other))
        case Split(name, part):
            return Split(name, replace(part, documents=each(part.documents)))
        case Rename():
            return replace(rule, entity=linked(rule.entity))
        case Dismiss(doubt, about):
            return Dismiss(doubt, tuple(map(change, about)))
        case Known():
            return replace(rule, document=rule.document and change(rule.document))
    subject, target = linked(rule.subject), linked(rule.object)
    return replace(rule, subject=subject, object=target, documents=each(rule.documents))


def words_of(rule: Rule) -> set[str]:
    """The names and phrases that a rule has taken from documents."""
    found: set[str] = set()

    def note(words: str) -> str:
        found.add(words)
        return words

    reworded(rule, note)
    return found


def has_redacted_words(rule: Rule) -> bool:
    return any(map(is_redacted, words_of(rule)))


def describe(rule: Rule) -> str:
    match reworded(rule, lambda words: "[withdrawn]" if is_redacted(words) else words):
        case Merge(kept, other):
            alike = kept.name == other.name
            return f"merge {_placed(other, alike)} into {_placed(kept, alike)}"
        case Split(name, part) if part.documents:
            return f"split {_first(part.names)} in {_first(part.documents)} from {name}"
        case Split(name, part):
            return f"split {_first(part.names)} from {name}"
        case Rename(entity, name):
            return f"rename {entity.name} to {name}"
        case Verdict() as verdict:
            doubts = filter(None, ("not" if verdict.negated else None, verdict.modality))
            relation = "".join(f"({doubt}) " for doubt in doubts) + verdict.relation
            when = ", ".join(k if v == "true" else f"{k} {v}" for k, v in verdict.when or ())
            fact = f"{verdict.subject.name} {relation} {verdict.object.name}"
            return f"{verdict.kind} {fact}" + (f" ({when})" if when else "")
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
