import pytest

from tests.statements import asserted, said

MAJA, TOM, NORVIK, HALDEN = "Maja Lindell", "Tom Aske", "Norvik Marine", "Halden Group"


@pytest.mark.parametrize(
    ("language", "text", "triple"),
    [
        (
            "en",
            "Maja Lindell studied law at Lund University.",
            (MAJA, "STUDIED_AT", "Lund University"),
        ),
        (
            "en",
            "Maja Lindell holds a degree from Lund University.",
            (MAJA, "STUDIED_AT", "Lund University"),
        ),
        ("en", "Maja Lindell sits on the board of Norvik Marine.", (MAJA, "MEMBER_OF", NORVIK)),
        ("en", "Norvik Marine was founded in 1990 by Maja Lindell.", (MAJA, "FOUNDED", NORVIK)),
        ("en", "Norvik Marine is a subsidiary of Halden Group.", (HALDEN, "OWNS", NORVIK)),
        ("en", "Norvik Marine was sold to Halden Group.", (HALDEN, "ACQUIRED", NORVIK)),
        (
            "en",
            "Norvik Marine is a shipyard based in Bergen.",
            (NORVIK, "HEADQUARTERED_IN", "Bergen"),
        ),
        (
            "en",
            "Bergen-based Norvik Marine builds ferries.",
            (NORVIK, "HEADQUARTERED_IN", "Bergen"),
        ),
        ("en", "Maja Lindell was born in Bergen in 1974.", (MAJA, "BORN_ON", "1974")),
        ("en", "Born in Bergen, Maja Lindell moved abroad.", (MAJA, "BORN_IN", "Bergen")),
        (
            "en",
            "Maja Lindell (4 March 1902 – 5 May 1960) was a painter.",
            (MAJA, "DIED_ON", "1960-05-05"),
        ),
        ("en", "Maja Lindell is married to Tom Aske.", (MAJA, "SPOUSE_OF", TOM)),
        ("en", "Maja Lindell and Tom Aske married in 1990.", (MAJA, "SPOUSE_OF", TOM)),
        ("en", "Maja Lindell visited her father, Tom Aske.", (MAJA, "CHILD_OF", TOM)),
        ("en", "Tom Aske is the brother of Maja Lindell.", (TOM, "SIBLING_OF", MAJA)),
        (
            "en",
            "Maja Lindell won the Polar Prize in 2004.",
            (MAJA, "RECEIVED_AWARD", "Polar Prize"),
        ),
        ("en", "Maja Lindell objected to Halden Group.", (MAJA, "object to", HALDEN)),
        ("en", "Maja Lindell was arrested in Bergen.", (MAJA, "be arrested in", "Bergen")),
        ("sv", "Norvik Marine grundades av Maja Lindell.", (MAJA, "FOUNDED", NORVIK)),
        ("sv", "Maja Lindell föddes i Bergen.", (MAJA, "BORN_IN", "Bergen")),
        ("sv", "Maja Lindell är gift med Tom Aske.", (MAJA, "SPOUSE_OF", TOM)),
        ("sv", "Halden Group har köpt upp Norvik Marine.", (HALDEN, "ACQUIRED", NORVIK)),
        ("de", "Tom Aske (* 9. Juni 1972 in Bremen) ist Ingenieur.", (TOM, "BORN_IN", "Bremen")),
        ("de", "Maja Lindell wurde in Bremen geboren.", (MAJA, "BORN_IN", "Bremen")),
        ("de", "Norvik Marine hat seinen Sitz in Bremen.", (NORVIK, "HEADQUARTERED_IN", "Bremen")),
        ("de", "Maja Lindell kündigte neue Stellen an.", (MAJA, "ankündigen", "neue Stellen")),
    ],
)
def test_wordings(language, text, triple):
    assert triple in asserted(text, language)


def test_argument_types_choose_the_relation():
    assert asserted("Maja Lindell moved to Bergen.") == {(MAJA, "LIVES_IN", "Bergen")}
    assert asserted("Maja Lindell left Norway.") == {(MAJA, "leave", "Norway")}


def test_in_laws_are_no_children():
    found = asserted("Tom Aske is the son-in-law of Maja Lindell.")
    assert "CHILD_OF" not in {relation for _, relation, _ in found}


def test_the_giver_of_a_prize_does_not_receive_it():
    found = asserted("Halden Group awarded the Polar Prize to Maja Lindell.")
    assert (HALDEN, "RECEIVED_AWARD", "Polar Prize") not in found


@pytest.mark.parametrize(
    ("language", "text", "phrase"),
    [
        ("en", 'Kim demanded "firm measures" from Oslo.', "firm measures from Oslo"),
        ("de", "Anna Jacobs sprach. Ihr Partner kaufte ein Haus.", "Anna Jacobs' Partner"),
    ],
)
def test_a_concept_is_named_in_sound_spelling(language, text, phrase):
    assert phrase in {end for s in said(text, language) for end in (s.subject, s.object)}


@pytest.mark.parametrize("title", ["the Berlin author", "Greenpeace's UK director"])
def test_a_place_in_a_title_is_no_work(title):
    assert "CREATED" not in {s.relation for s in said(f"Maja Lindell, {title}, spoke.")}


@pytest.mark.parametrize(
    "text",
    [
        "Eva Lund is an actress. The daughter of politician Tom Berg, she was born in Hull.",
        "Eva Lund is an actress. She was born Eva Claudia Ek in Hull.",
        "Eva Lund, née Ek (18 December 1931 in Hull – 10 November 1991 in Prague) was a gymnast.",
    ],
)
def test_a_birthplace_belongs_to_the_person_described(text):
    assert ("Eva Lund", "BORN_IN", "Hull") in {s.triple for s in said(text)}


@pytest.mark.parametrize(
    ("language", "text", "fact"),
    [
        ("en", "Eva Lund has a son, Tom Berg.", ("Tom Berg", "CHILD_OF", "Eva Lund")),
        ("sv", "Eva Lund har en dotter, Anna Berg.", ("Anna Berg", "CHILD_OF", "Eva Lund")),
        ("de", "Eva Lund hat einen Sohn, Tom Berg.", ("Tom Berg", "CHILD_OF", "Eva Lund")),
    ],
)
def test_having_a_relative(language, text, fact):
    assert fact in {s.triple for s in said(text, language)}


@pytest.mark.parametrize(
    ("opening", "is_so"),
    [
        ("hoppas på", False),
        ("är helt säker på", False),
        ("är rädd för", False),
        ("är stolt över", True),
        ("slutade för", True),
        ("slutade efter", True),
    ],
)
def test_a_swedish_clause_after_a_preposition_follows_the_word_before(opening, is_so):
    statements = said(f"Anna Ek {opening} att Jonas Berg äger Volvo.", "sv")
    assert [s.status.asserted for s in statements if s.relation == "OWNS"] == [is_so]
