import csv
import io
import json
import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pexpect
import pytest

from benchmarks.generated import findings
from kgbuild import Graph, Status
from kgbuild.cli import main
from kgbuild.corrections.apply import CorrectingWriter
from tests.backends.graphs import job, office, said, write
from tests.findings import doc, say
from tests.findings import write as write_findings

KGBUILD = str(Path(sys.executable).with_name("kgbuild"))
LONG = "The Royal Society for the Encouragement of Arts, Manufactures and Commerce"
FORMULA = '=HYPERLINK("x")'
ANSWERS = [
    ("colleagues", "Jo Berg"),
    ("staff", "Acme"),
    ("about", "Jo Berg"),
    ("path", "Ann Ek", LONG),
    ("facts",),
    ("timeline", "Jo Berg"),
]
LISTS = [
    ("find", "jo", "berg"),
    ("said", "Acme"),
    ("entities",),
    ("documents",),
    ("stats",),
    ("query", "career", "--param", "name=Jo Berg"),
]


@pytest.fixture(autouse=True)
def graph(tmp_path):
    news = [
        job("Jo Berg", role="chief engineer", start="2019"),
        job("Ann Ek"),
        job("Ingrid Solvhammar"),
        said("Jo Berg", "MEMBER_OF", LONG),
        said("Jo Berg", "praise", "Acme"),
        said("Jo Berg", "FOUNDED", FORMULA, Status(negated=True)),
        said("Jo Berg", "visit", ("Dorve\x1b[2J", "Location")),
    ]
    return write(tmp_path / "kgbuild.db", news=news)


@pytest.mark.parametrize("command", ANSWERS)
def test_every_answer_leads_to_why(run, command):
    printed = run(*command).stdout
    cited = re.findall(r"“\*(.*?)\* .*?” \(news.txt; fact (\S+)\)", printed)
    assert cited
    for subject, fact in cited:
        explained = run("why", fact).stdout
        assert explained.startswith(subject)
        assert f" {fact}\n" in explained  # whole, since the ids around a hub begin alike
        assert "found by  rule" in explained


@pytest.mark.parametrize("width", [60, 80, 200])
@pytest.mark.parametrize("command", [*ANSWERS, *LISTS, ("colleagues", "Ann Ek", "--at", "1990")])
def test_tables_fit_and_keep_ids_whole(run, monkeypatch, command, width):
    ids = re.findall(r"\b[0-9a-f]{12,}\b", run(*command).output)
    monkeypatch.setenv("COLUMNS", str(width))
    printed = run(*command).output
    assert max(map(len, printed.splitlines())) <= width
    assert "\x1b" not in printed
    assert all(each in printed for each in ids)


@pytest.mark.parametrize("command", [*ANSWERS, *LISTS, ("query", "--list")])
def test_json_and_csv_have_the_same_rows(run, command):
    rows = [*csv.DictReader(io.StringIO(run(*command, "--csv").stdout))]
    assert len(rows) == len(json.loads(run(*command, "--json").stdout)) > 0
    assert not [cell for row in rows for cell in row.values() if cell.startswith("=")]
    if command in ANSWERS:
        assert all(row["quote"] and row["document"] and row["page"] == "" for row in rows)


def test_whatever_prints_json_prints_csv():
    for command in main.commands.values():
        flags = {flag for parameter in command.params for flag in parameter.opts}
        assert ("--json" in flags) == ("--csv" in flags), command.name


def test_why_as_data(run, graph):
    fact = next(graph.facts(entity="Ann Ek"))
    (found,) = json.loads(run("why", fact.id, "--json").stdout)
    assert found["fact"] == json.loads(run("facts", "--entity", "Ann Ek", "--json").stdout)[0]
    mark = found["passages"][0]["evidence"]["marks"][0]
    assert mark == {"start": fact.surest.start, "end": fact.surest.start + 6, "part": "subject"}
    (row,) = csv.DictReader(io.StringIO(run("why", fact.id, "--csv").stdout))
    assert (row["quote"], row["extractors"]) == (fact.surest.quote, "rule")


def test_an_empty_answer_keeps_its_shape_and_says_why(run):
    for flag, printed in (("--json", "[]"), ("--csv", "name,current,confidence,")):
        result = run("staff", LONG, flag)
        assert result.stdout.startswith(printed)
        assert "Nobody is known to work" in result.stderr
        assert f"*{LONG}*" in result.stderr


def test_a_typo_passes_only_with_a_notice_and_never_for_a_script(run):
    result = run("colleagues", "Ingrid Solvhamar")
    assert "Showing Ingrid Solvhammar" in result.stderr
    assert "Ann Ek" in result.stdout
    result = run("colleagues", "Ingrid Solvhamar", "--json", status=1)
    assert (result.stdout, "Ingrid Solvhammar" in result.stderr) == ("", True)
    assert "Jo Berg" in run("about", "Bo Berg", status=1).stderr
    assert '"ek" is taken to be Ann Ek' in run("about", "ek").stderr
    assert run("about", "ann ek").stderr == ""


def test_whom_an_answer_is_about_is_said_last(run):
    assert run("about", "ek").output.endswith('"ek" is taken to be Ann Ek.\n')


def test_a_row_quotes_what_gives_its_role_and_years(run, graph):
    def hired(confidence, quote, **qualifiers):
        return say("P Eva Sand", "WORKS_AT", "O Vell", confidence, quote, **qualifiers)

    article = doc(
        "vell.txt",
        hired(0.9, "Eva Sand works at Vell."),
        hired(0.8, "Eva Sand is at Vell."),
        hired(0.7, "Eva Sand joined Vell in 2019.", start="2019"),
    )
    write_findings(graph.path, article)
    for command in (("staff", "Vell"), ("about", "Vell")):
        printed = run(*command).stdout.replace("*", "")
        assert re.findall("“(.*?)”", printed) == [
            "Eva Sand works at Vell.",
            "Eva Sand joined Vell in 2019.",
        ]


def test_a_job_that_another_sentence_denies_says_so(run, graph):
    doubts = [job("Ann Ek", status=Status(negated=True))]
    write(graph.path, later=[*doubts, job("Ingrid Solvhammar", status=Status(modality="possible"))])
    for command in ANSWERS[:2] + ANSWERS[3:5]:
        (line,) = (line for line in run(*command).stdout.splitlines() if "DENIED" in line)
        assert "Ann Ek" in line
    for row in json.loads(run("staff", "Acme", "--json").stdout):
        assert row["denied_elsewhere"] == (row["name"] == "Ann Ek")


def test_a_quotes_own_asterisks_are_no_marks(run, graph):
    quote = "Eva Sand *really* owns Vell."
    write_findings(graph.path, doc("vell.txt", say("P Eva Sand", "owns", "O Vell", quote=quote)))
    assert r"“*Eva Sand* \*really\* *owns Vell*.”" in run("about", "Vell").stdout


def test_an_unknown_name_shows_the_sentences_that_have_it(run):
    assert "the *annual report* that" in run("about", "Annual Report", status=1).stderr


def test_a_limit_says_what_it_leaves_out(run):
    result = run("about", "Jo Berg", "--limit", 1, "--json")
    assert (len(json.loads(result.stdout)), "1 of 5 facts" in result.stderr) == (1, True)
    result = run("find", "annual", "reports", "--limit", 2)
    assert (result.stdout.count("*annual report*"), "best 2" in result.stderr) == (2, True)
    assert len(json.loads(run("facts", "--limit", 2, "--json").stdout)) == 2


def test_entities_are_searched(run):
    rows = json.loads(run("entities", "e", "--type", "person", "--json").stdout)
    assert [row["name"] for row in rows] == ["Ann Ek"]


@pytest.mark.parametrize(("colour", "marked"), [("", "\x1b[1;36mAnn Ek\x1b[0m"), ("1", "*Ann Ek*")])
def test_a_terminal_gives_the_width_and_the_colour(tmp_path, colour, marked):
    environment = {"TERM": "xterm", "NO_COLOR": colour}
    child = pexpect.spawn(
        KGBUILD, ["facts"], cwd=tmp_path, env=environment, dimensions=(24, 70), encoding="utf-8"
    )
    printed = child.read()
    assert marked in printed
    assert 60 < max(map(len, re.sub("\x1b.*?m", "", printed).splitlines())) <= 70


def test_csv_in_a_file_is_marked_for_excel(tmp_path):
    command = [KGBUILD, "facts", "--csv", "--graph", tmp_path / "kgbuild.db"]
    with (tmp_path / "facts.csv").open("wb") as file:
        subprocess.run(command, stdout=file, check=True)
    assert (tmp_path / "facts.csv").read_bytes() == "\ufeff".encode() + subprocess.check_output(
        command
    )


def test_a_page_reaches_every_answer_and_export(run, tmp_path):
    found = findings("report.pdf", [job("Pim Arkell", "Tollgate"), job("Emil Trask", "Tollgate")])
    paged = replace(found.document, pages=(0, 5))
    with CorrectingWriter(tmp_path / "kgbuild.db") as store:
        store.add(replace(found, document=paged))
    assert "(report.pdf, p. 2; fact" in run("colleagues", "Pim Arkell").stdout
    graph = Graph()
    assert [row.page for row in graph.staff("Tollgate")] == [2, 1]
    assert [row["page"] for row in graph.query("staff", {"name": "Tollgate"})] == [2, 1]
    chunks = "MATCH (c:Chunk) WHERE c.page IS NOT NULL RETURN c.page AS page ORDER BY page"
    pages = "SELECT ?page { [] kg:page ?page } ORDER BY ?page"
    assert graph.query(chunks) == graph.sparql(pages) == [{"page": 1}, {"page": 2}]
    run("export", "facts.csv")
    assert "report.pdf,2," in Path("facts.csv").read_text(encoding="utf-8")


def test_identifiers_reach_the_lists_and_exports(run, graph):
    Path("known.csv").write_text("name,type,wikidata\nAcme,Organization,Q42\n")
    graph.set_known_entities("known.csv")
    assert "wikidata Q42" in run("entities").stdout
    assert json.loads(run("entities", "acme", "--json").stdout)[0]["identifiers"] == {
        "wikidata": "Q42"
    }
    assert graph.entity("Q42") == graph.entity("wikidata:Q42") == graph.entity("Acme")
    rows = graph.query("MATCH (o:Organization {name: 'Acme'}) RETURN o.identifiers AS known")
    assert rows == [{"known": ["wikidata:Q42"]}]
    for name in ("graph.ttl", "graph.graphml", "graph.csv"):
        graph.export(name)
        assert "wikidata:Q42" in Path(name).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("told", "is_denied"), [("worked at", False), ("works at", False), ("will join", True)]
)
def test_a_denial_about_the_future_disputes_only_the_future(tmp_path, told, is_denied):
    graph = Graph(tmp_path / "future.db")
    graph.ingest_text(f"Maja Lindell {told} Norvik Marine.", language="en")
    graph.ingest_text("Norvik Marine will not hire Maja Lindell.", language="en")
    assert [fact.denied_elsewhere for fact in graph.facts(relation="WORKS_AT")] == [is_denied]


def test_offices_and_sums_are_shown(graph, run):
    deal = said("Jo Berg", "FUNDED", "Acme", amount="40000000", currency="SEK", share="30")
    suit = said("Jo Berg", "SUED", "Acme", about="libel")
    write(graph.path, more=[office("Jo Berg", "mayor", "Umeå", start="2020"), deal, suit])
    assert re.search("Jo Berg +mayor +from 2020", run("staff", "Umeå", "--role", "Mayor").stdout)
    assert run("staff", "Umeå", "--at", "2019", "--json").stdout.strip() == "[]"
    about = run("about", "Jo Berg").stdout
    assert all(part in about for part in ("mayor, from 2020", "40,000,000 SEK, 30%", "about libel"))


def test_a_sentence_that_states_a_fact_twice_counts_once(tmp_path, run):
    stated = say("P Al Ros", "WORKS_AT", "O Vell")
    once = doc("twice.txt", stated)
    write_findings(tmp_path / "kgbuild.db", replace(once, statements=once.statements * 2))
    (fact,) = re.findall(r"\(twice.txt; fact (\S+)\)", run("about", "Al Ros").stdout)
    assert "from 1 sentence in 1 document" in run("why", fact).stdout
    write_findings(tmp_path / "kgbuild.db", doc("twice2.txt", stated))
    assert "(twice.txt and 1 more; fact" in run("about", "Al Ros").stdout
