import csv
import json
import re
from xml.etree import ElementTree

import networkx
import pyoxigraph
import pytest

from kgbuild import Graph, KgbuildError
from kgbuild.export.formats import WRITERS
from kgbuild.query.records import fact_record
from kgbuild.store import Store
from tests.backends.graphs import ODD_NAMES, job, write, write_odd


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    return write_odd(tmp_path_factory.mktemp("odd") / "g.db")


@pytest.mark.parametrize(("delimiter", "confidence"), [(",", "0.123"), (";", "0,123")])
def test_csv_is_safe_for_spreadsheets(graph, tmp_path, delimiter, confidence):
    graph.export(path := tmp_path / "facts.csv", delimiter=delimiter)
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = [*csv.DictReader(file, delimiter=delimiter)]
    assert [row["id"] for row in rows] == [fact.id for fact in graph.facts(all=True)]
    assert {*ODD_NAMES} - {row["object"] for row in rows} == {"=SUM(A1);@cmd"}
    assert not any(re.search("(^|;)[=+@-]", cell) for row in rows for cell in row.values())
    assert ("Åsa Öberg", confidence) in {(row["subject"], row["confidence"]) for row in rows}
    assert {row["object"] for row in rows if row["asserted"] == "False"} == {"Norrow", "Halvex"}


@pytest.mark.parametrize(
    ("options", "message"), [({"min_confidence": 80}, "0 to 1"), ({"delimiter": ";;"}, "one char")]
)
def test_a_bad_option_writes_nothing(graph, tmp_path, options, message):
    with pytest.raises(KgbuildError, match=message):
        graph.export(tmp_path / "facts.csv", **options)
    assert not any(tmp_path.iterdir())


def test_around_takes_one_name_or_a_list(graph, tmp_path):
    graph.export(one := tmp_path / "one.html", around="Åsa Öberg")
    graph.export(listed := tmp_path / "listed.html", around=["Åsa Öberg"])
    assert one.read_bytes() == listed.read_bytes()
    graph.export(tmp_path / "facts.csv", around=[])


def test_json_lines_are_the_facts(graph, tmp_path):
    graph.export(path := tmp_path / "facts.jsonl")
    records = [*map(json.loads, path.read_bytes().splitlines())]
    assert records == [*map(fact_record, graph.facts(all=True))]


def test_networks_have_the_listed_facts_only(graph, tmp_path):
    graph.export(path := tmp_path / "graph.graphml")
    written, built = networkx.read_graphml(path), graph.to_networkx()
    expected = {(f.subject.id, f.object.id, f.id): f.relation for f in graph.facts()}
    for network in (written, built):
        assert networkx.get_edge_attributes(network, "label") == expected
    assert {*ODD_NAMES} <= {name for _, name in built.nodes(data="label")}
    assert {*ODD_NAMES} - {name for _, name in written.nodes(data="label")} == {
        "Marsh\x0c Audio\x02"
    }


@pytest.mark.parametrize("suffix", WRITERS)
def test_a_failed_export_leaves_the_earlier_one(graph, tmp_path, monkeypatch, suffix):
    def contents():
        return {path: path.is_file() and path.read_bytes() for path in tmp_path.rglob("*")}

    def fill_the_disk(store, *args, real=Store.facts, **options):
        yield next(real(store, *args, **options))
        raise OSError(28, "No space left on device")

    for _ in range(2):
        graph.export(path := tmp_path / f"graph{suffix}")
    before = contents()
    monkeypatch.setattr(Store, "facts", fill_the_disk)
    with pytest.raises(KgbuildError, match="No space left"):
        graph.export(path)
    assert contents() == before


def test_control_characters_in_a_text_reach_every_export(tmp_path):
    (tmp_path / "a.txt").write_text("Gwen Tolliver\x0c founded\x02 Marsh Audio.")
    graph = Graph(tmp_path / "g.db")
    graph.ingest(tmp_path / "a.txt", workers=1)
    (fact,) = graph.facts()
    expected = ("Gwen Tolliver", "FOUNDED", "Marsh Audio")
    assert (fact.subject.name, fact.relation, fact.object.name) == expected
    for suffix in WRITERS.keys() - {".html"}:  # which is tested in a browser
        graph.export(path := tmp_path / f"graph{suffix}")
        values = {" ".join(str(value).split()) for value in parsed(path)}
        assert {"Gwen Tolliver", "Marsh Audio"} <= values, suffix
        assert any(re.match(r"Gwen Tolliver\W+founded\W+Marsh", text) for text in values), suffix


def parsed(path):
    """The values in an export, as read by a parser of its format."""
    if path.is_dir():
        return [value for file in path.glob("*.csv") for value in parsed(file)]
    if path.suffix == ".csv":
        with path.open(encoding="utf-8-sig", newline="") as file:
            return [cell for row in csv.reader(file) for cell in row]
    if path.suffix == ".jsonl":
        fact = json.loads(path.read_bytes())
        return [fact["subject"]["name"], fact["object"]["name"], fact["evidence"][0]["quote"]]
    if path.suffix == ".graphml":
        return [*ElementTree.parse(path).getroot().itertext()]
    return [quad.object.value for quad in pyoxigraph.parse(path=path)]


def test_an_option_of_another_format_is_refused(graph, tmp_path):
    with pytest.raises(KgbuildError, match=r"--plain is for \.ttl"):
        graph.export(tmp_path / "facts.csv", plain=True)


@pytest.mark.parametrize("suffix", WRITERS)
def test_an_empty_graph_exports(tmp_path, suffix):
    write(tmp_path / "g.db").export(path := tmp_path / f"graph{suffix}")
    assert path.exists()


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("graph.xyz", "must end in"),
        ("nowhere/graph.ttl", "No such file"),
        ("own.csv", "the graph itself"),
        ("mine.neo4j", "holds other files"),
    ],
)
def test_a_bad_target_is_refused(tmp_path, name, message):
    (tmp_path / "mine.neo4j").mkdir()
    (tmp_path / "mine.neo4j/notes.csv").touch()
    with pytest.raises(KgbuildError, match=message):
        write(tmp_path / "own.csv").export(tmp_path / name)


@pytest.mark.parametrize("suffix", WRITERS)
def test_a_name_whose_only_fact_is_rejected_is_left_out(tmp_path, suffix):
    def exported():
        graph.export(path := tmp_path / f"graph{suffix}")
        return b"".join(file.read_bytes() for file in ([*path.glob("*")] or [path]))

    graph = write(tmp_path / "g.db", a=[job("Jo Berg"), job("Ola Zebedee")])
    graph.reject(next(graph.facts(entity="Ola Zebedee")).id)
    assert (b"Acme" in exported(), b"Zebedee" in exported()) == (True, False)
    graph.undo()
    assert b"Zebedee" in exported()


@pytest.mark.parametrize("suffix", sorted(WRITERS.keys() - {".html"}))
def test_offices_and_sums_reach_every_export(graph, tmp_path, suffix):
    graph.export(path := tmp_path / f"graph{suffix}")
    text = "".join(file.read_text("utf-8") for file in ([*path.glob("*")] or [path]))
    assert all(word in text for word in ("mayor", "40000000", "SEK", "12.5", "patent"))
