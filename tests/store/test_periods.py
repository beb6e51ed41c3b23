"""The stored bounds and teams follow every change to the graph."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kgbuild.identity.periods import bounds_of
from kgbuild.identity.succession import team_of
from kgbuild.types.graph import Status
from tests.backends.graphs import job, office, said, write

FIRST, LAST = "0001-01-01", "9999-12-31"


@pytest.mark.parametrize(
    ("qualifiers", "expected"),
    [
        ({}, (FIRST, LAST, None, None, LAST, LAST)),
        ({"start": "2016-02"}, ("2016-02-01", LAST, "2016-02-29", LAST, LAST, LAST)),
        (
            {"start": "2015", "end": "2018", "ended": True},
            ("2015-01-01", "2018-12-31", "2015-12-31", "2018-01-01", None, "2018-01-01"),
        ),
        (
            {"time": "2012", "ended": True},
            (FIRST, LAST, "2012-01-01", "2012-12-31", None, "2012-12-31"),
        ),
        (
            {"end": "2030-03-01"},
            (FIRST, "2030-03-01", "2030-02-28", "2030-02-28", "2030-03-01", "2030-02-28"),
        ),
        ({"ended": True, "ended_by": "1960-05"}, (FIRST, "1960-05-31", None, None, None, None)),
        ({"start": "spring", "end": "2019-13", "ended": True}, (FIRST, LAST, *[None] * 4)),
        (
            {"first_seen": "2016-03-01", "last_seen": "2019-05-14"},
            (FIRST, LAST, "2016-03-01", "2019-05-14", LAST, "2020-11-12"),
        ),
        (
            {"last_seen": "2019-05-01", "ended": True, "ended_by": "2019-05-21"},
            (FIRST, "2019-05-21", "2019-05-01", "2019-05-01", None, "2019-05-11"),
        ),
        ({"future": True}, None),
    ],
)
def test_bounds(qualifiers, expected):
    assert bounds_of(qualifiers) == expected


_DATES = st.builds(lambda day, size: str(day)[:size], st.dates(), st.sampled_from([4, 7, 10]))


@settings(derandomize=True, deadline=None)
@given(
    st.dictionaries(st.sampled_from(["start", "time", "end", "last_seen"]), _DATES), st.booleans()
)
def test_what_is_known_is_possible(dates, ended):
    bounds = bounds_of(dates | {"ended": ended})
    assert (bounds.known_from is None) == (bounds.known_until is None) == (not dates)
    if "start" in dates:
        assert bounds.possible_from <= bounds.known_from
    if dates:
        assert bounds.known_until <= bounds.likely_until <= bounds.possible_until


@pytest.mark.parametrize(
    ("team", "offices"),
    [
        ("cabinet", "president, vice-chancellor, deputy prime minister, secretary of state"),
        ("cabinet", "minister for foreign affairs, home secretary, attorney general"),
        ("mayor's office", "mayor, deputy mayor"),
        (
            None,
            "king, senator, ambassador, governor-general, central bank governor, first secretary",
        ),
        (None, "president-elect, president of the senate, shadow chancellor, chief justice, "),
    ],
)
def test_teams(team, offices):
    assert {team_of("HOLDS_OFFICE", "Location", each) for each in offices.split(", ")} == {team}


def test_a_death_ends_jobs_of_other_documents_for_as_long_as_it_stands(tmp_path):
    graph = write(tmp_path / "g.db", a=[job("Jo Berg")])
    (held,) = graph.facts()
    death = [said("Jo Berg", "DIED_ON", ("2012", "Time"))]
    for step, is_current in [
        (lambda: write(graph.path, b=death), False),
        (lambda: graph.reject(next(graph.facts(relation="DIED_ON")).id), True),
        (graph.undo, False),
        (lambda: graph.remove(tmp_path / "b.txt"), True),
    ]:
        with graph.open() as before:
            revision = before.revision
        step()
        assert bool(graph.staff("Acme")) == is_current
        with graph.open() as after:
            assert held.id in after.changes(revision).facts


def test_a_team_follows_the_employers_type(tmp_path):
    graph = write(tmp_path / "g.db", a=[job("Jo Berg", "Bolt"), job("Ann Ek", "Bolt")])
    (known := tmp_path / "known.csv").write_text("name,type\nBolt,Location\n")
    graph.set_known_entities(known)
    assert (graph.entity("Bolt").type, graph.colleagues("Jo Berg")) == ("Location", [])
    graph.set_known_entities(None)
    assert len(graph.colleagues("Jo Berg")) == 1


def test_two_offices_are_two_facts_with_their_own_periods(tmp_path):
    graph = write(
        tmp_path / "g.db",
        a=[office("Jo Berg", "finance minister", start="2010", end="2014", ended=True)],
        b=[office("Jo Berg", "prime minister", start="2014"), office("Ann Ek", "mayor")],
        c=[office("Jo Berg", "prime minister"), office("Ann Ek", None, start="2020")],
    )
    assert sorted(
        (f.qualifiers["office"], f.qualifiers["start"], len(f.evidence)) for f in graph.facts()
    ) == [
        ("finance minister", "2010", 1),
        ("mayor", "2020", 2),
        ("prime minister", "2014", 2),
    ]


@pytest.mark.parametrize(
    ("relation", "key", "values"),
    [
        ("FUNDED", "amount", ("100", "1000")),
        ("OWNS", "share", ("30", "51")),
        ("SUED", "about", ("a patent", "libel")),
        ("HOLDS_OFFICE", "office", ("mayor", "senator")),
    ],
)
def test_facts_that_differ_in_one_qualifier_are_judged_apart(tmp_path, relation, key, values):
    one, other = (said("Jo Berg", relation, "Acme", **{key: value}) for value in values)
    graph = write(tmp_path / "g.db", a=[one, other], b=[one])
    facts = {fact.qualifiers[key]: fact for fact in graph.facts()}
    assert [len(facts[value].evidence) for value in values] == [2, 1]
    graph.reject(facts[values[0]].id)
    assert [fact.qualifiers[key] for fact in graph.facts()] == [values[1]]


@pytest.mark.parametrize(("elder", "younger"), [("Jo Berg", "Al Ek"), ("Al Ek", "Jo Berg")])
def test_a_relatives_role_stays_with_its_subject(tmp_path, elder, younger):
    def kin(one, other, **details):
        return said(one, "RELATIVE_OF", (other, "Person"), **details)

    graph = write(
        tmp_path / "g.db",
        a=[kin(younger, elder), kin(younger, elder, role="nephew", confidence=0.7)],
        b=[kin(elder, younger, role="uncle")],
    )
    (fact,) = graph.facts()
    assert (fact.subject.name, fact.qualifiers, len(fact.evidence)) == (elder, {"role": "uncle"}, 3)
    graph.remove(tmp_path / "b.txt")
    (fact,) = graph.facts()
    assert (fact.subject.name, fact.qualifiers) == (younger, {"role": "nephew"})
    write(graph.path, c=[kin(elder, younger, status=Status(negated=True))])
    assert next(graph.facts()).denied_elsewhere
    assert len(graph.query("contradictions")) == 1
