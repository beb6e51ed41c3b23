"""Commands that show one stage's work on some files, and store nothing."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from kgbuild.cli import options
from kgbuild.cli.ingest import say_passed_over
from kgbuild.cli.output import Output, say, show, to_json
from kgbuild.errors import KgbuildError
from kgbuild.pipeline import Settings
from kgbuild.types.document import Document


class _Reporter:
    """A bad file is reported and the rest are still read, but the command then fails."""

    def __init__(self) -> None:
        from kgbuild.api.stages import Listener

        self.listener = Listener(say_passed_over, _note, self._skip)
        self.failed = False

    def exit(self) -> None:
        click.get_current_context().exit(self.failed)

    def _skip(self, name: str, error: KgbuildError) -> None:
        self.failed = True
        say(f"Skipped: {name} {error}")


class Documents(_Reporter):
    """The documents under some paths."""

    def __init__(self, paths: tuple[Path, ...], language: str | None) -> None:
        super().__init__()
        self._paths, self._language = paths, language

    def __iter__(self) -> Iterator[Document]:
        from kgbuild.api.stages import documents_in

        return documents_in(self._paths, self._language, None, None, None, self.listener)


def _note(name: str, reason: str) -> None:
    say(f"Note: {name} {reason}")


@click.command()
@options.paths
@click.option("--lines", is_flag=True, help="Take each line alone, as one sentence.")
@click.option("--triples", is_flag=True, help="Print compact triples in place of n-ary tuples.")
@click.option("--format", "form", type=click.Choice(["table", "jsonl"]), default="table")
@options.output
@options.language
@options.text_column
@options.input_format
@options.encoding
@options.settings
def extract(
    paths: tuple[Path, ...], form: str, output: Output, input_format: str | None, **choices: Any
) -> None:
    """Print the tuples in some files, in their own words."""
    from kgbuild.api import Graph
    from kgbuild.query.records import record

    reporter = _Reporter()
    found = Graph().extract(paths, format=input_format, listener=reporter.listener, **choices)
    if form == "jsonl":
        for extraction in found:
            print(to_json(record(extraction)))
    else:
        show(found, output, if_empty="No tuples.")
    reporter.exit()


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
@options.language
@options.text_column
@options.input_format
@options.encoding
@options.annotator
@options.model
def annotate(
    paths: tuple[Path, ...],
    form: str,
    input_format: str | None,
    annotator: str,
    model: Path | None,
    **choices: Any,
) -> None:
    """Print the parse of some files."""
    from kgbuild.api import Graph

    choices |= {"settings": Settings(model=model, annotator=annotator), "format": input_format}
    reporter = _Reporter()
    for parse in Graph().annotate(paths, listener=reporter.listener, **choices):
        if form == "conllu":
            print(parse.conllu(), end="")
        else:
            about = {"document": parse.document, "language": parse.annotation.language}
            print(to_json(about | {"chains": parse.chains()}))
    reporter.exit()
