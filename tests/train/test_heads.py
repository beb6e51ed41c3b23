"""Labels go from an answer to a file, and from there to heads that the pipeline can use."""

import json
import shutil

import pytest
from click.testing import CliRunner

from kgbuild.annotate import model_files
from kgbuild.cli import main
from kgbuild.normalize.relations.head import RELATIONS
from kgbuild.pipeline import Settings
from kgbuild.schema import load_schema
from kgbuild.train.relations.labels import LABELS, read_labels
from tests.statements import said
from tools import labelling
from tools.label_answers import ENDS, Article

ANSWER = """
## 1
1> Norway's Prime Minister Tilda Verhoek met Acme Foods chief Jo Berg.
2> She praised him.
3> Finance Minister Ann Ek resigned.
P Tilda Verhoek; Jo Berg; Ann Ek
O Acme Foods
L Norway
1|Verhoek|HOLDS_OFFICE|Norway|role=Prime Minister
1|Berg|STUDIED_AT|Acme
3|Ek|HOLDS_OFFICE|^Norway|ends|role=Finance Minister
"""


@pytest.fixture
def labels(tmp_path):
    result = CliRunner().invoke(labelling.main, ["written", "en"], ANSWER)
    (path := tmp_path / "labels.jsonl").write_text(result.output * 8, encoding="utf-8")
    return path


def test_an_answer_becomes_offsets(labels):
    text = next(read_labels(labels, None))
    stated, _, implied = text.facts
    assert text.text[slice(*stated.subject.span)] == "Tilda Verhoek"
    assert text.text[slice(*stated.qualifiers["role"])] == "Prime Minister"
    assert (implied.object.span, implied.flags) == (None, {"ends"})
    assert text.names_of(implied.object.thing) == ["Norway"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("1|Berg|WORKS_AT|Beta", "not in sentence 1"),
        ("1|Acme|WORKS_AT|Berg", "must be of type P"),
        ("1|Berg|LIKES|Acme", "no such relation"),
        ("2|Berg|WORKS_AT|Acme", "no sentence number"),
    ],
)
def test_a_line_that_does_not_fit_the_text_is_named(line, message):
    (mistake,) = Article(["Jo Berg joined Acme."]).read(["P Jo Berg", "O Acme", line])
    assert line in mistake
    assert message in mistake


def test_the_guide_the_head_and_the_schema_have_the_same_relations():
    assert set(ENDS) == set(RELATIONS) == load_schema().relations.keys() - {"IS_A"}


def test_labels_of_public_corpora_hold_none_of_their_text():
    for file in LABELS.glob("??.jsonl"):
        records = [*map(json.loads, file.read_text(encoding="utf-8").splitlines())]
        assert records
        assert not any("text" in record for record in records)


def test_the_command_trains_heads_that_follow_their_labels(labels, tmp_path):
    pytest.importorskip("torch")
    out = tmp_path / "model"
    arguments = ["train", "relations", "--labels", labels, "--out", out, "--epochs", "60"]
    result = CliRunner().invoke(main, [*map(str, arguments), "--members", "1"])
    assert result.exit_code == 0, result.output
    text = next(read_labels(labels, None)).text
    triples = {statement.triple for statement in said(text, settings=Settings(model=out))}
    assert ("Jo Berg", "STUDIED_AT", "Acme Foods") in triples
    assert ("Jo Berg", "WORKS_AT", "Acme Foods") not in triples


def test_labels_without_a_sentence_are_refused(tmp_path):
    pytest.importorskip("torch")
    (empty := tmp_path / "empty.jsonl").touch()
    arguments = ["train", "relations", "--labels", str(empty), "--out", str(tmp_path / "model")]
    assert "no sentence to learn from" in CliRunner().invoke(main, arguments).stderr


def test_a_model_folder_without_heads_uses_the_shipped_relation_head(tmp_path):
    heads = shutil.ignore_patterns(model_files.NAMES, model_files.PAIRS, model_files.DETAILS)
    shutil.copytree(model_files.SHIPPED, tmp_path / "old", ignore=heads)
    (job,) = said("Jo Berg works at Acme Foods.", settings=Settings(model=tmp_path / "old"))
    assert job.triple == ("Jo Berg", "WORKS_AT", "Acme Foods")
