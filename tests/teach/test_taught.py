"""Types and relations by example, from the worked examples' files to the graph."""

from pathlib import Path

import pytest

from kgbuild import Document, Graph, KgbuildError
from kgbuild.pipeline import Pipeline, Settings
from kgbuild.schema import schema_entries

EXAMPLES = Path(__file__).parents[2] / "docs/examples"
MEDICINE = Pipeline(Settings(schema=EXAMPLES / "medicine/schema.yaml"))
SUPPLIES = {
    "subject": "Organization",
    "object": "Organization",
    "temporal": True,
    "examples": [
        "[Acme] beliefert {Norrow} mit Stahl.",
        "[Halvex] liefert Pumpen an {Beta Air}.",
        "[Kvarn] levererar mjöl till {Solvik}.",
        "{Tidal} wird von [Marlow] beliefert.",
        "[Orion] är leverantör till {Delta}.",
    ],
}


def built(tmp_path, name):
    graph, folder = Graph(tmp_path / "g.db"), EXAMPLES / name
    graph.ingest(sorted(folder.glob("*.txt")), {"schema": folder / "schema.yaml"}, workers=1)
    return graph


def triples(facts, *relations):
    return {(f.subject.name, f.relation, f.object.name) for f in facts if f.relation in relations}


def terms(text, pipeline=MEDICINE, language="en"):
    found = pipeline.analyse(Document("text", text, language)).referents
    return {each.name: each for each in found if each.type in pipeline.schema.types}


def test_a_listed_name_is_found_with_a_full_stop():
    pipeline = Pipeline(Settings(schema={"types": {"Supplier": {"names": ["Bolt Ltd"]}}}))
    found = pipeline.analyse(Document("text", "We met Bolt Ltd. Bolt Ltd is large.", "en"))
    named = [(each.name, each.type) for each in found.referents if each.type != "Concept"]
    assert named == [("Bolt Ltd", "Supplier")]


def test_the_medical_example(tmp_path):
    graph = built(tmp_path, "medicine")
    listed = triples(graph.facts(), "TREATS", "CAUSES")
    assert listed >= {
        ("ibuprofen", "TREATS", "fever"),
        ("ibuprofen", "TREATS", "migraine"),
        ("ibuprofen", "CAUSES", "nausea"),  # through "It"
        ("amoxicillin", "TREATS", "pneumonia"),
        ("Chloroquin", "TREATS", "malaria"),
    }
    assert not {"influenza", "patient", "Arzt"} & {target for *_, target in listed}
    assert not listed & {("ibuprofen", "TREATS", "nausea"), ("metformin", "TREATS", "diarrhoea")}
    assert len(graph.entity("ibuprofen", "Drug").documents) == 2


def test_a_guessed_member_is_one_entity_across_documents(tmp_path):
    texts = "We treat malaria with doxycycline.", "Doxycycline is a medication for asthma."
    graph, schema = Graph(tmp_path / "g.db"), {"schema": MEDICINE.settings.schema}
    graph.ingest([Document(text, text, "en") for text in texts], schema, workers=1)
    assert [len(each.documents) for each in graph.entities(type="Drug")] == [2]


def test_the_food_web_has_one_entity_for_an_animal_in_any_language(tmp_path):
    graph = built(tmp_path, "wildlife")
    eats = {(one, other) for one, _, other in triples(graph.facts(), "EATS")}
    assert eats - {("fox", "hare")} == {
        *(("pike", "perch"), ("otter", "pike"), ("heron", "perch")),
        *(("fox", "mouse"), ("lynx", "roe deer")),
    }
    (twice,) = [f for f in graph.facts() if (f.subject.name, f.object.name) == ("fox", "mouse")]
    assert {Path(each.document).name for each in twice.evidence} == {"lake.txt", "skogen.txt"}
    assert not graph.rebuild(workers=1).updated


def test_a_term_is_one_thing_in_all_its_forms():
    found = terms("Fever is common. A high fever passed, but two fevers did not.")
    assert [*found] == ["fever"] and len(found["fever"].mentions) == 3
    assert not terms("Jo Berg works at Fever Tree Ltd.")


def test_an_acronym_is_its_term():
    schema = {"types": {"Disease": {"names": ["cystic fibrosis"]}}}
    found = terms("She has cystic fibrosis (CF). CF is rare.", Pipeline(Settings(schema=schema)))
    assert [each.aliases for each in found.values()] == [("CF", "cystic fibrosis")]


def test_a_guessed_member_is_less_sure_than_a_listed_one():
    found = terms("The patient had pneumonia, arthritis and a bicycle.")
    assert found.keys() == {"pneumonia", "arthritis"}
    assert 0.5 < found["arthritis"].type_confidence < found["pneumonia"].type_confidence == 1


def test_examples_carry_over_to_another_language_with_direction_and_time():
    text = "Norvik Marine AB supplied Halden Foods Ltd from 2001 to 2004."
    runs = [Pipeline(Settings(schema={"SUPPLIES": SUPPLIES})) for _ in range(2)]
    findings, again = (each.analyse(Document("text", text, "en")) for each in runs)
    (found,) = [each for each in findings.statements if each.evidence.confidence >= 0.5]
    assert (findings.referents[found.subject].name, found.relation) == (
        "Norvik Marine AB",
        "SUPPLIES",
    )
    assert found.qualifiers.items() >= {"start": "2001", "end": "2004", "ended": True}.items()
    assert findings == again


def test_a_wording_between_unnamed_things_is_listed():
    schema = {"SOOTHES": {"subject": "Concept", "object": ["Concept", "Event"]}}
    schema["SOOTHES"]["wordings"] = {"en": ["X soothe Y"]}
    found = Pipeline(Settings(schema=schema)).analyse(
        Document("a", "The warm tea soothes the cough.", "en")
    )
    assert [(s.relation, s.evidence.confidence > 0.5) for s in found.statements] == [
        ("SOOTHES", True)
    ]


def test_known_entities_are_found_where_the_recogniser_misses_them(tmp_path):
    (table := tmp_path / "known.csv").write_text(
        "name,type\nZorbex,organization\nNext,organization"
    )
    graph = Graph(tmp_path / "g.db")
    graph.ingest_text("Jo Berg works at zorbex. She leaves next year.", language="en")
    graph.set_known_entities(table)
    assert graph.rebuild(workers=1).updated == 1
    assert [each.name for each in graph.entities(type="Organization")] == ["Zorbex"]


def test_a_missing_table_is_named_with_its_line(tmp_path):
    (schema := tmp_path / "schema.yaml").write_text("types:\n  Animal:\n    names: zoo.csv\n")
    with pytest.raises(KgbuildError, match=r"schema.yaml line 3: .*zoo.csv"):
        Graph(tmp_path / "g.db").ingest_text("Owls eat mice.", settings={"schema": schema})
    assert schema_entries(schema) and not (tmp_path / "g.db").exists()


def test_a_modal_verb_is_a_doubt_unless_an_example_has_it():
    text = "Asthma can be treated with ibuprofen. Gout might be treated with aspirin."
    found = MEDICINE.analyse(Document("text", text, "en")).statements
    assert [each.status.modality for each in found if each.relation == "TREATS"] == [
        None,
        "possible",
    ]
