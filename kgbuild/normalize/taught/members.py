"""Guesses which of a document's nouns and names are of a user's type, from a few examples of it."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from kgbuild.annotate.network import Floats
from kgbuild.annotate.vectors import vectors_of
from kgbuild.languages import LANGUAGES
from kgbuild.normalize.taught.pairs import EXAMPLE_MARKERS
from kgbuild.types.annotation import Annotation, Name, Sentence, Word

Places = dict[str, list[tuple[Sentence, Name]]]  # by term
Chances = dict[str, dict[str, float]]  # by term and type

_LEAST, _LEAST_IF_RARE = 0.2, 0.05  # of the chances that are kept. Little is known of a rare word.
_MOST = 0.85  # so that a guess is never as sure as a listed name
_BACKING = 8  # how much likelier a member is than another term to stand where a relation needs one
_UNKNOWN_NAME = 0.3  # the recogniser takes any strange word with a capital for a person or a place
_SAME = 0.8  # the likeness of two words for one thing
_CARRIER = "They wrote about {} and other things."  # in which the encoder reads an example
_ORDINARY = "year house water music idea Smith London Microsoft tree justice engine bread football"
_RARE = 5_000  # in rank. So rare an adjective makes another term: "cystic fibrosis", "high | fever"


class Members:
    """What the members of one type look like."""

    def __init__(self, kind: str, examples: Sequence[str], read: Callable[[str], Sentence]) -> None:
        def state(terms: Sequence[str]) -> Floats:
            sentences = map(read, map(_CARRIER.format, terms))
            return np.array(np.mean([s.states[-5] for s in sentences if s.states is not None], 0))

        self.heads = sorted({example.lower().split()[-1] for example in examples})
        self.noun = _vector(re.sub(".*(?=[A-Z])", "", kind).lower())  # "effect" of SideEffect
        self.meaning = _unit(sum(map(_vector, self.heads), self.noun))
        self.origin = state(_ORDINARY.split())
        self.state = _unit(state(examples) - self.origin)

    def odds(self, term: str, language: str, state: Floats, topic: Floats, kin: set[str]) -> float:
        """The log-odds, by a logistic regression that was fitted on CrossNER and medical terms."""
        from rapidfuzz.distance import Postfix

        head, table = term.split()[-1], vectors_of(language)
        own, others = _vector(head, language), [_vector(word, language) for word in kin]
        likeness = [float(each @ aim) for each in others for aim in (self.meaning, self.noun)]
        return float(
            2.5 * own @ self.meaning
            - 1.2 * (own @ self.noun > _SAME)  # "heart disease" is less likely than that makes it
            + 4.5 * _unit(state - self.origin) @ self.state
            + 3.5 * topic @ self.meaning
            + 0.24 * min(max(Postfix.similarity(head, each) for each in self.heads), 5)
            + 1.8 * max([float(not kin.isdisjoint(self.heads)), *likeness])
            + (0.2 * np.log(table.row(head)) if head in table else 3)
            - 7.2
        )


def guesses(annotation: Annotation, types: Mapping[str, Members]) -> tuple[Places, Chances]:
    """Where each term stands, and the types that it may have, by what all its mentions show."""
    language, topics = annotation.language, {}
    places: Places = defaultdict(list)
    for sentence in (each for each in annotation.sentences if types and each.states is not None):
        words = (w.lemma.lower() for w in sentence.words if w.pos in ("NOUN", "VERB", "ADJ"))
        topics[sentence] = _unit(sum((_vector(word, language) for word in words), _vector("")))
        for name in _terms(sentence, language):
            places[name.entry.lower()].append((sentence, name))
    named = {
        term: max(name.confidence * (name.type in ("Person", "Location")) for _, name in own)
        for term, own in places.items()
    }
    in_names = {word for term in named if named[term] and " " in term for word in term.split()}
    chances = {}
    for term, own in places.items():
        if " " not in term and any(
            _vector(term, language) @ t.noun > _SAME for t in types.values()
        ):
            continue  # "medication" is as little a drug as it is a disease
        state = np.mean([s.states[n.stop - 1] for s, n in own if s.states is not None], 0)
        topic = _unit(np.sum([topics[sentence] for sentence, _ in own], 0))
        kin = {word for sentence, name in own for word in _kin(sentence.words, name)}
        head = term.split()[-1]
        is_known = head in vectors_of(language) or head in in_names
        doubt = 3.8 * named[term] * (1 if is_known else _UNKNOWN_NAME)
        odds = np.array([each.odds(term, language, state, topic, kin) for each in types.values()])
        found = np.minimum(1 / (1 + np.exp(doubt - odds)), _MOST).round(3).tolist()
        least = max(_LEAST_IF_RARE if _is_rare(head, language) else _LEAST, max(found) / 2)
        if max(found) >= least:
            chances[term] = {kind: c for kind, c in zip(types, found, strict=True) if c >= least}
    return places, chances


def backed(chance: float) -> float:
    """The chance of being a member, for a term at the end of a fact that needs one."""
    return _BACKING * chance / (_BACKING * chance + 1 - chance)


def term_of(words: Sequence[Word]) -> str:
    """The words without an ending, or a capital that only opens the sentence."""
    term = ""
    for before, word in zip((None, *words), words, strict=False):
        term += " " * bool(before and before.end < word.start)
        is_plain = word.pos != "PROPN" and word.text[1:].islower()
        # The lemma of a rare word is often wrong.
        is_sound = _vector(word.lemma.lower()).any() or word.text.lower().startswith(word.lemma)
        is_base = is_plain and is_sound and (word.index == 0 or word is words[-1])
        term += word.lemma if is_base else re.sub("(?<=[A-Z]{2})s$", "", word.text)
    return term


def _terms(sentence: Sentence, language: str) -> Iterator[Name]:
    words = sentence.words
    taken = {at for name in sentence.names for at in range(name.first, name.stop)}
    taken |= {word.head for word in words if word.relation == "cop"}  # "is an antibody" is a class
    spans = [name for name in sentence.names if name.type != "Time"]
    for word in words:
        if word.pos in ("NOUN", "PROPN") and word.index not in taken and word.text[1:]:
            first = word.index
            while first and word.index >= (before := words[first - 1]).head >= first:
                is_rare = before.relation == "amod" and _is_rare(before.lemma, language)
                if before.relation != "compound" and not is_rare:
                    break
                first -= 1
            spans.append(Name(first, word.index + 1, "Concept", 0.0))
    return (replace(span, entry=term_of(words[span.first : span.stop])) for span in spans)


def _kin(words: Sequence[Word], name: Name) -> Iterator[str]:
    """The nouns that say what it is, as in "drugs such as X", and the others in its list."""

    def below(head: Word, *relations: str) -> list[Word]:
        return [w for w in words if w.head == head.index and w.relation in relations]

    word = next(w for w in words[name.first :] if not name.first <= w.head < name.stop)
    first = words[word.head] if word.relation == "conj" else word
    kin = [first, *below(first, "conj"), *below(word, "appos", "compound")]
    is_example = any(w.lemma == m.split()[0] for w in below(first, "case") for m in EXAMPLE_MARKERS)
    is_defined = first.relation == "nsubj" and below(words[first.head], "cop")
    if is_example or is_defined or first.relation == "appos":
        kin.append(words[first.head])
    return (w.lemma.lower() for w in kin if w is not word and w.pos in ("NOUN", "PROPN"))


@lru_cache(maxsize=50_000)
def _vector(word: str, language: str | None = None) -> Floats:
    """A unit vector, or zeros. An English word is no compound whose last part could stand in."""
    language = language or next((own for own in LANGUAGES if word in vectors_of(own)), "en")
    table = vectors_of(language)
    return _unit(table[[table.row(word) if word in table or language != "en" else 0]].sum(0))


def _is_rare(word: str, language: str) -> bool:
    return word not in vectors_of(language) or vectors_of(language).row(word) > _RARE


def _unit(vector: Floats) -> Floats:
    return vector / np.float32(np.linalg.norm(vector) + 1e-6)
