import subprocess
import sys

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
        ("港务局星期一开会，决定为这些岛屿购买两艘新的渡轮。", "zh"),
        ("港務局星期一開會，決定為這些島嶼購買兩艘新的渡輪。", "zh-hant"),
    ],
)
def test_a_foreign_quote_or_preface_does_not_decide(text, language):
    assert detect_language(text) == language


@pytest.mark.parametrize(
    "name", ["Nora Mirfield", "Päivi Hämäläinen", "José Müller", "Ulla von der Recke", "Jiří Žák"]
)
@pytest.mark.parametrize(
    ("says", "language"),
    [
        *((says, "en") for says in ("runs", "works at", "quit", "advises", "is CEO of", "met")),
        *((says, "sv") for says in ("driver", "arbetar på", "leder", "bor i")),
        *((says, "de") for says in ("leitet", "ist Chef von", "wohnt in")),
        ("travaille chez", "fr"),
        ("werkt niet bij", "nl"),
        ("arbejder ikke hos", "da"),
        ("jobber ikke i", "nb"),
    ],
)
def test_names_do_not_decide_a_short_text(name, says, language):
    assert detect_language(f"{name} {says} Société Kärkkäinen.") == language


@pytest.mark.parametrize(
    ("text", "language"),
    [("HON BOR I UMEÅ", "sv"), ("JO BERG LEITET ACME", "de"), ("PÄIVI HÄMÄLÄINEN", "en")],
)
def test_a_short_text_in_capitals_goes_by_its_common_words(text, language):
    assert detect_language(text) == language


def test_plain_text_in_a_built_in_language_loads_no_model():
    program = f"""import sys; from kgbuild.annotate.language import detect_language as detect
assert detect({ENGLISH!r}) == "en" and detect("Hon är vd och bor här.") == "sv"
assert detect({FRENCH * 8 + ENGLISH * 30!r}) == "en"
assert detect("Sie ist nicht mehr im Amt.") == "de" and "py3langid" not in sys.modules"""
    subprocess.run([sys.executable, "-c", program], check=True)
