"""Who is, and who is not, on an organisation's staff."""

import pytest

from tests.statements import asserted, jobs, only, said

JOB = {("Maja Lindell", "Norvik Marine")}

STAFF = {
    "en": [
        "Maja Lindell works at Norvik Marine.",
        "Maja Lindell joined Norvik Marine as an engineer in 2019.",
        "Maja Lindell was hired by Norvik Marine.",
        "Norvik Marine has hired Maja Lindell.",
        "Maja Lindell heads Norvik Marine.",
        "Norvik Marine is led by Maja Lindell.",
        "Norvik Marine's CEO, Maja Lindell, declined to comment.",
        "Norvik Marine's CEO Maja Lindell declined to comment.",
        "Norvik Marine engineer Maja Lindell showed the new hall.",
        "Former Norvik Marine chief executive Maja Lindell has written a book.",
        "Norvik Marine founder and CEO Maja Lindell spoke first.",
        "Maja Lindell, head of research at Norvik Marine, spoke first.",
        "Maja Lindell, a sommelier at Norvik Marine, spoke first.",
        "Maja Lindell is the managing director of Norvik Marine.",
        "The managing director of Norvik Marine is Maja Lindell.",
        "The head of Norvik Marine, Maja Lindell, spoke first.",
        "Norvik Marine has appointed Maja Lindell as chief financial officer.",
        "Maja Lindell was named chief executive of Norvik Marine.",
        "Maja Lindell became president of Norvik Marine in 2004.",
        "Maja Lindell serves as a senior analyst at Norvik Marine.",
        "Maja Lindell leads Norvik Marine's design team.",
        "Maja Lindell has been with Norvik Marine since 2011.",
        "As chair of Norvik Marine, Maja Lindell closed two yards.",
        "Sales are up, said Maja Lindell of Norvik Marine.",
        "Prices rose at Norvik Marine, where Maja Lindell works as a welder.",
        "Maja Lindell, who works for Norvik Marine, disagreed.",
        "Norvik Marine builds ferries. The company employs Maja Lindell.",
        "Norvik Marine builds ferries. Its managing director, Maja Lindell, is pleased.",
        "Maja Lindell lives in Oslo. She works at Norvik Marine.",
        "Maja Lindell came to Norvik Marine in 2019.",
        "Norvik Marine is growing. Finance director Maja Lindell is pleased.",
    ],
    "sv": [
        "Maja Lindell arbetar på Norvik Marine.",
        "Det går bra, säger Maja Lindell, vd på Norvik Marine.",
        "Norvik Marines vd Maja Lindell vill inte kommentera. Norvik Marine går med vinst.",
        "Norvik Marine-chefen Maja Lindell är nöjd.",
        "Maja Lindell anställdes av Norvik Marine 2019.",
        "Maja Lindell är anställd på Norvik Marine.",
        "Norvik Marine har utsett Maja Lindell till ny ekonomichef.",
        "Maja Lindell blir ny vd för Norvik Marine.",
        "Maja Lindell jobbar som svetsare hos Norvik Marine.",
        "Norvik Marine bygger färjor. Bolagets presschef Maja Lindell är nöjd.",
    ],
    "de": [
        "Maja Lindell arbeitet bei Norvik Marine.",
        "Maja Lindell, Sprecherin von Norvik Marine, bestätigte die Zahlen.",
        "Maja Lindell ist seit 2019 bei Norvik Marine tätig.",
        "Maja Lindell ist Geschäftsführerin von Norvik Marine.",
        "Maja Lindell wurde zur Chefin von Norvik Marine ernannt.",
        "Maja Lindell wechselte 2016 zu Norvik Marine.",
        "Maja Lindell leitet die Entwicklungsabteilung von Norvik Marine.",
        "Norvik Marine baut Fähren. Die Sprecherin des Unternehmens, Maja Lindell, ist zufrieden.",
    ],
}

NOT_STAFF = {
    "en": [
        "Maja Lindell is a customer of Norvik Marine.",
        "Maja Lindell, a customer at Norvik Marine, complained.",
        "Maja Lindell, a critic of Norvik Marine, spoke first.",
        "Norvik Marine critic Maja Lindell spoke first.",
        "Maja Lindell visited Norvik Marine on Monday.",
        "Maja Lindell works with Norvik Marine on the project.",
        "Maja Lindell, a lawyer for Norvik Marine, declined to comment.",
        "Maja Lindell is a historian of Norvik Marine.",
        "Maja Lindell's husband works at Norvik Marine.",
        "Maja Lindell met the director of Norvik Marine.",
        "Maja Lindell joined Norvik Marine as an investor.",
        "Maja Lindell does not work at Norvik Marine.",
        "Maja Lindell has never worked for Norvik Marine.",
        "Maja Lindell is not the CEO of Norvik Marine.",
        "Maja Lindell may join Norvik Marine.",
        "Maja Lindell wants to work at Norvik Marine.",
        "Maja Lindell refused to join Norvik Marine.",
        "If Maja Lindell joins Norvik Marine, prices will rise.",
        "Does Maja Lindell work at Norvik Marine?",
        "Maja Lindell denied that she works at Norvik Marine.",
        "Maja Lindell denied working for Norvik Marine.",
        "Maja Lindell dismissed rumours that she had joined Norvik Marine.",
        "Maja Lindell reportedly works at Norvik Marine.",
        "Maja Lindell is rumoured to be joining Norvik Marine.",
        "A blog claimed that Maja Lindell works at Norvik Marine.",
        "It is not true that Maja Lindell works at Norvik Marine.",
        "Neither Maja Lindell nor Tom Aske works at Norvik Marine.",
        "Maja Lindell applied to become a manager at Norvik Marine.",
        "Maja Lindell would have joined Norvik Marine.",
        "Maja Lindell dreams of working at Norvik Marine.",
        "Tom Aske testified that Maja Lindell works at Norvik Marine.",
        "Maja Lindell was barred from joining Norvik Marine.",
        "No official has confirmed that Maja Lindell joined Norvik Marine.",
        "Maja Lindell works at Norvik Marine, or so she claims.",
        "Maja Lindell acts as though she runs Norvik Marine.",
        "Maja Lindell joined Norvik Marine to discuss the budget.",
        "Maja Lindell lives in Oslo. Her sister disagrees. She works at Norvik Marine.",
        "Maja Lindell came to Norvik Marine with a complaint.",
        "Maja Lindell joined Norvik Marine in condemning the attack.",
        "Maja Lindell directed Norvik Marine to pay a fine.",
        "Maja Lindell is responsible for the fire at Norvik Marine.",
        "Norvik Marine hired lawyer Maja Lindell to defend it.",
    ],
    "sv": [
        "Maja Lindell är kund hos Norvik Marine.",
        "Maja Lindell arbetar inte på Norvik Marine.",
        "Maja Lindell har aldrig jobbat för Norvik Marine.",
        "Maja Lindell kan bli vd för Norvik Marine.",
        "Maja Lindell ska ha arbetat på Norvik Marine.",
        "Maja Lindell uppges arbeta på Norvik Marine.",
        "Maja Lindell förnekar att hon arbetar på Norvik Marine.",
        "Om Maja Lindell börjar på Norvik Marine stiger aktien.",
        "Enligt obekräftade uppgifter arbetar Maja Lindell på Norvik Marine.",
    ],
    "de": [
        "Maja Lindell ist Kundin bei Norvik Marine.",
        "Maja Lindell arbeitet nicht bei Norvik Marine.",
        "Maja Lindell ist keine Mitarbeiterin von Norvik Marine.",
        "Maja Lindell soll bei Norvik Marine gearbeitet haben.",
        "Maja Lindell arbeitet angeblich bei Norvik Marine.",
        "Maja Lindell könnte zu Norvik Marine wechseln.",
        "Maja Lindell ist als neue Chefin von Norvik Marine im Gespräch.",
        "Maja Lindell arbeitet weder bei Siemens noch bei Norvik Marine.",
        "Maja Lindell bestreitet, für Norvik Marine gearbeitet zu haben.",
        "Falls Maja Lindell zu Norvik Marine wechselt, steigt die Aktie.",
    ],
}


def cases(texts):
    return [(language, text) for language in texts for text in texts[language]]


@pytest.mark.parametrize(("language", "text"), cases(STAFF))
def test_staff(language, text):
    assert jobs(text, language) == JOB


@pytest.mark.parametrize(("language", "text"), cases(NOT_STAFF))
def test_not_staff(language, text):
    assert jobs(text, language) == set()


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
    assert job.qualifiers == qualifiers


def test_a_relative_date_needs_the_documents_date():
    job = only(said("Maja Lindell left Norvik Marine last year."), "WORKS_AT")
    assert job.qualifiers == {"ended": True}


def test_a_dateline_dates_the_document():
    text = "OSLO, 12 February 2025 — Maja Lindell joined Norvik Marine last year."
    assert only(said(text), "WORKS_AT").qualifiers == {"start": "2024"}


def test_a_role_belongs_to_the_nearest_organisation():
    text = "Halden Group has appointed Maja Lindell as chief executive of Norvik Marine."
    assert jobs(text) == JOB


def test_contrast_negates_only_its_own_side():
    assert jobs("Maja Lindell works at Norvik Marine, not at Halden Group.") == JOB


def test_each_job_keeps_its_own_dates():
    text = "Maja Lindell worked at Norvik Marine until 2009 and at Halden Group until 2015."
    ends = {s.object: s.qualifiers["end"] for s in said(text) if s.relation == "WORKS_AT"}
    assert ends == {"Norvik Marine": "2009", "Halden Group": "2015"}


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "Maja Lindell works at Siemens and Tom Aske at Volvo."),
        ("sv", "Maja Lindell jobbar på Siemens och Tom Aske på Volvo."),
        ("de", "Maja Lindell arbeitet bei Siemens und Tom Aske bei Volvo."),
    ],
)
def test_a_clause_without_its_verb(language, text):
    assert jobs(text, language) == {("Maja Lindell", "Siemens"), ("Tom Aske", "Volvo")}


def test_a_beat_is_no_employer():
    assert jobs("Reuters' Tesla correspondent Maja Lindell spoke.") == {("Maja Lindell", "Reuters")}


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
    assert {s.subject: s.qualifiers for s in said(text)} == {
        "Maja Lindell": {"role": "CEO", "start": "2020"},
        "Tom Aske": {"role": "CEO", "end": "2020", "ended": True},
    }


@pytest.mark.parametrize("title", ["Police chief", "Vice president"])
def test_a_public_office_belongs_to_no_company(title):
    assert not jobs(f"Norvik Marine is growing. {title} Maja Lindell is pleased.")


def test_one_joins_a_party_as_a_member():
    assert asserted("Maja Lindell joined the Green Party.") == {
        ("Maja Lindell", "MEMBER_OF", "Green Party")
    }


def test_not_leaving_is_no_denial_of_the_job():
    statements = said("Maja Lindell did not leave Norvik Marine.")
    assert [(s.relation, s.status.negated) for s in statements] == [("leave", True)]


def test_a_neutral_report_is_asserted_and_keeps_its_speaker():
    job = only(said("Tom Aske said that Maja Lindell works at Norvik Marine."), "WORKS_AT")
    assert (job.status.asserted, job.status.attributed_to) == (True, "Tom Aske")


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "Maja Lindell wrote the report. Her colleague Tom Aske drew the maps."),
        ("en", "Tom Aske and Maja Lindell are colleagues."),
        ("sv", "Maja Lindell skrev rapporten med sin kollega Tom Aske."),
        ("de", "Maja Lindell schrieb den Bericht. Ihr Kollege Tom Aske zeichnete die Karten."),
    ],
)
def test_stated_colleagues(language, text):
    assert ("Tom Aske", "COLLEAGUE_OF", "Maja Lindell") in asserted(text, language)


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


@pytest.mark.parametrize(
    "text",
    [
        "Maja Lindell left Bergen University in 1994 without a degree.",
        "Maja Lindell, a union leader and co-founder of the Harbour Party, spoke.",
        "The Royal Navy lost the boat in 1944. Team leader Maja Lindell found the wreck.",
        "Norvik Marine has left the town. Maja Lindell, leader of the independence party, spoke.",
        "He died at Holy Cross Hospital. Chief Justice Maja Lindell paid tribute.",
        "Maja Lindell left Norvik Marine's office at noon.",
        "Maja Lindell, a consultant hired by Norvik Marine, spoke.",
        "The National Assembly elected Maja Lindell president of Madagascar.",
        "The song features Maja Lindell of the Swedish pop group Norvik.",
        "Maja Lindell was Jo Berg's running mate with the Harbour Party.",
    ],
)
def test_what_only_looks_like_a_job(text):
    assert not jobs(text)


@pytest.mark.parametrize(
    "text",
    [
        "Norvik Marine raised its dividend. Company spokeswoman Maja Lindell declined to comment.",
        "Norvik Marine could close the yard. Its chief executive, Maja Lindell, spoke.",
        "Norvik Marine has lost orders. Maja Lindell has led the Edinburgh firm since 2019.",
    ],
)
def test_an_employer_named_in_the_sentence_before(text):
    assert jobs(text) == JOB


def test_a_successor_ends_the_job_of_the_one_before():
    text = "Norvik Marine has appointed Jo Berg as finance director. He succeeds Maja Lindell."
    (job,) = [s for s in said(text) if s.triple == ("Maja Lindell", "WORKS_AT", "Norvik Marine")]
    assert job.qualifiers == {"role": "finance director", "ended": True}


def test_what_is_told_as_past_is_never_future():
    job = only(said("Maja Lindell led Norvik Marine from 2019 to 2021.", date="2015"), "WORKS_AT")
    assert job.qualifiers == {"start": "2019", "end": "2021", "ended": True}


def test_a_terminals_colour_codes_are_no_part_of_a_name():
    assert jobs("\x1b[1;31mMaja Lindell\x1b[0m works at \x1b[32mNorvik Marine\x1b[m\x1b[K.") == JOB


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


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "Norvik Marine announced the appointment of Maja Lindell as CFO."),
        ("en", "Maja Lindell has been at Norvik Marine since 2019."),
        ("en", "Senator Maja Lindell joined Norvik Marine, a shipping company, in 2019."),
        ("en", "Maja Lindell left Beta Bank to become CEO of Norvik Marine."),
        ("en", "Maja Lindell moved from Beta Bank to Norvik Marine."),
        ("en", "Maja Lindell's employer, Norvik Marine, declined to comment."),
        ("de", "Maja Lindell ist seit 2019 bei Norvik Marine."),
    ],
)
def test_further_ways_to_tell_of_a_present_job(language, text):
    held = [s for s in said(text, language) if s.status.asserted and "ended" not in s.qualifiers]
    assert {(s.subject, s.object) for s in held if s.relation == "WORKS_AT"} == JOB


@pytest.mark.parametrize(("verb", "ends"), [("announced", True), ("demanded", False)])
def test_a_resignation_counts_once_it_is_announced(verb, ends):
    text = f"The board {verb} the resignation of Norvik Marine CEO Maja Lindell."
    assert any("ended" in s.qualifiers for s in said(text)) == ends


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "Maja Lindell has been at Mercy Hospital since March 2024."),
        ("en", "Maja Lindell was at Stanford University from 2001 to 2005."),
        ("en", "Maja Lindell transferred from Yale University to Stanford University."),
        ("en", "Maja Lindell moved from Mercy Hospital to Boston General Hospital."),
        ("en", "Maja Lindell went from Norvik Bank to Telko Systems by taxi."),
        ("en", "Maja Lindell went from Norvik Bank to Telko Systems on Monday morning."),
        ("en", "Maja Lindell switched from Verizon to Vodafone because of poor coverage."),
        ("en", "Maja Lindell left the meeting to join Greenpeace outside."),
        ("en", "Maja Lindell is a business partner of Norvik Bank."),
        ("sv", "Maja Lindell gick från Ikea till Coop och handlade mjölk."),
    ],
)
def test_pupils_patients_visitors_and_customers_have_no_job(language, text):
    assert not jobs(text, language)


@pytest.mark.parametrize(
    ("body", "post", "employers"),
    [
        ("Norvik Bank", "chief executive of Telko Systems", {"Telko Systems"}),
        ("Norvik Bank", "head of Europe", {"Norvik Bank"}),
        ("Reuters", "prime minister", set()),
        ("The Senate", "chief executive", set()),
    ],
)
def test_an_announced_post_may_lie_elsewhere(body, post, employers):
    found = said(f"{body} confirmed the appointment of Maja Lindell as {post}.")
    assert {s.object for s in found if s.relation in ("WORKS_AT", "MEMBER_OF")} == employers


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
