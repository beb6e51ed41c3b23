"""Facts that come straight from a tuple, by a user's wording or as an open relation."""

import pytest

from tests.statements import BY_RULE, asserted, only, said


@pytest.mark.parametrize(
    ("text", "qualifiers"),
    [
        (
            "Maja Lindell joined Norvik Marine as an engineer in 2019.",
            {"role": "engineer", "start": "2019", "began": True},
        ),
        ("Maja Lindell is head of research at Norvik Marine.", {"role": "head of research"}),
        ("Maja Lindell worked at Norvik Marine.", {"ended": True}),
        ("Maja Lindell has been working at Norvik Marine.", {}),
        ("Maja Lindell said she worked at Norvik Marine.", {}),
        ("Maja Lindell did not join Norvik Marine until 2019.", {"start": "2019", "began": True}),
        (
            "Maja Lindell joins Norvik Marine in June.",
            {"start": "2024-06", "future": True, "began": True},
        ),
        ("Maja Lindell left Norvik Marine last year.", {"end": "2023", "ended": True}),
        ("Ex-Norvik Marine engineer Maja Lindell spoke.", {"role": "engineer", "ended": True}),
    ],
)
def test_qualifiers(text, qualifiers):
    assert only(said(text, date="2024-05-14", **BY_RULE), "WORKS_AT").qualifiers == qualifiers


@pytest.mark.parametrize(("when", "counts"), [("in 2019", True), ("on Monday", False)])
def test_a_wording_with_an_everyday_sense_needs_a_month_or_a_year(when, counts):
    found = asserted(f"Maja Lindell came to Norvik Marine {when}.", date="2024-05-14", **BY_RULE)
    assert (("Maja Lindell", "WORKS_AT", "Norvik Marine") in found) == counts


def test_the_next_job_ends_the_last():
    text = "Maja Lindell joined Norvik Marine in 2010. In 2016 she moved to Halden Group."
    ended = {s.object: "ended" in s.qualifiers for s in said(text, **BY_RULE)}
    assert ended == {"Norvik Marine": True, "Halden Group": False}


def test_a_colleague_shares_the_employer_by_inference():
    text = "Maja Lindell works at Norvik Marine. Her colleague Tom Aske drew the maps."
    (job,) = [s for s in said(text, **BY_RULE) if s.triple[:2] == ("Tom Aske", "WORKS_AT")]
    assert (job.object, job.evidence.links[-1].kind) == ("Norvik Marine", "inference")


def test_a_fine_keeps_its_sum():
    fine = only(said("The European Commission fined Norvik Marine €2 million.", **BY_RULE), "fine")
    assert fine.object == "Norvik Marine"
    assert fine.qualifiers == {"amount": "2000000", "currency": "EUR"}
