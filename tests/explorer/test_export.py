import json
import re

import pytest
from playwright.sync_api import expect

from kgbuild import Graph, KgbuildError
from kgbuild.explorer import excerpt
from tests.backends.graphs import job, write
from tests.explorer.pages import STAFF, heading, rows


def exported(graph, **options):
    """The page, and the data in it."""
    path = graph.path.with_suffix(".html")
    graph.export(path, **options)
    text = path.read_text(encoding="utf-8")
    return text, json.loads(re.search('id="data">(.*?)</script>', text)[1])


def names(data):
    return {entity["name"] for entity in data["entities"]}


def test_a_page_holds_cited_sentences_and_no_folders(tmp_path):
    for folder, person in (("homejo", "Maja Holm"), ("leaked", "Ann Ek")):
        (tmp_path / folder).mkdir()
        text = f"{person} works at Brinewell Energy.\n\nPsst, xyzzy!"
        (tmp_path / folder / "memo.txt").write_text(text)
    graph = Graph(tmp_path / "secretproject.db")
    graph.ingest([tmp_path / "homejo", tmp_path / "leaked"], language="en", workers=1)
    graph.ingest_text("Bo Falk founded Orvel AB.", "note", url="file:///homejo/a", language="en")
    text, data = exported(graph)
    assert not re.search("xyzzy|homejo|leaked|secretproject", text)
    cited = {passage["document"] for fact in data["facts"] for passage in fact["passages"]}
    assert cited == {"memo.txt", "memo.txt (2)", "note"}
    assert exported(graph)[0] == text


def test_a_page_can_be_narrowed(graph):
    text, data = exported(graph, around=("Åsa Öberg",), depth=1)
    assert names(data) == {"Åsa Öberg", "Norrow"}
    assert [entity["name"] for entity in data["entities"] if entity["partial"]] == ["Norrow"]
    assert "Jo Berg" not in text and "talk.txt" not in text
    _, data = exported(graph, around=("Åsa Öberg", "Bo Falk"))
    assert names(data) == {"Åsa Öberg", "Norrow", "Jo Berg", "Bo Falk", "Orvel"}
    # Ann Ek is a colleague too, but the page has no proof of it.
    assert [row["name"] for row in data["colleagues"][graph.entity("Jo Berg").id]] == ["Åsa Öberg"]
    assert "Al Lind" in names(exported(graph)[1])
    assert "Al Lind" not in exported(graph, min_confidence=0.5)[0]


def test_a_page_around_someone_opens_there_and_stays_small(page, tmp_path):
    graph = write(tmp_path / "hub.db", a=[job(name) for name in STAFF])
    text, data = exported(graph, around=STAFF[-1])
    assert len(data["facts"]) <= excerpt.MOST_OF_A_NEIGHBOUR + 1 < len(STAFF)
    assert len(text) < 1_000_000
    page.goto(graph.path.with_suffix(".html").as_uri())
    expect(heading(page)).to_have_text(STAFF[-1])
    expect(rows(page, "Colleagues")).to_have_count(6)
    rows(page, "Career").get_by_text("Acme", exact=True).click()
    expect(page.get_by_text("This file holds only some of its facts")).to_be_visible()
    # The employer's own page has everybody, but not each one's list of all the others.
    text, data = exported(graph, around="Acme")
    assert len(data["facts"]) == len(STAFF) and len(text) < 1_500_000


def test_a_rejected_fact_is_left_out(graph):
    (fact,) = graph.facts(relation="LIVES_IN")
    graph.reject(fact.id)
    assert "Umeå" not in exported(graph)[0]


@pytest.mark.parametrize(
    ("options", "remedy"),
    [
        ({}, "--around NAME"),
        ({"min_confidence": 0.5}, "--around NAME"),
        ({"around": ("Jo Berg",)}, "--depth 1"),
        ({"around": ("Jo Berg",), "depth": 1}, "--min-confidence"),
    ],
)
def test_too_large_a_page_is_refused_with_a_remedy(graph, monkeypatch, options, remedy):
    monkeypatch.setattr(excerpt, "MOST_FACTS", 4)
    with pytest.raises(KgbuildError, match=f"at most 4 facts.*{remedy}"):
        exported(graph, **options)
    assert not graph.path.with_suffix(".html").exists()
