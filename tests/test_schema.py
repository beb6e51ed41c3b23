import pytest

from kgbuild.errors import KgbuildError
from kgbuild.pipeline import Settings
from kgbuild.schema import load_schema
from tests.statements import asserted

SUPPLIES = """
SUPPLIES:
  subject: Organization
  object: Organization
  wordings:
    en: [X supply Y, X deliver * to Y, Y be customer of X]
"""


@pytest.fixture
def schema_file(tmp_path):
    def write(text):
        path = tmp_path / "schema.yaml"
        path.write_text(text, encoding="utf-8")
        return path

    return write


@pytest.mark.parametrize(
    "text",
    [
        "Norvik Marine AB supplies Halden Foods Ltd.",
        "Halden Foods Ltd. is supplied by Norvik Marine AB.",
        "Norvik Marine AB delivers pumps to Halden Foods Ltd.",
        "Halden Foods Ltd., a customer of Norvik Marine AB, is growing.",
    ],
)
def test_a_users_relation_needs_no_training(schema_file, text):
    found = asserted(text, settings=Settings(schema=schema_file(SUPPLIES)))
    assert ("Norvik Marine AB", "SUPPLIES", "Halden Foods Ltd.") in found


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("SUPPLIES", "supplies", "capitals"),
        ("SUPPLIES", "RELATED", "uses this name"),
        ("subject: Organization", "subject: Firm", "line 3.*unknown type 'Firm'.*key types"),
        ("subject:", "subjekt:", "line 3.*unknown key 'subjekt'"),
        ("  object: Organization\n", "", "'object' is missing"),
        ("en:", "xx:", "unknown language 'xx'"),
        ("X supply Y", "supplies", "line 6.*X at one end"),
        ("X supply Y", "'X be {boss} of Y'", "unknown noun class 'boss'"),
        ("X supply Y", "[X]", "must be text"),
        ("wordings:", "wordings: [", "line [0-9]: not valid YAML"),
        ("wordings:", "examples: ['[A] supplies B']\n  wordings:", "line 5.*mark one .subject"),
        ("wordings:", "examples:\n  - [A] supplies {B}\n  wordings:", "line 6.*quotation marks"),
        ("\nSUPPLIES", "types:\n  drug: {}\nSUPPLIES", "line 2.*a type's name"),
        ("\nSUPPLIES", "types:\n  Supplies: {}\nSUPPLIES", "line 2.*uses this name"),
        ("\nSUPPLIES", "types: [Drug]\nSUPPLIES", "line 1.*Drug: {examples"),
        (SUPPLIES, "OWN: {subject: Person, object: Person}", "examples, wordings or a description"),
        (SUPPLIES, "", "expected relation names"),
        ("  wordings:", "  object: Person\n  wordings:", "line 5: object is given twice"),
    ],
)
def test_a_bad_file_is_explained(schema_file, old, new, message):
    with pytest.raises(KgbuildError, match=message):
        load_schema(schema_file(SUPPLIES.replace(old, new)))


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(KgbuildError, match="nowhere"):
        load_schema(tmp_path / "nowhere.yaml")
