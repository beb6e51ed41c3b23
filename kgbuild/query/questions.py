"""Answer `colleagues`, `staff`, `about` and `path`, with the facts and quotes behind each row."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from kgbuild.backends.library import Row, library
from kgbuild.backends.neo4j.server import Neo4j, synced
from kgbuild.errors import KgbuildError
from kgbuild.query import reasons, routes
from kgbuild.query.answer import Answer
from kgbuild.query.quotes import facts_by_id
from kgbuild.query.roles import has_role
from kgbuild.store import Store, questions
from kgbuild.types.answers import Colleague, Employee, Job, Step
from kgbuild.types.graph import Fact, Node

# Posts come first, and descriptions last: news has many of them for one person.
_RANKS = {"HOLDS_OFFICE": -1, "WORKS_AT": -1, "IS_A": 1}


@dataclass(frozen=True, slots=True)
class Questions:
    """The questions on one snapshot of a graph, asked in SQLite or else on a Neo4j server."""

    store: Store
    server: Neo4j | None
    min_confidence: float

    def colleagues(self, person: Node, at: int | None, include_former: bool) -> Answer[Colleague]:
        rows = self.colleague_rows(person.id, at, include_former)
        if not rows:
            maybe = len({row["colleague_id"] for row in self.colleague_rows(person.id, at, True)})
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

    def colleague_rows(self, person: str, at: int | None = None, former: bool = False) -> list[Row]:
        """List the colleagues of the person with this id, without reading any quotes."""
        with self._prepared("colleagues") as ask:
            return ask(name=person, at=_year(at), include_former=former)

    def staff(
        self, employer: Node, at: int | None, include_former: bool, role: str | None
    ) -> Answer[Employee]:
        with self._prepared("staff") as ask:
            rows = ask(name=employer.id, at=_year(at), include_former=include_former)
        if role:
            jobs = self.store.facts([row["fact"] for row in rows], evidence=False)
            fitting = {job.id for job in jobs if has_role(job, role)}
            rows = [row for row in rows if row["fact"] in fitting]
        facts = facts_by_id(self.store, (row["fact"] for row in rows))
        own = ("name", "person_id", "current")
        staff = [Employee(**_job(facts[r["fact"]]), **{key: r[key] for key in own}) for r in rows]
        if staff:
            return Answer(Employee, staff, employer, None)
        why = reasons.no_staff(self.store, employer, self.min_confidence, at, role)
        return Answer(Employee, [], employer, why)

    def about(self, entity: Node) -> Answer[Fact]:
        with self._prepared("about") as ask:
            rows = ask(name=entity.id)
        facts = facts_by_id(self.store, (row["fact"] for row in rows))
        items = _ranked(facts.values(), entity)
        why = None if items else reasons.no_facts(self.store, entity, self.min_confidence)
        return Answer(Fact, items, entity, why)

    def path(self, start: Node, goal: Node, max_steps: int) -> Answer[Step]:
        if start == goal:
            raise KgbuildError(f"both names are those of {start.name}; a path needs two entities")
        with self._prepared("neighbours") as ask:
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
    def _prepared(self, name: str) -> Iterator[Callable[..., list[Row]]]:
        """Give a function from a question's parameters to its rows.

        Its Cypher file declares the parameters, which the SQL of the same name takes too.
        """
        question = library()[name]

        def bound(given: Row) -> Row:
            return question.bind(given | {"min_confidence": self.min_confidence}, None)

        if self.server is None:
            yield lambda **given: getattr(questions, name)(self.store.db, bound(given))
        else:
            with synced(self.store, self.server) as run:
                yield lambda **given: run(question.text_for(self.store), bound(given))


def _year(at: int | None) -> str:
    """Spell a year for a query. What is no whole number is left for the query's check to refuse."""
    return f"{at:04}" if at and isinstance(at, int) else str(at or "")


def _job(fact: Fact) -> dict[str, Any]:
    surest, *further = fact.proof
    return {
        **{key: fact.qualifiers.get(key) for key in ("role", "office", "start", "end", "time")},
        **{key: fact.qualifiers.get(key) for key in ("first_seen", "last_seen")},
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


def _ranked(facts: Iterable[Fact], entity: Node) -> list[Fact]:
    """Put the asserted first, the schema's before the rest, and the entity's own before others'."""

    def rank(fact: Fact) -> tuple[Any, ...]:
        in_schema = fact.relation.isupper()
        group = (not fact.status.asserted, not in_schema, fact.subject != entity)
        relation = (_RANKS.get(fact.relation, 0), fact.relation if in_schema else "")
        return *group, *relation, -len(fact.evidence), -fact.confidence, fact.id

    return sorted(facts, key=rank)
