"""What every extractor must do, and what the ensemble adds. These run the shipped models."""

import shutil
from importlib.util import find_spec

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kgbuild.annotate.model_files import ENCODER, SHIPPED, TAGGER
from kgbuild.errors import KgbuildError
from kgbuild.pipeline import EXTRACTORS, Pipeline, Settings
from kgbuild.types.document import Document
from tests.statements import jobs, only, pipeline, said

each_extractor = pytest.mark.parametrize("extractor", EXTRACTORS)

PLAIN = [
    ("en", "Jo Berg works at Acme."),
    ("sv", "Jo Berg arbetar på Volvo."),
    ("de", "Jo Berg arbeitet bei Siemens."),
]
NOMINAL = [
    ("en", "Siemens engineer Jo Berg gave a talk."),
    ("sv", "Volvos ingenjör Anna Berg höll ett tal."),
    ("de", "Jonas Berg, Ingenieur bei Siemens, hielt eine Rede."),
]


def tuples(text, extractor, language="en", **options):
    extract = pipeline(Settings(extractor, **options)).extract
    return list(extract(Document("test", text, language), "lines"))


def shown(text, extractor):
    return [(t.arguments[0], t.predicate, *t.arguments[1:]) for t in tuples(text, extractor)]


@each_extractor
@pytest.mark.parametrize(("language", "text"), PLAIN + NOMINAL)
def test_finds_a_job(extractor, language, text):
    assert len(jobs(text, language, settings=Settings(extractor))) == 1


@each_extractor
def test_keeps_optional_arguments_and_copulas(extractor):
    assert shown("Jo Berg joined Acme in 2019.\nAnn Ek is a doctor.", extractor) == [
        ("Jo Berg", "joined", "Acme", "in 2019"),
        ("Ann Ek", "is", "a doctor"),
    ]


@each_extractor
def test_a_participle_before_its_noun_is_no_predicate(extractor):
    assert shown("Jo sold the broken boat.", extractor) == [("Jo", "sold", "the broken boat")]


@each_extractor
def test_a_line_does_not_depend_on_the_others(extractor):
    line = "Jo Berg, who left Beta in May, joined Acme."
    others = "The firm that Ann Ek founded after many years abroad makes and sells boats.\n" * 20
    together = [t for t in tuples(others + line, extractor) if t.line == 21]
    alone = tuples(line, extractor)
    assert [t.arguments for t in together] == [t.arguments for t in alone] != []
    assert [t.confidence for t in together] == pytest.approx(
        [t.confidence for t in alone], abs=2e-3
    )


@each_extractor
def test_reads_a_sentence_longer_than_the_taggers_window(extractor):
    found = shown("Jo bought a red boat, " * 30 + "and Ann Ek sold the old car.", extractor)
    assert ("Ann Ek", "sold", "the old car") in found


WORDS = "Jo Berg Acme who that is was sold said to in and , . ( ) 's the engineer - \" 2019"


@each_extractor
@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(st.sampled_from(WORDS.split()), max_size=16))
def test_any_words_give_well_formed_tuples(extractor, words):
    for found in tuples(" ".join(words), extractor):
        assert found.predicate
        assert found.arguments
        assert 0 <= found.confidence <= 1
    said(" ".join(words), settings=Settings(extractor))


def test_the_tagger_writes_a_relational_noun_in_the_predicate():
    found = shown("Jo Berg, the president of Acme, resigned.", "ssd-rl")
    assert ("Jo Berg", "is the president of", "Acme") in found


def test_the_tagger_ranks_a_relation_above_a_description_and_a_pronoun():
    relation, *others = tuples("Acme bought Beta.\nThe plant is old.\nShe bought it.", "ssd-rl")
    assert len(others) == 2
    assert all(0.5 < other.confidence < relation.confidence for other in others)


def test_the_ensemble_gives_each_fact_once_in_compact_form():
    assert shown("Jo Berg was born in Hull.", "ensemble") == [("Jo Berg", "was born in", "Hull")]
    assert shown("Acme wants to buy Beta.", "ensemble") == [("Acme", "wants to buy", "Beta")]


@pytest.mark.parametrize("clause", ["because the plant closed", "when the plant closed"])
def test_the_ensemble_takes_an_adverbial_clause_from_the_tagger(clause):
    assert ("Jo", "left", "Acme", clause) in shown(f"Jo left Acme {clause}.", "ensemble")


@pytest.mark.parametrize(("language", "text"), PLAIN + NOMINAL)
def test_the_ensemble_is_sure_of_plain_statements(language, text):
    assert min(t.confidence for t in tuples(text, "ensemble", language)) > 0.85


def test_the_default_names_both_witnesses():
    evidence = only(said("Jo Berg works at Acme."), "WORKS_AT").evidence
    assert evidence.extractors == ("generateie", "ssd-rl")


@pytest.mark.skipif(not find_spec("transformers"), reason="needs the train extra")
@pytest.mark.parametrize("extractor", ["ssd-rl", "ensemble"])
def test_verifying_lowers_what_the_sentence_does_not_entail(extractor):
    def denied(**options):
        found = tuples("It is not true that Jo Berg sold the boat.", extractor, **options)
        return sum(t.confidence for t in found if t.predicate == "sold")

    assert denied(verify=True) < denied() - 0.01
    swedish = "Jo Berg sålde båten."
    assert tuples(swedish, extractor, "sv", verify=True) == tuples(swedish, extractor, "sv")


def test_a_tagger_needs_its_own_encoder(tmp_path):
    model = shutil.copytree(SHIPPED, tmp_path / "model")
    document = Document("test", "Jo Berg works at Acme.", "en")
    with (model / ENCODER).open("ab") as file:
        file.write(b"\x32\x01x")  # a doc string: the same graph in another file
    with pytest.raises(KgbuildError, match="no tagger for its encoder"):
        Pipeline(Settings(model=model)).analyse(document)
    (model / TAGGER).unlink()
    with pytest.raises(KgbuildError, match="kgbuild train ssd-rl"):
        Pipeline(Settings(model=model)).analyse(document)
    assert Pipeline(Settings("generateie", model)).analyse(document).statements


def test_only_sentences_with_a_name_or_a_word_for_one_are_read(monkeypatch):
    own, read = Pipeline(Settings("generateie")), []
    extract = own._extractor
    monkeypatch.setattr(own, "_extractor", lambda trees: read.extend(trees) or extract(trees))
    text = "Maja Lindell works at Siemens. The rain stopped at last. She lives in Oslo."
    own.analyse(Document("test", text, "en"))
    assert [tree.nodes[0].text for tree in read] == ["Maja", "She"]
