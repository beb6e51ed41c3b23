"""Two people and one file of corrections."""

from tests.corrections.graphs import Notes
from tests.corrections.test_review import run
from tests.findings import doc

TEXTS = doc("a", "P Ann Ek"), doc("b", "P Jo Berg")


def test_writing_keeps_anothers_lines_and_drops_ones_own_undone_ones(graph, tmp_path):
    shared, other = tmp_path / "corrections.jsonl", Notes(tmp_path / "other.db").put(*TEXTS)
    graph.put(*TEXTS).rename("Ann Ek", "Ann Lind")
    graph.write_corrections(shared)
    other.rename("Jo Berg", "Jo Holm")
    assert other.write_corrections(shared) == 2
    graph.undo()
    run(graph, "corrections", "--read", str(shared), "--write", str(shared))
    other.read_corrections(shared)
    assert graph.who() == other.who() == ["Ann Ek: a", "Jo Holm: b"]


def test_corrections_and_known_entities_may_come_before_the_documents(graph, tmp_path):
    (shared := tmp_path / "c.jsonl").write_text('{"rename": "Ann Ek", "to": "Ann Lind"}\n')
    (known := tmp_path / "known.csv").write_text("name,aliases\nJo Holm,Jo Berg\n")
    graph.read_corrections(shared)
    (other := Notes(tmp_path / "other.db")).set_known_entities(known)
    assert graph.put(*TEXTS).who() == ["Ann Lind: a", "Jo Berg: b"]
    assert other.put(*TEXTS).who() == ["Ann Ek: a", "Jo Holm: b"]
