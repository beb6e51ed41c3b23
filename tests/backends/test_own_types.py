"""A type that the user's schema defines is a label and a class like any other."""

import pytest
from rdflib import RDF, RDFS, URIRef

from kgbuild import Graph, KgbuildError
from kgbuild.corrections.apply import CorrectingWriter
from kgbuild.types.export import DEFAULT_BASE
from tests.backends.graphs import said, write

# "Order" is a keyword of Cypher.
SCHEMA = {
    "types": {"Drug": {"examples": ["aspirin"]}, "Order": {"examples": ["recall"]}},
    "COVERS": {"subject": "Order", "object": "Drug", "wordings": {"en": ["X cover Y"]}},
}


@pytest.fixture
def graph(tmp_path):
    with CorrectingWriter(tmp_path / "g.db") as store:
        store.remember_schema(SCHEMA)
    write(tmp_path / "g.db", a=[said(("recall", "Order"), "COVERS", ("aspirin", "Drug"))])
    return Graph(tmp_path / "g.db")


def test_it_is_a_label_that_the_shipped_questions_know(graph, engine):
    if engine:
        graph.sync(engine, replace=True)
    labelled = "MATCH (:`Order`)-[:COVERS]->(d:Drug) RETURN d.name AS name"
    assert graph.query(labelled, neo4j=engine) == [{"name": "aspirin"}]
    (row,) = graph.query("about", {"name": "aspirin"}, neo4j=engine)
    assert row["subject"] == "recall"


def test_it_is_a_class(graph):
    rdf = graph.to_rdflib()
    drug = URIRef(f"{DEFAULT_BASE}class/Drug")
    assert (drug, RDF.type, RDFS.Class) in rdf
    assert [str(rdf.value(each, RDFS.label)) for each in rdf.subjects(RDF.type, drug)] == [
        "aspirin"
    ]


def test_it_is_a_filter_and_outlives_its_schema(graph):
    with CorrectingWriter(graph.path) as store:
        store.remember_schema({"types": {"Disease": {"examples": ["gout"]}}})
    assert [entity.name for entity in graph.entities(type="drug")] == ["aspirin"]
    with pytest.raises(KgbuildError, match=r"unknown type 'Dish'.*Disease, Drug, Order"):
        list(graph.entities(type="Dish"))
