import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kgbuild.identity.cleaning import WrittenName
from kgbuild.identity.names import group_names

TYPES = {"P": "Person", "O": "Organization", "L": "Location", "W": "Object", "T": "Time"}


def written(spec):
    """ "P Berg": a person. After the letter, "!" is sure, "g" genitive, a digit the sentence."""
    code, text = spec.split(" ", 1)
    sentence = int(code[-1]) if code[-1].isdigit() else None
    return WrittenName(text, TYPES[code[0]], 0.99 if "!" in code else 0.8, "g" in code, sentence)


def groups(specs, language="en"):
    found = group_names([written(spec) for spec in specs.split("|")], language)
    return {(group.name, group.type[0]): list(group.members) for group in found}


@pytest.mark.parametrize(
    ("language", "specs", "name", "kind"),
    [
        ("en", "P Dr. Imogen Tarrask|P Tarrask|P Imogen|Pg Tarrask's", "Imogen Tarrask", "P"),
        ("en", "P Myrberg|P Johan Myrberg|O Myrberg|L Myrberg", "Johan Myrberg", "P"),
        (
            "en",
            "P Edda Marrowby|P Edda Louise Marrowby|P E. L. Marrowby",
            "Edda Louise Marrowby",
            "P",
        ),
        ("en", "P Prof. T. R. Vandrell|O Mr Vandrell|P T.R. Vandrell", "T. R. Vandrell", "P"),
        ("en", "P ASA LINDQVAR|P Åsa Lindqvar|P Asa Lindqvar", "Åsa Lindqvar", "P"),
        ("en", "P Wanda Quenbez Garrel|P Quenbez", "Wanda Quenbez Garrel", "P"),
        ("en", "P Vincent van Gorp|P van Gorp", "Vincent van Gorp", "P"),
        ("en", "P Belmora Inc.|P Belmora|L Belmora|O Belmora Inc", "Belmora Inc.", "O"),
        ("en", "P! Halvex|O the Halvex Group|Og Halvex's", "Halvex Group", "O"),
        (
            "en",
            "O The Nordic Centre for Water Research|O NCWR",
            "Nordic Centre for Water Research",
            "O",
        ),
        ("en", "O Calder|O Calder Systems Inc.|O Calder Systems", "Calder Systems Inc.", "O"),
        ("en", "O University of Eskby|O Eskby University", "University of Eskby", "O"),
        ("en", "L U.S.|L the United States|L US", "United States", "L"),
        ("en", "O McDonald's|Og McDonald's", "McDonald's", "O"),
        ("en", "O General Motors|O GM", "General Motors", "O"),
        ("en", "W The Quiet Alarm", "The Quiet Alarm", "O"),
        (
            "sv",
            "O Norlund Bank AB|Og Norlunds|O Norlund|Og Norlund Banks",
            "Norlund Bank AB",
            "O",
        ),
        ("sv", "L Granby|O Granby IF|Og Granbys", "Granby IF", "O"),
        ("sv", "Og SVT:s|O SVT", "SVT", "O"),
        ("sv", "Pg Anders|P Anders Wiklöv|P Wiklövs", "Anders Wiklöv", "P"),
        ("sv", "Og Dalbladets", "Dalbladet", "O"),
        ("sv", "Og Moravex Batteries", "Moravex Batteries", "O"),
        ("sv", "O AB Merrow|O Merrow AB|O Merrow", "AB Merrow", "O"),
        ("de", "Og Siemens", "Siemens", "O"),
        ("de", "Og Orbens|O Orbens AG", "Orbens AG", "O"),
        (
            "de",
            "O0 Ravel|O1 Die Ravel Maschinenbau GmbH|Pg2 Ravels",
            "Ravel Maschinenbau GmbH",
            "O",
        ),
        ("de", "P Frau Prof. Dr. Heike Lemhorst|Pg Lemhorsts", "Heike Lemhorst", "P"),
    ],
)
def test_forms_of_one_name(language, specs, name, kind):
    assert groups(specs, language) == {(name, kind): list(range(specs.count("|") + 1))}


@pytest.mark.parametrize(
    ("language", "specs"),
    [
        ("en", "P Rosa Quenby|P Martin Quenby|P Quenby"),
        ("en", "P Quenby|P Rosa Quenby|P Martin Quenby"),
        ("en", "P Rosa Quenby|P Rolf Quenby|P R. Quenby"),
        ("en", "P Jo Berg|P Mr Berg|P Mrs Berg"),
        ("en", "P Alun Prewitt|P Alun Prewitt Jr."),
        ("en", "P Alun B. Prewitt|P Alun C. Prewitt"),
        ("en", "P George Washington|L! Washington"),
        ("en", "O Eskby University|L Eskby"),
        ("en", "O Eskby University|O Eskby"),
        ("en", "O Washington University|O University of Washington"),
        ("en", "O Moravex Group AB|O Moravex Batteries AB|O Moravex"),
        ("en", "O Halvex AG|O Halvex Ltd"),
        ("en", "O Halvex AB|O Halvex Foods AB"),
        ("en", "O0 Halvex|O0 Halvex Foods"),
        ("en", "O1 Halvex|O2 Halvex Foods Ltd"),
        ("en", "P Alun B. C. Prewitt|P Alun C. Prewitt"),
        ("en", "O NHB News|O NHB"),
        ("en", "O Berg Foundation|P! Berg"),
        ("en", "O Jo Berg Foundation|P Jo Berg"),
        ("en", "O Halvex Germany|O Halvex"),
        ("en", "O New York Times|L New York"),
        ("en", "O United Steel|L! US"),
        ("en", "O F# Guild|O F Guild"),
        ("sv", "O Karlstads universitet|L Karlstad"),
        ("sv", "P Andrea Ek|P Andreas Berg|P Anna-Karin Ek|P Anna Ek"),
    ],
)
def test_names_that_stay_apart(language, specs):
    names = [written(spec) for spec in specs.split("|")]
    assert len(group_names(names, language)) == len(names)


def test_a_surname_means_the_only_person_introduced_so_far():
    assert groups("P Henrik Brattmo|P Brattmo|P Elin Brattmo|P Brattmo") == {
        ("Henrik Brattmo", "P"): [0, 1],
        ("Elin Brattmo", "P"): [2],
        ("Brattmo", "P"): [3],
    }


def test_a_founder_and_his_company_share_a_name():
    assert groups("P Odo Farrant|O Farrant Motor Company|P Farrant|O Farrant") == {
        ("Odo Farrant", "P"): [0, 2],
        ("Farrant Motor Company", "O"): [1, 3],
    }


PIECES = ["Jo", "Berg", "Bergs", "AB", "Dr.", "the", "'s", "J.", "&", ",", "-", "Jr", "(", "of", ""]
TEXTS = st.lists(st.sampled_from([*PIECES, "University", "Group"]), max_size=4).map(" ".join)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.lists(
        st.builds(
            WrittenName,
            TEXTS | st.text(max_size=5),
            st.sampled_from(list(TYPES.values())),
            st.floats(0, 1),
            st.booleans(),
        ),
        max_size=8,
    ),
    st.sampled_from(["en", "sv", "de", "nl"]),
)
def test_every_mention_is_in_one_group(names, language):
    found = group_names(names, language)
    assert sorted(i for group in found for i in group.members) == list(range(len(names)))
    assert all(group.name in group.forms and 0 <= group.confidence <= 1 for group in found)


@pytest.mark.parametrize(
    ("language", "specs", "name"),
    [
        ("de", "O Weißen Haus|Og Weißen Hauses|O Weiße Haus", "Weiße Haus"),
        ("de", "O Europäischen Union|O Europäische Union", "Europäische Union"),
        ("de", "Og Deutschen Bundestages|O Deutscher Bundestag", "Deutscher Bundestag"),
        ("en", "O Harby's|Og Harby|O Harby's", "Harby's"),
        ("en", "O Harby's|O Harby|O Harby's", "Harby"),
    ],
)
def test_inflected_names_are_one_under_their_plain_form(language, specs, name):
    assert list(groups(specs, language)) == [(name, "O")]


def test_a_surname_is_no_inflected_adjective():
    assert len(groups("O Fischer Verlag|O Fischen Verlag", "de")) == 2
