"""When a statement holds, and in what role."""

from collections.abc import Iterable

from kgbuild.extract import phrases
from kgbuild.extract.stance import Stance, in_past_report
from kgbuild.extract.syntax import tense_of
from kgbuild.extract.tree import Node, Tree, text_of
from kgbuild.extract.triples import Clause
from kgbuild.normalize.dates import Period, calendar_of, time_words
from kgbuild.schema import Phase


def period_of(tree: Tree, times: Iterable[Node], today: str | None, future: bool) -> Period:
    calendar = calendar_of(tree.lexicon.language)
    periods = [calendar.period(words, today, future) for words in time_words(times)]
    start, end, time = (
        next(filter(None, (getattr(period, part) for period in periods)), None)
        for part in ("start", "end", "time")
    )
    return Period(start, end, time)


def event_qualifiers(period: Period, stance: Stance) -> dict[str, str | bool]:
    found = {"start": period.start, "end": period.end, "time": period.time}
    return _given(**found, ended=stance.ceased, future=stance.future)


def state_qualifiers(
    clause: Clause, phase: Phase, period: Period, stance: Stance, timed: bool, today: str | None
) -> dict[str, str | bool]:
    """For a relation that holds for a while. `timed`: the clause has a time phrase of any kind."""
    start, end, time, future = period.start, period.end, period.time, stance.future
    if phase == "starts":
        start, time = start or time, None
        future |= _is_after(start, today)
        ended = bool(end) and not future and not _is_after(end, today)
    elif phase == "ends":
        end, time = end or time, None
        future |= _is_after(end, today)
        ended = True
    else:
        future |= _is_after(start, today)
        ended = not future and _is_over(clause, period, stance, timed) and not _is_after(end, today)
    return _given(start=start, end=end, time=time, ended=ended or stance.ceased, future=future)


def role_name(tree: Tree, noun: Node, organization: Node) -> str:
    """ "head of research" from "Acme's former head of research"."""
    lexicon = tree.lexicon
    within = {organization, *organization.ancestors()}
    words = [noun]
    for child in noun.children:
        is_status = child.lemma in lexicon.modifiers or child.lower in lexicon.modifiers
        if child.is_owner or child.name or is_status or child.lemma in lexicon.not_roles:
            continue
        if child.relation in ("compound", "amod", "flat") and (
            child.text.islower() or not child.pos == "ADJ"
        ):
            words += [node for node in child.subtree() if not node.name and node.relation != "flat"]
        elif child.relation == "nmod" and child.index > noun.index and not child.child("det"):
            skipped = [other for other in child.children if other in within or other.name]
            words += (*child.prepositions, *phrases.entity(child, without=skipped).nodes)
    words = sorted({node for node in words if node is not organization}, key=lambda n: n.index)
    name = text_of(words).lstrip("-")
    if noun.is_plural or "Definite=Def" in noun.features:
        written = noun.text.lstrip("-")
        name = name.replace(written, noun.word.lemma[-len(noun.lemma) :], 1)
    return name


def _is_over(clause: Clause, period: Period, stance: Stance, timed: bool) -> bool:
    if clause.head.is_implied:
        return bool(period.end)
    tense = tense_of(clause.tree, clause.head)
    if tense == "past":
        return bool(period.end) or not (stance.current or in_past_report(clause.tree, clause.head))
    # "has worked at Acme" is a past job, unless it says since when or for how long.
    return tense == "perfect" and (bool(period.end) or not (timed or stance.current))


def _is_after(date: str | None, today: str | None) -> bool:
    return bool(date and today and date[: len(today)] > today[: len(date)])


def _given(**qualifiers: str | bool | None) -> dict[str, str | bool]:
    return {key: value for key, value in qualifiers.items() if value}
