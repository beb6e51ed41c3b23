"""Work out when a lasting relation held: its periods, their sightings and their bounds.

Statements are swept in time order, by their own dates or else their document's. Those with no date
at all, and those about the future, then join what is there.
"""

import re
from calendar import monthrange
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import Generic, NamedTuple, TypeVar

from kgbuild.types.graph import Bounds, Qualifiers

DATES = ("start", "end", "time")
# Statements that differ in one of these tell of different offices or deals, whatever their dates.
DISTINGUISHING = ("office", "amount", "currency", "share")
_COMBINED = {*DATES, "ended", "future", "role", "began", "written"}
_ISO = re.compile(r"(\d{4})(?:-(\d\d)(?:-(\d\d))?)?", re.ASCII)
DATED = (*DATES, "first_seen", "last_seen", "ended_by")
# How long a state is taken to last after it was last seen. Most jobs outlast this.
_LINGERS = timedelta(548)


@dataclass(slots=True, eq=False)
class Stated:
    """One statement of a fact, with its document."""

    document: str
    dated: str  # the document's date, or ""
    number: int  # within the document
    quote: str
    confidence: float
    speaker: str | None
    qualifiers: Qualifiers
    turned: bool = field(default=False, kw_only=True)  # a symmetric one, sorted the other way

    @property
    def written(self) -> str:
        """The date at which the sentence speaks. A dateline or a quoted letter gives its own."""
        return self.get("written") or self.dated

    def get(self, key: str) -> str:
        return str(self.qualifiers.get(key, ""))


AnyStated = TypeVar("AnyStated", bound=Stated)


def before(one: str, other: str) -> bool:
    """Whether one date is certainly earlier. "2019" is not before "2019-03", and "" is unknown."""
    shared = min(len(one), len(other))
    return one[:shared] < other[:shared]


def earliest(*dates: str) -> str:
    return min(filter(None, dates), default="")


class _Days(NamedTuple):
    """The first and last day that a date such as "2019-03" may mean."""

    first: date
    last: date


@dataclass(slots=True)
class _Spell(Generic[AnyStated]):
    start: str = ""
    end: str = ""
    time: str = ""  # the latest date at which a text says that it held
    seen: str = ""  # the latest date at which it is known to have held
    ended: bool = False
    ended_by: str = ""  # the date of the earliest document that says so
    future: bool = False
    statements: list[AnyStated] = field(default_factory=list)

    def add(self, stated: AnyStated, moment: str = "") -> None:
        start, end, time = map(stated.get, DATES)
        if start and (not self.start or start.startswith(self.start)):
            self.start = start
        if start and self.end and before(self.start, start) and not before(start, self.end):
            # A new role from the year in which the last one ended: the job goes on.
            self.end, self.ended, self.ended_by = "", False, ""
        self.end, self.time = max(self.end, end), max(self.time, time)
        self.seen = max(self.seen, moment)
        if _is_over(stated):
            self.ended, self.ended_by = True, earliest(self.ended_by, stated.written)
        self.statements.append(stated)

    def precedes(self, stated: Stated, moment: str) -> bool:
        """Whether a statement tells of a later period."""
        if self.end:
            return before(self.end, moment) and bool(_own_moment(stated) or not _is_over(stated))
        if stated.get("start"):  # a later start within an open period is a promotion
            return before(self.seen, moment) and (self.ended or not self.start)
        return before(self.ended_by, moment) and not _is_over(stated)

    def qualifiers(self) -> Qualifiers:
        own = {k: v for s in self.statements for k, v in s.qualifiers.items() if k not in _COMBINED}
        return own | {k: v for k in (*DATES, "ended", "future") if (v := getattr(self, k))}


def periods(statements: list[AnyStated]) -> list[tuple[Qualifiers, list[AnyStated]]]:
    """Give each period's qualifiers and statements. `statements` must come in a fixed order."""
    actual = [stated for stated in statements if not _is_yet_to_start(stated)]
    # In "the Acme engineer, who left in 2021", the document's date adds nothing.
    explicit = {stated.document for stated in actual if _own_moment(stated)}
    telling_of_an_end = {stated.document for stated in actual if _is_over(stated)}

    def moment_of(stated: Stated) -> str:
        silent, late = (explicit, "~~") if _is_over(stated) else (telling_of_an_end, "")
        is_dated = stated.written and stated.document not in silent
        return _own_moment(stated) or (stated.written + late if is_dated else "")

    found: list[_Spell[AnyStated]] = []
    for stated in sorted(filter(moment_of, actual), key=moment_of):
        moment = moment_of(stated).rstrip("~")
        if is_later := found and found[-1].precedes(stated, moment):
            found[-1].ended = True
        found += [_Spell()] if is_later or not found else []
        found[-1].add(stated, moment)
    undated = [stated for stated in actual if not moment_of(stated)]
    for stated in sorted(filter(_is_over, undated), key=lambda stated: stated.written or "~"):
        # A "left" or "former" belongs to a period known to be over, or else ends the open one.
        # But if a later document has that hold, this one tells of an earlier period.
        begun = [each for each in found if not before(stated.written, each.start)]
        open_ = [each for each in begun if not before(stated.written, each.seen)]
        if not (fitting := [each for each in begun if each.ended] or open_):
            found[:0] = fitting = [_Spell()]
        fitting[-1].add(stated)
    for stated in (stated for stated in undated if not _is_over(stated)):
        found = found or [_Spell()]
        found[-1].add(stated)
    for stated in sorted(filter(_is_yet_to_start, statements), key=lambda s: _own_moment(s) or "~"):
        _add_future(found, stated)
    return [(period.qualifiers(), period.statements) for period in found]


def _add_future(found: list[_Spell[AnyStated]], stated: AnyStated) -> None:
    """Add an announced start to the period that it led to, or else make a future period."""
    start = _own_moment(stated).rstrip("~")
    for period in found:
        since = start or stated.written
        has_followed = since and period.seen and not before(period.end or period.seen, since)
        if not before(period.start, start) if period.future else has_followed or not period.ended:
            period.statements.append(stated)
            if period.future or not (period.start or before(period.seen, start)):
                period.start = max(period.start, start)
            return
    found.append(_Spell(start, stated.get("end"), future=True, statements=[stated]))


def holding(statements: Sequence[Stated]) -> set[Stated]:
    """Give the statements that say that the state holds as they are written."""
    telling_of_an_end = {stated.document for stated in statements if _is_over(stated)}
    dated = (s for s in statements if s.written and s.document not in telling_of_an_end)
    return {s for s in dated if not (_is_yet_to_start(s) or before(s.get("time")[:4], s.written))}


def sightings(said: Qualifiers, statements: Sequence[Stated], endings: list[str]) -> Qualifiers:
    """Give the qualifiers that a period gets from its documents' dates and from other facts.

    `endings` has the date of each death or succession that ends it, or "" for one without.
    """
    end = str(said.get("end", ""))
    until = earliest(end, *endings)
    seen = sorted(s.written for s in holding(statements) if not before(until, s.written))
    latest = max([*seen, *(str(said.get(key, "")) for key in DATES)])
    told = [s.written for s in statements if _is_over(s) and not before(s.written, latest)]
    found: dict[str, str | bool] = {"first_seen": seen[0], "last_seen": seen[-1]} if seen else {}
    found |= {"ended": True} if endings else {}
    ended_by = earliest(*endings, *told)
    is_news = ended_by and (not end or before(ended_by, end))
    return found | {"ended_by": ended_by} if is_news else found


def _is_yet_to_start(stated: Stated) -> bool:
    """Tell a future start from a future end: "will leave" says that the relation holds now."""
    said = stated.qualifiers
    return bool(said.get("future")) and ("start" in said or not ("end" in said or "ended" in said))


def _is_over(stated: Stated) -> bool:
    is_to_come = stated.qualifiers.get("future") or before(stated.written, stated.get("end"))
    return bool(stated.qualifiers.get("ended") or stated.get("end")) and not is_to_come


def _own_moment(stated: Stated) -> str:
    """Give when a statement first applies. "~" puts the end "2019" after all else in that year."""
    start, end, time = map(stated.get, DATES)
    return start or (time and f"{time}~") or (end and f"{end}~~")


def bounds_of(qualifiers: Qualifiers, handover: str = "") -> Bounds | None:
    """Give the bounds of an asserted fact, or None if it is still to come.

    A vague date widens the possible span and narrows the known one. "2015 to 2018" is possible from
    2015-01-01 to 2018-12-31, and known from 2015-12-31 to 2018-01-01. No bound depends on today.
    `handover` is the date by which a government had a new head. No post is presumed to outlast it.
    """
    if qualifiers.get("future"):
        return None
    start, end, time, first_seen, last_seen, ended_by = map(_days, map(qualifiers.get, DATED))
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
    possible = start.first if start else date.min, possible_until
    known, present = (known_from, known_from and known_until), None if is_over else possible_until
    days = *possible, *known, present, likely_until
    return Bounds._make(day and day.isoformat() for day in days)


def _days(text: object) -> _Days | None:
    if match := _ISO.fullmatch(str(text)):
        year, month, day = (int(part or 0) for part in match.groups())
        with suppress(ValueError):
            last = day or monthrange(year, month or 12)[1]
            return _Days(date(year, month or 1, day or 1), date(year, month or 12, last))
    return None
