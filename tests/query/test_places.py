"""A path passes through a place only between two who hold office there."""

from kgbuild import Graph
from tests.findings import doc, say, write


def test_a_place_joins_only_its_office_holders(tmp_path):
    offices = (say(name, "HOLDS_OFFICE", "L Oslo") for name in ("P Jo Berg", "P Ann Ek"))
    notes = doc("a", *offices, say("P Ida Holm", "LIVES_IN", "L Oslo"))
    graph = Graph(write(tmp_path / "g.db", notes))
    assert len(graph.path_between("Jo Berg", "Ann Ek")) == 2
    assert not graph.path_between("Jo Berg", "Ida Holm")
    assert not graph.path_between("Ida Holm", "Jo Berg")
    assert len(graph.path_between("Ida Holm", "Oslo")) == 1
