"""Parts of the explorer's pages, found as a reader would find them."""

from playwright.sync_api import expect

expect.set_options(timeout=30_000)


def visit(page, address, graph, name, query=""):
    page.goto(f"{address}#/entity/{graph.entity(name).id}{query and '?'}{query}")
    expect(heading(page)).to_have_text(graph.entity(name).name)


def heading(page):
    return page.locator("main h1")


def rows(page, title):
    return page.get_by_role("region", name=title).get_by_role("listitem")


def edge(page, description):
    return page.locator("svg").get_by_label(description, exact=True)


def node(page, name):
    return page.locator(".node", has_text=name)


def evidence(page):
    return page.get_by_role("complementary", name="Evidence")


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)
