"""Mending the graph from its pages."""

from playwright.sync_api import expect

from tests import findings
from tests.backends.graphs import job, said
from tests.explorer.pages import (
    article,
    button,
    correct,
    edge,
    evidence,
    heading,
    node,
    rows,
    visit,
)


def kinds(graph):
    return [correction.kind for correction in graph.corrections()]


def test_confirm_reject_undo_and_redo(page, address, graph):
    visit(page, address, graph, "Jo Berg")
    edge(page, "Jo Berg lives in Umeå").locator(".label").click()
    button(page, "Confirm").click()
    expect(button(page, "Undo confirmation")).to_be_visible()
    assert [fact.confidence for fact in graph.facts(relation="LIVES_IN")] == [1]
    button(page, "Reject").click()
    expect(node(page, "Umeå")).to_have_count(0)
    button(page, "Undo").click()
    expect(button(page, "Undo confirmation")).to_be_visible()
    button(page, "Redo").click()
    expect(evidence(page)).to_be_hidden()
    assert kinds(graph) == ["reject"]


def test_corrections_are_sentences_and_a_double_click_undoes_one(page, address, graph):
    graph.rename("Ann Ek", "Anna Ek")
    last = graph.merge("Jo Berg", "Bo Falk")
    page.goto(f"{address}#/corrections")
    expect(rows(page, "In force").first).to_contain_text(last.description)
    # The second click comes when the other correction's button has moved under the pointer.
    button(page, "Undo").first.click()
    expect(rows(page, "Undone")).to_have_count(1)
    for press in (page.mouse.down, page.mouse.up):
        press(click_count=2)
    button(rows(page, "Undone"), "Redo").click()
    expect(rows(page, "In force")).to_have_count(2)
    assert kinds(graph) == ["rename", "merge"]
    page.get_by_role("link", name="Ann Ek").click()
    expect(heading(page)).to_have_text("Anna Ek")


def test_selected_words_start_a_fact_that_is_shown_as_the_users(page, address, graph, tmp_path):
    page.goto(f"{address}#/document?name=apart.txt")
    first, last = (each.bounding_box() for each in (page.locator(".named").nth(n) for n in (0, 1)))
    page.mouse.move(first["x"] + 1, first["y"] + 8)
    page.mouse.down()
    page.mouse.move(last["x"] + last["width"] - 1, last["y"] + 8, steps=3)
    page.mouse.up()
    button(page, "Add a fact from these words…").click()
    dialog = page.get_by_role("dialog")
    expect(dialog.locator("blockquote")).to_have_text("Bo Falk works_at Orvel")
    expect(dialog.get_by_role("combobox", name="Object", exact=True)).to_have_value("Orvel")
    dialog.get_by_label("Relation").fill("founded")
    button(dialog, "Save").click()
    expect(evidence(page)).to_contain_text("A user added this")
    (fact,) = graph.facts(entity="Bo Falk", relation="FOUNDED")
    assert fact.qualifiers["added_by"] == "user" and "works_at Orvel" in fact.surest.quote

    graph.export(tmp_path / "own.html", around="Bo Falk")
    page.goto((tmp_path / "own.html").as_uri())
    expect(rows(page, "Facts").filter(has_text="founded")).to_contain_text("added by a user")
    expect(edge(page, "Bo Falk founded (user) Orvel")).to_have_count(1)


def test_words_that_recur_are_cited_where_they_were_selected(page, address, graph):
    page.goto(f"{address}#/document?name=jobs.txt")
    page.locator(".named", has_text="Norrow").last.select_text()
    button(page, "Add a fact from these words…").click()
    expect(page.get_by_role("dialog").locator("blockquote")).to_contain_text("Åsa Öberg works_at")


def test_a_fact_is_edited_and_one_is_added_and_withdrawn(page, address, graph):
    visit(page, address, graph, "Bo Falk")
    rows(page, "Facts").locator(".proof").click()
    button(page, "Edit…").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_role("combobox", name="Object", exact=True).fill("norr")
    dialog.get_by_role("option", name="Norrow").click()
    dialog.get_by_label("Role").fill("chair")
    dialog.get_by_label("From").fill("2020")
    dialog.get_by_label("Until").fill("2019")
    button(dialog, "Save").click()
    expect(dialog.get_by_role("alert")).to_contain_text("before the start")
    dialog.get_by_label("Until").fill("")
    button(dialog, "Save").click()
    expect(rows(page, "Facts")).to_contain_text(["Norrowchair · from 2020 · added by a user"])
    expect(evidence(page).locator("blockquote")).to_contain_text("works_at Orvel")

    correct(page, "Add a fact…")
    dialog.get_by_role("combobox", name="Object", exact=True).fill("Kestrel Bay")
    dialog.get_by_label("Type of a new object").select_option("Location")
    dialog.get_by_label("Relation").fill("sailed to")
    button(dialog, "Save").click()
    expect(evidence(page)).to_contain_text("Bo Falk sailed to Kestrel Bay")
    assert graph.entity("Kestrel Bay").type == "Location"
    button(page, "Withdraw").click()
    expect(rows(page, "Facts")).to_have_count(1)
    assert kinds(graph) == ["edit"]


def test_rename_retype_and_remove(page, address, graph):
    visit(page, address, graph, "Tamsk")
    correct(page, "Rename…")
    page.keyboard.type("Tamsk Island\n")
    expect(heading(page)).to_have_text("Tamsk Island")
    expect(page.locator(".alias")).to_have_text(["Tamsk"])
    dialog = correct(page, "Change type…")
    dialog.get_by_label("Type").select_option("Location")
    button(dialog, "Change type").click()
    expect(page.locator(".kind")).to_have_text("Location")
    expect(correct(page, "Remove…")).to_contain_text("with its 1 fact")
    button(dialog, "Remove").click()
    expect(heading(page)).to_have_text("graph.db")
    assert not graph.search("Tamsk")
    button(page, "Undo").click()
    expect(heading(page)).to_have_text("Tamsk Island")


def test_a_merge_shows_its_result_and_lets_the_user_choose(page, address, graph):
    visit(page, address, graph, "Tamsk")
    dialog = correct(page, "Merge…")
    button(dialog, "Merge").click()
    expect(dialog.get_by_role("alert")).to_contain_text("Choose the other")
    dialog.get_by_role("combobox").fill("umea")
    dialog.get_by_role("option", name="Umeå").click()
    plan = graph.preview_merge("Tamsk", "Umeå")
    expect(dialog.locator(".warning")).to_have_text(plan.warning)
    expect(dialog).to_contain_text("brings along 1 fact")
    expect(dialog.get_by_label("Name of the result")).to_have_value(plan.name)
    button(dialog.get_by_role("listitem").filter(has_text="Umeå"), "Use this name").click()
    dialog.get_by_label("Type").select_option("Location")
    button(dialog, "Merge").click()
    expect(heading(page)).to_have_text("Umeå")
    assert graph.entity("Tamsk").type == "Location"


def test_the_user_names_what_is_split_off_by_document_or_by_sentence(page, address, graph):
    article(graph, "Acme Rail opens", "2020-02-03", job("Eva Sand"))
    visit(page, address, graph, "Acme")
    dialog = correct(page, "Split…")
    dialog.get_by_label("Acme Rail opens 3 Feb 2020Eva Sand works_at Acme").check()
    dialog.get_by_label("Name of the new entity").fill("Acme Rail")
    button(dialog, "Split").click()
    expect(heading(page)).to_have_text("Acme Rail")
    assert graph.entity("Acme").documents == ("jobs.txt", "talk.txt")

    visit(page, address, graph, "Jo Berg")
    talk = correct(page, "Split…").get_by_role("listitem").filter(has_text="talk.txt")
    button(talk, "Only some sentences…").click()
    talk.get_by_label("lives_in Umeå").check()
    dialog.get_by_label("Name of the new entity").fill("Jonas Berg")
    button(dialog, "Split").click()
    expect(heading(page)).to_have_text("Jonas Berg")
    expect(rows(page, "Facts")).to_contain_text(["lives in Umeå"])
    assert "talk.txt" in graph.entity("Jo Berg").documents


def test_review_asks_plain_questions_about_sentences(page, address, graph):
    article(graph, "A new jet", "2019-03-05", said("Eva Sand", "fly", ("Orvel", "Object")))
    page.goto(f"{address}#/review")
    denied, twice = (page.locator(".item", has_text=words) for words in ("Ann Ek", "Orvel"))
    expect(denied.get_by_role("heading")).to_have_text("Is this true: Ann Ek works at Acme?")
    expect(denied.locator(".source")).to_have_text(["jobs.txt", "talk.txt"])
    button(denied, "No, reject it").click()
    expect(denied).to_have_count(0)

    expect(twice).to_contain_text("A new jet 5 Mar 2019 Eva Sand fly Orvel")
    expect(page.locator("main")).not_to_contain_text("feed.jsonl")
    button(twice, "Yes, merge…").click()
    dialog = page.get_by_role("dialog")
    expect(dialog.locator(".warning")).to_be_visible()
    dialog.get_by_label("Type").select_option("Organization")
    button(dialog, "Merge").click()
    expect(page.get_by_text("Nothing is in doubt")).to_be_visible()
    assert graph.entity("Orvel").type == "Organization"


def test_a_cleared_join_hides_no_later_one(page, address, graph):
    def sold(name, what):
        return findings.doc(name, findings.say("O Zelmara", "sell", f"C {what}"))

    findings.write(graph.path, findings.doc("a", "O Zelmara Group"), sold("b", "boats"))
    page.goto(f"{address}#/review")
    item = page.locator(".item", has_text='Does "Zelmara" here mean Zelmara Group?')
    button(item, "Yes").click()
    expect(item).to_have_count(0)
    findings.write(graph.path, sold("c", "shoes"))
    page.reload()
    expect(item.locator("blockquote")).to_have_text(["Zelmara sell shoes."])
    button(item, "No, split…").click()
    button(page.get_by_role("dialog"), "Split").click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert graph.entity("Zelmara Group").documents == ("a", "b")
