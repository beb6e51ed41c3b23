"""The files that a page is made of."""

from importlib.resources import files
from pathlib import Path
from string import Template

_HERE = Path(__file__).parent

STATIC = _HERE / "static"
STYLES = ("base.css", "pages.css", "picture.css")
D3 = Path(str(files("xstatic.pkg.d3")), "data", "d3.js")
# D3's licence asks that its notice go with every copy, and the package that ships it has none.
D3_NOTICE = _HERE / "d3-notice.txt"

# What a page may do besides running its own scripts and styles, which is next to nothing.
POLICY = (
    "default-src 'none'; img-src data:; base-uri 'none'; form-action 'none';"
    " require-trusted-types-for 'script'"
)


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def page(head: str, scripts: str) -> str:
    return Template(read(_HERE / "page.html")).substitute(head=head, scripts=scripts)
