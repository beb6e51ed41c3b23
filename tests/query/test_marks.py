import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kgbuild import Document, Evidence, Graph
from kgbuild.query.quotes import marks_of, occurrences, places_of


def shown(evidence):
    return "".join(f"[{text}]{part[0]}" if part else text for text, part in evidence.pieces())


def marked(quote, subject, predicate, target, arguments=(), **qualifiers):
    at = Evidence("a", 100, 100 + len(quote), quote, predicate, arguments, (), 1)
    places = [*occurrences(subject, quote)], [*occurrences(target, quote)]
    marks = marks_of(at, *places, qualifiers)
    return shown(Evidence("a", 100, at.end, quote, "", (), (), 1, marks=tuple(marks)))


def test_the_ends_the_predicate_and_the_qualifiers():
    quote = "She joined Acme as an engineer in May 2019."
    assert (
        marked(quote, "She", "joined", "Acme", role="engineer", start="2019-05", ended=True)
        == "[She]s [joined]p [Acme]o as an [engineer]q in May [2019]q."
    )


def test_a_predicate_in_two_places_or_on_two_lines():
    assert marked("Berg hat Acme gekauft.", "Berg", "hat gekauft", "Acme") == (
        "[Berg]s [hat]p [Acme]o [gekauft]p."
    )
    assert marked("Jo did not\njoin Acme.", "Jo", "did not join", "Acme") == (
        "[Jo]s [did]p [not]p\n[join]p [Acme]o."
    )


def test_an_implied_verb_is_not_taken_for_another():
    assert marked("Acme boss Jo is tall.", "Jo", "is", "Acme") == "[Acme]o boss [Jo]s is tall."


def test_of_two_mentions_the_one_in_the_tuple():
    quote = "Acme says Jo left for a post at Acme."
    assert marked(quote, "Jo", "left", "Acme", ("Jo", "for a post at Acme")).endswith("[Acme]o.")


def test_an_end_inside_the_other():
    assert marked("On China's long coast.", "China", "has", "China's long coast") == (
        "On [China]s's [long coast]o."
    )
    assert marked("Jo sold Jo's boat.", "Jo", "sold", "Jo's boat") == "[Jo]s [sold]p [Jo's boat]o."


def test_an_end_that_is_not_written_as_it_is_named():
    at = Evidence("a", 0, 24, "Attacken krävde en plan.", "krävde", ("Attacken", "en plan"), (), 1)
    assert (places_of("attack", at), places_of("boat", at)) == ([(0, 8)], [])


def test_only_whole_words():
    assert [*occurrences("Ek", "Ekberg, Ek and Bek")] == [(8, 10)]


WORDS = st.lists(st.sampled_from(["Jo", "is", "joined", "Acme", ",", "\n"]), max_size=9).map(
    " ".join
)


@settings(derandomize=True, deadline=None)
@given(WORDS, WORDS, WORDS, WORDS, WORDS)
def test_the_pieces_are_the_quote(quote, subject, predicate, target, role):
    text = marked(quote, subject, predicate, target, role=role)
    for sign in ("[", "]s", "]p", "]o", "]q"):
        text = text.replace(sign, "")
    assert text == quote


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    graph = Graph(tmp_path_factory.mktemp("marks") / "g.db")
    text = (
        "Tollgate Books had a good year. Pim Arkell founded Tollgate Books. She lives in Dorve."
        " Arkell was born in Penmarth. Sales rose."
    )
    others = "Emil Trask works at Halvex. Emil Trask does not work at Halvex."
    graph.ingest([Document("a", text, title="Books", date="2020"), Document("b", others)])
    return graph


def why(graph, relation):
    return graph.why(next(graph.facts(relation=relation)).id[:10])


def test_why_shows_a_pronoun_in_its_context(graph):
    (passage,) = why(graph, "LIVES_IN").passages
    assert shown(passage.evidence) == "[She]s [lives]p in [Dorve]o."
    assert passage.before.endswith("Pim Arkell founded Tollgate Books. ")
    assert passage.after == " Arkell was born in Penmarth."
    assert [(r.written, r.read_as, r.kind) for r in passage.resolved] == [
        ("She", "Pim Arkell", "reference")
    ]
    assert (passage.title, passage.evidence.source) == ("Books", "a, 2020")


def test_why_shows_an_alias_and_a_denial(graph):
    (resolved,) = why(graph, "BORN_IN").passages[0].resolved
    assert (resolved.written, resolved.read_as, resolved.kind) == ("Arkell", "Pim Arkell", "alias")
    assert why(graph, "FOUNDED").passages[0].resolved == ()
    (denial,) = why(graph, "WORKS_AT").disputed_by
    assert denial.status.negated
    assert "not" in "".join(text for text, part in denial.surest.pieces() if part)


def test_why_follows_corrections(tmp_path):
    graph = Graph(tmp_path / "g.db")
    graph.ingest_text("Emil Trask works at Halvex Group.", "a")
    graph.ingest_text("Odo Farrant works at Quillon Labs. Farrant lives in Dorve.", "b")
    merge = graph.merge("Halvex Group", "Quillon Labs")
    graph.rename("Odo Farrant", "Odo F. Farrant")
    (passage,) = graph.why(next(graph.facts(entity="Farrant", relation="WORKS_AT")).id).passages
    assert shown(passage.evidence) == "[Odo Farrant]s [works]p at [Quillon Labs]o."
    person, employer = passage.resolved
    assert (person.written, person.read_as) == ("Odo Farrant", "Odo F. Farrant")
    assert (employer.read_as, merge.id in employer.reason) == ("Halvex Group", True)
