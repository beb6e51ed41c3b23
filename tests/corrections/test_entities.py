"""Merges, splits and renames."""

import pytest

from kgbuild import KgbuildError
from tests.findings import doc, say

JO, LIND = "P Jo Berg", "P Johanna Lind"


def job(name, person, firm, **said):
    return doc(name, say(person, "WORKS_AT", f"O {firm}", **said))


def born(name, year):
    return doc(name, say(JO, "BORN_ON", f"T {year}"))


def test_a_merge_joins_facts_and_holds_as_documents_come_and_go(graph):
    graph.put(job("a", JO, "Acme"), job("b", LIND, "Acme"))
    assert graph.merge("Jo Berg", "Johanna Lind").description == "Merged Johanna Lind into Jo Berg."
    assert len(graph.fact("Jo Berg WORKS_AT Acme").evidence) == 2
    graph.put(job("c", LIND, "Acme"), doc("d", "P Jo Maria Berg"))
    assert graph.who() == ["Jo Maria Berg: abcd"]
    graph.drop("a", "b")
    assert graph.who() == ["Jo Maria Berg: cd"]


def test_a_merge_takes_the_first_type_and_the_fuller_name(graph):
    graph.put(doc("a", "O Nim", "L Tek Park", "P Zel Mara"), doc("b", "O Nim Foods"))
    graph.merge("Nim", "Nim Foods")
    graph.merge("Tek Park", "Zel Mara")
    assert graph.who("Organization") + graph.who("Location") == ["Nim Foods: ab", "Tek Park: a"]


def test_a_merged_surname_does_not_take_later_namesakes(graph):
    graph.put(doc("a", JO), doc("b", "P Berg"))
    graph.merge(graph.id_in("b", "Berg"), "Jo Berg")
    assert graph.put(doc("c", "P Berg")).who() == ["Berg: c", "Jo Berg: ab"]


def test_merging_what_the_rules_have_joined_keeps_it_joined(graph):
    graph.put(doc("a", "O Halvex Group"), doc("b", "O Halvex"))
    graph.merge("Halvex", "Halvex Group")
    graph.put(doc("c", "O Halvex Foods"))
    assert graph.who("Organization") == ["Halvex Foods: c", "Halvex Group: ab"]


@pytest.mark.parametrize("namesake_first", [True, False])
def test_a_correction_never_passes_to_a_namesake(graph, namesake_first):
    graph.put(born("a", 1902), doc("c", LIND), *[born("b", 1988)] * namesake_first)
    graph.rename(graph.id_in("a", "Jo Berg"), "Jo Berg the painter")
    graph.merge("Jo Berg the painter", "Johanna Lind")
    graph.put(born("b", 1988))
    assert graph.who() == ["Jo Berg the painter: ac", "Jo Berg: b"]
    graph.drop("a")
    assert (graph.who(), graph.states()) == (["Jo Berg: b", "Johanna Lind: c"], ["dormant"] * 2)
    assert graph.put(born("moved", 1902)).who() == ["Jo Berg the painter: cmoved", "Jo Berg: b"]


def test_a_split_by_documents_takes_later_ones_with_the_same_ties(graph):
    graph.put(job("a", JO, "Acme"), job("b", JO, "Bolt"))
    graph.split("Jo Berg", "b")
    graph.put(job("b", "P Jo A. Berg", "Bolt"), job("c", JO, "Bolt"), doc("d", JO))
    assert graph.who() == ["Jo A. Berg: bc", "Jo Berg: ad"]


def test_namesakes_at_one_employer_can_be_split_and_split_again(graph):
    graph.put(*(job(name, JO, "Acme") for name in "abc"), job("d", "P J. Berg", "Acme"))
    graph.split("Jo Berg", ["b", "c", "d"])
    assert graph.who() == ["Jo Berg: a", "Jo Berg: bcd"]
    graph.split(graph.id_in("b", "Jo Berg"), ["c"])
    assert graph.who() == ["Jo Berg: a", "Jo Berg: bd", "Jo Berg: c"]


def test_a_split_by_alias_holds_for_later_documents(graph):
    graph.put(doc("a", "O Halvex Bank|Halvex"), doc("b", "O Halvex"))
    graph.split("Halvex Bank", aliases="Halvex")
    assert graph.put(doc("c", "O Halvex")).who("Organization") == ["Halvex Bank: a", "Halvex: bc"]


def test_a_split_surname_leaves_its_namesakes_alone(graph):
    graph.put(job("a", JO, "Acme"), job("b", "P Berg", "Acme"))
    graph.put(job("c", "P Ann Berg", "Bolt"), job("d", "P Berg", "Bolt"))
    graph.split("Jo Berg", aliases=["Berg"])
    assert graph.who() == ["Ann Berg: cd", "Berg: b", "Jo Berg: a"]


def test_earlier_corrections_stay_with_those_that_were_not_split_off(graph):
    graph.put(doc("a", JO), doc("b", JO), doc("c", LIND))
    graph.merge("Jo Berg", "Johanna Lind")
    graph.rename("Jo Berg", "Jo Lind")
    graph.split("Jo Lind", "a")
    assert graph.who() == ["Jo Berg: a", "Jo Lind: bc"]


def test_a_split_sets_aside_the_merge_that_it_reverses(graph):
    graph.put(doc("a", JO), doc("b", LIND))
    merge = graph.merge("Jo Berg", "Johanna Lind")
    split = graph.split("Jo Berg", aliases=["Johanna Lind"])
    assert (graph.who(), graph.corrections()) == (["Jo Berg: a", "Johanna Lind: b"], [split])
    graph.undo()
    assert (graph.who(), graph.corrections()) == (["Jo Berg: ab"], [merge])


def test_a_renamed_entity_keeps_its_id_and_answers_to_both_names(graph):
    before = graph.put(doc("a", JO)).entity("Jo Berg")
    for name in ("One Name", "Another", "One Name"):
        graph.rename(before.id, name)
    entity = graph.entity("one name")
    assert (entity.id, entity.name, entity.aliases) == (before.id, "One Name", ("Jo Berg",))
    assert graph.entity("Jo Berg") == entity
    for name in ("Another", "One Name", "Jo Berg"):
        graph.undo()
        assert graph.who() == [f"{name}: a"]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda g: g.merge("Jo Berg", "jo berg"), "already"),
        (lambda g: g.merge("Jo Berg", "Jo Bergh"), "did you mean Jo Berg"),
        (lambda g: g.merge("Jo Berg", "yacht"), "a phrase of one document"),
        (lambda g: g.rename("Jo Berg", " "), "printable"),
        (lambda g: g.rename("Jo Berg", "Johanna Lind"), "merge the two"),
        (lambda g: g.split("Jo Berg"), "say which"),
        (lambda g: g.split("Jo Berg", "a"), "every mention"),
        (lambda g: g.split("Jo Berg", "b"), "not mentioned in b"),
        (lambda g: g.split("Jo Berg", "z"), "no document z"),
        (lambda g: g.split("Jo Berg", aliases="Berg"), "--quote divides"),
        (lambda g: g.split("Jo Berg", aliases="Ek"), 'only "Ek"'),
        (lambda g: g.reject("0123456789ab"), "no fact"),
        (lambda g: g.undo(), "no correction"),
        (lambda g: g.undo("abcdef"), "not the id"),
    ],
)
def test_what_cannot_be_done_is_explained_and_changes_nothing(graph, call, message):
    graph.put(doc("a", say("P Jo Berg|Berg", "OWNS", "C yacht")), doc("b", LIND))
    before = graph.path.read_bytes()
    with pytest.raises(KgbuildError, match=message):
        call(graph)
    assert graph.path.read_bytes() == before


def test_a_correction_makes_no_graph(graph):
    with pytest.raises(KgbuildError, match="there is no graph"):
        graph.undo()
    assert not any(graph.path.parent.iterdir())


def test_a_split_follows_its_document_to_another_name_in_any_order(graph, tmp_path):
    one, other = say("P Jo Berg", "LIVES_IN", "L Oslo"), say("P Jo Berg", "LIVES_IN", "L Lund")
    graph.put(doc("a", one), doc("b", other)).split("Jo Berg", "b")
    graph.put(doc("z", other)).drop("b")
    assert (graph.who(), graph.states()) == (["Jo Berg: a", "Jo Berg: z"], ["applied"])
    graph.write_corrections(shared := tmp_path / "corrections.jsonl")
    graph.undo()
    assert graph.who() == ["Jo Berg: az"]
    graph.read_corrections(shared)
    assert graph.who() == ["Jo Berg: a", "Jo Berg: z"]


def test_a_split_takes_an_alias_or_the_end_of_a_documents_name(graph):
    graph.put(doc("n/a", "O Halvex Group"), doc("n/b", "O Halvex"))
    for word in ("halvex", "b"):
        graph.split("Halvex Group", word)
        assert graph.who("Organization") == ["Halvex Group: n/a", "Halvex: n/b"]
        graph.undo()
    with pytest.raises(KgbuildError, match="called Halvex Group, Halvex, in n/a, n/b"):
        graph.split("Halvex Group")


def test_later_documents_with_the_new_name_join_a_renamed_entity(graph):
    graph.put(doc("a", say("P Ann Ek", "BORN_ON", "T 1950"))).rename("Ann Ek", "Ann Ekberg")
    identifier = graph.id_in("a", "Ann Ekberg")
    assert graph.put(doc("b", "P Ann Ekberg")).id_in("b", "Ann Ekberg") == identifier
    graph.put(doc("b", say("P Ann Ekberg", "BORN_ON", "T 1990")))
    assert graph.who() == ["Ann Ekberg: a", "Ann Ekberg: b"]


def test_a_name_that_another_has_given_up_does_not_join_the_two(graph):
    graph.put(doc("a", "O Acme"), doc("b", "O Bolt")).rename("Acme", "Old Acme")
    graph.rename("Bolt", "Acme")
    assert graph.who("Organization") == ["Acme: b", "Old Acme: a"]


def test_the_document_tells_which_namesake_a_second_split_is_about(graph):
    graph.put(*(doc(name, say("P Jo Berg", "LIVES_IN", f"L {name}by")) for name in "abc"))
    graph.split("Jo Berg", "b")
    graph.split("Jo Berg", "c")
    assert graph.who() == ["Jo Berg: a", "Jo Berg: b", "Jo Berg: c"]


def test_a_new_name_does_not_undo_a_split(graph):
    graph.put(*(doc(name, say("P Jo Berg", "LIVES_IN", f"L {name}by")) for name in "ab"))
    graph.split("Jo Berg", "b")
    graph.rename(graph.id_in("b", "Jo Berg"), "Jo A. Berg")
    assert "Jo A. Berg: b" in graph.put(doc("c", "P Jo A. Berg")).who()
