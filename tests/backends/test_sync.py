"""Sync, on a real server."""

import itertools
import os
import random
import socket
import subprocess
import sys
from dataclasses import replace

import pytest

from benchmarks.generated import findings, random_statements, write_graph
from kgbuild import Graph, KgbuildError
from kgbuild.backends import property_graph
from kgbuild.backends.neo4j import batches
from kgbuild.backends.neo4j.server import Neo4j, check_version
from kgbuild.backends.neo4j.sync import SyncReport
from kgbuild.corrections.apply import CorrectingWriter
from kgbuild.types.graph import Status
from tests.backends.graphs import job, runner, said, write, write_odd
from tools.neo4j_server import Server


def assert_matches(graph, cypher):
    def key(label, properties, *ends):
        return label, repr(sorted(i for i in properties.items() if "kgbuild" not in i[0])), ends

    nodes = cypher(
        "MATCH (n:__KGBuilder__) RETURN [l IN labels(n) WHERE left(l, 2) <> '__'][0], properties(n)"
    )
    edges = cypher("MATCH (a)-[r]->(b) RETURN type(r), properties(r), a.id, b.id")
    with graph.open() as store:
        expected = sorted(key(*e[:2], *e.ends) for e in property_graph.elements(store))
    assert sorted(key(*row) for row in nodes + edges) == expected


def command(process, *arguments, **changed):
    environment = os.environ | process.environment | changed
    command = [sys.executable, "-m", "kgbuild", *map(str, arguments)]
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=False)


@pytest.fixture
def generated(tmp_path, monkeypatch):
    monkeypatch.setattr(batches, "BATCH_ROWS", 200)
    write_graph(tmp_path / "g.db", entities=100, statements=300)
    return Graph(tmp_path / "g.db")


def test_a_second_sync_changes_nothing(tmp_path, server, cypher):
    graph = write_odd(tmp_path / "g.db")
    assert graph.sync(server).created > 0
    assert graph.sync(server) == SyncReport()
    assert_matches(graph, cypher)
    assert cypher("MATCH (e:__Entity__) RETURN count(e)") == [[len([*graph.entities()])]]
    assert cypher("CALL db.awaitIndexes()") == []
    assert cypher("SHOW INDEXES YIELD state RETURN DISTINCT state") == [["ONLINE"]]


def test_only_what_changed_is_sent(generated, server, cypher):
    generated.sync(server)
    write(generated.path, new=[job("Jo Berg")])
    # Two entities, a chunk, a document, the job and three links.
    assert generated.sync(server) == SyncReport(created=8)
    generated.remove(generated.path.with_name("new.txt"))
    assert generated.sync(server).created == 0
    assert_matches(generated, cypher)


def test_merges_and_splits_reach_the_server(tmp_path, server, cypher):
    graph = write(tmp_path / "g.db", a=[job("Imogen Tarrask", "Belmora", role="vd")])
    for documents, employers in [
        ({"b": [job("Hugo Lessard", "Belmora Inc.")]}, ["Belmora Inc."]),
        ({"a": [job("Imogen Tarrask", "Belmora")]}, ["Belmora Inc."]),
        ({"b": [job("Hugo Lessard", "Norrow")]}, ["Belmora", "Norrow"]),
    ]:
        graph.sync(server)
        write(graph.path, **documents).sync(server)
        assert_matches(graph, cypher)
        assert (
            sorted(name for (name,) in cypher("MATCH (o:Organization) RETURN o.name")) == employers
        )


def test_any_history_of_edits_gives_the_stored_graph(tmp_path, server, cypher):
    rng, statements = random.Random(0), random_statements(entities=12, seed=0)
    graph = write(tmp_path / "g.db")
    texts = {}
    for _ in range(30):
        with CorrectingWriter(graph.path) as store:
            for name in rng.sample("abcde", 2):
                texts[name] = texts.get(name, [])[: rng.randrange(5)]
                texts[name] += itertools.islice(statements, rng.randrange(3))
                if texts[name]:
                    store.add(with_shared_sentences(findings(name, texts[name]), rng))
                else:
                    store.remove([name])
        graph.sync(server)
        assert_matches(graph, cypher)


def with_shared_sentences(found, rng):
    first = found.statements[0].evidence
    stated = [replace(s, evidence=rng.choice([first, s.evidence])) for s in found.statements]
    return replace(found, statements=tuple(stated))


def test_nodes_deleted_on_the_server_come_back(tmp_path, server, cypher):
    graph = write(tmp_path / "g.db", a=[job("Jo Berg")])
    graph.sync(server)
    cypher("MATCH (o:Organization) DETACH DELETE o")
    write(graph.path, a=[job("Jo Berg", role="vd")]).sync(server)
    assert_matches(graph, cypher)
    cypher("MATCH (o:Organization) DETACH DELETE o")
    graph.sync(server, replace=True)
    assert_matches(graph, cypher)


def test_the_users_own_data_is_left_alone(tmp_path, server, cypher):
    documents = {"a": [job("Jo Berg")], "b": [job("Ann Ek")]}
    graph = write(tmp_path / "g.db", **documents)
    graph.sync(server)
    cypher(
        """MATCH (jo:Person {name: 'Jo Berg'})-[job:WORKS_AT]->(acme)
        SET acme.note = 'mine'
        CREATE (jo)-[:WORKS_AT {id: job.id, own: 1}]->(acme),
          (:Person:__Entity__ {id: jo.id, own: 2})-[:KNOWS {own: 3}]->(jo),
          (:Document:__KGBuilder__ {own: 4})"""
    )
    own = """MATCH (x) WHERE x.own > 0 RETURN properties(x) AS x
        UNION ALL MATCH ()-[x]->() WHERE x.own > 0 RETURN properties(x) AS x"""
    before = cypher(own)
    write(graph.path, a=[job("Jo Berg", "Acme AB", role="vd")]).sync(server)
    assert cypher("MATCH (o:Organization) RETURN o.name, o.note") == [["Acme AB", "mine"]]
    graph.remove(tmp_path / "a.txt")
    graph.sync(server)
    assert cypher("MATCH (p:Person) WHERE p.kgbuild IS NOT NULL RETURN p.name") == [["Ann Ek"]]
    write(tmp_path / "other.db", c=[job("Bo Lind", "Norrow")]).sync(server, replace=True)
    write(graph.path, **documents).sync(server, replace=True)
    assert sorted(map(str, cypher(own))) == sorted(map(str, before))
    cypher("MATCH ()-[r]->() WHERE r.own > 0 DELETE r")
    cypher("MATCH (n) WHERE n.own > 0 DELETE n")
    cypher("MATCH (o:Organization) REMOVE o.note")
    assert_matches(graph, cypher)


def test_another_graph_is_replaced_only_on_request(tmp_path, process, server, cypher):
    first = write(tmp_path / "1.db", a=[job("Jo Berg"), job("Ann Ek")])
    second = write(
        tmp_path / "2.db", a=[job("Jo Berg"), said("Bo Lind", "meet", "Acme", Status(True))]
    )
    first.sync(server)
    refused = command(process, "sync", "--graph", second.path)
    assert (refused.returncode, "--replace" in refused.stderr) == (1, True)
    with pytest.raises(KgbuildError, match="does not match"):
        second.colleagues("Jo Berg", neo4j=server)
    with pytest.raises(KgbuildError, match="does not match"):
        second.query("contradictions", neo4j=server)
    assert (
        "Ann Ek"
        in command(process, "colleagues", "Jo Berg", "--neo4j", "--graph", first.path).stdout
    )
    assert_matches(first, cypher)
    assert command(process, "sync", "--replace", "--graph", second.path).returncode == 0
    assert_matches(second, cypher)


def test_a_killed_sync_is_completed_by_the_next(generated, process, server, cypher):
    script = """if True:
        import os, sys, kgbuild, kgbuild.backends.neo4j.batches as batches
        batches.BATCH_ROWS = 500
        kgbuild.Graph(sys.argv[1]).sync(progress=lambda rows: os.kill(os.getpid(), 9))"""
    environment = os.environ | process.environment
    killed = subprocess.run([sys.executable, "-c", script, generated.path], env=environment)
    assert killed.returncode == -9
    assert cypher("MATCH (n:__KGBuilder__) RETURN count(n) > 0") == [[True]]
    generated.remove(generated.path.parent / "news/0.txt")
    generated.sync(server)
    assert_matches(generated, cypher)


def test_a_server_restart_is_recovered_from(generated, process, server, cypher):
    try:
        with pytest.raises(KgbuildError, match="cannot be reached"):
            generated.sync(server, progress=lambda rows: process.kill())
    finally:
        process.kill()
        process.start()
    generated.sync(server)
    assert_matches(generated, cypher)


def test_of_two_syncs_at_once_the_later_one_wins(generated, server, cypher):
    with pytest.raises(KgbuildError, match="another sync"):
        generated.sync(server, progress=lambda rows: generated.sync(server))
    assert_matches(generated, cypher)


@pytest.mark.parametrize(
    ("changed", "cause"),
    [
        ({"NEO4J_PASSWORD": "wrong-s3cret"}, "refused the login"),
        ({"NEO4J_DATABASE": "missing"}, "no database called missing"),
        ({"NEO4J_URI": "bolt://127.0.0.1:{closed}"}, "cannot be reached"),
        ({"NEO4J_URI": "bolt://neo4j:s3cret@127.0.0.1:{closed}"}, "NEO4J_PASSWORD"),
        ({"NEO4J_URI": "http://127.0.0.1:{closed}"}, "must look like"),
        ({"NEO4J_URI": "bolt://127.0.0.1:port"}, "must look like"),
    ],
)
def test_a_failure_is_one_line_without_the_password(tmp_path, process, changed, cause):
    graph = write(tmp_path / "g.db", a=[job("Jo Berg")])
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        changed = {k: v.format(closed=not_listening.getsockname()[1]) for k, v in changed.items()}
        done = command(process, "sync", "--graph", graph.path, **changed)
    (line,) = done.stderr.splitlines()
    assert (done.returncode, cause in line) == (1, True)
    assert "s3cret" not in line
    assert process.environment["NEO4J_PASSWORD"] not in line


def test_the_password_is_not_shown():
    assert "s3cret" not in repr(Neo4j(password="s3cret"))


def test_an_old_server_is_named_as_the_cause():
    for agent in ("Neo4j/5.26.0", "Neo4j/5.27-aura", "Neo4j/2025.01.0"):
        check_version(agent)
    for agent in ("Neo4j/4.4.40", "Neo4j/5.9.0"):
        with pytest.raises(KgbuildError, match=r"5\.26 or later"):
            check_version(agent)


def test_files_for_neo4j_admin_import(tmp_path, process):
    graph = write_odd(tmp_path / "g.db")
    graph.export(folder := tmp_path / "graph.neo4j")
    imported = Server(tmp_path / "home", transaction_memory="8m", brief=True)
    imported.start()  # so that the database exists, as on any server that has run
    imported.kill()
    homes = {"NEO4J_HOME": str(imported.home), "NEO4J_CONF": str(imported.home / "conf")}
    admin = [*imported.command("org.neo4j.cli.AdminTool"), "database", "import", "full", "neo4j"]
    subprocess.run(
        [*admin, "--overwrite-destination", "@import.args"],
        cwd=folder,
        env=os.environ | homes,
        check=True,
    )
    with imported:
        server = Neo4j(*imported.environment.values())
        without_aliases = sum(not entity.aliases for entity in graph.entities())
        assert graph.sync(server) == SyncReport(updated=without_aliases)
        assert_matches(graph, runner(server))

        # A batch that is too large for this server's transactions is sent in parts.
        write_graph(graph.path, entities=600, statements=3000)
        sizes = []
        assert graph.sync(server, progress=sizes.append).created > 2 * max(sizes)
        assert_matches(graph, runner(server))


def test_no_edge_goes_to_a_node_that_took_the_place_of_ours(generated, server, cypher):
    """The server gives a deleted node's number to the next new one."""

    def meddle(_rows):
        cypher("MATCH (p:Person:__KGBuilder__) DETACH DELETE p")
        cypher("UNWIND range(1, 100) AS n CREATE (:Mine)")

    generated.sync(server, progress=meddle)
    assert cypher("MATCH (:Mine)-[r]-() RETURN count(r)") == [[0]]


def test_a_database_of_the_last_release_is_taken_over(tmp_path, server, cypher):
    graph = write(tmp_path / "g.db", a=[job("Jo Berg")])
    graph.sync(server)
    cypher("MATCH (n:__KGBuilder__) SET n:__KGBuild__ REMOVE n:__KGBuilder__, n.kgbuild_id")
    cypher("MATCH (state:__KGBuildSync__) SET state.layout = 'old'")
    assert graph.sync(server) == SyncReport()
    assert_matches(graph, cypher)
