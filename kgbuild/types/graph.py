"""What a graph holds: entities, and facts with their evidence."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

DEFAULT_CONFIDENCE = 0.5

EntityType: TypeAlias = str  # one of these, or one that the user's schema defines
BUILT_IN_TYPES = ("Person", "Organization", "Location", "Event", "Object", "Time", "Concept")
TYPE_NAME = r"(?=.*[a-z])[A-Z][A-Za-z0-9]{1,63}"  # the small letter tells it from a relation

# role: "engineer". start, end, time: ISO dates of any precision; time is when an event took place,
# or a date at which a state held. place: where an event took place. ended: True when the text says
# that a state is over, whether or not it says when. future: True when it is still to come.
# first_seen, last_seen: the dates of the first and last documents that state it as then holding.
# ended_by: a date by which it was over, where `end` is unknown.
# office: a public office in lower-case English. amount: digits. currency: an ISO 4217 code.
# share: a percentage. about: what a suit, an accusation or a meeting concerned.
# added_by: "user" on a fact that the user has added or edited, which is not the text's.
# detail: the rest of the clause that an open fact needs, as written.
Qualifiers: TypeAlias = Mapping[str, str | bool]

Part: TypeAlias = Literal["subject", "predicate", "object", "qualifier", "match"]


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
    implied: bool = False  # the words do not name it, but imply it: "Finance Minister" and Norway

    @property
    def kind(self) -> Literal["reference", "inference"]:
        return "inference" if self.implied else "reference"


class Mark(NamedTuple):
    """Words of a quote that state one part of its fact. The offsets are in the document."""

    start: int
    end: int
    part: Part


def apart(marks: Iterable[Mark]) -> tuple[Mark, ...]:
    """In order. Where two overlap, the one given first is kept."""
    kept: list[Mark] = []
    for mark in marks:
        if all(mark.end <= other.start or other.end <= mark.start for other in kept):
            kept.append(mark)
    return tuple(sorted(kept))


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
    # These three are filled in when the graph is asked.
    marks: tuple[Mark, ...] = ()  # in order, and apart
    date: str | None = None  # the document's
    qualifiers: Qualifiers = field(default_factory=dict, hash=False)  # what this sentence gives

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


_UNCITED = Evidence("added by the user", 0, 0, "", "", (), ("user",), 1)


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
        return f"{self.name} ({self.type}, in {self.first_document or 'your own facts'}{more})"


class Bounds(NamedTuple):
    """When a lasting fact held, as ISO days. An open bound is 0001-01-01 or 9999-12-31."""

    possible_from: str  # it is known not to have held outside these two
    possible_until: str
    known_from: str | None  # it is known to have held by this day, and at least until the next
    known_until: str | None
    current_until: str | None  # it counts as present up to this day; None once it is over
    likely_until: str | None  # it is taken to last this long, which is a while after last_seen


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
    denied_elsewhere: bool = False  # filled in when the graph is asked
    bounds: Bounds | None = None  # of an asserted fact that lasts and is not still to come
    team: str | None = None  # people in one team at one object can be colleagues

    @property
    def surest(self) -> Evidence:
        """A fact of the user's own may cite nothing, and then this says whose it is."""
        return max(self.evidence, key=lambda evidence: evidence.confidence, default=_UNCITED)

    @property
    def proof(self) -> list[Evidence]:
        """The surest sentence, and others for the qualifiers that it does not give."""
        ranked = sorted(self.evidence, key=lambda evidence: -evidence.confidence)
        proof = [self.surest]
        for key, value in self.qualifiers.items():
            # Several roles are joined into one.
            values = str(value).split("; ")
            giving = [each for each in ranked if str(each.qualifiers.get(key)) in values]
            if not any(each in giving for each in proof):
                proof += giving[:1]
        return proof
