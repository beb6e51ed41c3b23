"""Corrections and known entities reach a real server through the change log."""

from tests.backends.graphs import job, write
from tests.backends.test_sync import assert_matches


def test_neo4j_follows_each_correction_and_its_undoing(tmp_path, server, cypher):
    graph = write(
        tmp_path / "g.db",
        a=[job("Jo Berg"), job("Ann Ek"), job("Ola Nord")],
        b=[job("Jo Berg", "Bolt"), job("Anna Lind")],
    )
    (known := tmp_path / "known.csv").write_text("name,aliases,type,lei\nBolt Expo,Bolt,Event,L1\n")
    steps = [
        lambda: graph.reject(next(graph.facts(entity="Ola Nord")).id),
        lambda: graph.confirm(next(graph.facts(entity="Ann Ek")).id),
        lambda: graph.merge("Anna Lind", "Ann Ek"),
        lambda: graph.split("Jo Berg", "b.txt"),
        lambda: graph.rename("Acme", "Acme Two"),
        lambda: graph.set_known_entities(known),
        *[graph.undo] * 5,
        lambda: graph.set_known_entities(None),
    ]
    graph.sync(server)
    for step in steps:
        step()
        report = graph.sync(server)
        assert report.created or report.updated or report.deleted
        assert_matches(graph, cypher)


def test_a_name_whose_only_fact_is_rejected_leaves_the_server(tmp_path, server, cypher):
    graph = write(tmp_path / "g.db", a=[job("Jo Berg"), job("Ola Nord")])
    graph.sync(server)
    graph.reject(next(graph.facts(entity="Ola Nord")).id)
    graph.sync(server)
    assert cypher("MATCH (p:Person) RETURN p.name") == [["Jo Berg"]]
