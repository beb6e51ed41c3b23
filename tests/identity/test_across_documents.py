from itertools import permutations

import pytest

from kgbuild import Document, Graph
from kgbuild.store import Store
from tests.findings import contents, doc, say, write

JO = "P Jo Berg"


def documents_of(path, name):
    """The documents of each entity that is called `name`."""
    entities, _ = contents(path)
    return sorted("".join(e.documents) for e in entities if name in (e.name, *e.aliases))


def one_each(path, *specs):
    """A document for each name; "sv:" before it gives the language."""
    parts = (spec.rpartition(":") for spec in specs)
    return write(path, *(doc(str(i), p[2], language=p[0] or "en") for i, p in enumerate(parts)))


@pytest.mark.parametrize(
    "specs",
    [
        ("O Belmora Inc.", "O Belmora", "O BELMORA", "O Belmora, Inc"),
        ("O Halvex Group", "O Halvex", "P Halvex"),
        ("O Ravel Maschinenbau GmbH|Ravel", "O Ravel", "O Ravel Maschinenbau"),
        ("O Nordic Centre for Water Research", "O NCWR", "O The Nordic Centre for Water Research"),
        ("O Nordic Rail Authority|NRA", "O NRA"),
        ("O Harwick and Pike", "O Harwick & Pike"),
        (
            "O University of Eskby",
            "O Eskby University",
            "sv:O Eskbys universitet",
            "de:O Uni Eskby",
        ),
        ("O University of Gothenburg", "sv:O Göteborgs universitet"),
        ("O University of Borås", "sv:O Högskolan i Borås"),
        ("L United States", "L U.S.", "L USA", "sv:L USA"),
        ("L Sweden", "L Sweden", "sv:L Sverige", "de:L Schweden"),
        ("P Åsa Maria Lindqvar", "P Åsa Lindqvar", "P ASA M. LINDQVAR", "P Å. Lindqvar"),
        ("O Zelmara", "P Zelmara", "L? Zelmara"),
        ("O Marl Optics", "P? Marl Optics"),
    ],
)
def test_names_of_one_entity(tmp_path, specs):
    (entity,), _ = contents(one_each(tmp_path / "g", *specs))
    assert entity.name == specs[0][2:].split("|")[0]
    assert len(entity.documents) == len(specs)


@pytest.mark.parametrize(
    "specs",
    [
        ("P Rosa Quenby", "P Quenby", "P Martin Quenby"),
        ("P Rosa Quenby", "P Quenby"),
        ("P Rosa Quenby", "P Rolf Quenby", "P R. Quenby"),
        ("P Alun B. Prewitt", "P Alun C. Prewitt", "P Alun Prewitt"),
        ("P Alun Prewitt", "P Alun Prewitt Jr."),
        ("P Quenby|Mr Quenby", "P Quenby|Ms Quenby"),
        ("P Anna Ek", "P Anna-Karin Ek"),
        ("O Moravex Group AB", "O Moravex Batteries AB", "O Moravex"),
        ("O Halvex Foods", "O Halvex"),
        ("O Halvex AG", "O Halvex Ltd", "O Halvex"),
        ("O Halvex Group", "O Halvex Inc."),
        ("O Eskby University", "L Eskby", "O Eskby"),
        ("O Granby IF", "L Granby"),
        ("O Calder Air Transport|CAT", "O Cat"),
        ("P Will Berg", "P W. Eugene Berg"),
        ("O Alder Book Club", "O ABC"),
        ("O Miami University", "O University of Miami"),
        ("P Jordan", "L Jordan"),
        ("O F# Guild", "O F Guild", "O Vell (duo)", "O Vell"),
        ("O " + "Ö" * 9000 + "a", "O " + "Ö" * 9000 + "b"),
    ],
)
def test_names_of_different_entities(tmp_path, specs):
    entities, _ = contents(one_each(tmp_path / "g", *specs))
    assert len(entities) == len(specs)


def works(where, **qualifiers):
    return say(JO, "WORKS_AT", f"O {where}", **qualifiers)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (say(JO, "BORN_ON", "T 1902"), say(JO, "BORN_ON", "T 1988-03-04")),
        (say(JO, "DIED_ON", "T 1960"), say(JO, "BORN_ON", "T 1988")),
        (say(JO, "DIED_ON", "T 1960"), works("Acme", start="2010")),
        (say(JO, "BORN_ON", "T 1988"), works("Acme", start="1970")),
        (works("Acme", start="1890"), works("Acme", start="2010")),
        (works("Eskby University", role="marine biologist"), works("Granby IF", role="coach")),
        (say(JO, "IS_A", "C painter"), works("Granby IF", role="goalkeeper")),
    ],
)
def test_namesakes_whose_facts_conflict(tmp_path, first, second):
    path = write(tmp_path / "g", doc("a", first), doc("b", second))
    assert documents_of(path, "Jo Berg") == ["a", "b"]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (say(JO, "BORN_ON", "T 1988"), say(JO, "BORN_ON", "T 1988-03-04")),
        (works("Acme", role="engineer"), works("Bolt", role="chief executive", start="2021")),
        (works("Acme", role="goalkeeper", ended=True), works("Bolt", role="lawyer")),
        (works("Acme", role="chemist"), works("Acme AB", role="lawyer")),
        (works("Acme", role="surgeon"), works("Bolt", role="professor")),
    ],
)
def test_one_life(tmp_path, first, second):
    path = write(tmp_path / "g", doc("a", first), doc("b", second))
    assert documents_of(path, "Jo Berg") == ["ab"]


def test_namesakes_gather_their_own_documents_in_any_order(tmp_path):
    documents = [
        doc("a", works("Eskby University", role="biologist")),
        doc("b", works("Eskbys universitet"), language="sv"),
        doc("c", works("Granby IF", role="huvudtränaren"), language="sv"),
        doc("d", say(JO, "visit", "L Oslo")),
    ]
    for number, order in enumerate(list(permutations(documents))[::5]):
        for one in order:
            path = write(tmp_path / str(number), one)
        assert documents_of(path, "Jo Berg") == ["ab", "c", "d"]


def test_one_stray_namesake_does_not_scatter_a_well_known_person(tmp_path):
    known = [doc(name, say(JO, "BORN_ON", "T 1961")) for name in "abcde"]
    path = write(tmp_path / "g", *known, doc("f", JO), doc("z", say(JO, "BORN_ON", "T 2009")))
    assert documents_of(path, "Jo Berg") == ["abcdef", "z"]


def test_a_surname_needs_a_shared_tie(tmp_path):
    path = write(
        tmp_path / "g",
        doc("a", works("Acme")),
        doc("b", say("P Berg", "WORKS_AT", "O Acme")),
        doc("c", say("P Berg", "WORKS_AT", "O Bolt")),
        doc("d", say("P Berg", "WORKS_AT", "O Calder")),
    )
    assert documents_of(path, "Berg") == ["ab", "c", "d"]


def test_no_merge_chains_through_a_surname(tmp_path):
    tied, untied = say("P Berg", "WORKS_AT", "O Acme"), say("P Berg", "visit", "L Oslo")
    path = write(tmp_path / "g", doc("a", works("Acme")), doc("b", tied), doc("c", untied))
    assert documents_of(path, "Berg") == ["ab", "c"]


def test_an_employer_that_was_taken_for_a_person(tmp_path):
    staff = {"a": ("Otto Brisk", "P"), "b": ("Lena Ault", "O"), "c": ("Ann Ek", "P")}
    jobs = [doc(d, say(f"P {who}", "WORKS_AT", f"{t} Zelmara")) for d, (who, t) in staff.items()]
    (employer,) = {fact.object for fact in contents(write(tmp_path / "g", *jobs))[1]}
    assert employer.type == "Organization"


def test_a_person_is_not_the_company_of_that_name(tmp_path):
    path = write(tmp_path / "g", doc("a", say("P Ford", "BORN_IN", "L Eskby")), doc("b", "O Ford"))
    assert documents_of(path, "Ford") == ["a", "b"]


def test_only_dates_and_classes_are_shared_among_unnamed_things(tmp_path):
    facts = [say(JO, "IS_A", "C chair"), say(JO, "buy", "C chair"), say(JO, "BORN_ON", "T 1988")]
    path = write(tmp_path / "g", doc("a", *facts), doc("b", *facts))
    assert documents_of(path, "chair") == ["a", "ab", "b"]
    assert documents_of(path, "1988") == ["ab"]


def test_each_merge_has_its_reason(tmp_path):
    with Store(one_each(tmp_path / "g", "O Halvex Group", "O Halvex")) as store:
        merges = store.merges(store.find("Halvex").id)
    assert [(m.name, m.reason, m.documents) for m in merges] == [
        ("Halvex", "the name without its general ending", ("1",)),
        ("Halvex Group", "same name", ("0",)),
    ]


@pytest.mark.parametrize(
    "specs",
    [
        ("O Delta Bank|Delta", "O Delta"),
        ("O Congress of the Philippines|Congress", "O Congress"),
    ],
)
def test_a_name_that_many_share_joins_no_fuller_one(tmp_path, specs):
    assert len(contents(one_each(tmp_path / "g", *specs))[0]) == 2


def test_a_rare_spelling_does_not_name_an_entity(tmp_path):
    specs = "L United States", "L United-States", "L United States"
    assert [e.name for e in contents(one_each(tmp_path / "g", *specs))[0]] == ["United States"]


def test_bodies_with_a_general_name_are_told_apart_by_country(tmp_path):
    texts = {
        "a": "Ola Nord works at Norway's Ministry of Defence.",
        "b": "Kari Lie works at the Ministry of Defence in Norway.",
        "c": "Raj Menon works at the Ministry of Defence. India is large. He lives in India.",
        "d": "Ann Ek works at the Ministry of Defence. She has visited India and Peru.",
    }
    (graph := Graph(tmp_path / "g")).ingest(Document(*item, "en") for item in texts.items())
    assert documents_of(graph.path, "Ministry of Defence") == ["ab", "c", "d"]
