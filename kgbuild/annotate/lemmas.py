"""Lemmas by the longest known ending of a word, given its part of speech and inflection."""

from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from kgbuild.annotate import model_files
from kgbuild.annotate.spelling import plain_form

WHOLE_WORD = "^"  # opens an ending that is the whole word


class Rule(NamedTuple):
    """Rule(1, "en", "ge") takes "eingestellt" to "einstellen"."""

    drop: int
    add: str
    infix: str = ""

    def apply(self, word: str) -> str:
        stem = word[: len(word) - self.drop]
        return (stem.replace(self.infix, "", 1) if self.infix else stem) + self.add


def word_class(pos: str, features: frozenset[str]) -> str:
    """Words of one class follow one table of endings. A "base" class is mostly its own lemma."""
    if pos in ("VERB", "AUX"):
        if "VerbForm=Part" in features:
            return "participle"
        return "verb base" if "VerbForm=Inf" in features else "verb"
    if pos == "NOUN" and features.isdisjoint(("Number=Plur", "Definite=Def", "Case=Gen")):
        return "noun base"
    return pos.lower()


class Lemmatizer:
    def __init__(self, folder: Path, language: str) -> None:
        stored = model_files.read_json(folder, model_files.LEMMAS.format(language=language))
        self._rules = [Rule(*rule) for rule in stored["rules"]]
        self._endings: dict[str, dict[str, int]] = stored["endings"]
        self._capital_nouns: bool = stored["capital_nouns"]
        self.lemma = lru_cache(maxsize=100_000)(self._lemma)

    def _lemma(self, form: str, pos: str, features: frozenset[str]) -> str:
        word = plain_form(form)
        if pos == "PROPN":
            return (word.removesuffix("s").rstrip(":'") or word) if "Case=Gen" in features else word
        if pos in ("PUNCT", "SYM", "NUM", "X"):
            return word
        front, hyphen, last = word.rpartition("-") if word[-1] != "-" else ("", "", word)
        lemma = self._rule(last.lower(), word_class(pos, features)).apply(last.lower()) or last
        if pos == "NOUN" and len(lemma) <= 3 and last.startswith(lemma.upper()):
            lemma = lemma.upper()  # CEO, CEOs
        elif pos == "NOUN" and self._capital_nouns:
            lemma = lemma[0].upper() + lemma[1:]
        return (front if pos == "NOUN" else front.lower()) + hyphen + lemma

    def _rule(self, word: str, kind: str) -> Rule:
        endings = self._endings.get(kind, {})
        marked = WHOLE_WORD + word[-40:]
        for at in range(len(marked)):
            if (number := endings.get(marked[at:])) is not None:
                return self._rules[number]
        return Rule(0, "")
