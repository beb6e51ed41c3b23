"""SQLite, Ladybug, Neo4j and SPARQL must give the same answers about who was there when."""

import random
from datetime import date
from itertools import product

import pytest

from kgbuild import KgbuildError
from kgbuild.types.graph import Status
from tests.backends.graphs import job, office, on, said, write

YEAR = date.today().year


def over(start=None, end=None, **more):
    return {"start": start, "end": end, "ended": True, **more}


def died(person, day):
    return said(person, "DIED_ON", (day, "Time"))


def colleague(person, other, **details):
    return said(person, "COLLEAGUE_OF", (other, "Person"), **details)


CASES = [
    job("Jo Berg", role="engineer", start="2015"),
    job("Nora Now", role="editor"),
    job("Cleo Contract", end="2999", future=True),
    job("Otto Overlap", **over("2010", "2018")),
    job("Tim Twice", **over("2001", "2004")),
    job("Tim Twice", **over("2016", "2017")),
    job("Bea Before", **over("2005", "2014")),
    job("Hal Handover", **over("2010", "2015")),
    job("Lev Left", **over()),
    job("Fay Future", future=True),
    job("Uma Unsure", confidence=0.3),
    job("Ned Negated", status=Status(negated=True)),
    job("May Maybe", status=Status(modality="possible")),
    said("Jo Berg", "COLLEAGUE_OF", ("Stig Stated", "Person")),
    said("Nora Now", "COLLEAGUE_OF", ("Jo Berg", "Person")),
    job("Jo Berg", ("a bank", "Concept")),
    job("Bo Banker", ("a bank", "Concept")),
    job(("a spokesman", "Concept")),
    job("Dag Dead", start="2016"),
    said("Dag Dead", "DIED_IN", ("Umeå", "Location")),
    job("Gus Gone"),
    said("Gus Gone", "DIED_ON", ("1960-05", "Time")),
    said("Nora Now", "DIED_IN", ("Umeå", "Location"), Status(negated=True)),
    said("Nora Now", "DIED_ON", ("2001", "Time"), confidence=0.3),
    job("Nora Now", "Norrow"),
    job("Liv Living", "Norrow"),
    job("Rip Resting", "Norrow"),
    said("Rip Resting", "DIED_IN", ("Umeå", "Location")),
    colleague("Jo Berg", "Yva Yet", start="2999"),
    colleague("Jo Berg", "Pia Planned", future=True),
    colleague("Kay Kept", "Jo Berg", **over("2015", "2016")),
    job("Sam Successor", "Tamsk", start="2020-03-01"),
    job("Pat Predecessor", "Tamsk", **over("2011", "2020-03-01")),
    job("Eli Early", "Tamsk", start="1990"),
    died("Eli Early", "2005"),
    job("Ada Aide", ("Max Magnate", "Person")),
    job("Ben Butler", ("Max Magnate", "Person")),
    job("Max Magnate", ("Ola Owner", "Person")),
    office("Pam Premier", "prime minister"),
    office("Rex Rival", "prime minister"),
    office("Fin Finance", "finance minister", start="2019"),
    office("Hel Health", "health secretary"),
    office("Old Oldham", "defence minister", **over("1984", "1988")),
    office("Jus Justice", "minister of justice", **over("1985", "1990")),
    office("Sha Shadow", "shadow finance minister"),
    office("Amy Envoy", "ambassador"),
    office("Abe Envoy", "ambassador"),
    office("Ute Untitled", None),
    office("Far Foreign", "finance minister", "Peru"),
    office("Gil Governor", "governor", "Ohio"),
    office("Lou Lieutenant", "lieutenant governor", "Ohio"),
    office("Sen Senator", "senator", "Ohio"),
    office("Mia Mayor", "mayor", "Ohio"),
    job("Dee Democrat", "Canada Democrats"),
    job("Wes Worker", ("Canada", "Location")),
    # As in dated documents
    job("Abel Ancient", "Zenith", written="1971-04-02"),
    job("Bess Bridge", "Zenith", written="1971-09-10"),
    job("Bess Bridge", "Zenith", written="2020-02-03"),
    job("Carl Close", "Zenith", written="2020-11-20"),
    job("Dora December", "Zenith", written="2019-12-30"),
    job("Emil Entrant", "Zenith", start="2023", written="2023-06-01"),
    job("Finn First", "Yarrow", role="CEO", written="2020-01-10"),
    job("Gina Second", "Yarrow", role="vd", start="2020-08", written="2020-08-10"),
    job("Hugo Hand", "Yarrow", written="2020-02-01"),
    office("Ivar Out", "president", "Chile", written="2020-10-01"),
    office("Jana Out", "finance minister", "Chile", written="2020-11-01"),
    office("Kent In", "president", "Chile", written="2021-02-01"),
    office("Lena In", "health minister", "Chile", written="2021-03-01"),
]
DRAWN = [f"{name} Drawn{name.lower()}" for name in ("Aki", "Bex", "Cyr", "Dov", "Edo", "Fia")]


def drawn():
    """Seeded careers, with dates of every precision around the years that are asked about."""
    rng = random.Random(0)
    days = ["2014", "2016", "2016-01-01", "2016-06", "2016-12-31", "2018", str(YEAR), "2999"]
    for person, employer in product(DRAWN, "ABCDEFGH"):
        start, time, end = sorted(rng.choices(days, k=3))
        dates = {"start": start, "time": time, "end": end, "ended": True, "written": time}
        dates = {key: value for key, value in dates.items() if rng.random() < 0.4}
        if employer < "F":
            yield job(person, f"Firm {employer * 3}", **dates)
        elif employer < "H":
            post = rng.choice(["president", "minister", "senator"])
            yield office(person, post, f"Land{employer.lower() * 3}", **dates)
        elif person != (other := rng.choice(DRAWN)):
            yield colleague(person, other, **dates)
    yield died(DRAWN[0], "2016-06")


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    return write(tmp_path_factory.mktemp("graph") / "g.db", news=CASES, drawn=[*drawn()])


@pytest.fixture(scope="module")
def graph(stored, engine):
    return on(engine, stored)


@pytest.fixture(scope="module", params=["sqlite", "ladybug", "neo4j", "sparql"])
def colleagues(request, stored):
    """Gives rows with a colleague, an organization and a basis, from each engine in turn."""
    server = request.getfixturevalue("server") if request.param == "neo4j" else None
    on(server, stored)

    def ask(name, at=None, include_former=False):
        given = {"name": name, "at": at or "", "include_former": include_former}
        if request.param == "sqlite":
            return stored.colleagues(name, at, include_former)
        if request.param == "sparql":
            return stored.sparql("colleagues", given)
        return stored.query("colleagues", given, server)

    return ask


def first_names(rows, column):
    return " ".join(dict.fromkeys(row[column].split()[0] for row in rows))


@pytest.mark.parametrize(
    ("name", "options", "expected"),
    [
        ("Jo Berg", {}, "Cleo Dag Kay Nora Otto Stig Tim"),
        ("Jo Berg", {"include_former": True}, "Cleo Dag Hal Kay Lev Nora Otto Stig Tim"),
        ("Jo Berg", {"at": 2016}, "Dag Kay Otto Tim"),
        ("Jo Berg", {"at": 2018}, "Otto"),
        ("Jo Berg", {"at": 2012}, ""),
        ("Jo Berg", {"at": YEAR}, "Cleo Nora Stig"),
        ("Jo Berg", {"at": YEAR + 1}, ""),
        ("Jo Berg", {"at": 2018, "include_former": True}, "Cleo Dag Lev Nora Otto Stig"),
        ("Liv Living", {}, "Nora"),
        ("Rip Resting", {}, ""),
        ("Sam Successor", {}, ""),
        ("Sam Successor", {"include_former": True}, "Pat"),
        ("Ada Aide", {}, "Ben"),
        ("Max Magnate", {}, ""),
        ("Pam Premier", {}, "Fin Hel"),
        ("Old Oldham", {}, "Jus"),
        ("Far Foreign", {}, ""),
        ("Amy Envoy", {"include_former": True}, ""),
        ("Gil Governor", {}, "Lou"),
        ("Sen Senator", {}, ""),
        ("Wes Worker", {}, ""),
        ("Abel Ancient", {}, "Bess"),
        ("Emil Entrant", {}, ""),
        ("Emil Entrant", {"include_former": True}, "Abel Bess Carl Dora"),
        ("Carl Close", {}, "Bess Dora"),
        ("Carl Close", {"at": 2020}, "Bess"),
        ("Carl Close", {"at": YEAR}, ""),
        ("Gina Second", {}, "Hugo"),
        ("Finn First", {}, "Hugo"),
        ("Jana Out", {}, "Ivar"),
        ("Lena In", {}, "Kent"),
    ],
)
def test_who_is_a_colleague(colleagues, name, options, expected):
    assert first_names(colleagues(name, **options), "colleague") == expected


@pytest.mark.parametrize(("at", "former"), [*product([None, 2016, YEAR], [False, True])])
def test_every_engine_agrees_on_drawn_careers(colleagues, stored, at, former):
    def told(rows):
        jobs = [(r["colleague"], r["organization"], r["basis"]) for r in rows if r["organization"]]
        return {row["colleague"] for row in rows}, jobs

    expected = [told(stored.colleagues(name, at, former)) for name in DRAWN]
    assert [told(colleagues(name, at, former)) for name in DRAWN] == expected
    assert any(jobs for _, jobs in expected)


def test_cypher_gives_the_same_rows_and_jobs_as_sqlite(graph, engine):
    def told(row):
        jobs = [sorted(job["fact"] for job in row[side]) for side in ("theirs", "own")]
        return row["colleague_id"], row["organization_id"], row["basis"], row["confidence"], jobs

    for name in ("Jo Berg", "Pam Premier", *DRAWN):
        rows = graph.query("colleagues", {"name": name, "include_former": True}, engine)
        assert [*map(told, rows)] == [*map(told, graph.colleagues(name, include_former=True))]


@pytest.mark.parametrize(
    ("name", "options", "expected"),
    [
        ("Norrow", {}, "Liv Nora"),
        ("Norrow", {"include_former": True}, "Liv Nora Rip"),
        ("Acme", {"at": 2012}, "Bea Hal Otto"),
        ("Tamsk", {"at": 2010, "include_former": True}, ""),
        ("Canada", {}, "Abe Amy Fin Hel Pam Rex Sha Ute"),
        ("Canada", {"at": 1989}, "Jus"),
        ("Ohio", {}, "Gil Lou Mia Sen"),
        ("Zenith", {"at": 2020}, "Bess Carl"),
        ("Zenith", {"at": YEAR}, ""),
        ("Yarrow", {}, "Gina Hugo"),
    ],
)
def test_who_is_staff(graph, engine, name, options, expected):
    answer = graph.staff(name, **options)
    assert first_names(answer, "name") == expected
    rows = graph.query("staff", {"name": name, **options}, engine)
    assert [(r["fact"], r["current"]) for r in rows] == [(e.fact, e.current) for e in answer]


def test_staff_by_role(stored):
    assert first_names(stored.staff("Canada", role="Finance"), "name") == "Fin"
    assert [each.role for each in stored.staff("Acme", role="edit")] == ["editor"]


@pytest.mark.parametrize(
    ("ask", "reason"),
    [
        (lambda graph: graph.colleagues("Amy Envoy"), "holds no office in a government"),
        (lambda graph: graph.colleagues("Far Foreign"), "Nobody else"),
        (lambda graph: graph.colleagues("Gus Gone", at=1999), "held no known job then"),
        (lambda graph: graph.staff("Umeå"), "Nobody is known to hold an office in Umeå"),
        (lambda graph: graph.staff("Canada", role="cook"), 'as "cook"'),
        (lambda graph: graph.staff("Norrow", at=1999), "open for 3 people"),
    ],
)
def test_an_empty_answer_says_why(stored, ask, reason):
    assert reason in ask(stored).why_empty.reason


def test_the_other_questions_use_the_same_periods(graph, engine):
    def ask(question, name, column):
        return [row[column] for row in graph.query(question, {"name": name}, engine)]

    people = ("Gus Gone", "Fay Future", "Fin Finance")
    assert [ask("career", name, "status") for name in people] == [
        ["former"],
        ["future"],
        ["current"],
    ]
    assert ask("colleagues-of-colleagues", "Jo Berg", "name") == ["Liv Living"]
    assert ask("colleagues-of-colleagues", "Gus Gone", "name") == []
    assert ask("colleagues-of-colleagues", "Abel Ancient", "name") == [
        "Carl Close",
        "Dora December",
    ]


def test_a_row_shows_both_jobs(graph, engine):
    rows = {row["colleague"]: row for row in graph.colleagues("jo berg", neo4j=engine)}
    tim = rows["Tim Twice"]
    assert (tim["organization"], tim["confidence"], tim["basis"]) == ("Acme", 0.81, "overlap")
    assert [(j["start"], j["end"], j["document"]) for j in tim["theirs"]] == [
        ("2016", "2017", "news.txt")
    ]
    assert [(j["role"], j["quote"][:7]) for j in tim["own"]] == [("engineer", "Jo Berg")]
    assert (rows["Stig Stated"]["organization"], rows["Stig Stated"]["basis"]) == (None, "stated")


def test_a_path_may_end_at_an_unnamed_thing(graph, engine):
    (bank,) = [entity.id for entity in graph.entities() if entity.name == "a bank"]
    (row,) = graph.query("path", {"name": "Acme", "other": bank}, engine)
    assert (row["steps"], row["route"].endswith("a bank")) == (2, True)


def test_an_unknown_name_gets_candidates(graph, engine):
    with pytest.raises(KgbuildError, match="Otto Overlap"):
        graph.colleagues("Otto Overlapp", neo4j=engine)


def test_the_commands_answers_are_the_same_on_both_engines(graph, engine):
    assert graph.staff("Acme", True, engine) == graph.staff("Acme", True) != []
    assert graph.about("Nora Now", engine) == graph.about("Nora Now") != []
    assert len(graph.path_between("Stig Stated", "Liv Living", neo4j=engine)) == 4
    assert "denied" in graph.colleagues("Ned Negated", neo4j=engine).why_empty.reason


def test_identifiers_reach_the_engine(tmp_path, engine):
    graph = on(engine, write(tmp_path / "g.db", news=[job("Jo Berg")]))
    known = "MATCH (o:Organization) RETURN o.identifiers AS known"
    assert graph.query(known, neo4j=engine) == [{"known": []}]
    (tmp_path / "known.csv").write_text("name,type,lei\nAcme,Organization,5493\n")
    graph.set_known_entities(tmp_path / "known.csv")
    if engine:
        graph.sync(engine)
    assert graph.query(known, neo4j=engine) == [{"known": ["lei:5493"]}]


def test_a_lower_confidence_reaches_unsure_facts(graph, engine):
    on(engine, graph)

    def names(question, name, column):
        rows = graph.query(question, {"name": name, "min_confidence": 0.2}, engine)
        return {row[column] for row in rows}

    assert "Uma Unsure" in names("colleagues", "Jo Berg", "colleague") & names(
        "staff", "Acme", "name"
    )
    assert names("career", "Uma Unsure", "organization") == {"Acme"}
    assert not graph.query(
        "MATCH (:Person {name: 'Uma Unsure'})-[r:WORKS_AT]->() RETURN r", None, engine
    )
