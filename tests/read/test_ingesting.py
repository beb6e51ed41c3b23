"""Reading, as the commands and the Python API reach it."""

import subprocess
import sys

import pandas as pd
import pytest

from kgbuild import Graph, KgbuildError

ONE, TWO = "Bram Hollis works at Cinder Works.", "Tilda Wren works at Ashby Mutual."


@pytest.fixture
def graph(tmp_path):
    return Graph(tmp_path / "g.db")


def test_a_data_frame_is_read_as_a_table(graph):
    dates = pd.to_datetime(["2024-03-13", None, None])
    frame = pd.DataFrame({"id": [7, 8, 9], "Text": [ONE, TWO, None], "date": dates})
    report = graph.ingest(frame)
    assert (report.added, report.failures) == (2, [])
    assert {(d.name[-2:], d.date) for d in graph.documents()} == {
        ("#7", "2024-03-13"),
        ("#8", None),
    }
    assert {fact.subject.name for fact in graph.facts()} == {"Bram Hollis", "Tilda Wren"}
    assert graph.ingest(frame.set_index("id")[1:]).unchanged == 1
    assert [found.arguments[0] for found in graph.extract(frame[:1])] == ["Bram Hollis"]


def test_one_frame_does_not_replace_another(graph):
    frames = [pd.DataFrame({"id": [1], "story": [text], "x": [text]}) for text in (ONE, TWO)]
    assert "--text-column" in graph.ingest(frames[0]).failures[0].reason
    assert graph.ingest(frames, text_column="story").added == 2


def test_a_table_that_gives_no_facts_gets_a_note(graph, tmp_path):
    (tmp_path / "a.csv").write_text("name,employer,text\nBram Hollis,Cinder Works,Yes\n")
    (tmp_path / "b.csv").write_text(f"text\nYes\n{ONE}\n")
    (note,) = graph.ingest(tmp_path).notes
    assert note.name.endswith("a.csv") and "gave no facts" in note.reason


def test_an_encoding_reads_a_file_again(graph, tmp_path):
    page = tmp_path / "a.md"
    page.write_bytes("Łucja Żak works at Cinder Works.".encode("cp1250"))
    assert "--encoding" in graph.ingest(page).notes[0].reason
    with pytest.raises(KgbuildError, match="is no encoding"):
        graph.ingest(page, encoding="klingon")
    command = [sys.executable, "-m", "kgbuild", "ingest", page, "--graph", graph.path]
    subprocess.run([*command, "--encoding", "cp1250"], check=True)
    assert [fact.subject.name for fact in graph.facts()] == ["Łucja Żak"]
