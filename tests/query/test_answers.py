from dataclasses import replace
from itertools import pairwise

import networkx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kgbuild import Graph, KgbuildError, Status
from kgbuild.query.questions import shortest
from kgbuild.query.quotes import marked
from kgbuild.types.graph import Mark
from tests.backends.graphs import job, said, write
from tests.findings import doc, say
from tests.findings import write as write_findings

CHAIN = [f"{name} Link" for name in ("Ada", "Bea", "Cai", "Dan", "Eva", "Fia", "Gus")]


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    news = [
        job("Jo Berg", role="engineer", start="2015"),
        job("Ann Ek"),
        said("Jo Berg", "meet", "Acme"),
        said("Jo Berg", "BORN_IN", ("Umeå", "Location")),
        said("Jo Berg", "FOUNDED", "Norrow", Status(modality="possible")),
        job("Sol Alone", "Solitek"),
        job("Uma Unsure", "Solitek", confidence=0.3),
        job("Ned Negated", "Nobody Ltd", status=Status(negated=True)),
        job("May Maybe", "Nobody Ltd", status=Status(modality="reported")),
        job("Fay Future", "Nobody Ltd", future=True),
        job("Bo Banker", ("a bank", "Concept")),
        job("Lev Left", "Oldco", ended=True),
        job("Gil Gone", "Oldco", ended=True),
        job("Ea Early", "Eraco", start="1990", end="1995", ended=True),
        job("La Late", "Eraco", start="2000"),
        said("Pim Poet", "LIVES_IN", ("Dorve", "Location")),
    ]
    chain = [said(a, "meet", (b, "Person")) for a, b in pairwise(CHAIN)]
    path = tmp_path_factory.mktemp("answers") / "g.db"
    return write(path, **{"news/a": news, "news/b": [job("Ann Ek")], "old/b": chain})


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda graph: graph.staff("Acme", at="20"), "a year such as"),
        (lambda graph: graph.staff("Acme", neo4j=True), "Neo4j.from_environment"),
        (lambda graph: graph.query("RETURN $today", {"today": "2020-13-45"}), "a date such as"),
        (lambda graph: graph.sparql("ASK { ?s ?p $x }", {"x": None}), "not None"),
    ],
)
def test_a_bad_argument_is_explained(graph, ask, message):
    with pytest.raises(KgbuildError, match=message):
        ask(graph)


def test_records_are_read_by_name_or_by_key(graph):
    (row,) = graph.colleagues("jo berg")
    assert row.colleague == row["colleague"] == dict(row)["colleague"] == "Ann Ek"
    assert (row.own[0].role, row["own"][0]["start"]) == ("engineer", "2015")
    with pytest.raises(KeyError):
        row["keys"]


def test_staff(graph):
    answer = graph.staff("acme")
    assert [(row.name, row.role, row.current) for row in answer] == [
        ("Ann Ek", None, True),
        ("Jo Berg", "engineer", True),
    ]
    assert (answer.about.name, answer.why_empty) == ("Acme", None)
    assert [row.current for row in graph.staff("Oldco", include_former=True)] == [False, False]
    assert len(graph.staff("Solitek", min_confidence=0.2)) == 2


def test_about_puts_jobs_first_and_claims_last(graph):
    relations = [fact.relation for fact in graph.about("Jo Berg")]
    assert relations == ["WORKS_AT", "BORN_IN", "meet", "FOUNDED"]


def test_a_path_of_any_length_and_direction(graph):
    steps = graph.path_between(CHAIN[-1], CHAIN[0])
    assert [step.target.name for step in steps] == CHAIN[-2::-1]
    assert [step.fact.subject for step in steps] == [step.target for step in steps]
    (step,) = graph.path_between("Jo Berg", "Acme")
    assert step.fact.relation == "WORKS_AT"
    assert len(graph.path_between("Bo Banker", "a bank")) == 1
    with pytest.raises(KgbuildError, match="needs two"):
        graph.path_between("Jo Berg", "jo berg")


@settings(derandomize=True, deadline=None)
@given(st.lists(st.tuples(*[st.sampled_from("abcdefghz")] * 2), max_size=14))
def test_a_route_is_a_shortest_one(edges):
    def neighbours(ids):
        both = [(a, b, str(n)) for n, pair in enumerate(edges) for a, b in (pair, pair[::-1])]
        rest = {"relation": "meet", "confidence": 0.9}
        return [{"entity": a, "neighbour": b, "fact": n} | rest for a, b, n in both if a in ids]

    network = networkx.Graph([*edges, "aa", "zz"])
    route = shortest("a", "z", neighbours, 20)
    assert len(route) == networkx.shortest_path_length(network, "a").get("z", 0)
    here = "a"
    for number in route:
        (here,) = set(edges[int(number)]) - {here}
    assert here == ("z" if route else "a")


@pytest.mark.parametrize(
    ("question", "arguments", "reason", "near"),
    [
        ("colleagues", ["Pim Poet"], "No job is known", 0),
        ("colleagues", ["Ned Negated"], "1 fact is denied", 1),
        ("colleagues", ["May Maybe"], "only rumoured", 1),
        ("colleagues", ["Uma Unsure"], "below the confidence 0.5", 1),
        ("colleagues", ["Fay Future"], "still to come", 1),
        ("colleagues", ["Bo Banker"], "at no named organization", 1),
        (
            "colleagues",
            ["Sol Alone"],
            "Nobody else is known to work at Solitek: 1 fact is below",
            2,
        ),
        ("colleagues", ["Lev Left"], "only former jobs. 1 person may have overlapped", 1),
        ("colleagues", ["La Late"], "dates rule out", 2),
        ("colleagues", ["Jo Berg", 2001], "no known job then", 1),
        ("staff", ["Oldco"], "Only former staff of Oldco are known: 2 people", 2),
        ("staff", ["Nobody Ltd"], "denied", 3),
        ("staff", ["Norrow"], "Nobody is known to work at Norrow.", 0),
        ("about", ["Uma Unsure"], "the surest at 0.3", 1),
        ("path_between", ["Jo Berg", "Norrow"], "No asserted, sure fact", 1),
        ("path_between", ["Jo Berg", "Bo Banker"], "No such fact links Bo Banker", 0),
        ("path_between", [CHAIN[0], CHAIN[-1], 5], "up to 5 facts", 0),
    ],
)
def test_an_empty_answer_says_why(graph, question, arguments, reason, near):
    answer = getattr(graph, question)(*arguments)
    assert answer == []
    why = answer.why_empty
    assert reason in why.reason
    assert len(why.facts) == near
    quotes = [fact.surest for fact in why.facts] + why.mentions
    assert any(arguments[0] in evidence.quote and evidence.marks for evidence in quotes)


@pytest.mark.parametrize(
    ("filters", "count"),
    [
        ({"entity": "acme"}, 3),
        ({"entity": "acme", "relation": "works at"}, 2),
        ({"relation": "Meet", "document": "news"}, 1),
        ({"document": "a.txt", "entity": "Solitek"}, 1),
        ({"document": "news/a.txt", "entity": "Solitek", "min_confidence": 0.3}, 2),
        ({"document": "old/"}, 6),
    ],
)
def test_filters(graph, filters, count):
    assert len([*graph.facts(**filters)]) == count


def test_a_document_gives_its_own_quotes(graph):
    (fact,) = graph.facts(document=graph.path.parent / "news" / "b.txt")
    assert [evidence.document for evidence in fact.evidence] == ["news/b.txt"]


@pytest.mark.parametrize(
    ("document", "message"),
    [("b.txt", "news/b.txt or old/b.txt"), ("c.txt", "no document"), ("\udcff", "no document")],
)
def test_a_document_is_never_guessed(graph, document, message):
    with pytest.raises(KgbuildError, match=message):
        [*graph.facts(document=document)]


@pytest.mark.parametrize(
    ("filters", "reason"),
    [
        ({"entity": "Ned Negated"}, "1 fact is denied; --all"),
        ({"entity": "Uma Unsure"}, "below the confidence"),
        ({"relation": "work at"}, "There are: WORKS_AT"),
    ],
)
def test_why_no_facts(graph, filters, reason):
    assert [*graph.facts(**filters)] == []
    assert reason in graph.why_no_facts(**filters).reason


def test_a_fact_is_found_by_the_start_of_its_id(tmp_path):
    periods = [job("Jo Berg", start=f"{y}", end=f"{y + 1}", ended=True) for y in (2001, 2011)]
    graph = write(tmp_path / "g.db", a=[*periods, job("Ann Ek")])
    first, second = (fact.id for fact in graph.facts(entity="Jo Berg"))
    assert graph.why(first[:12].upper()).fact.id == first
    assert graph.why(f"{first[:12]}-2").fact.id == second
    for text, message in [(first[:6], "several"), ("", "no fact"), ("%", "no fact")]:
        with pytest.raises(KgbuildError, match=message):
            graph.why(text)
    with pytest.raises(KgbuildError, match="an entity's id"):
        graph.why(graph.entity("Jo Berg").id)
    assert graph.confirm(second).id == graph.why(second).confirmed_by
    rejection = graph.reject(first[:12])
    with pytest.raises(KgbuildError, match=f"rejected; `kgbuild undo {rejection.id}`"):
        graph.why(first)


def test_words_are_found_in_their_sentences(tmp_path):
    text = "Big News\n\nHe said it. Then Dr. ÅSA ek came, to run. It rained."
    path = write_findings(tmp_path / "g.db", doc("a", say("P Jo", "meet", "P Bo", quote=text)))
    (found,) = Graph(path).mentions("åsa Ek")
    assert found.quote == text[found.start : found.end] == "Then Dr. ÅSA ek came, to run."
    assert ("ÅSA ek", "match") in found.pieces()
    assert Graph(path).mentions("%") == Graph(path).mentions("Åsa E") == []


def test_with_no_path_a_shared_sentence_is_shown(tmp_path):
    graph = Graph(tmp_path / "g.db")
    graph.ingest_text("Pim Arkell slept. Pim Arkell slept while Emil Trask snored.")
    (found,) = graph.path_between("Pim Arkell", "Emil Trask").why_empty.mentions
    assert [text for text, part in found.pieces() if part] == ["Pim Arkell", "Emil Trask"]


def test_data_frames(graph):
    frame = graph.to_pandas(entity="Acme", relation="WORKS_AT")
    assert frame.subject.tolist() == ["Ann Ek", "Jo Berg"]
    assert (frame.sources.tolist(), frame.ended.tolist()) == ([2, 1], [False, False])
    assert graph.colleagues("Ann Ek").to_pandas().loc[0, "role"] == "engineer"
    assert graph.path_between("Ann Ek", "Umeå").to_pandas().step.tolist() == [1, 2, 3]
    empty = graph.staff("Norrow").to_pandas()
    assert (len(empty), [*empty.columns]) == (0, [*graph.staff("Acme").to_pandas().columns])


def test_facts_takes_several_relations(tmp_path):
    stated = [job("Jo Berg"), said("Al Ek", "OWNS", "Acme"), said("Jo Berg", "FOUNDED", "Acme")]
    graph = write(tmp_path / "g.db", a=[*stated, job("Al Ek")])
    expected = [fact for fact in graph.facts() if fact.relation != "FOUNDED"]
    assert [*graph.facts(relation=["works at", "OWNS", "WORKS_AT"])] == expected
    assert [*graph.facts(relation=[])] == []
    for bad in ({"relation": [1]}, {"relation": 1}, {"entity": ["Acme"]}, {"document": ["a.txt"]}):
        with pytest.raises(KgbuildError, match="take"):
            next(graph.facts(**bad))


def test_a_statements_own_marks_are_kept_and_follow_the_facts_ends(tmp_path):
    met = [said("Jo Berg", "MET", ("Al Ek", "Person")), said("Al Ek", "MET", ("Jo Berg", "Person"))]
    with write(tmp_path / "g.db", a=met).open() as store:
        (fact,) = store.facts()
        own = [replace(e, marks=(Mark(e.start, e.start + 2, "subject"),)) for e in fact.evidence]
        (found,) = marked(store, [replace(fact, evidence=tuple(own))])
    assert dict(next(evidence.pieces()) for evidence in found.evidence) == {
        fact.subject.name[:2]: "subject",
        fact.object.name[:2]: "object",
    }
