"""Detects which language a text is in."""

import re
from collections import Counter
from functools import cache

from kgbuild.languages import LANGUAGES, language_code, word_lists

_WORD, _LATIN_LETTER = re.compile(r"[^\W\d_]+"), re.compile("[A-Za-z]")
_SAMPLE = 500  # characters
_PLACES = 5  # whose samples vote, so that a foreign preface or quote does not decide
_SHARE = 0.07  # of the words, that must be telltales of one language
# In log-likelihood. A word or two can look like any language, so the likelier ones start ahead.
_LEAD, _LEAD_IN_FEW, _FEW, _ENGLISH_LEAD = 3.0, 6.0, 3, 1.0
# "Ursula von der Leyen" is no more German than any other name.
_PARTICLES = re.compile(r"(?<=\w) (?:v[ao]n(?: de[nr]?)?|d[aeiu]|de la|af|bin)(?= [A-ZÀ-Þ])")
_CHINESE = ("gb2312", "big5")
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
    words = _without_names(text)
    latin = [*filter(_LATIN_LETTER.search, words)]
    if 2 * sum(map(len, latin)) > sum(map(len, words)):
        words = latin  # the model counts bytes, so a short quote in another script would win
    return _by_telltales(words) or _by_model(words)


def _without_names(text: str) -> list[str]:
    """A name says nothing about the language around it. A headline in capitals stays whole."""
    words = [*filter(_WORD.search, _PARTICLES.sub("", text).split())]
    common = [w.lower() for w in words if w in _listed("openers") or not _is_capitalized(w)]
    if common or len(words) > 2 * _FEW:
        return common or [word.lower() for word in words]
    # In a few words of capitals, any that the lists lack may be a name.
    listed = (
        w for w in words if w.title() in _listed("openers") or w.lower() in _listed("telltales")
    )
    return [word.lower() for word in listed if text.isupper()]


def _is_capitalized(word: str) -> bool:
    return word.lstrip("\"'“„‘«»([")[:1].isupper()


def _by_telltales(words: list[str]) -> str | None:
    """Most texts are known by their commonest words. That saves loading the model."""
    found = Counter(_listed("telltales").get(word.strip(".,;:!?")) for word in words)
    del found[None]
    for language, count in found.most_common(1):
        if count >= max(1 + (len(words) > _FEW), _SHARE * len(words), 0.9 * found.total()):
            return language
    return None


@cache
def _listed(kind: str) -> dict[str, str]:
    """The language of each word in the lists of this kind."""
    return {w: own for own in LANGUAGES for w in word_lists(own, "detection")[kind]}


def _by_model(words: list[str]) -> str:
    import py3langid  # type: ignore[import-untyped]

    scores: dict[str, float] = dict(py3langid.rank(f" {' '.join(words)} "))
    lead = _LEAD if len(words) > _FEW else _LEAD_IN_FEW
    for language in LANGUAGES:
        scores[language] += lead + _ENGLISH_LEAD * (language == "en")
    best = max(scores.keys() - _NOT_OTHER, key=lambda code: (scores[code], code == "en", code))
    if best == "zh":  # the model has one label for both scripts, and each has its old encoding
        simplified, traditional = (len("".join(words).encode(e, "ignore")) for e in _CHINESE)
        return "zh-hant" if traditional > simplified else best
    return language_code(best) or best
