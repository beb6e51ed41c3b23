import base64
import os
from importlib.resources import files

import pytest

from kgbuild.types.graph import Status
from tests.backends.graphs import job, said, write
from tools.browser import chromium, find_chromium

# Text is set in a font that a test library brings, so that no size depends on the machine's.
# It is a wide one, which leaves a picture the least room.
_FONT = base64.b64encode((files("reportlab") / "fonts/Vera.ttf").read_bytes()).decode()
_USE_FONT = f"""{{
    document.fonts.add(new FontFace("Test", Uint8Array.from(atob("{_FONT}"), c => c.charCodeAt())));
    const sheet = new CSSStyleSheet();
    sheet.replaceSync("* {{ font-family: Test !important }}");
    document.adoptedStyleSheets = [sheet];
}}"""


@pytest.fixture
def graph(tmp_path):
    return write(
        tmp_path / "graph.db",
        jobs=[
            job("Jo Berg", role="engineer", start="2019"),
            job("Jo Berg", "Norrow", start="2008", end="2012", ended=True),
            job("Ann Ek"),
            job("Åsa Öberg", "Norrow", start="2010", end="2015", ended=True),
            job("Al Lind", confidence=0.2),
        ],
        talk=[
            job("Jo Berg", "Halvex", status=Status(negated=True)),
            said("Jo Berg", "FOUNDED", "Tamsk", status=Status(modality="reported")),
            said("Jo Berg", "LIVES_IN", ("Umeå", "Location"), confidence=0.6),
            job("Ann Ek", status=Status(negated=True)),
        ],
        apart=[job("Bo Falk", "Orvel")],
    )


@pytest.fixture
def address(graph):
    with graph.serving(port=0) as address:
        yield address


@pytest.fixture(params=["served", "exported"])
def show(request, tmp_path):
    """Gives the address at which a graph is shown."""

    def address_of(graph):
        if request.param == "exported":
            graph.export(tmp_path / "graph.html")
            return (tmp_path / "graph.html").as_uri()
        serving = graph.serving(port=0)
        request.addfinalizer(lambda: serving.__exit__(None, None, None))
        return serving.__enter__()

    return address_of


@pytest.fixture(scope="module")
def browser():
    if not find_chromium():
        (pytest.fail if os.getenv("CI") else pytest.skip)("needs `chromium` on the PATH")
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def tab(browser):
    """One for all the tests of a file, since a new one takes a process of its own."""
    with browser.new_context() as context:
        context.add_init_script(_USE_FONT)
        yield context.new_page()


@pytest.fixture
def page(tab):
    """A test fails if its page has a script error, breaks its policy or leaves this machine."""
    faults = []

    def on_request(request):
        if not request.url.startswith(("http://127.0.0.1:", "file:", "data:", "blob:")):
            faults.append(request.url)

    def on_console(message):
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            faults.append(message.text)

    def on_error(error):
        faults.append(error)

    listeners = {"pageerror": on_error, "request": on_request, "console": on_console}
    for event, listener in listeners.items():
        tab.on(event, listener)
    tab.set_viewport_size({"width": 1400, "height": 850})
    yield tab
    tab.goto("about:blank")
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert not faults
