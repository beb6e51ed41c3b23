"""In a language without word lists, only a bare statement is asserted."""

import pytest

from kgbuild.pipeline import Pipeline
from kgbuild.read import read_documents
from kgbuild.types.graph import Status
from tests.french import conllu

FINITE = "Mood=Ind|Tense=Pres|VerbForm=Fin"
UNCHECKED = Status(modality="unchecked")


@pytest.fixture
def statuses(tmp_path):
    def statuses(*others, features=FINITE, head="0 root", language="da"):
        """Of "Holm køber Acme", with more words after it."""
        rows = ["Holm Holm PROPN _ 2 nsubj B-PER", f"køber købe VERB {features} {head} O"]
        rows += ["Acme Acme PROPN _ 2 obj B-ORG", *(f"{row} O" for row in others)]
        path = tmp_path / "a.conllu"
        path.write_text(f"# lang = {language}\n" + conllu("\n".join(rows)), encoding="utf-8")
        (document,) = read_documents(path, "a")
        return [s.status for s in Pipeline().analyse(document).statements if s.relation == "købe"]

    return statuses


def test_a_bare_statement_is_asserted(statuses):
    assert statuses() == [Status()]
    assert statuses(f"har have AUX {FINITE} 2 aux", features="VerbForm=Part") == [Status()]


def test_negation_is_known_by_a_list_or_by_its_features(statuses):
    assert statuses("ikke ikke ADV _ 2 advmod") == [Status(negated=True)]
    assert statuses("nem nem ADV Polarity=Neg 2 advmod", language="hu") == [Status(negated=True)]
    assert statuses(features=f"{FINITE}|Polarity=Neg", language="tr") == [Status(negated=True)]


@pytest.mark.parametrize(
    "word",
    [
        "ikke ikke ADV _ 2 advmod",
        "ikke ikke PART _ 3 advmod",
        "ingen ingen DET _ 3 det",
        "kan kunne AUX _ 2 aux",
        "hvis hvis SCONJ _ 2 mark",
        "eller eller CCONJ _ 3 cc",
    ],
)
def test_an_unknown_word_leaves_the_clause_unchecked(statuses, word):
    assert statuses(word, language="fo") == [UNCHECKED]


def test_a_clause_under_an_unknown_verb_is_unchecked(statuses):
    assert statuses(f"benægter benægte VERB {FINITE} 0 root", head="4 ccomp") == [UNCHECKED]


def test_moods_and_questions(statuses):
    assert statuses(features="Mood=Cnd|VerbForm=Fin") == [Status(modality="conditional")]
    assert statuses("? ? PUNCT _ 2 punct") == [Status(modality="question")]
