"""Tell which jobs count, and explain an empty answer about jobs or a path."""

import re
from collections.abc import Sequence
from datetime import date

from kgbuild.errors import counted
from kgbuild.identity.spelling import folded
from kgbuild.query.filters import doubt, tally
from kgbuild.query.search import SHOWN, no_answer, sentences
from kgbuild.store import Store, mentions, questions
from kgbuild.types.answers import NoAnswer
from kgbuild.types.graph import Fact, Node

# Words that make another post of a title: the vice president is not the president.
_OTHER_POST = re.compile(
    r"\b(?:vice|vize|deputy|assistant|shadow|stellvertretend|bitradande|elect\b|candidate)"
)


def no_colleagues(store: Store, person: Node, least: float, at: int | None, maybe: int) -> NoAnswer:
    """Explain an empty list of colleagues. `maybe` is its length with `include_former`."""
    own = [job for job in _jobs(store, person) if job.subject == person]
    held = [job for job in own if not _obstacle(job, least)]
    near = [*store.facts(entity=person.id, relation="COLLEAGUE_OF", evidence=False)]
    teams = {(job.object, job.team): job.object for job in held if job.team}
    if maybe:
        former = held and not any(job.bounds and job.bounds.current_until for job in held)
        cause = f"{person.name} has only former jobs. " if former else ""
        cause += f"{counted(maybe, 'person', 'people')} may have overlapped, but the dates do not"
        cause += " show it; --include-former lists them."
    elif not held:
        cause = f"No job is known for {person.name}{_near(near := own + near, least)}"
        cause += "" if own else " `kgbuild about` shows what is."
    elif not any(_may_cover(job, at) for job in held):
        cause = f"{person.name} held no known job then."
    elif not teams:
        cause = f"{person.name} holds no office in a government; `kgbuild staff` lists a place's."
    else:
        employers = dict.fromkeys(teams.values())
        jobs = (job for each in employers for job in _jobs(store, each) if job.subject != person)
        others = [job for job in jobs if (job.object, job.team) in teams or _obstacle(job, least)]
        places, near = " or ".join(each.name for each in employers), others + near
        rivals = {job.qualifiers.get("office") for job in others if not _obstacle(job, least)}
        if not rivals:
            cause = f"Nobody else is known to work at {places}{_near(others, least)}"
        elif rivals <= {job.qualifiers.get("office") for job in held} - {None}:
            cause = f"Only other holders of the same office in {places} are known."
        else:
            cause = f"The dates rule out an overlap with the others at {places}."
    opening = f"No colleagues of {person.name} are known{f' in {at}' if at else ''}."
    return no_answer(store, f"{opening} {cause}", held + near, person)


def no_staff(
    store: Store, employer: Node, least: float, year: int | None, role: str | None
) -> NoAnswer:
    every = [job for job in _jobs(store, employer) if job.object == employer]
    jobs = [job for job in every if not role or has_role(job, role)]
    held = [job for job in jobs if not _obstacle(job, least)]
    former = {job.subject for job in held if _may_cover(job, year)}
    remedy = f"{counted(len(former), 'person', 'people')}; --include-former lists them."
    post = f' as "{role}"' if role else ""
    if every and not jobs:
        reason = f"Nobody is known at {employer.name}{post}; leave out --role to see the others."
    elif held and year:
        reason = f"Nobody is known to have been at {employer.name}{post} in {year}."
        reason += f" The dates leave it open for {remedy}" if former else ""
    elif held:
        reason = f"Only former staff of {employer.name} are known{post}: {remedy}"
    else:
        work = "hold an office in" if employer.type == "Location" else "work at"
        reason = f"Nobody is known to {work} {employer.name}{post}{_near(jobs, least)}"
    return no_answer(store, reason, jobs or every, employer)


def no_path(store: Store, start: Node, goal: Node, least: float, limit: int | None) -> NoAnswer:
    """Explain a missing path. `limit` is the number of steps at which the search gave up, if so."""
    ends = f"{start.name} and {goal.name}"
    if limit:
        reason = f"No route of up to {limit} facts joins {ends}; --max-steps allows more."
        return no_answer(store, reason, [], start, goal)
    facts = [*store.facts(entity=start.id, evidence=False)]
    if direct := [fact for fact in facts if goal in (fact.subject, fact.object)]:
        return no_answer(store, f"No asserted, sure fact joins {ends}.", direct, start, goal)
    reason = f"No chain of asserted facts through named things joins {ends}, places aside."
    for end in (start, goal):
        if not questions.ask(store.db, "neighbours", ids=[end.id], min_confidence=least):
            reason += f" No such fact links {end.name} to any."
    if shared := sentences(store, mentions.of_entity(store.db, start.id), SHOWN, beside=goal):
        return NoAnswer(f"{reason} But they stand in the same sentence.", [], shared)
    return no_answer(store, reason, [], start, goal)


def _jobs(store: Store, entity: Node) -> list[Fact]:
    return [*store.facts(entity=entity.id, relation=("WORKS_AT", "HOLDS_OFFICE"), evidence=False)]


def _may_cover(job: Fact, year: int | None) -> bool:
    at = job.bounds
    return not year or (at is not None and at.possible_from[:4] <= f"{year:04}" < at.possible_until)


def _obstacle(job: Fact, least: float) -> str | None:
    """Say what keeps a job, or a statement that two are colleagues, out of every answer."""
    if not job.status.asserted:
        return doubt(job)
    if job.confidence < least:
        return f"below the confidence {least:g} (see --min-confidence)"
    if not job.bounds or job.bounds.possible_from > str(date.today()):
        return "still to come"
    if job.subject.type != "Person":
        return "about no named person"
    is_named = job.team or job.relation != "WORKS_AT"
    return None if is_named else "at no named organization"


def _near(jobs: Sequence[Fact], least: float) -> str:
    """End a sentence with a count of the jobs that did not qualify."""
    count = tally(filter(None, (_obstacle(job, least) for job in jobs)))
    return f": {count}." if count else "."


def has_role(job: Fact, asked: str) -> bool:
    """ "minister" fits "finance minister" and "statsminister", but not "deputy minister"."""
    wanted = folded(asked)
    titles = (str(job.qualifiers.get(key, "")).split("; ") for key in ("role", "office"))
    return any(
        wanted in title and bool(_OTHER_POST.search(title)) <= bool(_OTHER_POST.search(wanted))
        for several in titles
        for title in map(folded, several)
    )
