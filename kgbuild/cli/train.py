"""The commands that train models."""

import logging
from pathlib import Path
from typing import Any

import click

from kgbuild.cli.output import say
from kgbuild.cli.train_heads import relations
from kgbuild.cli.train_tagger import ensemble, ssd_rl
from kgbuild.errors import KgbuildError
from kgbuild.train import AnnotatorRecipe as Recipe

_COUNT = click.IntRange(min=1)
_FOLDER = click.Path(path_type=Path, exists=True, file_okay=False)


@click.group(
    commands=[relations, ssd_rl, ensemble],
    invoke_without_command=True,
    no_args_is_help=True,
    context_settings={"show_default": True},
)
@click.option(
    "--data", type=_FOLDER, help="The folder of public corpora that the model card lists."
)
@click.option("--out", type=click.Path(path_type=Path, file_okay=False), help="The model to write.")
@click.option("--model", "start", type=_FOLDER, help="Train this model further, at its own size.")
@click.option("--seed", type=click.IntRange(min=0), default=Recipe.seed, help="For all chance.")
@click.option("--teacher", default=Recipe.teacher, help="A Hugging Face model or a folder.")
@click.option("--student", default=Recipe.student, help="The same, for the student's layers.")
@click.option("--syntax-steps", type=_COUNT, default=Recipe.syntax_steps, help="The teacher's.")
@click.option(
    "--coreference-steps", type=_COUNT, default=Recipe.coreference_steps, help="Likewise."
)
@click.option("--student-steps", type=_COUNT, default=Recipe.student_steps, help="The student's.")
@click.option("--teacher-batch", type=_COUNT, default=Recipe.teacher_batch, help="In windows.")
@click.option("--student-batch", type=_COUNT, default=Recipe.student_batch, help="In windows.")
@click.option("--layers", type=_COUNT, default=Recipe.layers, help="Of the student.")
@click.option("--width", type=_COUNT, default=Recipe.width, help="Of the student's word states.")
@click.pass_context
def train(context: click.Context, /, data: Path | None, out: Path | None, **options: Any) -> None:
    """Train the built-in annotator, or with a subcommand another model.

    It uses CUDA when there is a GPU. Run the same command again to go on from its checkpoints.
    """
    logging.basicConfig(format="%(message)s")
    logging.getLogger("kgbuild").setLevel(logging.INFO)
    if context.invoked_subcommand:
        return
    if data is None or out is None:
        raise click.UsageError("Give --data and --out.")
    start = options.pop("start")
    try:
        from kgbuild.train.run import train_annotator

        train_annotator(data, out, Recipe(**options), start)
    except ModuleNotFoundError as error:
        raise KgbuildError(f"training needs {error.name}; install the `train` extra") from error
    say(
        f"Wrote {out}. Give it a tagger with `kgbuild train ssd-rl`, or use --extractor generateie."
    )
