"""Each question, on both engines, against an answer worked out in Python from the stored facts."""

import re
from collections import Counter
from datetime import date
from itertools import pairwise, permutations, product

import networkx
import pytest

from benchmarks.generated import name_of, write_graph
from kgbuild import Graph, KgbuildError, Status
from kgbuild.backends.library import library
from tests.backends.graphs import office, on, said, write

NOW = date.today().year * 12 + date.today().month
PEOPLE = [name_of("Person", number) for number in range(0, 200, 13)]
HUB = name_of("Organization", 0)


@pytest.fixture(scope="module")
def generated(tmp_path_factory):
    path = tmp_path_factory.mktemp("generated") / "g.db"
    write_graph(path, entities=300, statements=1500)
    return Graph(path)


@pytest.fixture(scope="module")
def ask(generated, engine):
    on(engine, generated)
    return lambda question, **given: generated.query(question, given, neo4j=engine)


@pytest.fixture(scope="module")
def stored(generated):
    return [*generated.facts(all=True, min_confidence=0.5)]


@pytest.fixture(scope="module")
def facts(stored):
    return [fact for fact in stored if fact.status.asserted]


def having(facts, relation):
    return [f for f in facts if f.relation == relation and not f.qualifiers.get("future")]


def ends(fact):
    return fact.subject.name, fact.object.name


def ids(rows, key="fact"):
    return sorted(row[key] for row in rows)


def months(iso):
    """The months that a date may mean."""
    year, _, month = iso.partition("-")
    return [int(year) * 12 + m for m in ([int(month)] if month else range(1, 13))]


def is_present(job):
    return not job.qualifiers.get("ended")


def known_months(job):
    dates = [job.qualifiers[key] for key in ("start", "time", "end") if key in job.qualifiers]
    moments = [m for iso in dates for m in months(iso)] + [NOW] * is_present(job)
    return set(range(min(moments), max(moments) + 1)) if moments else set()


def bounds(job):
    return months(job.qualifiers.get("start", "0")), months(job.qualifiers.get("end", "9999"))


def possible_months(job):
    start, end = bounds(job)
    return set(range(max(start[0], 1990 * 12), min(end[-1], NOW) + 1))


def surely_met(a, b):
    """Whether a had come, however late in its start's year, before b can have left."""
    came, there = a.qualifiers, b.qualifiers
    if is_present(b):
        return True
    first = months(came["start"])[-1] if "start" in came else min(known_months(a))
    last = months(there["end"])[0] if "end" in there else max(known_months(b))
    return first <= last


def together(a, b, at, include_former):
    year = set(months(str(at))) if at else possible_months(a)
    if include_former:
        return bool(possible_months(a) & possible_months(b) & year)
    (a_start, a_end), (b_start, b_end) = bounds(a), bounds(b)
    no_handover = a_start[-1] < b_end[0] and b_start[-1] < a_end[0]
    shared = known_months(a) & known_months(b) & year
    return no_handover and bool(shared) and surely_met(a, b) and surely_met(b, a)


def expected_colleagues(facts, name, at=None, include_former=False):
    jobs = having(facts, "WORKS_AT")
    mine = [job for job in jobs if job.subject.name == name]
    found = {
        b.subject.name
        for a, b in product(mine, jobs)
        if a.object == b.object and together(a, b, at, include_former)
    }
    for fact in having(facts, "COLLEAGUE_OF"):
        span = possible_months(fact) if include_former else known_months(fact)
        if name in ends(fact) and (not at or span & set(months(str(at)))):
            found.update(ends(fact))
    return found - {name}


@pytest.mark.parametrize(("at", "include_former"), [*product([None, 2013], [False, True])])
def test_colleagues(ask, facts, at, include_former):
    total = 0
    for name in PEOPLE:
        rows = ask("colleagues", name=name, at=at or "", include_former=include_former)
        names = [row["colleague"] for row in rows]
        assert set(names) == expected_colleagues(facts, name, at, include_former)
        assert names == sorted(names)
        assert len({(row["colleague"], row["organization"]) for row in rows}) == len(rows)
        total += len(rows)
    assert total > 2


def test_colleagues_in_sparql(generated, facts):
    for name in PEOPLE:
        rows = generated.sparql("colleagues", {"name": name})
        assert {row["colleague"] for row in rows} == expected_colleagues(facts, name)


def test_colleagues_of_colleagues(ask, facts):
    jobs = [*filter(is_present, having(facts, "WORKS_AT"))]

    def jobs_beside(people):
        employers = {job.object for job in jobs if job.subject.name in people}
        return [job for job in jobs if job.object in employers]

    answers = {name: ids(ask("colleagues-of-colleagues", name=name)) for name in PEOPLE}
    for name, answer in answers.items():
        near = {job.subject.name for job in jobs_beside({name})}
        assert answer == sorted(j.id for j in jobs_beside(near) if j.subject.name not in near)
    assert any(answers.values())


@pytest.mark.parametrize("include_former", [False, True])
def test_staff(ask, facts, include_former):
    jobs = [job for job in having(facts, "WORKS_AT") if job.object.name == HUB]
    expected = sorted(job.id for job in jobs if include_former or is_present(job))
    assert ids(ask("staff", name=HUB, include_former=include_former)) == expected
    assert len(expected) > 5


def test_career(ask, facts):
    def when(fact):
        dates = filter(None, map(fact.qualifiers.get, ("start", "time", "end")))
        return next(dates, "9999"), fact.id

    for name in PEOPLE:
        own = [f for f in facts if f.subject.name == name and f.relation.endswith("_AT")]
        assert [r["fact"] for r in ask("career", name=name)] == [
            f.id for f in sorted(own, key=when)
        ]


def test_alumni(ask, facts):
    studies = having(facts, "STUDIED_AT")
    for name in sorted({fact.subject.name for fact in studies})[:8]:
        schools = {fact.object for fact in studies if fact.subject.name == name}
        expected = [f.id for f in studies if f.object in schools and f.subject.name != name]
        assert ids(ask("alumni", name=name)) == sorted(expected)


def test_about(ask, stored):
    for name in (HUB, *PEOPLE[:3]):
        rows = ask("about", name=name)
        assert sorted(
            (r["fact"], r["subject"], r["object"], r["asserted"]) for r in rows
        ) == sorted(
            (fact.id, *ends(fact), fact.status.asserted) for fact in stored if name in ends(fact)
        )


def test_shared(ask, facts):
    def links(name):
        return [(end, f.id) for f in facts if name in ends(f) for end in ends(f) if end != name]

    for other in (name_of("Organization", number) for number in (1, 2, 3)):
        expected = [(x, f, g) for (x, f), (y, g) in product(links(HUB), links(other)) if x == y]
        rows = ask("shared", name=HUB, other=other)
        assert [(r["shared"], r["fact"], r["other_fact"]) for r in rows] == sorted(expected)
        assert expected


def test_path(ask, facts):
    network = networkx.Graph(map(ends, facts))
    by_id = {fact.id: fact for fact in facts}
    start = PEOPLE[1]
    distances = networkx.shortest_path_length(network, start)
    goals = {steps: name for name, steps in sorted(distances.items()) if steps}
    assert {1, 2, 3, 4} <= goals.keys()
    for steps, goal in goals.items():
        rows = ask("path", name=start, other=goal)
        assert [row["steps"] for row in rows] == [steps] * (steps <= 4)
        for row in rows:
            parts = re.split(r" <?-\[.*? (\S+)\](->?) ", row["route"])
            names = parts[::3]
            assert (names[0], names[-1], len(names)) == (start, goal, steps + 1)
            for a, fact, arrow, b in zip(names, parts[1::3], parts[2::3], names[1:], strict=False):
                assert ends(by_id[fact]) == ((a, b) if arrow == "->" else (b, a))


def test_neighbours(ask, facts):
    pairs = [(a.id, b.id, f.id) for f in facts for a, b in permutations((f.subject, f.object))]
    asked = sorted({a for a, _, _ in pairs})[::20]
    rows = ask("neighbours", ids=asked)
    expected = sorted(pair for pair in pairs if pair[0] in asked)
    assert sorted((r["entity"], r["neighbour"], r["fact"]) for r in rows) == expected


def test_the_search_from_both_ends_finds_a_shortest_route(ask, generated, facts, engine):
    network = networkx.Graph(map(ends, facts))
    distances = networkx.shortest_path_length(network, PEOPLE[1])
    goals = {steps: name for name, steps in sorted(distances.items()) if steps}
    assert max(goals) >= 4
    for length, goal in goals.items():
        steps = generated.path_between(PEOPLE[1], goal, neo4j=engine)
        assert (len(steps), steps[0].source.name, steps[-1].target.name) == (
            length,
            PEOPLE[1],
            goal,
        )
        assert all(a.target == b.source for a, b in pairwise(steps))
        for step in steps:
            assert step.fact in facts
            assert {step.source, step.target} == {step.fact.subject, step.fact.object}


def test_evidence(ask, stored):
    fact = max(stored, key=lambda fact: len(fact.evidence))
    rows = ask("evidence", fact=fact.id)
    assert [(row["document"], row["start"], row["end"], row["quote"]) for row in rows] == sorted(
        (e.document, e.start, e.end, e.quote) for e in fact.evidence
    )
    assert len(rows) > 1


def test_contradictions(ask, stored, facts):
    denials = [f for f in stored if f.status.negated or f.status.modality == "denied"]
    expected = [
        (fact.id, denial.id)
        for fact, denial in product(facts, denials)
        if (fact.relation, ends(fact)) == (denial.relation, ends(denial))
    ]
    assert sorted((r["fact"], r["denial_fact"]) for r in ask("contradictions")) == sorted(expected)
    assert expected


def test_every_question_has_a_test_and_a_summary():
    for name, question in library().items():
        assert f"test_{name.replace('-', '_')}" in globals()
        assert "?" in question.summary


def test_only_listed_facts_are_ordinary_edges(ask, generated):
    def kind(fact):
        ordinary = fact.relation if fact.relation.isupper() else "RELATED"
        ordinary = ordinary if fact.confidence >= 0.5 else "UNSURE"
        return ordinary if fact.status.asserted else "CLAIMED"

    rows = ask("MATCH ()-[r]->() WHERE r.id IS NOT NULL RETURN r")
    assert Counter(row["r"]["_label"] for row in rows) == Counter(map(kind, generated.facts(True)))


@pytest.mark.parametrize(
    "write",
    [
        "CREATE (:Person {id: 'x'})",
        "MATCH (p:Person) SET p.name = 'x'",
        "MATCH (p:Person) DETACH DELETE p",
        "MATCH (p:Person) CALL { WITH p SET p.name = 'x' } IN TRANSACTIONS",
        "CREATE INDEX FOR (p:Person) ON (p.aliases)",
        "RETURN 1; COPY (RETURN 1) TO '{out}'",
        "/* MATCH */ PROFILE COPY (RETURN 1) TO '{out}'",
    ],
)
def test_a_query_cannot_write(ask, tmp_path, write):
    everyone = "MATCH (p:Person) RETURN p.name ORDER BY p.id"
    before = ask(everyone)
    with pytest.raises(KgbuildError):
        ask(write.replace("{out}", str(tmp_path / "out.csv")))
    assert ask(everyone) == before
    assert not [*tmp_path.iterdir()]


@pytest.mark.parametrize(
    ("question", "given", "message"),
    [
        ("colleagues", {}, "--param name="),
        ("colleagues", {"name": PEOPLE[0], "year": 2019}, "no parameter is called year"),
        ("colleagues", {"name": PEOPLE[0], "at": "soon"}, "a year"),
        ("colleagues", {"name": PEOPLE[0], "min_confidence": "high"}, "a number"),
        ("colleagues", {"name": PEOPLE[0], "today": 2019}, "a date"),
        ("missing.txt", {}, "does not exist"),
        ("colleages", {}, "no question is called"),
        ("missing.cypher", {}, "does not exist"),
        ("MATCH (p RETURN p", {}, "Invalid input"),
        ("MATCH (p:Person) RETURN p.id, p.id", {}, "same name"),
        ("RETURN $x, '$y'", {}, "--param x="),
    ],
)
def test_a_bad_question_gets_one_line(ask, question, given, message):
    with pytest.raises(KgbuildError, match=message) as raised:
        ask(question, **given)
    assert "\n" not in str(raised.value)


def firm(name):
    return name, "Organization"


@pytest.fixture(scope="module")
def report(tmp_path_factory, engine):
    denied = Status(negated=True)
    news = [
        office("Ann Ek", "prime minister", start="2015"),
        office("Jo Berg", "prime minister", start="2009", end="2015", ended=True),
        office("Al Ros", "finance minister"),
        office("Ned Not", "prime minister", status=denied),
        said(firm("Norrow"), "OWNS", "Acme", share="60"),
        said(firm("Vell"), "ACQUIRED", "Norrow", time="2020"),
        said("Eva Sand", "OWNS", "Vell"),
        said(firm("Acme"), "OWNS", "Vell", share="5"),  # a circle
        said("Lev Left", "OWNS", "Norrow", ended=True),
        said("Ned Not", "OWNS", "Acme", denied),
        said(firm("Oldco"), "OWNS", "Tollgate"),
        said("Eva Sand", "FUNDED", "Acme", amount="500", currency="EUR", time="2021"),
        said(firm("Acme"), "FUNDED", "Tollgate", time="2019"),
        said("Ned Not", "FUNDED", "Acme", denied),
    ]
    graph = on(engine, write(tmp_path_factory.mktemp("reporting") / "g.db", news=news))

    def ask(question, columns, **given):
        rows = graph.query(question, given, neo4j=engine)
        assert all(row["quote"] and row["fact"] for row in rows)
        return [tuple(row[name] for name in columns.split()) for row in rows]

    return ask


def test_office_holders(report):
    rows = report("office-holders", "name current", name="Canada", office="Prime Minister")
    assert rows == [("Jo Berg", False), ("Ann Ek", True)]
    assert report("office-holders", "name", name="Canada")[0] == ("Al Ros",)


def test_owners(report):
    assert report("owners", "step owner owned share", name="Acme") == [
        (1, "Norrow", "Acme", "60"),
        (2, "Vell", "Norrow", None),
        (3, "Acme", "Vell", "5"),
        (3, "Eva Sand", "Vell", None),
    ]
    assert report("owners", "step owner", name="Tollgate") == [(1, "Oldco")]


def test_funding(report):
    assert report("funding", "funder funded amount", name="Acme") == [
        ("Acme", "Tollgate", None),
        ("Eva Sand", "Acme", "500"),
    ]
