"""Finds the names of the user's lists in a sentence, whether or not the recogniser saw them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from kgbuild.annotate.vectors import vectors_of
from kgbuild.languages import LANGUAGES
from kgbuild.types.annotation import Annotation, Name, Sentence, Word
from kgbuild.types.graph import EntityType


class Listed(NamedTuple):
    form: str
    type: EntityType
    entry: str = ""  # for the user's own types


class NameList:
    def __init__(self, names: Iterable[Listed]) -> None:
        # Spaces are left out, so that it does not matter how a name is split into words.
        self._names: dict[str, Listed] = {}
        self._longest: dict[str, int] = defaultdict(int)  # in words, by their first letters
        for name in names:
            self._names.setdefault(key := "".join(name.form.lower().split()), name)
            length = len(re.findall(r"\w+|\S", name.form))
            self._longest[key[:1]] = max(self._longest[key[:1]], length)

    def find(self, sentence: Sentence, language: str) -> Iterator[Name]:
        """The longest names first. "Fever Tree Ltd" has no fever in it."""
        words, first = sentence.words, 0
        while first < len(words):
            most = min(first + self._longest.get(words[first].text[:1].lower(), 0), len(words))
            for stop in range(most, first, -1):
                name = self._name(words[first:stop], language)
                around = (n for n in sentence.names if n.first <= first and stop <= n.stop)
                if name and not any(_prevails(own, name, stop - first) for own in around):
                    yield Name(first, stop, name.type, 1.0, entry=name.entry)
                    first = stop - 1
                    break
            first += 1

    def _name(self, words: Sequence[Word], language: str) -> Listed | None:
        written, last = "".join([word.text for word in words]), words[-1]
        key = written.lower()
        name = self._names.get(key) or self._names.get(key[: -len(last.text)] + last.lemma.lower())
        if not name or language not in LANGUAGES:
            return name
        # "Aids" is no disease in "hearing aids", nor is "Next" a company in "Next year".
        is_ordinary = all(word.lemma.lower() in vectors_of(language) for word in words)
        if is_ordinary and (name.form.isupper() or not name.entry) and written.islower():
            return None
        is_noun = last.pos in ("NOUN", "PROPN", "X") or words[1:]
        return name if is_noun or not is_ordinary else None


def _prevails(recognised: Name, listed: Listed, length: int) -> bool:
    """A longer name does. So does an equal one, unless the list gives a type of the user's."""
    if recognised.stop - recognised.first == length:
        return not listed.entry
    return not listed.entry or recognised.type != "Object"


def with_names(sentence: Sentence, names: Iterable[Name]) -> Sentence:
    """Where names overlap, the first is kept, and the sentence's own come last."""
    kept: list[Name] = []
    taken: set[int] = set()
    for name in (*names, *sentence.names):
        if taken.isdisjoint(span := range(name.first, name.stop)):
            taken.update(span)
            kept.append(name)
    return replace(sentence, names=tuple(sorted(kept, key=lambda name: name.first)))


def with_acronyms(annotation: Annotation) -> Annotation:
    """After "cystic fibrosis (CF)", each "CF" or "CFs" is that term."""
    terms = {}
    for sentence in annotation.sentences:
        for name in sentence.names:
            after = "".join(word.text for word in sentence.words[name.stop : name.stop + 3])
            short = name.entry and re.fullmatch(r"\((\w?[A-Z]{2,})s?\)", after)
            if short and short[1][0].lower() == name.entry[0].lower():
                terms[short[1]] = terms[short[1] + "s"] = name

    def found(sentence: Sentence) -> Iterator[Name]:
        for word in sentence.words:
            if name := terms.get(word.text):
                yield replace(name, first=word.index, stop=word.index + 1)

    sentences = (with_names(each, found(each)) for each in annotation.sentences)
    return replace(annotation, sentences=tuple(sentences))
