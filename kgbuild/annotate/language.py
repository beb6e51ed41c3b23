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
_OPENING = "\"'“„‘«»(["
_CHINESE = ("gb2312", "big5")
_NOT_OTHER = ("pcm", "zxx")  # Nigerian Pidgin, which plain English can look like, and "no language"


def detect_language(text: str) -> str:
    starts = (part * len(text) // _PLACES for part in range(_PLACES))
    samples = [text] if len(text) <= 3 * _SAMPLE else [text[at : at + _SAMPLE] for at in starts]
    # The model is slow to load, so it is asked only if the clear samples make no majority.
    clear: Counter[str | None] = Counter()
    for language in map(_by_telltales, map(_words, samples)):
        clear[language] += 1
        if language and 2 * clear[language] > len(samples):
            return language
    votes = Counter(_by_telltales(words) or _by_model(words) for words in map(_words, samples))
    return votes.most_common(1)[0][0]


def _words(text: str) -> list[str]:
    """The model counts bytes, so a short quote in another script would win if it stayed."""
    words = _without_names(text)
    latin = [*filter(_LATIN_LETTER.search, words)]
    return latin if 2 * sum(map(len, latin)) > sum(map(len, words)) else words


def _without_names(text: str) -> list[str]:
    """A name says nothing about the language around it. A headline in capitals stays whole."""
    words = [*filter(_WORD.search, _PARTICLES.sub("", text).split())]
    openers, telltales = _listed("openers"), _listed("telltales")
    common = [w.lower() for w in words if w in openers or not w.lstrip(_OPENING)[:1].isupper()]
    if common or len(words) > 2 * _FEW:
        return common or [word.lower() for word in words]
    # In a few words of capitals, any that the lists lack may be a name.
    listed = (word for word in words if word.title() in openers or word.lower() in telltales)
    return [word.lower() for word in listed if text.isupper()]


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
