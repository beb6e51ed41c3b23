from pathlib import Path

import pytest
from click.testing import CliRunner

from kgbuild import Graph
from kgbuild.cli import main


@pytest.fixture
def graph(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("KGBUILD_GRAPH", raising=False)
    return Graph()


@pytest.fixture
def save(graph):
    def save(name, text):
        (path := Path(name)).parent.mkdir(exist_ok=True, parents=True)
        path.write_text(text, encoding="utf-8")
        return path

    return save


@pytest.fixture
def run(graph):
    def run(*arguments, status=0):
        result = CliRunner().invoke(main, arguments, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return run
