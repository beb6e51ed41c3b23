import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kgbuild.annotate.words import split_words
from kgbuild.languages import LANGUAGES


@pytest.mark.parametrize(
    ("language", "text", "words"),
    [
        ("en", "Jo's firm can't, cannot, won’t.", "Jo 's firm ca n't , can not , wo n’t ."),
        ("en", "Jo 's firm did n't .", "Jo 's firm did n't ."),
        (
            "en",
            "an Oslo-based co-founder of Rolls-Royce",
            "an Oslo - based co-founder of Rolls-Royce",
        ),
        (
            "en",
            "Dr. Ek of Kestrel A/S (Europe), AT&T Inc.",
            "Dr. Ek of Kestrel A/S ( Europe ) , AT&T Inc.",
        ),
        (
            "en",
            "$1,200.50 in 2001-2004, on 2019-03-04",
            "$ 1,200.50 in 2001 - 2004 , on 2019-03-04",
        ),
        (
            "en",
            "See https://example.com/a?b=1, or jo@example.com.",
            "See https://example.com/a?b=1 , or jo@example.com .",
        ),
        ("en", "O`Dunleavy and O'Neill", "O`Dunleavy and O'Neill"),
        ("en", "Gwen\x0c founded\x02it", "Gwen founded it"),
        (
            "sv",
            "Acme-chefen på Acme AB:s kontor, t.ex. vd:n.",
            "Acme-chefen på Acme AB:s kontor , t.ex. vd:n .",
        ),
        ("sv", "forsknings- och säljchef", "forsknings- och säljchef"),
        (
            "de",
            "Am 4. März kam die Acme-Chefin z. B. ins Werk.",
            "Am 4. März kam die Acme-Chefin z. B. ins Werk .",
        ),
        ("de", "A\u030asa Mu\u0308ller, Ver\u00adtrieb", "A\u030asa Mu\u0308ller , Ver\u00adtrieb"),
    ],
)
def test_words_are_split_as_in_the_treebanks(language, text, words):
    assert [token.text for token in split_words(text, language)] == words.split()


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.text("ans't-.:/A1 é_@’&\U0001f6a2\u0301"), st.sampled_from(LANGUAGES))
def test_every_character_is_in_one_word_at_its_offset(text, language):
    tokens = split_words(text, language)
    assert all(token.text and text[token.start : token.end] == token.text for token in tokens)
    assert "".join(token.text for token in tokens) == text.replace(" ", "")
