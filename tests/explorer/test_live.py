"""What only the served pages do: whole documents, corrections, and a graph that changes."""

import socket
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from playwright.sync_api import expect

from kgbuild.corrections.apply import CorrectingWriter
from kgbuild.explorer import payloads
from kgbuild.explorer.server import opened_in_browser
from tests.backends.graphs import job, write
from tests.explorer.pages import boxes_apart, button, edge, evidence, heading, node, rows, visit


def test_a_pronoun_is_shown_in_its_document(page, address, graph):
    filler = "The 😀 weather was fine. " * 40
    text = f"{filler}\n\nMaja Holm is an engineer. She works at Brinewell Energy.\n\n{filler}End."
    graph.ingest_text(text, "story", title="A story", language="en")
    visit(page, address, graph, "Maja Holm")
    edge(page, "Maja Holm works at Brinewell Energy").locator(".label").click()
    expect(evidence(page).locator("mark")).to_have_text(["She", "works", "Brinewell Energy"])
    expect(evidence(page)).to_contain_text("“She” was read as Maja Holm.")
    evidence(page).get_by_role("link", name="A story").click()
    expect(heading(page)).to_have_text("A story")
    expect(page.locator(".text")).to_have_text(text)
    expect(page.locator(".target")).to_have_text("She works at Brinewell Energy.")
    expect(page.locator(".target")).to_be_in_viewport()
    expect(page.locator(".text .Person")).to_have_text(["Maja Holm", "She"])
    page.keyboard.press("Escape")
    page.locator(".target .cite").click()
    expect(evidence(page)).to_contain_text("Maja Holm works at Brinewell Energy")
    page.locator(".text .Organization").click()
    expect(heading(page)).to_have_text("Brinewell Energy")


def test_a_long_document_comes_in_parts(page, address, graph, monkeypatch):
    monkeypatch.setattr(payloads, "PART", 300)
    page.goto(f"{address}#/document?name=jobs.txt")
    expect(page.locator(".text")).to_contain_text("Jo Berg works_at Acme")
    page.get_by_role("link", name="Later text").click()
    expect(page.locator(".text .Person").last).to_have_text("Al Lind")
    expect(page.get_by_role("link", name="Earlier text")).to_be_visible()


def test_quotes_are_listed_and_narrowed(page, address, graph):
    visit(page, address, graph, "Acme", "view=quotes")
    expect(page.locator("main blockquote")).to_have_text([q.quote for q in graph.said("Acme")])
    expect(page.locator(".tally")).to_have_text("1 quotation")
    page.get_by_label("Filter by words").fill("taxes")
    expect(page.locator("main")).to_contain_text('No quotation of Acme has "taxes"')


def test_a_connection_is_drawn_with_its_sentences(page, address, graph):
    def connect(other):
        visit(page, address, graph, "Åsa Öberg")
        button(page, "Connect to…").click()
        page.keyboard.type(f"{other}\n")

    connect("falk")
    expect(page.locator("main")).to_contain_text("No chain of asserted facts")
    connect("ann")
    passed = ["Åsa Öberg", *(step.target.name for step in graph.path_between("Öberg", "Ann Ek"))]
    expect(page.locator(".node text")).to_have_text(passed)
    expect(page.locator("main blockquote")).to_have_count(4)
    boxes_apart(page)
    button(page, "Pin all to the board").click()
    expect(page.locator("main")).to_contain_text("5 entities and 4 facts")


def test_the_confidence_filter_applies_to_each_job_as_in_the_terminal(page, address, graph):
    write(graph.path, more=[job(name, "Vell", confidence=0.6) for name in ("Eva Sand", "Ida Moe")])
    visit(page, address, graph, "Eva Sand")
    expect(rows(page, "Colleagues")).to_contain_text(["Ida Moe"])
    visit(page, address, graph, "Ann Ek", "confidence=0.1")
    names = [row.colleague for row in graph.colleagues("Ann Ek", min_confidence=0.1)]
    expect(rows(page, "Colleagues").locator(".entity")).to_have_text(names)


def test_during_and_after_an_ingest(page, address, graph):
    with CorrectingWriter(graph.path):
        visit(page, address, graph, "Acme")
        edge(page, "Jo Berg works at Acme").locator(".label").click()
        button(page, "Reject").click()
        expect(page.get_by_text("Nothing was changed: another process is writing")).to_be_visible()
    write(graph.path, later=[job("Eva Sand")])
    button(page, "Refresh").click()
    expect(node(page, "Eva Sand")).to_be_visible()
    assert graph.corrections() == []


def test_a_server_that_has_stopped_is_named_as_the_cause(page, graph):
    with graph.serving(port=0) as address:
        page.goto(address)
        expect(heading(page)).to_have_text("graph.db")
    page.get_by_role("link", name="Review").click()
    expect(page.get_by_text("The server does not answer")).to_be_visible()


def test_links_hold_no_secret_and_outlive_the_server(page, graph):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with graph.serving(port) as first:
        visit(page, first, graph, "Jo Berg")
        kept = page.url
    assert urlsplit(kept).path == "/"
    with graph.serving(port) as second:
        page.reload()
        expect(page.locator("main")).to_contain_text("Open the address that")
        page.goto(second)
        expect(page.locator("main")).to_contain_text("Acme")
        for link in (kept, f"{first}#{urlsplit(kept).fragment}"):
            page.goto("about:blank")
            page.goto(link)
            expect(heading(page)).to_have_text("Jo Berg")


def test_the_browser_is_started_without_the_secret_on_its_command_line(page, address, monkeypatch):
    started = []
    monkeypatch.setattr("webbrowser.open", started.append)
    with opened_in_browser(address):
        (link,) = started
        file = Path(url2pathname(urlsplit(link).path))
        assert urlsplit(address).path not in link
        assert not file.parent.stat().st_mode & 0o077
        page.goto(link, wait_until="commit")
        expect(page.locator("main")).to_contain_text("Acme")
    assert not file.exists()
