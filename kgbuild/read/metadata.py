"""Dates and languages as files state them."""

import re
from contextlib import suppress
from datetime import date, datetime

from kgbuild.errors import KgbuildError
from kgbuild.languages import language_code

_YEAR_FIRST = re.compile(r"(\d{4})(?:[-/.](\d\d?)(?:[-/.](\d\d?)(?:[T ].*)?)?)?", re.ASCII)
_DOTTED = re.compile(r"\d\d?\.\d\d?\.\d{4}")
_ENOUGH_TO_DETECT = 60  # characters


def tagged_language(tag: str | None, text: str) -> str | None:
    """A page's tag is often its template's, so it counts only where the text is too short."""
    return language_code(tag) if tag and len(text) < _ENOUGH_TO_DETECT else None


def iso_date(written: str) -> str | None:
    if not written:
        return None
    with suppress(ValueError, ArithmeticError):
        if match := _YEAR_FIRST.fullmatch(written):
            year, month, day = (int(part or 1) for part in match.groups())
            return "-".join(date(year, month, day).isoformat().split("-")[: match.lastindex])
        if len(readings := _readings(written)) == 1:
            return readings.pop().isoformat()
    raise KgbuildError(f"has the unclear date {written[:40]!r}; write it as YYYY-MM-DD")


def _readings(written: str) -> set[date]:
    """Several if a part is missing, or if day and month could be swapped, as in 01/02/2024."""
    from dateutil.parser import parse

    orders = (True,) if _DOTTED.match(written) else (True, False)
    return {
        parse(written[:100], default=default, dayfirst=day_first, ignoretz=True).date()
        for day_first in orders
        for default in (datetime(2000, 1, 1), datetime(2001, 2, 2))
    }
