import gzip
import json

from click.testing import CliRunner

from kgbuild.cli import main

SENTENCE = "Mia sold the boat in May ."


def test_scores_an_extractor_beside_a_peer_and_draws_both(tmp_path):
    files = {
        "carb/test.tsv.gz": f"{SENTENCE}\tsold\tMia\tthe boat\tin May\n",
        "peers/oie2016_carb_test/other.tsv.gz": f"{SENTENCE}\t0.5\tsold\tMia\tin\n",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_bytes(gzip.compress(text.encode()))
    plot = tmp_path / "curves.svg"
    options = ["--data", str(tmp_path), "--json", "--plot", str(plot)]
    result = CliRunner().invoke(main, ["evaluate", "carb-test", *options])
    recalls = {row["system"]: row["recall"] for row in json.loads(result.stdout)}
    assert recalls == {"ensemble": 1.0, "other": 0.5}
    assert "other" in plot.read_text()


def test_a_folder_without_the_benchmark_is_an_error(tmp_path):
    result = CliRunner().invoke(main, ["evaluate", "web", "--data", str(tmp_path)])
    assert result.exit_code == 1
    assert "web.tsv.gz" in result.stderr
