"""Commands that show one stage's work on some files, and store nothing."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

import kgbuild
from kgbuild.cli import options
from kgbuild.cli.ingest import say_passed_over
from kgbuild.cli.output import Output, say, show, to_json
from kgbuild.errors import KgbuildError
from kgbuild.pipeline import Settings
from kgbuild.query.records import record


@contextmanager
def reporting() -> Iterator["kgbuild.Listener"]:
    """Report each bad file and go on with the rest, and then make the command fail."""
    skipped = []

    def skip(name: str, error: KgbuildError) -> None:
        skipped.append(name)
        say(f"Skipped: {name} {error}")

    yield kgbuild.Listener(say_passed_over, lambda name, why: say(f"Note: {name} {why}"), skip)
    click.get_current_context().exit(bool(skipped))


@click.command()
@options.paths
@click.option("--lines", is_flag=True, help="Take each line alone, as one sentence.")
@click.option("--triples", is_flag=True, help="Print compact triples in place of n-ary tuples.")
@click.option("--format", "form", type=click.Choice(["table", "jsonl"]), default="table")
@options.output
@options.reading
@options.settings
def extract(paths: tuple[Path, ...], form: str, output: Output, **choices: Any) -> None:
    """Print the tuples in some files, in their own words."""
    with reporting() as listener:
        found = kgbuild.Graph().extract(paths, listener=listener, **choices)
        if form == "jsonl":
            for extraction in found:
                print(to_json(record(extraction)))
        else:
            show(found, output, if_empty="No tuples.")


@click.command()
@options.paths
@click.option(
    "--format",
    "form",
    type=click.Choice(["conllu", "jsonl"]),
    default="conllu",
    show_default=True,
    help="conllu gives trees and names; jsonl gives coreference chains.",
)
@click.option("--pretokenized", is_flag=True, help="A sentence a line, with words split at spaces.")
@options.reading
@options.annotator
@options.model
def annotate(
    paths: tuple[Path, ...], form: str, annotator: str, model: Path | None, **choices: Any
) -> None:
    """Print the parse of some files."""
    settings = Settings(model=model, annotator=annotator)
    with reporting() as listener:
        for parse in kgbuild.Graph().annotate(paths, settings, listener=listener, **choices):
            if form == "conllu":
                print(parse.conllu(), end="")
            else:
                about = {"document": parse.document, "language": parse.annotation.language}
                print(to_json(about | {"chains": parse.chains()}))
