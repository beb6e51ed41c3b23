"""The minimal pairs, and a whole run of `kgbuild train commitment` on a few of them."""

import pytest
from click.testing import CliRunner

from kgbuild.cli import main
from kgbuild.pipeline import Settings
from kgbuild.train.commitment import examples
from tests.statements import said

PAIRS = """# A comment
@P = Jo Berg|Ann Ek|Tom Aske
@P {|often|also|then|later|soon
  |-gladly|-gladly|-gladly|-gladly|-gladly|-gladly} *visited @P, who ^sings.
"""


@pytest.fixture
def pairs(tmp_path, monkeypatch):
    (tmp_path / "en.txt").write_text(PAIRS, encoding="utf-8")
    monkeypatch.setattr(examples, "PAIRS", tmp_path)


def test_the_shipped_pairs_leave_no_markup():
    passages = list(examples.minimal_pairs(0))
    assert {passage.language for passage in passages} == {"de", "en", "sv"}
    assert all(p.words and set(p.text).isdisjoint("{}|@*^~") for p in passages)


def test_a_choice_sets_the_status_of_the_starred_word(pairs):
    for passage in examples.minimal_pairs(0):
        statuses = {passage.text[at : at + 5]: status for at, status in passage.words.items()}
        assert statuses == {"visit": int("gladly" in passage.text), "sings": 0}


def test_the_trained_head_is_used(pairs, tmp_path):
    pytest.importorskip("torch")
    out = tmp_path / "model"
    result = CliRunner().invoke(main, ["train", "commitment", "--out", str(out), "--epochs", "60"])
    assert result.exit_code == 0, result.output
    for adverb, is_negated in (("gladly", True), ("often", False)):
        (visit,) = said(f"Eva Lund {adverb} visited Maja Lindell.", settings=Settings(model=out))
        assert visit.status.negated == is_negated
