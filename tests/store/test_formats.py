"""What an earlier release stored opens in this one."""

import gzip
import json
import random
import re

import pytest

from kgbuild import Graph, KgbuildError
from kgbuild.query.records import fact_record
from kgbuild.store import StoreWriter, database, migrations
from tests.findings import doc, say, write
from tools.store_fixture import DOCUMENTS, FIXTURES


@pytest.fixture(params=[int(path.stem[-1]) for path in sorted(FIXTURES.glob("format-*.jsonl"))])
def stored(request, tmp_path):
    """A graph of each format, and the facts that it gave when it was made."""
    graph, fixture = Graph(tmp_path / "old.db"), FIXTURES / f"format-{request.param}"
    graph.path.write_bytes(gzip.decompress(fixture.with_suffix(".db.gz").read_bytes()))
    return graph, [*map(json.loads, fixture.with_suffix(".jsonl").read_bytes().splitlines())]


@pytest.fixture
def next_format(tmp_path, monkeypatch):
    def next_format(script, *steps):
        (path := tmp_path / "next.sql").write_text(script)
        scripts = [*migrations.MIGRATIONS, path]
        monkeypatch.setitem(migrations.STEPS, len(scripts), steps)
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


def test_it_can_be_corrected(stored):
    graph, expected = stored
    graph.merge("Ivo Sendrak", "Åsa Öberg")
    graph.reject(next(graph.facts()).id)
    assert not [*graph.facts()]
    graph.undo()
    graph.undo()
    assert holds(facts(graph), expected)


def test_stored_corrections_hold_through_a_rebuild(tmp_path):
    graph = Graph(tmp_path / "old.db")
    graph.path.write_bytes(gzip.decompress((FIXTURES / "corrected-2.db.gz").read_bytes()))
    for _ in range(2):
        assert [each.state for each in graph.corrections()] == ["applied"] * 5
        assert sorted(
            (f.subject.name, f.object.name, f.confidence == 1) for f in graph.facts()
        ) == [
            ("Ivo Sendrak", "Marl Lenses", True),
            ("Åsa Öberg", "Marl Optics", False),
        ]
        assert graph.entity("Åsa Öberg").identifiers == {"staff": "7"}
        graph.rebuild(force=True)


def test_it_can_be_read_changed_and_rebuilt(stored, tmp_path):
    graph, expected = stored
    assert holds(facts(graph), expected)
    graph.remove("b")
    assert graph.rebuild(force=True).updated == 1
    fresh = Graph(tmp_path / "fresh.db")
    fresh.ingest(DOCUMENTS[0])
    assert facts(graph) == facts(fresh)


def test_a_reader_upgrades_a_copy_and_a_writer_the_file(stored, next_format, monkeypatch):
    graph, _ = stored
    before = graph.path.read_bytes()
    next_format(
        "UPDATE documents SET title = name;",
        lambda db: db.execute("UPDATE documents SET title = 'Upgraded ' || title"),
    )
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
    next_format("DELETE FROM facts;", lambda db: db.execute("SELECT * FROM nowhere"))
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


def test_no_page_keeps_a_copy_of_removed_text(tmp_path):
    chance, path = random.Random(0), tmp_path / "graph.db"
    for batch in range(6):
        numbers = range(100 * batch, 100 * batch + 100)
        marked = {n: f"{chance.randbytes(4).hex()}zq{n}qz" for n in numbers}
        write(path, *(doc(str(n), say(f"P A{m}", "meet", f"C {m}")) for n, m in marked.items()))
    gone = set(chance.sample(range(600), 300))
    with StoreWriter(path) as store:
        store.remove(map(str, sorted(gone)))
    assert set(map(int, re.findall(rb"zq(\d+)qz", path.read_bytes()))) == set(range(600)) - gone
