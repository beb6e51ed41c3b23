"""Turn the words that someone typed into a search for them in any inflection."""

import re
import sqlite3
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from os.path import commonprefix

import Stemmer  # type: ignore[import-not-found]

from kgbuild.errors import KgbuildError
from kgbuild.languages import word_lists
from kgbuild.store import listings
from kgbuild.store.sentences import inflected, words_from
from kgbuild.types.graph import Mark

_MOST = 32
_TYPED = re.compile(r'["“”„]([^"“”„]+)["“”]|(\S+)')
_WORD = re.compile(r"[^\W_]+")
_ACCENTS = re.compile("(?<=[a-z])[\u0300-\u036f]+")


class Terms:
    """A word stands for all its forms, "klimat*" for all that begin so, and a phrase for itself."""

    def __init__(self, db: sqlite3.Connection, typed: str) -> None:
        languages = listings.languages(db) if typed else []
        self._db, self._stemmers = db, [*_stemmers(languages)]
        stops = {word for each in languages for word in word_lists(each, "search")["stop_words"]}
        parts = [*dict.fromkeys(_TYPED.findall(typed))]
        needed = [p for p in parts if p[1].isupper() or p[1].lower() not in stops]
        # The alternatives of each term, as the index spells them, with spaces inside a phrase.
        self._terms: list[set[str]] = []
        for phrase, word in needed or parts:
            if len(self._terms) == _MOST:
                raise KgbuildError(f"a search takes up to {_MOST} words")
            match _words(phrase or re.sub(r"['’]s\W*$", "", word)):
                case [one] if word.endswith("*"):
                    self._terms.append({one, *words_from(db, one)})
                case [one] if word:
                    self._terms.append(self._forms(one))
                case [*several] if several:
                    self._terms.append({" ".join(several)})

    def __len__(self) -> int:
        return len(self._terms)

    def query(self, joined_by: str = "AND") -> str:
        """Write an FTS5 query. It has only letters and digits of what was typed, all in quotes."""
        alternatives = ('" OR "'.join(sorted(term)) for term in self._terms or [{""}])
        return "(" + f" {joined_by} ".join(f'("{each}")' for each in alternatives) + ")"

    def count_in(self, text: str) -> int:
        """Count the terms that a text has."""
        words = _words(text)
        line = f" {' '.join(words)} "
        return sum(not t.isdisjoint(words) or f" {min(t)} " in line for t in self._terms)

    def marks(self, text: str, offset: int) -> list[Mark]:
        found = [*_WORD.finditer(text)] if self._terms else []
        words, spans = [_folded(word[0]) for word in found], set()
        for term in self._terms:
            size = min(term).count(" ") + 1
            starts = (n for n in range(len(words)) if " ".join(words[n : n + size]) in term)
            spans |= {(found[n].start(), found[n + size - 1].end()) for n in starts}
        return [Mark(offset + start, offset + end, "match") for start, end in sorted(spans)]

    def _forms(self, word: str) -> set[str]:
        """Stems find "pardons" from "pardoned", and the documents' lemmas "sold" from "sells"."""
        forms, stems = {word}, {word}
        for stemmer in self._stemmers:
            stems.add(stem := stemmer.stemWord(word))
            start = commonprefix([word, stem])  # noqa: RUF071 (words, not paths)
            similar = words_from(self._db, start[: max(3, len(start) - 1)]) if start[2:] else []
            forms |= {each for each in similar if stemmer.stemWord(each) == stem}
        return forms | inflected(self._db, forms | inflected(self._db, stems))


def _stemmers(languages: list[str]) -> Iterator[Stemmer.Stemmer]:
    for language in languages:
        with suppress(KeyError):  # Snowball lacks it
            yield Stemmer.Stemmer(language)


def _words(text: str) -> list[str]:
    return _WORD.findall(_folded(text))


def _folded(text: str) -> str:
    """Drop case and the accents of Latin letters, as the index does."""
    text = _ACCENTS.sub("", unicodedata.normalize("NFD", text.lower()))
    return unicodedata.normalize("NFC", text)
