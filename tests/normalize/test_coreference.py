from dataclasses import replace
from functools import partial

import pytest

from kgbuild.types.document import Document
from tests import statements
from tests.statements import BY_RULE, only, pipeline

asserted, jobs, said = (
    partial(read, **BY_RULE) for read in (statements.asserted, statements.jobs, statements.said)
)


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "Tom Aske met Maja Lindell in Oslo. She lives in Bergen."),
        ("sv", "Tom Aske träffade Maja Lindell i Oslo. Hon bor i Bergen."),
        ("de", "Tom Aske traf Maja Lindell in Oslo. Sie wohnt in Bergen."),
        ("en", '"I live in Bergen," Maja Lindell told Tom Aske.'),
        ("sv", "– Jag bor i Bergen, säger Maja Lindell."),
        ("de", "„Ich wohne in Bergen“, sagte Maja Lindell."),
    ],
)
def test_pronouns(language, text):
    assert ("Maja Lindell", "LIVES_IN", "Bergen") in asserted(text, language)


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "Norvik Marine AB is growing. The company has hired Maja Lindell."),
        ("sv", "Norvik Marine AB växer. Bolaget har anställt Maja Lindell."),
        ("de", "Die Norvik Marine AB wächst. Das Unternehmen hat Maja Lindell eingestellt."),
        ("en", '"We have hired Maja Lindell," Norvik Marine AB said.'),
    ],
)
def test_descriptions_of_organisations(language, text):
    assert jobs(text, language) == {("Maja Lindell", "Norvik Marine AB")}


def test_we_is_the_speakers_employer():
    text = '"We have hired Maja Lindell," said Tom Aske, the chief executive of Norvik Marine.'
    assert jobs(text) == {("Maja Lindell", "Norvik Marine"), ("Tom Aske", "Norvik Marine")}


def test_a_description_must_fit_the_kind_of_organisation():
    text = "Norvik Marine AB works with Lund University. The university employs Maja Lindell."
    assert jobs(text) == {("Maja Lindell", "Lund University")}


def test_another_company_is_not_the_named_one():
    assert not jobs("Norvik Marine AB is growing. The rival company has hired Maja Lindell.")


def test_a_bare_pronoun_is_no_entity():
    assert said("She works at Norvik Marine. They like it.") == []


def test_a_link_is_recorded_and_lowers_confidence():
    text = "Maja Lindell lives in Oslo. She works at Norvik Marine."
    evidence = only(said(text), "WORKS_AT").evidence
    (link,) = evidence.links
    assert (text[link.start : link.end], link.referent) == ("She", "Maja Lindell")
    assert evidence.confidence < link.confidence < 1


def test_coreference_can_be_switched_off():
    text = "Maja Lindell lives in Oslo. She works at Norvik Marine."
    assert not jobs(text, settings=replace(BY_RULE["settings"], coreference=False))


def test_chains():
    text = "Maja Lindell sold her boat. Lindell, who lives in Oslo, said she was sorry."
    frozen = pipeline(frozen=True)
    (chain,) = frozen.normalizer(frozen.annotate(Document("test", text, "en"))).chains()
    assert [text[start:end] for start, end in chain] == [
        "Maja Lindell",
        "her",
        "Lindell",
        "who",
        "she",
    ]


def test_no_part_of_a_title_becomes_an_entity():
    text = "Vice President Jo Berg met Senate Minority Leader Ann Ek and General Eva Lund."
    referents = pipeline().analyse(Document("test", text, "en")).referents
    named = {r.name for r in referents if r.type != "Concept"}
    assert named == {"Jo Berg", "Senate", "Ann Ek", "Eva Lund"}


def residents(text, language):
    return {s.subject for s in said(text, language) if s.object == "Bergen"}


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "Tom Aske and Maja Lindell spoke. They live in Bergen."),
        ("en", "Tom Aske met Maja Lindell. Both live in Bergen."),
        ("sv", "Tom Aske och Maja Lindell talade. De bor i Bergen."),
        ("sv", "Tom Aske träffade Maja Lindell. Båda bor i Bergen."),
        ("de", "Tom Aske und Maja Lindell sprachen. Sie wohnen in Bergen."),
        ("de", "Tom Aske traf Maja Lindell. Beide wohnen in Bergen."),
    ],
)
def test_they_and_both_mean_each(language, text):
    assert residents(text, language) == {"Tom Aske", "Maja Lindell"}


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "Maja Lindell and Eva Lund spoke. The former lives in Bergen."),
        ("en", "Eva Lund met Maja Lindell. The latter lives in Bergen."),
        ("sv", "Eva Lund och Maja Lindell talade. Den sistnämnda bor i Bergen."),
        ("de", "Maja Lindell und Eva Lund sprachen. Erstere wohnt in Bergen."),
        ("en", "Eva Lund: Welcome.\nMaja Lindell: Thank you. I live in Bergen.\nEva Lund: I see."),
        ("sv", "Eva Lund: Välkommen.\nMaja Lindell: Tack. Jag bor i Bergen."),
        ("de", "Eva Lund: Willkommen.\nMaja Lindell: Danke. Ich wohne in Bergen."),
    ],
)
def test_one_of_two_and_the_speaker_of_a_turn(language, text):
    assert residents(text, language) == {"Maja Lindell"}


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "Thomas Aske met a nurse. She lives in Bergen."),
        ("en", "A man greeted Thomas Aske. He lives in Bergen."),
        ("en", "Thomas Aske met a farmer. He lives in Bergen."),
        ("en", "Thomas Aske and Maja Lindell thanked the nurses. They live in Bergen."),
        ("en", "Thomas Aske: No more cuts\n\nI live in Bergen."),
        ("sv", "Thomas Aske träffade en kvinna. Hon bor i Bergen."),
        ("de", "Thomas Aske traf eine Lehrerin. Sie wohnt in Bergen."),
    ],
)
def test_a_pronoun_can_mean_someone_unnamed(language, text):
    assert "Thomas Aske" not in residents(text, language)
