import json
import subprocess
import sys
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kgbuild import Document, Graph, KgbuildError, Settings, parts
from kgbuild.annotate import MAX_SENTENCE
from kgbuild.annotate.conllu import to_conllu
from kgbuild.pipeline import Pipeline
from tests.read.samples import pdf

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
    with graph.open() as store:
        before = store.revision
    report = graph.ingest([tmp_path / "news", str(tmp_path / "news/../news/a.txt")])
    assert (tally(report), report.words, report.counts.documents) == ((0, 0, 1, 0), 0, 1)
    with graph.open() as store:
        assert store.revision == before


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
    documents = [Document("x", "\ud800"), Document("y", ORLO), Document("y", TRASK)]
    report = graph.ingest([empty, missing, save("a.txt", ORLO), *documents])
    assert [failure.name for failure in report.failures] == [str(empty), str(missing), "x", "y"]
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


def test_a_string_is_ingested_as_a_text(graph):
    graph.ingest_text(ORLO)
    graph.ingest_text(f"{TRASK}\r\n", "note", date="2024-03")
    assert tally(graph.ingest_text(ORLO)) == (0, 0, 1, 0)
    assert sorted(texts(graph).values()) == [f"{TRASK}\n", ORLO]
    assert graph.remove("note") == ["note"]
    (failure,) = graph.ingest(ORLO).failures
    assert "ingest_text" in failure.reason


@pytest.mark.parametrize("given", [{"text": " "}, {"text": ORLO, "date": "last week"}])
def test_a_bad_text_is_refused(graph, given):
    with pytest.raises(KgbuildError, match="the text"):
        graph.ingest_text(**given)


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


def triples(graph):
    return {(f.subject.name, f.relation, f.object.name) for f in graph.facts()}


def test_ingesting_twice_keeps_each_fact_with_its_own_file(graph, save):
    paths = [
        save("a.txt", "Bram Hollis leads Cinder Works."),
        save("b.txt", "Tilda Wren leads Ashby Mutual."),
    ]
    graph.ingest(paths)
    before = contents(graph)
    assert graph.ingest(paths).unchanged == 2 and contents(graph) == before
    cited = {f.subject.name: [at.document for at in f.evidence] for f in graph.facts()}
    assert cited == {"Bram Hollis": ["a.txt"], "Tilda Wren": ["b.txt"]}


def test_removal_leaves_shared_facts_and_no_trace(graph, save, tmp_path):
    job = "Ivo Sendrak works at Marl Optics."
    one, other = save("a.txt", f"{job} Ivo Sendrak owns Gullet Farm."), save("b.txt", job)
    graph.ingest([one, other])
    assert graph.query("MATCH (n {name: 'Gullet Farm'}) RETURN n.name AS name")
    graph.remove(one)
    fresh = Graph(tmp_path / "fresh.db")
    fresh.ingest(other)
    assert contents(graph) == contents(fresh) and len(triples(graph)) == 1
    holders = [p for p in tmp_path.rglob("*") if p.is_file() and b"ullet" in p.read_bytes()]
    assert holders == [one]


def test_empty_files_do_not_stall_the_run(graph, save, tmp_path):
    save("in/blank.txt", " \n"), save("in/good.txt", "Pim Arkell founded Tollgate Books.")
    (tmp_path / "in/scan.pdf").write_bytes(pdf([None]))
    reasons = [failure.reason for failure in graph.ingest(tmp_path / "in").failures]
    assert reasons == [
        "is empty",
        "is a scan, with no text but in its margins; run OCR on it first",
    ]
    assert triples(graph) == {("Pim Arkell", "FOUNDED", "Tollgate Books")}


def test_an_unchanged_pdf_is_not_opened(graph, tmp_path):
    (path := tmp_path / "a.pdf").write_bytes(pdf([ORLO]))
    graph.ingest(path)
    with mock.patch("kgbuild.ingest.workers.steps.read_documents", side_effect=AssertionError):
        assert graph.ingest(path).unchanged == 1
    path.write_bytes(pdf([TRASK]))
    assert graph.ingest(path).updated == graph.ingest(path, language="en").updated == 1


def test_a_link_is_the_file_it_leads_to(graph, save, tmp_path):
    (link := tmp_path / "link.txt").symlink_to(save("a.txt", ORLO))
    graph.ingest(link)
    assert tally(graph.ingest([tmp_path / "a.txt", link])) == (0, 0, 1, 0)


def test_prune_drops_only_files_that_are_gone_from_where_it_looks(graph, save, tmp_path):
    paths = [save(name, ORLO) for name in ("in/a.txt", "in/b.txt", "in/c.txt", "disk/d.txt")]
    graph.ingest([*paths, Document("in/note", TRASK)])
    paths[0].unlink(), paths[3].unlink(), paths[3].parent.rmdir()
    assert graph.ingest(tmp_path / "in").removed == 0
    assert graph.ingest([tmp_path / "in", tmp_path / "disk"], prune=True).removed == 1
    paths[1].unlink()
    report = graph.ingest(paths[1:3], prune=True)
    assert (report.removed, report.failures) == (1, [])
    assert list(texts(graph)) == ["disk/d.txt", "in/c.txt", "in/note"]


def test_pipes_are_named_by_their_content(graph):
    for data in (ORLO, records(a=TRASK)):
        command = [sys.executable, "-m", "kgbuild", "ingest", "-", "--graph", graph.path]
        subprocess.run([*command, "--lang", "en"], input=data.encode(), check=True)
    names = {text: name for name, text in texts(graph).items()}
    assert graph.remove(names[TRASK].removesuffix("#a")) == [names[TRASK]]
    assert list(texts(graph).values()) == [ORLO]


def test_rebuild_needs_no_file_and_equals_a_fresh_build(graph, save, tmp_path):
    text = "SUPPLIES: {subject: Organization, object: Organization, wordings: {en: [X supply Y]}}"
    chosen = Settings(schema=save("schema.yaml", text))
    path, fresh = save("a.txt", "Halvex Ltd supplies Merrow AB."), Graph(tmp_path / "fresh.db")
    graph.ingest(path), fresh.ingest(path, chosen)
    before, maker = contents(graph), graph.stats().made_with
    path.rename(away := tmp_path / "away")
    assert [graph.rebuild(chosen).updated, graph.rebuild().unchanged] == [1, 1]
    assert contents(graph) == contents(fresh) != before
    assert graph.stats().made_with == fresh.stats().made_with != maker
    assert graph.ingest(away.rename(path)).unchanged == 1
    graph.rebuild(forget_schema=True)
    assert contents(graph) == before


def test_another_language_is_never_read_as_english(graph, monkeypatch, tmp_path):
    monkeypatch.setenv("STANZA_RESOURCES_DIR", str(tmp_path))
    danish = Document("da", "Jens Holm arbejder ikke længere hos Acme, siger hun.")
    report = graph.ingest([danish, Document("stated", ORLO, "fr-FR"), Document("en", ORLO)])
    assert [f.reason.split("kgbuild download ")[1][:2] for f in report.failures] == ["da", "fr"]
    assert list(texts(graph)) == ["en"]


@pytest.mark.parametrize("names", ["NER", "Unread"])
def test_our_own_conllu_gives_the_same_facts(graph, save, names):
    parse = to_conllu(Pipeline().annotate(Document("a", f"{ORLO} Emil Trask didn't join Acme.")))
    graph.ingest(save("a.conllu", parse.replace("NER=", f"{names}=")))
    assert triples(graph) == {("Sabine Orlo", "LIVES_IN", "Penmarth")}
    before = contents(graph)
    assert graph.rebuild(force=True).updated == 1 and contents(graph) == before


def test_a_long_document_is_read_in_parts_with_true_offsets(graph, monkeypatch):
    monkeypatch.setattr(parts, "PART", 150)
    text = "\n\n".join(f"{ORLO} She joined Acme AB in {2000 + n}." for n in range(5))
    graph.ingest(Document("a", text))
    quotes = [at for fact in graph.facts() for at in fact.evidence]
    assert len(quotes) == 10 and all(text[at.start : at.end] == at.quote for at in quotes)
    assert {text[k.start : k.end] for at in quotes for k in at.links} == {"She"}
    assert [e.name for e in graph.entities() if e.type == "Person"] == ["Sabine Orlo"]


def test_an_endless_sentence_is_cut_and_loses_no_word():
    text = "and the rain fell, " * 500
    sentences = Pipeline().annotate(Document("a", text, "en")).sentences
    lengths = [len(sentence.words) for sentence in sentences]
    assert max(lengths) <= MAX_SENTENCE and sum(lengths) == 2500


SENTENCES = [
    *("Jo Berg works at Acme AB.", "Berg left Acme in 2019.", "Ann Berg founded Acme."),
    *("Jo Berg was born in 1950.", "Jo Berg was born in 1988.", "She lives in Dorve."),
]
edits = st.tuples(
    st.sampled_from(["a.txt", "b.txt", "sub/a.txt", "c.jsonl"]),
    st.lists(st.sampled_from(SENTENCES), min_size=1, max_size=3) | st.sampled_from(["rm", "prune"]),
)


@settings(derandomize=True, max_examples=8, deadline=None)
@given(st.lists(edits, min_size=3, max_size=6))
def test_any_history_of_files_equals_a_fresh_build(tmp_path_factory, history):
    home = tmp_path_factory.mktemp("history")
    (home / "in/sub").mkdir(parents=True)
    graph, fresh = Graph(home / "graph.db"), Graph(home / "fresh.db")
    for name, edit in history:
        path = home / "in" / name
        if isinstance(edit, list):
            lines = records(**{str(n): text for n, text in enumerate(edit)})
            path.write_text(lines if name.endswith("l") else " ".join(edit))
            graph.ingest(path, language="en")
        elif path.exists():
            path.unlink()
            graph.remove(path) if edit == "rm" else graph.ingest(
                home / "in", None, "en", prune=True
            )
    graph.ingest([])  # a history of nothing but removals has made no file yet
    fresh.ingest(home / "in", language="en")
    assert contents(graph) == contents(fresh)


def test_a_removal_that_is_cut_short_leaves_no_cache(graph, save, tmp_path):
    def interrupt(report):
        if report.removed:
            raise KeyboardInterrupt

    graph.ingest(path := save("all.jsonl", records(a=ORLO, b=TRASK)))
    graph.query("MATCH (c:Chunk) RETURN c.text")
    assert (cache := tmp_path / "graph.db.cache").exists()
    save("all.jsonl", records(a=ORLO))
    with pytest.raises(KeyboardInterrupt):
        graph.ingest(path, progress=interrupt)
    assert not cache.exists()


def test_known_entities_come_with_an_ingest(graph, save):
    table = save("people.csv", "name,type,aliases,notes\nSabine Orlo,Person,Emil Trask,private\n")
    report = graph.ingest([Document("a", ORLO), Document("b", TRASK)], known_entities=table)
    assert {fact.subject.name for fact in graph.facts()} == {"Sabine Orlo"}
    assert ['"notes"' in note.reason for note in report.notes] == [True]


def test_a_mistyped_path_makes_no_graph(graph, tmp_path):
    assert graph.ingest(tmp_path / "missing.txt").failures and not graph.path.exists()


def test_a_schema_may_be_a_dictionary_or_the_name_of_a_file(graph, save):
    ends = {"subject": "Organization", "object": ["Organization"], "symmetric": False}
    schema = {"SUPPLIES": ends | {"wordings": {"en": ["X supply Y"]}}}
    document = Document("a", "Halvex Ltd supplies Merrow AB.")
    graph.ingest(document, Settings(schema=schema))
    assert triples(graph) == {("Halvex Ltd", "SUPPLIES", "Merrow AB")}
    file = save("schema.yaml", json.dumps(schema))
    assert graph.ingest(document, Settings(schema=str(file))).unchanged == 1


@pytest.mark.parametrize("schema", [{"SUPPLIES": {}}, {"SUPPLIES": object()}, ["SUPPLIES"]])
def test_a_bad_schema_is_explained(graph, schema):
    with pytest.raises(KgbuildError, match="the schema"):
        graph.ingest(Document("a", ORLO), Settings(schema=schema))
