"""What documents' dates, successors, sales and moves say about when a fact held."""

import pytest

from kgbuild import Graph
from kgbuild.query import rows
from tests.findings import doc, say, write

JO, ANN, ACME = "P Jo Berg", "P Ann Ek", "O Acme"


def job(person=JO, role="", **details):
    return say(person, "WORKS_AT", ACME, role=role, **details)


def office(person, post):
    return say(person, "HOLDS_OFFICE", "L Peru", office=post)


def home(place, **details):
    return say(JO, "LIVES_IN", f"L {place}", **details)


def first_fact(tmp_path, said):
    """The qualifiers of the first statement's fact. Each pair is a date and a statement."""
    documents = [doc(str(n), stated, date=day) for n, (day, stated) in enumerate(said)]
    found = []
    for order in (documents, documents[::-1]):
        for document in order:
            write(path := tmp_path / f"{len(found)}.db", document)
        facts = Graph(path).facts(all=True)
        found += [f.qualifiers for f in facts if any(e.document == "0" for e in f.evidence)]
    assert found[0] == found[1]
    return found[0]


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        (
            [("2016-03", job()), ("2019", job()), ("2017", job()), (None, job())],
            {"first_seen": "2016-03", "last_seen": "2019"},
        ),
        (
            [("2012", job()), ("2020", job(ended=True))],
            {"first_seen": "2012", "last_seen": "2012", "ended": True, "ended_by": "2020"},
        ),
        ([("2020", job(time="1990"))], {"time": "1990"}),
        ([("2020", job(future=True))], {"future": True}),
        ([("2020", job(written="1974"))], {"first_seen": "1974", "last_seen": "1974"}),
        (
            [(None, job()), (None, say(JO, "DIED_ON", "T 2001"))],
            {"ended": True, "ended_by": "2001"},
        ),
    ],
)
def test_sightings(tmp_path, said, expected):
    assert first_fact(tmp_path, said) == expected


CEO, OWNED = ("2011", job(JO, "CEO")), ("2011", say(JO, "OWNS", ACME))


@pytest.mark.parametrize(
    ("said", "ended_by"),
    [
        ([CEO, ("2018", job(ANN, "new chief executive")), ("2019", job(ANN, "vd"))], "2018"),
        ([CEO, (None, job(ANN, "founder and CEO", start="2015"))], "2015"),
        ([("2020", job(JO, "CEO", start="2010", began=True)), ("2015", job(ANN, "CEO"))], "2015"),
        ([("2011-01", job(JO, "CEO")), ("2011-08", job(ANN, "CEO"))], None),
        ([("2011-01", job(JO, "CEO")), ("2011-08", job(ANN, "CEO", began=True))], "2011-08"),
        ([CEO, ("2018", job(ANN, "co-CEO"))], None),
        ([CEO, ("2018", job(ANN, "deputy CEO"))], None),
        ([CEO, ("2018", job(ANN, "CEO for Europe"))], None),
        ([CEO, ("2018", job(ANN, "CEO", confidence=0.3))], None),
        ([CEO, ("2018", job(ANN, "CEO", future=True))], None),
        ([CEO, (None, job(ANN, "CEO"))], None),
        ([CEO, ("2018", job(ANN, "CEO")), ("2019", job(JO))], None),
        ([CEO, ("2014", job(JO, "adviser")), ("2018", job(ANN, "CEO"))], None),
        ([("2011", job(JO, "chairman and CEO")), ("2018", job(ANN, "CEO"))], None),
        ([("2011", job(JO, "engineer")), ("2018", job(ANN, "engineer"))], None),
        ([("2011", job(JO, "Geschäftsführer")), ("2012", job(ANN, "Geschäftsführerin"))], None),
        ([("2011", job(JO, "Geschäftsführer")), ("2018", job(ANN, "Geschäftsführerin"))], "2018"),
        (
            [("2011", office(JO, "finance minister")), ("2012", office(ANN, "finance minister"))],
            "2012",
        ),
        ([("2011", office(JO, "senator")), ("2018", office(ANN, "senator"))], None),
        ([("2011", office(JO, "deputy minister")), ("2018", office(ANN, "deputy minister"))], None),
        ([OWNED, ("2020", say(ANN, "ACQUIRED", ACME, time="2019"))], "2019"),
        ([OWNED, ("2020", say(ANN, "ACQUIRED", ACME, time="2005"))], None),
        ([OWNED, ("2020", say(ANN, "ACQUIRED", ACME, share="10"))], None),
        ([OWNED, ("2020", say(ANN, "ACQUIRED", ACME, quote="Ann bought a stake in it."))], None),
        ([OWNED, ("2020", say(ANN, "OWNS", ACME))], None),
        ([("2011", home("Hull")), ("2020", home("Lund", start="2019"))], "2019"),
        ([("2011", home("Hull")), ("2020", home("Norway", began=True))], "2020"),
        ([("2011", home("Sweden")), ("2020", home("Lund", start="2019"))], None),
        ([("2011", home("Hull")), ("2020", home("Lund"))], None),
    ],
)
def test_what_a_later_fact_ends(tmp_path, said, ended_by):
    found = first_fact(tmp_path, said)
    assert (found.get("ended", False), found.get("ended_by")) == (bool(ended_by), ended_by)


def test_a_term_reopens_when_the_successor_is_withdrawn(tmp_path):
    held = doc("a", job(JO, "CEO"), date="2011"), doc("b", job(ANN, "CEO"), date="2018")
    graph = Graph(write(tmp_path / "g.db", *held))
    assert [row.name for row in graph.staff("Acme")] == ["Ann Ek"]
    with graph.open() as before:
        revision = before.revision
    graph.reject(graph.staff("Acme")[0].fact)
    (row,) = graph.staff("Acme")
    with graph.open() as after:
        assert (row.name, row.fact in after.changes(revision).facts) == ("Jo Berg", True)


def test_an_answer_says_as_of_when(tmp_path):
    graph = Graph(write(tmp_path / "g.db", doc("a", job(JO), job(ANN), date="2019-05-14")))
    assert rows.colleague(graph.colleagues("Jo Berg")[0])["together"] == "as of May 2019"
    assert rows.employee(graph.staff("Acme")[0])["when"] == "as of May 2019"


@pytest.mark.parametrize("earlier", [[], ["2011-05"]])
def test_a_title_that_outlives_its_term_is_no_sighting(tmp_path, earlier):
    stray = [(day, office(JO, "president")) for day in ("2018-06", *earlier)]
    sitting = [(f"2018-0{month}", office(ANN, "president")) for month in (2, 5, 8)]
    found = first_fact(tmp_path, stray + sitting)
    assert (found["ended_by"], found.get("last_seen")) == ("2018-02", *(earlier or [None]))


def test_without_dates_an_office_is_held_by_the_one_who_is_far_more_often_given_it(tmp_path):
    said = [office(JO, "president"), office("P Bo Lind", "finance minister")]
    said += [office(ANN, "president")] * 3
    graph = Graph(write(tmp_path / "g.db", *(doc(str(n), one) for n, one in enumerate(said))))
    assert [row.colleague for row in graph.colleagues("Bo Lind")] == ["Ann Ek"]
    assert len(graph.colleagues("Bo Lind", include_former=True)) == 2
    assert not any("ended" in fact.qualifiers for fact in graph.facts())
