"""A job's role, and when it starts and ends."""

import pytest

from tests.statements import asserted, jobs, only, said


def shown(statement):
    """Its qualifiers, without the one that only tells the store that a state began."""
    return {key: value for key, value in statement.qualifiers.items() if key != "began"}


@pytest.mark.parametrize(
    ("language", "text", "qualifiers"),
    [
        (
            "en",
            "Maja Lindell joined Norvik Marine as an engineer in 2019.",
            {"role": "engineer", "start": "2019"},
        ),
        ("en", "Maja Lindell is head of research at Norvik Marine.", {"role": "head of research"}),
        ("en", "Maja Lindell worked at Norvik Marine.", {"ended": True}),
        ("en", "Maja Lindell has been working at Norvik Marine.", {}),
        ("en", "Maja Lindell will remain CEO of Norvik Marine.", {"role": "CEO"}),
        ("en", "Maja Lindell did not join Norvik Marine until 2019.", {"start": "2019"}),
        ("en", "Maja Lindell joins Norvik Marine in June.", {"start": "2024-06", "future": True}),
        (
            "en",
            "Ex-Norvik Marine engineer Maja Lindell spoke.",
            {"role": "engineer", "ended": True},
        ),
        (
            "de",
            "Maja Lindell war bis 2015 Chefin von Norvik Marine.",
            {"role": "Chefin", "end": "2015", "ended": True},
        ),
        ("en", "Maja Lindell no longer works at Norvik Marine.", {"ended": True}),
        ("en", "Maja Lindell used to work at Norvik Marine.", {"ended": True}),
        ("en", "Maja Lindell left Norvik Marine in March 2021.", {"end": "2021-03", "ended": True}),
        ("en", "Maja Lindell left Norvik Marine last year.", {"end": "2023", "ended": True}),
        ("en", "Maja Lindell has worked at Norvik Marine since 2015.", {"start": "2015"}),
        ("en", "Maja Lindell said she worked at Norvik Marine.", {}),
        (
            "en",
            "Maja Lindell will join Norvik Marine in August.",
            {"start": "2024-08", "future": True},
        ),
        (
            "en",
            "Maja Lindell, a former engineer at Norvik Marine, agreed.",
            {"role": "engineer", "ended": True},
        ),
        (
            "en",
            "Maja Lindell worked at Norvik Marine from 2008 to 2015.",
            {"start": "2008", "end": "2015", "ended": True},
        ),
        (
            "sv",
            "Maja Lindell arbetade på Norvik Marine 2008–2015.",
            {"start": "2008", "end": "2015", "ended": True},
        ),
        ("sv", "Maja Lindell lämnade Norvik Marine i fjol.", {"end": "2023", "ended": True}),
        (
            "sv",
            "Maja Lindell, tidigare vd för Norvik Marine, håller med.",
            {"role": "vd", "ended": True},
        ),
        (
            "de",
            "Maja Lindell arbeitete bis 2015 bei Norvik Marine.",
            {"end": "2015", "ended": True},
        ),
        ("de", "Maja Lindell hat bei Norvik Marine gearbeitet.", {"ended": True}),
        ("de", "Maja Lindell arbeitet nicht mehr bei Norvik Marine.", {"ended": True}),
    ],
)
def test_qualifiers(language, text, qualifiers):
    job = only(said(text, language, date="2024-05-14"), "WORKS_AT")
    assert job.status.asserted
    assert shown(job) == qualifiers


def test_a_relative_date_needs_the_documents_date():
    job = only(said("Maja Lindell left Norvik Marine last year."), "WORKS_AT")
    assert job.qualifiers == {"ended": True}


def test_a_dateline_dates_the_document():
    text = "OSLO, 12 February 2025 — Maja Lindell joined Norvik Marine last year."
    assert shown(only(said(text), "WORKS_AT")) == {"start": "2024"}


def test_each_job_keeps_its_own_dates():
    text = "Maja Lindell worked at Norvik Marine until 2009 and at Halden Group until 2015."
    ends = {s.object: s.qualifiers["end"] for s in said(text) if s.relation == "WORKS_AT"}
    assert ends == {"Norvik Marine": "2009", "Halden Group": "2015"}


def test_two_spans_in_one_sentence():
    text = "Maja Lindell worked at Norvik Marine from 2001 to 2004 and again from 2010 to 2012."
    assert [job.qualifiers["start"] for job in said(text)] == ["2001", "2010"]


def test_leaving_early_ends_no_job():
    statements = said("Maja Lindell works at Norvik Marine. On Monday she left early.")
    assert only(statements, "WORKS_AT").qualifiers == {}


def test_leaving_needs_no_object():
    text = "Maja Lindell joined Norvik Marine in 2010. She resigned in 2016."
    assert said(text)[-1].triple == ("Maja Lindell", "WORKS_AT", "Norvik Marine")
    assert said(text)[-1].qualifiers == {"end": "2016", "ended": True}


def test_the_next_job_ends_the_last():
    text = "Maja Lindell joined Norvik Marine in 2010. In 2016 she moved to Halden Group."
    ended = {s.object: "ended" in s.qualifiers for s in said(text) if s.relation == "WORKS_AT"}
    assert ended == {"Norvik Marine": True, "Halden Group": False}


def test_a_successor_ends_the_predecessors_job():
    text = "Maja Lindell succeeded Tom Aske as CEO of Norvik Marine in 2020."
    assert {s.subject: shown(s) for s in said(text)} == {
        "Maja Lindell": {"role": "CEO", "start": "2020"},
        "Tom Aske": {"role": "CEO", "end": "2020", "ended": True},
    }


def test_not_leaving_is_no_denial_of_the_job():
    statements = said("Maja Lindell did not leave Norvik Marine.")
    assert [(s.relation, s.status.negated) for s in statements] == [("leave", True)]


@pytest.mark.parametrize(
    ("text", "role"),
    [
        ("Norvik Marine Vice Chairman Maja Lindell spoke.", "Vice Chairman"),
        ("The Executive director of Norvik Marine, Maja Lindell, spoke.", "Executive director"),
        ("Professor Maja Lindell of Bergen University said no.", "Professor"),
        ("Maja Lindell is Secretary of State in the Ministry of Health.", "Secretary of State"),
    ],
)
def test_a_title_is_kept_whole(text, role):
    assert only(said(text), "WORKS_AT").qualifiers["role"] == role


def test_a_successor_ends_the_job_of_the_one_before():
    text = "Norvik Marine has appointed Jo Berg as finance director. He succeeds Maja Lindell."
    (job,) = [s for s in said(text) if s.triple == ("Maja Lindell", "WORKS_AT", "Norvik Marine")]
    assert job.qualifiers == {"role": "finance director", "ended": True}


def test_what_is_told_as_past_is_never_future():
    job = only(said("Maja Lindell led Norvik Marine from 2019 to 2021.", date="2015"), "WORKS_AT")
    assert job.qualifiers == {"start": "2019", "end": "2021", "ended": True}


@pytest.mark.parametrize(
    ("language", "text", "status"),
    [
        ("en", "Maja Lindell, former president and CEO of Norvik Marine, spoke.", "ended"),
        ("en", "Maja Lindell is the founder and former CEO of Norvik Marine.", "ended"),
        ("en", "Maja Lindell, formerly of Norvik Marine, spoke.", "ended"),
        ("en", "Maja Lindell, then at Norvik Marine, said no.", "ended"),
        ("en", "Maja Lindell, CEO of Norvik Marine at the time, said no.", "ended"),
        ("en", "Maja Lindell, CEO of Norvik Marine until last year, said no.", "ended"),
        ("en", "Maja Lindell, CEO of Norvik Marine in the 1990s, said no.", "ended"),
        ("en", "Maja Lindell, the dismissed Norvik Marine CEO, said no.", "ended"),
        ("en", "Maja Lindell, CEO of Norvik Marine since last year, said no.", None),
        ("en", "Maja Lindell, CEO of Norvik Marine until next year, said no.", None),
        ("en", "Maja Lindell, a former teacher and now head of Norvik Marine, spoke.", None),
        ("sv", "Maja Lindell, tidigare vd och koncernchef för Volvo, talade.", "ended"),
        ("sv", "Det säger Maja Lindell, tidigare på Volvo.", "ended"),
        ("de", "Maja Lindell, ehemalige Lehrerin und heutige Chefin von Siemens, sprach.", None),
        ("de", "Der designierte Siemens-Chef Jonas Berg sprach.", "future"),
    ],
)
def test_a_description_says_whether_its_job_is_held_now(language, text, status):
    found = [s.qualifiers for s in said(text, language) if s.relation == "WORKS_AT"]
    assert {next((key for key in ("ended", "future") if key in q), None) for q in found} == {status}


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "Volvo CEO Maja Lindell was succeeded by Jonas Berg."),
        ("en", "Volvo has replaced its CEO, Maja Lindell, with Jonas Berg."),
        ("en", "Jonas Berg succeeds Volvo CEO Maja Lindell."),
        ("sv", "Volvos vd Maja Lindell ersätts av Jonas Berg."),
        ("de", "Jonas Berg folgt auf Maja Lindell als Chef von Volvo."),
        ("de", "Volvo-Chefin Maja Lindell wird von Jonas Berg abgelöst."),
    ],
)
def test_a_succession_ends_one_job_and_starts_another(language, text):
    assert jobs(text, language) == {("Maja Lindell", "Volvo"), ("Jonas Berg", "Volvo")}
    assert {s.subject for s in said(text, language) if "ended" in s.qualifiers} == {"Maja Lindell"}


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("sv", "Volvos vd Maja Lindell har fått sparken."),
        ("de", "Volvo-Chefin Maja Lindell ist zurückgetreten."),
        ("de", "Volvo-Chefin Maja Lindell ging in den Ruhestand."),
    ],
)
def test_a_departure_is_listed_whenever_its_job_is(language, text):
    (ending,) = [s for s in said(text, language) if "ended" in s.qualifiers]
    assert ending.triple in asserted(text, language)
    assert ending.evidence.confidence >= 0.5


@pytest.mark.parametrize(("verb", "ends"), [("announced", True), ("demanded", False)])
def test_a_resignation_counts_once_it_is_announced(verb, ends):
    text = f"The board {verb} the resignation of Norvik Marine CEO Maja Lindell."
    assert any("ended" in s.qualifiers for s in said(text)) == ends


@pytest.mark.parametrize(
    "text",
    [
        "Maja Lindell, a former teacher and Norvik Marine chief executive since 2020, spoke.",
        "Maja Lindell is an HR business partner at Norvik Marine.",
    ],
)
def test_a_present_role_outweighs_the_words_beside_it(text):
    qualifiers = only(said(text), "WORKS_AT").qualifiers
    assert "role" in qualifiers
    assert "ended" not in qualifiers
