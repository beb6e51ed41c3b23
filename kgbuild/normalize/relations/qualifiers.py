"""Reads the qualifiers of a statement: its period, role, office, sum and share."""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from functools import cache

from kgbuild.extract.triples import Clause
from kgbuild.languages import word_lists
from kgbuild.normalize.dates import Period, Runs, calendar_of, tagged_periods, time_phrase
from kgbuild.normalize.drafts import Ends, base_form
from kgbuild.schema import Phase, Relation
from kgbuild.syntax import phrases
from kgbuild.syntax.clauses import tense_of
from kgbuild.syntax.stance import Stance, in_past_report, is_postponed
from kgbuild.syntax.tree import Nodes, Tree, TreeNode, by_position, head_of, text_of

_WITH_ROLE = ("WORKS_AT", "MEMBER_OF", "HOLDS_OFFICE", "ADVISES", "RELATIVE_OF")
_DANGLING = ("ADP", "CCONJ", "DET", "PUNCT")

Said = dict[str, str | bool]  # qualifiers, by name
_ENDING = "(?:in|innen|e?[nrst])?"
# Only codes that news uses, so that "3 BBC" is no sum.
_CODES = "AUD BRL CAD CHF CNY DKK EUR GBP INR JPY NOK NZD PLN RUB SEK USD"


def periods_of(clause: Clause, times: Iterable[TreeNode]) -> list[Period]:
    """One period, unless there are several spans: "from 2001 to 2004 and again from 2010"."""
    tree = clause.tree
    # News tells of what is to come in the present tense: "takes over in September".
    is_present = tense_of(tree, clause.head) == "present" and not clause.passive
    is_ahead = clause.stance.future or is_present
    periods = tagged_periods(tree, {"time": [*map(time_phrase, times)]}, (), is_ahead, False)
    end = periods[0].end
    return [Period(time=end)] if end and is_postponed(tree, clause.head) else periods


def event_qualifiers(clause: Clause, period: Period, stance: Stance) -> Said:
    # In the past tense, "earlier" only orders events, but "no longer" still ends one.
    adverbs = {adverb.lower for adverb in clause.head.each("advmod")}
    is_over = not adverbs.isdisjoint(clause.tree.lexicon.ceased_by_negation)
    ended = stance.ceased and (is_over or tense_of(clause.tree, clause.head) != "past")
    return _given(**period._asdict(), ended=ended, future=stance.future)


def state_qualifiers(phase: Phase, period: Period, stance: Stance, today: str | None) -> Said:
    """For a relation that holds for a while."""
    start, end, time = period
    if phase == "starts":
        start, time = start or time, None
    elif phase == "ends":
        end, time = end or time, None
    future = stance.future or _is_after(end if phase == "ends" else start, today)
    has_passed = bool(end) and not future and not _is_after(end, today)
    ended = (phase == "ends" or has_passed or stance.ceased) and not stance.negated
    return _given(start=start, end=end, time=time, ended=ended, future=future)


def worded_state(
    clause: Clause, phase: Phase, period: Period, stance: Stance, times: Sequence[TreeNode]
) -> Said:
    """The same for a wording, where the tense has to tell whether the state is over."""
    tense = tense_of(clause.tree, clause.head)
    if phase == "holds" and not stance.future and is_over(clause, stance, bool(times)):
        stance = stance.under("ceased")
    # What is told as past is so, whatever date the document bears.
    return state_qualifiers(phase, period, stance, None if tense == "past" else clause.tree.today)


def dated_qualifiers(
    relation: Relation, phase: Phase | None, period: Period, stance: Stance, today: str | None
) -> Said:
    """When a fact that the relation head found holds or took place."""
    if phase in ("starts", "ends") and not (period.start and period.end):
        period = Period(time=period.start or period.end or period.time)  # that of the change
    if phase:
        return state_qualifiers(phase, period, stance, today)
    time = None if relation.single else period.time or period.start or period.end
    return _given(time=time, future=stance.future)


def tagged_qualifiers(
    tree: Tree, relation: Relation, runs: Runs, ends: Ends, target: TreeNode | None, target_end: int
) -> list[Said]:
    """All that the relation head tagged but the dates. Each office is a fact of its own."""
    language, said = tree.lexicon.language, Said()
    if not relation.single:
        if run := _nearest(runs.get("amount", []), target):
            after = tree.after(run[-1])
            if not (after and after.lower in word_lists(language, "world")["per"]):
                said |= sum_of(text_of(run), language)
        said |= share_of(text_of(_nearest(runs.get("share", []), target)), language)
    if not relation.single and not relation.temporal:
        places = (ends.named(node) for run in runs.get("place", ()) for node in run)
        place = next((end.name for end in places if end and end.type == "Location"), None)
        said |= _given(about=text_of(runs.get("about", [[]])[0]), place=place)
    titles = runs.get("role", ()) if relation.name in _WITH_ROLE else ()
    roles = list(dict.fromkeys(filter(None, (role_of(tree, run, target_end) for run in titles))))
    if relation.name == "HOLDS_OFFICE" and roles:
        return [said | _given(role=role, office=office_of(role, language)) for role in roles]
    return [said | _given(role="; ".join(roles))]


def _nearest(runs: list[Nodes], target: TreeNode | None) -> Nodes:
    """Of several sums, the one that is nearest to the object in the tree, if one is."""
    line = {target, *target.ancestors()} if target else set()
    arcs = [min(len(line ^ {n, *n.ancestors()}) for n in run) if target else 0 for run in runs]
    return runs[arcs.index(min(arcs))] if arcs and arcs.count(min(arcs)) == 1 else []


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
    return (rest if f"{prefix.lower()}-" in tree.lexicon.modifiers else name).lstrip("-")


def role_name(tree: Tree, noun: TreeNode) -> str:
    """ "head of research" from "Acme's former head of research at the plant"."""
    words, lexicon = [noun], tree.lexicon
    for word in words:
        for part in word.each("compound", "amod", "flat", "nmod", "case"):
            is_status = part.lower in lexicon.role_modifiers or part.lemma in lexicon.not_roles
            if not (part.name or part.is_owner or is_status or part.child("det", "nmod")):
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


def _given(**qualifiers: str | bool | None) -> Said:
    return {key: value for key, value in qualifiers.items() if value}


def office_of(role: str, language: str) -> str | None:
    """Give "finance minister" for "Minister of Finance" and for "Bundesfinanzministerin"."""
    data = word_lists(language, "world")
    words = role.lower().replace(".", "").split()
    markers = {*data["scope_markers"], *data["portfolio_markers"]}
    cut = next((at for at, word in enumerate(words) if at and word in markers), len(words))
    title, (marker, *scope) = words[:cut], words[cut:] or [""]
    about = re.sub("^(state for )?(the )?", "", " ".join(scope))
    if marker not in data["portfolio_markers"]:
        about = ""
    if language == "en":
        return _english(title, about)
    stem = re.sub(rf"^(?:{'|'.join(data['prefixes'])})", "", title[-1])
    ranks = (own for word, own in data["deputies"].items() if word in " ".join(title))
    rank = next(ranks, "")
    for word in (title[-1], stem):
        if office := _entry(word, data["offices"]):
            return office if office.startswith("vice") else f"{rank} {office}".strip()
    for word, office in data["titles"].items():
        if found := re.fullmatch(rf"(.*?)-?{word}{_ENDING}", stem):
            portfolio = _entry(found[1] or about, data["portfolios"])
            return " ".join(filter(None, (rank, portfolio, office)))
    return None


def _english(title: list[str], about: str) -> str:
    data = word_lists("en", "world")
    if about and title[-1] in data["titles"] and about not in data["bodies"]:
        title = [*title[:-1], about, title[-1]]
    elif about in data["bodies"]:
        title = [*title, "of", about]  # "chief of staff", unlike "governor of Ohio"
    office = " ".join(data["offices"].get(word, word) for word in title)
    for written, plain in data["portfolios"].items():
        office = office.replace(written, plain)
    return office


def _entry(word: str, table: dict[str, str]) -> str | None:
    """The table's entry for the word, whatever its ending."""
    return next((table[own] for own in table if re.fullmatch(own + _ENDING, word)), None)


def sum_of(text: str, language: str) -> dict[str, str]:
    """Read "$40 million" as 40000000 USD. A sum with a word that is not understood is left out."""
    data, lower = word_lists(language, "world"), text.lower()
    if (found := _number(lower, language)) is None:
        return {}
    number, before, after = found
    currencies = data["currencies"] | {code.lower(): code for code in _CODES.split()}
    magnitude, currency = _choice(data["magnitudes"]), _choice(currencies)
    scale = rf"(?:[ -]?({magnitude})(?:s|e[rn]|n)?\b\.?)?"
    rest = re.fullmatch(rf"{scale}{scale}[ -]?(?:u\.?s\.?[ -])?({currency})?s?", after)
    leading = re.search(rf"(?:^| )({currency}) ?$", before)
    # "mkr" is a magnitude and a currency at once.
    named = rest and ((leading[1] if leading else rest[3]) or rest[1])
    if not rest or named not in currencies:
        return {}
    power = sum(int(data["magnitudes"][word]) for word in rest.groups()[:2] if word)
    return {"amount": f"{number.scaleb(power).normalize():f}", "currency": currencies[named]}


def share_of(text: str, language: str) -> dict[str, str]:
    """ "12,5 procent" is the share 12.5."""
    found = _number(text.lower(), language)
    signs = tuple(word_lists(language, "world")["percent"])
    if found and found[2].lstrip(" -").startswith(signs) and found[0] <= 100:
        return {"share": f"{found[0].normalize():f}"}
    return {}


def _number(text: str, language: str) -> tuple[Decimal, str, str] | None:
    """The text's one number, and what stands before and after it. A range has none."""
    found = list(_pattern(language).finditer(text))
    if len(found) != 1:
        return None
    whole, fraction, word = found[0].groups()
    spelled = calendar_of(language).numbers
    digits = spelled[word] if word else f"{re.sub('[^0-9]', '', whole)}.{fraction or 0}"
    return Decimal(digits), text[: found[0].start()], text[found[0].end() :]


@cache
def _pattern(language: str) -> re.Pattern[str]:
    mark = word_lists(language, "world")["decimal_mark"]
    groups = r"[ \u00a0\u202f'" + ",.".replace(mark, "") + "]"
    whole = rf"[0-9]{{1,3}}(?:{groups}[0-9]{{3}}){{1,5}}|[0-9]{{1,18}}"
    words = _choice(calendar_of(language).numbers)
    return re.compile(rf"({whole})(?:[{mark}]([0-9]{{1,6}}))?|^({words})\b(?!.*[0-9])")


def _choice(words: dict[str, str] | dict[str, int]) -> str:
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True))) or "(?!)"
