"""The telling words of the text around a name, by which namesakes are told apart."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache
from heapq import nlargest
from itertools import chain
from math import log

from kgbuild.languages.tables import rows
from kgbuild.types.findings import Findings, Referent

_STEM = re.compile(r"\b([^\W\d_]{3,6})[^\W\d_]*")  # its beginning stands for a word's forms
_COMMON, _USUAL, _UNLISTED = 0.1, 0.05, 0.002  # the share of texts that have a stem
_REACH = 160  # characters on each side of a mention
_MENTIONS, _NEAR, _TOPIC = 6, 16, 24


def stems(text: str) -> list[str]:
    return _STEM.findall(text.lower())


@cache
def _shares(language: str) -> dict[str, float]:
    return {stem: float(share) for share, own in rows("words", language) for stem in own.split()}


def is_common_word(key: str) -> bool:
    return " " not in key and key[6:] != "" and _shares("en").get(key[:6], 0) >= _USUAL


class Context:
    """That of one document's referents."""

    def __init__(self, findings: Findings) -> None:
        self._text, self._shares = findings.document.text, _shares(findings.language)
        self._topic = set(self._telling(stems(self._text), _TOPIC))

    def of(self, referent: Referent) -> tuple[str, str]:
        """The stems near its mentions and those of the whole text, with spaces between them."""
        text, own = self._text, set(stems(" ".join(referent.forms)))
        spans = referent.mentions[:_MENTIONS]
        around = (_STEM.findall(text, start - _REACH, end + _REACH) for start, end in spans)
        near = self._telling(map(str.lower, chain(*around)), _NEAR + len(own))
        return " ".join(sorted(set(near) - own)), " ".join(sorted(self._topic - own - set(near)))

    def _telling(self, words: Iterable[str], number: int) -> list[str]:
        weights = {
            stem: (1 + log(times)) * -log(share)
            for stem, times in Counter(words).items()
            if (share := self._shares.get(stem, _UNLISTED)) <= _COMMON
        }
        return nlargest(number, weights, key=weights.__getitem__)
