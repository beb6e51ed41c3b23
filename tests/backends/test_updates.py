"""From files to a real server, through changes."""

from kgbuild import Graph

JOBS = """MATCH (p)-[r:WORKS_AT]->(), (c:Chunk)-[:FROM_DOCUMENT]->(d) WHERE c.id IN r.chunks
    RETURN p.name, d.path ORDER BY p.name, d.path"""


def test_neo4j_follows_a_second_ingest_and_a_removal(tmp_path, server, cypher):
    job, graph = "Ivo Sendrak works at Marl Optics.", Graph(tmp_path / "graph.db")
    (tmp_path / "a.txt").write_text(f"{job} Ivo Sendrak owns Gullet Farm.")
    (tmp_path / "b.txt").write_text(f"{job} Tilda Wren leads Ashby Mutual.")
    jobs = [["Ivo Sendrak", "a.txt"], ["Ivo Sendrak", "b.txt"], ["Tilda Wren", "b.txt"]]
    for _ in range(2):
        graph.ingest(tmp_path)
        graph.sync(server)
        assert cypher(JOBS) == jobs
    farm = "MATCH (n) WHERE coalesce(n.name, n.text) CONTAINS 'Gullet' RETURN count(n)"
    assert cypher(farm) == [[2]]
    graph.remove(tmp_path / "a.txt")
    graph.sync(server)
    assert (cypher(JOBS), cypher(farm)) == (jobs[1:], [[0]])
