"""What only the served pages do: whole documents, corrections, and a graph that changes."""

import socket
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest
from playwright.sync_api import expect

from kgbuild.corrections.apply import CorrectingWriter
from kgbuild.explorer.server import opened_in_browser
from tests.backends.graphs import job, write
from tests.explorer.pages import button, edge, evidence, heading, node, rows, visit


@pytest.fixture
def address(graph):
    with graph.serving(port=0) as address:
        yield address


def kinds(graph):
    return [correction.kind for correction in graph.corrections()]


def test_a_pronoun_is_shown_in_its_document(page, address, graph):
    filler = "The 😀 weather was fine. " * 40
    text = f"{filler}\n\nMaja Holm is an engineer. She works at Brinewell Energy.\n\n{filler}End."
    graph.ingest_text(text, "story", title="A story", language="en")
    visit(page, address, graph, "Maja Holm")
    edge(page, "Maja Holm works at Brinewell Energy").locator(".label").click()
    expect(evidence(page).locator("mark")).to_have_text(["She", "works", "Brinewell Energy"])
    expect(evidence(page)).to_contain_text("“She” was read as Maja Holm.")
    button(page, "Show in the document").click()
    expect(evidence(page).locator("blockquote")).to_have_text(text)
    expect(evidence(page).locator("mark.object")).to_be_in_viewport()
    rows(page, "Documents").get_by_role("link").click()
    expect(evidence(page).locator("mark")).to_have_text(["Maja Holm", "She"])


def test_confirm_reject_and_undo(page, address, graph):
    visit(page, address, graph, "Jo Berg")
    edge(page, "Jo Berg lives in Umeå").locator(".label").click()
    button(page, "Confirm").click()
    expect(button(page, "Undo confirmation")).to_be_visible()
    assert [fact.confidence for fact in graph.facts(relation="LIVES_IN")] == [1]
    button(page, "Reject").click()
    expect(page.get_by_text("Saved: reject", exact=False)).to_be_visible()
    expect(node(page, "Acme")).to_be_visible()
    expect(node(page, "Umeå")).to_have_count(0)
    assert not [*graph.facts(relation="LIVES_IN")]
    button(page, "Undo").click()
    expect(node(page, "Umeå")).to_be_visible()
    page.get_by_role("link", name="Corrections").click()
    button(page, "Undo").click()
    expect(page.get_by_text("None yet")).to_be_visible()
    assert kinds(graph) == []


def test_rename_merge_and_split(page, address, graph):
    dialog = page.get_by_role("dialog")
    visit(page, address, graph, "Jo Berg")
    button(page, "Rename…").click()
    page.keyboard.type("Johanna Berg\n")
    expect(heading(page)).to_have_text("Johanna Berg")
    expect(page.locator(".alias")).to_have_text(["Jo Berg"])

    button(page, "Merge…").click()
    button(dialog, "Merge").click()
    expect(dialog.get_by_role("alert")).to_contain_text("Choose the other")
    dialog.get_by_role("combobox").fill("johanna")
    expect(dialog.get_by_text("No name matches")).to_be_visible()
    dialog.get_by_role("combobox").fill("falk")
    dialog.get_by_role("option", name="Bo Falk").click()
    button(dialog, "Merge").click()
    expect(node(page, "Orvel")).to_be_visible()

    button(page, "Split…").click()
    dialog.get_by_label("talk.txt").check()
    button(dialog, "Split").click()
    expect(rows(page, "Documents")).to_have_text(["apart.txt", "jobs.txt"])
    assert kinds(graph) == ["rename", "merge", "split"]


def test_the_confidence_filter_applies_to_each_job_as_in_the_terminal(page, address, graph):
    write(graph.path, more=[job(name, "Vell", confidence=0.6) for name in ("Eva Sand", "Ida Moe")])
    visit(page, address, graph, "Eva Sand")
    expect(rows(page, "Colleagues")).to_contain_text(["Ida Moe"])
    visit(page, address, graph, "Ann Ek", "confidence=0.1")
    names = [row.colleague for row in graph.colleagues("Ann Ek", min_confidence=0.1)]
    expect(rows(page, "Colleagues").locator(".entity")).to_have_text(names)


def test_review_leads_to_both_sentences_and_shrinks(page, address):
    page.goto(f"{address}#/review")
    page.get_by_role("link", name="Compare the sentences").click()
    expect(evidence(page).locator(".source")).to_have_text(["jobs.txt", "talk.txt"])
    button(page, "Reject").last.click()
    expect(page.get_by_text("Nothing is in doubt")).to_be_visible()


def test_a_false_alarm_is_dismissed(page, address, graph):
    page.goto(f"{address}#/review")
    button(page, "Dismiss").click()
    expect(page.get_by_text("Nothing is in doubt")).to_be_visible()
    assert kinds(graph) == ["dismiss"]


def test_during_and_after_an_ingest(page, address, graph):
    with CorrectingWriter(graph.path):
        visit(page, address, graph, "Acme")
        edge(page, "Jo Berg works at Acme").locator(".label").click()
        button(page, "Reject").click()
        expect(page.get_by_text("Nothing was changed: another process is writing")).to_be_visible()
    write(graph.path, later=[job("Eva Sand")])
    button(page, "Refresh").click()
    expect(node(page, "Eva Sand")).to_be_visible()
    assert kinds(graph) == []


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
