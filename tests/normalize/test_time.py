"""What sentences say about time, read by the shipped model."""

import pytest

from tests.statements import said


def dated(text, language, relation, date="2020-06-09"):
    """The dates of each listed statement, by its two ends' first words."""
    return [
        (s.subject.split()[0], s.object.split()[0], *map(s.qualifiers.get, ("start", "end")))
        for s in said(text, language, date)
        if s.relation == relation and s.status.asserted and s.evidence.confidence >= 0.5
    ]


@pytest.mark.parametrize(
    ("text", "language", "expected"),
    [
        ("Ida Voss works at Orlan Air in hangar 1962.", "en", [("Ida", "Orlan", None, None)]),
        ("Eva Lind arbetar på Tovex AB i rum 1987.", "sv", [("Eva", "Tovex", None, None)]),
        ("Ute Kranich kam im Jahr 2004 zur Tolvex AG.", "de", [("Ute", "Tolvex", "2004", None)]),
        (
            "Eva Lind var vd för Tovex AB 1990–1994 och 2002–2006.",
            "sv",
            [("Eva", "Tovex", "1990", "1994"), ("Eva", "Tovex", "2002", "2006")],
        ),
        (
            "Ida Voss worked at Orlan Air from 1990 to 1994 and at Brayle Oil from 1995 to 2003.",
            "en",
            [("Ida", "Brayle", "1995", "2003"), ("Ida", "Orlan", "1990", "1994")],
        ),
        (
            "I ett brev från 1982 står det: ”Per Dunker anställdes på Tovex AB i fjol.”",
            "sv",
            [("Per", "Tovex", "1981", None)],
        ),
        (
            "A 2015 report criticised it. "
            '"Tom Reel joined Orlan Air as a pilot last year," said Ida Voss.',
            "en",
            [("Tom", "Orlan", "2019", None)],
        ),
    ],
)
def test_the_dates_of_jobs(text, language, expected):
    assert sorted(dated(text, language, "WORKS_AT")) == expected


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Pennard Group sold Harlow Dairies to Tamsk Capital in 2019.", "en"),
        ("Tamsk Capital bought Harlow Dairies from Pennard Group last year.", "en"),
        ("Pennard Group sold its stake in Harlow Dairies last year.", "en"),
        ("Pennard AB sålde Harlow Mejeri AB till Tovex AB 2019.", "sv"),
        ("Die Pennard AG hat die Harlow GmbH 2019 an die Tolvex AG verkauft.", "de"),
    ],
)
def test_a_sale_ends_the_sellers_ownership(text, language):
    assert ("Pennard", "Harlow", None, "2019") in dated(text, language, "OWNS")
    assert "Pennard" not in [buyer for buyer, *_ in dated(text, language, "ACQUIRED")]


@pytest.mark.parametrize(
    ("text", "language", "old", "new"),
    [
        ("Ida Voss zog 2018 von Bonn nach Leipzig.", "de", "Bonn", "Leipzig"),
        ("Ida Voss moved from Thirsk to Ludlow in 2018.", "en", "Thirsk", "Ludlow"),
    ],
)
def test_a_move_ends_a_residence(text, language, old, new):
    found = dated(text, language, "LIVES_IN")
    assert set(found) == {("Ida", old, None, "2018"), ("Ida", new, "2018", None)}


@pytest.mark.parametrize(("date", "is_over"), [(None, True), ("1890", False)])
def test_nobody_outlives_a_lifetime(date, is_over):
    found = said("Tom Reel, born in 1852, works at Orlan Mills.", date=date)
    assert ["ended" in s.qualifiers for s in found if s.relation == "WORKS_AT"] == [is_over]


def test_a_dateline_dates_what_holds():
    found = said("LEEDS, 3 March 1998 — Ida Voss works at Orlan Air.")
    assert [s.qualifiers for s in found if s.relation == "WORKS_AT"] == [{"written": "1998-03-03"}]
