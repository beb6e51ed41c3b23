"""Work out when a lasting fact held. Every question about time tests these bounds.

A vague date widens the possible span and narrows the known one. "2015 to 2018" is possible from
2015-01-01 to 2018-12-31, and known from 2015-12-31 to 2018-01-01. So one who came in the year that
another left is not known to have met them. No bound depends on today's date.
"""

import re
from calendar import monthrange
from contextlib import suppress
from datetime import date, timedelta
from typing import NamedTuple

from kgbuild.types.graph import Bounds, Qualifiers

_ISO = re.compile(r"(\d{4})(?:-(\d\d)(?:-(\d\d))?)?", re.ASCII)


class _Days(NamedTuple):
    """The first and last day that a date such as "2019-03" may mean."""

    first: date
    last: date


def bounds_of(qualifiers: Qualifiers, deaths: list[str]) -> Bounds | None:
    """Give the bounds of an asserted fact, or None if it is still to come.

    `deaths` has a date for each stated death of either end, and "" for one without a date.
    """
    if qualifiers.get("future"):
        return None
    start, time, end = (_days(str(qualifiers.get(key))) for key in ("start", "time", "end"))
    died = min((days.last for days in map(_days, deaths) if days), default=date.max)
    is_over = bool(qualifiers.get("ended") or deaths)

    known_from = known_until = None
    if seen := time or start:
        known_from = start.last if start else seen.first
        known_until = max(known_from, seen.last) if is_over else date.max
    if end:
        # The last day itself is left out, since a successor may start on it.
        known_until = end.first - timedelta(end.first == end.last != date.min)
        known_from = known_from or known_until
    possible_until = min(end.last if end else date.max, died)
    days = (
        start.first if start else date.min,
        possible_until,
        known_from,
        known_until and min(known_until, died),
        None if is_over else possible_until,
    )
    return Bounds._make(day and day.isoformat() for day in days)


def _days(text: str) -> _Days | None:
    if match := _ISO.fullmatch(text):
        year, month, day = (int(part or 0) for part in match.groups())
        with suppress(ValueError):
            last = day or monthrange(year, month or 12)[1]
            return _Days(date(year, month or 1, day or 1), date(year, month or 12, last))
    return None
