import pytest

from kgbuild.annotate.language import detect_language

ENGLISH = "The harbour board met on Monday and agreed to buy two new ferries for the islands. "
HINDI = "बंदरगाह बोर्ड ने सोमवार को दो नई नौकाएँ खरीदने का फैसला किया। "
FRENCH = "Le conseil du port a décidé lundi d'acheter deux nouveaux navires pour les îles. "


@pytest.mark.parametrize(
    ("text", "language"),
    [
        (ENGLISH * 2 + HINDI, "en"),
        (ENGLISH * 12 + HINDI * 8 + ENGLISH * 12, "en"),
        (FRENCH * 8 + ENGLISH * 30, "en"),
        (ENGLISH + HINDI * 6, "hi"),
        (ENGLISH * 8 + FRENCH * 30, "fr"),
    ],
)
def test_a_foreign_quote_or_preface_does_not_decide(text, language):
    assert detect_language(text) == language
