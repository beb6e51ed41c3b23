"""The commands that train models."""

import logging
from collections.abc import Callable
from dataclasses import fields
from functools import wraps
from pathlib import Path
from typing import Any, get_args

import click

from kgbuild.cli import options
from kgbuild.cli.options import Command
from kgbuild.cli.output import say
from kgbuild.cli.stages import reporting
from kgbuild.errors import needing_extra
from kgbuild.train import AnnotatorRecipe, CommitmentRecipe, HeadRecipe, Recipe, TaggerRecipe

_DATA = "The folder of public corpora that the model card lists."
some_data = click.option("--data", type=options.FOLDER, help=_DATA)
all_data = click.option("--data", required=True, type=options.FOLDER, help=_DATA)


def following(kind: type[Recipe]) -> Callable[[Command], Command]:
    """An option for each described field of a recipe. They reach the command as one `recipe`."""
    described = [field for field in fields(kind) if get_args(field.type)]

    def add(command: Command) -> Command:
        @wraps(command)
        @needing_extra("train", "training")
        def with_recipe(**given: Any) -> None:
            command(recipe=kind(**{f.name: given.pop(f.name) for f in described}), **given)

        for field in reversed(described):
            values, text = get_args(field.type)
            least = 0 if field.name in ("seed", "judged") else 1
            click.option(
                f"--{field.name.replace('_', '-')}",
                type=click.IntRange(min=least) if values is int else None,
                is_flag=values is bool or None,
                default=field.default,
                show_default=True,
                help=text,
            )(with_recipe)
        return with_recipe

    return add


@click.group(invoke_without_command=True, no_args_is_help=True)
@some_data
@click.option("--out", type=click.Path(path_type=Path, file_okay=False), help="The model to write.")
@click.option("--model", type=options.FOLDER, help="Train this model further, at its own size.")
@following(AnnotatorRecipe)
def train(data: Path | None, out: Path | None, model: Path | None, recipe: AnnotatorRecipe) -> None:
    """Train the built-in annotator, or with a subcommand another model.

    All use CUDA when there is a GPU. Run the same command again to go on from its checkpoints.
    """
    logging.basicConfig(format="%(message)s")
    logging.getLogger("kgbuild").setLevel(logging.INFO)
    if click.get_current_context().invoked_subcommand:
        return
    if data is None or out is None:
        raise click.UsageError("Give --data and --out.")
    from kgbuild.train.annotator.training import train_annotator

    train_annotator(data, model, out, recipe)
    say(f"Wrote {out}. Add a tagger with `kgbuild train ssd-rl`, or use --extractor generateie.")


@train.command()
@some_data
@options.model_out
@click.option(
    "--labels",
    multiple=True,
    type=click.Path(path_type=Path, exists=True),
    help="A file or folder of further labels. Without --data, only these are used.",
)
@options.model
@following(HeadRecipe)
def relations(out: Path, **given: Any) -> None:
    """Train the name head and the relation head on labelled text."""
    if not given["data"] and not given["labels"]:
        raise click.UsageError("Give --data, --labels or both.")
    from kgbuild.train.relations.training import train_heads

    train_heads(out=out, **given)
    say(f"Wrote {out}. Use it with --model {out}.")


@train.command()
@some_data
@options.model_out
@options.model
@following(CommitmentRecipe)
def commitment(data: Path | None, out: Path, model: Path | None, recipe: CommitmentRecipe) -> None:
    """Train the head that tells whether a text commits to a statement.

    Without --data, it learns only from the shipped minimal pairs.
    """
    from kgbuild.train.commitment.training import train_commitment

    train_commitment(data, model, out, recipe)
    say(f"Wrote {out}. Use it with --model {out}.")


@train.command("ssd-rl")
@options.paths
@options.model_out
@options.language
@options.model
@following(TaggerRecipe)
def ssd_rl(paths: tuple[Path, ...], out: Path, language: str | None, **given: Any) -> None:
    """Adapt the tagger to your own unlabelled documents."""
    from kgbuild.api.stages import documents_in
    from kgbuild.train.ssd_rl.training import train_tagger

    with reporting() as listener:
        sources = [documents_in(path, language, listener=listener) for path in paths]
        train_tagger(sources, out=out, **given)
        say(f"Wrote {out}. Use it with --model {out}.")


@train.command()
@click.argument("model", type=options.FOLDER)
@all_data
def ensemble(model: Path, data: Path) -> None:
    """Fit the ensemble's probabilities to a model's tagger, on text/ and openie/ of the data."""
    from kgbuild.train.ssd_rl.calibration import calibrate

    say(f"Expected calibration error on the held-out labels: {calibrate(data, model):.3f}")


@train.command()
@all_data
@options.model_out
@options.model
def confidence(data: Path, out: Path, model: Path | None) -> None:
    """Fit the confidence of facts. Run it after any other training."""
    from kgbuild.train.confidence import train_confidence

    say(f"Fitted on {train_confidence(data, model, out):,} labels, and wrote it to {out}.")
