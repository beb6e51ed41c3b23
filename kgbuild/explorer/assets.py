"""Put a page together: for the server, or as one file that holds its scripts, styles and data."""

import hashlib
import json
from base64 import b64encode
from pathlib import Path
from string import Template

import orjson

_HERE = Path(__file__).parent

STATIC = _HERE / "static"
_STYLES = ("base.css", "pages.css", "picture.css")

# What a page may do besides running its own scripts and styles, which is next to nothing.
POLICY = (
    "default-src 'none'; img-src data:; base-uri 'none'; form-action 'none';"
    " require-trusted-types-for 'script'"
)


def served() -> str:
    styles = (f'<link rel="stylesheet" href="/static/{name}">' for name in _STYLES)
    return _page("\n".join(styles), '<script type="module" src="/static/main.js"></script>')


def standalone(content: object) -> str:
    # Without "<", no document can end the element that holds it.
    data = orjson.dumps(content).decode().replace("<", "\\u003c")
    # No data can hold its own hash, and the same graph always gives the same file.
    nonce = hashlib.sha256(data.encode()).hexdigest()
    policy = f"{POLICY}; script-src 'nonce-{nonce}'; style-src 'nonce-{nonce}'"
    styles = "\n".join((STATIC / name).read_text("utf-8") for name in _STYLES)
    head = (
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n'
        f'<style nonce="{nonce}">\n{styles}</style>'
    )
    modules = {module.name: _data_url(module) for module in sorted(STATIC.glob("*.js"))}
    scripts = (
        f'<script type="application/json" id="data">{data}</script>',
        f'<script nonce="{nonce}" type="importmap">{json.dumps({"imports": modules})}</script>',
        f'<script nonce="{nonce}" type="module">import "main.js";</script>',
    )
    return _page(head, "\n".join(scripts))


def _data_url(module: Path) -> str:
    """Nothing is relative to a data: URL, so the scripts import each other by bare name."""
    source = module.read_text("utf-8").replace(' from "./', ' from "')
    return "data:text/javascript;base64," + b64encode(source.encode()).decode()


def _page(head: str, scripts: str) -> str:
    return Template((_HERE / "page.html").read_text("utf-8")).substitute(head=head, scripts=scripts)
