"""Answer `colleagues`, `staff`, `about` and `path`, with the facts and quotes behind each row."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import product
from operator import itemgetter
from typing import Any

from kgbuild.backends.library import Row, library
from kgbuild.backends.neo4j.server import Neo4j, synced
from kgbuild.errors import KgbuildError
from kgbuild.query import reasons
from kgbuild.query.answer import Answer
from kgbuild.query.filters import Selection
from kgbuild.query.quotes import facts_by_id
from kgbuild.store import Store, questions
from kgbuild.store.lookup import find_employer
from kgbuild.store.sql import column
from kgbuild.types.answers import Colleague, Employee, Job, NoAnswer, Step
from kgbuild.types.graph import Fact, Node

_OF_A_JOB = ("role", "office", "start", "end", "time", "first_seen", "last_seen", "added_by")
# Posts come first, and descriptions last: news has many of them for one person.
_RANKS = {"HOLDS_OFFICE": -1, "WORKS_AT": -1, "IS_A": 1}
# Of equally short routes the surest wins, and "met" or "criticised" says less than WORKS_AT.
_OPEN_RELATION = 0.5
_Ways = dict[str, tuple[tuple[str, ...], float]]  # to each entity: the facts, and their strength


@dataclass(frozen=True, slots=True)
class Questions:
    """The questions on one snapshot of a graph, asked in SQLite or else on a Neo4j server."""

    store: Store
    server: Neo4j | None
    min_confidence: float

    def colleagues(self, name: str, at: int | None, include_former: bool) -> Answer[Colleague]:
        person = self.store.find(name, "Person")
        rows = self.colleague_rows(person.id, at, include_former)
        cited = (job["fact"] for row in rows for job in row["theirs"] + row["own"])
        jobs = {key: Job(**_job(fact)) for key, fact in facts_by_id(self.store, cited).items()}
        for row, side in product(rows, ("theirs", "own")):
            found = (jobs[job["fact"]] for job in row[side])
            row[side] = tuple(sorted(found, key=lambda job: (job.start or "", job.fact)))

        def explain() -> NoAnswer:
            maybe = len({row["colleague_id"] for row in self.colleague_rows(person.id, at, True)})
            return reasons.no_colleagues(self.store, person, self.min_confidence, at, maybe)

        return Answer(Colleague, (Colleague(**row) for row in rows), person, explain)

    def colleague_rows(self, person: str, at: int | None = None, former: bool = False) -> list[Row]:
        """List the colleagues of the person with this id, without reading any quotes."""
        with self._prepared("colleagues") as ask:
            return ask(name=person, at=_year(at), include_former=former)

    def staff(self, name: str, at: int | None, former: bool, role: str | None) -> Answer[Employee]:
        employer = find_employer(self.store.db, name)
        with self._prepared("staff") as ask:
            rows = ask(name=employer.id, at=_year(at), include_former=former)
        facts = facts_by_id(self.store, (row["fact"] for row in rows))
        staff = (
            Employee(**_job(job), name=job.subject.name, person_id=job.subject.id, current=current)
            for job, current in ((facts[row["fact"]], bool(row["current"])) for row in rows)
            if not role or reasons.has_role(job, role)
        )
        explain = partial(reasons.no_staff, self.store, employer, self.min_confidence, at, role)
        return Answer(Employee, staff, employer, explain)

    def about(self, name: str) -> Answer[Fact]:
        entity = self.store.find(name)
        with self._prepared("about") as ask:
            facts = facts_by_id(self.store, (row["fact"] for row in ask(name=entity.id))).values()
        listing = Selection(self.store, True, self.min_confidence, entity.id)
        return Answer(Fact, sorted(facts, key=partial(_rank, entity)), entity, listing.why_empty)

    def path(self, name: str, other: str, max_steps: int) -> Answer[Step]:
        start, goal = self.store.find(name), self.store.find(other)
        if start == goal:
            raise KgbuildError(f"both names are those of {start.name}; a path needs two entities")
        with self._prepared("neighbours") as ask:
            passable = partial(self._passable, {start.id, goal.id})
            route = shortest(start.id, goal.id, lambda ids: passable(ask(ids=ids)), max_steps)
        steps, here = [], start
        for number, fact in enumerate(facts_by_id(self.store, route or ()).values(), 1):
            onward = fact.object if fact.subject == here else fact.subject
            steps.append(Step(number, here, onward, fact))
            here = onward
        limit = max_steps if route is None else None
        explain = partial(reasons.no_path, self.store, start, goal, self.min_confidence, limit)
        return Answer(Step, steps, start, explain)

    def _passable(self, ends: set[str], rows: list[Row]) -> list[Row]:
        """A place on the way joins those who hold office there. Others may just live there."""
        sides, query = itemgetter("entity", "neighbour"), "SELECT id FROM entities WHERE id IN ?"
        near = {side for row in rows for side in sides(row)} - ends
        places = {*column(self.store.db, f"{query} AND +type = 'Location'", near)}
        return [r for r in rows if r["relation"] == "HOLDS_OFFICE" or places.isdisjoint(sides(r))]

    @contextmanager
    def _prepared(self, name: str) -> Iterator[Callable[..., list[Row]]]:
        """Give a function from a question's parameters to its rows.

        Its Cypher file declares the parameters, which the SQL of the same name takes too.
        """
        question = library()[name]

        def bound(given: Row) -> Row:
            return question.bind(given | {"min_confidence": self.min_confidence}, None)

        if self.server is None:
            yield lambda **given: questions.ask(self.store.db, name, **bound(given))
        else:
            with synced(self.store, self.server) as run:
                yield lambda **given: run(question.text_for(self.store), bound(given))


def _year(at: int | None) -> str:
    """Spell a year for a query. What is no whole number is left for the query's check to refuse."""
    return f"{at:04}" if at and isinstance(at, int) else str(at or "")


def _job(fact: Fact) -> dict[str, Any]:
    surest, *further = fact.proof
    return {
        **{key: fact.qualifiers.get(key) for key in _OF_A_JOB},
        **{key: getattr(surest, key) for key in ("quote", "document", "page")},
        "fact": fact.id,
        "ended": bool(fact.qualifiers.get("ended")),
        "confidence": fact.confidence,
        "evidence": surest,
        "further_evidence": tuple(further),
        "denied_elsewhere": fact.denied_elsewhere,
    }


def _rank(entity: Node, fact: Fact) -> tuple[Any, ...]:
    """Put the asserted first, the schema's before the rest, and the entity's own before others'."""
    in_schema = fact.relation.isupper()
    group = (not fact.status.asserted, not in_schema, fact.subject != entity)
    relation = (_RANKS.get(fact.relation, 0), fact.relation if in_schema else "")
    return *group, *relation, -len(fact.evidence), -fact.confidence, fact.id


def _advanced(ways: _Ways, neighbours: list[Row]) -> _Ways:
    """Give the strongest way to each entity that one more fact reaches."""
    reached: _Ways = {}
    for row in sorted(neighbours, key=lambda row: row["fact"]):
        if (entity := row["neighbour"]) not in ways:
            facts, strength = ways[row["entity"]]
            strength *= row["confidence"] * (1 if row["relation"].isupper() else _OPEN_RELATION)
            if entity not in reached or strength > reached[entity][1]:
                reached[entity] = (*facts, row["fact"]), strength
    return reached


def shortest(
    start: str, goal: str, neighbours: Callable[[list[str]], list[Row]], most: int
) -> list[str] | None:
    """Search from both ends for a route's facts: none if there is none, None if it is too long."""
    there, back = sides = _Ways({start: ((), 1)}), _Ways({goal: ((), 1)})
    frontiers = [[start], [goal]]
    for step in range(most):
        # Each end goes first, since only a named thing can be reached as a neighbour.
        side = step if step < 2 else int(len(frontiers[1]) < len(frontiers[0]))
        if not frontiers[side]:
            return []
        sides[side].update(reached := _advanced(sides[side], neighbours(frontiers[side])))
        frontiers[side] = [*reached]
        if met := [(*there[each], *back[each]) for each in sorted(there.keys() & back.keys())]:
            ways = ((out + home[::-1], one * other) for out, one, home, other in met)
            return [*min(ways, key=lambda way: (len(way[0]), -way[1]))[0]]
    return None
