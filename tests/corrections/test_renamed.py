"""A rejection holds when a later version reads its sentence as another relation."""

import pytest

from tests.findings import contents, doc, say

JO, ANN, ACME = "P Jo Berg", "P Ann Ek", "O Acme"
TITLE, MAYOR = say(JO, "IS_A", "C mayor of Oslo"), "Jo Berg is the Mayor of Oslo."


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (say(JO, "sue", ACME), say(JO, "SUED", ACME)),
        (say(JO, "file lawsuit against", ACME), say(JO, "SUED", ACME)),
        (say(JO, "meet", ANN), say(ANN, "MET", JO, place="Oslo")),
        (say(ACME, "employ", JO), say(JO, "WORKS_AT", ACME)),
        (say(JO, "criticise", ACME), say(JO, "criticize", ACME)),
        (say(JO, "send", ACME), say(JO, "send letter to", ACME)),
        (TITLE, say(JO, "HOLDS_OFFICE", "L Oslo", quote=MAYOR, role="Mayor", office="mayor")),
        (TITLE, say(JO, "WORKS_AT", ACME, quote=MAYOR, role="mayor")),
    ],
)
def test_a_rejection_follows_its_fact(graph, old, new):
    graph.reject(next(graph.put(doc("a", old)).facts()).id)
    assert graph.put(doc("a", new)).said() == []
    assert graph.put(doc("a", say(ANN, "visit", "L Lund"), new)).said() == ["Ann Ek visit Lund"]
    graph.undo()
    assert len(graph.said()) == 2


@pytest.mark.parametrize(
    ("old", "later"),
    [
        (say(JO, "sue", ACME), [doc("a", say(ACME, "SUED", JO), say(JO, "FUNDED", ACME))]),
        (say(JO, "send", ACME), [doc("a", JO, ACME), doc("b", say(JO, "send money to", ACME))]),
        (say(JO, "lead", ACME), [doc("a", JO, ACME), doc("b", say(JO, "WORKS_AT", ACME))]),
        (say(JO, "be in", "L Oslo"), [doc("a", say(JO, "BORN_IN", "L Oslo"))]),
        (TITLE, [doc("a", say(JO, "WORKS_AT", ACME, quote=MAYOR, role="cook"))]),
        (TITLE, [doc("a", say(JO, "HOLDS_OFFICE", "L Lund", role="mayor", office="mayor"))]),
    ],
)
def test_it_hides_no_other_fact(graph, old, later):
    graph.reject(next(graph.put(doc("a", old)).facts()).id)
    assert len(contents(graph.put(*later).path)[1]) == len(later[-1].statements)


def test_a_fact_that_is_still_stated_is_the_only_one_rejected(graph):
    graph.put(doc("a", say(JO, "send", ACME), say(JO, "send letter to", ACME)))
    graph.reject(graph.fact("Jo Berg send Acme").id)
    assert graph.said() == ["Jo Berg send letter to Acme"]
