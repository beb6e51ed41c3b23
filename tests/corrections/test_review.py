"""What `review` lists, and that the command of each item settles it."""

import shlex

import pytest
from click.testing import CliRunner

from kgbuild.cli import main
from kgbuild.types.graph import Status
from tests.findings import doc, say

JO = "P Jo Berg"
JOB = say(JO, "WORKS_AT", "O Acme")


def run(graph, *arguments):
    result = CliRunner().invoke(main, [*arguments, "--graph", str(graph.path)])
    assert result.exit_code == 0, result.output
    return result.stdout


def numbered(*items):
    return [doc(str(number), item) for number, item in enumerate(items)]


DOUBTS = [
    ("doubtful merge", ["O Halvex Group", "O Halvex"]),
    (
        "doubtful merge",
        [say("P Ivo Sendrak", "sue", "O Acme"), say("P Sendrak", "visit", "O Acme")],
    ),
    ("doubtful merge", [say("P Ian Clark", "WORKS_AT", firm) for firm in ("O Acme", "O Bolt")]),
    ("possible duplicate", ["P Jo Berg|Berg", "P Jo Berg|Berg", "P Berg", "P Berg"]),
    ("possible duplicate", ["O Nordic Rail Authority", "O NRA", "O NRA"]),
    ("possible duplicate", ["O Zelmara", "W Zelmara"]),
    ("contradiction", [JOB, say(JO, "WORKS_AT", "O Acme", status=Status(negated=True))]),
    ("contradiction", [say(JO, "BORN_IN", "L Oslo"), say(JO, "BORN_IN", "L Lund")]),
]


@pytest.mark.parametrize(("kind", "items"), DOUBTS)
def test_an_item_goes_once_its_command_is_run(graph, kind, items):
    (item,) = graph.put(*numbered(*items)).review()
    assert item.kind == kind
    assert item.command in run(graph, "review")
    run(graph, *shlex.split(item.command)[1:])
    assert graph.review() == []


@pytest.mark.parametrize(
    "items",
    [
        [JOB, JOB],
        [say("P Ivo Sendrak", "WORKS_AT", firm) for firm in ("O Acme", "O Bolt")],
        [say(JO, "BORN_ON", "T 1950"), say(JO, "BORN_ON", "T 1950-03-02")],
        [JOB, say(JO, "WORKS_AT", "O Acme", status=Status(modality="possible"))],
    ],
)
def test_what_agrees_is_not_listed(graph, items):
    assert graph.put(*numbered(*items)).review() == []


def test_a_merge_that_is_right_can_be_affirmed(graph):
    graph.put(*numbered("O Halvex Group", "O Halvex")).merge("Halvex Group", "Halvex")
    assert graph.review() == []


def test_corrections_that_miss_or_hide_new_sources_are_listed(graph):
    graph.put(doc("a", JOB), doc("b", "P Ann Ek"))
    made = graph.reject(graph.fact("Jo Berg WORKS_AT Acme").id), graph.rename("Ann Ek", "Ann")
    assert graph.review() == []
    graph.put(doc("b", JOB))
    found = [(item.kind, item.correction) for item in graph.review()]
    assert found == [("restated", made[0].id), ("dormant", made[1].id)]


def test_the_most_consequential_come_first(graph):
    graph.put(*numbered("O Nim Group", "O Nim", "O Tek Group", *["O Tek"] * 3))
    assert [item.entities[0].name for item in graph.review()] == ["Tek Group", "Nim Group"]
    assert len(graph.review(1)) == 1


@pytest.mark.parametrize("command", ["review", "corrections", "known-entities"])
def test_every_listing_has_json_and_csv(graph, tmp_path, command):
    graph.put(*numbered("O Halvex Group", "O Halvex")).rename("Halvex", "Halvex Two")
    (path := tmp_path / "known.csv").write_text("name,lei\nHalvex Group,L1\n")
    run(graph, "known-entities", str(path))
    assert run(graph, command, "--json").startswith("[\n{")
    header, row = run(graph, command, "--csv").splitlines()
    assert "Halvex" in row
    assert "," in header


@pytest.mark.parametrize(("kind", "items"), DOUBTS)
def test_a_dismissed_item_stays_away_here_and_in_other_graphs(graph, tmp_path, kind, items):
    (item,) = graph.put(*numbered(*items)).review()
    before = graph.who(), graph.said()
    assert f"kgbuild dismiss {item.id}" in run(graph, "review")
    run(graph, "dismiss", item.id, item.id)
    assert (graph.review(), graph.who(), graph.said()) == ([], *before)
    graph.write_corrections(shared := tmp_path / "corrections.jsonl")
    other = type(graph)(tmp_path / "other.db")
    other.read_corrections(shared)
    assert other.put(*numbered(*items)).review() == []
    graph.undo()
    assert graph.review() == [item]


def test_a_dismissed_restatement_returns_with_a_further_source(graph):
    graph.put(doc("a", JOB)).reject(graph.fact("Jo Berg WORKS_AT Acme").id)
    graph.dismiss(graph.put(doc("b", JOB)).review()[0].id)
    assert graph.review() == []
    assert [item.kind for item in graph.put(doc("c", JOB)).review()] == ["restated"]


def test_a_dismissal_keeps_no_name_of_a_removed_document(graph):
    graph.dismiss(graph.put(*numbered("O Zqmara", "W Zqmara")).review()[0].id)
    assert b"zqmara" not in graph.drop("0", "1").path.read_bytes().lower()
    assert graph.put(*numbered("O Zqmara", "W Zqmara")).review() == []


@pytest.mark.parametrize(("year", "listed"), [(1951, 1), (1990, 0)])
def test_namesakes_born_far_apart_are_no_duplicates(graph, year, listed):
    graph.put(*numbered(say(JO, "BORN_ON", "T 1950"), say(JO, "BORN_ON", f"T {year}")))
    assert len(graph.review()) == listed
