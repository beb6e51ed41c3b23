"""Open facts are whole, share a name with their like, and carry a fitted confidence."""

import pytest

from kgbuild.languages import LANGUAGES, word_lists
from kgbuild.languages.lexicon import usual_wording
from kgbuild.types.document import Document
from tests.statements import BY_RULE, LISTED, asserted, pipeline, said
from tools.group_wordings import LEAST_LIKENESS, likeness


def shown(text, language="en"):
    statements = said(text, language, **BY_RULE)
    return {" | ".join(filter(None, (*s.triple, s.qualifiers.get("detail")))) for s in statements}


@pytest.mark.parametrize(
    ("text", "fact"),
    [
        ("Maja Lindell granted Tom Aske a pardon.", "Maja Lindell | grant pardon to | Tom Aske"),
        (
            "Norvik Marine operates separately from Halden Group.",
            "Norvik Marine | operate separately from | Halden Group",
        ),
        ("Tom Aske was sentenced to 18 months.", "Tom Aske | be sentenced to | 18 months"),
        ("Tom Aske died at the age of 77.", "Tom Aske | die at | age of 77"),
        ("Maja Lindell got in touch with Tom Aske.", "Maja Lindell | get in touch with | Tom Aske"),
        ("Maja Lindell found Tom Aske guilty.", "Maja Lindell | find guilty | Tom Aske"),
        (
            "Halden Group put Tom Aske on leave.",
            "Halden Group | put on leave | Tom Aske",
        ),
        (
            "Maja Lindell urged Tom Aske to resign.",
            "Maja Lindell | urge | Tom Aske | to resign",
        ),
        (
            "Maja Lindell thanked Tom Aske for drawing the maps.",
            "Maja Lindell | thank | Tom Aske | for drawing the maps",
        ),
        (
            "Maja Lindell sent a forged letter to Halden Group.",
            "Maja Lindell | send letter to | Halden Group | a forged letter",
        ),
        (
            "Maja Lindell asked Tom Aske whether the ferry had sunk.",
            "Maja Lindell | ask | Tom Aske | whether the ferry had sunk",
        ),
        (
            "Maja Lindell backed a law that bans trawling.",
            "Maja Lindell | back | law | that bans trawling",
        ),
        (
            "Tom Aske, a critic of Maja Lindell, spoke.",
            "Tom Aske | be critic of | Maja Lindell",
        ),
        (
            "Maja Lindell praised Tom Aske, from whom she had learned.",
            "Maja Lindell | learn from | Tom Aske",
        ),
    ],
)
def test_a_fact_is_whole(text, fact):
    assert fact in shown(text)


@pytest.mark.parametrize(
    ("language", "text", "relation"),
    [
        ("en", "Maja Lindell filed a complaint against Tom Aske.", "file complaint against"),
        ("sv", "Maja Lindell gav Tom Aske en bok.", "ge bok till"),
        ("sv", "Maja Lindell riktade kritik mot Tom Aske.", "rikta kritik mot"),
        ("de", "Maja Lindell übte Kritik an Tom Aske.", "üben Kritik an"),
        (
            "de",
            "Maja Lindell überreichte dem Maler Tom Aske eine Urkunde.",
            "überreichen Urkunde an",
        ),
    ],
)
def test_a_clear_fact_between_names_is_listed(language, text, relation):
    assert ("Maja Lindell", relation, "Tom Aske") in asserted(text, language, **BY_RULE)


@pytest.mark.parametrize(
    "text",
    [
        "The storm damaged several boats.",
        "Norvik Marine's plant is quiet.",
        "Maja Lindell urged Tom Aske to " + "read the maps and ".join([""] * 10) + "rest.",
    ],
)
def test_what_has_no_name_or_cannot_be_made_whole_is_not_stored(text):
    assert not {s.triple for s in said(text, **BY_RULE) if s.subject != "Tom Aske"}


def test_a_denial_and_a_rumour_are_stored():
    text = "Maja Lindell did not take the money. Tom Aske allegedly took a bribe."
    stored = {(s.subject, s.status.negated, s.status.modality) for s in said(text, **BY_RULE)}
    assert stored == {("Maja Lindell", True, None), ("Tom Aske", False, "reported")}


@pytest.mark.parametrize("text", ["Maja Lindell made this point.", "Tom Aske is the sixth person."])
def test_what_says_nothing_is_not_listed(text):
    assert not asserted(text, **BY_RULE)


def test_a_pronoun_lowers_the_confidence():
    text = "Maja Lindell thanked Tom Aske. Eva Ek spoke. She thanked Per Holm."
    named, linked = (s.evidence.confidence for s in said(text, **BY_RULE))
    assert named > linked and named > LISTED


def test_wordings_of_one_relation_share_a_name():
    assert shown("Maja Lindell talked with Tom Aske.") == {"Maja Lindell | speak to | Tom Aske"}
    assert usual_wording("en", "purchase stake in") == "buy stake in"
    assert usual_wording("en", "pick up") == "pick up"


@pytest.mark.parametrize(
    ("language", "opposites"),
    [
        ("en", "buy sell, purchase sell, win lose, import export, accept reject, start stop"),
        ("sv", "köpa sälja, vinna förlora, öka minska, börja sluta, döda dö"),
        ("de", "kaufen verkaufen, gewinnen verlieren, steigen sinken, zahlen erhalten"),
    ],
)
def test_opposites_stay_apart(language, opposites):
    for pair in opposites.split(", "):
        assert len({usual_wording(language, verb) for verb in pair.split()}) == 2


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_group_is_near_in_the_word_vectors_and_has_one_name(language):
    groups = word_lists(language, "wordings")["groups"]
    for name, wordings in groups.items():
        assert usual_wording(language, name) == name
        assert not [each for each in wordings if likeness(language, name, each) < LEAST_LIKENESS]


@pytest.mark.parametrize(
    ("language", "text", "triple"),
    [
        ("en", "Maja Lindell kept the doors open.", ("kept", "Maja Lindell", "the doors open")),
        (
            "de",
            "Maja Lindell versucht, die Fähre zu kaufen.",
            ("versucht", "Maja Lindell", "die Fähre zu kaufen"),
        ),
    ],
)
def test_a_triple_keeps_what_completes_it(language, text, triple):
    found = pipeline(frozen=True).extract(Document("test", text, language), triples=True)
    assert [(each.predicate, *each.arguments) for each in found] == [triple]


def test_an_adverb_on_a_particle_bears_on_the_verb():
    (statement,) = said("Tom Aske slog nästan ner Eva Ek.", "sv", **BY_RULE)
    assert (statement.relation, statement.status.asserted) == ("slå ner", False)
