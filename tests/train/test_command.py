from click.testing import CliRunner

from kgbuild.cli import main


def test_train_needs_data_and_a_folder_to_write(tmp_path):
    result = CliRunner().invoke(main, ["train", "--data", str(tmp_path)])
    assert result.exit_code == 2
    assert "Give --data and --out" in result.output
