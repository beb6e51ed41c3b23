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
DATED = ("start", "end", "time", "first_seen", "last_seen", "ended_by")
# How long a state is taken to last after it was last seen. Most jobs outlast this.
_LINGERS = timedelta(548)


class _Days(NamedTuple):
    """The first and last day that a date such as "2019-03" may mean."""

    first: date
    last: date


def bounds_of(qualifiers: Qualifiers, handover: str = "") -> Bounds | None:
    """Give the bounds of an asserted fact, or None if it is still to come.

    `handover` is the date by which a government had a new head. No post is presumed to outlast it.
    """
    if qualifiers.get("future"):
        return None
    start, end, time, first_seen, last_seen, ended_by = (
        _days(str(qualifiers.get(key))) for key in DATED
    )
    is_over = bool(qualifiers.get("ended"))
    possible_until = min((days.last for days in (end, ended_by) if days), default=date.max)

    seen = [days for days in (time, first_seen, last_seen) if days]
    known_from = min((days.first for days in seen), default=None)
    if start:
        known_from = min([start.last, *(days.last for days in seen if days.last >= start.first)])
    known_until = likely_until = None if is_over else date.max
    if end:
        # The last day itself is left out, since a successor may start on it.
        likely_until = known_until = end.first - timedelta(end.first == end.last != date.min)
        known_from = known_from or known_until
    elif known_from and (is_over or last_seen or not start):
        known_until = min(max([known_from, *(days.last for days in seen)]), possible_until)
        lingers = min(_LINGERS, date.max - known_until)
        # Where it was over by some date, it is as likely to have ended before halfway as after.
        for limit in filter(None, (ended_by, _days(handover))):
            lingers = min(lingers, max(limit.first - known_until, timedelta()) // 2)
        likely_until = known_until + lingers * bool(last_seen or not is_over)
    days = (
        start.first if start else date.min,
        possible_until,
        known_from,
        known_from and known_until,
        None if is_over else possible_until,
        likely_until,
    )
    return Bounds._make(day and day.isoformat() for day in days)


def _days(text: str) -> _Days | None:
    if match := _ISO.fullmatch(text):
        year, month, day = (int(part or 0) for part in match.groups())
        with suppress(ValueError):
            last = day or monthrange(year, month or 12)[1]
            return _Days(date(year, month or 1, day or 1), date(year, month or 12, last))
    return None
