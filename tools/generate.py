"""Rewrite what is derived from the code and the schema. A test fails when a file is stale."""

import inspect
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import click

from kgbuild.cli import main
from kgbuild.schema import load_schema
from tools.ontology import property_definition, property_shape

ROOT = Path(__file__).parent.parent
_MARK = "The rest is written by `make generate`"
_GROUPS = {
    "OUTPUT": ["--json", "--csv"],
    "READING": ["--lang", "--text-column", "--input-format", "--encoding"],
    "MODELS": ["--annotator", "--extractor", "--verify", "--model"],
    "WORKERS": ["--workers", "--scheduler", "--allow-unencrypted"],
}


def generated() -> dict[Path, str]:
    """Each file's text: what it has up to the line with the mark, and then the derived part."""
    relations = load_schema().relations.values()
    root = click.Context(main, info_name="kgbuild", **main.context_settings)
    tails = {
        ROOT / "schemas/ontology.ttl": map(property_definition, relations),
        ROOT / "schemas/shapes.ttl": map(property_shape, relations),
        ROOT / "docs/commands.md": _reference([*_commands(root)]),
    }
    return {path: _head(path) + "".join(tail) for path, tail in tails.items()}


def _head(path: Path) -> str:
    text = path.read_text(encoding="utf-8")
    return text[: text.index("\n", text.index(_MARK)) + 1]


def _commands(parent: click.Context) -> Iterator[click.Context]:
    for name, command in getattr(parent.command, "commands", {}).items():
        context = click.Context(command, parent, name, **command.context_settings)
        yield context
        yield from _commands(context)


def _reference(commands: list[click.Context]) -> Iterator[str]:
    """An option that several commands share is described once, at the top."""
    counts = Counter(option for command in commands for option in _options(command))
    meanings = Counter(flag for (flag, _), count in counts.items() if count > 1)
    shared = [each for each, count in counts.items() if count > 1 and meanings[each[0]] == 1]
    yield "\n## Shared options\n" + _list(sorted(shared))
    yield "\nThese names stand for groups of them:\n"
    yield _list([(name, f"is `{' '.join(flags)}`.") for name, flags in _GROUPS.items()])
    for context in commands:
        options = _options(context)
        arguments = [
            piece for each in context.command.params for piece in each.get_usage_pieces(context)
        ]
        flags = _grouped([each[0].split()[0] for each in options if each in shared])
        yield f"\n## {context.command_path.removeprefix('kgbuild ')}\n\n"
        yield f"`{' '.join([context.command_path, *arguments, *flags])}`\n\n"
        description = inspect.cleandoc(context.command.help or "")
        yield re.sub(r"(?s)\x08\n(.*?)(?=\n\n|\Z)", r"```\n\1\n```", description) + "\n"
        yield _list([each for each in options if each not in shared])


def _grouped(flags: list[str]) -> list[str]:
    """The flags in brackets, with its name in place of each whole group."""
    names = {flag: name for name, own in _GROUPS.items() if {*own} <= {*flags} for flag in own}
    return [f"[{each}]" for each in dict.fromkeys(names.get(flag, flag) for flag in flags)]


def _options(context: click.Context) -> list[tuple[str, str]]:
    options = (each for each in context.command.params if isinstance(each, click.Option))
    records = filter(None, (option.get_help_record(context) for option in options))
    return [(flag.replace(" RANGE", ""), " ".join(text.split())) for flag, text in records]


def _list(options: list[tuple[str, str]]) -> str:
    items = (f"- `{flag}` {text}".rstrip() + "\n" for flag, text in options)
    return "\n" * bool(options) + "".join(items)


if __name__ == "__main__":
    for path, text in generated().items():
        path.write_text(text, encoding="utf-8")
