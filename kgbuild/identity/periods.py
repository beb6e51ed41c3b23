"""Combine what documents say about one lasting relation into its periods.

Statements are swept in time order, by their own dates or else their document's. Those with no date
at all, and those about the future, then join what is there.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from kgbuild.identity.stated import DATES, Stated, before, join_roles
from kgbuild.types.graph import Qualifiers

_COMBINED = {*DATES, "ended", "future", "role", "began", "written"}


@dataclass(slots=True)
class _Spell:
    start: str = ""
    end: str = ""
    time: str = ""  # the latest date at which a text says that it held
    seen: str = ""  # the latest date at which it is known to have held
    ended: bool = False
    ended_by: str = ""  # the date of the earliest document that says so
    future: bool = False
    statements: list[Stated] = field(default_factory=list)

    def finish(self, stated: Stated) -> None:
        self.ended = True
        self.ended_by = min(filter(None, (self.ended_by, stated.written)), default="")

    def is_over_at(self, date: str) -> bool:
        return before(self.end or self.ended_by, date)

    def qualifiers(self) -> Qualifiers:
        found = {
            k: v for s in self.statements for k, v in s.qualifiers.items() if k not in _COMBINED
        }
        own: dict[str, str | bool] = {"start": self.start, "end": self.end, "time": self.time}
        own |= {"ended": self.ended, "future": self.future}
        return found | join_roles(self.statements) | {k: v for k, v in own.items() if v}


def periods(statements: list[Stated]) -> list[tuple[Qualifiers, list[Stated]]]:
    """Give each period's qualifiers and statements. `statements` must come in a fixed order."""
    coming = [stated for stated in statements if _is_yet_to_start(stated)]
    actual = [stated for stated in statements if not _is_yet_to_start(stated)]
    # In "the Acme engineer, who left in 2021", the document's date adds nothing.
    explicit = {stated.document for stated in actual if _own_moment(stated)}
    telling_of_an_end = {stated.document for stated in actual if _is_over(stated)}
    dated: list[tuple[str, Stated]] = []
    over, timeless = [], []
    for stated in actual:
        if moment := _own_moment(stated):
            dated.append((moment, stated))
        elif _is_over(stated):
            if stated.written and stated.document not in explicit:
                dated.append((f"{stated.written}~~", stated))
            else:
                over.append(stated)
        elif stated.written and stated.document not in telling_of_an_end:
            dated.append((stated.written, stated))
        else:
            timeless.append(stated)
    found: list[_Spell] = []
    for moment, stated in sorted(dated, key=lambda pair: pair[0]):
        _sweep(found, stated, moment.rstrip("~"))
    for stated in sorted(over, key=lambda stated: stated.written or "~"):
        _add_undated_end(found, stated)
    if timeless:
        found = found or [_Spell()]
        found[-1].statements += timeless
    for stated in sorted(coming, key=lambda stated: _planned_start(stated) or "~"):
        _add_future(found, stated)
    return [(period.qualifiers(), period.statements) for period in found]


def holding(statements: Sequence[Stated]) -> set[Stated]:
    """Give the statements that say that the state holds as they are written."""
    telling_of_an_end = {stated.document for stated in statements if _is_over(stated)}
    return {
        stated
        for stated in statements
        if stated.written and stated.document not in telling_of_an_end
        if not (_is_yet_to_start(stated) or before(stated.date("time")[:4], stated.written))
    }


def sightings(said: Qualifiers, statements: Sequence[Stated], endings: list[str]) -> Qualifiers:
    """Give the qualifiers that a period gets from its documents' dates and from other facts.

    `endings` has the date of each death or succession that ends it, or "" for one without.
    """
    until = min(filter(None, (str(said.get("end", "")), *endings)), default="")
    seen = sorted(s.written for s in holding(statements) if not before(until, s.written))
    latest = max([*seen, *(str(said.get(key, "")) for key in DATES)])
    told = [s.written for s in statements if _is_over(s) and not before(s.written, latest)]
    ended_by = min(filter(None, (*endings, *told)), default="")
    found = {
        "first_seen": seen and seen[0],
        "last_seen": seen and seen[-1],
        "ended": bool(endings),
        "ended_by": ended_by if "end" not in said or before(ended_by, str(said["end"])) else "",
    }
    return {key: value for key, value in found.items() if isinstance(value, str | bool) and value}


def _is_yet_to_start(stated: Stated) -> bool:
    """Tell a future start from a future end: "will leave" says that the relation holds now."""
    said = stated.qualifiers
    return bool(said.get("future")) and ("start" in said or not ("end" in said or "ended" in said))


def _is_over(stated: Stated) -> bool:
    said = stated.qualifiers
    if said.get("future") or before(stated.written, stated.date("end")):
        return False
    return bool(said.get("ended") or said.get("end"))


def _planned_start(stated: Stated) -> str:
    return stated.date("start") or stated.date("time")


def _own_moment(stated: Stated) -> str:
    """Give when a statement first applies. "~" puts the end "2019" after all else in that year."""
    start, end, time = map(stated.date, DATES)
    return start or (time and f"{time}~") or (end and f"{end}~~")


def _sweep(found: list[_Spell], stated: Stated, moment: str) -> None:
    start, end, time = map(stated.date, DATES)
    if not found or _begins_anew(found[-1], stated, moment):
        if found:
            found[-1].ended = True
        found.append(_Spell())
    period = found[-1]
    if start and (not period.start or start.startswith(period.start)):
        period.start = start
    if start and period.end and before(period.start, start) and not before(start, period.end):
        # A new role from the year in which the last one ended: the job goes on.
        period.end, period.ended, period.ended_by = "", False, ""
    period.end = max(period.end, end)
    period.time = max(period.time, time)
    period.seen = max(period.seen, moment)
    if _is_over(stated):
        period.finish(stated)
    period.statements.append(stated)


def _begins_anew(period: _Spell, stated: Stated, moment: str) -> bool:
    if _is_over(stated) and not _own_moment(stated):
        return False
    if period.end:
        return before(period.end, moment)
    if stated.date("start"):
        # A later start within an open period is a promotion.
        return before(period.seen, moment) and (period.ended or not period.start)
    return period.is_over_at(moment) and not _is_over(stated)


def _add_undated_end(found: list[_Spell], stated: Stated) -> None:
    """Add a "left" or "former" to a period known to be over, or else end the open one."""
    begun = [period for period in found if not before(stated.written, period.start)]
    ended = [period for period in begun if period.ended]
    # A later document has the relation hold again, so this one tells of an earlier period.
    open_ = [period for period in begun if not before(stated.written, period.seen)]
    if ended or open_:
        period = (ended or open_)[-1]
    else:
        found.insert(0, period := _Spell())
    period.finish(stated)
    period.statements.append(stated)


def _add_future(found: list[_Spell], stated: Stated) -> None:
    """Add an announced start to the period that it led to, or else make a future period."""
    start = _planned_start(stated)
    for period in found:
        if period.future:
            fits = not before(period.start, start)
        elif period.ended:
            since = start or stated.written
            fits = bool(since and period.seen) and not before(period.end or period.seen, since)
        else:
            fits = True
        if fits:
            period.statements.append(stated)
            if period.future or not (period.start or before(period.seen, start)):
                period.start = max(period.start, start)
            return
    found.append(_Spell(start, stated.date("end"), future=True, statements=[stated]))
