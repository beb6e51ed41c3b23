"""What annotators give: sentences as Universal Dependencies trees, names and antecedents."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from kgbuild.types.document import Document
from kgbuild.types.graph import EntityType

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


@dataclass(frozen=True, slots=True, eq=False)
class Word:
    """One occurrence of a word. Words compare by identity, so they can key a document's tables."""

    index: int  # in its sentence, from 0
    text: str
    start: int
    end: int
    lemma: str
    pos: str
    features: frozenset[str]  # such as "Case=Gen"
    head: int  # the index of its parent; -1 for the root
    relation: str  # without the subtype: "nsubj"
    subtype: str = ""  # "pass" of "nsubj:pass"
    attachment: float = 1.0  # the probability of its head and relation, if the parser gives one


@dataclass(frozen=True, slots=True)
class Name:
    """A name or date that covers `sentence.words[first:stop]`."""

    first: int
    stop: int
    type: EntityType
    confidence: float  # in its type
    wholeness: float = 1.0  # the probability that it begins and ends where it should
    entry: str = ""  # for a term of the user's type, the one name that all its forms have


@dataclass(frozen=True, slots=True, eq=False)
class Sentence:
    """A tree with one root. Its names are in order and do not overlap."""

    words: tuple[Word, ...]
    names: tuple[Name, ...] = ()
    states: NDArray[np.float32] | None = field(default=None, repr=False)  # the encoder's, per word

    @property
    def start(self) -> int:
        return self.words[0].start

    @property
    def end(self) -> int:
        return self.words[-1].end


@dataclass(frozen=True, slots=True)
class Antecedent:
    """The head word of an earlier mention that may denote the same thing."""

    word: Word
    probability: float


@dataclass(frozen=True, slots=True)
class Annotation:
    """A parsed document.

    `antecedents` lists the likeliest candidates for the head word of a mention, best first. What
    their probabilities leave of 1 is the chance that it refers to none of them.
    """

    document: Document
    language: str
    sentences: tuple[Sentence, ...]
    antecedents: Mapping[Word, tuple[Antecedent, ...]] = field(default_factory=dict)

    def inflections(self) -> frozenset[tuple[str, str]]:
        """The verbs, nouns and adjectives that differ from their lemmas, with those."""
        return frozenset(
            (word.text, word.lemma)
            for sentence in self.sentences
            for word in sentence.words
            if word.text != word.lemma and word.pos in ("VERB", "NOUN", "ADJ")
        )
