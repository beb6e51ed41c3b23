"""Finding the way: the history, the filters, the keyboard, and names of any kind."""

import pytest
from playwright.sync_api import expect

from tests import findings
from tests.backends.graphs import job, said, write
from tests.explorer.pages import STAFF, button, correct, evidence, heading, node, rows, visit


@pytest.fixture
def hub(graph):
    return write(graph.path, hub=[job(name, role="clerk", ended=True) for name in STAFF[:60]])


def test_a_year_is_one_step_says_what_it_hides_and_stays_behind(page, address, graph):
    page.goto(address)
    rows(page, "People").get_by_text("Jo Berg").click()
    year, tally = page.get_by_label("Year"), page.locator(".tally")
    year.press_sequentially("2012")
    year.fill("2011")
    expect(tally).to_contain_text("1 fact dated to 2011, and 3 hidden for having no date")
    page.go_back()
    expect(tally).to_have_text("5 facts")
    expect(year).to_have_value("")

    year.fill("0000")
    expect(page.get_by_role("alert")).to_have_text("Type a year, such as 2019.")
    visit(page, address, graph, "Ann Ek", "year=0000")
    expect(rows(page, "Colleagues")).to_contain_text(["Jo Berg"])

    year.fill("2011")
    page.get_by_placeholder("Search for a name").fill("falk")
    page.keyboard.press("Enter")
    expect(heading(page)).to_have_text("Bo Falk")
    expect(year).to_have_value("")


def test_back_returns_to_the_place_in_a_long_list(page, address, hub):
    visit(page, address, hub, "Acme")
    page.get_by_role("region", name="Facts").get_by_role("button", name="Show more").click()
    link = rows(page, "Facts").nth(50).get_by_role("link").first
    link.scroll_into_view_if_needed()
    name, before = link.text_content(), link.bounding_box()
    link.click()
    expect(heading(page)).to_have_text(name)
    page.go_back()
    expect(link).to_be_in_viewport()
    assert link.bounding_box() == pytest.approx(before, abs=1)


def test_each_option_counts_what_it_would_show(page, address, graph):
    write(graph.path, more=[said("Jo Berg", "OWNS", "Vell", confidence=0.2)])
    visit(page, address, graph, "Jo Berg", "asserted=1")
    options = page.get_by_label("Relation").locator("option")
    expect(options).to_have_text(["All", "works at (2)", "lives in (1)"])
    page.get_by_role("slider").fill("0.1")
    expect(options).to_have_count(4)
    page.get_by_label("Type").select_option("Location")
    expect(options).to_have_text(["All", "lives in (1)"])


def test_evidence_keeps_labels_readable_and_the_zoom_and_stays_closed(page, address, hub):
    visit(page, address, hub, "Acme")
    label, focus = page.locator(".edge.asserted .label").last, page.locator(".focus rect")
    label.click()
    expect(evidence(page)).to_be_visible()
    expect(page.locator(".edge.selected")).to_be_in_viewport(ratio=1)
    page.wait_for_timeout(200)
    assert label.evaluate("label => label.getScreenCTM().a") * 11.5 > 10  # pixels
    assert label.bounding_box()["x"] < evidence(page).bounding_box()["x"]

    button(page, "Zoom in").click()
    zoomed = focus.bounding_box()["width"]
    button(page, "Close").click()
    expect(evidence(page)).to_be_hidden()
    rows(page, "Facts").first.locator(".proof").click()
    expect(evidence(page)).to_be_visible()
    assert focus.bounding_box()["width"] == pytest.approx(zoomed, abs=1)

    page.reload()  # the links are now made while the evidence is open
    button(page, "Close").click()
    page.get_by_role("link", name="Show all").click()
    expect(page.get_by_role("slider")).to_have_value("0")
    expect(evidence(page)).to_be_hidden()


def test_the_first_sentence_is_a_few_keys_from_the_search_field(page, address, hub):
    visit(page, address, hub, "Acme")
    expect(node(page, "more facts").first).to_be_visible()
    for key in ("/", "Tab", "Enter", "Enter"):
        page.keyboard.press(key)
    expect(evidence(page).locator("mark.object")).to_have_text("Acme")


def test_phrases_are_no_entities_and_genitives_no_aliases(page, address, graph):
    names = "P Eva Sand|Sand|Sand's|Eva Sand’s|Sands|Dr Sand"
    findings.write(graph.path, findings.doc("more", findings.say(names, "sell", "C boats")))
    page.goto(address)
    named = [each for each in graph.entities() if each.type != "Concept"]
    expect(page.locator(".lead")).to_contain_text(f"about {len(named)} named entities")
    visit(page, address, graph, "Eva Sand")
    assert "Sand's" in graph.entity("Eva Sand").aliases
    expect(page.locator(".alias")).to_have_text(["Dr Sand", "Sand"])


def test_a_name_may_have_a_non_joiner_or_be_very_long(page, address, graph):
    visit(page, address, graph, "Bo Falk")
    persian = "علی\u200cرضا فالک"
    correct(page, "Rename…")
    page.keyboard.insert_text(persian)
    page.keyboard.press("Enter")
    expect(heading(page)).to_have_text(persian)

    long = "Vell" + "ö" * 240 + " Holding" * 30
    visit(page, address, write(graph.path, more=[job("Jo Berg", long)]), long)
    assert len(long) == 484 and heading(page).bounding_box()["height"] < 120
    expect(button(page, "Correct ▾")).to_be_in_viewport()
    node(page, "Jo Berg").click()
    expect(rows(page, "Colleagues").first).to_be_visible()
    assert rows(page, "Facts").filter(has_text="Vell").bounding_box()["height"] < 150
    assert page.evaluate("document.documentElement.scrollWidth") == 1400
