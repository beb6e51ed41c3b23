"""Rejections and confirmations."""

import pytest

from kgbuild import KgbuildError
from kgbuild.types.graph import Status
from tests.findings import doc, say

JO, ACME, JOB = "P Jo Berg", "O Acme", "Jo Berg WORKS_AT Acme"


def job(name, person=JO, **said):
    return doc(name, say(person, "WORKS_AT", ACME, **said))


def test_a_rejection_holds_through_edits_repeats_and_other_corrections(graph):
    graph.put(job("a"), doc("z", "P Johanna Lind", say("P Ann Ek", "WORKS_AT", ACME)))
    graph.reject(graph.fact(JOB).id)
    for change in (
        lambda: graph.put(job("a", quote="Reworded.", start="2019", role="cook")),
        lambda: graph.put(job("b", "P Jo Maria Berg"), doc("c", "O Acme AB")),
        lambda: graph.merge("Johanna Lind", "Jo Berg"),
        lambda: graph.rename("Acme", "Acme Two"),
        lambda: graph.drop("a"),
    ):
        change()
        assert [fact.subject.name for fact in graph.facts(all=True)] == ["Ann Ek"]


def test_it_follows_its_document_into_a_split(graph):
    graph.put(job("a"), doc("b", JO)).reject(graph.fact(JOB).id)
    graph.split("Jo Berg", "a")
    assert graph.said() == []


def test_it_spares_a_namesake_and_a_denial(graph):
    def of(name, year):
        return doc(name, say(JO, "BORN_ON", f"T {year}"), say(JO, "WORKS_AT", ACME))

    graph.put(of("a", 1950)).reject(graph.fact(JOB).id)
    graph.put(of("b", 1988), doc("c", say(JO, "WORKS_AT", ACME, status=Status(negated=True))))
    for _ in range(2):
        assert [each.document for each in graph.fact(JOB).evidence] == ["b"]
        assert "Jo Berg not WORKS_AT Acme" in graph.said()
        graph.drop("a")


def test_one_of_several_periods_is_rejected_alone(graph):
    graph.put(job("a", start="2001", end="2004"), job("b", start="2015", end="2018"))
    graph.reject(graph.fact(f"{JOB} 2015").id)
    graph.put(job("c", start="1990", end="1992"), job("b", start="2014", end="2018"))
    assert graph.said() == [f"{JOB} 1990", f"{JOB} 2001"]


def test_a_symmetric_fact_is_rejected_both_ways(graph):
    graph.put(doc("a", say(JO, "SPOUSE_OF", "P Ann Ek")))
    graph.reject(next(graph.facts()).id)
    graph.put(doc("b", say("P Ann Ek", "SPOUSE_OF", JO))).drop("a")
    assert graph.said() == []


def test_a_phrase_is_rejected_in_every_document_but_confirmed_in_its_own(graph):
    said = say(JO, "OWNS", "C yacht"), say(JO, "meet", "C board"), say("C it", "rain on", "C us")
    graph.put(doc("a", *said))
    graph.reject(graph.fact("Jo Berg OWNS yacht").id)
    graph.reject(graph.fact("it rain on us").id)
    graph.confirm(graph.fact("Jo Berg meet board").id)
    graph.put(doc("b", *said))
    left = sorted((f.relation, f.evidence[0].document, f.confidence) for f in graph.facts())
    assert left == [("meet", "a", 1), ("meet", "b", 0.9), ("rain on", "b", 0.9)]


def test_a_confirmation_covers_its_period_and_needs_a_source(graph):
    graph.put(job("a", confidence=0.3, start="2001", end="2004"))
    graph.confirm(graph.fact(f"{JOB} 2001").id)
    graph.put(job("b", start="2015"))
    assert [fact.confidence for fact in graph.facts()] == [1, 0.9]
    graph.drop("a")
    assert ([fact.confidence for fact in graph.facts()], graph.states()) == ([0.9], ["dormant"])


def test_a_rejection_replaces_a_confirmation_until_it_is_undone(graph):
    fact = graph.put(job("a")).fact(JOB).id
    assert graph.confirm(fact) == graph.confirm(fact[:12])
    rejection = graph.reject(fact)
    assert graph.corrections() == [rejection] == [graph.reject(fact)]
    with pytest.raises(KgbuildError, match=f"undo {rejection.id}"):
        graph.confirm(fact)
    for confidence in (1, 0.9):
        graph.undo()
        assert graph.fact(JOB).confidence == confidence


def test_a_removed_document_leaves_no_word_in_corrections_which_wake_with_it(graph, tmp_path):
    claim = Status(modality="reported", attributed_to="zqspeaker")
    secret = doc(
        "a",
        say("P Zqann Zqek", "zqhide", "C zqmoney", status=claim, place="zqplace"),
        say("P Zqann Zqek", "WORKS_AT", "O Zqfirm"),
        say(JO, "WORKS_AT", "O Zqfirm"),
    )
    graph.put(secret, doc("b", JO))
    for fact in list(graph.facts(all=True)):
        graph.confirm(fact.id)
        graph.reject(fact.id)
    graph.split("Jo Berg", "a")
    graph.rename("Zqfirm", "The Firm")
    graph.merge("Zqann Zqek", graph.id_in("b", "Jo Berg"))
    before = graph.corrections(), graph.who()
    graph.drop("a")
    graph.write_corrections(shared := tmp_path / "corrections.jsonl")
    assert b"zq" not in (graph.path.read_bytes() + shared.read_bytes()).lower()
    assert set(graph.states()) == {"dormant"}
    graph.put(secret)
    assert (graph.corrections(), graph.who(), graph.said()) == (*before, [])
    elsewhere = type(graph)(tmp_path / "other.db").put(secret, doc("b", JO))
    elsewhere.read_corrections(shared)
    assert (elsewhere.who(), elsewhere.said()) == (before[1], [])


def test_a_rejected_period_spares_another_that_arrives_later(graph):
    graph.put(job("a", start="2001", end="2004")).reject(graph.fact(f"{JOB} 2001").id)
    graph.put(job("b", start="2015", end="2018"), job("c", start="2002", end="2004"))
    assert graph.said() == [f"{JOB} 2015"]
    graph.drop("c").put(job("a", start="1991", end="1994"))
    assert graph.said() == [f"{JOB} 2015"]


def test_one_of_several_periods_stays_rejected_when_both_its_dates_are_edited(graph):
    graph.put(job("a", start="2001", end="2004"), job("b", start="2015", end="2018"))
    graph.reject(graph.fact(f"{JOB} 2001").id)
    assert graph.put(job("a", start="2002", end="2005")).said() == [f"{JOB} 2015"]
