"""A file that has moved keeps its one place in the graph, and its corrections."""

import shutil
from pathlib import Path

import pytest

from kgbuild import Graph
from tests.ingest.samples import ARKELL, ORLO, TRASK, contents, names, records


@pytest.fixture
def examples(graph, save):
    save("examples/a.txt", ORLO), save("examples/b.md", ARKELL)
    save("examples/old/c.jsonl", records(x=TRASK, y="Jo Berg works at Acme AB."))
    graph.ingest("examples", language="en")
    return Path("examples")


def assert_fresh(graph, *paths):
    (fresh := Graph("fresh.db")).ingest(paths, language="en")
    assert (names(graph), contents(graph)) == (names(fresh), contents(fresh))


@pytest.mark.parametrize("prune", [False, True])
def test_a_moved_folder_is_followed_without_parsing(graph, examples, prune):
    examples.rename("articles")
    report = graph.ingest("articles", language="en", prune=prune)
    assert (report.moved, report.added, report.removed, report.words) == (4, 0, 0, 0)
    assert_fresh(graph, "articles")
    assert graph.ingest("articles", language="en").unchanged == 4


def test_so_are_the_files_in_it_that_were_edited_or_deleted(graph, examples, save):
    examples.rename("articles")
    save("articles/a.txt", "Sabine Orlo lives in Dorve.")
    save("articles/old/c.jsonl", records(x=TRASK))
    report = graph.ingest("articles", language="en", prune=True)
    assert (report.moved, report.updated, report.added, report.removed) == (2, 1, 0, 1)
    assert_fresh(graph, "articles")


def test_a_file_of_a_moved_folder_that_was_not_named_is_kept(graph, examples):
    examples.rename("articles")
    graph.ingest(["articles/a.txt", "articles/old"], language="en", prune=True)
    assert "examples/b.md" in names(graph)


def test_a_rename_may_replace_another_file_or_leave_a_link(graph, examples):
    Path("examples/a.txt").rename("examples/b.txt")
    assert graph.ingest(examples, language="en", prune=True).moved == 1
    Path("examples/b.md").replace("examples/b.txt")
    examples.rename("articles")
    examples.symlink_to("articles")
    graph.ingest(examples, language="en", prune=True)
    assert_fresh(graph, "articles")


def test_a_copy_is_no_move_and_an_unplugged_disk_loses_nothing_else(graph, examples):
    shutil.copytree(examples, "backup")
    assert graph.ingest("backup", language="en").added == 4
    Path("in").mkdir()
    shutil.copy("backup/a.txt", "in")
    shutil.rmtree("backup")
    assert graph.ingest("in", language="en", prune=True).removed == 0
    assert sum(name.startswith("backup") for name in names(graph)) == 3


@pytest.mark.parametrize("edit", ["", " It rained."])
def test_corrections_follow(graph, save, edit):
    save("in/a.txt", "Jo Berg works at Acme AB.")
    save("in/b.txt", second := "Jo Berg works at Bolt Ltd.")
    save("in/c.txt", ARKELL)
    graph.ingest("in", language="en")
    graph.split("Jo Berg", "in/b.txt")
    (other,) = (e.id for e in graph.entities("Jo Berg") if e.documents == ("in/b.txt",))
    graph.rename(other, "Joanna Berg")
    graph.rename(other, "Joan Berg")
    graph.confirm(next(graph.facts(all=True, entity="Pim Arkell")).id)
    graph.write_corrections("shared.jsonl")
    Path("in").rename("out")
    save("out/b.txt", second + edit)
    graph.ingest("out", language="en")
    assert [(each.state, each.documents[0][:4]) for each in graph.corrections()] == [
        ("applied", "out/")
    ] * 3
    assert graph.entity("Joan Berg").documents == ("out/b.txt",)
    assert next(graph.facts(entity="Pim Arkell")).confidence == 1
    assert graph.write_corrections("shared.jsonl") == 3
    assert '"in/' not in Path("shared.jsonl").read_text()
    graph.undo(), graph.undo()
    assert graph.entity("Joanna Berg").documents == ("out/b.txt",)
