"""Explain why an answer is empty."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date

from kgbuild.errors import counted
from kgbuild.query.passages import sentences, sentences_with_both
from kgbuild.query.quotes import facts_by_id
from kgbuild.query.roles import has_role
from kgbuild.store import Store, mentions
from kgbuild.types.answers import NoAnswer
from kgbuild.types.graph import Fact, Node

_SHOWN = 5
_DENIED, _UNCERTAIN = "denied", "only rumoured, planned or possible"


def no_colleagues(
    store: Store, person: Node, least: float, year: int | None, maybe: int
) -> NoAnswer:
    """Explain an empty list of colleagues. `maybe` is its length with `include_former`."""
    own = [job for job in _jobs(store, person.id) if job.subject == person]
    stated = [*store.facts(entity=person.id, relation="COLLEAGUE_OF", evidence=False)]
    held = [job for job in own if not _obstacle(job, least)]
    when = f" in {year}" if year else ""
    opening = f"No colleagues of {person.name} are known{when}."
    if maybe:
        former = held and not any(job.bounds and job.bounds.current_until for job in held)
        cause = f"{person.name} has only former jobs. " if former else ""
        cause += f"{counted(maybe, 'person', 'people')} may have overlapped, but the dates do not"
        cause += " show it; --include-former lists them."
        return _answer(store, f"{opening} {cause}", held + stated, [person])
    if not held:
        cause = f"No job is known for {person.name}{_near(own + stated, least)}"
        if not own and next(store.facts(entity=person.id, evidence=False), None):
            cause += " `kgbuild about` shows what is."
        return _answer(store, f"{opening} {cause}", own + stated, [person])
    if year and not any(_may_cover(job, year) for job in held):
        cause = f"{person.name} held no known job then."
        return _answer(store, f"{opening} {cause}", held, [person])
    if not (teams := {(job.object, job.team) for job in held if job.team}):
        cause = f"{person.name} holds no office in a government; `kgbuild staff` lists a place's."
        return _answer(store, f"{opening} {cause}", held, [person])
    employers = {job.object.id: job.object.name for job in held if job.team}
    others = [
        job
        for employer in employers
        for job in _jobs(store, employer)
        if job.object.id == employer and job.subject != person
        if (job.object, job.team) in teams or _obstacle(job, least)
    ]
    places = " or ".join(employers.values())
    offices = {job.qualifiers.get("office") for job in held} - {None}
    rivals = {job.qualifiers.get("office") for job in others if not _obstacle(job, least)}
    if rivals and rivals <= offices:
        cause = f"Only other holders of the same office in {places} are known."
    elif rivals:
        cause = f"The dates rule out an overlap{when} with the others at {places}."
    else:
        cause = f"Nobody else is known to work at {places}{_near(others, least)}"
    return _answer(store, f"{opening} {cause}", held + others + stated, [person])


def no_staff(
    store: Store, employer: Node, least: float, year: int | None, role: str | None
) -> NoAnswer:
    every = [job for job in _jobs(store, employer.id) if job.object == employer]
    jobs = [job for job in every if not role or has_role(job, role)]
    held = [job for job in jobs if not _obstacle(job, least)]
    former = {job.subject for job in held if not year or _may_cover(job, year)}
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
    return _answer(store, reason, jobs or every, [employer])


def no_facts(store: Store, entity: Node, least: float) -> NoAnswer:
    facts = [*store.facts(entity=entity.id, evidence=False)]
    reason = f"{entity.name} is mentioned, but no fact was found in those sentences."
    if facts:
        reason = f"No fact about {entity.name} is sure enough. {_lower(facts, least)}"
    return _answer(store, reason, facts, [entity])


def no_quotations(store: Store, speaker: Node) -> NoAnswer:
    reason = f"No sentence was found that quotes {speaker.name}."
    if store.count_outdated():
        reason += " Older rules may have kept no quotations; `kgbuild rebuild` finds them."
    return _answer(store, reason, [], [speaker])


def none_listed(
    store: Store, hidden: Sequence[Fact], least: float, entity: Node | None, wanted: str
) -> NoAnswer:
    """Explain an empty listing. `hidden` pass every filter but those for status and confidence."""
    reason = f"The graph has no facts{wanted}."
    if hidden:
        sure = [fact for fact in hidden if fact.confidence >= least]
        advice = f"{_tally(map(_doubt, sure))}; --all lists every fact." if sure else ""
        reason = f"No facts{wanted} are listed. {advice or _lower(hidden, least)}"
    return _answer(store, reason, hidden, [entity] if entity else [])


def no_path(store: Store, start: Node, goal: Node, least: float, limit: int | None) -> NoAnswer:
    """Explain a missing path. `limit` is the number of steps at which the search gave up, if so."""
    ends = f"{start.name} and {goal.name}"
    if limit:
        reason = f"No route of up to {limit} facts joins {ends}; --max-steps allows more."
        return _answer(store, reason, [], [start, goal])
    facts = {end: [*store.facts(entity=end.id, evidence=False)] for end in (start, goal)}
    if direct := [fact for fact in facts[start] if goal in (fact.subject, fact.object)]:
        reason = f"No asserted, sure fact joins {ends}."
        return _answer(store, reason, direct, [start, goal])
    reason = f"No chain of asserted facts through named things joins {ends}."
    for end, own in facts.items():
        others = [f.object if f.subject == end else f.subject for f in own if _is_sure(f, least)]
        if all(other.type in ("Concept", "Time") for other in others):
            reason += f" No such fact links {end.name} to any."
    if shared := sentences_with_both(store, start.id, goal.id, _SHOWN):
        return NoAnswer(f"{reason} But they stand in the same sentence.", [], shared)
    return _answer(store, reason, [], [start, goal])


def _answer(store: Store, reason: str, near: Sequence[Fact], names: Sequence[Node]) -> NoAnswer:
    quoted = facts_by_id(store, (fact.id for fact in near[:_SHOWN]))
    facts = [quoted[fact.id] for fact in near[:_SHOWN]]
    cited = {(e.document, e.start, e.end) for fact in facts for e in [fact.surest]}
    found = []
    for entity in names:
        places = (
            place
            for place in mentions.of_entity(store.db, entity.id)
            if not any(name == place.document and a <= place.start < b for name, a, b in cited)
        )
        found += sentences(store, places, _SHOWN // len(names))
    return NoAnswer(reason, facts, found)


def _is_sure(fact: Fact, least: float) -> bool:
    return fact.status.asserted and fact.confidence >= least


def _jobs(store: Store, entity: str) -> list[Fact]:
    posts = ("WORKS_AT", "HOLDS_OFFICE")
    return [f for post in posts for f in store.facts(entity=entity, relation=post, evidence=False)]


def _may_cover(job: Fact, year: int) -> bool:
    bounds = job.bounds
    return bounds is not None and bounds.possible_from[:4] <= f"{year:04}" < bounds.possible_until


def _doubt(fact: Fact) -> str:
    return _DENIED if fact.status.negated or fact.status.modality == "denied" else _UNCERTAIN


def _obstacle(job: Fact, least: float) -> str | None:
    """Say what keeps a job, or a statement that two are colleagues, out of every answer."""
    if not job.status.asserted:
        return _doubt(job)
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
    tally = _tally(filter(None, (_obstacle(job, least) for job in jobs)))
    return f": {tally}." if tally else "."


def _tally(obstacles: Iterable[str]) -> str:
    counts = Counter(obstacles).most_common()
    return ", and ".join(f"{counted(n, 'fact is', 'facts are')} {what}" for what, n in counts)


def _lower(facts: Sequence[Fact], least: float) -> str:
    best = max(fact.confidence for fact in facts)
    below = f"{counted(len(facts), 'is', 'are')} below the confidence {least:g}"
    return f"{below}, the surest at {best:g}; see --min-confidence."
