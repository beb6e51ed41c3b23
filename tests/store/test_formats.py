"""What an earlier release stored opens in this one."""

import gzip
import json
import sqlite3
import sys
from pathlib import PureWindowsPath

import pytest

from kgbuild import Graph, KgbuildError, OutdatedGraphWarning, Settings
from kgbuild.identity.profiles import stored_profile
from kgbuild.query.records import fact_record
from kgbuild.store import StoreWriter, database, migrations
from tests.findings import doc, say
from tools.store_fixture import DOCUMENTS, FIXTURES

pytestmark = pytest.mark.filterwarnings("ignore::kgbuild.OutdatedGraphWarning")


@pytest.fixture(params=range(1, len(migrations.MIGRATIONS) + 1))
def stored(request, tmp_path):
    """A graph of each format, and the facts that it gave when it was made."""
    graph, fixture = Graph(tmp_path / "old.db"), FIXTURES / f"format-{request.param}"
    graph.path.write_bytes(gzip.decompress(fixture.with_suffix(".db.gz").read_bytes()))
    return graph, [*map(json.loads, fixture.with_suffix(".jsonl").read_bytes().splitlines())]


@pytest.fixture
def next_format(tmp_path, monkeypatch):
    def next_format(script):
        (path := tmp_path / "next.sql").write_text(script)
        scripts = [*migrations.MIGRATIONS, path]
        for module in (database, migrations):
            monkeypatch.setattr(module, "MIGRATIONS", scripts)

    return next_format


def facts(graph):
    return [*map(fact_record, graph.facts(all=True))]


def holds(found, expected):
    """A later release may add keys."""
    if isinstance(expected, dict):
        return all(holds(found[key], value) for key, value in expected.items())
    if isinstance(expected, list):
        return len(found) == len(expected) and all(map(holds, found, expected))
    return found == expected


def test_its_jobs_get_their_periods(stored):
    graph, _ = stored
    jobs = [*graph.facts(relation="WORKS_AT")]
    assert {(job.team, job.bounds.possible_from < "2100") for job in jobs} == {("staff", True)}


def test_it_can_be_searched(stored):
    graph, expected = stored
    (hit,) = graph.find("Sendrak engineers")
    assert hit.quote == "Ivo Sendrak joined Marl Optics as an engineer in 2019."
    assert hit.facts and set(hit.facts) <= {fact["id"] for fact in expected}
    assert graph.find("Sendrak own")[0].quote == "He does not own Gullet Farm."


@pytest.mark.parametrize("stored", [1, 2], indirect=True)
def test_it_says_how_to_get_quotations(stored):
    assert "`kgbuild rebuild` finds them" in stored[0].said("Ivo Sendrak").why_empty.reason


def test_it_can_be_corrected(stored):
    graph, expected = stored
    graph.merge("Ivo Sendrak", "Åsa Öberg")
    graph.reject(next(graph.facts()).id)
    assert not [*graph.facts()]
    graph.undo()
    graph.undo()
    assert holds(facts(graph), expected)


@pytest.mark.parametrize("number", range(2, len(migrations.MIGRATIONS) + 1))
def test_stored_corrections_hold_through_a_rebuild(tmp_path, number):
    graph = Graph(tmp_path / "old.db")
    graph.path.write_bytes(gzip.decompress((FIXTURES / f"corrected-{number}.db.gz").read_bytes()))
    for _ in range(2):
        assert [each.state for each in graph.corrections()] == ["applied"] * 5
        assert sorted(
            (f.subject.name, f.object.name, f.confidence == 1) for f in graph.facts()
        ) == [
            ("Ivo Sendrak", "Marl Lenses", True),
            ("Åsa Öberg", "Marl Optics", False),
        ]
        assert graph.entity("Åsa Öberg").identifiers == {"staff": "7"}
        reasons = {merge.reason.split()[0] for merge in graph.merges("Marl Lenses")}
        assert "correction" in reasons
        graph.rebuild(force=True)


def test_it_can_be_read_changed_and_rebuilt(stored, tmp_path):
    graph, expected = stored
    assert holds(facts(graph), expected)
    graph.remove("b")
    assert graph.rebuild(Settings(), force=True).updated == 1
    fresh = Graph(tmp_path / "fresh.db")
    fresh.ingest(DOCUMENTS[0])
    assert facts(graph) == facts(fresh)


def test_a_reader_upgrades_a_copy_and_a_writer_the_file(stored, next_format, monkeypatch):
    graph, _ = stored
    before = graph.path.read_bytes()
    next_format("UPDATE documents SET title = 'Upgraded ' || name;")
    titles = ["Upgraded a.pdf", "Upgraded b"]
    assert [held.title for held in graph.documents()] == titles
    assert graph.path.read_bytes() == before
    graph.ingest([])
    assert [held.title for held in graph.documents()] == titles
    monkeypatch.undo()
    with pytest.raises(KgbuildError, match="upgrade kgbuild"):
        graph.open()


def test_an_upgrade_that_fails_changes_nothing(stored, next_format, monkeypatch):
    graph, expected = stored
    next_format("DELETE FROM facts; SELECT * FROM nowhere;")
    with pytest.raises(KgbuildError):
        graph.ingest([])
    monkeypatch.undo()
    assert holds(facts(graph), expected)


def test_a_new_file_that_gets_no_document_is_deleted(tmp_path):
    path = tmp_path / "graph.db"
    with StoreWriter(path, keep_empty=False):
        assert path.exists()
    assert not any(tmp_path.iterdir())
    with StoreWriter(path, keep_empty=False) as store:
        store.add(doc("a"))
    with StoreWriter(path, keep_empty=False) as store:
        store.remove(["a"])
    assert path.exists()


def test_an_upgraded_graph_has_the_profiles_and_the_settings_of_a_new_one(stored):
    graph, _ = stored
    with StoreWriter(graph.path) as store:
        rows = store.db.execute("SELECT id, profile FROM profiles").fetchall()
        assert rows and all(stored_profile(text).id == identifier for identifier, text in rows)
        (maker,) = store.statistics().made_with
        assert f", {store.settings()['extractor']}, " in maker


@pytest.mark.parametrize("stored", [1, 2], indirect=True)
def test_an_older_graph_says_so_until_it_is_rebuilt(stored):
    graph, _ = stored
    with pytest.warns(OutdatedGraphWarning, match="Older rules read 2 documents"):
        graph.stats()
    assert graph.rebuild().updated == 2
    with graph.open() as store:
        assert not store.count_outdated()


def test_the_uri_of_a_windows_path_has_no_host(tmp_path):
    assert database.file_uri(PureWindowsPath(r"C:\a b\g.db")) == "file:///C:/a%20b/g.db"
    assert database.file_uri(PureWindowsPath(r"\\nas\news\g.db")) == "file:////nas/news/g.db"
    if sys.platform != "win32":  # where two slashes begin an ordinary path
        uri = database.file_uri(PureWindowsPath(f"/{tmp_path}/50% #1?.db"))
        sqlite3.connect(f"{uri}?mode=rwc", uri=True).close()
        assert [file.name for file in tmp_path.iterdir()] == ["50% #1?.db"]


def test_sqlite_finds_an_upgraded_graph_and_its_index_sound(stored):
    with StoreWriter(stored[0].path) as store:
        store.add(doc("c", say("P Jo Berg", "HOLDS_OFFICE", "L Umeå", office="mayor"), date="2020"))
        store.remove(["b"])
        store.commit()
        assert store.db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        store.db.execute("INSERT INTO search (search, rank) VALUES ('integrity-check', 1)")
