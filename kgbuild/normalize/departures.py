"""Which leavings end a job, and which job they end."""

from collections.abc import Iterable, Iterator

from kgbuild.extract.triples import Clause
from kgbuild.languages.lexicon import WORKPLACES
from kgbuild.normalize.agreement import agreement_of
from kgbuild.normalize.careers import implied_job, jobs_by_person, position
from kgbuild.normalize.chains import Chain
from kgbuild.normalize.dates import Period, time_words
from kgbuild.normalize.drafts import Draft, Drafter
from kgbuild.normalize.qualifiers import periods_of, state_qualifiers
from kgbuild.normalize.readings import active_key

_LEFT = WORKPLACES | {"departure"}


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
