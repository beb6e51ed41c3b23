"""Reads dates and periods as ISO 8601, to the precision that the text gives."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache
from itertools import takewhile

from kgbuild.languages import word_lists
from kgbuild.languages.lexicon import by_word
from kgbuild.syntax.tree import DASHES, YEAR, Tree, TreeNode, by_position

_ISO = re.compile(rf"\b({YEAR}) ?- ?([01][0-9]) ?- ?([0-3][0-9])\b")
_DOTTED = re.compile(rf"\b([0-3]?[0-9])\. ?([01]?[0-9])\. ?({YEAR})\b")
_SPAN = re.compile(rf"\b({YEAR}) ?[-–—/] ?({YEAR}|[0-9]{{2}})\b(?! ?-)")
_DAY = re.compile(r"([0-3]?[0-9])(?::?[a-z]{1,2})?")  # with any ordinal ending
_DATELINE_SENTENCES = 4
_DATELINE_WORDS = 9


@dataclass(frozen=True, slots=True)
class Period:
    start: str | None = None
    end: str | None = None
    time: str | None = None


class Calendar:
    """The date words of one language."""

    def __init__(self, language: str) -> None:
        data = word_lists(language, "time")
        self._months, self._weekdays, self._numbers = (
            {word: n for n, words in enumerate(data[key], 1) for word in words}
            for key in ("months", "weekdays", "numbers")
        )
        self._past, self._anaphoric = frozenset(data["past"]), frozenset(data["anaphoric"])
        self._markers = by_word(data["markers"])
        self._between, self._and = data["between"]
        self._relative = [
            (re.compile(rf"\b(?:{pattern})\b"), unit, ahead)
            for pattern, unit, ahead in data["relative"]
        ]

    def period(self, words: Sequence[str], today: str | None, future: bool = False) -> Period:
        """ "from 2008 to March 2015", "last year", "1999–2004"."""
        text = _ISO.sub(r"\3.\2.\1", " ".join(words).lower())
        text = _SPAN.sub(_spelled_span, text)
        parts: list[tuple[str, list[str]]] = [("time", [])]
        for word in text.split():
            closes = word == self._and and self._between in text.split()
            kind = "end" if closes else self._markers.get(word)
            if kind and not self._is_relative(text, word):
                parts.append((kind, []))
            else:
                parts[-1][1].append(word)
        looks_back = not self._past.isdisjoint(text.split())
        if not self._anaphoric.isdisjoint(text.split()):
            today = None  # "that year" is not this one
        found: dict[str, str] = {}
        year = None  # "from March to June 2019"
        for kind, part in reversed(parts):
            if value := self.date(part, today, future and not looks_back, year):
                found[kind], year = value, value[:4]
        if "end" in found and "time" in found and "start" not in found:
            found["start"] = found.pop("time")
        found.pop("vague", None)
        return Period(**found)

    def is_over(self, words: Sequence[str], today: str | None) -> bool:
        """ "until last year" and "in the 1990s", which need no date to lie in the past."""
        words = [word.lower() for word in words]
        kinds = set(map(self._markers.get, words))
        if "end" in kinds:
            return not self._past.isdisjoint(words)
        years = [word[:4] for word in words if re.match(YEAR, word)]
        is_earlier = bool(years) and max(years) < (today or "9999")[:4]
        return is_earlier and kinds.isdisjoint(("start", "vague"))

    def date(
        self, words: Sequence[str], today: str | None, future: bool = False, year: str | None = None
    ) -> str | None:
        text = _ISO.sub(r"\3.\2.\1", " ".join(words).lower())
        if dotted := _DOTTED.search(text):
            return _iso(*map(int, reversed(dotted.groups())))
        tokens = [token.strip(".,").removeprefix("mid-") for token in text.split()]
        month = next((self._months[token] for token in tokens if token in self._months), None)
        days = [int(found[1]) for token in tokens if month and (found := _DAY.fullmatch(token))]
        day = days[0] if days else None
        if stated := next((token for token in tokens if re.fullmatch(YEAR, token)), None):
            return _iso(int(stated), month, day)
        relative = today and self._relative_date(text, today)
        if relative and not month:
            return relative
        if month and (known := relative or year):
            return _iso(int(known[:4]), month, day)
        if month and today and len(today) >= len("2024-03"):
            ahead = month - int(today[5:7])
            is_last = ahead == 0 and not day and not self._past.isdisjoint(tokens)  # "last May"
            shift = (ahead < 0) if future else -(ahead > 0 or is_last)
            return _iso(int(today[:4]) + shift, month, day)
        return self._weekday(tokens, today, future)

    def dateline(self, trees: Sequence[Tree]) -> str | None:
        """The date of "STOCKHOLM, 12 February 2025 —", or of a line that holds little else."""
        for tree in trees[:_DATELINE_SENTENCES]:
            opening = list(takewhile(lambda node: node.text not in DASHES, tree.nodes))
            is_prose = any(n.is_a("Person") or n.child("nsubj", "cop") for n in opening)
            if len(opening) <= _DATELINE_WORDS and not is_prose:
                found = self.date([node.text for node in opening], None)
                if found and len(found) == len("2024-03-05"):
                    return found
        return None

    def _is_relative(self, text: str, word: str) -> bool:
        """The "vor" of "vor zwei Jahren" marks nothing."""
        matches = (pattern.search(text) for pattern, *_ in self._relative)
        return any(match and word in match[0].split() for match in matches)

    def _relative_date(self, text: str, today: str) -> str | None:
        for pattern, unit, ahead in self._relative:
            if not (match := pattern.search(text)):
                continue
            if ahead == "-n":
                count = match[1]
                number = (
                    int(count) if re.fullmatch("[0-9]{1,3}", count) else self._numbers.get(count)
                )
                return _shifted(today, unit, -number) if number else None
            return _shifted(today, unit, int(ahead))
        return None

    def _weekday(self, tokens: list[str], today: str | None, future: bool) -> str | None:
        weekday = next((self._weekdays[t] for t in tokens if t in self._weekdays), None)
        if not weekday or not today or len(today) < len("2024-03-05"):
            return None
        ahead = weekday - date.fromisoformat(today).isoweekday()
        return _shifted(today, "day", ahead % 7 if future else -(-ahead % 7))


@cache
def calendar_of(language: str) -> Calendar:
    return Calendar(language)


def time_words(times: Iterable[TreeNode]) -> list[list[str]]:
    """The words of time phrases. Phrases that touch, as in "from 2008 | to 2015", are one."""
    nodes = sorted({node for time in times for node in _phrase(time)}, key=by_position)
    runs: list[list[str]] = []
    for previous, node in zip([None, *nodes], nodes, strict=False):
        if previous is None or node.index != previous.index + 1 or _resumes(node):
            runs.append([])
        runs[-1].append(node.text)
    return runs


def _resumes(node: TreeNode) -> bool:
    """The "and" of "and again from 2010", unlike that of "between 2001 and 2004"."""
    return node.relation == "cc" and node.parent is not None and bool(node.parent.prepositions)


def _phrase(time: TreeNode) -> list[TreeNode]:
    nodes = [time]
    for node in nodes:
        nodes += [c for c in node.children if not c.is_predicate and not c.is_named]
    return nodes


def _spelled_span(match: re.Match[str]) -> str:
    first, last = match.groups()
    last = first[: 4 - len(last)] + last
    return f"{first} – {last}" if last > first else first


def _iso(year: int, month: int | None = None, day: int | None = None) -> str | None:
    try:
        full = date(year, month or 1, day or 1).isoformat()
    except ValueError:
        return None
    return full[: 10 if day else 7 if month else 4]


def _shifted(today: str, unit: str, ahead: int) -> str | None:
    year, month, day = (*map(int, today.split("-")), 0, 0)[:3]
    if unit == "year":
        return _iso(year + ahead)
    if unit == "month" and month:
        years, months = divmod(month - 1 + ahead, 12)
        return _iso(year + years, months + 1)
    if unit == "day" and day and date.min.year < year < date.max.year:
        return (date(year, month, day) + timedelta(ahead)).isoformat()
    return None
