"""The word lists of languages/*/names.yaml, folded for comparison."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import TypeAlias

from kgbuild.languages import LANGUAGES, word_lists

Words: TypeAlias = tuple[str, ...]

_UMLAUT = re.compile(r"(?<=[aou])e(?!s?\b)")  # but not in Blue or Shoes
_BETWEEN_LETTERS = re.compile(r"(?<=(?<!\S)[^\W\d_]) (?=[^\W\d_](?!\S))")
_ACCENTS = re.compile("[\u0300-\u036f]")
# Letters that Unicode does not decompose, and marks that vary with the typesetter.
_PLAIN = str.maketrans(
    {"ø": "o", "æ": "ae", "œ": "oe", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "þ": "th"}
    | dict.fromkeys(map(chr, range(32)), " ")
    | dict.fromkeys("‐‑–—", "-")
    | dict.fromkeys("'’‘`\u00ad", "")
    | dict.fromkeys('.,:;/()[]"“”„«»', " ")
)


@lru_cache(maxsize=1 << 15)
def fold(text: str) -> tuple[str, ...]:
    """The words of a name without case, accents and punctuation. Symbols stay: F# is not F."""
    if not text.isascii():
        text = _ACCENTS.sub("", unicodedata.normalize("NFKD", text))
    return tuple(text.casefold().translate(_PLAIN).split())


@lru_cache(maxsize=1 << 15)
def plain_words(text: str) -> Words:
    """Folded words, split at hyphens, with runs of letters joined: "U.S." is "us"."""
    spaced = " ".join(" ".join(fold(text)).replace("-", " ").split())
    words = _BETWEEN_LETTERS.sub("", spaced).split()
    return tuple("&" if w in ("and", "och", "und") else w for w in words) or (ascii(text),)


@lru_cache(maxsize=1 << 15)
def key_words(text: str) -> Words:
    """Plain words in their usual spelling, so that "Mfg" is "Manufacturing" and "oe" is "ö"."""
    usual = classes("spellings")
    return tuple(_UMLAUT.sub("", usual.get(word, word)) for word in plain_words(text))


def plain_key(text: str) -> str:
    return " ".join(key_words(text))


def _entries(listed: list[str]) -> list[str]:
    """Each as it is folded, and as a key has it."""
    folded = [" ".join(words(entry)) for entry in listed for words in (fold, plain_words)]
    return [*dict.fromkeys((*folded, *(_UMLAUT.sub("", entry) for entry in folded)))]


@cache
def listed(key: str) -> frozenset[str]:
    """The entries of one word list, from every language."""
    return frozenset(e for lang in LANGUAGES for e in _entries(word_lists(lang, "names")[key]))


@cache
def classes(key: str) -> dict[str, str]:
    """From each entry, in any language, to the heading that it stands under."""
    return {
        entry: heading
        for language in LANGUAGES
        for heading, entries in word_lists(language, "names")[key].items()
        for entry in _entries(entries)
    }


@lru_cache(maxsize=1 << 12)
def occupations(role: str, language: str) -> frozenset[str]:
    """The fields of work that a role belongs to: "science" for "marinbiologen"."""
    lists = word_lists(language, "names")
    start, endings = "" if lists["compounds"] else r"\b", "|".join(lists["noun_endings"])
    return frozenset(
        field
        for field, words in lists["occupations"].items()
        if re.search(rf"{start}({'|'.join(_entries(words))})({endings})?\b", " ".join(fold(role)))
    )
