"""The files that a page is made of."""

from pathlib import Path
from string import Template

_HERE = Path(__file__).parent

STATIC = _HERE / "static"
STYLES = ("base.css", "pages.css", "picture.css")

# What a page may do besides running its own scripts and styles, which is next to nothing.
POLICY = (
    "default-src 'none'; img-src data:; base-uri 'none'; form-action 'none';"
    " require-trusted-types-for 'script'"
)


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def page(head: str, scripts: str) -> str:
    return Template(read(_HERE / "page.html")).substitute(head=head, scripts=scripts)
