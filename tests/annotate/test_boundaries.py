import textwrap
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kgbuild.annotate.boundaries import MAYBE, NO, SURE, windows
from kgbuild.annotate.labels import WINDOW


def sentences(annotation):
    return [annotation.document.text[s.start : s.end] for s in annotation.sentences]


@pytest.mark.parametrize(
    ("language", "marked"),
    [
        (
            "en",
            "Prof. T. R. Vandrell joined Oskin Bros. Ltd. in Sept. 2014. |She lives in St. Averne.",
        ),
        ("en", "Tovin phones Elsbet each morning."),
        ("en", "Imogen Tarrask works at Belmora Inc. |Tarrask lives in Corrin."),
        ("en", "She met the U.S. Navy in May."),
        ("en", "“We will grow,” she said. |“Next year is better.” |Ek agreed."),
        ("en", 'He said " no more . " |Then he left .'),
        (
            "en",
            "Acme hires a new chief\n|Jo Berg joined the company on Monday, after years at Tarn.",
        ),
        ("en", "Results\r\n\r\n|sales rose"),
        (
            "en",
            "\U0001f6a2 Notes\r\n\r\n|1) |Åsa founded Merrow AB.\r\n|2) |Merrow AB hired Kip.\r\n",
        ),
        ("en", "Staff:\n|• Jo Berg leads sales\n|• Ann Ek leads research"),
        ("sv", "Hon är bl.a. vd för Acme AB. |– Det går bra, säger hon."),
        ("de", "Am 4. März kam Dr. Berg zur Acme GmbH & Co. KG. |Sie leitet das 2. Werk."),
        ("de", "3. Mai 2020 war ein Sonntag."),
        ("en", "SUNDSVALL — |Norrvik has hired Jo Berg."),
        ("en", "DERBY, England, 3 March 2025 – |Tarn Mills opened a depot."),
        ("en", "NEW YORK, Jan. 5, 2024 /PRNewswire/ -- |Acme opened a depot."),
        ("en", "BOSTON--(BUSINESS WIRE)--|Acme opened a depot."),
        ("en", "LONDON (Reuters) - |Acme opened a depot."),
        ("de", "Berlin (dpa) - |Der Versicherer wächst."),
        ("de", "Frankfurt am Main, 3. März 2024 – |Die Bank wächst."),
        ("sv", "Stockholm (TT) |Regeringen säger nej."),
        ("en", "IBM – Armonk's main employer – said no."),
        ("en", "Jo Berg – Head of Sales at Acme"),
        ("en", "Paris–Roubaix is a race."),
        ("en", "Berg, 45, said – Ek thinks – that it was over."),
    ],
)
def test_sentences_start_at_the_bars(annotate, language, marked):
    found = sentences(annotate(marked.replace("|", ""), language))
    assert found == [part.strip() for part in marked.split("|")]


@pytest.mark.parametrize("width", [30, 41, 55, 72])
def test_hard_wraps_end_no_sentence(annotate, width):
    written = [
        "The board of Halvex Group has appointed Ilsa Brenmark as head of the Norrow Freight unit.",
        "She worked for Pellam Foods in Dunhallow and Vostmark until March 2019.",
    ]
    found = sentences(annotate(textwrap.fill(" ".join(written), width), "en"))
    assert [" ".join(sentence.split()) for sentence in found] == written


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.tuples(st.sampled_from((MAYBE, SURE)), st.integers(0, 300)), max_size=8))
def test_windows_cover_all_words_and_cut_only_sentences_that_cannot_fit(parts):
    cues = [cue for first, rest in parts for cue in (first, *[NO] * rest)]
    ranges = list(windows([""] * len(cues), cues))
    assert [at for first, stop in ranges for at in range(first, stop)] == list(range(len(cues)))
    assert all(0 < stop - first <= WINDOW for first, stop in ranges)
    for (before, _), (first, _) in pairwise(ranges):
        assert cues[first] == SURE or SURE not in cues[before + 1 : before + WINDOW + 1]
