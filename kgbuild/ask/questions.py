"""Run a question from cypher/, and join its rows with the facts and quotes that they name."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from kgbuild.ask import reasons, routes
from kgbuild.ask.quotes import facts_by_id
from kgbuild.errors import KgbuildError
from kgbuild.project.asking import Run
from kgbuild.project.questions import Row, library
from kgbuild.store import Store
from kgbuild.types.answers import Answer, Colleague, Employee, Job, Step
from kgbuild.types.graph import Fact, Node

_PLACES = {"WORKS_AT": -1, "IS_A": 1}  # news has many descriptions of one person


@dataclass(frozen=True, slots=True)
class Inquiry:
    """One snapshot of a graph, and an engine that shows the same."""

    store: Store
    run: Run
    min_confidence: float

    def colleagues(self, person: Node, at: int | None, include_former: bool) -> Answer[Colleague]:
        year = f"{at:04}" if at else ""
        rows = self._ask("colleagues", name=person.id, at=year, include_former=include_former)
        cited = (job["fact"] for row in rows for job in row["theirs"] + row["own"])
        jobs = {key: Job(**_job(fact)) for key, fact in facts_by_id(self.store, cited).items()}

        def in_order(listed: list[Row]) -> tuple[Job, ...]:
            found = (jobs[job["fact"]] for job in listed)
            return tuple(sorted(found, key=lambda job: (job.start or "", job.fact)))

        for row in rows:
            row.update(theirs=in_order(row["theirs"]), own=in_order(row["own"]))
        if items := [Colleague(**row) for row in rows]:
            return Answer(Colleague, items, person, None)
        if not include_former:
            rows = self._ask("colleagues", name=person.id, at=year, include_former=True)
        maybe = len({row["colleague_id"] for row in rows})
        why = reasons.no_colleagues(self.store, person, self.min_confidence, at, maybe)
        return Answer(Colleague, [], person, why)

    def staff(self, organization: Node, include_former: bool) -> Answer[Employee]:
        rows = self._ask("staff", name=organization.id, include_former=include_former)
        facts = facts_by_id(self.store, (row["fact"] for row in rows))
        own = ("name", "person_id", "current")
        items = [Employee(**_job(facts[r["fact"]]), **{key: r[key] for key in own}) for r in rows]
        why = None if items else reasons.no_staff(self.store, organization, self.min_confidence)
        return Answer(Employee, items, organization, why)

    def about(self, entity: Node) -> Answer[Fact]:
        rows = self._ask("about", name=entity.id)
        facts = facts_by_id(self.store, (row["fact"] for row in rows))
        items = _by_weight(facts.values(), entity)
        why = None if items else reasons.no_facts(self.store, entity, self.min_confidence)
        return Answer(Fact, items, entity, why)

    def path(self, start: Node, goal: Node, max_steps: int) -> Answer[Step]:
        if start == goal:
            raise KgbuildError(f"both names are those of {start.name}; a path needs two entities")
        route = routes.shortest(
            start.id, goal.id, lambda ids: self._ask("neighbours", ids=ids), max_steps
        )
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

    def _ask(self, name: str, /, **given: Any) -> list[Row]:
        question = library()[name]
        values = question.bind(given | {"min_confidence": self.min_confidence}, None)
        return self.run(question.text, values)


def _job(fact: Fact) -> dict[str, Any]:
    surest = fact.surest
    return {
        **{key: fact.qualifiers.get(key) for key in ("role", "start", "end", "time")},
        "fact": fact.id,
        "ended": bool(fact.qualifiers.get("ended")),
        "confidence": fact.confidence,
        "quote": surest.quote,
        "document": surest.document,
        "page": surest.page,
        "evidence": surest,
    }


def _by_weight(facts: Iterable[Fact], entity: Node) -> list[Fact]:
    """The asserted first, the schema's before the rest, and the entity's own before others'."""

    def rank(fact: Fact) -> tuple[Any, ...]:
        in_schema = fact.relation.isupper()
        group = (not fact.status.asserted, not in_schema, fact.subject != entity)
        relation = (_PLACES.get(fact.relation, 0), fact.relation if in_schema else "")
        return *group, *relation, -len(fact.evidence), -fact.confidence, fact.id

    return sorted(facts, key=rank)
