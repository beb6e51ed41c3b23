"""One person takes another's post, so that one job ends and one starts."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from kgbuild.extract.triples import Clause
from kgbuild.normalize.careers import implied_job, jobs_by_person, position
from kgbuild.normalize.drafts import Draft, Drafter
from kgbuild.normalize.ends import End
from kgbuild.normalize.qualifiers import periods_of, state_qualifiers
from kgbuild.normalize.readings import active_key, is_agent
from kgbuild.schema import Phase


def successions(
    drafter: Drafter, clauses: Iterable[Clause], drafts: list[Draft]
) -> Iterator[Draft]:
    jobs: dict[object, list[Draft]] = dict(jobs_by_person(drafts).items())
    for clause in clauses:
        if not (pair := _heir_and_former(drafter, clause)):
            continue
        heir, former = pair
        if taken := _posts_taken(clause, jobs.get(heir.thing, [])):
            yield from (_handed_over(clause, former, job) for job in taken)
            continue
        if not all(step.head.is_a("Person") for step in clause.complements):
            continue  # "replaced Ann on the panel"
        period = periods_of(clause, clause.times, drafter.today)[0]
        changes: tuple[tuple[End, Phase], ...] = ((former, "ends"), (heir, "starts"))
        for job in jobs.get(former.thing, ()):
            if _is_title_in(clause, job):
                for person, phase in changes:
                    said = state_qualifiers(clause, phase, period, clause.stance, (), drafter.today)
                    role = {"role": job.qualifiers["role"]}
                    yield implied_job(clause, person, job, said | role, phase)


def _heir_and_former(drafter: Drafter, clause: Clause) -> tuple[End, End] | None:
    """ "Jo succeeds Ann", "Ann is succeeded by Jo" and "Acme replaced Ann with Jo"."""
    if active_key(clause) not in clause.tree.lexicon.successions or not clause.stance.asserted:
        return None
    others = [c.head for c in clause.complements if not clause.passive or is_agent(clause, c)]
    named = map(drafter.ends.named, (*clause.subjects, *others))
    people = [end for end in named if end and end.type == "Person"]
    if len(people) != 2 or clause.subjects[1:]:
        return None
    first, second = people
    is_active = first.node in clause.subjects and not clause.passive
    return (first, second) if is_active else (second, first)


def _posts_taken(clause: Clause, jobs: list[Draft]) -> list[Draft]:
    """That of "succeeds Ann as CEO of Acme", or else the heir's last appointment in the text."""
    own = [job for job in jobs if job.clause is clause]
    if own or clause.complements[1:]:
        return own
    appointed = (job for job in jobs if job.phase == "starts" and "role" in job.qualifiers)
    return [job for job in appointed if position(job.clause) < position(clause)][-1:]


def _handed_over(clause: Clause, former: End, job: Draft) -> Draft:
    said = {"end" if key == "start" else key: value for key, value in job.qualifiers.items()}
    said["ended"] = True
    if job.clause is clause:
        return replace(job, subject=former, qualifiers=said, phase="ends")
    return implied_job(clause, former, job, said, "ends")


def _is_title_in(clause: Clause, job: Draft) -> bool:
    """ "Acme CEO Ann". A captain who is replaced may only leave the pitch."""
    is_title = job.clause.tree is clause.tree and job.clause.head.is_implied
    is_office = any("leader" in step.head.classes for step in job.clause.complements)
    return is_title and is_office and "role" in job.qualifiers
