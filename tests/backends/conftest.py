import os

import pytest

from kgbuild.backends.neo4j.server import Neo4j
from tests.backends.graphs import runner
from tools.neo4j_server import Server, missing_tool


@pytest.fixture(scope="session")
def process(tmp_path_factory):
    """A real server of the tests' own. They never use the one that NEO4J_URI names."""
    if tool := missing_tool():
        (pytest.fail if os.getenv("CI") else pytest.skip)(f"Neo4j needs `{tool}` on the PATH")
    with Server(tmp_path_factory.mktemp("neo4j"), brief=True) as server:
        yield server


@pytest.fixture(scope="session")
def server(process):
    return Neo4j(*process.environment.values())


@pytest.fixture
def cypher(server):
    """Empties the database, and then runs any Cypher on it."""
    run = runner(server)
    run("MATCH (n) DETACH DELETE n")
    return run


@pytest.fixture(scope="module", params=["embedded", "neo4j"])
def engine(request):
    """What to pass as `neo4j`."""
    return request.getfixturevalue("server") if request.param == "neo4j" else None
