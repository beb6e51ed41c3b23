import json

import pytest

from kgbuild import Document, Graph, KgbuildError, Settings, workers

ORLO = "Sabine Orlo lives in Penmarth."
TRASK = "Emil Trask lives in Dorve."


@pytest.fixture
def graph(tmp_path):
    return Graph(tmp_path / "graph.db")


@pytest.fixture
def save(tmp_path):
    def save(name, text):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    return save


def contents(graph):
    return list(graph.entities()), list(graph.facts(all=True))


def texts(graph):
    with graph.open() as store:
        return {document.name: document.text for document in store.documents()}


def tally(report):
    return report.added, report.updated, report.unchanged, report.removed


def records(**texts):
    return "".join(json.dumps({"id": key, "text": text}) + "\n" for key, text in texts.items())


def test_ingesting_again_changes_nothing(graph, save, tmp_path):
    assert tally(graph.ingest(save("news/a.txt", ORLO))) == (1, 0, 0, 0)
    before = graph.path.read_bytes()
    report = graph.ingest([tmp_path / "news", str(tmp_path / "news/../news/a.txt")])
    assert (tally(report), report.words, report.counts.documents) == ((0, 0, 1, 0), 0, 1)
    assert graph.path.read_bytes() == before


def test_an_edited_file_replaces_its_own_facts(graph, save, tmp_path):
    paths = [save("north/notes.txt", ORLO), save("south/notes.txt", TRASK)]
    graph.ingest(paths)
    save("north/notes.txt", moved := ORLO.replace("Penmarth", "Islet Bay"))
    assert tally(graph.ingest(paths)) == (0, 1, 1, 0)
    assert texts(graph) == {"north/notes.txt": moved, "south/notes.txt": TRASK}
    fresh = Graph(tmp_path / "fresh.db")
    fresh.ingest(paths[::-1])
    assert contents(graph) == contents(fresh)


def test_records_that_leave_a_file_leave_the_graph(graph, save):
    graph.ingest(save("all.jsonl", records(a=ORLO, b=TRASK)))
    report = graph.ingest(save("all.jsonl", records(a=ORLO) + "{broken\n"))
    assert "the graph keeps" in report.failures[0].reason
    assert list(texts(graph)) == ["all.jsonl#a", "all.jsonl#b"]
    assert tally(graph.ingest(path := save("all.jsonl", records(a=ORLO, c=TRASK)))) == (1, 0, 1, 1)
    assert graph.remove(f"{path}#c") == ["all.jsonl#c"]
    assert graph.remove(path) == ["all.jsonl#a"]


def test_bad_input_is_named_and_the_rest_goes_on(graph, save, tmp_path):
    empty, missing = save("empty.txt", " \n"), tmp_path / "missing.txt"
    given = [Document("x", "\ud800"), Document("y", ORLO), Document("y", TRASK)]
    report = graph.ingest([empty, missing, save("a.txt", ORLO), *given])
    assert [failure.name for failure in report.failures] == ["x", "y", str(empty), str(missing)]
    assert texts(graph) == {"a.txt": ORLO, "y": ORLO}


def test_an_interrupted_run_is_completed_by_the_next(graph, tmp_path, monkeypatch):
    monkeypatch.setattr("kgbuild.store.writer._BATCH_SECONDS", 0)
    documents = [Document(str(n), f"{ORLO} She moved there in {2000 + n}.") for n in range(6)]

    def interrupt(report):
        if report.added == 4:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        graph.ingest(documents, progress=interrupt)
    assert tally(graph.ingest(documents)) == (2, 0, 4, 0)
    fresh = Graph(tmp_path / "fresh.db")
    fresh.ingest(documents)
    assert contents(graph) == contents(fresh)


def test_any_number_of_workers_gives_the_same_graph(graph, tmp_path, monkeypatch):
    monkeypatch.setattr(workers, "_TASK_CHARACTERS", 1)
    documents = [Document(str(n), f"{TRASK} He joined Acme in {2000 + n}.") for n in range(12)]
    graph.ingest(documents, workers=1)
    parallel = Graph(tmp_path / "parallel.db")
    assert parallel.ingest(documents, workers=2).added == 12
    assert contents(graph) == contents(parallel) != ([], [])


def test_other_settings_read_a_document_again(graph):
    document = Document("a", ORLO)
    graph.ingest(document)
    assert graph.ingest(document, language="en").updated == 1
    assert graph.ingest(document, Settings(coreference=False), language="en").updated == 1


def test_a_schema_stays_with_the_graph(graph, save):
    text = "SUPPLIES: {subject: Organization, object: Organization, wordings: {en: [X supply Y]}}"
    document = Document("a", "Halvex Ltd supplies Merrow AB.")
    graph.ingest(document, Settings(schema=save("schema.yaml", text)))
    assert graph.ingest(document).unchanged == 1
    with graph.open() as store:
        assert "SUPPLIES" in store.relations()


@pytest.mark.parametrize("options", [{"workers": 0}, {"language": "klingon"}])
def test_bad_options_make_no_file(graph, options):
    with pytest.raises(KgbuildError):
        graph.ingest(Document("a", ORLO), **options)
    assert not graph.path.exists()
