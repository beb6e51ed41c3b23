"""The embedded engine's cache follows the graph."""

import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from unittest import mock

import ladybug
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from benchmarks.generated import findings, name_of
from kgbuild import Graph
from kgbuild.backends import property_graph
from kgbuild.backends.cache import discard_caches
from kgbuild.backends.ladybug import embedded, loading
from kgbuild.backends.ladybug.loading import FILE, build
from kgbuild.backends.library import load
from kgbuild.corrections.apply import CorrectingWriter
from kgbuild.types.graph import Status
from tests.backends.graphs import job, said, write

PEOPLE = "MATCH (p:Person) RETURN p.name AS name ORDER BY name"
# Short and full names, so that a later document can rename, merge and split entities.
_PEOPLE = st.sampled_from(["Berg", "Jo Berg", "Jo A. Berg", "Kim Berg", "Ann Ek"])
_OBJECTS = st.sampled_from(
    [
        "Acme",
        "Acme AB",
        'O"d,d\nName',
        ("Umeå", "Location"),
        ("a plan", "Concept"),
        ("2020", "Time"),
    ]
)
_STATEMENTS = st.builds(
    lambda *triple, status, qualifiers: said(*triple, status, **qualifiers),
    _PEOPLE,
    st.sampled_from(["WORKS_AT", "WORKS_AT", "DIED_ON", "OWNS", "like"]),
    _OBJECTS,
    status=st.sampled_from([Status(), Status(), Status(negated=True)]),
    qualifiers=st.sampled_from([{}, {"role": "cook"}, {"start": "2001", "end": "2003"}]),
)
_STEPS = st.dictionaries(st.sampled_from("abcd"), st.lists(_STATEMENTS, max_size=4), min_size=1)


@pytest.fixture
def builds(monkeypatch):
    """The folders that have been built from nothing."""
    built = []
    monkeypatch.setattr(loading, "build", lambda *to: built.append(to) or build(*to))
    return built


def people_in(snapshot):
    return embedded.run(snapshot, load(PEOPLE), {})


def dump(folder):
    with ladybug.Database(folder / FILE, read_only=True) as db, ladybug.Connection(db) as engine:
        queries = ["MATCH (n) RETURN n", "MATCH (a)-[r]->(b) RETURN a.id, r, b.id"]
        queries += ["MATCH (b)<-[r]-(a) WHERE b.id <> '' RETURN b.id, label(r), a.id"]
        return [sorted(repr(embedded._plain(row)) for row in engine.execute(q)) for q in queries]


def share_sentences(findings):
    """As in real text, where one sentence gives several facts."""
    said = findings.statements
    shared = (replace(s, evidence=said[n // 2 * 2].evidence) for n, s in enumerate(said))
    return replace(findings, statements=tuple(shared))


def correct(graph, how, fact, someone):
    if how == "reject":
        graph.reject(fact.id)
    elif how == "rename":
        graph.rename(fact.subject.id, "Liv Moe")
    elif how == "merge" and someone != fact.subject:
        graph.merge(someone.id, fact.subject.id)
    elif how == "undo":
        graph.undo()


@settings(max_examples=9, deadline=None, derandomize=True, phases=[Phase.generate])
@given(steps=st.lists(_STEPS, min_size=2, max_size=4), chosen=st.integers(0, 9))
def test_a_cache_that_caught_up_equals_a_fresh_one(tmp_path_factory, steps, chosen):
    home = tmp_path_factory.mktemp("steps")
    graph, previous = Graph(home / "g.db"), None
    for number, documents in enumerate([*steps, "reject", "rename", "merge", "undo"]):
        if isinstance(documents, dict):
            with CorrectingWriter(graph.path) as store:
                for name, statements in documents.items():
                    store.add(share_sentences(findings(f"{name}{number}", statements)))
        elif facts := [*graph.facts(all=True)]:
            correct(graph, documents, facts[chosen % len(facts)], facts[0].subject)
        (folder := home / str(number)).mkdir()
        with graph.open() as store:
            if previous:  # some changes stay in the log, and some end in a checkpoint
                with mock.patch.object(loading, "_LOG_BYTES", (number + chosen) % 3 * 10**6):
                    assert loading.catch_up(store, folder, previous[0], store.changes(previous[1]))
            else:
                loading.build(store, folder)
            previous = folder, store.revision
    (fresh := home / "fresh").mkdir()
    with graph.open() as store:
        loading.build(store, fresh)
    assert dump(previous[0]) == dump(fresh)


def test_the_whole_graph_has_the_edges_that_catching_up_would_give(tmp_path):
    graph = write(tmp_path / "g.db", a=[job("Jo Berg")], b=[job("Jo Berg", confidence=0.95)])
    graph.add("Ann Ek", "WORKS_AT", "Acme")
    graph.edit(next(graph.facts(entity="Jo Berg")).id, role="cook")
    with graph.open() as store:
        edges = [each for each in property_graph.elements(store) if each.label == "WORKS_AT"]
        assert edges == [property_graph.edge(fact, store.relations()) for fact in store.facts()]


def test_a_change_is_applied_and_a_removal_starts_afresh(tmp_path, builds):
    graph = write(tmp_path / "g.db", a=[job("Jo Berg")])
    graph.query(PEOPLE)
    write(graph.path, b=[job("Ann Ek", "Zebedee Works")])
    assert (len(graph.query(PEOPLE)), len(builds)) == (2, 1)
    with CorrectingWriter(
        graph.path
    ) as store:  # as if the remover died before it discarded the cache
        store.remove(["b.txt"])
    assert (len(graph.query(PEOPLE)), len(builds)) == (1, 2)
    (file,) = tmp_path.glob("g.db.cache/*/graph.*")
    assert b"Zebedee" not in file.read_bytes()


def test_a_name_whose_only_fact_is_rejected_leaves_and_comes_back(tmp_path, builds):
    graph = write(tmp_path / "g.db", a=[job("Jo Berg"), job("Ola Nord")])
    before = graph.query(PEOPLE)
    graph.reject(next(graph.facts(entity="Ola Nord")).id)
    assert graph.query(PEOPLE) == [{"name": "Jo Berg"}]
    graph.undo()
    assert (graph.query(PEOPLE), len(builds)) == (before, 1)


def test_an_old_snapshot_gets_its_own_answer(tmp_path):
    graph = write(tmp_path / "g.db", a=[job("Jo Berg")])
    with graph.open() as old:
        write(graph.path, b=[job("Ann Ek")])
        assert len(graph.query(PEOPLE)) == 2
        assert people_in(old) == [{"name": "Jo Berg"}]
    assert len(graph.query(PEOPLE)) == 2


def test_a_slow_reader_leaves_no_cache_of_a_removed_document(tmp_path):
    graph = write(tmp_path / "g.db", a=[job("Jo Berg")], b=[job("Ann Ek", "Zebedee Works")])
    with graph.open() as old:
        graph.remove(tmp_path / "b.txt")
        assert people_in(old) == [{"name": "Jo Berg"}]
    (file,) = tmp_path.glob("g.db.cache/*/graph.*")
    assert b"Zebedee" not in file.read_bytes()


def test_a_restored_backup_is_not_mistaken_for_an_earlier_state(tmp_path):
    graph = write(tmp_path / "g.db", a=[job("Jo Berg")])
    backup = graph.path.read_bytes()
    write(graph.path, b=[job("Ann Ek")]).query(PEOPLE)
    graph.path.write_bytes(backup)
    write(graph.path, c=[job("Kim Dahl")])
    assert graph.query(PEOPLE) == [{"name": "Jo Berg"}, {"name": "Kim Dahl"}]


def test_a_crash_while_catching_up_costs_nothing(tmp_path, builds):
    graph = write(tmp_path / "g.db", a=[job("Jo Berg")])
    graph.query(PEOPLE)
    write(graph.path, b=[job("Ann Ek")])
    crash = """import os, sys, kgbuild
from kgbuild.backends.ladybug import loading
loading._Loader._create = lambda *_: os._exit(9)
kgbuild.Graph(sys.argv[1]).query("RETURN 1")"""
    assert subprocess.run([sys.executable, "-c", crash, graph.path], check=False).returncode == 9
    assert (len(graph.query(PEOPLE)), len(builds)) == (2, 1)
    assert len([*tmp_path.glob("g.db.cache/ladybug-*")]) == 1


def test_a_damaged_cache_is_not_caught_up(tmp_path):
    graph = write(tmp_path / "g.db", a=[job("Jo Berg")])
    graph.query(PEOPLE)
    next(tmp_path.glob("g.db.cache/*/*.lbug")).write_bytes(b"damaged" * 1000)
    assert len(write(graph.path, b=[job("Ann Ek")]).query(PEOPLE)) == 2


@pytest.mark.parametrize("more", [{}, {"c": [job("Kim Dahl")]}])
def test_a_cache_that_has_lost_its_log_is_rebuilt(tmp_path, more):
    graph = write(tmp_path / "g.db", a=[job("Jo Berg")])
    graph.query(PEOPLE)
    write(graph.path, b=[job("Ann Ek")]).query(PEOPLE)
    next(tmp_path.glob("g.db.cache/*/*.wal")).unlink()
    assert len(write(graph.path, **more).query(PEOPLE)) == 2 + len(more)


def test_readers_go_on_while_the_graph_changes(tmp_path):
    graph, done = write(tmp_path / "g.db", a=[job("Jo Berg")]), threading.Event()

    def read():
        counts = [len(graph.query("colleagues", {"name": "Jo Berg"}))]
        while not done.is_set():
            counts.append(len(graph.query("colleagues", {"name": "Jo Berg"})))
        return counts

    with ThreadPoolExecutor() as pool:
        readers = [pool.submit(read) for _ in range(2)]
        try:
            for number in range(5):
                write(graph.path, **{f"n{number}": [job(name_of("Person", number))]})
                assert len(graph.query("colleagues", {"name": "Jo Berg"})) == number + 1
                if number == 2:
                    discard_caches(graph.path)
        finally:
            done.set()
    assert all(reader.result() == sorted(reader.result()) for reader in readers)


def test_a_graph_in_a_read_only_folder_is_asked_through_a_passing_cache(tmp_path):
    graph = write(tmp_path / "g.db", a=[job("Jo Berg")])
    (scratch := tmp_path / "tmp").mkdir()
    # No folder's permissions bind root, who may be running the tests.
    ask = f"""import os, sys, kgbuild
os.access = lambda path, mode: False
print(kgbuild.Graph(sys.argv[1]).query({PEOPLE!r}), len(os.listdir(os.environ["TMPDIR"])))"""
    environment = os.environ | {"TMPDIR": str(scratch)}
    output = subprocess.check_output([sys.executable, "-c", ask, graph.path], env=environment)
    assert output.strip() == b"[{'name': 'Jo Berg'}] 1"
    assert sorted(tmp_path.rglob("*")) == [graph.path, scratch]


def test_edited_out_text_leaves_every_cache(tmp_path):
    def cached_text():
        graph.query(PEOPLE), graph.sparql("ASK { ?s ?p ?o }")
        return b"".join(path.read_bytes() for path in tmp_path.glob("g.db.cache/*/*"))

    graph, plain = Graph(tmp_path / "g.db"), "Jo Berg works at Acme."
    (source := tmp_path / "a.txt").write_text(f"{plain} Ann Ek works at Zebedee Works.")
    graph.ingest(source, workers=1)
    assert b"Zebedee" in cached_text()
    source.write_text(plain)
    graph.ingest(source, workers=1)
    assert not (tmp_path / "g.db.cache").exists()

    write(graph.path, b=[job("Ann Ek", "Zebedee Works")])
    assert b"Zebedee" in cached_text()
    write(graph.path, b=[job("Ann Ek")])  # as if the editor died before it discarded the caches
    assert b"Zebedee" not in cached_text()


@pytest.mark.parametrize("damage", [b"", b"damaged" * 1000])
@pytest.mark.parametrize("files", ["*", "*.sst", "CURRENT", "MANIFEST*"])
def test_a_damaged_sparql_cache_is_rebuilt(tmp_path, files, damage):
    graph, query = write(tmp_path / "g.db", a=[job("Jo Berg")]), "ASK { [] a kg:Person }"
    graph.sparql(query)
    assert [file.write_bytes(damage) for file in tmp_path.glob(f"g.db.cache/oxigraph-*/{files}")]
    assert graph.sparql(query) == [{"answer": True}]


def test_the_main_questions_write_nothing_beside_the_graph(tmp_path):
    graph = write(tmp_path / "g.db", a=[job("Jo Berg"), job("Ann Ek")])
    assert graph.colleagues("Jo Berg") and graph.staff("Acme") and graph.about("Acme")
    assert graph.path_between("Jo Berg", "Ann Ek")
    assert [*tmp_path.iterdir()] == [graph.path]


def test_a_query_outlives_a_discard_just_before_it_builds(tmp_path, monkeypatch):
    graph = write(tmp_path / "g.db", a=[job("Jo Berg")], b=[job("Ann Holt")])
    mkdir = Path.mkdir

    def too_late(folder, *arguments, **options):
        if "partial" in folder.name:
            monkeypatch.undo()
            discard_caches(graph.path)
        mkdir(folder, *arguments, **options)

    monkeypatch.setattr(Path, "mkdir", too_late)
    assert len(graph.query("colleagues", {"name": "Jo Berg"})) == 1
