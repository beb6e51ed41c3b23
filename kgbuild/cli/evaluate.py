"""The command that scores extractors on public benchmarks."""

from pathlib import Path

import click

from kgbuild.cli import options
from kgbuild.cli.output import Output, show
from kgbuild.evaluate import BENCHMARKS
from kgbuild.pipeline import EXTRACTORS, Pipeline, Settings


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
def evaluate(
    names: tuple[str, ...],
    data: Path,
    extractors: tuple[str, ...],
    plot: Path | None,
    verify: bool,
    model: Path | None,
    output: Output,
) -> None:
    """Score extractors on open-IE benchmarks, beside published systems."""
    from kgbuild.evaluate import report

    pipelines = {name: Pipeline(Settings(name, model, verify=verify)) for name in extractors}
    results = [result for name in names for result in report.evaluate(name, data, pipelines)]
    show([result.row() for result in results], output)
    if plot:
        report.draw(results, plot)
