"""The commands that train models."""

import logging
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from kgbuild.cli import options
from kgbuild.cli.output import say
from kgbuild.cli.stages import reporting
from kgbuild.errors import needing_extra
from kgbuild.train import AnnotatorRecipe
from kgbuild.train.commitment import CommitmentRecipe
from kgbuild.train.relations import HeadRecipe
from kgbuild.train.ssd_rl import TaggerRecipe

Command = Callable[..., None]


def recipe_options(recipe: type, **helps: str) -> Callable[[Command], Command]:
    """--seed, and an option for each named field of a recipe, with that field's default."""

    def add(command: Command) -> Command:
        for name, text in reversed({"seed": "For all chance.", **helps}.items()):
            default, least = getattr(recipe, name), 0 if name in ("seed", "judged") else 1
            kind = click.IntRange(min=least) if type(default) is int else None
            flag, is_flag = f"--{name.replace('_', '-')}", default is False or None
            command = click.option(
                flag, type=kind, default=default, is_flag=is_flag, show_default=True, help=text
            )(command)
        return command

    return add


@click.group(invoke_without_command=True, no_args_is_help=True)
@click.option(
    "--data", type=options.FOLDER, help="The folder of public corpora that the model card lists."
)
@click.option("--out", type=click.Path(path_type=Path, file_okay=False), help="The model to write.")
@click.option("--model", type=options.FOLDER, help="Train this model further, at its own size.")
@recipe_options(
    AnnotatorRecipe,
    teacher="A Hugging Face model or a folder.",
    student="The same, for the student's layers.",
    syntax_steps="The teacher's.",
    coreference_steps="Likewise.",
    student_steps="The student's.",
    teacher_batch="In windows.",
    student_batch="In windows.",
    layers="Of the student.",
    width="Of the student's word states.",
)
@needing_extra("train", "training")
def train(data: Path | None, out: Path | None, model: Path | None, **recipe: Any) -> None:
    """Train the built-in annotator, or with a subcommand another model.

    It uses CUDA when there is a GPU. Run the same command again to go on from its checkpoints.
    """
    logging.basicConfig(format="%(message)s")
    logging.getLogger("kgbuild").setLevel(logging.INFO)
    if click.get_current_context().invoked_subcommand:
        return
    if data is None or out is None:
        raise click.UsageError("Give --data and --out.")
    from kgbuild.train.run import train_annotator

    train_annotator(data, out, AnnotatorRecipe(**recipe), model)
    say(
        f"Wrote {out}. Give it a tagger with `kgbuild train ssd-rl`, or use --extractor generateie."
    )


@train.command()
@click.option(
    "--data", type=options.FOLDER, help="The folder of public corpora that the labels point into."
)
@options.model_out
@click.option(
    "--labels",
    multiple=True,
    type=click.Path(path_type=Path, exists=True),
    help="A file or folder of further labels. Without --data, only these are used.",
)
@options.model
@recipe_options(HeadRecipe, epochs="Of the relation head.", members="Networks that it averages.")
@needing_extra("train", "training")
def relations(
    data: Path | None, out: Path, labels: tuple[Path, ...], model: Path | None, **recipe: Any
) -> None:
    """Train the name head and the relation head on labelled text.

    Run the same command again to go on from its checkpoints.
    """
    if not data and not labels:
        raise click.UsageError("Give --data, --labels or both.")
    from kgbuild.train.relations.training import labelled_texts, train_heads

    train_heads(labelled_texts(data, labels), model, out, HeadRecipe(**recipe))
    say(f"Wrote {out}. Use it with --model {out}.")


@train.command()
@click.option("--data", type=options.FOLDER, help="The folder of public corpora.")
@options.model_out
@options.model
@recipe_options(CommitmentRecipe, epochs="Passes over the examples.")
@needing_extra("train", "training")
def commitment(data: Path | None, out: Path, model: Path | None, **recipe: Any) -> None:
    """Train the head that tells whether a text commits to a statement.

    Without --data, it learns only from the shipped minimal pairs.
    """
    from kgbuild.train.commitment.training import train_commitment

    train_commitment(data, model, out, CommitmentRecipe(**recipe))
    say(f"Wrote {out}. Use it with --model {out}.")


@train.command("ssd-rl")
@options.paths
@options.model_out
@options.language
@options.model
@recipe_options(
    TaggerRecipe,
    from_scratch="Do not start from the model's own tagger.",
    words="Read at most about this many.",
    epochs="Of pretraining.",
    reinforced="Sentences for REINFORCE.",
    judged="How many of those the entailment model reads. With 0 it is not loaded.",
    entailment="The entailment model: its name on the Hugging Face hub, or a folder.",
)
@needing_extra("train", "training")
def ssd_rl(
    paths: tuple[Path, ...], out: Path, language: str | None, model: Path | None, **recipe: Any
) -> None:
    """Adapt the tagger to your own unlabelled documents.

    It uses CUDA when there is a GPU. Run the same command again to go on from its checkpoints.
    """
    from kgbuild.api.stages import documents_in
    from kgbuild.train.ssd_rl.training import in_turns, train_tagger

    with reporting() as listener:
        sources = [documents_in(path, language, listener=listener) for path in paths]
        train_tagger(in_turns(sources), out, TaggerRecipe(**recipe), model)
        say(f"Wrote {out}. Use it with --model {out}.")


@train.command()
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


@train.command()
@click.option("--data", required=True, type=options.FOLDER, help="The folder of public corpora.")
@options.model_out
@options.model
def confidence(data: Path, out: Path, model: Path | None) -> None:
    """Fit the confidence of facts. Run it after any other training."""
    from kgbuild.train.confidence import train_confidence

    say(f"Fitted on {train_confidence(data, model, out):,} labels, and wrote it to {out}.")
