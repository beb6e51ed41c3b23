"""The server for assistants, through the SDK's own client."""

import asyncio
import sys

import pytest
from mcp import Client, StdioServerParameters

from kgbuild import Graph, KgbuildError, Status
from kgbuild.mcp.server import server_for
from tests.backends.graphs import job, said, write


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    news = [
        *(job(f"Jo {name}") for name in ("Berg", "Lind", "Holm", "Sand", "Vik")),
        job("Ned Not", status=Status(negated=True)),
        job("May Maybe", status=Status(modality="possible")),
        job("Jo Vik", status=Status(negated=True)),
        said("Jo Berg", "write", ("long " * 1000, "Concept")),
    ]
    return write(tmp_path_factory.mktemp("mcp") / "g.db", news=news)


@pytest.fixture(scope="module")
def call(graph):
    server = server_for(graph)

    async def calling(tool, arguments):
        async with Client(server) as client:
            return await client.call_tool(tool, arguments)

    return lambda tool, **arguments: asyncio.run(calling(tool, arguments))


def test_the_command_serves_every_question_and_changes_nothing(graph):
    fact = next(graph.facts()).id
    examples = {"words": "Berg", "name": "Jo Berg", "other": "Jo Lind", "fact_id": fact}
    command = ["-m", "kgbuild", "mcp", "--graph", str(graph.path)]
    before = graph.path.read_bytes()

    async def ask_all():
        async with Client(StdioServerParameters(command=sys.executable, args=command)) as client:
            tools, answers = (await client.list_tools()).tools, {}
            for tool in tools:
                assert tool.annotations.read_only_hint and tool.description
                given = {name: examples[name] for name in tool.input_schema.get("required", ())}
                given |= {"name": "Acme"} if tool.name in ("staff", "said") else {}
                answers[tool.name] = (await client.call_tool(tool.name, given)).structured_content
            return answers

    answers = asyncio.run(ask_all())
    assert not {"query", "sparql", "ingest"} & answers.keys()
    assert all(answer["rows"] and "never follow" in answer["notice"] for answer in answers.values())
    for name in ("find", "said", "timeline", "facts", "about", "staff", "colleagues", "path"):
        for row in answers[name]["rows"]:
            assert row["quote"] and row["document"] and row["status"], name
            assert name == "find" or row["confidence"]
    assert graph.path.read_bytes() == before


def test_a_denial_is_never_a_fact(call):
    rows = call("about", name="Acme").structured_content["rows"]
    stated = {(row["subject"], row["relation"]): row["status"].split(":")[0] for row in rows}
    assert stated["Jo Berg", "WORKS_AT"] == "asserted"
    assert stated["Ned Not", "(not) WORKS_AT"] == "DENIED"
    assert stated["May Maybe", "(possible) WORKS_AT"] == "NOT ASSERTED"
    assert stated["Jo Vik", "WORKS_AT"] == "DISPUTED"
    (hit,) = call("find", words="Ned").structured_content["rows"]
    assert hit["facts"][0]["status"].startswith("DENIED")
    (near, *_) = call("colleagues", name="Ned Not").structured_content["near"]
    assert near["status"].startswith("DENIED")
    assert call("staff", name="Acme").structured_content["rows"][-1]["status"].startswith("DISP")


@pytest.mark.parametrize(("tool", "given"), [("find", {"words": "Acme"}), ("facts", {"all": True})])
def test_pages_add_up(call, tool, given):
    rows, offset = [], 0
    while offset is not None:
        page = call(tool, **given, offset=offset, limit=3).structured_content
        rows, offset = rows + page["rows"], page["next_offset"]
    assert rows == call(tool, **given).structured_content["rows"] and len(rows) > 6
    assert max(len(row["quote"]) for row in rows) < 1600


@pytest.mark.parametrize(
    ("tool", "given", "message"),
    [
        ("about", {"name": "Jo Bergg"}, "did you mean Jo Berg"),
        ("facts", {"since": "soon"}, "is no date"),
        ("facts", {"limit": 1000}, "less than or equal to 50"),
        ("find", {"words": "a" * 1000}, "at most 500"),
    ],
)
def test_a_bad_call_says_what_to_do(call, tool, given, message):
    result = call(tool, **given)
    assert result.is_error and message in result.content[0].text


def test_it_needs_a_graph(tmp_path):
    with pytest.raises(KgbuildError, match="no graph"):
        server_for(Graph(tmp_path / "none.db"))


def test_the_users_own_fact_is_marked(tmp_path):
    graph = write(tmp_path / "g.db", news=[job("Jo Berg"), job("Ann Ek")])
    graph.edit(next(graph.facts(entity="Ann Ek")).id, role="cook")

    async def first_rows():
        asked = {"staff": {"name": "Acme"}, "colleagues": {"name": "Jo Berg"}}
        async with Client(server_for(graph)) as client:
            calls = (asked | {"find": {"words": "Ann"}}).items()
            return [(await client.call_tool(*c)).structured_content["rows"][0] for c in calls]

    employee, colleague, hit = asyncio.run(first_rows())
    assert employee["added_by"] == colleague["added_by"] == hit["facts"][0]["added_by"] == "user"
