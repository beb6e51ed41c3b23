"""Kinds of input that break other extractors and graph builders, from text to graph."""

from itertools import permutations

import pytest

from kgbuild import Graph
from kgbuild.types.document import Document
from tests.statements import asserted, only, pipeline, said


def triples(text):
    return [statement.triple for statement in said(text)]


def sentences(text):
    return pipeline().annotate(Document("test", text)).sentences


@pytest.fixture
def build(tmp_path):
    """Each text is a run of its own, in a new graph."""
    paths = (tmp_path / f"{number}.db" for number in range(100))

    def build(*texts):
        graph = Graph(next(paths))
        for text in texts:
            graph.ingest([Document(text, text)])
        return graph

    return build


def named(graph, word):
    return sorted(entity.name for entity in graph.entities() if word in entity.name)


def colleagues(graph, name):
    return [row["colleague"] for row in graph.colleagues(name)]


def test_negation_is_kept():
    text = "Tarn Mills criticized Ansel Rook because Ilsa Brenmark did not sign the lease."
    assert asserted(text) == {("Tarn Mills", "criticize", "Ansel Rook")}
    assert only(said(text), "sign").status.negated


def test_contrast_is_no_negation():
    statements = said("Odo Farrant left Quillon Labs, but Mira Teshk joined Quillon Labs.")
    assert [(s.subject, s.status.asserted) for s in statements] == [
        ("Odo Farrant", True),
        ("Mira Teshk", True),
    ]


def test_coordinated_objects_split():
    assert sorted(triples("Halvex Group acquired both Norrow Freight and Pellam Foods.")) == [
        ("Halvex Group", "ACQUIRED", "Norrow Freight"),
        ("Halvex Group", "ACQUIRED", "Pellam Foods"),
    ]
    assert triples("Ilsa Brenmark works for Dunmore & Pike.") == [
        ("Ilsa Brenmark", "WORKS_AT", "Dunmore & Pike")
    ]


def test_coordinated_verbs_share_their_object():
    found = triples("Petra Oskarn designed and built the Velden Bridge.")
    assert [target for *_, target in found] == ["Velden Bridge"] * 2


def test_auxiliaries_stay_with_their_verb():
    statements = said("Brandell Ltd has moved to Eskby and is being audited by Thale Partners.")
    assert [(*s.triple, s.evidence.predicate) for s in statements] == [
        ("Brandell Ltd", "move to", "Eskby", "has moved"),
        ("Thale Partners", "audit", "Brandell Ltd", "is being audited"),
    ]


def test_an_auxiliary_is_no_predicate():
    text = "Joren Maltby has been advising Sarn Robotics."
    assert triples(text) == [("Joren Maltby", "ADVISES", "Sarn Robotics")]


def test_copula():
    assert asserted("Wenna Drozt is a hydrologist.") == {("Wenna Drozt", "IS_A", "hydrologist")}


def test_no_truncated_copies():
    text = "Calder Imrie was raised in Vostmark."
    assert triples(text) == [("Calder Imrie", "LIVES_IN", "Vostmark")]


def test_a_time_adjunct_is_a_qualifier():
    (statement,) = said("Nessa Korvath was in Dunhallow on 4 March 2019.")
    assert statement.triple == ("Nessa Korvath", "be in", "Dunhallow")
    assert statement.qualifiers == {"time": "2019-03-04"}


def test_capitals():
    text = "BRELLIN SHIPPING OWNS THE KESTWICK TERMINAL."
    (statement,) = said(text)
    assert statement.triple == ("BRELLIN SHIPPING", "OWNS", "KESTWICK TERMINAL")
    assert statement.evidence.quote == text


def test_coordinated_prepositions():
    text = "Ferries to and from Ulvern carry timber. Ansel Rook thanked Ilsa Brenmark."
    assert ("Ansel Rook", "thank", "Ilsa Brenmark") in asserted(text)


def test_abbreviations():
    text = "Prof. T. R. Vandrell joined Oskin Bros. Ltd. in Sept. 2014. She lives in St. Averne."
    assert len(sentences(text)) == 2
    assert asserted(text) == {
        ("T. R. Vandrell", "WORKS_AT", "Oskin Bros. Ltd."),
        ("T. R. Vandrell", "LIVES_IN", "St. Averne"),
    }


def test_a_capitalised_object_ends_no_sentence():
    text = "Tovin phones Elsbet each morning."
    assert len(sentences(text)) == 1
    assert triples(text) == [("Tovin", "phone", "Elsbet")]


def test_offsets_survive_markers_and_emoji():
    text = (
        "\U0001f6a2 Notes\r\n\r\n1) Åsa Lindqvar founded Merrow AB.\r\n"
        "2) Merrow AB hired Kip Sandor.\r\n"
    )
    statements = said(text)
    assert [s.relation for s in statements] == ["FOUNDED", "WORKS_AT"]
    assert all(text[s.evidence.start : s.evidence.end] == s.evidence.quote for s in statements)


def test_the_tail_of_a_long_document_is_read():
    filler = "Unremarkable counterrevolutionaries misunderstood internationalization.\n\n"
    last = "Yara Pendrick founded Loxley Glass."
    text = filler * (1_100_000 // len(filler) + 1) + last
    evidence = only(said(text), "FOUNDED").evidence
    assert (evidence.start, evidence.end) == (len(text) - len(last), len(text))


def test_a_sentence_longer_than_the_window_is_read():
    text = "the rain fell and the wind blew and " * 40 + "Yara Pendrick founded Loxley Glass."
    assert [(s, o) for s, _, o in triples(text)] == [("Yara Pendrick", "Loxley Glass")]


def test_a_possessive_stays_a_possessive():
    found = triples("Dara Velmont sold her old vineyard.")
    assert found == [("Dara Velmont", "sell", "Dara Velmont's old vineyard")]


def test_an_aside_is_no_antecedent():
    text = (
        "Edda Marrowby (Edda Louise Marrowby; born 1961 in Tessel) is a sculptor. "
        "She founded Kiln House."
    )
    statements = said(text)
    founding = only(statements, "FOUNDED")
    assert (founding.subject, founding.object) == ("Edda Louise Marrowby", "Kiln House")
    assert founding.subject == only(statements, "IS_A").subject
    assert not any(set("()") & set(s.subject + s.object) for s in statements)


def test_an_object_pronoun_is_not_its_own_subject():
    found = triples("Tarn Mills bought two barges. Tarn Mills repainted them.")
    assert found[0] == ("Tarn Mills", "buy", "two barges")
    assert found[1:] in ([], [("Tarn Mills", "repaint", "two barges")])


def test_name_variants_merge_in_either_order(build):
    texts = (
        "Dr. Imogen Tarrask works at Belmora Inc. Tarrask lives in Corrin.",
        "Hugo Lessard works at Belmora.",
    )
    graph, other = build(*texts), build(*reversed(texts))
    assert (named(graph, "Tarrask"), named(graph, "Belmora")) == (
        ["Imogen Tarrask"],
        ["Belmora Inc."],
    )
    assert colleagues(graph, "Imogen Tarrask") == ["Hugo Lessard"]
    assert list(graph.facts()) == list(other.facts())


def test_namesakes_stay_apart(build):
    graph = build(
        "Alun Prewitt, born in 1902, was a painter. He died in 1960.",
        "Alun Prewitt, born in 1988, plays for Harnby Rovers.",
    )
    assert named(graph, "Prewitt") == ["Alun Prewitt"] * 2


def test_merges_do_not_chain_through_a_surname(build):
    texts = (
        "Rosa Quenby runs Alder Press.",
        "Quenby visited Tolmouth.",
        "Martin Quenby teaches at Fenn College.",
    )
    for order in permutations(texts):
        assert {"Martin Quenby", "Rosa Quenby"} <= set(named(build(*order), "Quenby"))


def test_one_name_with_two_types_is_one_entity(build):
    graph = build("Zelmara hired Otto Brisk.", "Lena Ault works at Zelmara.")
    assert named(graph, "Zelmara") == ["Zelmara"]
    assert colleagues(graph, "Otto Brisk") == ["Lena Ault"]


def test_two_periods_stay_two(build):
    graph = build(
        "Runa Halberg chaired Voss Trust from 2001 to 2004. "
        "Runa Halberg chaired Voss Trust from 2015 to 2018."
    )
    periods = sorted((fact.qualifiers["start"], fact.qualifiers["end"]) for fact in graph.facts())
    assert periods == [("2001", "2004"), ("2015", "2018")]
