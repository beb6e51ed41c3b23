"""The file of corrections, and the list of known entities."""

import pytest

from kgbuild import KgbuildError
from kgbuild.corrections.known import read_known
from kgbuild.corrections.model import Known
from tests.corrections.graphs import Notes
from tests.findings import contents, doc, say

JO = "P Jo Berg"
DOCUMENTS = (
    doc("a", say(JO, "WORKS_AT", "O Acme"), say(JO, "OWNS", "C yacht")),
    doc("b", say(JO, "WORKS_AT", "O Bolt", start="2019"), "P Åsa Öberg", "P Ann Ek"),
)


@pytest.fixture
def file(tmp_path):
    def file(text, encoding="utf-8"):
        (path := tmp_path / "given.txt").write_bytes(text.encode(encoding))
        return path

    return file


def test_a_file_gives_another_graph_the_same_contents(graph, tmp_path):
    graph.put(*DOCUMENTS).reject(graph.fact("Jo Berg OWNS yacht").id)
    graph.confirm(graph.fact("Jo Berg WORKS_AT Bolt 2019").id)
    graph.split("Jo Berg", "b")
    graph.merge("Åsa Öberg", "Ann Ek")
    graph.rename("Acme", 'Acme "Two"')
    path = tmp_path / "one.jsonl"
    assert graph.write_corrections(path) == 5
    lines = path.read_text(encoding="utf-8").splitlines()
    assert lines == sorted(lines)
    assert '"Åsa Öberg"' in lines[1]
    other = Notes(tmp_path / "other.db").put(DOCUMENTS[1])
    path.write_text("\r\n".join(lines[::-1] * 2), encoding="utf-16")
    assert (other.read_corrections(path).added, other.read_corrections(path).added) == (5, 0)
    assert contents(other.put(DOCUMENTS[0]).path) == contents(graph.path)
    other.write_corrections(path)
    assert path.read_text(encoding="utf-8").splitlines() == lines


def test_lines_may_be_written_by_hand_and_replace_what_the_graph_has(graph, file):
    graph.put(*DOCUMENTS).rename("Acme", "Acme Two")
    path = file(
        '# Checked by phone\n\n{"merge": "Åsa Öberg", "with": "ann ek"}\n'
        '{"split": "Jo Berg", "in": "b"}\n'
        '{"reject": "Jo Berg", "relation": "WORKS_AT", "object": "Acme"}\n'
        '{"rename": "Acme", "to": "Acme Zed"}\n'
    )
    assert graph.read_corrections(path).missing == 1
    assert graph.states() == ["applied"] * 4 + ["overruled"]
    graph.read_corrections(path, replace=True)
    assert graph.who() == ["Jo Berg: a", "Jo Berg: b", "Åsa Öberg: b"]
    assert graph.said() == ["Jo Berg OWNS yacht", "Jo Berg WORKS_AT Bolt 2019"]
    assert graph.who("Organization") == ["Acme Zed: a", "Bolt: b"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("<<<<<<< HEAD", "git has left a conflict"),
        ('{"merge": "A"', "is not one JSON object"),
        ('{"merge": "A"}', '"with" is missing'),
        ('{"merge": "A", "with": 3}', "expected an object"),
        ('{"rename": "A", "to": "B", "when": 1}', '"when" does not belong'),
        ('{"rename": {"name": "A", "type": "firm"}, "to": "B"}', "must be one of Person"),
        ('{"split": "A"}', "a split needs"),
        ('{"delete": "A"}', "expected one of the keys"),
    ],
)
def test_a_bad_line_is_named_and_nothing_is_read(graph, file, line, message):
    path = file(f'{{"rename": "Acme", "to": "Acme Two"}}\n\n{line}\n')
    with pytest.raises(KgbuildError, match=f"given.txt line 3.*{message}"):
        graph.put(*DOCUMENTS).read_corrections(path)
    assert graph.corrections() == []


def test_no_other_file_is_overwritten(graph, file):
    graph.put(*DOCUMENTS)
    for path in (file("My notes."), graph.path):
        before = path.read_bytes()
        with pytest.raises(KgbuildError, match="will not overwrite"):
            graph.write_corrections(path)
        assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ('name,aliases,type,wikidata\nÅsa Öberg,"Öberg, Åsa; Asa",Person,Q1\n', "utf-8"),
        ("Staff\r\n\r\nNamn;Alias 1;Alias 2;Typ;Wikidata ID;\r\n", "cp1252"),
        (
            'Type\tName\tAKA\tWikidata\nperson\t Åsa  Öberg\t"Asa\nÖberg, Åsa"\tQ1\n\t\t\t\n',
            "utf-16",
        ),
        (
            'name,alias,type,wikidata\nÅsa Öberg,Asa,Person,Q1\nÅsa Öberg,"Öberg, Åsa",,\n',
            "utf-8-sig",
        ),
    ],
)
def test_a_list_is_read_as_spreadsheets_save_it(file, text, encoding):
    text += "Åsa Öberg;Asa;Öberg, Åsa;PERSON;Q1;\r\n" if encoding == "cp1252" else ""
    expected = Known("Åsa Öberg", "Person", ("Asa", "Öberg, Åsa"), (("wikidata", "Q1"),))
    assert read_known(file(text, encoding)).rows == [expected]


def test_commas_divide_aliases_and_notes_stay_out(file):
    known = read_known(
        file('name,aliases,notes,Org. no\nHalvex,"HX, Halvex, Inc.",our source,07\n')
    )
    assert known.rows == [Known("Halvex", None, ("HX", "Halvex, Inc."), (("org_no", "07"),))]
    assert known.ignored == ["notes"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("who,type\nJo,Person\n", 'line 1: .*column "name"'),
        ("name,type\nJo,Person\nAnn,Human\n", 'line 3: "Human" is no type'),
        ("name,type\nJo,Person\n,Person\n", "line 3: the name is missing"),
        ("name,type\nJo,Person\nAcme, Inc,org\n", "line 3: there are more cells"),
        ("name,orgnr\nJo,1\nAcme,5.56E+09\n", "line 3: a spreadsheet has rounded"),
        ('name,type\nJo,Person\n"Ann,Person\n', "out of place in line 3"),
        ("", "is empty"),
    ],
)
def test_a_bad_list_is_named_and_the_old_one_stays(graph, file, text, message):
    graph.put(*DOCUMENTS).set_known_entities(file("name\nAcme\n"))
    with pytest.raises(KgbuildError, match=message):
        graph.set_known_entities(file(text))
    assert [row.name for row in graph.known_entities()] == ["Acme"]


def test_the_list_names_types_joins_and_identifies(graph, file):
    before = contents(graph.put(doc("a", "O Big Blue", "P Zel Mara", "L Washington")).path)
    graph.set_known_entities(
        file(
            "name,aliases,type,lei\nIbex Machines,Big Blue; IXM,company,L1\n"
            "Zel Mara,,organisation,\nGeorge Washington,Washington,person,\n"
        )
    )
    graph.put(doc("b", "O IXM"), doc("c", "O Ibex Machines Ltd"))
    assert graph.who("Organization") == ["Ibex Machines: abc", "Zel Mara: a"]
    assert graph.entity("big blue").identifiers == {"lei": "L1"}
    assert [bool(row.entity) for row in graph.known_entities()] == [False, True, True]
    graph.drop("b", "c")
    graph.set_known_entities(None)
    assert contents(graph.path) == before


def test_the_list_keeps_its_rows_apart(graph, file):
    graph.put(doc("a", "O Halvex Bank"), doc("b", "O Halvex"))
    graph.set_known_entities(file("name,aliases\nHalvex Air Lines,Halvex\n"))
    assert graph.who("Organization") == ["Halvex Air Lines: b", "Halvex Bank: a"]


def test_an_identifier_goes_to_no_namesake(graph, file):
    graph.put(*(doc(name, say(JO, "BORN_ON", f"T {y}")) for name, y in (("a", 1902), ("b", 1988))))
    graph.put(doc("c", "P Ann Ek", "P Eva B. Lund"))
    graph.set_known_entities(file("name,id\nJo Berg,1\nAnn Ek,2\nAnn Ek,3\nEva C. Lund,4\n"))
    assert not any(entity.identifiers for entity in graph.entities())
    assert [item.kind for item in graph.review()].count("known entity") == 3
    graph.set_known_entities(file("name,id,document\nJo Berg,1,b\nJo Berg,2,a\n"))
    assert graph.entity(graph.id_in("b", "Jo Berg")).identifiers == {"id": "1"}
    assert [each.identifiers for each in graph.drop("a").entities()].count({"id": "2"}) == 0


def test_a_listed_surname_takes_its_people_but_for_those_shown_to_be_others(graph, file):
    graph.put(doc("a", JO), doc("b", say("P Berg", "WORKS_AT", "O Acme")))
    graph.set_known_entities(file("name,aliases\nJo Berg,Berg\n"))
    jobs = (say(name, "WORKS_AT", "O Bolt") for name in ("P Ann Berg", "P Berg"))
    graph.put(doc("c", "P Berg"), *map(doc, "de", jobs))
    assert graph.who() == ["Ann Berg: de", "Jo Berg: abc"]
