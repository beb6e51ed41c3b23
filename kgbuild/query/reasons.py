"""Why an answer is empty."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date

from kgbuild.query.passages import sentences, sentences_with_both
from kgbuild.query.quotes import facts_by_id
from kgbuild.store import Store, mentions
from kgbuild.types.answers import NoAnswer
from kgbuild.types.graph import Fact, Node

_SHOWN = 5
_DENIED, _UNCERTAIN = "denied", "only rumoured, planned or possible"


def no_colleagues(
    store: Store, person: Node, least: float, year: int | None, maybe: int
) -> NoAnswer:
    """`maybe` is how many there would be with `include_former`."""
    own = [*store.facts(entity=person.id, relation="WORKS_AT", evidence=False)]
    own = [job for job in own if job.subject == person]
    stated = [*store.facts(entity=person.id, relation="COLLEAGUE_OF", evidence=False)]
    held = [job for job in own if not _obstacle(job, least)]
    when = f" in {year}" if year else ""
    opening = f"No colleagues of {person.name} are known{when}."
    if maybe:
        former = held and all(job.qualifiers.get("ended") for job in held)
        cause = f"{person.name} has only former jobs. " if former else ""
        cause += f"{_counted(maybe, 'person', 'people')} may have overlapped, but the dates do not"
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
    employers = {job.object.id: job.object.name for job in held}
    others = [
        job
        for employer in employers
        for job in store.facts(entity=employer, relation="WORKS_AT", evidence=False)
        if job.object.id == employer and job.subject != person
    ]
    places = " or ".join(employers.values())
    if any(not _obstacle(job, least) for job in others):
        cause = f"The dates rule out an overlap{when} with the others at {places}."
    else:
        cause = f"Nobody else is known to work at {places}{_near(others, least)}"
    return _answer(store, f"{opening} {cause}", held + others + stated, [person])


def no_staff(store: Store, organization: Node, least: float) -> NoAnswer:
    jobs = [*store.facts(entity=organization.id, relation="WORKS_AT", evidence=False)]
    jobs = [job for job in jobs if job.object == organization]
    if former := {job.subject for job in jobs if not _obstacle(job, least)}:
        reason = f"Only former staff of {organization.name} are known:"
        reason += f" {_counted(len(former), 'person', 'people')}; --include-former lists them."
    else:
        reason = f"Nobody is known to work at {organization.name}{_near(jobs, least)}"
    return _answer(store, reason, jobs, [organization])


def no_facts(store: Store, entity: Node, least: float) -> NoAnswer:
    facts = [*store.facts(entity=entity.id, evidence=False)]
    reason = f"{entity.name} is mentioned, but no fact was found in those sentences."
    if facts:
        reason = f"No fact about {entity.name} is sure enough. {_lower(facts, least)}"
    return _answer(store, reason, facts, [entity])


def none_listed(
    store: Store, hidden: Sequence[Fact], least: float, entity: Node | None, wanted: str
) -> NoAnswer:
    """`hidden` are the facts that pass every filter but those for status and confidence."""
    reason = f"The graph has no facts{wanted}."
    if hidden:
        sure = [fact for fact in hidden if fact.confidence >= least]
        advice = f"{_tally(map(_doubt, sure))}; --all lists every fact." if sure else ""
        reason = f"No facts{wanted} are listed. {advice or _lower(hidden, least)}"
    return _answer(store, reason, hidden, [entity] if entity else [])


def no_path(store: Store, start: Node, goal: Node, least: float, limit: int | None) -> NoAnswer:
    """`limit` is the number of steps at which the search stopped, if it did."""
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


def _may_cover(job: Fact, year: int) -> bool:
    start, end = job.qualifiers.get("start", "0000"), job.qualifiers.get("end", "9999")
    return str(start)[:4] <= f"{year:04}" <= str(end)[:4]


def _doubt(fact: Fact) -> str:
    return _DENIED if fact.status.negated or fact.status.modality == "denied" else _UNCERTAIN


def _obstacle(job: Fact, least: float) -> str | None:
    """What keeps a job, or a statement that two are colleagues, out of every answer."""
    if not job.status.asserted:
        return _doubt(job)
    if job.confidence < least:
        return f"below the confidence {least:g} (see --min-confidence)"
    if job.qualifiers.get("future") or str(job.qualifiers.get("start", "")) > str(date.today()):
        return "still to come"
    if job.subject.type != "Person":
        return "about no named person"
    return None if job.object.type in ("Organization", "Person") else "at no named organization"


def _near(jobs: Sequence[Fact], least: float) -> str:
    """The end of a sentence."""
    tally = _tally(filter(None, (_obstacle(job, least) for job in jobs)))
    return f": {tally}." if tally else "."


def _tally(obstacles: Iterable[str]) -> str:
    counts = Counter(obstacles).most_common()
    return ", and ".join(f"{_counted(n, 'fact is', 'facts are')} {what}" for what, n in counts)


def _lower(facts: Sequence[Fact], least: float) -> str:
    best = max(fact.confidence for fact in facts)
    below = f"{_counted(len(facts), 'is', 'are')} below the confidence {least:g}"
    return f"{below}, the surest at {best:g}; see --min-confidence."


def _counted(number: int, singular: str, plural: str) -> str:
    return f"{number:,} {singular if number == 1 else plural}"
