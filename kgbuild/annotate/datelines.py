"""Finds the "OSLO, 12 May (Reuters) –" that opens a news story and is no part of its sentence."""

import re
from functools import cache

from kgbuild.languages import LANGUAGES, word_lists

_CAPITALISED = r"[A-ZÀ-Þ][\w.'’-]{0,30}"
_PLACE = rf"{_CAPITALISED}(?:[\s/](?:{_CAPITALISED}|am|upon|de)){{0,3}}"
_DATE = r"""
    (?:den\s)?\d\d?\w{0,2}\.?\s\w{3,9}\.?(?:\s\d{4})?
  | [A-Z]\w{2,8}\.?\s\d\d?(?:,\s\d{4})?
  | \d{1,4}[.-]\d\d?[.-]\d{1,4}
"""
_DASH = r"(?:\s[-–]\s|\s?(?:—|--)\s?)"
_ASIDE_END = re.compile(rf"[^.!?]{{0,300}}?{_DASH}")


def dateline_end(text: str, start: int, end: int) -> int | None:
    """Where the story begins, if the line from `start` to `end` opens with a dateline."""
    match = _dateline().match(text, start, end)
    if match is None or text[match.end()].islower():
        return None
    if match["agency"] or match["date"]:
        return match.end()
    # Neither "Jo Berg – Head of Sales" nor "IBM – Armonk's main employer – said" is one.
    place = match["place"]
    is_place = place and (place.isupper() or " " not in place)
    return match.end() if is_place and not _ASIDE_END.match(text, match.end(), end) else None


@cache
def _dateline() -> re.Pattern[str]:
    agencies = [name for code in LANGUAGES for name in word_lists(code, "segmentation")["agencies"]]
    return re.compile(
        rf"""\s*(?:(?P<place>{_PLACE})(?:,\s{_PLACE}){{0,2}}(?P<date>,\s(?:{_DATE}))?)?
        (?P<agency>(?:\s?|--)[(/](?i:{"|".join(map(re.escape, agencies))})(?:/\w+)?[)/])?
        (?:{_DASH}|(?(agency)[\s.:]+|(?!)))(?=\S)""",
        re.VERBOSE,
    )
