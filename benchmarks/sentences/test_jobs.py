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


def test_a_role_belongs_to_the_nearest_organisation():
    text = "Halden Group has appointed Maja Lindell as chief executive of Norvik Marine."
    assert jobs(text) == JOB


def test_contrast_negates_only_its_own_side():
    assert jobs("Maja Lindell works at Norvik Marine, not at Halden Group.") == JOB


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


@pytest.mark.parametrize("title", ["Police chief", "Vice president"])
def test_a_public_office_belongs_to_no_company(title):
    assert not jobs(f"Norvik Marine is growing. {title} Maja Lindell is pleased.")


def test_one_joins_a_party_as_a_member():
    assert asserted("Maja Lindell joined the Green Party.") == {
        ("Maja Lindell", "MEMBER_OF", "Green Party")
    }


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
    ties = [{one, other} for one, tie, other in asserted(text, language) if tie == "COLLEAGUE_OF"]
    assert ties == [{"Tom Aske", "Maja Lindell"}]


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


def test_a_terminals_colour_codes_are_no_part_of_a_name():
    assert jobs("\x1b[1;31mMaja Lindell\x1b[0m works at \x1b[32mNorvik Marine\x1b[m\x1b[K.") == JOB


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
