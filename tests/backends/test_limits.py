"""A query reads the graph and nothing else, and the embedded engine fits an ordinary machine."""

import socket
import subprocess
import sys

import pytest

from kgbuild import KgbuildError
from tests.backends.graphs import job, on, write


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    jobs = [job("Jo Berg", "Load Call Service"), job("Ann Ek", "Load Call Service")]
    return write(tmp_path_factory.mktemp("graph") / "g.db", a=jobs)


@pytest.fixture
def listener():
    """A port of the test's own, which no query may reach."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        yield f"http://127.0.0.1:{server.getsockname()[1]}/"
        with pytest.raises(BlockingIOError):
            server.accept()


@pytest.mark.parametrize(
    "query",
    [
        "SELECT * { SERVICE <URL> { ?s ?p ?o } }",
        "SELECT * { ?s ?p ?o.service silent<URL>{} }",
        "SELECT * { OPTIONAL { ?s ?p 1SERVICE <URL> {} } }",
        "PREFIX : <URL> ASK { FILTER EXISTS { SERVICE:x {} } }",
        "SELECT * { BIND (<URL> AS ?at) LATERAL { SERVICE ?at {} } }",
        r"SELECT * { \u0053ER\U00000056ICE <URL> {} }",
        "SELECT * { FILTER (1<2||'>'='>') SERVICE <URL> {} } # '",
    ],
)
def test_sparql_contacts_no_address(graph, listener, query):
    with pytest.raises(KgbuildError, match="may not contact"):
        graph.sparql(query.replace("URL", listener))


def test_service_is_an_ordinary_word_elsewhere(graph):
    query = """PREFIX service: <urn:kgbuild:ontology#>  # SERVICE <x> {}
        ASK { ?service a service:Organization ; schema:name "Load Call Service" ;
            rdfs:label $name }"""
    assert graph.sparql(query, {"name": "Load Call Service"}) == [{"answer": True}]


@pytest.mark.parametrize(
    "query",
    [
        "UNWIND [1] AS x LOAD FROM 'FILE' RETURN *",
        "UNWIND [1]AS x/**/load with headers (a STRING) from 'FILE' RETURN *",
        "MATCH (p:Person) WHERE 1=1LOAD FROM 'FILE' RETURN *",
        "RETURN 1 AS a UNION ALL LOAD FROM 'FILE' RETURN 1 AS a",
        "CALL read_csv_serial('FILE') RETURN *",
        "CALL `read_csv_parallel`('FILE') RETURN *",
        "CALL show_tables() CALL /* show_tables( */ read_parquet('FILE') RETURN *",
        "CALL threads=1",
        "/* **/ MATCH */ COPY (RETURN 1) TO 'FILE'",
        "PROFILE LOAD FROM 'FILE' RETURN *",
        "LOAD EXTENSION 'FILE'",
        "RETURN 1; LOAD EXTENSION 'FILE'",
        "ATTACH 'FILE' AS other (dbtype lbug)",
    ],
)
def test_embedded_cypher_touches_no_file(graph, tmp_path, query):
    (file := tmp_path / "own.csv").write_text("a\nprivate\n")
    with pytest.raises(KgbuildError, match=r"only reads|reads only|Parser exception"):
        graph.query(query.replace("FILE", str(file)))
    assert file.read_text() == "a\nprivate\n"


@pytest.mark.parametrize(
    "query",
    [
        "LOAD CSV FROM 'URL' AS row RETURN row",
        r"PROFILE CALL { \u004cOAD CSV FROM 'URL' AS row RETURN row } RETURN row",
        "CALL dbms.listConfig()",
    ],
)
def test_neo4j_is_not_sent_to_files_or_extensions(graph, server, listener, query):
    with pytest.raises(KgbuildError, match="reads only the graph"):
        on(server, graph).query(query.replace("URL", listener), neo4j=server)


def test_load_and_call_are_ordinary_words_elsewhere(graph, engine):
    query = """// LOAD FROM
        MATCH (caller:Organization {name: 'Load Call Service'}) RETURN count(caller) AS `load`"""
    assert on(engine, graph).query(query, neo4j=engine) == [{"load": 1}]
    catalogue = "CALL db.labels()" if engine else "CALL show_tables() RETURN name"
    assert ["Person"] in [[*row.values()] for row in graph.query(catalogue, neo4j=engine)]


def in_a_process(script, graph):
    done = subprocess.run(
        [sys.executable, "-c", script, graph.path], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")
def test_many_threads_query_within_16_gb_of_address_space(tmp_path):
    script = """import resource, sys, kgbuild
from concurrent.futures import ThreadPoolExecutor
resource.setrlimit(resource.RLIMIT_AS, (16_000_000 * 1024,) * 2)
ask = kgbuild.Graph(sys.argv[1]).query
with ThreadPoolExecutor(32) as pool:
    print(sum(map(len, pool.map(ask, ["MATCH (p:Person) RETURN p.name"] * 64))))"""
    assert in_a_process(script, write(tmp_path / "g.db", a=[job("Jo Berg")])) == "64\n"


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")
def test_too_little_address_space_is_explained(tmp_path):
    script = """import resource, sys, kgbuild
resource.setrlimit(resource.RLIMIT_AS, (1 << 30,) * 2)
try:
    kgbuild.Graph(sys.argv[1]).query("RETURN 1")
except kgbuild.KgbuildError as error:
    print(error)"""
    assert "ulimit -v" in in_a_process(script, write(tmp_path / "g.db", a=[job("Jo Berg")]))


def test_without_ladybug_the_main_questions_work_and_query_says_what_to_install(graph):
    script = """import sys, kgbuild
sys.modules["ladybug._lbug"] = None  # as if its native library could not be loaded
graph = kgbuild.Graph(sys.argv[1])
assert graph.colleagues("Jo Berg") and graph.staff("Load Call Service") and graph.about("Jo Berg")
assert graph.path_between("Jo Berg", "Ann Ek") and "ladybug" not in sys.modules
try:
    graph.query("RETURN 1")
except kgbuild.KgbuildError as error:
    print(error)"""
    assert "brew install openssl@3" in in_a_process(script, graph)
