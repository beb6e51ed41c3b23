import pytest

from kgbuild import KgbuildError
from kgbuild.types.graph import Status
from tests.backends.graphs import job, on, said, write


def over(start=None, end=None, **more):
    return {"start": start, "end": end, "ended": True, **more}


@pytest.fixture(scope="module")
def graph(tmp_path_factory, engine):
    statements = [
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
    ]
    return on(engine, write(tmp_path_factory.mktemp("graph") / "g.db", news=statements))


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, "Cleo Dag Nora Otto Stig Tim"),
        ({"include_former": True}, "Cleo Dag Hal Lev Nora Otto Stig Tim"),
        ({"at": 2016}, "Dag Otto Tim"),
        ({"at": 2018}, "Otto"),
        ({"at": 2012}, ""),
        ({"at": 2018, "include_former": True}, "Cleo Dag Lev Nora Otto Stig"),
    ],
)
def test_who_is_listed(graph, engine, options, expected):
    rows = graph.colleagues("Jo Berg", neo4j=engine, **options)
    assert [row["colleague"].split()[0] for row in rows] == expected.split()


def test_a_row_shows_both_jobs(graph, engine):
    rows = {row["colleague"]: row for row in graph.colleagues("jo berg", neo4j=engine)}
    tim = rows["Tim Twice"]
    assert (tim["organization"], tim["confidence"], tim["basis"]) == ("Acme", 0.81, "overlap")
    assert [(j["start"], j["end"], j["document"]) for j in tim["theirs"]] == [
        ("2016", "2017", "news.txt")
    ]
    assert [(j["role"], j["quote"][:7]) for j in tim["own"]] == [("engineer", "Jo Berg")]
    assert (rows["Stig Stated"]["organization"], rows["Stig Stated"]["basis"]) == (None, "stated")


def test_the_dead_hold_no_job(graph, engine):
    def ask(question, name, column):
        return [row[column] for row in graph.query(question, {"name": name}, engine)]

    assert ask("staff", "Norrow", "name") == ["Liv Living", "Nora Now"]
    assert ask("career", "Gus Gone", "status") == ["former"]
    assert ask("colleagues", "Liv Living", "colleague") == ["Nora Now"]
    assert ask("colleagues", "Rip Resting", "colleague") == []
    assert ask("colleagues-of-colleagues", "Jo Berg", "name") == ["Liv Living"]
    assert ask("colleagues-of-colleagues", "Gus Gone", "name") == []
    for name in ("Jo Berg", "Liv Living", "Rip Resting"):
        rows = graph.sparql("colleagues", {"name": name})
        assert {row["colleague"] for row in rows} == {*ask("colleagues", name, "colleague")}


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
