"""When a statement holds, and in what role."""

from collections.abc import Iterable, Sequence

from kgbuild.extract.triples import Clause
from kgbuild.normalize.dates import Period, tagged_periods, time_phrase
from kgbuild.normalize.ends import base_form
from kgbuild.normalize.relations.quantities import sum_of
from kgbuild.schema import Phase
from kgbuild.syntax import phrases
from kgbuild.syntax.clauses import tense_of
from kgbuild.syntax.stance import Stance, in_past_report, is_postponed
from kgbuild.syntax.tree import Tree, TreeNode, by_position, head_of, text_of

_DANGLING = ("ADP", "CCONJ", "DET", "PUNCT")


def periods_of(clause: Clause, times: Iterable[TreeNode]) -> list[Period]:
    """One period, unless there are several spans: "from 2001 to 2004 and again from 2010"."""
    tree = clause.tree
    # News tells of what is to come in the present tense: "takes over in September".
    is_ahead = clause.stance.future or (
        tense_of(tree, clause.head) == "present" and not clause.passive
    )
    periods = tagged_periods(tree, {"time": [*map(time_phrase, times)]}, (), is_ahead, False)
    end = periods[0].end
    return [Period(time=end)] if end and is_postponed(tree, clause.head) else periods


def event_qualifiers(clause: Clause, period: Period, stance: Stance) -> dict[str, str | bool]:
    found = {"start": period.start, "end": period.end, "time": period.time}
    # In the past tense, "earlier" only orders events, but "no longer" still ends one.
    adverbs = {adverb.lower for adverb in clause.head.each("advmod")}
    is_over = not adverbs.isdisjoint(clause.tree.lexicon.ceased_by_negation)
    ended = stance.ceased and (is_over or tense_of(clause.tree, clause.head) != "past")
    return _given(**found, ended=ended, future=stance.future)


def state_qualifiers(
    phase: Phase, period: Period, stance: Stance, today: str | None
) -> dict[str, str | bool]:
    """For a relation that holds for a while."""
    start, end, time = period.start, period.end, period.time
    if phase == "starts":
        start, time = start or time, None
    elif phase == "ends":
        end, time = end or time, None
    future = stance.future or _is_after(end if phase == "ends" else start, today)
    has_passed = bool(end) and not future and not _is_after(end, today)
    ended = (phase == "ends" or has_passed or stance.ceased) and not stance.negated
    return _given(start=start, end=end, time=time, ended=ended, future=future)


def worded_state(
    clause: Clause,
    phase: Phase,
    period: Period,
    stance: Stance,
    times: Sequence[TreeNode],
) -> dict[str, str | bool]:
    """The same for a wording, where the tense has to tell whether the state is over."""
    tense = tense_of(clause.tree, clause.head)
    if phase == "holds" and not stance.future and is_over(clause, stance, bool(times)):
        stance = stance.under("ceased")
    # What is told as past is so, whatever date the document bears.
    return state_qualifiers(phase, period, stance, None if tense == "past" else clause.tree.today)


def sums_in(clause: Clause) -> dict[str, str]:
    """The one sum of money among the clause's complements: "fined Acme €2 million"."""
    language = clause.tree.lexicon.language
    counted = (
        text_of(phrases.entity(step.head).nodes)
        for step in clause.complements
        if not step.head.name and (step.head.pos in ("NUM", "SYM") or step.head.child("nummod"))
    )
    sums = [found for text in counted if (found := sum_of(text, language))]
    return sums[0] if len(sums) == 1 else {}


def role_of(tree: Tree, words: list[TreeNode], employer_end: int) -> str:
    """The title in these words, without the "US-" of "US-Präsident" or a leading "Ex-"."""
    nouns = [node for node in words if node.pos in ("NOUN", "PROPN", "ADJ")]
    noun = head_of(nouns) if nouns else None
    if noun is None:
        return ""
    while words[-1].pos in _DANGLING and words[-1] is not noun:
        words = words[:-1]
    while words[0].pos in _DANGLING and words[0] is not noun:
        words = words[1:]
    name, first = base_form(words, noun), words[0]
    if first.start < employer_end < first.end:
        name = name[employer_end - first.start :]
    prefix, _, rest = name.partition("-")
    name = (rest if f"{prefix.lower()}-" in tree.lexicon.modifiers else name).lstrip("-")
    return (
        name.capitalize() if tree.lexicon.verb_final and name.islower() and noun is first else name
    )


def role_name(tree: Tree, noun: TreeNode) -> str:
    """ "head of research" from "Acme's former Danish head of research at the plant"."""
    words, lexicon = [noun], tree.lexicon
    for word in words:
        for part in word.each("compound", "amod", "flat", "nmod", "case"):
            is_status = part.lower in lexicon.role_modifiers or part.lemma in lexicon.not_roles
            is_definite = part.child("det", "nmod") or "Definite=Def" in part.features
            is_origin = (
                part.pos == "ADJ" and part.index and part.text.istitle() and noun.text.islower()
            )
            if not (part.name or part.is_owner or is_status or is_definite or is_origin):
                words += part, *(mark for mark in part.each("punct") if mark.text == "-")
    return role_of(tree, sorted(words, key=by_position), 0)


def is_over(clause: Clause, stance: Stance, timed: bool) -> bool:
    """Tell an ended state ("worked", "has worked") from one that lasts ("has worked since")."""
    tense = tense_of(clause.tree, clause.head)
    if tense == "past":
        return not (stance.current or in_past_report(clause.tree, clause.head))
    head = clause.head
    lasts = timed or stance.current or "Tense=Pres" in head.features or bool(head.child("obj"))
    return tense == "perfect" and not lasts


def _is_after(date: str | None, today: str | None) -> bool:
    return bool(date and today and date[: len(today)] > today[: len(date)])


def _given(**qualifiers: str | bool | None) -> dict[str, str | bool]:
    return {key: value for key, value in qualifiers.items() if value}
