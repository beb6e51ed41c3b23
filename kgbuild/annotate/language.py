"""Which language a text is in."""

from kgbuild.languages import LANGUAGES

_SAMPLE = 500  # characters from each of three places, so that a foreign preface does not decide


def rank_languages(text: str) -> list[str]:
    """All that the detector knows, likeliest first; none if there is nothing to go by."""
    import py3langid  # type: ignore[import-untyped]

    if len(text) > 3 * _SAMPLE:
        third = len(text) // 3
        text = " ".join(text[start : start + _SAMPLE] for start in (0, third, 2 * third))
    ranked = py3langid.rank(text)
    return [language for language, _ in ranked] if ranked[0][1] > ranked[-1][1] else []


def detect_language(text: str) -> str:
    """The likeliest of the built-in model's languages."""
    return next((language for language in rank_languages(text) if language in LANGUAGES), "en")
