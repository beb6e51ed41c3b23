"""Run a question from cypher/, and join its rows with the facts and quotes that they name."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from kgbuild.backends.engines import Run, engine
from kgbuild.backends.library import Row, library
from kgbuild.errors import KgbuildError
from kgbuild.query import reasons, routes
from kgbuild.query.answer import Answer
from kgbuild.query.quotes import facts_by_id
from kgbuild.store import Store
from kgbuild.types.answers import Colleague, Employee, Job, Step
from kgbuild.types.graph import Fact, Node

if TYPE_CHECKING:
    from kgbuild.backends.neo4j.server import Neo4j

_PLACES = {"WORKS_AT": -1, "IS_A": 1}  # news has many descriptions of one person


@dataclass(frozen=True, slots=True)
class Inquiry:
    """One snapshot of a graph, and the server that shows the same, if one is to be asked."""

    store: Store
    server: Neo4j | None
    min_confidence: float

    def colleagues(self, person: Node, at: int | None, include_former: bool) -> Answer[Colleague]:
        year = f"{at:04}" if at else ""
        with self.asking("colleagues", jobs_of=[person.id]) as ask:
            rows = ask(name=person.id, at=year, include_former=include_former)
            if not rows:
                perhaps = ask(name=person.id, at=year, include_former=True)
                maybe = len({row["colleague_id"] for row in perhaps})
                why = reasons.no_colleagues(self.store, person, self.min_confidence, at, maybe)
                return Answer(Colleague, [], person, why)
        cited = (job["fact"] for row in rows for job in row["theirs"] + row["own"])
        jobs = {key: Job(**_job(fact)) for key, fact in facts_by_id(self.store, cited).items()}

        def in_order(listed: list[Row]) -> tuple[Job, ...]:
            found = (jobs[job["fact"]] for job in listed)
            return tuple(sorted(found, key=lambda job: (job.start or "", job.fact)))

        for row in rows:
            row.update(theirs=in_order(row["theirs"]), own=in_order(row["own"]))
        return Answer(Colleague, (Colleague(**row) for row in rows), person, None)

    def staff(self, organization: Node, include_former: bool) -> Answer[Employee]:
        with self.asking("staff", jobs_of=[organization.id]) as ask:
            rows = ask(name=organization.id, include_former=include_former)
        facts = facts_by_id(self.store, (row["fact"] for row in rows))
        own = ("name", "person_id", "current")
        items = [Employee(**_job(facts[r["fact"]]), **{key: r[key] for key in own}) for r in rows]
        why = None if items else reasons.no_staff(self.store, organization, self.min_confidence)
        return Answer(Employee, items, organization, why)

    def about(self, entity: Node) -> Answer[Fact]:
        with self.asking("about") as ask:
            rows = ask(name=entity.id)
        facts = facts_by_id(self.store, (row["fact"] for row in rows))
        items = _by_weight(facts.values(), entity)
        why = None if items else reasons.no_facts(self.store, entity, self.min_confidence)
        return Answer(Fact, items, entity, why)

    def path(self, start: Node, goal: Node, max_steps: int) -> Answer[Step]:
        if start == goal:
            raise KgbuildError(f"both names are those of {start.name}; a path needs two entities")
        with self.asking("neighbours") as ask:
            route = routes.shortest(start.id, goal.id, lambda ids: ask(ids=ids), max_steps)
        if not route:
            limit = max_steps if route is None else None
            why = reasons.no_path(self.store, start, goal, self.min_confidence, limit)
            return Answer(Step, [], start, why)
        facts, steps, here = facts_by_id(self.store, route), [], start
        for number, fact in enumerate(map(facts.__getitem__, route), 1):
            onward = fact.object if fact.subject == here else fact.subject
            steps.append(Step(number, here, onward, fact))
            here = onward
        return Answer(Step, steps, start, None)

    @contextmanager
    def asking(
        self, name: str, jobs_of: Collection[str] = ()
    ) -> Iterator[Callable[..., list[Row]]]:
        """Gives a function from the named question's parameters to its rows.

        `jobs_of` names the entities, by id, if the question reads only the jobs around them.
        """
        question, least = library()[name], {"min_confidence": self.min_confidence}
        with self._engine(jobs_of) as run:
            yield lambda **given: run(question.text, question.bind(given | least, None))

    def _engine(self, jobs_of: Collection[str]) -> AbstractContextManager[Run]:
        if self.server or not jobs_of:
            return engine(self.store, self.server)
        from kgbuild.backends import nearby

        return nearby.session(self.store, jobs_of, self.min_confidence)


def _job(fact: Fact) -> dict[str, Any]:
    surest, *further = fact.proof
    return {
        **{key: fact.qualifiers.get(key) for key in ("role", "start", "end", "time")},
        "fact": fact.id,
        "ended": bool(fact.qualifiers.get("ended")),
        "confidence": fact.confidence,
        "quote": surest.quote,
        "document": surest.document,
        "page": surest.page,
        "evidence": surest,
        "further_evidence": tuple(further),
        "denied_elsewhere": fact.denied_elsewhere,
    }


def _by_weight(facts: Iterable[Fact], entity: Node) -> list[Fact]:
    """The asserted first, the schema's before the rest, and the entity's own before others'."""

    def rank(fact: Fact) -> tuple[Any, ...]:
        in_schema = fact.relation.isupper()
        group = (not fact.status.asserted, not in_schema, fact.subject != entity)
        relation = (_PLACES.get(fact.relation, 0), fact.relation if in_schema else "")
        return *group, *relation, -len(fact.evidence), -fact.confidence, fact.id

    return sorted(facts, key=rank)
