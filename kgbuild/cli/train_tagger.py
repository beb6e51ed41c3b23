"""The command that trains the SSD-RL tagger."""

from pathlib import Path
from typing import Any

import click

from kgbuild.cli import options
from kgbuild.cli.output import say
from kgbuild.cli.stages import reporting
from kgbuild.errors import KgbuildError
from kgbuild.train.ssd_rl import TaggerRecipe

_COUNT = click.IntRange(min=1)


@click.command("ssd-rl", context_settings={"show_default": True})
@options.paths
@options.model_out
@options.language
@options.model
@click.option("--from-scratch", is_flag=True, help="Do not start from the model's own tagger.")
@click.option(
    "--seed", type=click.IntRange(min=0), default=TaggerRecipe.seed, help="For all chance."
)
@click.option(
    "--words", type=_COUNT, default=TaggerRecipe.words, help="Read at most about this many."
)
@click.option("--epochs", type=_COUNT, default=TaggerRecipe.epochs, help="Of pretraining.")
@click.option(
    "--reinforced", type=_COUNT, default=TaggerRecipe.reinforced, help="Sentences for REINFORCE."
)
@click.option(
    "--judged",
    type=click.IntRange(min=0),
    default=TaggerRecipe.judged,
    help="How many of those the entailment model reads. With 0 it is not loaded.",
)
@click.option(
    "--entailment",
    default=TaggerRecipe.entailment,
    help="The entailment model: its name on the Hugging Face hub, or a folder.",
)
def ssd_rl(
    paths: tuple[Path, ...], out: Path, language: str | None, model: Path | None, **recipe: Any
) -> None:
    """Adapt the tagger to your own unlabelled documents.

    It uses CUDA when there is a GPU. Run the same command again to go on from its checkpoints.
    """
    from kgbuild.api.stages import documents_in

    try:
        from kgbuild.train.ssd_rl.training import in_turns, train_tagger
    except ImportError as error:
        raise KgbuildError(f"training needs {error.name}; install the `train` extra") from error

    with reporting() as listener:
        sources = [documents_in(path, language, listener=listener) for path in paths]
        train_tagger(in_turns(sources), out, TaggerRecipe(**recipe), model)
        say(f"Wrote {out}. Use it with --model {out}.")


@click.command()
@click.argument("model", type=options.FOLDER)
@click.option(
    "--data",
    required=True,
    type=options.FOLDER,
    help="The folder of public corpora, with text/ and openie/.",
)
def ensemble(model: Path, data: Path) -> None:
    """Fit the ensemble's probabilities to the tagger in a model folder."""
    from kgbuild.train.ssd_rl.calibration import calibrate

    say(f"Expected calibration error on the held-out labels: {calibrate(data, model):.3f}")
