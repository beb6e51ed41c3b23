"""What the text commits to: by the rules on frozen parses, and by the shipped head."""

from functools import partial

import pytest

from tests import statements
from tests.statements import BY_RULE

said, asserted = (partial(read, **BY_RULE) for read in (statements.said, statements.asserted))


def about(target, text, language, read=said):
    """Who stands in some relation to the target, and whether that is asserted."""
    return {(s.subject, s.status.asserted) for s in read(text, language) if s.object == target}


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "In no sense did Maja Lindell found Norvik Marine."),
        ("en", "At no stage was Maja Lindell employed by Norvik Marine, the audit found."),
        ("en", "They repeated the fable that Maja Lindell founded Norvik Marine."),
        ("en", "Tom Aske resigned over a rumour Maja Lindell founded Norvik Marine."),
        ("en", "Maja Lindell founded Norvik Marine, Tom Aske has boasted."),
        ("en", "Tom Aske waited so that Maja Lindell founded Norvik Marine."),
        ("en", "Maja Lindell founded Norvik Marine: critics"),
        ("en", "According to the indictment, Maja Lindell founded Norvik Marine."),
        ("en", "Maja Lindell founded Norvik Marine. That is a lie."),
        ("en", "Tom Aske says Maja Lindell founded Norvik Marine. She did not."),
        ("en", "The talk in town is that Maja Lindell founded Norvik Marine."),
        ("en", "Assuming the file is right, Maja Lindell founded Norvik Marine."),
        ("sv", "Under inga omständigheter har Maja Lindell grundat Norvik Marine."),
        ("de", "In keinem Fall gründete Maja Lindell die Norvik Marine."),
        ("de", "Tom Aske behauptet vieles. Maja Lindell habe Norvik Marine gegründet."),
    ],
)
def test_a_step_that_is_not_known_to_pass_commitment_on_stops_it(language, text):
    assert about("Norvik Marine", text, language) == {("Maja Lindell", False)}


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "Maja Lindell, who founded Norvik Marine, may never retire."),
        ("en", "Tom Aske did not know that Maja Lindell founded Norvik Marine."),
        ("en", "Tom Aske may resign because Maja Lindell founded Norvik Marine."),
        ("en", "Maja Lindell did not retire but founded Norvik Marine."),
        ("en", "Maja Lindell founded Norvik Marine, police said."),
        ("sv", "Tom Aske beklagar att Maja Lindell grundade Norvik Marine."),
        ("de", "Tom Aske sagte vieles. Maja Lindell habe Norvik Marine gegründet."),
    ],
)
def test_what_is_taken_for_granted_or_plainly_reported_is_asserted(language, text):
    assert ("Maja Lindell", "FOUNDED", "Norvik Marine") in asserted(text, language)


@pytest.mark.parametrize(
    ("language", "text", "subject"),
    [
        ("en", "Tom Aske accused Maja Lindell of robbing Norvik Marine.", "Maja Lindell"),
        ("en", "Tom Aske called on Maja Lindell to sell Norvik Marine.", "Maja Lindell"),
        ("en", "Tom Aske promised Maja Lindell to sell Norvik Marine.", "Tom Aske"),
        ("sv", "Tom Aske anklagade Maja Lindell för att ha lurat Norvik Marine.", "Maja Lindell"),
        ("de", "Tom Aske bat Maja Lindell, Norvik Marine zu verkaufen.", "Maja Lindell"),
    ],
)
def test_an_understood_subject_is_the_right_person(language, text, subject):
    assert about("Norvik Marine", text, language) == {(subject, False)}


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "Maja Lindell is tipped as chief executive of Norvik Marine."),
        ("en", "Maja Lindell turned down a job at Norvik Marine."),
        ("en", "In the novel, Maja Lindell owns Norvik Marine."),
        ("sv", "Maja Lindell är aktuell som vd för Norvik Marine."),
        ("sv", "Maja Lindell tackade nej till ett jobb på Norvik Marine."),
        ("de", "Maja Lindell ist als Chefin der Norvik AG im Gespräch."),
        ("de", "Maja Lindell lehnte eine Stelle bei der Norvik AG ab."),
    ],
)
def test_the_head_doubts_what_no_rule_does(language, text):
    assert not [t for t in statements.asserted(text, language) if t[1] in ("WORKS_AT", "OWNS")]


def test_the_head_checks_open_facts():
    text = "{} Maja Lindell poisoned Tom Aske."
    for opening, holds in (("In the morning,", True), ("In the film,", False)):
        found = about("Tom Aske", text.format(opening), "en", statements.said)
        assert found == {("Maja Lindell", holds)}


def test_no_longer_ends_an_open_fact_in_the_past():
    (statement,) = said("Maja Lindell no longer trusted Tom Aske.")
    assert statement.qualifiers == {"ended": True}


def test_a_second_subject_keeps_its_own_place():
    text = "Maja Lindell wohnt in Ulm, Tom Aske in Bonn."
    assert ("Maja Lindell", "LIVES_IN", "Bonn") not in statements.asserted(text, "de")
