"""What the pair score, the shipped tables and the words beside a name decide."""

from dataclasses import replace

import pytest

from kgbuild import Document, Graph
from kgbuild.identity.blocks import SAMPLE, Block
from kgbuild.pipeline import Pipeline
from tests.findings import contents, doc, say, write


def text(name, spec, words, *items, **details):
    """A document of these words, which begins by naming somebody or something."""
    found = doc(name, spec, *items)
    first = replace(found.referents[0], mentions=((0, 1),), **details)
    document = Document(name, f"{words} {found.document.text}")
    return replace(found, document=document, referents=(first, *found.referents[1:]))


def division(path, *documents, kind="Person"):
    entities, _ = contents(write(path / "g", *documents))
    return sorted("".join(each.documents) for each in entities if each.type == kind)


def job(name, person, firm):
    return doc(name, say(f"P {person}", "WORKS_AT", f"O {firm}"))


FERRY = "The ferry harbour needs dredging before winter, and its pilots demand wages."
CHESS = "A chess tournament ended in a quarrel about clocks."


@pytest.mark.parametrize("name", ["James Brown", "Lars Nilsson", "Peter Schmidt", "Wei Zhang"])
def test_a_common_name_needs_something_in_common(tmp_path, name):
    jobs = job("a", name, "Acme"), job("b", name, "Acme"), job("c", name, "Bolt")
    texts = (
        text(n, f"P {name}", words)
        for n, words in zip("def", (FERRY, f"{FERRY}!", CHESS), strict=True)
    )
    assert division(tmp_path, *jobs, *texts) == ["ab", "c", "de", "f"]


@pytest.mark.parametrize(
    ("one", "other", "untied"),
    [
        ("Robert Quenby", "Bob Quenby", ["a", "b"]),
        ("Nils Quenby", "Nisse Quenby", ["a", "b"]),
        ("Dmitry Shuvalkov", "Dmitrij Schuwalkow", ["a", "b"]),
        ("Omar al-Quenbi", "Omar Al Quenbi", ["ab"]),
        ("Jörg Quenbühl", "Joerg Quenbuehl", ["ab"]),
    ],
)
def test_another_form_of_a_name_needs_a_tie(tmp_path, one, other, untied):
    assert division(tmp_path, job("a", one, "Acme"), job("b", other, "Bolt")) == untied
    assert division(tmp_path, job("b", other, "Acme")) == ["ab"]


@pytest.mark.parametrize("tag", ["P", "O?", "O"])
def test_a_surname_joins_its_prominent_bearer_where_the_context_agrees(tmp_path, tag):
    known = (text(name, "P Rosa Quenby", f"{FERRY} {name}") for name in "abc")
    lone = text("d", f"{tag} Quenby", "Dredging of the harbour."), text("e", "P Quenby", CHESS)
    assert division(tmp_path, *known, *lone) == ["abcd", "e"]


def test_a_surname_that_several_bear_in_one_text_means_the_prominent_one(tmp_path):
    words = f"{FERRY} {CHESS} Orchids, violins, glaciers, lanterns and walnuts."
    family = text("f", "P Quenby", words, "P Rosa Quenby", "P Martin Quenby")
    known = [text(name, "P Rosa Quenby", name) for name in "abcde"]
    assert division(tmp_path, family) == ["f", "f", "f"]
    assert division(tmp_path, *known) == ["abcdef", "f"]


def test_a_new_mention_of_a_much_mentioned_name_reads_only_the_sample(tmp_path, monkeypatch):
    def mention(number):
        return text(
            str(number),
            "P James Brown",
            f"{FERRY} {'abcdefghij'[number % 10]}x{chr(97 + number // 10)}",
        )

    placed, place = [], Block.place
    write(tmp_path / "g", *map(mention, range(2 * SAMPLE)))
    monkeypatch.setattr(Block, "place", lambda *given: placed.append(1) or place(*given))
    costs = []
    for number in range(2 * SAMPLE, 2 * SAMPLE + 4):
        placed.clear()
        assert len(division(tmp_path, mention(number))) == 1
        costs.append(len(placed))
    assert min(costs) == 1


@pytest.mark.parametrize(
    ("specs", "identifiers"),
    [
        (["O W.H.O.", "de:O Weltgesundheitsorganisation"], {"wikidata": "Q7817"}),
        (["O Lund University", "sv:O Lunds universitet"], {"wikidata": "Q218506"}),
        (["L Vienna", "de:L Wien", "sv:L Wien"], {"geonames": "2761369"}),
        (["L Norway", "sv:L Norge"], {"wikidata": "Q20"}),
        (["O Treasury Department", "O U.S. Department of the Treasury"], {"wikidata": "Q648666"}),
        (["O Alternative for Germany", "O AfD party", "O Die Alternative|AfD"], {}),
        (["O Halvex Intl Ltd", "O Halvex International"], {}),
        (["L Springfield"], {}),
    ],
)
def test_a_listed_thing_is_one_entity_with_its_identifier(tmp_path, specs, identifiers):
    parts = (spec.rpartition(":") for spec in specs)
    documents = (doc(str(n), part[2], language=part[0] or "en") for n, part in enumerate(parts))
    (entity,), _ = contents(write(tmp_path / "g", *documents))
    assert entity.identifiers == identifiers


def test_the_other_places_of_a_document_tell_which_one_is_meant(tmp_path):
    documents = doc("a", "L Georgia", "L Atlanta"), doc("b", "L Georgia", "L Tbilisi")
    entities, _ = contents(write(tmp_path / "g", *documents))
    found = {e.documents: e.identifiers["wikidata"] for e in entities if e.name == "Georgia"}
    assert found == {("a",): "Q1428", ("b",): "Q230"}


def test_a_party_belongs_to_a_country_and_the_police_to_a_town(tmp_path):
    places = {"a": "L Dublin", "b": "L Ireland", "c": "L Toronto", "d": "L Montreal"}
    for body, found in (("Green Party", ["ab", "cd"]), ("Police", ["a", "b", "c", "d"])):
        documents = (text(name, f"O {body}", name, place) for name, place in places.items())
        assert division(tmp_path, *documents, kind="Organization") == found


def test_a_senate_is_that_of_the_country_that_has_one(tmp_path):
    places = {"a": ["Puerto Rico", "Bayamón"], "b": ["Ukraine", "Kyiv"], "c": []}
    documents = (
        doc(name, "O Senate", "L United States", *(f"L {place}" for place in own))
        for name, own in places.items()
    )
    assert division(tmp_path, *documents, kind="Organization") == ["a", "bc"]


def test_a_body_that_may_be_any_country_s_is_not_shared(tmp_path):
    pairs = {"a": ("L Iraq", "L Peru"), "b": ("L Chile", "L Kenya"), "c": (), "d": ()}
    documents = (text(name, "O Parliament", name, *own) for name, own in pairs.items())
    assert division(tmp_path, *documents, kind="Organization") == ["a", "b", "cd"]


@pytest.fixture(scope="module")
def pipeline():
    return Pipeline()


@pytest.mark.parametrize(
    ("written", "names"),
    [
        ("Jo Berg (born 1921) was a vet. Jo Berg (born 1985) is a pilot.", ["Jo Berg"] * 2),
        ("Jo Berg is a vet. Another Jo Berg is a pilot.", ["Jo Berg"] * 2),
        ("Jo Berg, 71, is a vet. Jo Berg is tall.", ["Jo Berg"]),
        ("We left Salem, Oregon. We came to Salem, Ohio.", ["Ohio", "Oregon", "Salem", "Salem"]),
        ("QUENBY, Rosa is a vet.", ["Rosa Quenby"]),
        ("Jo Berg, née Quenby, is a vet.", ["Jo Berg"]),
        ("Die Rede hielt Dr.-Ing. Uwe Tolmar.", ["Uwe Tolmar"]),
        ("Später dankte Anke Sennwald Tolmar für die Hilfe.", ["Anke Sennwald", "Tolmar"]),
        ("She works at Halvex Marine Group (HAMG). HAMG is big.", ["Halvex Marine Group"]),
        ("He left the Justice and Growth Party (AKP). The AKP won.", ["Justice and Growth Party"]),
        ("The singer Phil Quenby sang.", ["Phil Quenby"]),
        ("Rep. Jo Berg (R-N.Y.) spoke.", ["Jo Berg", "New York", "Republican Party"]),
    ],
)
def test_names_within_a_document(pipeline, written, names):
    found = pipeline.analyse(Document("a", written)).referents
    assert sorted(each.name for each in found if each.type not in ("Concept", "Time")) == names


def test_former_names_and_clubs(tmp_path):
    texts = [
        "Halvex Ltd (formerly Ravel Pumps Ltd) makes valves.",
        "Jo Berg founded Ravel Pumps Ltd.",
        "Hamburg scored a late goal in the match. Their striker was born in Hamburg.",
    ]
    (graph := Graph(tmp_path / "g")).ingest([Document(str(n), t) for n, t in enumerate(texts)])
    assert graph.entity("Ravel Pumps Ltd").documents == ("0", "1")
    assert graph.entity("Ravel Pumps Ltd").name == "Halvex Ltd"
    assert {e.type for e in graph.entities() if e.name == "Hamburg"} == {"Organization", "Location"}
