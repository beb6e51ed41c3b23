"""What one document says, before it meets any other. The store keeps these."""

from dataclasses import dataclass

from kgbuild.types.document import Document
from kgbuild.types.graph import EntityType, Evidence, Qualifiers, Status


@dataclass(frozen=True, slots=True)
class Referent:
    """One thing as one document knows it.

    A name has no title or genitive ending. A Time is named by its ISO date where that is known.
    A Concept is an unnamed noun phrase, and has no forms.
    """

    name: str  # the fullest form
    type: EntityType
    type_confidence: float = 1.0
    forms: tuple[str, ...] = ()  # every name for it, cleaned like `name`: "Jo Berg", "Berg"
    aliases: tuple[str, ...] = ()  # as written: "Dr Berg", "Bergs"
    mentions: tuple[tuple[int, int], ...] = ()  # offsets, in order
    place: str = ""  # where the text puts it, as a path: "United States/Maine"
    namesake: int = 0  # its number, from 1, if the document has several of this name
    former_names: tuple[str, ...] = ()  # and others that the text states


@dataclass(frozen=True, slots=True)
class Statement:
    """One fact as one sentence states it. Its ends index the document's referents."""

    subject: int
    relation: str
    object: int
    status: Status
    qualifiers: Qualifiers
    evidence: Evidence


@dataclass(frozen=True, slots=True)
class Attribution:
    """Whole sentences that quote or report one speaker."""

    start: int
    end: int
    speaker: tuple[int, int]  # one of a referent's mentions
    direct: bool  # some of it is in the speaker's own words
    confidence: float  # in who the speaker is


@dataclass(frozen=True, slots=True)
class Findings:
    document: Document
    language: str
    referents: tuple[Referent, ...]
    statements: tuple[Statement, ...]
    attributions: tuple[Attribution, ...] = ()
    sentences: tuple[tuple[int, int], ...] = ()  # offsets; if there are none, they are guessed
    inflections: frozenset[tuple[str, str]] = frozenset()  # forms and lemmas: "sold" and "sell"
