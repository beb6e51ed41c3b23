"""What a document implies, across its sentences, about when jobs ended."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import permutations

from kgbuild.extract.syntax import tense_of
from kgbuild.extract.triples import Clause
from kgbuild.normalize.agreement import agreement_of
from kgbuild.normalize.chains import Chain
from kgbuild.normalize.dates import Period, time_words
from kgbuild.normalize.drafts import Draft, Drafter
from kgbuild.normalize.ends import End
from kgbuild.normalize.qualifiers import periods_of, state_qualifiers
from kgbuild.normalize.readings import active_key, verb_keys
from kgbuild.schema import Phase

_UNNAMED_EMPLOYER = 0.8
_SHARED_EMPLOYER = 0.75
_SURE = 0.9
_LEFT = frozenset({"job", "organization", "departure"})
# Nobody still holds a job begun before this year. It is fixed so that a graph never depends on
# the day it was built.
_BYGONE = "1965"


def jobs_by_person(drafts: Iterable[Draft]) -> dict[Chain, list[Draft]]:
    jobs = defaultdict(list)
    for draft in drafts:
        if draft.relation == "WORKS_AT" and draft.stance.asserted:
            assert isinstance(draft.subject.thing, Chain)
            jobs[draft.subject.thing].append(draft)
    return jobs


def sole_employers(drafts: Iterable[Draft]) -> dict[Chain, Chain]:
    employers = {}
    for person, jobs in jobs_by_person(drafts).items():
        present = {job.object.thing for job in jobs if "ended" not in job.qualifiers}
        if len(present) == 1 and isinstance(employer := present.pop(), Chain):
            employers[person] = employer
    return employers


def without_contradicted(drafts: list[Draft]) -> list[Draft]:
    """An employer that was only inferred gives way to one that the text names."""
    doubtful = set()
    for jobs in jobs_by_person(drafts).values():
        named = {j.object.thing for j in jobs if not j.object.links and "ended" not in j.qualifiers}
        for job in jobs if named else ():
            is_guess = job.object.links and (
                job.object.node.classes or job.object.certainty < _SURE
            )
            if is_guess and job.object.thing not in named and "ended" not in job.qualifiers:
                doubtful.add(id(job))
    return [draft for draft in drafts if id(draft) not in doubtful]


def colleagues_jobs(drafts: list[Draft]) -> Iterator[Draft]:
    """ "Her colleague Jo Berg" works where she does, unless the text says otherwise."""
    jobs, employers = jobs_by_person(drafts), sole_employers(drafts)
    for tie in drafts:
        if tie.relation != "COLLEAGUE_OF" or not tie.stance.asserted or tie.qualifiers:
            continue
        for newcomer, known in permutations((tie.subject, tie.object)):
            if newcomer.thing not in jobs and known.thing in employers:
                assert isinstance(known.thing, Chain)
                job = next(j for j in jobs[known.thing] if j.object.thing is employers[known.thing])
                certainty = _SHARED_EMPLOYER * known.certainty * job.object.certainty
                employer = replace(job.object, links=known.links, certainty=1.0)
                yield Draft(
                    tie.clause, newcomer, "WORKS_AT", employer, tie.stance, {}, certainty, "holds"
                )


def departures(drafter: Drafter, clauses: Iterable[Clause], drafts: list[Draft]) -> Iterator[Draft]:
    """ "She resigned in 2016" ends the job that the text last gave her."""
    jobs = jobs_by_person(drafts)
    explained = {id(draft.clause) for draft in drafts if draft.phase}
    for clause in clauses:
        if id(clause) in explained or not _tells_of_leaving(clause):
            continue
        period = periods_of(clause, clause.times, drafter.today)[0]
        if _is_everyday(clause, period):
            continue
        for person in filter(None, map(drafter.ends.named, clause.subjects)):
            assert isinstance(person.thing, Chain)
            earlier = [
                job
                for job in jobs.get(person.thing, ())
                if position(job.clause) <= position(clause)
            ]
            if earlier:
                job = max(earlier, key=lambda job: position(job.clause))
                when = state_qualifiers(clause, "ends", period, clause.stance, (), drafter.today)
                yield implied_job(clause, person, job, when, "ends")


def implied_job(
    clause: Clause, person: End, known: Draft, said: dict[str, str | bool], phase: Phase
) -> Draft:
    """At the employer of a known job, and no surer than that."""
    employer = replace(known.object, links=(), certainty=1.0)
    certainty = min(known.object.certainty, _UNNAMED_EMPLOYER)
    return Draft(clause, person, "WORKS_AT", employer, clause.stance, said, certainty, phase)


def without_school_leavers(drafts: list[Draft]) -> list[Draft]:
    """ "Jo left Harvard" tells of no job, unless the text says that she had one there."""
    held = {
        (draft.subject.thing, draft.object.thing)
        for draft in drafts
        if draft.relation == "WORKS_AT" and (draft.phase != "ends" or "role" in draft.qualifiers)
    }

    def is_pupil(job: Draft) -> bool:
        place, lexicon = job.object.thing, job.clause.tree.lexicon
        return (
            job.relation == "WORKS_AT"
            and (job.subject.thing, place) not in held
            and active_key(job.clause) in lexicon.everyday_endings
            and job.object.node.relation == "obj"
            and isinstance(place, Chain)
            and "school" in agreement_of(lexicon.language).kinds_of(place)
        )

    return [draft for draft in drafts if not is_pupil(draft)]


def deceased(drafter: Drafter, clauses: Iterable[Clause], drafts: list[Draft]) -> set[object]:
    """Those who are said to have died, with or without a date or place."""
    dead: set[object] = {
        draft.subject.thing
        for draft in drafts
        if draft.relation in ("DIED_ON", "DIED_IN") and draft.stance.asserted
    }
    for clause in clauses:
        if clause.stance.asserted and drafter.matcher.words(verb_keys(clause)[0], "DIED_ON"):
            dead.update(end.thing for end in map(drafter.ends.named, clause.subjects) if end)
    return {thing for thing in dead if isinstance(thing, Chain) and thing.type == "Person"}


def close_periods(drafts: list[Draft], dead: set[object]) -> None:
    """A state ends with its holder's death, and a job that one "joined" with the next one."""
    for draft in drafts:
        dates = [str(draft.qualifiers[key]) for key in ("start", "time") if key in draft.qualifiers]
        is_bygone = (
            draft.subject.type == "Person"
            and tense_of(draft.clause.tree, draft.clause.head) in ("past", "none")
            and any(date < _BYGONE for date in dates)
        )
        if draft.phase and (is_bygone or draft.subject.thing in dead or draft.object.thing in dead):
            draft.qualifiers["ended"] = True
    for jobs in jobs_by_person(drafts).values():
        moves = [
            job
            for job in jobs
            if job.phase == "starts" and not job.stance.future and not _is_sideline(job)
        ]
        held = {
            job.object.thing
            for job in jobs
            if job.phase == "holds" and "ended" not in job.qualifiers
        }
        moves.sort(key=lambda job: position(job.clause))
        if all("start" in job.qualifiers for job in moves):
            moves.sort(key=lambda job: str(job.qualifiers["start"]))
        for job in moves:
            if job.object.thing not in (*held, moves[-1].object.thing):
                job.qualifiers["ended"] = True


def _is_sideline(job: Draft) -> bool:
    role = str(job.qualifiers.get("role", "")).lower().split()
    return not job.clause.tree.lexicon.sidelines.isdisjoint(role)


def _tells_of_leaving(clause: Clause) -> bool:
    kinds, verb = clause.tree.lexicon.ascriptions, active_key(clause)
    if clause.clauses or not clause.stance.asserted:
        return False
    if any(kinds.get(f"{verb} {step.head.lower}") == "ends" for step in clause.complements):
        return True  # "få sparken"
    is_leaving = kinds.get(verb) == ("removes" if clause.passive else "ends")
    return is_leaving and not _has_other_object(clause)


def _is_everyday(clause: Clause, period: Period) -> bool:
    """ "left early" and "retired at midnight", unlike "left last year" and "left her post"."""
    if active_key(clause) not in clause.tree.lexicon.everyday_endings:
        return False
    words = {word.lower() for run in time_words(clause.times) for word in run}
    is_far = len(period.time or "") in (4, 7) or not words.isdisjoint(
        clause.tree.lexicon.long_times
    )
    return not is_far and not any(not step.markers for step in clause.complements)


def _has_other_object(clause: Clause) -> bool:
    """ "left the room" and "left for Paris" are no departures from a job; "left her post" is."""
    return any(
        step.head.is_named or (not step.markers and not step.head.classes & _LEFT)
        for step in clause.complements
    )


def position(clause: Clause) -> int:
    return clause.head.start
