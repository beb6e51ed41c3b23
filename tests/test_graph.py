import subprocess
import sys

import pytest

from kgbuild import Graph, KgbuildError, NameLookupError
from kgbuild.types.graph import Status
from tests.findings import doc, say, write

QUENBYS = {"Quenby", "Rosa Quenby", "Martin Quenby"}


@pytest.fixture
def graph(tmp_path):
    (tmp_path / "graphs").mkdir()
    documents = [
        doc("a.txt", say("O Kestrel A/S", "ACQUIRED", "O Nim-Tek (Europe)")),
        doc("news/b.txt", say("P Åsa Lindqvar|Dr Lindqvar", "FOUNDED", "O F# Guild", 0.4)),
        doc("news/c.txt", say("P Rosa Quenby|Quenby", "meet", "O F Guild", status=Status(True))),
        doc("newsroom.txt", say("P Martin Quenby", "BORN_IN", "L Jordan"), "P Jordan"),
        doc("../d.txt", "L Eskby", "P Quenby"),
    ]
    return Graph(write(tmp_path / "graphs" / "graph.db", *documents))


def test_facts_are_asserted_and_confident_unless_all_are_asked_for(graph):
    def relations(**options):
        return [fact.relation for fact in graph.facts(**options)]

    assert relations() == ["ACQUIRED", "BORN_IN"]
    assert relations(all=True) == ["ACQUIRED", "BORN_IN", "meet", "FOUNDED"]
    assert relations(min_confidence=0.3, entity="F# Guild") == ["FOUNDED"]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Kestrel A/S", "Kestrel A/S"),
        ("Nim-", "Nim-Tek (Europe)"),
        ("(Europe", "Nim-Tek (Europe)"),
        ("asa  LINDQVAR", "Åsa Lindqvar"),
        ("Dr. Lindqvar", "Åsa Lindqvar"),
        ("f guild", "F Guild"),
        ("F#", "F# Guild"),
    ],
)
def test_lookup_is_forgiving(graph, text, name):
    entity = graph.entity(text)
    assert entity.name == name
    assert graph.entity(entity.id) == entity
    assert graph.search(text)[0].name == name


@pytest.mark.parametrize(
    ("text", "message", "candidates"),
    [
        ("Quenby", "ambiguous.*Rosa Quenby .Person, in news/c.txt", QUENBYS),
        ("Jordan", "ambiguous.*Location", {"Jordan"}),
        ("Rosa Quenbie", "did you mean Rosa Quenby", {"Rosa Quenby"}),
        ("%", "has no entity", set()),
        ("", "has no entity", set()),
        ("\udcff", "has no entity", set()),
    ],
)
def test_lookup_never_guesses(graph, text, message, candidates):
    with pytest.raises(NameLookupError, match=message) as raised:
        graph.entity(text)
    assert {node.name for node in raised.value.candidates} == candidates


def test_a_type_settles_a_lookup(graph):
    assert graph.entity("Jordan", "Location").type == "Location"


@pytest.mark.parametrize(
    ("path", "names"),
    [
        ("graphs/news", ["news/b.txt", "news/c.txt"]),
        ("graphs/news/../a.txt", ["a.txt"]),
        ("graphs", ["a.txt", "news/b.txt", "news/c.txt", "newsroom.txt"]),
        (".", ["../d.txt", "a.txt", "news/b.txt", "news/c.txt", "newsroom.txt"]),
    ],
)
def test_remove_takes_files_and_folders(graph, tmp_path, path, names):
    assert graph.remove(tmp_path / path) == names
    assert not {name for entity in graph.entities() for name in entity.documents} & set(names)


@pytest.mark.parametrize("unknown", ["nowhere.txt", ""])
def test_remove_does_nothing_if_a_path_is_unknown(graph, unknown):
    before = list(graph.entities())
    with pytest.raises(KgbuildError, match="has no document from"):
        graph.remove([graph.path.with_name("a.txt"), unknown])
    assert list(graph.entities()) == before


def test_importing_the_package_loads_nothing_else():
    code = "import kgbuild, sys; print([m for m in sys.modules if m.startswith('kgbuild.')])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"
