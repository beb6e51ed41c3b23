"""Reads dates and periods as ISO 8601, and finds the date at which each sentence speaks."""

import re
from bisect import bisect
from collections.abc import Iterator, Mapping, Sequence
from datetime import date, timedelta
from functools import cache
from itertools import takewhile, zip_longest
from typing import NamedTuple

from kgbuild.identity.periods import before
from kgbuild.languages import word_lists
from kgbuild.languages.lexicon import by_word
from kgbuild.syntax.clauses import is_report, tense_of
from kgbuild.syntax.tree import DASHES, YEAR, Nodes, Tree, TreeNode, by_position

_ISO = re.compile(rf"\b({YEAR}) ?- ?([01][0-9]) ?- ?([0-3][0-9])\b")
_DOTTED = re.compile(rf"\b([0-3]?[0-9])\. ?([01]?[0-9])\. ?({YEAR})\b")
_SPAN = re.compile(rf"\b({YEAR}) ?[-–—/] ?({YEAR}|[0-9]{{2}})\b(?! ?-)")
_DAY = re.compile(r"([0-3]?[0-9])(?::?[a-z]{1,2})?")  # with any ordinal ending
_DATELINE_SENTENCES = 4
_DATELINE_WORDS = 9

Runs = dict[str, list[Nodes]]  # the words of each qualifier


class Period(NamedTuple):
    start: str | None = None
    end: str | None = None
    time: str | None = None


class Calendar:
    """The date words of one language."""

    def __init__(self, language: str) -> None:
        data = word_lists(language, "time")
        self._months, self._weekdays, self.numbers = (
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
        day = next((int(m[1]) for token in tokens if month and (m := _DAY.fullmatch(token))), None)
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
            if (match := pattern.search(text)) and ahead != "-n":
                return _shifted(today, unit, int(ahead))
            if match:
                is_digits = re.fullmatch("[0-9]{1,3}", match[1])
                number = int(match[1]) if is_digits else self.numbers.get(match[1])
                return _shifted(today, unit, -number) if number else None
        return None

    def _weekday(self, tokens: list[str], today: str | None, future: bool) -> str | None:
        weekday = next((self._weekdays[t] for t in tokens if t in self._weekdays), None)
        if not weekday or not today or len(today) < len("2024-03-05"):
            return None
        ahead = weekday - date.fromisoformat(today).isoweekday()
        return _shifted(today, "day", ahead % 7 if future else -(-ahead % 7))


calendar_of = cache(Calendar)


def is_number(tree: Tree, node: TreeNode) -> bool:
    """Tell a label or a count from a year: "room 1987", "with 2000 other workers"."""
    lexicon, before, noun = tree.lexicon, tree.before(node), node.parent
    if not re.fullmatch(YEAR, node.text):
        return False
    if node.relation == "nummod" and noun and noun.index > node.index and noun.is_plural:
        return not (noun.child("det") or any(child.is_owner for child in noun.children))
    words = word_lists(lexicon.language, "time")
    if not before or {before.lower, before.lemma} & {*lexicon.time_words, *words["parts"]}:
        return False
    if before.lower.rstrip(".").endswith(tuple(words["numbered"])):
        return True
    # Elsewhere a year needs no preposition, but what holds now was not so in one year only.
    verb, after = node.predicate_above(), tree.after(node)
    is_bare = not words["bare_years"] or (verb and tense_of(tree, verb) == "present")
    is_last = not after or (after.text not in DASHES and after.pos not in ("NOUN", "PROPN", "ADJ"))
    is_noun = before.pos == "NOUN" or (before.pos == "PROPN" and before.text.islower())
    return bool(is_noun and is_bare and is_last)


def tagged_periods(
    tree: Tree, runs: Runs, ends: Sequence[TreeNode], future: bool, is_over: bool
) -> list[Period]:
    """Read the words that are tagged as a fact's start, end and time. `ends` are its two ends.

    That gives one period, unless there are several: "from 2001 to 2004 and again from 2010".
    """
    calendar = calendar_of(tree.lexicon.language)
    dates: dict[str, list[str]] = {"start": [], "end": [], "time": []}
    tagged = {node: tag for tag in dates for run in runs.get(tag, ()) for node in run}
    for run in _own_dates(tree, [*_whole_dates(tree, tagged)], ends):
        if any(word.lower in tree.lexicon.life_marks for word in tree.nodes[: run[0].index][-1:]):
            continue  # "b. 1850" is not when the job began
        tag = next(tagged[node] for node in run if node in tagged)
        period = calendar.period(marked_words(tree, run), tree.today, future)
        if period.start and (period.end or tag == "time"):  # "2001–04", "since 2019"
            dates["start"].append(period.start)
            dates["end"] += filter(None, [period.end])
        elif period.end and tag == "time":  # "until 2019"
            dates["end"].append(period.end)
        elif tag != "end" or period.end or is_over or "start" in runs:  # something says it ended
            dates[tag] += filter(None, [period.time or period.start or period.end])
    starts, finishes, times = (list(dict.fromkeys(own)) for own in dates.values())
    spans = [Period(*span) for span in zip_longest(starts, finishes)]
    if any(span.start and span.end and span.end < span.start[: len(span.end)] for span in spans):
        spans = []
    return spans or [Period(time=next(iter(times), None))]


def marked_words(tree: Tree, run: Nodes) -> list[str]:
    """The words of a date, with the "since" or "until" before them."""
    before = tree.before(run[0])
    marker = [before] if before and before.pos in ("ADP", "ADV", "SCONJ") else []
    return [node.text for node in (*marker, *run)]


def _whole_dates(tree: Tree, tagged: Mapping[TreeNode, str]) -> Iterator[Nodes]:
    """Cut tagged words into dates. "1998–2002" is one, and "1998–2002 and 2010–2015" are two."""
    nodes, spans = tree.nodes, set[TreeNode]()
    for three in zip(nodes, nodes[1:], nodes[2:], strict=False) if tagged else ():
        if _SPAN.fullmatch("".join(n.text for n in three)) and not tagged.keys().isdisjoint(three):
            spans.update(three)
    run: Nodes = []
    for node in sorted({*tagged, *spans}, key=by_position):
        is_joined = run and ({node, run[-1]} <= spans or tagged.get(node) == tagged.get(run[-1]))
        if run and (not is_joined or node.index > run[-1].index + 1 or _parts(tree, node)):
            yield run
            run = []
        run += [] if is_number(tree, node) or _parts(tree, node) else [node]
    yield from filter(None, [run])


def _parts(tree: Tree, node: TreeNode) -> bool:
    """Tell an "and" between two phrases from that of "between 2001 and 2004"."""
    earlier = takewhile(lambda word: word.pos != "CCONJ", reversed(tree.nodes[: node.index]))
    return node.pos == "CCONJ" and all(word.lower != tree.lexicon.between for word in earlier)


def _own_dates(tree: Tree, runs: list[Nodes], ends: Sequence[TreeNode]) -> list[Nodes]:
    """In "at Acme from 2001 and at Bolt from 2005", each employer has the date on its side."""
    cuts = [node.index for node in tree.nodes if runs[1:] and _parts(tree, node)]
    for end, kind in ((end, end.name.type) for end in ends if cuts and end.name):
        side = bisect(cuts, end.index)
        others = {bisect(cuts, n.index) for n in tree.nodes if n.is_a(kind)} - {side}
        if any(bisect(cuts, run[0].index) == side for run in runs):
            runs = [run for run in runs if bisect(cuts, run[0].index) not in others]
    return runs


def time_phrase(time: TreeNode) -> Nodes:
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


def date_sentences(trees: Sequence[Tree], today: str | None, quoted: set[TreeNode]) -> None:
    """Set each tree's `today`: the document's date, or that of a quoted source."""
    source = None
    for tree in trees:
        own = [node for node in tree.nodes if node not in quoted]
        is_quote = any(node.is_predicate for node in quoted.intersection(tree.nodes))
        if dated := _source_date(tree, own, today, is_quote):
            source = dated
        elif not is_quote or any(node.is_a("Person") and node.relation == "nsubj" for node in own):
            source = None  # the quotation is over, or someone else speaks
        tree.today = (is_quote and source) or today


def _source_date(tree: Tree, own: Nodes, today: str | None, is_quote: bool) -> str | None:
    """The date of "a letter written in 1974", or of the "she wrote in 1974" beside a quotation."""
    language = tree.lexicon.language
    for node in (node for node in own if node.is_a("Time")):
        date = calendar_of(language).date([word.text for word in node.parts], None)
        if not date or (today and not before(date[:4], today)):
            continue
        sources = tuple(word_lists(language, "time")["sources"])
        above = [*node.ancestors()][:3]
        subjects = [subject for verb in above[:2] for subject in verb.each("nsubj")]
        if any(word.lemma.endswith(sources) and word.pos != "VERB" for word in above + subjects):
            return date
        is_told = above and (is_report(tree, above[0]) or above[0].child("ccomp", "parataxis"))
        if is_quote and is_told:
            return date
    return None
