"""Reads dates as files state them."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from functools import cache

from kgbuild.errors import KgbuildError
from kgbuild.languages import LANGUAGES, word_lists

_YEAR_FIRST = re.compile(r"(\d{4})(?:[-/.](\d\d?)(?:[-/.](\d\d?)(?:[T ].*)?)?)?", re.ASCII)
_SLASHED = re.compile(r"(\d\d?)[-/](\d\d?)[-/](\d{4})(?:,? .*)?", re.ASCII)
_DOTTED = re.compile(r"\d\d?\.\d\d?\.\d{4}")
# A spreadsheet counts days from the end of 1899. These are the years 1927 to 2091.
_SERIAL, _DAY_ZERO = re.compile(r"([1-6]\d{4})(?:[.,]\d+)?", re.ASCII), date(1899, 12, 30)
_IN_A_LINE = re.compile(
    r"(?<!\d)(?:\d{4}-\d\d-\d\d|\d\d?[./-]\d\d?[./-]\d{4}"
    r"|(?:\d\d?\.? [^\W\d]{3,9}\.?|[^\W\d]{3,9}\.? \d\d?),? \d{4})(?!\d)"
)
_YEAR = re.compile(r"(?<![\w@.+-])(?:19|20)\d\d(?![\w@])|(?<=\d[./-])(?:19|20)\d\d\b")
# Seconds or milliseconds, up to the year 2030. Later ones look like 1999123118, a date and hour.
_UNIX_TIME = re.compile(r"(1[0-8]\d{8})(?:\d{3}|\.\d+)?", re.ASCII)
# As programs write a missing value. Blogs have a flag called "published".
_NO_DATE = ("", "-", "n/a", "na", "nan", "nat", "none", "null", "true", "false")


def iso_date(written: str) -> str | None:
    """The date in ISO 8601, or None for a missing value. It raises if the date is unclear."""
    if written.lower() in _NO_DATE:
        return None
    with suppress(ValueError, ArithmeticError):
        if match := _UNIX_TIME.fullmatch(written):
            return datetime.fromtimestamp(int(match[1]), UTC).date().isoformat()
        if match := _SERIAL.fullmatch(written):
            return (_DAY_ZERO + timedelta(int(match[1]))).isoformat()
        if match := _YEAR_FIRST.fullmatch(written):
            year, month, day = (int(part or 1) for part in match.groups())
            return "-".join(date(year, month, day).isoformat().split("-")[: match.lastindex])
        if len(readings := _readings(written)) == 1:
            return readings.pop().isoformat()
        if len(months := {reading.isoformat()[:7] for reading in readings}) == 1:
            return months.pop()
    raise KgbuildError(f"has the unclear date {written[:40]!r}; write it as YYYY-MM-DD")


def date_in(line: str) -> str | None:
    """The date in a line such as "On 4 Feb 2019, Jo wrote:". If it is unclear, its year alone."""
    for match in _IN_A_LINE.finditer(line):
        with suppress(KgbuildError):
            return iso_date(match[0])
    return year[0] if (year := _YEAR.search(line)) else None


def date_reader(column: Iterable[str]) -> Callable[[str], str]:
    """Puts the year first in 01/02/2024, if other dates in its column show which is the day."""
    dates = [match for cell in column if (match := _SLASHED.fullmatch(cell.strip()))]
    day_first, month_first = (any(int(match[part]) > 12 for match in dates) for part in (1, 2))
    if day_first == month_first:
        return str
    order = r"\3-\2-\1" if day_first else r"\3-\1-\2"
    return lambda cell: m.expand(order) if (m := _SLASHED.fullmatch(cell.strip())) else cell


def _readings(written: str) -> set[date]:
    """Several if a part is missing, or if day and month could be swapped, as in 01/02/2024."""
    from dateutil.parser import parse

    written = re.sub(r"(?<=\d)\.(?= )", "", written[:100])  # "13. März"
    written = re.sub(r"[^\W\d]+", lambda word: _months().get(word[0].lower(), word[0]), written)
    orders = (True,) if _DOTTED.match(written) else (True, False)
    return {
        parse(written, default=default, dayfirst=day_first, ignoretz=True).date()
        for day_first in orders
        for default in (datetime(2000, 1, 1), datetime(2001, 2, 2))
    }


@cache
def _months() -> dict[str, str]:
    """The English name of each month, by its names in the built-in languages."""
    english = word_lists("en", "time")["months"]
    return {
        name: own[0]
        for language in LANGUAGES
        for own, names in zip(english, word_lists(language, "time")["months"], strict=True)
        for name in names
    }
