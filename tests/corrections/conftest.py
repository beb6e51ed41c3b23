import pytest

from tests.corrections.graphs import Notes


@pytest.fixture
def graph(tmp_path):
    return Notes(tmp_path / "graph.db")
