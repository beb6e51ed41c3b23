"""`find`, `said`, `timeline`, the filters for following a beat, and tables in notebooks."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kgbuild import Document, Graph, KgbuildError, Status, record
from kgbuild.parts import joined
from kgbuild.store import StoreWriter
from kgbuild.types.findings import Attribution
from tests.backends import graphs
from tests.findings import doc, say, write

SALE = "Jo Berg sold two turbines to Acme."
VOW = '"I will repay Ek <b>in full</b>," she said.'
DENIAL = "Jo Berg never owned Vell."


def interview():
    found = doc(
        "a",
        say("P Jo Berg", "sell to", "O Acme", quote=SALE, time="2021-05"),
        say("P Jo Berg", "repay", "P Ann Ek|Ek", quote=VOW),
        say("P Jo Berg", "OWNS", "O Vell", quote=DENIAL, status=Status(negated=True)),
        say("P Jo Berg", "BORN_ON", "T 1970"),
        date="2023-02-01",
    )
    text, (jo, acme, ann, *rest) = found.document.text, found.referents
    she, ek = ((text.index(word), text.index(word) + len(word)) for word in ("she", "Ek"))
    referents = replace(jo, mentions=((0, 7), she)), acme, replace(ann, mentions=(ek,)), *rest
    return replace(
        found,
        document=replace(found.document, title="Tidal deal"),
        referents=referents,
        attributions=(Attribution(text.index(VOW), text.index(VOW) + len(VOW), she, True, 0.9),),
        inflections=frozenset({("sold", "sell")}),
    )


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    sentence = "Åsa Öberg säljer klimatsmarta turbinerna i Umeå."
    swedish = doc("b", say("P Åsa Öberg", "sälja", "C turbiner", quote=sentence), language="sv")
    later = doc(
        "c",
        say("P Jo Berg", "WORKS_AT", "O Vell", start="2019"),
        say("P Jo Berg", "ski", "L Dorve"),
    )
    return Graph(write(tmp_path_factory.mktemp("search") / "g.db", interview(), swedish, later))


def marked(row):
    return [text for text, part in row.evidence.pieces() if part]


@pytest.mark.parametrize(
    ("words", "marks"),
    [
        ("sell", ["sold"]),
        ("Who sells the turbine", ["sold", "turbines"]),
        ("OBERG turbin", ["Öberg", "turbinerna"]),
        ("klimat*", ["klimatsmarta"]),
        ('"two turbines" Acme\'s', ["two turbines", "Acme"]),
        ("Berg repaying", ["repay"]),  # by the pronoun
        ("tidal Acme", ["Acme"]),  # by the headline
    ],
)
def test_words_are_found_in_any_form(graph, words, marks):
    (hit,) = graph.find(words)
    assert marked(hit) == marks


def test_a_hit_has_its_place_and_facts(graph):
    (hit,) = graph.find("never")
    assert interview().document.text[hit.start : hit.end] == hit.quote == DENIAL
    assert [graph.why(fact).fact.status.negated for fact in hit.facts] == [True]
    assert record(hit)["marks"] == [
        {"start": hit.start + 8, "end": hit.start + 13, "part": "match"}
    ]


def test_own_words_go_before_implied_ones(graph):
    quotes = [hit.quote for hit in graph.find("tidal Berg")]
    assert len(quotes) == 4 and quotes.index(DENIAL) < quotes.index(VOW)
    assert len(graph.find("Berg", limit=2)) == 2
    assert [hit.quote for hit in graph.find("Berg", entity="Ann Ek")] == [VOW]


def test_sentences_with_only_some_words_are_no_answer(graph):
    answer = graph.find("Acme bankruptcy")
    assert (answer, [near.quote for near in answer.why_empty.mentions]) == ([], [SALE])


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(st.sampled_from([*'"*(){}:^-+ \0\udcffİ', "NOT", "OR ", "NEAR(", "text:", "Jo"])))
def test_nothing_typed_is_syntax(graph, pieces):
    words = "".join(pieces)
    for row in (*graph.find(words), *graph.said("Jo Berg", words)):
        assert row.quote in interview().document.text or row.document != "a"


def test_too_many_words_are_refused(graph):
    with pytest.raises(KgbuildError, match="up to 32"):
        graph.find(" ".join(map(str, range(40))))


def test_facts_by_their_words(graph):
    assert [fact.relation for fact in graph.facts(words="berg sells")] == ["sell to"]
    assert [*graph.facts(words="own")] == []
    assert "1 fact is denied" in graph.why_no_facts(words="own").reason
    assert len([*graph.facts(words="Vell", all=True)]) == 2


@pytest.mark.parametrize("about", [None, "repaying", "Ann Ek", "Ek, Ann"])
def test_said(graph, about):
    (row,) = graph.said("Berg", about)
    assert (row.quote, row.date, row.speaker, row.direct) == (VOW, "2023-02-01", "Jo Berg", True)
    assert "she" in marked(row)


def test_said_says_why_it_has_nothing(graph):
    why = graph.said("Jo Berg", "turbines").why_empty
    assert "there are 1" in why.reason and [near.quote for near in why.mentions] == [VOW]
    assert "quotes Ann Ek" in graph.said("Ann Ek").why_empty.reason


def test_quotations_follow_corrections_and_parts(tmp_path):
    first = interview()
    twice = joined(replace(first.document, text=first.document.text * 2), [first, first])
    graph = Graph(write(tmp_path / "g.db", twice, doc("b", "P Jo Berg", "P Joanna Hill")))
    graph.split("Jo Berg", "a")
    speaker = next(e.id for e in graph.entities("Jo Berg") if e.documents == ("a",))
    graph.merge("Joanna Hill", speaker)
    assert [row.quote for row in graph.said("Joanna Hill")] == [VOW, VOW]


def test_timeline(graph):
    assert [(row.date, row.dated_by, row.fact.relation) for row in graph.timeline("Jo Berg")] == [
        ("1970", "fact", "BORN_ON"),
        ("2019", "fact", "WORKS_AT"),
        ("2021-05", "fact", "sell to"),
        ("2023-02-01", "document", "repay"),
        (None, None, "ski"),
    ]
    (row,) = record(graph.timeline("Jo Berg", about="turbine"))
    assert (row["date"], row["relation"]) == ("2021-05", "sell to")
    assert len(graph.timeline("Jo Berg", all=True)) == 6


@pytest.mark.parametrize(
    ("since", "count"), [("2019", 4), ("2020", 3), ("2023-02", 3), ("2023-02-02", 0)]
)
def test_since_goes_by_the_document_or_else_the_fact(graph, since, count):
    assert len([*graph.facts(since=since)]) == count


@pytest.mark.parametrize("since", ["yesterday", "2023-13", "23"])
def test_since_takes_only_a_date(graph, since):
    with pytest.raises(KgbuildError, match="is no date"):
        next(graph.facts(since=since))


def test_new_is_what_the_last_ingest_added(tmp_path):
    graph = Graph(tmp_path / "g.db")

    def ingest(name, *people):
        text = " ".join(f"{person} works at Norvik Marine." for person in people)
        graph.ingest(Document(name, text, "en"), workers=1)
        return sorted(fact.subject.name for fact in graph.facts(relation="WORKS_AT", new=True))

    assert ingest("a", "Maja Lindell") == ["Maja Lindell"]
    assert ingest("b", "Maja Lindell", "Emil Trask") == ["Emil Trask"]
    assert ingest("b", "Anna Holm", "Emil Trask") == ["Anna Holm"]
    graph.rebuild(workers=1, force=True)
    assert [fact.subject.name for fact in graph.facts(relation="WORKS_AT", new=True)] == [
        "Anna Holm"
    ]
    with StoreWriter(graph.path) as store:  # as an ingest that is then interrupted leaves it
        store.set_ingesting(True)
        store.add(doc("c", say("P Al Ros", "WORKS_AT", "O Vell")))
    assert ingest("d", "Peter Lund") == ["Al Ros", "Peter Lund"]
    assert ingest("d", "Peter Lund") == []


def test_a_deputy_does_not_hold_the_post(tmp_path):
    posts = [
        graphs.office("Jo Berg", "president", start="2010", end="2014", ended=True),
        graphs.office("Ann Ek", "vice president", start="2011"),
    ]
    graph = graphs.write(tmp_path / "g.db", news=posts)
    assert [row.name for row in graph.staff("Canada", role="President", at=2012)] == ["Jo Berg"]
    assert [row.name for row in graph.staff("Canada", role="vice-president")] == ["Ann Ek"]
    assert "--include-former" in graph.staff("Canada", role="president").why_empty.reason


def test_a_notebook_shows_tables_with_marked_quotes(graph):
    page = graph.said("Jo Berg")._repr_html_()
    assert "<mark>she</mark>" in page and "&lt;b&gt;" in page and "<b>" not in page
    facts = graph.facts(all=True, entity="Vell")
    assert "<td>(not) OWNS</td>" in facts._repr_html_()
    assert len([*facts]) == 2
    assert "No sentence has" in graph.find("<none>")._repr_html_()
