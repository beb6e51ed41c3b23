"""The rules, on parses that are written by hand or frozen."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kgbuild.extract.generateie import generateie
from kgbuild.extract.triples import Clause
from kgbuild.extract.wording import worded_triples
from kgbuild.pipeline import Settings
from kgbuild.syntax.shaping import trees_of
from kgbuild.types.document import Document
from tests.extract.by_hand import annotation, parsed
from tests.statements import pipeline

RULES = Settings(extractor="generateie")


def triples(annotated):
    (tree,) = trees_of(annotated)
    return [row for found in generateie(tree) for row in worded_triples(Clause(tree, found))]


def test_entities_and_relations_grow():
    sentence = parsed(
        "Two two NUM 4 nummod | old old ADJ 4 amod | car car NOUN 4 compound"
        "| ferries ferry NOUN 7 nsubj | have have AUX 7 aux | not not PART 7 advmod"
        "| given give VERB 0 root | up up ADP 7 compound:prt | hope hope NOUN 7 obj"
    )
    assert triples(sentence) == [("Two old car ferries", "have not given up", "hope")]


def test_a_name_stays_whole_whatever_its_parse():
    sentence = parsed(
        "Jo Jo PROPN 2 nsubj | likes like VERB 0 root | Dunmore Dunmore PROPN 2 obj"
        "| and and CCONJ 5 cc | Pike Pike PROPN 3 conj",
        names=[(0, 1, "Person"), (2, 5, "Organization")],
    )
    assert triples(sentence) == [("Jo", "likes", "Dunmore and Pike")]


@pytest.mark.parametrize(
    "title",
    [
        "engineer engineer NOUN 3 nmod:desc | Jo Jo PROPN 4 nsubj",
        "engineer engineer NOUN 3 compound | Jo Jo PROPN 4 nsubj",
        "engineer engineer NOUN 4 nsubj | Jo Jo PROPN 2 appos",
        "engineer engineer NOUN 4 nsubj | Jo Jo PROPN 2 flat",
        "engineer engineer NOUN 4 nsubj | Jo Jo PROPN 4 nsubj",
    ],
)
def test_every_treebanks_title_reads_alike(title):
    sentence = parsed(
        f"Acme Acme PROPN 2 compound | {title} | spoke speak VERB 0 root",
        names=[(0, 1, "Organization"), (2, 3, "Person")],
    )
    assert triples(sentence) == [("Jo", "is", "Acme engineer")]


@pytest.mark.parametrize(
    ("language", "text", "triple"),
    [
        ("en", "Jo Berg was born in Hull.", ("Jo Berg", "was born in", "Hull")),
        ("en", "She sold the boat in May.", ("She", "sold the boat in", "May")),
        ("en", "Jo Berg, who lives in Hull, sang.", ("Jo Berg", "lives in", "Hull")),
        ("en", "This is the boat she bought.", ("she", "bought", "the boat")),
        ("en", "They sold a ferry built in Hull.", ("a ferry", "built in", "Hull")),
        ("en", "Jo Berg wants to buy a boat.", ("Jo Berg", "wants to buy", "a boat")),
        ("en", "They asked Jo Berg to buy a boat.", ("Jo Berg", "buy", "a boat")),
        ("en", "Jo Berg's boat sank.", ("Jo Berg", "has", "boat")),
        ("en", "He is proud of the boat.", ("He", "is proud of", "the boat")),
        ("sv", "Hon har inte tagit över båten.", ("Hon", "har inte tagit över", "båten")),
        ("de", "Sie weiß, dass er in Kiel gewohnt hat.", ("er", "hat gewohnt", "in Kiel")),
        ("de", "Acme führte ein Modell ein.", ("Acme", "führte", "ein Modell ein")),
        ("de", "Acme baute früher Boote.", ("Acme", "baute", "früher Boote")),
        ("en", "Jo said that Acme will grow.", ("Jo", "said", "that Acme will grow")),
    ],
)
def test_constructions(language, text, triple):
    found = pipeline(RULES, frozen=True).extract(Document("test", text, language), triples=True)
    assert triple in [(row.arguments[0], row.predicate, row.arguments[1]) for row in found]


VOCABULARY = [
    *[(word, word, "NOUN") for word in ("director", "firm", "colleague", "chef", "team", "year")],
    *[(word, word, "VERB") for word in ("work", "say", "join", "appoint", "leave", "include")],
    *[(word, word, "PRON") for word in ("she", "who", "its", "we", "som")],
    *[(word, word, "ADP") for word in ("at", "of", "as", "by")],
    *[(word, word, "PUNCT") for word in '(),"–'],
    *[(word, word, "PROPN") for word in ("Jo", "Acme", "Dr", "Acme-chef", "ex-Acme")],
    ("not", "not", "PART"), ("is", "be", "AUX"), ("and", "and", "CCONJ"), ("2019", "2019", "NUM"),
]  # fmt: skip
RELATIONS = (
    "nsubj nsubj:pass obj obl nmod nmod:poss appos conj cc case cop aux acl acl:relcl advcl xcomp"
    " ccomp parataxis compound flat amod advmod det mark punct dep"
)
TYPES = ("Person", "Organization", "Location", "Object", "Time")


@st.composite
def any_sentence(draw):
    size = draw(st.integers(1, 14))
    order = draw(st.permutations(range(size)))
    heads = {order[0]: -1} | {w: order[draw(st.integers(0, n))] for n, w in enumerate(order[1:])}
    features = st.sets(st.sampled_from(["Number=Plur", "VerbForm=Fin", "VerbForm=Inf"]))
    rows = [
        (
            *draw(st.sampled_from(VOCABULARY)),
            heads[index] + 1,
            draw(st.sampled_from(RELATIONS.split())) if heads[index] >= 0 else "root",
            *draw(features),
        )
        for index in range(size)
    ]
    cuts = sorted(draw(st.sets(st.integers(0, size))))
    spans = zip(cuts[::2], cuts[1::2], strict=False)
    names = [(first, stop, draw(st.sampled_from(TYPES))) for first, stop in spans]
    return annotation(rows, names, draw(st.sampled_from(["en", "en", "sv"])))


@settings(derandomize=True, deadline=None, max_examples=400)
@given(any_sentence())
def test_any_parse_stays_a_tree_and_gives_sound_statements(sentence):
    (tree,) = trees_of(sentence)
    (root,) = [node for node in tree.nodes if node.parent is None]
    assert root.subtree() == tree.nodes
    assert all(all(row) for row in triples(sentence))
    findings = pipeline(RULES).normalizer(sentence).findings(pipeline().head)
    assert all(referent.name for referent in findings.referents)
    for statement in findings.statements:
        assert statement.subject != statement.object
        assert 0 <= statement.evidence.confidence <= 1


def test_a_listed_owner_is_not_hung_beneath_itself():
    sentence = parsed(
        "We we PRON 2 nsubj | saw see VERB 0 root | Jo Jo PROPN 2 obj | 's 's PART 3 case"
        "| and and CCONJ 6 cc | Ann Ann PROPN 3 conj | 's 's PART 6 case",
        [(2, 3, "Location"), (5, 6, "Person")],
    )
    (tree,) = trees_of(sentence)
    assert tree.nodes[1].subtree() == tree.nodes


@pytest.mark.parametrize(
    ("text", "count"), [("Jo Berg (SPD) sprach.", 1), ("Jo Berg (Siemens) sprach.", 0)]
)
def test_a_party_in_brackets_has_members(text, count):
    (tree,) = trees_of(pipeline(RULES, frozen=True).annotate(Document("test", text, "de")))
    assert sum(found.predicate.head.is_implied for found in generateie(tree)) == count
