"""Corrections on real text, through a rebuild and out to the projections."""

from kgbuild import Document, Graph

TEXTS = {
    "a": "Jo Berg works at Acme AB. Ann Ek works at Acme AB. Ola Nord works at Acme AB.",
    "b": "Jo Berg works at Bolt Ltd. Eva Lund works at Bolt Ltd.",
    "c": "Pia Holm works at Vexa AB.",
}


def test_they_reach_answers_and_exports_and_outlast_a_rebuild(tmp_path):
    graph = Graph(tmp_path / "graph.db")
    graph.ingest(Document(name, text, "en") for name, text in TEXTS.items())

    def colleagues():
        return [row.colleague for row in graph.colleagues("Ann Ek")]

    assert colleagues() == ["Jo Berg", "Ola Nord"]
    (tmp_path / "known.csv").write_text("name,aliases,lei\nAcme AB,Vexa AB,5493001KJTIIGC8Y1R12\n")
    graph.set_known_entities(tmp_path / "known.csv")
    graph.reject(next(graph.facts(entity="Ola Nord", relation="WORKS_AT")).id)
    graph.split("Jo Berg", "b")
    graph.rename(
        next(e.id for e in graph.entities() if e.name == "Jo Berg" and "a" in e.documents), "Jo B"
    )
    assert colleagues() == ["Jo B", "Pia Holm"]
    before = [*graph.entities()], [*graph.facts(all=True)]
    graph.rebuild(force=True)
    assert ([*graph.entities()], [*graph.facts(all=True)]) == before
    graph.export(exported := tmp_path / "graph.ttl")
    assert "5493001KJTIIGC8Y1R12" in exported.read_text()
    assert "Ola Nord works" not in exported.read_text()
    for _ in graph.corrections():
        graph.undo()
    assert colleagues() == ["Jo Berg", "Ola Nord", "Pia Holm"]
