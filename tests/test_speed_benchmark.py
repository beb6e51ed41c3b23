"""The benchmark reaches into the pipeline, so a change there could break it unseen."""

import sys

import pytest

from benchmarks.speed.bench import Bench


@pytest.mark.skipif(sys.platform != "linux", reason="the benchmark runs on Linux")
def test_every_stage_is_charged_some_time(tmp_path, capsys):
    from benchmarks.speed.stages import by_stage

    by_stage(Bench(tmp_path, data=None, share=0.01, large_graph=tmp_path / "large.db"))
    table = capsys.readouterr().out
    for stage in ("Encoder", "Tagger's network", "Coreference", "Identity and the store"):
        assert f"| {stage} |" in table


def test_the_default_text_does_not_repeat_its_people(tmp_path):
    texts = Bench(tmp_path, None, 1, tmp_path / "large.db").texts("en news", 20_000)
    assert len(set(texts)) > 0.9 * len(texts) > 100
