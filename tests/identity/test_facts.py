import pytest

from kgbuild.types.graph import Status
from tests.findings import contents, doc, say, write

JO, ACME = "P Jo Berg", "O Acme"
OVER = {"ended": True}
SOON = {"future": True}
SIGHTINGS = ("first_seen", "last_seen", "ended_by")  # tests/store/test_sightings.py has these


def qualifiers(tmp_path, relation, said):
    """Each statement is its qualifiers, in its own document; "on" dates that document."""
    found = []
    for order in (said, said[::-1]):
        path = tmp_path / str(len(found))
        for number, one in enumerate(order):
            own = {key: value for key, value in one.items() if key != "on"}
            write(path, doc(str(number), say(JO, relation, ACME, **own), date=one.get("on")))
        facts = contents(path)[1]
        assert sum(len(fact.evidence) for fact in facts) == len(said)
        found.append([{k: v for k, v in f.qualifiers.items() if k not in SIGHTINGS} for f in facts])
    assert found[0] == found[1]
    return found[0]


def span(start, end):
    return {"start": start, "end": end, "ended": True}


@pytest.mark.parametrize(
    ("said", "periods"),
    [
        ([{"start": "2019"}, {}, {"end": "2021"}], [span("2019", "2021")]),
        ([{"start": "2019"}, {}, OVER], [{"start": "2019", **OVER}]),
        (
            [span("2001", "2004"), span("2015", "2018")],
            [span("2001", "2004"), span("2015", "2018")],
        ),
        (
            [{"start": "2001"}, {"end": "2004"}, {"start": "2015"}, {"end": "2018"}],
            [span("2001", "2004"), span("2015", "2018")],
        ),
        (
            [span("2001", "2004"), {"start": "2015"}, OVER, {}],
            [span("2001", "2004"), {"start": "2015"}],
        ),
        (
            [{"start": "2001", **OVER}, span("2015", "2018")],
            [{"start": "2001", **OVER}, span("2015", "2018")],
        ),
        ([span("2001", "2008"), span("2004", "2010")], [span("2001", "2010")]),
        (
            [span("2001", "2004"), {"start": "2001-03"}, {"end": "2004-06"}],
            [span("2001-03", "2004-06")],
        ),
        ([span("2012", "2015"), {"start": "2015"}], [{"start": "2012"}]),
        ([{"start": "2019-03"}, {"end": "2019"}], [span("2019-03", "2019")]),
        ([{"start": "2019"}, {"start": "2022"}], [{"start": "2019"}]),
        ([span("2001", "2004"), {"time": "2003"}], [{**span("2001", "2004"), "time": "2003"}]),
        ([span("2001", "2004"), {"time": "2010"}], [span("2001", "2004"), {"time": "2010"}]),
        # The future
        ([{"start": "2030", **SOON}], [{"start": "2030", **SOON}]),
        ([span("2001", "2004"), SOON], [span("2001", "2004"), SOON]),
        ([{"start": "2020", **SOON}, {"on": "2022"}], [{"start": "2020"}]),
        ([{"start": "2020", **SOON}, {"end": "2023"}], [span("2020", "2023")]),
        ([{"end": "2030", **SOON, **OVER}], [{"end": "2030"}]),
        ([{"end": "2030", "on": "2024"}], [{"end": "2030"}]),
        # The dates of the documents
        ([{"on": "2015"}, {"on": "2020", **OVER}], [OVER]),
        ([{"on": "2015", **OVER}, {"on": "2020"}], [OVER, {}]),
        ([{"end": "2015"}, {"on": "2020"}], [{"end": "2015", **OVER}, {}]),
        ([{"end": "2021"}, {"on": "2020"}], [{"end": "2021", **OVER}]),
        ([{"on": "2010", **OVER}, {"start": "2015"}], [OVER, {"start": "2015"}]),
        (
            [{"start": "2005"}, {"on": "2010", **OVER}, {"start": "2015"}],
            [{"start": "2005", **OVER}, {"start": "2015"}],
        ),
    ],
)
def test_periods(tmp_path, said, periods):
    assert qualifiers(tmp_path, "WORKS_AT", said) == periods


@pytest.mark.parametrize(
    ("said", "occasions"),
    [
        ([{"time": "2019"}, {"time": "2019-03-04"}, {}], [{"time": "2019-03-04"}]),
        ([{"time": "2019"}, {"place": "Oslo"}], [{"time": "2019", "place": "Oslo"}]),
        ([{"time": "2019"}, {"time": "2021"}, {}], [{"time": "2019"}, {"time": "2021"}, {}]),
        ([SOON, {}], [SOON, {}]),
        (
            [span("2001", "2004"), span("2015", "2018")],
            [span("2001", "2004"), span("2015", "2018")],
        ),
    ],
)
def test_occasions(tmp_path, said, occasions):
    assert qualifiers(tmp_path, "advise", said) == occasions


def facts_of(tmp_path, *statements):
    return contents(write(tmp_path / "g", *(doc(str(i), s) for i, s in enumerate(statements))))[1]


def job(**details):
    return say(JO, "WORKS_AT", ACME, **details)


def test_a_document_that_tells_of_a_departure_does_not_date_the_job(tmp_path):
    path = write(tmp_path / "g", doc("a", job(), job(end="2021"), date="2024"))
    assert [fact.qualifiers for fact in contents(path)[1]] == [{"end": "2021", **OVER}]


def test_every_role_is_kept(tmp_path):
    roles = ["engineer", "Engineer", "professor", "professor of law"]
    (fact,) = facts_of(tmp_path, *(job(role=role) for role in roles))
    assert fact.qualifiers == {"role": "engineer; professor of law"}


def test_a_symmetric_relation_has_one_direction(tmp_path):
    ann = "P Ann Ek"
    (fact,) = facts_of(tmp_path, say(JO, "SPOUSE_OF", ann), say(ann, "SPOUSE_OF", JO))
    assert len(fact.evidence) == 2


def test_each_status_is_a_fact_but_a_neutral_speaker_is_not(tmp_path):
    statuses = [
        Status(),
        Status(negated=True),
        Status(modality="possible"),
        Status(modality="reported", attributed_to="Ann Ek"),
        Status(modality="reported", attributed_to="Bo Ek"),
    ]
    said = [job(status=status) for status in [*statuses, Status(attributed_to="Ann Ek")]]
    assert sorted((f.status for f in facts_of(tmp_path, *said)), key=statuses.index) == statuses


def test_a_fact_with_only_a_speaker_for_it_records_the_speaker(tmp_path):
    (fact,) = facts_of(tmp_path, job(status=Status(attributed_to="Ann Ek")))
    assert fact.status == Status(attributed_to="Ann Ek")


def test_copies_of_a_wire_story_count_once(tmp_path):
    story = "Jo Berg, who runs the Acme plant in Eskby, said on {} that it would close."
    copies = [job(confidence=0.8, quote=story.format(f"day {n}")) for n in range(20)]
    (fact,) = facts_of(tmp_path, *copies)
    assert (fact.confidence, len(fact.evidence)) == (0.8, 20)


def test_an_independent_source_raises_confidence(tmp_path):
    quotes = ["Jo Berg works at Acme.", "Acme has hired Jo Berg."]
    (fact,) = facts_of(tmp_path, *(job(confidence=0.8, quote=quote) for quote in quotes))
    assert fact.confidence == 0.88


def test_confidence_is_rounded_once(tmp_path):
    (fact,) = facts_of(tmp_path, job(confidence=0.123456789012))
    assert fact.confidence == fact.evidence[0].confidence == 0.123


def test_a_thing_is_not_related_to_itself(tmp_path):
    assert facts_of(tmp_path, say("O Acme Inc.", "OWNS", ACME)) == []
