"""The frozen parses that tests of rules read."""

import pytest

from kgbuild.types.document import Document
from tests.parses import FrozenPipeline, from_rows, to_rows
from tests.statements import jobs, pipeline

TEXT = "Jo Berg smiled. She works at Acme AB."


def test_a_parse_is_read_back_with_its_names_and_antecedents():
    document = Document("test", TEXT, "en")
    rows = to_rows(pipeline().annotate(document))
    assert "Name=Person,2," in rows
    assert "Antecedents=" in rows
    assert to_rows(from_rows(rows, document)) == rows


def test_a_frozen_text_needs_no_annotator(monkeypatch):
    monkeypatch.setattr(pipeline(None, frozen=True), "_annotator", None)
    assert jobs(TEXT, frozen=True) == {("Jo Berg", "Acme AB")}


def test_a_missing_parse_names_the_tool(monkeypatch):
    monkeypatch.setattr(FrozenPipeline, "adds_missing", False)
    with pytest.raises(AssertionError, match="freeze_parses"):
        FrozenPipeline().annotate(Document("test", "Nobody has frozen this.", "en"))
