"""What the served pages and the exported one both do, in a real browser."""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from benchmarks.generated import name_of, write_graph
from kgbuild import Graph
from kgbuild.types.graph import Status
from tests import findings
from tests.backends.graphs import job, office, said, write
from tests.explorer.pages import (
    STAFF,
    article,
    boxes_apart,
    button,
    edge,
    evidence,
    heading,
    node,
    rows,
    visit,
)

SERVED = pytest.mark.parametrize("show", ["served"], indirect=True)  # drawing is the same in both


def test_from_a_search_to_the_sentence_and_back_by_keyboard(page, show, graph):
    page.goto(show(graph))
    expect(rows(page, "People").first).to_contain_text("Ann Ek")
    page.keyboard.press("/")
    page.keyboard.type("nobody")
    expect(page.get_by_role("listbox")).to_contain_text("No name matches")
    page.get_by_role("combobox").fill("asa ob")
    page.keyboard.press("Enter")
    expect(heading(page)).to_have_text("Åsa Öberg")

    job_edge = edge(page, "Åsa Öberg worked at Norrow")
    job_edge.press("Enter")
    expect(evidence(page)).to_be_focused()
    expect(evidence(page).locator("mark.subject")).to_have_text("Åsa Öberg")
    expect(evidence(page).locator("mark.object")).to_have_text("Norrow")
    expect(evidence(page)).to_contain_text("jobs.txt")
    page.keyboard.press("Escape")
    expect(evidence(page)).to_be_hidden()
    expect(job_edge).to_be_focused()

    job_edge.press("Enter")
    page.reload()
    expect(evidence(page).locator("mark.object")).to_have_text("Norrow")
    expect(job_edge).to_have_class(re.compile("selected"))
    page.go_back()  # evidence is no step of its own
    expect(rows(page, "People").first).to_contain_text("Ann Ek")


def test_a_person_has_a_career_and_colleagues_with_both_proofs(page, show, graph):
    visit(page, show(graph), graph, "Jo Berg")
    expect(rows(page, "Career")).to_contain_text(["2008 – 2012", "engineer"])
    earlier, later = (bar.bounding_box() for bar in page.locator(".bar").all())
    assert earlier["x"] + earlier["width"] < later["x"]
    expect(rows(page, "Colleagues")).to_contain_text(["Ann Ek", "Åsa Öberg"])
    rows(page, "Colleagues").first.get_by_label("Show the sentences").click()
    expect(evidence(page).locator("mark.subject")).to_have_text(["Ann Ek", "Jo Berg"])
    expect(evidence(page)).to_contain_text("Another sentence denies or doubts this")


def test_claims_never_look_like_facts(page, show, graph):
    visit(page, show(graph), graph, "Jo Berg")
    expect(rows(page, "Denied or unconfirmed")).to_have_count(2)
    for title in ("Facts", "Career"):
        assert not re.search("Halvex|Tamsk", " ".join(rows(page, title).all_inner_texts()))
    described = ("works at Acme", "does NOT work at Halvex", "reportedly founded Tamsk")
    lines = (edge(page, f"Jo Berg {words}").locator(".line") for words in described)
    dashes = [line.evaluate("line => getComputedStyle(line).strokeDasharray") for line in lines]
    assert dashes[0] == "none" and len(set(dashes)) == 3
    # A fact and its denial are two edges.
    expect(edge(page, "Ann Ek works at Acme")).to_have_count(1)
    edge(page, "Ann Ek does NOT work at Acme").locator(".label").click()
    expect(evidence(page)).to_contain_text("The text says that this is not so")


def test_filters_apply_to_lists_and_picture_and_stay_in_the_address(page, show, graph):
    address = show(graph)
    visit(page, address, graph, "Jo Berg")
    page.get_by_label("Asserted only").check()
    expect(node(page, "Halvex")).to_have_count(0)
    page.get_by_role("slider").fill("0.7")
    expect(rows(page, "Facts")).to_contain_text(["Acme", "Norrow"])
    expect(node(page, "Umeå")).to_have_count(0)
    for year, employer in (("2012", "Norrow"), ("2024", "Acme")):
        page.get_by_label("Year").fill(year)
        expect(rows(page, "Facts")).to_have_text([re.compile(employer)])
    page.get_by_label("Year").fill("2015")
    page.reload()
    expect(page.get_by_text("No fact passes these filters")).to_be_visible()
    page.get_by_role("link", name="Show all 5").click()
    page.get_by_label("Relation").select_option("LIVES_IN")
    expect(page.locator(".node text")).to_have_text(["Jo Berg", "Umeå"])

    page.get_by_label("Relation").select_option("")
    page.get_by_label("Type").select_option("Location")
    expect(page.locator(".node text")).to_have_text(["Jo Berg", "Umeå"])

    visit(page, address, graph, "Acme")
    expect(rows(page, "People")).to_have_count(2)
    page.get_by_role("slider").fill("0")
    expect(rows(page, "People")).to_have_count(3)


@SERVED
def test_nothing_is_covered_in_a_tangle_of_facts_and_denials(page, show, tmp_path):
    write_graph(tmp_path / "tangle.db", entities=30, statements=120)
    graph = Graph(tmp_path / "tangle.db")
    address = show(graph)
    for name in (name_of("Person", number) for number in range(5)):
        visit(page, address, graph, name)
        expect(page.locator(".focus text")).to_have_text(name)
        assert len(boxes_apart(page)) > 4


@pytest.mark.parametrize(("width", "staff"), [(1400, 300), (1400, 8), (390, 300)])
@SERVED
def test_a_picture_stays_readable(page, show, tmp_path, width, staff):
    facts = [job(name, ended=True) for name in STAFF[:staff]]
    facts += [said(name, "meet", "Acme") for name in STAFF[staff : staff + staff // 10]]
    founder = said("Jo Berg", "FOUNDED", "Acme", confidence=0.5)
    graph = write(tmp_path / "hub.db", a=[*facts, founder])
    page.set_viewport_size({"width": width, "height": 850})
    visit(page, show(graph), graph, "Acme")
    expect(node(page, "Jo Berg")).to_be_visible()  # a rare relation is not crowded out
    boxes = boxes_apart(page)
    assert all(box["height"] > 14 and box["left"] >= 0 and box["right"] <= width for box in boxes)
    assert page.evaluate("document.documentElement.scrollWidth") == width
    if staff > 100:
        drawn = page.locator(".edge", has_text="worked at").count()
        node(page, f"{staff - drawn} more facts").click()
        expect(page.get_by_label("Relation")).to_have_value("WORKS_AT")
        expect(node(page, "Jo Berg")).to_have_count(0)
        first = page.locator(".node.Person text").first.text_content()
        left = int(node(page, "more facts").locator("text").text_content().split()[0])
        node(page, "more facts").click()
        expect(node(page, first)).to_have_count(0)
        expect(node(page, f"{2 * left - staff} more facts")).to_be_visible()  # it counts down


def test_a_node_is_dragged_or_followed(page, address, graph):
    visit(page, address, graph, "Jo Berg")
    acme = node(page, "Acme")
    acme.hover()
    before = acme.bounding_box()
    page.mouse.down()
    page.mouse.move(before["x"] + before["width"] / 2 + 40, before["y"], steps=3)
    page.mouse.up()
    assert acme.bounding_box()["x"] == pytest.approx(before["x"] + 40, abs=3)
    expect(heading(page)).to_have_text("Jo Berg")
    button(page, "Zoom out").click()
    assert acme.bounding_box()["width"] < before["width"]
    acme.click()
    expect(heading(page)).to_have_text("Acme")


def test_the_picture_is_panned_and_zoomed_around_the_pointer(page, address, graph):
    visit(page, address, graph, "Jo Berg")
    focus, frame = page.locator(".focus rect"), page.locator(".frame").bounding_box()
    before = focus.bounding_box()
    page.mouse.move(frame["x"] + 3, frame["y"] + 3)
    page.mouse.down()
    page.mouse.move(frame["x"] + 33, frame["y"] + 23, steps=3)
    page.mouse.up()
    panned = focus.bounding_box()
    assert (panned["x"], panned["y"]) == pytest.approx((before["x"] + 30, before["y"] + 20), abs=1)
    page.mouse.move(panned["x"], panned["y"])
    page.mouse.wheel(0, -500)
    page.wait_for_timeout(300)
    zoomed = focus.bounding_box()
    assert zoomed["width"] == pytest.approx(2 * panned["width"], abs=3)
    assert zoomed["x"] == pytest.approx(panned["x"], abs=2)
    button(page, "Fit the picture").click()
    assert focus.bounding_box() == pytest.approx(before, abs=1)


def test_two_fingers_zoom(page, address, graph):
    visit(page, address, graph, "Jo Berg")
    focus = page.locator(".focus rect")
    before = focus.bounding_box()
    send = page.context.new_cdp_session(page).send
    for kind, gap in (("touchStart", 50), ("touchMove", 75), ("touchMove", 100)):
        fingers = [{"x": before["x"] + side * gap, "y": before["y"] - 30} for side in (-1, 1)]
        send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.wait_for_timeout(300)
    assert focus.bounding_box()["width"] == pytest.approx(2 * before["width"], abs=3)


def test_text_stays_text(page, show, tmp_path):
    firm = "</script><!--<img src=x onerror=alert(1)> $scripts &amp; 😀"
    graph = write(tmp_path / "odd.db", **{"<b>": [job("Jo Berg", firm, role="<i>boss</i>")]})
    visit(page, show(graph), graph, "Jo Berg")
    page.locator(".edge .label").click()
    expect(evidence(page).locator("mark.object")).to_have_text(firm)
    expect(evidence(page)).to_contain_text("<b>.txt")
    expect(rows(page, "Career")).to_contain_text(["<i>boss</i>"])
    expect(page.locator("img, i, b")).to_have_count(0)


def test_a_link_whose_id_has_gone_offers_the_name(page, show, graph):
    page.goto(f"{show(graph)}#/entity/0123?name=Jo+Berg&fact=0123")
    expect(heading(page)).to_have_text("Jo Berg is not at this address")
    expect(evidence(page)).to_contain_text("no longer here")
    page.get_by_role("link", name="Jo Berg").first.click()
    expect(heading(page)).to_have_text("Jo Berg")


def test_an_empty_graph_says_what_to_do(page, show, tmp_path):
    write(tmp_path / "empty.db")
    page.goto(show(Graph(tmp_path / "empty.db")))
    expect(heading(page)).to_have_text("This graph is empty")


def test_offices_and_sums_are_shown(page, show, graph):
    deal = said("Al Ros", "FUNDED", "Acme", amount="40000000", currency="SEK", share="30")
    posts = [office("Al Ros", "prime minister", start="2020"), office("Eva Dal", "home secretary")]
    suit = said("Al Ros", "SUED", "Tamsk", about="a patent")
    article(graph, "New cabinet", "2021-05-03", *posts, deal, suit)
    visit(page, show(graph), graph, "Al Ros")
    expect(rows(page, "Career")).to_contain_text(["prime ministerfrom 2020, as of May 2021"])
    expect(rows(page, "Facts").filter(has_text="is prime minister of Canada")).to_be_visible()
    expect(page.locator("main")).to_contain_text("about “a patent”")
    expect(rows(page, "Colleagues")).to_contain_text(["home secretary · Canada"])
    expect(page.locator("main")).to_contain_text("40,000,000 SEK · 30%")


OWN_TYPES = {"Veltrazine": "Drug", "Halvex Cure": "Therapy"}
WORDED = [  # the relation, the words of the text, what else the fact has, and how it reads
    ("speak to", "spoke", {}, "spoke to"),
    ("tell", "was told", {}, "told"),
    ("serve", "is serving", {}, "serves"),
    ("be critic of", "is", {}, "is critic of"),
    ("withdraw from", "has withdrawn", {}, "withdrew from"),
    ("ban", "banning", {}, "banned"),
    ("offer", "offered", {}, "offered"),
    ("deny", "denied", {}, "denied"),
    ("visit", "would visit", {"future": True}, "will visit"),
    ("meet", "had not met", {"status": Status(negated=True)}, "did not meet"),
    ("buy", "plans to buy", {"status": Status(modality="intended")}, "planned to buy"),
    ("sell", "might sell", {"status": Status(modality="possible")}, "possibly might sell"),
    ("MEMBER_OF", "left", {"ended": True}, "was a member of"),
]


def test_relations_read_as_language(page, show, tmp_path):
    def worded(name, language, cases):
        stated = (findings.say("P Jo Berg", r, "O Acme", **more) for r, _, more, _ in cases)
        found = findings.doc(name, *stated, language=language)
        pairs = zip(found.statements, cases, strict=True)
        told = (replace(s, evidence=replace(s.evidence, predicate=c[1])) for s, c in pairs)
        return replace(found, statements=tuple(told))

    swedish = [("tala med", "talade", {}, "talade med"), ("köpa", "köptes", {}, "köpa")]
    graph = Graph(tmp_path / "worded.db")
    findings.write(graph.path, worded("a", "en", WORDED), worded("b", "sv", swedish))
    address = show(graph)
    visit(page, address, graph, "Jo Berg")
    verbs = page.locator(".details .verb")
    expect(verbs).to_have_count(len(WORDED + swedish))
    assert {*verbs.all_text_contents()} == {case[3] for case in WORDED + swedish}
    page.locator(".proof").first.click()
    expect(evidence(page)).to_contain_text("1 sentence")
    assert ("rules" in page.content()) == address.startswith("http")  # the extractor's name


def test_documents_go_by_headline_date_and_sentence(page, show, graph):
    article(graph, "Sand joins Vell", "2019-03-05", job("Eva Sand", "Vell"))
    article(graph, "Sand moves", "2021-06-01", said("Eva Sand", "LIVES_IN", ("Lund", "Location")))
    page.goto(show(graph))
    page.get_by_role("combobox").fill("sand")
    option = page.get_by_role("option").first
    expect(option).to_contain_text("Sand joins Vell · 5 Mar 2019Eva Sand works_at Vell")
    option.click()
    told = ["Sand moves 1 Jun 2021Eva Sand lives_in", "Sand joins Vell 5 Mar 2019Eva Sand works_at"]
    expect(rows(page, "Documents")).to_contain_text(told)
    expect(page.locator("main")).not_to_contain_text("feed.jsonl")

    page.get_by_role("link", name="timeline").click()
    dates = [each.date for each in graph.timeline("Eva Sand")]
    assert dates == ["2019-03-05", "2021-06-01"]
    expect(rows(page, "Timeline")).to_contain_text(["5 Mar 2019reported works at Vell", "Lund"])


def test_words_filter_facts_and_find_sentences(page, show, graph):
    visit(page, show(graph), graph, "Jo Berg")
    page.get_by_label("Filter by words").fill("engin acme")
    expect(page.locator(".tally")).to_contain_text("1 fact.")
    expect(rows(page, "Facts")).to_contain_text(["works at Acme"])
    page.get_by_label("Filter by words").fill("norrow")
    expect(rows(page, "Facts")).to_contain_text(["worked at Norrow"])
    page.get_by_role("link", name="Search the sentences").click()
    expect(page.locator("main blockquote")).to_contain_text(["Jo Berg works_at Norrow"])

    page.get_by_role("combobox").fill("norrow annual")
    page.get_by_role("option", name="Find sentences").click()
    expect(page.locator("main blockquote")).to_have_count(2)
    page.locator("li li", has_text="Åsa Öberg worked at Norrow").locator(".proof").click()
    expect(evidence(page).locator("mark.subject")).to_have_text("Åsa Öberg")


def test_a_users_type_has_a_colour_and_a_filter(page, show, graph):
    pills = [said("Jo Berg", "take", (name, kind)) for name, kind in OWN_TYPES.items()]
    page.goto(show(write(graph.path, more=pills)))
    expect(rows(page, "Drug")).to_contain_text(["Veltrazine"])
    rows(page, "People").get_by_text("Jo Berg").click()
    shapes = (node(page, name).locator("rect") for name in (*OWN_TYPES, "Acme", "Umeå"))
    colours = {each.evaluate("rect => getComputedStyle(rect).stroke") for each in shapes}
    assert len(colours - {"none"}) == 4
    page.get_by_label("Type").select_option("Drug")
    expect(page.locator(".node text")).to_have_text(["Jo Berg", "Veltrazine"])
