"""Finds the user's terms in a document: those of a list, and those that are like some examples."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from math import exp, log

import numpy as np

from kgbuild.annotate.network import Floats
from kgbuild.annotate.vectors import vectors_of
from kgbuild.languages import LANGUAGES
from kgbuild.normalize.taught.pairs import EXAMPLE_MARKERS
from kgbuild.types.annotation import Annotation, Name, Sentence, Word
from kgbuild.types.graph import EntityType

_LEAST, _LEAST_IF_RARE = 0.25, 0.05  # of the chances that are kept. A rare word tells little.
_MOST = 0.85  # so that a guess is never as sure as a listed name
_UNKNOWN_NAME = 0.2  # the recogniser takes any strange word with a capital for a name
_SAME = 0.8  # the likeness of two words for one thing
_CARRIER = "They wrote about {} and other things."  # in which the encoder reads an example
_ORDINARY = "year house water music idea Smith London Microsoft tree justice engine bread football"
_RARE = 5_000  # in rank. So rare an adjective makes another term: "cystic fibrosis", "high | fever"


class NameList:
    def __init__(self, names: Iterable[tuple[str, EntityType, str]]) -> None:
        """Each is a form, its type and, for the user's own types, the name that it stands for."""
        # Spaces are left out, so that it does not matter how a name is split into words.
        self._names: dict[str, tuple[str, EntityType, str]] = {}
        self._longest: dict[str, int] = defaultdict(int)  # in words, by their first letters
        for name in names:
            self._names.setdefault(key := "".join(name[0].lower().split()).rstrip("."), name)
            length = len(re.findall(r"\w+|\S", name[0]))
            self._longest[key[:1]] = max(self._longest[key[:1]], length)

    def find(self, sentence: Sentence, language: str) -> Iterator[Name]:
        """The longest name that starts at each word. "Fever Tree Ltd" has no fever in it."""
        words = sentence.words
        for first, word in enumerate(words):
            most = min(first + self._longest.get(word.text[:1].lower(), 0), len(words))
            spans = (words[first:stop] for stop in range(most, first, -1))
            if name := next(filter(None, (self._name(span, language) for span in spans)), None):
                # A term of the user's displaces an equal name, and a longer one of no clear type.
                around = (n for n in sentence.names if n.first <= first and name.stop <= n.stop)
                if all(
                    name.entry and (n.type == "Object" or n.stop - n.first == name.stop - first)
                    for n in around
                ):
                    yield name

    def _name(self, words: Sequence[Word], language: str) -> Name | None:
        written, last = "".join([word.text for word in words]), words[-1]
        key, names = written.lower(), self._names
        plain = key.rstrip(".") if last.text != "." else key  # "Ltd." is "Ltd"
        row = names.get(plain) or names.get(key[: -len(last.text)] + last.lemma.lower())
        if not row:
            return None
        form, kind, entry = row
        # "Aids" is no disease in "hearing aids", nor is "Next" a company in "Next year".
        if language in LANGUAGES and all(w.lemma.lower() in vectors_of(language) for w in words):
            is_noun = last.pos in ("NOUN", "PROPN", "X") or words[1:]
            if not is_noun or ((form.isupper() or not entry) and written.islower()):
                return None
        return Name(words[0].index, last.index + 1, kind, 1.0, entry=entry)


def with_names(sentence: Sentence, names: Iterable[Name]) -> Sentence:
    """Where names overlap, the first is kept, and the sentence's own come last."""
    kept: list[Name] = []
    for name in (*names, *sentence.names):
        if all(name.stop <= other.first or other.stop <= name.first for other in kept):
            kept.append(name)
    return replace(sentence, names=tuple(sorted(kept, key=lambda name: name.first)))


def with_acronyms(sentences: Iterable[Sentence]) -> Iterator[Sentence]:
    """After "cystic fibrosis (CF)", each "CF" or "CFs" is that term."""
    terms: dict[str, Name] = {}
    for sentence in sentences:
        for name in sentence.names:
            after = "".join(word.text for word in sentence.words[name.stop : name.stop + 3])
            short = name.entry and re.fullmatch(r"\((\w?[A-Z]{2,})s?\)", after)
            if short and name.entry[0].upper() in short[1].upper():
                terms[short[1]] = terms[short[1] + "s"] = name
        found = ((w.index, terms[w.text]) for w in sentence.words if w.text in terms)
        yield with_names(sentence, (replace(name, first=at, stop=at + 1) for at, name in found))


class Members:
    """What the members of one type look like."""

    def __init__(self, kind: str, examples: Sequence[str], read: Callable[[str], Sentence]) -> None:
        def state(terms: Sequence[str]) -> Floats:
            sentences = map(read, map(_CARRIER.format, terms))
            return np.array(np.mean([s.states[-5] for s in sentences if s.states is not None], 0))

        self.heads = sorted({example.lower().split()[-1] for example in examples})
        self.noun = _vector(re.sub(".*(?=[A-Z])", "", kind).lower())  # "effect" of SideEffect
        self.meaning = _unit(sum(map(_vector, self.heads), self.noun))
        seen = Counter(name.type for each in examples for name in read(_CARRIER.format(each)).names)
        self.taken_for = {"Object", *(kind for kind in seen if 2 * seen[kind] > len(examples))}
        self.origin = state(_ORDINARY.split())
        self.state = _unit(state(examples) - self.origin)

    def odds(self, head: str, language: str, state: Floats, kin: set[str]) -> float:
        """Its part of a logistic regression that was fitted on CrossNER and medical terms."""
        own, others = _vector(head, language), [_vector(word, language) for word in kin]
        likeness = [float(each @ aim) for each in others for aim in (self.meaning, self.noun)]
        return float(
            2.5 * own @ self.meaning
            - 1.2 * (own @ self.noun > _SAME)  # "heart disease" is less likely than that makes it
            + 4.5 * _unit(state - self.origin) @ self.state
            + 0.24 * max(sum(each[-n:] == head[-n:] for n in range(1, 6)) for each in self.heads)
            + 1.8 * max([float(not kin.isdisjoint(self.heads)), *likeness])
            + 3.0 * any(each @ self.noun > _SAME for each in others)  # "X is a drug"
        )


def guesses(annotation: Annotation, types: Mapping[str, Members]) -> dict[Sentence, list[Name]]:
    """The terms that may be members, each of the type that all its mentions make likeliest."""
    language, places, found = annotation.language, defaultdict(list), defaultdict(list)
    for each in annotation.sentences:
        if types and each.states is not None:
            words = (w.lemma.lower() for w in each.words if w.pos in ("NOUN", "VERB", "ADJ"))
            topic = _unit(sum((_vector(word, language) for word in words), _vector("")))
            for name in _terms(each, language):
                at = max(name.first, name.stop - 1 - (len(each.words[name.stop - 1].text) < 3))
                places[name.entry.lower()].append((each, name, each.states[at], topic))
    full = (term for term, own in places.items() if own[0][1].confidence and " " in term)
    in_names = {word for term in full for word in term.split()}
    for term in sorted(places, key=len, reverse=True):
        sentences, names, states, topics = zip(*places[term], strict=True)
        head = max(term.split()[::-1][:2], key=lambda word: len(word) > 2)  # not "C" of "vitamin C"
        if term == head and any(_vector(head, language) @ t.noun > _SAME for t in types.values()):
            continue  # "medication" is as little a drug as it is a disease
        kin = {word for each, name, *_ in places[term] for word in _kin(each.words, name)}
        state, topic, table = np.mean(states, 0), _unit(np.sum(topics, 0)), vectors_of(language)
        odds, kind = max((t.odds(head, language, state, kin), kind) for kind, t in types.items())
        # These tell members from other words, but not one type from another.
        odds += 3.5 * max(float(topic @ members.meaning) for members in types.values()) - 7.2
        odds += 0.2 * log(table.row(head)) if head in table else 3
        named = max(name.confidence * (name.type not in types[kind].taken_for) for name in names)
        odds -= 3.8 * named * (1 if head in table or head in in_names else _UNKNOWN_NAME)
        chance = round(min(1 / (1 + exp(-odds)), _MOST), 3)
        if chance >= (_LEAST_IF_RARE if is_rare(head, language) else _LEAST):
            for sentence, own in zip(sentences, names, strict=True):
                found[sentence].append(Name(own.first, own.stop, kind, chance, 1, names[0].entry))
    return found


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
    taken |= {word.index for word in words if word.relation == "compound"}
    spans = [name for name in sentence.names if name.type != "Time"]
    for word in words:
        if word.pos in ("NOUN", "PROPN") and word.index not in taken:
            first = word.index
            while first and word.index >= (before := words[first - 1]).head >= first:
                is_telling = before.relation == "amod" and is_rare(before.lemma, language)
                if before.relation != "compound" and not is_telling:
                    break
                first -= 1
            spans.append(Name(first, word.index + 1, "Concept", 0.0))
    terms = (replace(span, entry=term_of(words[span.first : span.stop])) for span in spans)
    return (term for term in terms if term.entry.strip(" .")[1:])


def _kin(words: Sequence[Word], name: Name) -> Iterator[str]:
    """The nouns that say what it is, as in "drugs such as X", and the others in its list."""

    def below(head: Word, *relations: str) -> list[Word]:
        return [w for w in words if w.head == head.index and w.relation in relations]

    own = words[name.first : name.stop]
    word = next(w for w in own if not name.first <= w.head < name.stop)
    first = words[word.head] if word.relation == "conj" else word
    kin = [first, *below(first, "conj"), *below(word, "appos", "compound")]
    is_example = any(w.lemma == m.split()[0] for w in below(first, "case") for m in EXAMPLE_MARKERS)
    is_defined = first.relation == "nsubj" and below(words[first.head], "cop")
    if is_example or is_defined or first.relation == "appos":
        kin.append(words[first.head])
    return (w.lemma.lower() for w in kin if w not in own and w.pos in ("NOUN", "PROPN"))


@lru_cache(maxsize=50_000)
def _vector(word: str, language: str | None = None) -> Floats:
    """A unit vector, or zeros. An English word is no compound whose last part could stand in."""
    language = language or next((own for own in LANGUAGES if word in vectors_of(own)), "en")
    table = vectors_of(language)
    return _unit(table[[table.row(word) if word in table or language != "en" else 0]].sum(0))


def is_rare(word: str, language: str) -> bool:
    return word not in vectors_of(language) or vectors_of(language).row(word) > _RARE


def _unit(vector: Floats) -> Floats:
    return vector / np.float32(np.linalg.norm(vector) + 1e-6)
