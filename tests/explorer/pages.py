"""Parts of the explorer's pages, found as a reader would find them."""

import itertools
from dataclasses import replace

from playwright.sync_api import expect

from benchmarks.generated import findings
from tests.findings import write

expect.set_options(timeout=30_000)

_SYLLABLES = [*map("".join, itertools.product("bdlmnrs", "aiu"))]  # no two sound alike
STAFF = [f"{a}{b}k {b}{a}berg".title() for a, b in itertools.product(_SYLLABLES, repeat=2)]


def article(graph, title, date, *statements):
    """Add a record of a feed, whose name is no use to a reader."""
    found = findings(f"feed.jsonl#id-{date}", statements)
    write(graph.path, replace(found, document=replace(found.document, title=title, date=date)))


def visit(page, address, graph, name, query=""):
    page.goto(f"{address}#/entity/{graph.entity(name).id}{query and '?'}{query}")
    expect(heading(page)).to_have_text(graph.entity(name).name)


def heading(page):
    return page.locator("main h1")


def rows(page, title):
    return page.get_by_role("region", name=title, exact=title != "Colleagues").get_by_role(
        "listitem"
    )


def edge(page, description):
    return page.locator("svg").get_by_label(description, exact=True)


def node(page, name):
    return page.locator(".node", has_text=name)


def evidence(page):
    return page.get_by_role("complementary", name="Evidence")


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def correct(page, action):
    """Choose from an entity's menu, and give the dialog."""
    button(page, "Correct ▾").click()
    button(page, action).click()
    expect(page.get_by_role("dialog")).to_be_visible()
    return page.get_by_role("dialog")


def boxes_apart(page):
    """Those of the nodes and labels, of which none may cover another."""
    boxes = page.locator(".node rect, .label rect").evaluate_all(
        "all => all.map(each => each.getBoundingClientRect().toJSON())"
    )
    for a, b in itertools.combinations(boxes, 2):
        assert any(a[p] <= b[q] or b[p] <= a[q] for p, q in (("right", "left"), ("bottom", "top")))
    return boxes
