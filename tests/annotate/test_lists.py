"""Long lists, which the encoder reads as short ones."""

from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kgbuild.types.document import Document
from tests.statements import asserted, jobs, pipeline

GIVEN = [
    "Maja",
    "Tom",
    "Karin",
    "Peter",
    "Laura",
    "Henrik",
    "Emma",
    "Oskar",
    "Julia",
    "Martin",
    "Sara",
    "Daniel",
]
FAMILY = ["Lindell", "Aske", "Berger", "Holt", "Nyman", "Falk", "Brandt", "Roos", "Weller", "Dahl"]
NAMES = [f"{given} {family}" for family, given in product(FAMILY, GIVEN)]


def listed(names, conjunction="and"):
    return f"{', '.join(names[:-1])} {conjunction} {names[-1]}"


@pytest.mark.parametrize(
    ("language", "opening", "conjunction"),
    [("en", "Norvik Marine employs", "and"), ("de", "Bei der Norvik GmbH arbeiten", "und")],
)
def test_every_member_of_a_long_list_gets_its_fact(language, opening, conjunction):
    found = jobs(f"{opening} {listed(NAMES[:80], conjunction)}.", language)
    assert {person for person, _ in found} == set(NAMES[:80])


def test_the_clause_after_a_long_list_is_read():
    text = f"Norvik Marine employs {listed(NAMES)}, and Jo Berg founded Halden Group."
    assert ("Jo Berg", "FOUNDED", "Halden Group") in asserted(text)
    assert ("Jo Berg", "Norvik Marine") not in jobs(text)


@settings(derandomize=True, max_examples=15, deadline=None)
@given(st.lists(st.sampled_from([*NAMES[:3], "pumps", "the old yard", "7", "("]), max_size=150))
def test_any_list_keeps_its_words_in_order_and_in_one_tree(items):
    text = f"They listed {', '.join(items)} today. It rained."
    sentences = pipeline().annotate(Document("test", text, "en")).sentences
    words = [word for sentence in sentences for word in sentence.words]
    assert "".join(text[word.start : word.end] for word in words) == text.replace(" ", "")
    for sentence in sentences:
        assert len(sentence.states) == len(sentence.words)
        assert [word.head for word in sentence.words].count(-1) == 1
        for word in sentence.words:
            for _ in sentence.words:
                word = sentence.words[word.head] if word.head >= 0 else word
            assert word.head == -1
