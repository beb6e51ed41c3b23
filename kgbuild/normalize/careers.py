"""What a document implies, across its sentences, about who holds which job and until when."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import permutations

from kgbuild.extract.triples import Clause
from kgbuild.normalize.coreference.chains import Chain
from kgbuild.normalize.drafts import Draft
from kgbuild.normalize.ends import End
from kgbuild.normalize.relations.readings import verb_keys
from kgbuild.normalize.relations.worded import Drafter
from kgbuild.syntax.clauses import tense_of
from kgbuild.types.graph import Link

_SHARED_EMPLOYER = 0.75
_SURE = 0.9
# Nobody still holds a job begun before this year. It is fixed so that a graph never depends on
# the day it was built.
_BYGONE = "1965"


def jobs_by_person(drafts: Iterable[Draft]) -> dict[Chain, list[Draft]]:
    jobs = defaultdict(list)
    for draft in drafts:
        person = draft.subject.thing  # a user's own WORKS_AT may take a concept
        if draft.relation == "WORKS_AT" and draft.is_listed and isinstance(person, Chain):
            jobs[person].append(draft)
    return jobs


def sole_employers(drafts: Iterable[Draft]) -> dict[Chain, Chain]:
    employers = {}
    for person, jobs in jobs_by_person(drafts).items():
        present = {job.object.thing for job in jobs if "ended" not in job.qualifiers}
        if len(present) == 1 and isinstance(employer := present.pop(), Chain):
            employers[person] = employer
    return employers


def without_contradicted(drafts: list[Draft]) -> list[Draft]:
    """An employer or a country that was only inferred gives way to one that the text names."""
    named: dict[object, set[object]] = defaultdict(set)
    for draft in drafts:
        if _is_present(draft) and not draft.object.links:
            named[draft.subject.thing, draft.relation].add(draft.object.thing)

    def gives_way(draft: Draft) -> bool:
        others = named.get((draft.subject.thing, draft.relation))
        is_guess = any(link.implied or link.confidence < _SURE for link in draft.object.links)
        return bool(others and is_guess and draft.object.thing not in others and _is_present(draft))

    return [draft for draft in drafts if not gives_way(draft)]


def _is_present(draft: Draft) -> bool:
    return draft.is_listed and draft.phase is not None and "ended" not in draft.qualifiers


def colleagues_jobs(drafts: list[Draft]) -> Iterator[Draft]:
    """ "Her colleague Jo Berg" works where she does, unless the text says otherwise."""
    jobs, employers = jobs_by_person(drafts), sole_employers(drafts)
    for tie in drafts:
        if tie.relation != "COLLEAGUE_OF" or not tie.is_listed or tie.qualifiers:
            continue
        for newcomer, known in permutations((tie.subject, tie.object)):
            if (
                newcomer.type == "Person"
                and newcomer.thing not in jobs
                and known.thing in employers
            ):
                assert isinstance(known.thing, Chain)
                job = next(j for j in jobs[known.thing] if j.object.thing is employers[known.thing])
                certainty = _SHARED_EMPLOYER * tie.certainty * known.certainty * job.confidence
                yield replace(
                    tie,
                    subject=newcomer,
                    relation="WORKS_AT",
                    object=_implied_by(known, job.object),
                    qualifiers={},
                    certainty=certainty,
                    marks=(),
                )


def _implied_by(colleague: End, employer: End) -> End:
    node = colleague.node
    link = Link(node.text, node.start, node.end, employer.name, _SHARED_EMPLOYER, implied=True)
    return replace(employer, links=(link,), certainty=1.0)


def deceased(drafter: Drafter, clauses: Iterable[Clause], drafts: list[Draft]) -> set[object]:
    """Those who are said to have died, with or without a date or place."""
    dead: set[object] = {
        draft.subject.thing
        for draft in drafts
        if draft.relation in ("DIED_ON", "DIED_IN") and draft.is_listed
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
            draft.relation in ("WORKS_AT", "HOLDS_OFFICE", "STUDIED_AT", "ADVISES")
            and draft.subject.type == "Person"
            and tense_of(draft.tree, draft.head) in ("past", "none")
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
        moves.sort(key=lambda job: job.head.start)
        if all("start" in job.qualifiers for job in moves):
            moves.sort(key=lambda job: str(job.qualifiers["start"]))
        for job in moves:
            if job.object.thing not in (*held, moves[-1].object.thing):
                job.qualifiers["ended"] = True


def _is_sideline(job: Draft) -> bool:
    role = str(job.qualifiers.get("role", "")).lower().split()
    return not job.tree.lexicon.sidelines.isdisjoint(role)
