"""Pinning, growing and exporting the board."""

import csv
from pathlib import Path
from xml.etree import ElementTree

from playwright.sync_api import expect

from tests.backends.graphs import job, write
from tests.explorer.pages import boxes_apart, button, edge, evidence, heading, node, rows, visit

FORMULA = "=HYPERLINK(A1)</text><script>\x02&"


def saved(page, label, folder):
    with page.expect_download() as download:
        button(page, label).click()
    path = Path(folder, download.value.suggested_filename)
    download.value.save_as(path)
    return path


def test_a_board_grows_and_keeps_its_places(page, address, graph):
    page.goto(f"{address}#/board")
    expect(heading(page)).to_have_text("The board is empty")
    visit(page, address, graph, "Bo Falk")
    page.locator(".identity").get_by_label("Pin to the board").click()
    visit(page, address, graph, "Åsa Öberg")
    rows(page, "Facts").get_by_label("Pin to the board").click()
    page.get_by_role("link", name="Board3").click()
    expect(page.locator(".node text")).to_have_text(["Bo Falk", "Norrow", "Åsa Öberg"])

    place = node(page, "Åsa Öberg").locator("..").get_attribute("transform")
    page.get_by_label("Expand Norrow").click()
    page.get_by_label("Expand Jo Berg").click()
    expect(edge(page, "Jo Berg does NOT work at Halvex")).to_have_count(1)
    boxes_apart(page)
    page.reload()
    expect(node(page, "Åsa Öberg").locator("..")).to_have_attribute("transform", place)

    rows(page, "Entities").filter(has_text="Jo Berg").get_by_label("Pin to the board").click()
    expect(page.locator(".node")).to_have_count(3)
    graph.discard("Bo Falk")
    page.reload()
    expect(page.locator("main")).to_contain_text("no longer has 1 pinned item, such as Bo Falk")


def test_just_the_board_is_exported_and_its_text_stays_text(page, address, graph, tmp_path):
    visit(page, address, write(graph.path, more=[job("Jo Berg", FORMULA)]), "Jo Berg")
    for employer in ("HYPERLINK", "Norrow"):
        rows(page, "Facts").filter(has_text=employer).get_by_label("Pin to the board").click()
    page.get_by_role("link", name="Board3").click()
    page.get_by_label("Title").fill("Berg & <co>")
    place = node(page, "Norrow").locator("..").get_attribute("transform")

    with saved(page, "Table", tmp_path).open(encoding="utf-8-sig", newline="") as file:
        assert {row["object"] for row in csv.DictReader(file)} == {f"'{FORMULA}", "Norrow"}
    picture = ElementTree.parse(saved(page, "SVG", tmp_path)).getroot()
    texts = [each.text for each in picture.findall(".//{*}text")]
    assert {"Berg & <co>", "Jo Berg", "worked at", "Norrow"} <= {*texts}
    assert picture.find(".//{*}script") is None
    assert saved(page, "PNG", tmp_path).read_bytes().startswith(b"\x89PNG")

    sent = saved(page, "Page", tmp_path)
    assert "Umeå" not in sent.read_text(encoding="utf-8")
    page.goto(sent.as_uri())
    expect(heading(page)).to_have_text("Berg & <co>")
    expect(page.locator(".node")).to_have_count(3)
    expect(node(page, "Norrow").locator("..")).to_have_attribute("transform", place)
    edge(page, "Jo Berg worked at Norrow").locator(".label").click()
    expect(evidence(page).locator("mark.object")).to_have_text("Norrow")
    expect(page.get_by_label("Pin to the board")).to_have_count(0)
