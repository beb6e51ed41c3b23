"""Splits text into words as the treebanks do, keeping every offset."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import accumulate
from typing import NamedTuple

from kgbuild.languages import word_lists


class Token(NamedTuple):
    text: str
    start: int
    end: int


# Control characters, a terminal's colour codes and zero-width spaces part words, as spaces do.
_CHUNK = re.compile(r"\x1b\[[\d;]*[mK]|([^\s\x00-\x1f\x7f-\x9f\u200b\ufeff]+)")
_LETTER = r"[^\W\d_]"
_PART = r"[^\W_][\w\u0300-\u036f\u00ad\u200c\u200d\u2060]*"
_LINK = r"""
    (?:(?<!\d)[-‐‑] | [-‐‑](?!\d))(?![A-Z]\.[A-Z]\.)  # Acme-chefen, but not 2001-2004
  | [&'’`´]                            # AT&T, O'Neill
  | (?<=\d)[.,:/](?=\d)                # 1,200.50
  | \.(?=[a-z]{2})                     # example.com
  | :(?=(?i:s|n|e|a|et|en|ar|arna)\b)  # AB:s
  | (?<=\b[A-Z])/(?=[A-Z]\b)           # A/S
"""
_ADDRESS = r"""
    (?:https?://|www\.)[^<>"“”]{0,2000}[\w/]
  | \w[\w.+-]{0,63}@\w[\w.-]{0,252}\w
"""
_HYPHEN = re.compile(r"([-‐‑])")
_ISO_DATE = r"\d{4}-\d\d-\d\d(?!\d)"


def split_words(text: str, language: str, start: int = 0, end: int | None = None) -> list[Token]:
    split = _splitter(language).split
    tokens = []
    for chunk in _CHUNK.finditer(text, start, len(text) if end is None else end):
        at = chunk.start()
        for word, first, stop in split(chunk[1] or ""):
            tokens.append(Token(word, at + first, at + stop))
    return tokens


class _Splitter:
    """Splits what stands between two spaces. That needs no context, so results are cached."""

    def __init__(self, language: str) -> None:
        lists = word_lists(language, "segmentation")
        short = [*lists["titles"], *lists["abbreviations"]]
        short += [word.upper() for word in short]
        self._prefixes = frozenset(lists["hyphen_prefixes"])
        clitics = "|".join(lists["clitics"] or ["(?!)"]).replace("'", "['’´`]")
        self._clitic = re.compile(rf"(?:{clitics})$", re.IGNORECASE)
        self._word = re.compile(
            rf"""
            (?P<whole> {_ADDRESS} | {_ISO_DATE}
              | (?:{"|".join(map(re.escape, sorted(set(short))))})\.
                (?:-[A-Z][a-z]{{1,4}}\.)?(?!\.\.|[a-z])
              | (?:{_LETTER}{{1,2}}\.){{2,8}}
              | (?=[A-ZÀ-Þ])(?:{_LETTER}\.-)?{_LETTER}\.(?!\.|[a-z])
              | ^(?i:{clitics})(?!\w)
              | {"|".join(lists["whole_words"])}
            )
            | {_PART}(?:(?:{_LINK}){_PART})*{lists["word_ending"]}
            | \.{{2,}} | [!?]+ | (?P<mark>[-=*_~#'`])(?P=mark)+
            | .(?:[\ufe0f\U0001f3fb-\U0001f3ff]|\u200d.)*
            """,
            re.VERBOSE,
        )
        self.split = lru_cache(maxsize=100_000)(self._split)

    def _split(self, chunk: str) -> tuple[tuple[str, int, int], ...]:
        words = [chunk] if chunk.isalpha() and not self._clitic.search(chunk) else []
        if not words:
            for match in self._word.finditer(chunk):
                words += [match[0]] if match["whole"] else self._parts(match[0])
        stops = accumulate(map(len, words))
        return tuple((w, stop - len(w), stop) for w, stop in zip(words, stops, strict=True))

    def _parts(self, word: str) -> Iterator[str]:
        clitic = self._clitic.search(word, 1)
        stem = word[: clitic.start()] if clitic else word
        yield from self._hyphen_parts(stem) if self._prefixes and stem[0].isalnum() else [stem]
        if clitic:
            yield clitic[0]

    def _hyphen_parts(self, word: str) -> list[str]:
        """Oslo-based is three words; co-founder, Rolls-Royce and F-16 are one each."""
        first, *rest = _HYPHEN.split(word)
        parts, left = [first], first
        for hyphen, right in zip(rest[::2], rest[1::2], strict=True):
            if left.lower() in self._prefixes or (left[:1].isupper() and not right[:1].islower()):
                parts[-1] += hyphen + right
            else:
                parts += [hyphen, right]
            left = right
        return parts


_splitter = cache(_Splitter)
