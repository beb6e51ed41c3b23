"""Make docs/explorer.png from the articles in examples/: python -m tools.screenshot"""

import shutil
import tempfile
from pathlib import Path

from kgbuild import Graph
from tools.browser import chromium

ROOT = Path(__file__).parent.parent
PERSON, EMPLOYER = "Ingrid Solvhammar", "Brinewell Energy"


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        graph = Graph(Path(scratch, "kgbuild.db"))
        graph.ingest(shutil.copytree(ROOT / "examples", Path(scratch, "examples")), workers=1)
        with graph.serving(port=0) as address, chromium() as browser:
            page = browser.new_page(
                viewport={"width": 1480, "height": 800}, device_scale_factor=1.5
            )
            page.goto(f"{address}#/entity/{graph.entity(PERSON).id}")
            page.get_by_label(f"{PERSON} works at {EMPLOYER}").locator(".label").click()
            page.wait_for_selector("mark")
            page.get_by_role("region", name="Colleagues").get_by_role("link").first.wait_for()
            page.mouse.move(0, 0)
            page.wait_for_selector(".snippet")
            page.screenshot(animations="disabled", path=ROOT / "docs/explorer.png")


if __name__ == "__main__":
    main()
