import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.backends.graphs import job, write

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture
def graph(tmp_path):
    jobs = [job("Jo Berg", role="engineer", start="2019"), job("Ann Ek"), job("Bo Ek", ended=True)]
    return write(tmp_path / "kgbuild.db", a=jobs, b=[job("Al Lind", confidence=0.2)])


def test_the_examples_from_text_to_answer(run):
    assert "7 added" in run("ingest", EXAMPLES, "--workers", 1).stderr
    assert "7 unchanged" in run("ingest", EXAMPLES, "--workers", 1).stderr
    rows = json.loads(run("colleagues", "Ingrid Solvhammar", "--json").stdout)
    assert [row["colleague"] for row in rows] == [
        "Callum Oyelaran",
        "Jonas Wiedenbrook",
        "Maja Hedlöv",
        "Pekka Rautavirta",
    ]


def test_bad_files_are_named_and_the_rest_ingested(run):
    Path("good.txt").write_text("Pim Arkell founded Tollgate Books.")
    Path("blank.txt").write_text(" \n")
    Path("photo.jpg").touch()
    result = run("ingest", ".", "gone.txt", status=1)
    for line in ("blank.txt is empty", "gone.txt does not exist", "photo.jpg", "1 added"):
        assert line in result.stderr
    assert result.stdout == ""
    assert "FOUNDED" in run("facts").stdout


def test_extract_and_annotate(run):
    Path("a.txt").write_text("Jo Berg lives in Oslo.\nShe owns a boat.\n")
    lines = run("extract", "a.txt", "--lines", "--triples", "--format", "jsonl").stdout.splitlines()
    first = json.loads(lines[0])
    assert (first["line"], first["arguments"]) == (1, ["Jo Berg", "Oslo"])
    assert "NER=B-Person" in run("annotate", "a.txt", "gone.txt", status=1).stdout
    record = json.loads(run("annotate", "a.txt", "--format", "jsonl", "--lang", "en").stdout)
    assert (record["document"], record["language"]) == ("a.txt", "en")
    assert [[0, 7], [23, 26]] in record["chains"]


def test_json_shapes(run, graph):
    entity = json.loads(run("entities", "--json").stdout)[0]
    assert [*entity] == ["id", "name", "type", "aliases", "documents", "identifiers"]
    fact = json.loads(run("facts", "--json").stdout)[-1]
    assert fact["qualifiers"] == {"role": "engineer", "start": "2019"}
    assert (fact["asserted"], fact["negated"], fact["modality"]) == (True, False, None)
    assert [*fact["object"]] == ["id", "name", "type"]
    assert {"document", "start", "end", "quote", "predicate", "arguments"} < {*fact["evidence"][0]}
    assert json.loads(run("colleagues", "Al Lind", "--json").stdout) == []


def test_tables(run, graph):
    assert "engineer, from 2019" in run("facts").stdout
    assert "Al Lind" not in run("facts").stdout
    assert "Al Lind" in run("facts", "--all").stdout
    assert "“*Ann Ek* works_at *Acme*" in run("colleagues", "Jo Berg").stdout
    assert "Bo Ek" in run("colleagues", "Jo Berg", "--include-former").stdout
    assert "--include-former" in run("colleagues", "Jo Berg", "--at", 2020).stderr
    assert "colleagues-of-colleagues" in run("query", "--list").stdout


def test_an_ambiguous_name_lists_the_candidates(run, graph):
    message = run("colleagues", "Ek", status=1).stderr
    assert "Ann Ek" in message
    assert "Bo Ek" in message


def test_query_takes_text_a_file_or_a_name(run, graph):
    Path("own.cypher").write_text("RETURN $n + 1 AS n, $s AS s;", encoding="utf-16")
    result = run("query", "own.cypher", "--param", "n=1", "--param", "s=a=b", "--json")
    assert json.loads(result.stdout) == [{"n": 2, "s": "a=b"}]
    assert "engineer" in run("query", "career", "--param", "name=Jo Berg").stdout
    assert "Acme" in run("query", "MATCH (o:Organization) RETURN o.name").stdout
    assert "Ann Ek" in run("sparql", "colleagues", "--param", "name=Jo Berg").stdout


def test_export_and_remove(run, graph):
    assert "Removed 1 document." in run("remove", "b.txt").stderr
    run("export", "graph.ttl", "--plain")
    assert '"Jo Berg"' in Path("graph.ttl").read_text()
    assert "Al Lind" not in Path("graph.ttl").read_text()


def test_a_change_of_documents_tells_of_corrections_that_have_lost_their_effect(run):
    idle = "Corrections not in effect: 1."
    Path("a.txt").write_text("Pim Arkell founded Tollgate Books.")
    Path("b.txt").write_text("Jo Berg works at Acme AB.")
    run("ingest", ".")
    run("rename", "Pim Arkell", "Pim J. Arkell")
    assert idle not in run("ingest", ".").stderr
    assert idle in run("remove", "a.txt").stderr
    assert idle in run("rebuild").stderr
    assert idle in run("ingest", "b.txt").stderr
    assert idle not in run("ingest", "a.txt").stderr


def test_the_graph_comes_from_the_option_or_the_environment(run, graph, monkeypatch):
    monkeypatch.setenv("KGBUILD_GRAPH", "other.db")
    assert "no graph at other.db" in run("facts", "--json", status=1).stderr
    assert "Acme" in run("facts", "--graph", graph.path).stdout
    assert not Path("other.db").exists()


@pytest.mark.parametrize(
    "arguments", ["ingest", "query", "query x --param x", "colleagues Jo --at soon", "fcts"]
)
def test_misuse_exits_with_2(run, arguments):
    assert "Usage:" in run(*arguments.split(), status=2).stderr


def test_help_imports_nothing_heavy():
    script = "import sys, kgbuild.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    heavy = {"numpy", "onnxruntime", "torch", "ladybug", "neo4j", "rdflib", "yaml", "sqlite3"}
    assert not {*heavy, "rich.console"}.intersection(loaded)


def test_documents_stats_prune_and_rebuild(run):
    Path("a.csv").write_text("Title;Story\nNews;Sabine Orlo lives in Penmarth.\n")
    Path("b.txt").write_text("Emil Trask lives in Dorve.")
    assert "Passed over" not in run("ingest", ".", "--text-column", "story").stderr
    Path("b.txt").unlink()
    assert "1 removed" in run("ingest", ".", "--prune").stderr
    (held,) = json.loads(run("documents", "--json").stdout)
    assert (held["name"], held["title"], held["words"], held["facts"]) == ("a.csv#1", "News", 5, 1)
    counts = json.loads(run("stats", "--json").stdout)
    assert {"of": "asserted facts", "count": 1, "kind": "LIVES_IN"} in counts
    assert "1 unchanged" in run("rebuild").stderr
    assert "1 updated" in run("rebuild", "--all").stderr


@pytest.mark.parametrize("command", ["extract", "annotate"])
def test_a_folder_with_nothing_to_read_is_a_failure(run, command):
    assert "no file to read" in run(command, ".", status=1).stderr
