"""Which language a text is in."""

import re
from collections import Counter

from kgbuild.languages import LANGUAGES, language_code

_LETTER, _LATIN_LETTER = re.compile(r"[^\W\d_]"), re.compile("[A-Za-z]")
_SAMPLE = 500  # characters
_PLACES = 5  # whose samples vote, so that a foreign preface or quote does not decide
# A few names can look like any language, so another must lead the built-in ones by this much.
_LEAD = 6.0
_NOT_OTHER = ("pcm", "zxx")  # Nigerian Pidgin, which plain English can look like, and "no language"


def detect_language(text: str) -> str:
    if len(text) <= 3 * _SAMPLE:
        return _language_of(text)
    starts = (part * len(text) // _PLACES for part in range(_PLACES))
    votes: Counter[str] = Counter()
    for start in starts:
        votes[_language_of(text[start : start + _SAMPLE])] += 1
        if 2 * max(votes.values()) > _PLACES:
            break
    return max(votes, key=votes.__getitem__)


def _language_of(text: str) -> str:
    words = list(filter(_LETTER.search, text.split()))
    latin = list(filter(_LATIN_LETTER.search, words))
    if 2 * sum(map(len, latin)) > sum(map(len, words)):
        words = latin  # the detector counts bytes, so a short quote in another script would win
    scores = _scores(words)
    best = next(language for language in scores if language not in _NOT_OTHER)
    if scores[best] > max(map(scores.__getitem__, LANGUAGES)) + _LEAD:
        return language_code(best) or best
    if len(text) < _SAMPLE:  # where Swedish names could outweigh English words
        scores = _scores([word for word in words if not word[0].isupper()] or words)
    return max(LANGUAGES, key=lambda language: (scores[language], language == "en"))


def _scores(words: list[str]) -> dict[str, float]:
    """Likeliest first."""
    import py3langid  # type: ignore[import-untyped]

    return dict(py3langid.rank(" ".join(words)))
