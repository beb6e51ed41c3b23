"""What a graph holds: entities, and facts with their evidence."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

DEFAULT_CONFIDENCE = 0.5
# Related ids share their first six digits, so it takes six more to tell them apart.
SHORT_ID = 12

EntityType: TypeAlias = Literal[
    "Person", "Organization", "Location", "Event", "Object", "Time", "Concept"
]

# role: "engineer". start, end, time: ISO dates of any precision; time is when an event took place,
# or a date at which a state held. place: where an event took place. ended: True when the text says
# that a state is over, whether or not it says when. future: True when it is still to come.
Qualifiers: TypeAlias = Mapping[str, str | bool]

Part: TypeAlias = Literal["subject", "predicate", "object", "qualifier"]


@dataclass(frozen=True, slots=True)
class Status:
    """Whether the text commits itself to a statement."""

    negated: bool = False
    # "possible", "necessary", "intended", "conditional", "question", "reported" or "denied";
    # or "unchecked", in a language whose negators and modal words are unknown
    modality: str | None = None
    attributed_to: str | None = None

    @property
    def asserted(self) -> bool:
        return not self.negated and self.modality is None


@dataclass(frozen=True, slots=True)
class Link:
    """A pronoun or description that was read as a name: "She" as "Jo Berg"."""

    mention: str
    start: int
    end: int
    referent: str
    confidence: float


class Mark(NamedTuple):
    """Words of a quote that state one part of its fact. The offsets are in the document."""

    start: int
    end: int
    part: Part


@dataclass(frozen=True, slots=True)
class Evidence:
    """One place where a fact is stated. The quote is the whole sentence."""

    document: str
    start: int
    end: int
    quote: str
    predicate: str  # as written, like the arguments
    arguments: tuple[str, ...]
    extractors: tuple[str, ...]
    confidence: float
    links: tuple[Link, ...] = ()
    page: int | None = None  # of a PDF, from 1, where the quote starts
    # These two are filled in when the graph is asked.
    marks: tuple[Mark, ...] = ()  # in order, and apart
    date: str | None = None  # the document's

    def pieces(self) -> Iterator[tuple[str, Part | None]]:
        """The whole quote, cut where a mark begins or ends."""
        done = 0
        for start, end, part in self.marks:
            if start - self.start > done:
                yield self.quote[done : start - self.start], None
            done = end - self.start
            yield self.quote[start - self.start : done], part
        if done < len(self.quote):
            yield self.quote[done:], None

    @property
    def source(self) -> str:
        """Such as "report.pdf, p. 3, 2024-03-13"."""
        page = f"p. {self.page}" if self.page else None
        return ", ".join(filter(None, (self.document, page, self.date)))


@dataclass(frozen=True, slots=True)
class Node:
    """An entity as a fact names it."""

    id: str
    name: str
    type: EntityType


@dataclass(frozen=True, slots=True)
class Entity(Node):
    aliases: tuple[str, ...]
    documents: tuple[str, ...]
    # From the user's list of known entities, such as {"wikidata": "Q42"}
    identifiers: Mapping[str, str] = field(default_factory=dict, hash=False)


@dataclass(frozen=True, slots=True)
class Candidate(Node):
    """Namesakes look alike, so each says where it is mentioned."""

    documents: int
    first_document: str

    def __str__(self) -> str:
        more = f" and {self.documents - 1} more" if self.documents > 1 else ""
        return f"{self.name} ({self.type}, in {self.first_document}{more})"


@dataclass(frozen=True, slots=True)
class Fact:
    id: str
    subject: Node
    relation: str  # a schema relation in capitals, or else the predicate's lemma
    object: Node
    status: Status
    qualifiers: Qualifiers
    confidence: float
    evidence: tuple[Evidence, ...]

    @property
    def surest(self) -> Evidence:
        return max(self.evidence, key=lambda evidence: evidence.confidence)


def short_id(identifier: str) -> str:
    """What tables show, and what is enough wherever an id is taken."""
    digits, dash, number = identifier.partition("-")
    return digits[:SHORT_ID] + dash + number
