import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kgbuild.normalize.relations.qualifiers import office_of, share_of, sum_of


@pytest.mark.parametrize(
    ("language", "text", "amount", "currency"),
    [
        ("en", "$40 million", "40000000", "USD"),
        ("en", "£250,000", "250000", "GBP"),
        ("en", "€2.5bn", "2500000000", "EUR"),
        ("en", "A$3m", "3000000", "AUD"),
        ("en", "SEK 120 million", "120000000", "SEK"),
        ("en", "two million Canadian dollars", "2000000", "CAD"),
        ("en", "five hundred million dollars", "500000000", "USD"),
        ("sv", "50 mnkr", "50000000", "SEK"),
        ("de", "5 Mill. Euro", "5000000", "EUR"),
        ("sv", "3,5 miljarder kronor", "3500000000", "SEK"),
        ("sv", "250 000 kr", "250000", "SEK"),
        ("sv", "40 miljoner norska kronor", "40000000", "NOK"),
        ("de", "1,2 Mrd. Euro", "1200000000", "EUR"),
        ("de", "50.000 Euro", "50000", "EUR"),
        ("de", "drei Millionen US-Dollar", "3000000", "USD"),
    ],
)
def test_a_sum(language, text, amount, currency):
    assert sum_of(text, language) == {"amount": amount, "currency": currency}


@pytest.mark.parametrize(
    "text",
    [
        *("$40 to $50 million", "an undisclosed sum", "a fortune", "half a million dollars"),
        *("40 million pesos", "500 crore rupees", "$40 a share", "5 million Hong Kong dollars"),
        "a quarter of a million dollars",
    ],
)
def test_a_sum_is_never_guessed(text):
    assert sum_of(text, "en") == {}


@settings(derandomize=True, max_examples=60)
@given(st.integers(1, 10**12), st.sampled_from([("en", ","), ("de", "."), ("sv", " ")]))
def test_any_grouped_number_reads_back(number, writing):
    language, mark = writing
    text = f"{number:,} €".replace(",", mark)
    assert sum_of(text, language) == {"amount": str(number), "currency": "EUR"}


@pytest.mark.parametrize(
    ("language", "text", "share"),
    [
        ("en", "30 percent", "30"),
        ("en", "a 4% stake", "4"),
        ("sv", "12,5 procent", "12.5"),
        ("de", "100 Prozent", "100"),
        ("en", "a majority", None),
        ("en", "300 shares", None),
    ],
)
def test_a_share(language, text, share):
    assert share_of(text, language).get("share") == share


@pytest.mark.parametrize(
    ("language", "role", "office"),
    [
        ("en", "Minister of Finance", "finance minister"),
        ("en", "Minister for Foreign Affairs", "foreign minister"),
        ("en", "Secretary of Defense", "defence secretary"),
        ("en", "Secretary of State", "secretary of state"),
        ("en", "ambassador to Germany", "ambassador"),
        ("en", "Sen.", "senator"),
        ("sv", "finansminister", "finance minister"),
        ("sv", "statsministern", "prime minister"),
        ("sv", "vice statsminister", "deputy prime minister"),
        ("de", "Bundesfinanzministerin", "finance minister"),
        ("de", "Ministerpräsidentin", "prime minister"),
        ("de", "Minister für Gesundheit", "health minister"),
        ("de", "Vizekanzler", "vice chancellor"),
        ("de", "Oberbürgermeister", "mayor"),
        ("de", "Parlamentspräsident", None),
        ("de", "Verfassungsschutzpräsident", None),
        ("de", "Erster Stellvertretender Ministerpräsident", "deputy prime minister"),
        ("sv", "finansmarknadsminister", "minister"),
        ("en", "Member of Parliament", "member of parliament"),
        ("en", "Deputy Secretary of State", "deputy secretary of state"),
        ("en", "governor of Ohio", "governor"),
        ("de", "Chef", None),
    ],
)
def test_an_office_has_one_name_in_all_languages(language, role, office):
    assert office_of(role, language) == office
