"""Dates and languages as files state them."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import UTC, date, datetime

from kgbuild.errors import KgbuildError
from kgbuild.languages import language_code

_YEAR_FIRST = re.compile(r"(\d{4})(?:[-/.](\d\d?)(?:[-/.](\d\d?)(?:[T ].*)?)?)?", re.ASCII)
_SLASHED = re.compile(r"(\d\d?)[-/](\d\d?)[-/](\d{4})(?: .*)?", re.ASCII)
_DOTTED = re.compile(r"\d\d?\.\d\d?\.\d{4}")
# Seconds or milliseconds, up to the year 2030. Later ones look like 1999123118, a date and hour.
_UNIX_TIME = re.compile(r"(1[0-8]\d{8})(?:\d{3}|\.\d+)?", re.ASCII)
# As programs write a missing value. Blogs have a flag called "published".
_NO_DATE = ("", "-", "n/a", "na", "nan", "nat", "none", "null", "true", "false")
_ENOUGH_TO_DETECT = 60  # characters


def tagged_language(tag: str | None, text: str) -> str | None:
    """A page's tag is often its template's, so it counts only where the text is too short."""
    return language_code(tag) if tag and len(text) < _ENOUGH_TO_DETECT else None


def iso_date(written: str) -> str | None:
    if written.lower() in _NO_DATE:
        return None
    with suppress(ValueError, ArithmeticError):
        if match := _UNIX_TIME.fullmatch(written):
            return datetime.fromtimestamp(int(match[1]), UTC).date().isoformat()
        if match := _YEAR_FIRST.fullmatch(written):
            year, month, day = (int(part or 1) for part in match.groups())
            return "-".join(date(year, month, day).isoformat().split("-")[: match.lastindex])
        if len(readings := _readings(written)) == 1:
            return readings.pop().isoformat()
        if len(months := {reading.isoformat()[:7] for reading in readings}) == 1:
            return months.pop()
    raise KgbuildError(f"has the unclear date {written[:40]!r}; write it as YYYY-MM-DD")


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

    orders = (True,) if _DOTTED.match(written) else (True, False)
    return {
        parse(written[:100], default=default, dayfirst=day_first, ignoretz=True).date()
        for day_first in orders
        for default in (datetime(2000, 1, 1), datetime(2001, 2, 2))
    }
