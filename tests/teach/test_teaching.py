"""`kgbuild teach` and `kgbuild schema suggest`."""

import shutil

import pytest
import yaml
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from kgbuild import Graph, KgbuildError
from kgbuild.annotate.model_files import ENTAILMENT_MODEL
from kgbuild.cli import main
from kgbuild.schema import Example, load_schema
from kgbuild.teach.questions import claim_of
from kgbuild.teach.writing import add_example

TEXT = """Jo Berg mentors Ann Ek. Peter Hale coached Eva Lind. Tom Ward coached Mia Holm.
Karl Roy insulted Sue Hart. Anna Moss insulted Kim Lee. Bo Dahl does not mentor Liv Sand."""
SCHEMA = """# Mine.
MENTORS:  # stays
  description: The first person mentors the second.
  subject: Person
  object: Person
"""
EXAMPLE = '  examples:\n    - "[Max Orr] mentors {Ida Vik}."  # the first\n'
NEW = Example.parse('[Jo] said "hej" to {Åsa}.')


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    graph = Graph(tmp_path_factory.mktemp("teach") / "g.db")
    graph.ingest_text(TEXT, language="en")
    return graph


@pytest.fixture
def schema(tmp_path):
    (path := tmp_path / "schema.yaml").write_text(SCHEMA + EXAMPLE)
    return path


def mentors(graph, schema):
    copy = Graph(shutil.copy(graph.path, schema.parent))
    copy.rebuild({"schema": schema}, workers=1)
    return {(f.subject.name, f.object.name) for f in copy.facts() if f.relation == "MENTORS"}


def test_answers_change_what_rebuild_finds(graph, schema):
    asked = []

    def ask(sentence):
        asked.append(sentence)
        return sentence.startswith("[") and "insulted" not in sentence

    *_, last = graph.teach("MENTORS", schema, ask)
    assert last.examples == len(set(asked)) + 1 == 11  # each pair both ways, but the denial
    assert mentors(graph, schema) == {
        *(("Jo Berg", "Ann Ek"), ("Peter Hale", "Eva Lind"), ("Tom Ward", "Mia Holm"))
    }
    assert len([*graph.teach("MENTORS", schema, ask)]) == 1  # nothing is asked twice


def test_the_command_takes_yes_no_and_skip(graph, schema):
    arguments = ["teach", "MENTORS", "--schema", str(schema), "--graph", str(graph.path)]
    result = CliRunner().invoke(main, arguments, input="y\nwhat\nskip\nNo\nq\n")
    assert result.exit_code == 0 and "Added 2" in result.stderr and "precision" in result.stderr
    assert [e.holds for e in load_schema(schema).relations["MENTORS"].examples] == [
        True,
        True,
        False,
    ]
    assert schema.read_text().startswith(SCHEMA + EXAMPLE)
    arguments[1] = "MENTOR"
    assert "choose from MENTORS" in CliRunner().invoke(main, arguments).stderr


def test_a_relation_that_is_only_described_gets_a_note(schema):
    schema.write_text(SCHEMA)
    report = Graph(schema.with_suffix(".db")).ingest_text("Jo sang.", settings={"schema": schema})
    assert [note.name for note in report.notes] == ["MENTORS"]


def test_a_description_alone_will_do(graph, schema):
    pytest.importorskip("transformers")
    schema.write_text(SCHEMA)
    list(graph.teach("MENTORS", schema, ENTAILMENT_MODEL))
    found = mentors(graph, schema)
    assert ("Jo Berg", "Ann Ek") in found and ("Karl Roy", "Sue Hart") not in found


@pytest.mark.parametrize(
    ("types", "claim"),
    [
        ("Drug Disease", "[The drug] is used against {the disease}."),
        ("Organization Organization", "[The first organisation] sells to {the second}."),
        ("Person Person", "[A person] admires {another person}."),
    ],
)
def test_a_description_names_its_ends(types, claim):
    entry = dict(zip(("subject", "object"), types.split(), strict=True))
    entry["description"] = Example.parse(claim).text
    own = load_schema({"types": {"Drug": {}, "Disease": {}}, "OWN": entry})
    assert str(claim_of(own.relations["OWN"])) == claim


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "entry",
    [
        SCHEMA,
        SCHEMA.rstrip(),
        SCHEMA + EXAMPLE + "\n# Next.\nB: {subject: Person, object: Person, description: b}\n",
        SCHEMA + "  examples:\n  - >\n    [A] likes {B}\n  # note\n  temporal: true\n",
        SCHEMA + '  examples: ["[A] likes {B}"]  # note\n',
        SCHEMA + '  examples: "[A] likes {B}"  # note\n',
        SCHEMA + "  examples: []\n",
        SCHEMA + "  examples:  # none yet\n",
        "\ufeffMENTORS: {subject: Person, object: Person, description: é}  # note\n",
    ],
)
def test_an_answer_only_adds_to_the_file(schema, entry, newline):
    schema.write_bytes((before := entry.replace("\n", newline)).encode())
    add_example(schema, "MENTORS", NEW)
    letters = iter(schema.read_bytes().decode())
    assert all(letter in letters for letter in before)
    assert load_schema(schema).relations["MENTORS"].examples[-1] == NEW


def test_an_entry_that_another_shares_is_not_added_to(schema):
    schema.write_text(shared := SCHEMA.replace("# stays", "&same") + "OTHER: *same\n")
    with pytest.raises(KgbuildError, match="without anchors"):
        add_example(schema, "MENTORS", NEW)
    assert schema.read_text() == shared


@settings(max_examples=50, derandomize=True, deadline=None)
@given(st.text(), st.text())
def test_any_sentence_can_be_written_as_an_example(before, between):
    start = len(before) + 2 + len(between)
    written = str(
        Example(f"{before}Jo{between}Ann", (start, start + 3), (len(before), len(before) + 2))
    )
    read = Example.parse(written)
    assert (read.text[slice(*read.subject)], read.text[slice(*read.object)]) == ("Ann", "Jo")


def test_a_suggestion_is_a_schema_that_works(graph, schema):
    result = CliRunner().invoke(
        main, ["schema", "suggest", "--limit", "2", "--graph", str(graph.path)]
    )
    assert yaml.safe_load(result.stdout)["INSULT"] == {
        "subject": "Person",
        "object": "Person",
        "examples": ["[Anna Moss] insulted {Kim Lee}.", "[Karl Roy] insulted {Sue Hart}."],
    }
    schema.write_text(result.stdout.replace("COACH", "MENTORS"))
    assert ("Tom Ward", "Mia Holm") in mentors(graph, schema)
