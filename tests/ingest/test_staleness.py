"""Nothing stale stays in a graph unannounced."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import kgbuild
from kgbuild import Document, Graph, KgbuildError, OutdatedGraphWarning, Settings
from kgbuild.resources import SCHEMAS
from tests.ingest.samples import ORLO, TRASK, names, records
from tests.workers.jobs import witness


@pytest.mark.parametrize("empty", [{"id": "e", "text": " "}, {"text": None}, {"id": "e"}, {}])
def test_an_empty_record_does_not_keep_deleted_ones(graph, save, empty):
    graph.ingest(save("all.jsonl", records(a=ORLO, b=TRASK)))
    report = graph.ingest(save("all.jsonl", f"{records(a=ORLO)}{json.dumps(empty)}\n"))
    assert (names(graph), report.removed) == (["all.jsonl#a"], 1)


def test_the_graph_remembers_its_settings(graph, save, run):
    def extractors():
        return {maker.split(", ")[2] for maker in graph.stats().made_with}

    save("a.txt", ORLO), save("b.txt", TRASK)
    save("own.yaml", "SUPPLIES: {subject: Person, object: Person, wordings: {en: [X supply Y]}}")
    run("ingest", "a.txt", "--extractor", "generateie")
    assert "1 unchanged" in run("rebuild").stderr
    assert graph.rebuild(force=True).updated == 1
    run("ingest", "b.txt")
    run("rebuild", "--schema", "own.yaml")
    assert extractors() == {"generateie"}
    run("rebuild", "--defaults")
    assert extractors() == {Settings().extractor}
    with pytest.raises(KgbuildError, match="no setting 'extracter'"):
        graph.rebuild({"extracter": "generateie"})


def test_a_remembered_model_that_is_gone_is_explained(graph):
    shutil.copytree(Path(kgbuild.__file__).parent / "weights", "own")
    graph.ingest(Document("a", ORLO), Settings(model="own"))
    assert graph.rebuild().unchanged == 1
    Path("own").rename("elsewhere")
    with pytest.raises(KgbuildError, match="is gone"):
        graph.rebuild()
    assert graph.rebuild({"model": "elsewhere"}).unchanged == 1


def test_the_facts_of_a_plug_in_are_not_dropped_in_passing(graph, tmp_path):
    document = Document("a", TRASK)
    graph.ingest(document, Settings(extractor=None, plugins=[witness(tmp_path / "seen")]))
    report = graph.ingest([document, Document("b", ORLO)])
    assert (report.unchanged, report.added) == (1, 1)
    with pytest.raises(KgbuildError, match="plug-in witness"):
        graph.rebuild()


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """A copy of kgbuild that a test may change."""
    folder = tmp_path_factory.mktemp("copy")
    shutil.copytree(Path(kgbuild.__file__).parent, folder / "kgbuild")
    for shipped in (SCHEMAS, SCHEMAS.with_name("cypher")):
        shutil.copytree(shipped, folder / shipped.name)
    return folder


def run_changed(installed, pattern, *arguments):
    """What a command says while one file of the copy has a line more."""
    file = min(installed.glob(pattern))
    before = file.read_bytes()
    file.write_bytes(before + b"\n")
    done = subprocess.run(
        [sys.executable, "-m", "kgbuild", *arguments],
        env=os.environ | {"PYTHONPATH": str(installed)},
        capture_output=True,
        text=True,
    )
    file.write_bytes(before)
    assert done.returncode == 0, done.stderr
    return done.stderr


@pytest.mark.parametrize(
    ("pattern", "matters"),
    [
        ("kgbuild/normalize/*.py", True),
        ("kgbuild/identity/*.py", True),
        ("kgbuild/languages/sv/*.yaml", True),
        ("kgbuild/weights/*.onnx", True),
        ("schemas/relations.yaml", True),
        ("kgbuild/cli/*.py", False),
    ],
)
def test_a_question_says_in_one_line_that_the_rules_changed(graph, installed, pattern, matters):
    graph.ingest(Document("a", ORLO))
    said = "Older rules read 1 document in kgbuild.db; `kgbuild rebuild` applies today's.\n"
    assert run_changed(installed, pattern, "facts", "--json") == said * matters


def test_changed_rules_or_readers_read_again(graph, installed, save):
    graph.ingest(save("a.md", ORLO))
    with graph.open() as store:
        before = store.db.execute("SELECT bytes FROM documents").fetchall()
    assert "1 unchanged" in run_changed(installed, "kgbuild/read/*.py", "ingest", "a.md")
    with graph.open() as store:
        assert store.db.execute("SELECT bytes FROM documents").fetchall() != before
    assert "1 updated" in run_changed(installed, "kgbuild/languages/en/*.yaml", "rebuild")
    with pytest.warns(OutdatedGraphWarning):
        graph.stats()
    assert graph.ingest("a.md").updated == 1


def test_a_graph_in_memory_is_explained(graph):
    with pytest.raises(KgbuildError, match="TemporaryDirectory"):
        Graph(":memory:").ingest_text(ORLO)
    assert not any(Path().iterdir())


@pytest.mark.parametrize("given", [None, b"a.txt", [{"text": ORLO}]])
def test_what_is_no_source_is_explained(graph, given):
    for call in (graph.ingest, lambda sources: list(graph.extract(sources))):
        with pytest.raises(KgbuildError, match="give paths, Documents"):
            call(given)
    assert not graph.path.exists()
