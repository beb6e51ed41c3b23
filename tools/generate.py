"""Rewrite what is derived from the code and the schema. A test fails when a file is stale."""

from collections.abc import Iterator
from pathlib import Path

import click

from kgbuild.cli import main
from kgbuild.schema import load_schema
from tools.ontology import property_definition, property_shape

ROOT = Path(__file__).parent.parent
_MARK = "The rest is written by `make generate`"


def generated() -> dict[Path, str]:
    """Each file's text: what it has up to the line with the mark, and then the derived part."""
    relations = load_schema().relations.values()
    root = click.Context(main, info_name="kgbuild", terminal_width=96, **main.context_settings)
    tails = {
        ROOT / "schemas/ontology.ttl": map(property_definition, relations),
        ROOT / "schemas/shapes.ttl": map(property_shape, relations),
        ROOT / "docs/commands.md": _command_help(root),
    }
    return {path: _head(path) + "".join(tail) for path, tail in tails.items()}


def _head(path: Path) -> str:
    text = path.read_text(encoding="utf-8")
    return text[: text.index("\n", text.index(_MARK)) + 1]


def _command_help(parent: click.Context) -> Iterator[str]:
    for name, command in getattr(parent.command, "commands", {}).items():
        context = click.Context(command, parent, name)
        title = context.command_path.removeprefix("kgbuild ")
        yield f"\n## {title}\n\n```\n{context.get_help()}\n```\n"
        yield from _command_help(context)


if __name__ == "__main__":
    for path, text in generated().items():
        path.write_text(text, encoding="utf-8")
