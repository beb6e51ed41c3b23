"""A few plain sentences through the shipped model. benchmarks/sentences has the hard ones."""

import pytest

from kgbuild import Graph
from kgbuild.types.document import Document
from tests.statements import asserted, jobs, said


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "Maja Lindell works at Norvik Marine."),
        ("sv", "Det går bra, säger Maja Lindell, vd på Norvik Marine."),
        ("de", "Maja Lindell ist Geschäftsführerin von Norvik Marine."),
    ],
)
def test_a_job(language, text):
    assert jobs(text, language) == {("Maja Lindell", "Norvik Marine")}


def test_a_customer_has_no_job():
    assert not jobs("Maja Lindell is a customer of Norvik Marine.")


def test_a_title_that_gives_an_office_is_no_class():
    assert asserted("Norwegian Prime Minister Maja Lindell met Tom Aske.") == {
        ("Maja Lindell", "HOLDS_OFFICE", "Norway"),
        ("Maja Lindell", "MET", "Tom Aske"),
    }


def test_a_place_that_a_president_visits_is_not_hers():
    found = asserted("From Peru, President Maja Lindell spoke about trade.")
    assert ("Maja Lindell", "HOLDS_OFFICE", "Peru") not in found
    assert any(subject == "Maja Lindell" for subject, *_ in found)


def test_a_title_does_not_go_to_the_one_who_gives_it():
    text = "Tom Aske appointed Maja Lindell on Monday, making her the Civic Party's treasurer."
    assert ("Tom Aske", "appoint", "Maja Lindell") in asserted(text)
    assert all(person != "Tom Aske" for person, _ in jobs(text))


def test_a_second_title_has_its_own_former():
    found = said("Maja Lindell is the founder and former CEO of Norvik Marine.")
    assert [s.qualifiers for s in found if s.relation == "WORKS_AT"] == [
        {"role": "CEO", "ended": True}
    ]


def test_a_prefix_ends_an_office():
    (office,) = said("Der österreichische Altkanzler Franz Vogl widersprach.", "de")[:1]
    assert (office.relation, office.qualifiers.get("ended")) == ("HOLDS_OFFICE", True)


def test_a_town_keeps_its_bracket():
    found = asserted("Die Norvik Kabel GmbH hat ihren Sitz in Frankfurt (Oder).", "de")
    assert found == {("Norvik Kabel GmbH", "HEADQUARTERED_IN", "Frankfurt (Oder)")}


def test_ministers_are_colleagues_across_languages(tmp_path):
    texts = {
        "en": "Swedish Prime Minister Maja Lindell spoke on Monday.",
        "de": "Der schwedische Finanzminister Tom Aske sprach am Montag.",
        "sv": "Norges finansminister Jo Berg talade på måndagen.",
    }
    graph = Graph(tmp_path / "graph.db")
    graph.ingest([Document(language, text, language) for language, text in texts.items()])
    assert [row.colleague for row in graph.colleagues("Maja Lindell")] == ["Tom Aske"]
    (fact,) = graph.facts(entity="Norge")
    marked = [words for words, part in fact.evidence[0].pieces() if part]
    assert marked == ["Norges", "finansminister", "Jo Berg"]
