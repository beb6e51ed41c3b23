"""Labels dates by pattern, since few corpora mark them and no two of those agree."""

import re
from functools import cache

import numpy as np

from kgbuild.train.table import OUTSIDE, TrainingPassage, name_bits, training_words


def mark_dates(passage: TrainingPassage, language: str) -> TrainingPassage:
    """Label plain dates as Time. Bare numbers stay open, and no other word can be Time."""
    time = name_bits(("Time",))
    names = passage.words["names"]
    open_words = np.array([_may_be_time(form, language) for form in passage.forms])
    names[~open_words & (names & ~time != 0)] &= ~time
    starts = np.cumsum([0, *(len(form) + 1 for form in passage.forms)])
    for match in _pattern(language, "dates").finditer(" ".join(passage.forms)):
        first, stop = np.searchsorted(starts, match.span())
        if np.all(names[first:stop] & name_bits((OUTSIDE, "Time"))):
            passage.mark_name(first, stop, ("Time",))
    return passage


@cache
def _may_be_time(form: str, language: str) -> bool:
    return _pattern(language, "date_words").search(form) is not None


@cache
def _pattern(language: str, topic: str) -> re.Pattern[str]:
    words = training_words(language)
    pattern = "|".join(words[topic]).replace("MONTH", f"(?:{'|'.join(words['months'])})")
    pattern = pattern.replace("YEAR", r"[12]\d{3}").replace("DAY", r"[0-3]?\d(?:st|nd|rd|th|\.)?")
    return re.compile(rf"(?<!\S)(?:{pattern})(?!\S)")
