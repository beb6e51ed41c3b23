import pickle

import pytest

from kgbuild import Graph, NameLookupError
from kgbuild.store.lookup import suggested
from tests.findings import doc, say, write

PEOPLE = [
    "Sigrid Tolvhammar",
    "Jan Berg|Berg",
    "Ann Berg",
    "Daniela Lindqvar",
    "Petra Andersson",
    "Tom Anderson",
    "Kim Holmgren",
    "Kim Holmgrin",
    "Martin Luther Quist",
    "Paris Tollen",
    "Eva van der Meer",
]


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    documents = [doc(f"{n}.txt", f"P {name}") for n, name in enumerate(PEOPLE)]
    others = doc("l", "L Dorve", "L South Tamsk", "O Bank of Orvel", "O Nim-Tek (Europe)")
    job = doc("j", say("P Ann Berg", "WORKS_AT", "O Bank of Orvel", role="harbour master"))
    return Graph(write(tmp_path_factory.mktemp("names") / "g.db", *documents, others, job))


def failure(graph, name, kind=None):
    with pytest.raises(NameLookupError) as raised:
        graph.entity(name, kind)
    return raised.value


@pytest.mark.parametrize("typed", ["Sigrid Tolvhamar", "Sigird Tolvhammar", "tolvhammer"])
def test_a_slip_is_told_from_a_name(graph, typed):
    assert failure(graph, typed).meant.name == "Sigrid Tolvhammar"


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("Jon Berg", "Jan Berg"),
        ("Daniel Lindqvar", "Daniela Lindqvar"),
        ("Petra Anderson", "Petra Andersson"),
        ("Kim Holmgran", "Kim Holmgren"),
        ("Sigrid Talvhamer", "Sigrid Tolvhammar"),
        ("President Bertil Tolvhammar", "Sigrid Tolvhammar"),
        ("Sigrid M. Tolvhammar", "Sigrid Tolvhammar"),
        ("Bertil Tolvhammar", "Sigrid Tolvhammar"),
        ("Martin Luther", "Martin Luther Quist"),
        ("Luther Quist", "Martin Luther Quist"),
        ("Paris", "Paris Tollen"),
        ("Tamsk", "South Tamsk"),
        ("Orvel", "Bank of Orvel"),
    ],
)
def test_what_may_be_another_person_is_only_offered(graph, typed, offered):
    error = failure(graph, typed)
    assert error.meant is None
    assert offered in [candidate.name for candidate in error.candidates]


@pytest.mark.parametrize(
    ("typed", "kind", "name"),
    [
        ("Tolvhammar, Sigrid", None, "Sigrid Tolvhammar"),
        ("Martin Quist", None, "Martin Luther Quist"),
        ("Quist, Martin L.", "Person", "Martin Luther Quist"),
        ("A. Berg", None, "Ann Berg"),
        ("Prime Minister Tolvhammar", None, "Sigrid Tolvhammar"),
        ("Dr Jan Berg", None, "Jan Berg"),
        ("Harbour Master Berg", None, "Ann Berg"),
        ("quist", None, "Martin Luther Quist"),
        ("van der Meer", None, "Eva van der Meer"),
        ("Paris", "Person", "Paris Tollen"),
        ("Nim-", None, "Nim-Tek (Europe)"),
        ("(Europe", None, "Nim-Tek (Europe)"),
    ],
)
def test_a_name_may_be_shortened(graph, typed, kind, name):
    assert graph.entity(typed, kind).name == name


def test_a_surname_means_everybody_who_has_it(graph):
    error = pickle.loads(pickle.dumps(failure(graph, "Berg")))
    assert error.ambiguous
    assert [candidate.name for candidate in error.candidates] == ["Jan Berg", "Ann Berg"]
    assert graph.entity(error.candidates[1].id[:12]).name == "Ann Berg"


def test_a_name_of_another_type_is_named_as_such(graph):
    assert "as Location, not as Organization" in str(failure(graph, "dorve", "Organization"))


@pytest.mark.parametrize("typed", ["Quist, Martin", "Senator Quist", "Qvist", "martin l"])
def test_the_explorer_suggests_what_the_commands_would(graph, typed):
    with graph.open() as store:
        assert [node.name for node in suggested(store.db, typed, 5)] == ["Martin Luther Quist"]
