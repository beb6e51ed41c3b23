import pytest

from kgbuild import Graph
from kgbuild.ingest import workers


@pytest.fixture(autouse=True)
def small_tasks(monkeypatch):
    monkeypatch.setattr(workers, "_TASK_CHARACTERS", 1)


@pytest.fixture
def graph(tmp_path):
    return Graph(tmp_path / "graph.db")
