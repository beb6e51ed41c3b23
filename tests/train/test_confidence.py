import csv
import gzip
import json

import pytest
from click.testing import CliRunner

from benchmarks import sample
from kgbuild import Document, Graph
from kgbuild.cli import main
from kgbuild.pipeline import Pipeline, Settings
from kgbuild.train import confidence

TEXT = "Maja Lindell thanked Tom Aske. Eva Ek criticised Per Holm."


def test_the_fit_follows_the_labels(tmp_path, monkeypatch):
    """All that thanks is labelled wrong, and all else right."""
    pipeline, drafts = Pipeline(), []
    pipeline.confidence = drafts.append
    pipeline.analyse(Document("news", TEXT, "en"))
    (tmp_path / "text").mkdir()
    with gzip.open(tmp_path / "text/news.jsonl.gz", "wt") as file:
        file.writelines(json.dumps({"id": str(n), "text": TEXT}) + "\n" for n in range(40))
    rows = [
        f"text/news.jsonl#{n}\ten\t{confidence.key_of(draft)}\t{int(draft.relation != 'thank')}\n"
        for n in range(40)
        for draft in drafts
    ]
    lapsed = "text/news.jsonl#0\ten\t0 13 21 0\t1\n"
    header = "document\tlanguage\tstatement\tright\n"
    (tmp_path / "labels.tsv").write_text("".join([header, *rows, lapsed]))
    (tmp_path / "clear.yaml").write_text("en: [Ida Marlin is a dentist.]")
    monkeypatch.setattr(confidence, "LABELS", tmp_path / "labels.tsv")
    (tmp_path / "texts.jsonl").touch()
    monkeypatch.setattr(confidence, "TEXTS", tmp_path / "texts.jsonl")
    monkeypatch.setattr(confidence, "_CLEAR", tmp_path / "clear.yaml")

    options = ["--data", str(tmp_path), "--out", str(tmp_path / "model")]
    result = CliRunner().invoke(main, ["train", "confidence", *options])
    assert "81 labels" in result.output

    refitted = Pipeline()
    refitted.confidence = Pipeline(Settings(model=tmp_path / "model")).confidence
    statements = refitted.analyse(Document("news", TEXT, "en")).statements
    assert [statement.relation for statement in statements] == ["criticize"]


def test_a_relation_is_found_by_any_wording_of_its_group(tmp_path):
    graph = Graph(tmp_path / "graph.db")
    graph.ingest(Document("news", TEXT, "en"), workers=1)
    assert [fact.relation for fact in graph.facts(relation="criticise")] == ["criticize"]


@pytest.mark.parametrize(
    ("verdicts", "told"),
    [(["right", "False"], "right and meaningful  0.500 of 2"), (["right", ""], "rows 2")],
)
def test_a_judging_sheet_hides_the_confidence_and_is_scored(tmp_path, verdicts, told):
    texts, sheet = tmp_path / "news.txt", tmp_path / "sheet.csv"
    texts.write_text(TEXT)
    CliRunner().invoke(sample.main, ["write", str(texts), str(sheet)], catch_exceptions=False)
    rows = list(csv.DictReader(sheet.read_text(encoding="utf-8").splitlines()))
    assert "confidence" not in rows[0] and all(row["quote"] in TEXT for row in rows)
    with sheet.open("w", newline="") as file:
        judged = zip((row["number"] for row in rows), verdicts, strict=True)
        csv.writer(file).writerows([("number", "verdict"), *judged])
    assert told in CliRunner().invoke(sample.main, ["score", str(sheet)]).output
