"""The command that trains the name head and the relation head."""

from pathlib import Path
from typing import Any

import click

from kgbuild.cli import options
from kgbuild.cli.output import say
from kgbuild.errors import KgbuildError
from kgbuild.train.relations import HeadRecipe

_COUNT = click.IntRange(min=1)


@click.command(context_settings={"show_default": True})
@click.option(
    "--data",
    type=click.Path(path_type=Path, exists=True, file_okay=False),
    help="The folder of public corpora that the labels point into.",
)
@options.model_out
@click.option(
    "--labels",
    multiple=True,
    type=click.Path(path_type=Path, exists=True),
    help="A file or folder of further labels. Without --data, only these are used.",
)
@options.model
@click.option("--seed", type=click.IntRange(min=0), default=HeadRecipe.seed, help="For all chance.")
@click.option("--epochs", type=_COUNT, default=HeadRecipe.epochs, help="Of the relation head.")
@click.option(
    "--members", type=_COUNT, default=HeadRecipe.members, help="Networks that it averages."
)
def relations(
    data: Path | None, out: Path, labels: tuple[Path, ...], model: Path | None, **recipe: Any
) -> None:
    """Train the name head and the relation head on labelled text.

    Run the same command again to go on from its checkpoints.
    """
    if not data and not labels:
        raise click.UsageError("Give --data, --labels or both.")
    try:
        from kgbuild.train.relations.training import labelled_texts, train_heads
    except ImportError as error:
        raise KgbuildError(f"training needs {error.name}; install the `train` extra") from error

    train_heads(labelled_texts(data, labels), model, out, HeadRecipe(**recipe))
    say(f"Wrote {out}. Use it with --model {out}.")
