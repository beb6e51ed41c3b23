"""The user's own facts, types and names, and undoing them."""

import json

import pyshacl
import pytest
import rdflib
from click.testing import CliRunner

from kgbuild import Document, Graph, KgbuildError, record
from kgbuild.cli import main
from kgbuild.resources import SCHEMAS
from tests.corrections.graphs import Notes
from tests.corrections.test_review import run
from tests.findings import contents, doc, say

JO, JOB = "P Jo Berg", "Jo Berg WORKS_AT Acme"
NOTES = (
    doc("a", say(JO, "WORKS_AT", "O Acme", quote="Jo cooks at Acme.", role="cook", start="2019")),
    doc("b", say("P Ann Ek", "WORKS_AT", "O Bolt", quote="Ann, of Bolt,\nhired Jo.")),
)


@pytest.fixture
def graph(graph):
    return graph.put(*NOTES)


def test_an_added_fact_is_the_users_in_every_answer_and_export(graph, tmp_path):
    made = graph.add("Ida Holm", "works at", "acme", role="chef", start="2020")
    assert made.description == "Added: Ida Holm works at Acme (role chef, start 2020)."
    assert [part.entity for part in made.parts if part.entity] == [e.id for e in made.entities]
    graph.add("Ida Holm", "BORN_ON", "3 May 1990")
    graph.add("Bolt", "sell", "old boats")
    fact = record(graph.fact("Ida Holm WORKS_AT Acme 2020"))
    assert (fact["evidence"], fact["qualifiers"]["added_by"]) == ([], "user")
    assert (fact["subject"]["type"], made.facts) == ("Person", (fact["id"],))
    assert [row.colleague for row in graph.colleagues("Jo Berg")] == ["Ida Holm"]
    for command in ("facts", "timeline Holm", "about Holm", "staff Acme", f"why {fact['id']}"):
        assert "added by the user" in run(graph, *command.split())
    assert "added by the user" in run(graph, "colleagues", "Jo Berg", "--csv")
    rows = graph.query("MATCH (p)-[r:WORKS_AT]->() WHERE r.added_by = 'user' RETURN p.name AS name")
    assert [row["name"] for row in rows] == ["Ida Holm"]
    marked = graph.to_rdflib().subjects(None, rdflib.Literal("user"))
    assert len([*marked]) == 3
    for suffix in ("html", "csv", "jsonl", "graphml"):
        graph.export(path := tmp_path / f"out.{suffix}")
        assert suffix == "html" or "added_by" in path.read_text()


def test_it_outlasts_its_documents_and_meets_later_ones(graph):
    graph.add("Jo Berg", "MET", "Ida Holm", cite="b", quote="Bolt, hired Jo")
    (quote,) = next(graph.facts(relation="MET")).evidence
    assert (quote.document, quote.quote, quote.extractors) == ("b", "Bolt,\nhired Jo", ("user",))
    graph.put(doc("b", say("P Ida Holm", "visit", "L Oslo", quote="Then Bolt,\nhired Jo.")))
    assert graph.why(next(graph.facts(relation="MET")).id).passages[0].evidence.start == 5
    assert graph.who() == ["Ida Holm: b", "Jo Berg: a"]
    assert graph.drop("a", "b").said() == ["Jo Berg MET Ida Holm"]
    graph.undo()
    assert contents(graph.path) == ([], [])


def test_an_edit_keeps_the_quotes_and_all_else_and_can_be_edited(graph):
    before = contents(graph.path)
    graph.edit(graph.fact(f"{JOB} 2019").id, object="Bolt", end="2021")
    made = graph.edit(graph.fact("Jo Berg WORKS_AT Bolt 2019").id, role="")
    assert graph.corrections() == [made]
    fact = graph.put(NOTES[0]).fact("Jo Berg WORKS_AT Bolt 2019")
    assert fact.qualifiers == {"start": "2019", "end": "2021", "ended": True, "added_by": "user"}
    assert [(e.quote, e.extractors) for e in fact.evidence] == [("Jo cooks at Acme.", ("user",))]
    assert f"{JOB} 2019" not in graph.said()
    run(graph, "undo")
    run(graph, "undo")
    assert contents(graph.path) == before


def test_all_kinds_are_shared_in_a_file(graph, tmp_path):
    (table := tmp_path / "facts.csv").write_text(
        "Subject;Relation;Object;Role;Document;Quote\n"
        "Ida Holm;WORKS_AT;Vexa;chef;;\nAnn Ek;MET;Ida Holm;;b;Ann\n"
    )
    run(graph, "add", "--from", str(table))
    run(graph, "edit", graph.fact(f"{JOB} 2019").id, "--role", "chef")
    run(graph, "retype", "Acme", "location")
    run(graph, "discard", "Bolt")
    assert graph.said() == ["Ann Ek MET Ida Holm", "Ida Holm WORKS_AT Vexa", f"{JOB} 2019"]
    assert graph.who("Location") + graph.who("Organization") == ["Acme: a", "Vexa: "]
    assert len(graph.query("MATCH ()-[r:WORKS_AT]->() RETURN r.id")) == 2
    graph.write_corrections(shared := tmp_path / "corrections.jsonl")
    (other := Notes(tmp_path / "other.db")).read_corrections(shared)
    assert contents(other.put(*NOTES).path) == contents(graph.path)
    assert other.states() == ["applied"] * 5
    assert len(json.loads(run(graph, "corrections", "--json"))) == 5


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda g: g.add("Jo Berg", "WORKS_FOR", "Acme"), "unknown relation"),
        (lambda g: g.add("Acme", "WORKS_AT", "Jo Berg"), "put Jo Berg first"),
        (lambda g: g.add("Jo Berg", "MET", "jo berg"), "both Jo Berg"),
        (lambda g: g.add("Jo Berg", "OWNS", "Acme", start="soon"), "unclear date"),
        (lambda g: g.add("Jo Berg", "OWNS", "Acme", cite="a", quote="owns"), "not have the words"),
        (lambda g: g.add("Jo Berg", "OWNS", "Acme", cite="a"), "needs both"),
        (lambda g: g.add("Jo\0", "OWNS", "Acme"), "printable"),
        (lambda g: g.edit(g.fact(f"{JOB} 2019").id), "say what to change"),
        (lambda g: g.edit(g.fact(f"{JOB} 2019").id, end="2001"), "before the start"),
        (lambda g: g.retype("Acme", "Concept"), "discard"),
        (lambda g: g.add("Ann Ek", "WORKS_AT", "Jo Berg"), "must be Organization.*retype"),
        (lambda g: g.edit(g.fact(f"{JOB} 2019").id, relation="LIVES_IN"), "must be Location"),
        (lambda g: g.add("Zelmara", "FUNDED", "Acme"), "--subject-type"),
        (lambda g: g.redo(), "no correction to redo"),
    ],
)
def test_what_cannot_be_done_is_explained(graph, call, message):
    with pytest.raises(KgbuildError, match=message):
        call(graph)
    assert graph.corrections() == []


def test_a_bad_row_is_named_and_no_row_is_added(graph, tmp_path):
    (table := tmp_path / "facts.csv").write_text("subject,relation,object\nA B,MET,C D\nA B,MET,\n")
    with pytest.raises(KgbuildError, match="line 3: the object is missing"):
        graph.add_from(table)
    table.write_text("subject,relation,object,strat\nA B,MET,C D,2019\n")
    with pytest.raises(KgbuildError, match='is that "start"'):
        graph.add_from(table)
    assert graph.corrections() == []


def test_a_repeated_undo_or_redo_is_harmless(graph):
    graph.rename("Acme", "Acme One")
    first, second = graph.rename("Bolt", "Bolt\u200cTwo"), graph.rename("Acme", "Acme Two")
    assert graph.undo(second.id) == graph.undo(second.id) == graph.corrections(undone=True)[0]
    graph.undo(first.id)
    assert graph.who("Organization") == ["Acme One: a", "Bolt: b"]
    assert (graph.redo(), graph.redo(second.id), graph.redo(second.id)) == (first, second, second)
    assert graph.corrections() == [first, second]


def test_a_merge_shows_its_result_and_keeps_the_sounder_name_and_type(graph):
    graph.put(doc("c", "O White House"), doc("d", "O White House"), doc("e", "W White House Said"))
    plan = graph.preview_merge("White House Said", "White House")
    assert (plan.name, plan.type, plan.other.documents) == ("White House", "Organization", ("e",))
    assert "Object" in plan.warning
    assert graph.merge("White House Said", "White House").entities[0].name == plan.name
    graph.rename("Bolt", "Bolt Two")
    graph.merge("Acme", "Bolt Two")
    graph.merge("White House", "Acme", "All", "Event")
    graph.rename("All", "All Three")
    assert graph.who("Event") == ["All Three: abcde"]


def test_the_rest_of_a_split_keeps_its_name_and_the_user_names_the_part(graph):
    graph.put(doc("c", "O Halvex Group"), doc("d", "O Halvex"))
    made = graph.split("Halvex Group", "c", new_name="Halvex Air")
    assert [each.name for each in made.entities] == ["Halvex Air", "Halvex Group"]
    graph.put(doc("e", "O Halvex Air"))
    assert graph.who("Organization")[2:] == ["Halvex Air: ce", "Halvex Group: d"]


def test_two_people_of_one_document_are_split_by_their_sentences(tmp_path):
    text = "Jo Berg works at Acme AB. Jo Berg lives in Oslo. Berg works at Bolt AB."
    (graph := Graph(tmp_path / "graph.db")).ingest(Document("a", text, "en"))
    before = contents(graph.path)
    graph.split("Jo Berg", quotes="at Bolt", new_name="Ida Berg")
    for _ in range(2):
        jobs = {f.subject.name: f.object.name for f in graph.facts(relation="WORKS_AT")}
        assert jobs == {"Ida Berg": "Bolt AB", "Jo Berg": "Acme AB"}
        graph.ingest(Document("a", f"It rained. {text}", "en"))
    graph.ingest(Document("a", text, "en"))
    graph.undo()
    assert contents(graph.path) == before


def test_a_dismissed_merge_hides_no_later_one(graph):
    graph.put(doc("c", "O Halvex Group"), doc("d", say("O Halvex", "sell", "C boats")))
    (item,) = graph.review()
    assert item.question == 'Does "Halvex" here mean Halvex Group?'
    assert [(each.document, each.quote) for each in item.sources] == [("d", "Halvex sell boats.")]
    graph.dismiss(item.id)
    (item,) = graph.put(doc("e", "O Halvex")).review()
    getattr(graph, item.action)(**item.arguments)
    assert graph.who("Organization")[2:] == ["Halvex Group: cd", "Halvex: e"]


def test_a_job_that_keeps_its_quote_is_still_marked_as_the_users(graph):
    graph.edit(graph.fact(f"{JOB} 2019").id, object="Bolt")
    for asked in (("staff", "Bolt"), ("colleagues", "Ann Ek"), ("colleagues", "Jo Berg")):
        assert "added by the user" in run(graph, *asked)
        assert '"user"' in run(graph, *asked, "--json").partition('"added_by"')[2]
        assert ",user," in run(graph, *asked, "--csv")
    assert '"user"' in run(graph, "query", "colleagues", "--param", "name=Ann Ek", "--json")


def test_an_uncited_fact_has_no_empty_quote_and_fits_the_shapes(graph):
    assert "(role true)" in graph.add("Ann Ek", "WORKS_AT", "Acme", role="true").description
    assert "true, added by the user" in (listing := run(graph, "facts"))
    assert "“”" not in listing
    assert pyshacl.validate(graph.to_rdflib(), shacl_graph=str(SCHEMAS / "shapes.ttl"))[0]


def test_a_table_may_use_synonyms_and_is_told_what_was_left_out(graph, tmp_path):
    (table := tmp_path / "facts.csv").write_text(
        "subject,relation,object,Title,Start date,To,Sum\nAnn Ek,WORKS_AT,Acme,boss,2010,2012,5\n"
    )
    done = CliRunner().invoke(main, ["add", "--from", str(table), "--graph", str(graph.path)])
    assert "left out: Sum" in done.stderr
    said = graph.fact("Ann Ek WORKS_AT Acme 2010").qualifiers
    assert (said["role"], said["end"], said["ended"]) == ("boss", "2012", True)


def test_a_new_name_is_one_entity_which_a_document_takes_over(graph, tmp_path):
    (table := tmp_path / "facts.csv").write_text(
        "subject,relation,object\nJo Berg,FOUNDED,Zelmara\nZelmara,SUED,Acme\n"
        "ZELMARA,supplies,Acme\nThird Co,FUNDED,Acme\n"
    )
    graph.add_from(table)
    assert graph.who("Organization")[2:] == ["Third Co: ", "Zelmara: "]
    graph.put(doc("c", "O Third Co", "O Zelmara"))
    assert graph.who("Organization")[2:] == ["Third Co: c", "Zelmara: c"]
    assert len([*graph.entities()]) == 6


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ({"retype": "Acme", "as": "Drug"}, "no type Drug.*--schema"),
        ({"retype": "Acme", "as": "Chunk"}, "no type Chunk"),
        ({"object": {"name": "Zol", "type": "Drug"}}, "--schema"),
        ({"qualifiers": {"ended": "no"}}, 'must be "true"'),
        ({"qualifiers": {"page": "one"}}, "does not belong"),
    ],
)
def test_a_shared_line_that_the_graph_cannot_hold_is_refused(graph, tmp_path, line, message):
    fact = {} if "retype" in line else {"add": "Jo Berg", "relation": "OWNS", "object": "Acme"}
    (shared := tmp_path / "c.jsonl").write_text(json.dumps(fact | line))
    with pytest.raises(KgbuildError, match=f"line 1.*{message}"):
        graph.read_corrections(shared)


def test_a_type_outlasts_its_schema(graph, tmp_path):
    (shared := tmp_path / "c.jsonl").write_text('{"retype": "Acme", "as": "Drug"}')
    for schema in ({"types": {"Drug": {"examples": ["aspirin"]}}}, None):
        with graph._writing() as store:
            store.remember_schema(schema)
        graph.read_corrections(shared)
        assert [row["n"] for row in graph.query("MATCH (d:Drug) RETURN d.name AS n")] == ["Acme"]


def test_a_start_in_the_past_makes_a_future_job_present(graph):
    graph.put(doc("c", say("P Ida Holm", "WORKS_AT", "O Vexa", future=True)))
    graph.edit(graph.fact("Ida Holm WORKS_AT Vexa").id, start="2020")
    assert [row.name for row in graph.staff("Vexa")] == ["Ida Holm"]


def test_a_discarded_name_gets_no_fact(graph):
    made = graph.discard("Bolt")
    with pytest.raises(KgbuildError, match=f"discarded; `kgbuild undo {made.id}`"):
        graph.add("Jo Berg", "WORKS_AT", "Bolt")


def test_a_description_has_the_name_that_a_split_gave(graph):
    graph.put(doc("c", say(JO, "WORKS_AT", "O Vexa"))).split("Jo Berg", "c", new_name="Ida Berg")
    made = graph.confirm(graph.fact("Ida Berg WORKS_AT Vexa").id)
    assert made.description.startswith("Confirmed: Ida Berg works at Vexa")
    assert graph.add("Ida Berg", "MET", "Ann Ek").description == "Added: Ida Berg met Ann Ek."


@pytest.mark.parametrize(
    ("role", "office"),
    [
        ("statsminister", "prime minister"),
        ("Prime Minister", "prime minister"),
        ("Minister of Finance", "finance minister"),
        ("Bundesfinanzministerin", "finance minister"),
        ("Vice President", "vice president"),
        (".", "."),
    ],
)
def test_an_office_is_in_english(graph, role, office):
    graph.add("Jo Berg", "HOLDS_OFFICE", "Sverige", role=role)
    assert next(graph.facts(relation="HOLDS_OFFICE")).qualifiers["office"] == office
