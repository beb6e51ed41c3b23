"""Write the explorer as one page that holds its own scripts, styles and data."""

import base64
import hashlib
import json
from pathlib import Path

import orjson

from kgbuild.explorer import assets
from kgbuild.explorer.excerpt import excerpt
from kgbuild.store import Store
from kgbuild.types.export import ExportOptions


def write_page(store: Store, path: Path, options: ExportOptions) -> None:
    # Without "<", no document can end the element that holds it.
    data = orjson.dumps(excerpt(store, options)).decode().replace("<", "\\u003c")
    # No data can hold its own hash, and the same graph always gives the same file.
    nonce = hashlib.sha256(data.encode()).hexdigest()
    allowed = f"'nonce-{nonce}'"
    policy = f"{assets.POLICY}; script-src {allowed}; style-src {allowed}"
    styles = "\n".join(assets.read(assets.STATIC / name) for name in assets.STYLES)
    head = (
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n'
        f'<style nonce="{nonce}">\n{styles}</style>'
    )
    scripts = (
        f'<script type="application/json" id="data">{data}</script>',
        f'<script nonce="{nonce}" type="importmap">{json.dumps({"imports": _modules()})}</script>',
        f'<script nonce="{nonce}" type="module">import "main.js";</script>',
    )
    path.write_text(assets.page(head, "\n".join(scripts)), encoding="utf-8")


def _modules() -> dict[str, str]:
    """Give each script as a data: URL. Nothing is relative to one, so they import by bare name."""
    urls = {}
    for module in sorted(assets.STATIC.glob("*.js")):
        source = assets.read(module).replace(' from "./', ' from "')
        urls[module.name] = (
            "data:text/javascript;base64," + base64.b64encode(source.encode()).decode()
        )
    return urls
