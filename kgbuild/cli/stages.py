"""Commands that show or score one stage's work on some files, and store nothing."""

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
from kgbuild.evaluate import BENCHMARKS
from kgbuild.pipeline import EXTRACTORS, Pipeline, Settings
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


@click.command()
@click.argument(
    "names", nargs=-1, required=True, type=click.Choice(list(BENCHMARKS)), metavar="BENCHMARK..."
)
@click.option(
    "--data",
    required=True,
    type=options.FOLDER,
    help=f"The folder of benchmark files: {', '.join(BENCHMARKS)}.",
)
@click.option(
    "--extractor",
    "extractors",
    type=click.Choice(EXTRACTORS),
    multiple=True,
    default=[Settings().extractor],
    show_default=True,
    help="What to score. Repeat it to compare several.",
)
@click.option(
    "--plot",
    type=options.FILE,
    help="Draw the precision-recall curves in this file (.svg, .png or .pdf).",
)
@options.verify
@options.model
@options.output
def evaluate(names: list[str], data: Path, plot: Path | None, output: Output, **how: Any) -> None:
    """Score extractors on open-IE benchmarks, beside published systems."""
    from kgbuild.evaluate import report

    extractors = how.pop("extractors")
    pipelines = {name: Pipeline(Settings(name, **how)) for name in extractors}
    results = [result for name in names for result in report.evaluate(name, data, pipelines)]
    show([result.row() for result in results], output)
    if plot:
        report.draw(results, plot)
