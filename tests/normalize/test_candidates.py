"""What is proposed to the relation head, on frozen parses."""

import pytest

from kgbuild.normalize.relations.candidates import Topic
from kgbuild.types.document import Document
from tests.statements import pipeline


def proposed(text, language="en"):
    """Each pair by the names of its ends, with the rules' stance. A topic is in brackets."""
    frozen = pipeline(frozen=True)
    stage = frozen.normalizer(
        frozen.annotate(Document("test", text, language, date="2024-11"))
    ).stage()

    def name(end):
        if isinstance(end, Topic):
            return f"({end.chain.group.name})"
        return end.target.name if end.target else text[end.start : end.end]

    pairs = [pair for proposal in stage.proposals() for pair in proposal.pairs]
    return {(name(pair.first), name(pair.second)): pair.stance for pair in pairs}


@pytest.mark.parametrize(
    ("language", "text", "pair"),
    [
        ("en", "Norwegian Prime Minister Maja Lindell spoke.", ("Norway", "Maja Lindell")),
        ("en", "South Korean singer Maja Lindell spoke.", ("South Korea", "Maja Lindell")),
        ("en", "Sen. Maja Lindell (R-Ohio) spoke.", ("Maja Lindell", "Republican Party")),
        ("en", "Sen. Maja Lindell (D-Mich.) spoke.", ("Maja Lindell", "Michigan")),
        ("en", "Maja Lindell died in mid-September.", ("Maja Lindell", "mid-September")),
        ("sv", "Den norska ministern Maja Lindell talade.", ("Norway", "Maja Lindell")),
        ("sv", "Tysklands minister Maja Lindell talade.", ("Germany", "Maja Lindell")),
        ("sv", "S-ledaren Maja Lindell talade.", ("Socialdemokraterna", "Maja Lindell")),
        ("sv", "Det säger Maja Lindell (M).", ("Maja Lindell", "Moderaterna")),
        ("de", "US-Präsident Tom Aske sprach.", ("United States", "Tom Aske")),
        ("de", "Der Wiener Bürgermeister Tom Aske sprach.", ("Wien", "Tom Aske")),
        ("en", "Sen. Tom Aske (R-North Carolina) spoke.", ("Tom Aske", "North Carolina")),
        ("de", "Der FPÖ-Chef Tom Aske sprach.", ("FPÖ", "Tom Aske")),
        ("de", "Bundesbank-Chef Tom Aske sprach.", ("Bundesbank", "Tom Aske")),
    ],
)
def test_a_word_can_point_to_a_thing(language, text, pair):
    assert pair in proposed(text, language)


@pytest.mark.parametrize(
    ("text", "thing"),
    [
        ("Chancellor Tom Aske (R) greets Maja Lindell (L).", "Republican Party"),
        ("Maja Lindell is a South American writer.", "United States"),
        ("Maja Lindell is a French Canadian writer.", "France"),
        ("Ms Green works at Norvik Marine.", "Green Party"),
        ("Norvik Marine was founded before 1900.", "1900"),
        ("Maja Lindell was born between 1920 and 1925.", "1920"),
    ],
)
def test_what_only_looks_like_a_thing_or_a_date(text, thing):
    assert not any(thing in pair for pair in proposed(text))


def test_a_legal_form_stays_with_its_name():
    assert [*proposed("Maja Lindell works at Norvik Holdings (UK) Ltd as a welder.")] == [
        ("Maja Lindell", "Norvik Holdings (UK) Ltd")
    ]


def test_a_person_is_paired_with_what_the_document_is_about():
    pairs = proposed("Norvik Marine is moving to Oslo. Director Maja Lindell is pleased.")
    topics = {topic for person, topic in pairs if person == "Maja Lindell"}
    assert topics == {"(Norvik Marine)", "(Oslo)", "(Norway)"}


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "Maja Lindell does not work at Norvik Marine."),
        ("en", "Maja Lindell is not the CEO of Norvik Marine."),
        ("en", "Maja Lindell may join Norvik Marine."),
        ("en", "Maja Lindell refused to join Norvik Marine."),
        ("en", "If Maja Lindell joins Norvik Marine, prices will rise."),
        ("en", "Does Maja Lindell work at Norvik Marine?"),
        ("en", "Maja Lindell denied working for Norvik Marine."),
        ("en", "A blog claimed that Maja Lindell works at Norvik Marine."),
        ("en", "Neither Maja Lindell nor Tom Aske works at Norvik Marine."),
        ("en", "Neither Maja Lindell nor Tom Aske bankrolled Norvik Marine."),
        ("en", "Maja Lindell works at Halden Group, not at Norvik Marine."),
        ("en", "Maja Lindell, the alleged head of Norvik Marine, fled."),
        ("sv", "Maja Lindell ska ha arbetat på Norvik Marine."),
        ("sv", "Enligt obekräftade uppgifter arbetar Maja Lindell på Norvik Marine."),
        ("de", "Maja Lindell arbeitet weder bei Siemens noch bei Norvik Marine."),
        ("de", "Maja Lindell soll bei Norvik Marine gearbeitet haben."),
    ],
)
def test_the_rules_see_what_is_not_asserted(language, text):
    assert not proposed(text, language)["Maja Lindell", "Norvik Marine"].asserted


@pytest.mark.parametrize(
    ("text", "ceased"),
    [
        ("Maja Lindell, head of Norvik Marine, may not come.", False),
        ("Maja Lindell said she worked at Norvik Marine.", False),
        ("Maja Lindell worked at Norvik Marine.", True),
        ("Maja Lindell no longer works at Norvik Marine.", True),
        ("Maja Lindell, formerly of Norvik Marine, spoke.", True),
        ("Maja Lindell, a former teacher and now head of Norvik Marine, spoke.", False),
    ],
)
def test_the_rules_see_what_is_over(text, ceased):
    stances = [s for pair, s in proposed(text).items() if pair[1] == "Norvik Marine"]
    assert stances[-1].asserted
    assert stances[-1].ceased == ceased
