"""What questions give. The fields of a record are the keys of its JSON."""

from __future__ import annotations

from dataclasses import dataclass, field, fields
from typing import Any, Literal

from kgbuild.types.graph import Evidence, Fact, Mark, Node


@dataclass(frozen=True, slots=True)
class Record:
    """A field can also be read as `row["name"]`, and `dict(row)` gives them all."""

    def keys(self) -> list[str]:
        return [each.name for each in fields(self)]

    def __getitem__(self, key: str) -> Any:
        if key not in self.__dataclass_fields__:
            raise KeyError(key)
        return getattr(self, key)


@dataclass(frozen=True, slots=True)
class Job(Record):
    """A fact that places someone at work, with its surest quote."""

    fact: str
    role: str | None
    office: str | None
    start: str | None
    end: str | None
    time: str | None
    ended: bool
    first_seen: str | None
    last_seen: str | None
    confidence: float
    quote: str
    document: str
    page: int | None
    evidence: Evidence  # of that quote
    further_evidence: tuple[Evidence, ...]  # for the role and the dates that it does not give
    denied_elsewhere: bool
    added_by: str | None  # "user" if the user has added or edited it; the quote may then differ


@dataclass(frozen=True, slots=True)
class Employee(Job):
    name: str
    person_id: str
    current: bool


@dataclass(frozen=True, slots=True)
class Colleague(Record):
    colleague: str
    organization: str | None  # None for one whom a text calls a colleague
    confidence: float
    basis: Literal["current", "overlap", "stated", "unknown"]
    theirs: tuple[Job, ...]
    own: tuple[Job, ...]
    colleague_id: str
    organization_id: str | None


@dataclass(frozen=True, slots=True)
class Step(Record):
    """One link of a path. The fact may read in either direction."""

    step: int  # from 1
    source: Node
    target: Node
    fact: Fact


@dataclass(frozen=True, slots=True)
class Moment(Record):
    """A fact in a timeline."""

    date: str | None
    dated_by: Literal["fact", "document"] | None  # a document's date is when it was reported
    fact: Fact


@dataclass(frozen=True, slots=True)
class Citation(Record):
    """Whole sentences of a document."""

    quote: str
    document: str
    start: int
    end: int
    page: int | None
    date: str | None  # the document's
    marks: tuple[Mark, ...]

    @property
    def evidence(self) -> Evidence:
        place = self.document, self.start, self.end, self.quote
        return Evidence(*place, "", (), (), 1, (), self.page, self.marks, self.date)


@dataclass(frozen=True, slots=True)
class Hit(Citation):
    """A sentence that a search found."""

    facts: tuple[str, ...]  # the ids of all that it states, denials included


@dataclass(frozen=True, slots=True)
class Quotation(Citation):
    speaker: str
    direct: bool  # some of it is in the speaker's own words
    confidence: float  # in who the speaker is


@dataclass(frozen=True, slots=True)
class Resolution(Record):
    """Words of a quote that were read as an entity with another name."""

    written: str
    read_as: str
    # A reference is a pronoun or a description. An inference fills in what the words only imply.
    kind: Literal["reference", "inference", "alias"]
    confidence: float | None  # None for an alias
    local_name: str | None  # the document's fullest name for it, if that is not the entity's
    reason: str | None  # why that name was taken for the entity


@dataclass(frozen=True, slots=True)
class Passage(Record):
    """A sentence that states a fact, among its neighbours."""

    evidence: Evidence
    before: str
    after: str
    resolved: tuple[Resolution, ...]
    title: str | None
    url: str | None


@dataclass(frozen=True, slots=True)
class Explanation(Record):
    fact: Fact
    passages: tuple[Passage, ...]  # the surest first
    disputed_by: tuple[Fact, ...]  # the same ends and relation, with another status
    confirmed_by: str | None  # a correction's id


@dataclass(frozen=True, slots=True)
class NoAnswer:
    """Why a question found nothing, and what there is to read in its place."""

    reason: str
    facts: list[Fact] = field(default_factory=list)  # that came close
    mentions: list[Evidence] = field(default_factory=list)  # sentences that have the name
