"""When a statement holds, and in what role."""

from collections.abc import Iterable, Sequence

from kgbuild.extract.triples import Clause
from kgbuild.normalize.dates import Period, calendar_of, time_words
from kgbuild.normalize.ends import base_form
from kgbuild.normalize.readings import verb_keys
from kgbuild.schema import Phase
from kgbuild.syntax.clauses import tense_of
from kgbuild.syntax.stance import Stance, in_past_report, is_postponed
from kgbuild.syntax.tree import Node, Tree, by_position


def periods_of(clause: Clause, times: Iterable[Node], today: str | None) -> list[Period]:
    """One period, unless there are several spans: "from 2001 to 2004 and again from 2010"."""
    tree = clause.tree
    # News tells of what is to come in the present tense: "takes over in September".
    is_ahead = clause.stance.future or (
        tense_of(tree, clause.head) == "present" and not clause.passive
    )
    calendar, runs = calendar_of(tree.lexicon.language), time_words(times)
    periods = [calendar.period(words, today, is_ahead) for words in runs]
    if len(spans := [period for period in periods if period.start]) > 1:
        return spans
    start, end, time = (
        next(filter(None, (getattr(period, part) for period in periods)), None)
        for part in ("start", "end", "time")
    )
    return [
        Period(time=end) if end and is_postponed(tree, clause.head) else Period(start, end, time)
    ]


def event_qualifiers(clause: Clause, period: Period, stance: Stance) -> dict[str, str | bool]:
    found = {"start": period.start, "end": period.end, "time": period.time}
    # In the past tense, "earlier" only orders events.
    ended = stance.ceased and tense_of(clause.tree, clause.head) != "past"
    return _given(**found, ended=ended, future=stance.future)


def state_qualifiers(
    clause: Clause,
    phase: Phase,
    period: Period,
    stance: Stance,
    times: Sequence[Node],
    today: str | None,
) -> dict[str, str | bool]:
    """For a relation that holds for a while."""
    start, end, time, future = period.start, period.end, period.time, stance.future
    if tense_of(clause.tree, clause.head) == "past":
        today = None  # what is told as past is so, whatever date the document bears
    if phase == "starts":
        start, time = start or time, None
        future |= _is_after(start, today)
        ended = bool(end) and not future and not _is_after(end, today)
    elif phase == "ends":
        end, time = end or time, None
        future |= _is_after(end, today)
        ended = True
    else:
        future &= verb_keys(clause)[0] not in clause.tree.lexicon.continuations  # "will remain"
        future |= _is_after(start, today)
        if clause.head.is_implied:
            calendar = calendar_of(clause.tree.lexicon.language)
            is_over = bool(end) or any(calendar.is_over(run, today) for run in time_words(times))
        else:
            is_over = _is_over(clause, period, stance, bool(times))
        ended = is_over and not future and not _is_after(end, today)
    ended = (ended or stance.ceased) and not stance.negated
    return _given(start=start, end=end, time=time, ended=ended, future=future)


def role_name(tree: Tree, noun: Node) -> str:
    """ "head of research" from "Acme's former head of research"."""
    words = [noun]
    for child in noun.children:
        is_status = not {child.lemma, child.lower}.isdisjoint(tree.lexicon.role_modifiers)
        if child.is_owner or child.name or is_status or child.lemma in tree.lexicon.not_roles:
            continue
        if child.pos == "VERB" and child.index > noun.index:
            continue  # "engineer turned novelist"
        if child.relation in ("compound", "amod", "flat") and not _is_origin(tree, child, noun):
            words += _unnamed(child)
        elif child.relation == "nmod" and child.index > noun.index and _is_field(child):
            words += (*child.prepositions, *_unnamed(child))
    name = base_form(sorted(words, key=by_position), noun).lstrip("-").replace(" -", " ")
    is_last_part = words == [noun] and noun.start > noun.word.start  # of "Volvochefin"
    return (
        name.capitalize() if is_last_part and tree.lexicon.verb_final and name.islower() else name
    )


def _is_origin(tree: Tree, word: Node, noun: Node) -> bool:
    """The "Danish" of "a Danish engineer"."""
    is_proper = (
        word.text.istitle() and word.index > 0 and word.lower not in tree.lexicon.title_words
    )
    return word.pos == "ADJ" and is_proper and noun.text.islower()


def _unnamed(head: Node) -> list[Node]:
    parts = [child for child in head.each("compound", "amod", "punct") if not child.name]
    return [head, *(part for part in parts if part.pos != "PUNCT" or part.text == "-")]


def _is_field(noun: Node) -> bool:
    """ "of research" is part of a title; "at the plant" and "of the company" are not."""
    is_definite = noun.child("det") or "Definite=Def" in noun.features
    return (
        noun.pos in ("NOUN", "PROPN")
        and not is_definite
        and not any(c.is_owner for c in noun.children)
    )


def _is_over(clause: Clause, period: Period, stance: Stance, timed: bool) -> bool:
    tense = tense_of(clause.tree, clause.head)
    if tense == "past":
        return bool(period.end) or not (stance.current or in_past_report(clause.tree, clause.head))
    # "has worked at Acme" is a past job, unlike "has worked there since", "has been working" and
    # "has led Acme".
    head = clause.head
    marks = (mark.lower for child in head.each("advcl") for mark in child.each("mark", "case"))
    since = any(clause.tree.lexicon.modifiers.get(mark) == "current" for mark in marks)
    lasts = (
        timed or stance.current or since or "Tense=Pres" in head.features or bool(head.child("obj"))
    )
    return tense == "perfect" and (bool(period.end) or not lasts)


def _is_after(date: str | None, today: str | None) -> bool:
    return bool(date and today and date[: len(today)] > today[: len(date)])


def _given(**qualifiers: str | bool | None) -> dict[str, str | bool]:
    return {key: value for key, value in qualifiers.items() if value}
