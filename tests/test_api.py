"""The Python API does all that the commands do."""

import inspect
import re
import typing

import pytest

import kgbuild
from kgbuild import Document, Graph, KgbuildError
from kgbuild.cli import main

OTHERWISE_NAMED = {"path": "path_between", "schema": "suggest_schema"}
NOT_ABOUT_A_GRAPH = {"completion", "evaluate", "mcp", "train"}


def test_every_command_has_a_twin():
    for name in main.commands.keys() - NOT_ABOUT_A_GRAPH:
        assert callable(getattr(Graph, OTHERWISE_NAMED.get(name, name).replace("-", "_")))


def test_every_class_that_a_call_takes_or_gives_is_importable():
    foreign = {*dir(typing), "Path", "PathLike", "DataFrame", "MultiDiGraph", "None"}
    aliases = {"Ask", "Row", "Source", "AbstractContextManager"}
    for name, method in inspect.getmembers(Graph, inspect.isfunction):
        if not name.startswith("_"):
            named = re.findall(r"\b[A-Z]\w+", " ".join(map(str, method.__annotations__.values())))
            assert set(named) - foreign - aliases <= set(kgbuild.__all__), name


def test_every_public_name_is_there():
    assert [name for name in kgbuild.__all__ if not hasattr(kgbuild, name)] == []


def test_extract_and_annotate_need_no_graph(tmp_path):
    graph = Graph(tmp_path / "none.db")
    note = Document("note", "Jo Berg lives in Oslo. She owns a boat.")
    first = next(graph.extract(note, triples=True))
    assert (first.document, first.arguments) == ("note", ("Jo Berg", "Oslo"))
    (parse,) = graph.annotate(note, language="en")
    assert "NER=B-Person" in parse.conllu()
    assert [(0, 7), (23, 26)] in parse.chains()
    with pytest.raises(KgbuildError, match=r"gone\.txt does not exist"):
        [*graph.extract(tmp_path / "gone.txt")]
    assert not graph.path.exists()
