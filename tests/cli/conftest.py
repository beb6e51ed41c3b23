import pytest
from click.testing import CliRunner

from kgbuild.cli import main


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("KGBUILD_GRAPH", raising=False)
    monkeypatch.delenv("COLUMNS", raising=False)

    def invoke(*arguments, status=0):
        result = CliRunner().invoke(main, [*map(str, arguments)], catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return invoke
