import re
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from kgbuild.explorer.server import make_app


@pytest.fixture
def client(graph):
    return make_app(graph).test_client()


def test_answers_agree_with_the_python_api(client, graph):
    (found,) = client.get("/api/search?q=jo").json
    assert (found["name"], found["documents"]) == ("Jo Berg", 2)
    entity = f"/api/entities/{found['id']}"
    facts = client.get(entity).json["facts"]
    assert {f["id"] for f in facts} == {f.id for f in graph.facts(all=True, entity="Jo Berg")}
    for year in (None, 2011, 2005):
        rows = client.get(f"{entity}/colleagues", query_string={"year": year}).json
        expected = graph.colleagues("Jo Berg", at=year)
        assert [row["name"] for row in rows] == [each.colleague for each in expected]
    for fact in graph.facts(all=True):
        (passage,) = client.get(f"/api/facts/{fact.id}").json["passages"]
        assert "".join(piece["text"] for piece in passage["quote"]) == fact.surest.quote


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "news.example"},
        {"Host": "localhost.news.example"},
        {"Origin": "http://news.example"},
        {"Origin": "http://localhost:9"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_other_sites_can_neither_read_nor_write(client, graph, headers):
    assert client.get("/api/overview", headers=headers).status_code == 403
    renaming = {"name": "Jo Berg", "new_name": "X"}
    assert client.post("/api/rename", json=renaming, headers=headers).status_code == 403
    assert not graph.corrections()


def test_a_link_from_elsewhere_opens_the_page_under_a_strict_policy(client):
    response = client.get("/", headers={"Sec-Fetch-Site": "cross-site"})
    assert response.status_code == 200
    policy = response.headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy


@pytest.mark.parametrize(
    ("path", "sent", "status", "cause"),
    [
        ("search", None, 400, "give q"),
        ("search?q=a&limit=many", None, 400, "limit must be a whole number"),
        ("entities/0123", None, 404, "no entity"),
        ("entities/0123/colleagues", None, 404, "no entity"),
        ("facts/0123", None, 404, "no fact"),
        ("document?name=graph.db", None, 404, "no document"),
        ("query?q=MATCH", None, 404, "not found"),
        ("undo", None, 405, "not allowed"),
        ("undo", {"data": '{"id": "0123"}', "content_type": "text/plain"}, 415, "json"),
        ("undo", {"data": "{", "content_type": "application/json"}, 400, "not JSON"),
        ("undo", {"json": {}}, 400, "id must be text"),
        ("merge", {"json": ["a", "b"]}, 400, "name, other"),
        ("split", {"json": {"name": "Jo Berg", "aliases": [1]}}, 400, "list of texts"),
        ("merge", {"json": {"name": "Jo Berg", "other": "Nobody"}}, 409, "Nobody"),
    ],
)
def test_a_refusal_names_its_cause(client, path, sent, status, cause):
    response = client.post(f"/api/{path}", **sent) if sent else client.get(f"/api/{path}")
    assert response.status_code == status
    assert cause in response.json["error"]


@settings(
    derandomize=True,
    deadline=None,
    max_examples=40,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(st.text())
def test_no_text_breaks_the_server(client, text):
    assert client.get("/api/search", query_string={"q": text}).status_code == 200
    assert client.get("/api/document", query_string={"name": text}).status_code == 404
    assert client.get("/api/find", query_string={"q": text}).status_code in (200, 409)
    pins = {"entity": text, "fact": text, "place": text, "title": text}
    assert client.get("/api/board.html", query_string=pins).status_code == 200
    assert client.post("/api/reject", json={"fact_id": text}).status_code in (400, 409)
    split = client.post("/api/split", json={"name": "Jo Berg", "documents": [text]})
    assert split.status_code in (400, 409)


def test_a_graph_that_has_gone_is_reported_and_not_made_anew(client, graph):
    graph.path.unlink()
    assert "there is no graph" in client.get("/api/status").json["error"]
    assert client.post("/api/undo", json={"id": "0123"}).status_code == 409
    assert not graph.path.exists()


def test_the_manual_has_every_route(graph):
    manual = (Path(__file__).parents[2] / "docs/explorer.md").read_text(encoding="utf-8")
    for rule in make_app(graph).url_map.iter_rules():
        actions = re.search(r"any\((.*)\)", rule.rule)
        stem = rule.rule.partition("<any")[0]
        paths = [stem + each for each in actions[1].split(", ")] if actions else [rule.rule]
        for path in (path.replace("<id>", "ID") for path in paths if path.startswith("/api")):
            assert re.search(f"{path}[`?]", manual), path
