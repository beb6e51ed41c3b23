"""Options that several commands share. Each hands its command a ready value."""

from collections.abc import Callable
from dataclasses import fields
from functools import reduce, wraps
from pathlib import Path
from typing import Any, TypeAlias, cast

import click

import kgbuild
from kgbuild.cli import completion
from kgbuild.errors import KgbuildError
from kgbuild.languages import checked_language
from kgbuild.pipeline import ANNOTATORS, EXTRACTORS, Settings
from kgbuild.types.graph import EntityType

Command: TypeAlias = Callable[..., None]

# click's own check would stop the whole run at the first file that cannot be read.
ANY_PATH = click.Path(path_type=Path, readable=False)
FILE = click.Path(path_type=Path, dir_okay=False)
EXISTING_FILE = click.Path(path_type=Path, exists=True, dir_okay=False)
FOLDER = click.Path(path_type=Path, exists=True, file_okay=False)
FORMATS = (
    *("txt", "md", "html", "pdf", "docx", "eml", "mbox", "json", "jsonl", "csv", "tsv", "xlsx"),
    *("rss", "atom", "srt", "vtt", "conllu", "zip"),
)


def language_of(_context: click.Context, _option: click.Parameter, code: str | None) -> str | None:
    try:
        return checked_language(code)
    except KgbuildError as error:
        raise click.BadParameter(str(error)) from None


paths = click.argument("paths", nargs=-1, required=True, type=ANY_PATH, metavar="PATH...")
graph = click.option(
    "--graph",
    type=FILE,
    default="kgbuild.db",
    envvar="KGBUILD_GRAPH",
    callback=lambda _context, _option, path: kgbuild.Graph(path),
    help="The graph file. Default: $KGBUILD_GRAPH, else kgbuild.db.",
)
language = click.option(
    "--lang",
    "language",
    metavar="CODE",
    callback=language_of,
    help="The documents' language, such as en, sv, de or fr. Default: detect each.",
)
_input_format = click.option(
    "--input-format",
    "format",
    type=click.Choice(FORMATS, case_sensitive=False),
    metavar="SUFFIX",
    help=f"Read every file as one of {', '.join(FORMATS)}. Default: go by its suffix.",
)
_text_column = click.option(
    "--text-column", metavar="NAME", help="The column or key that holds each record's text."
)
_encoding = click.option(
    "--encoding", metavar="NAME", help="The files' encoding, such as cp1250. Default: detect each."
)
annotator = click.option(
    "--annotator",
    type=click.Choice(ANNOTATORS),
    default=Settings().annotator,
    show_default=True,
    help="What parses English, Swedish and German. Stanza parses every other language.",
)
schema = click.option(
    "--schema", type=EXISTING_FILE, help="A file of relations to add to the built-in ones."
)
workers = click.option(
    "--workers", type=click.IntRange(min=1), help="Processes that parse. Default: one a core."
)
extractor = click.option(
    "--extractor",
    type=click.Choice(EXTRACTORS),
    default=Settings().extractor,
    show_default=True,
    help="How tuples are found.",
)
verify = click.option(
    "--verify",
    is_flag=True,
    help="Judge English tuples with a full entailment model. Slow, and needs the `train` extra.",
)
model = click.option(
    "--model",
    type=FOLDER,
    help="A folder written by `kgbuild train`, in place of the built-in model.",
)
model_out = click.option(
    "--out",
    required=True,
    type=click.Path(path_type=Path, file_okay=False),
    help="The model folder to write. Give it to other commands as --model.",
)


def command(*parameters: Callable[..., Any], **named: Any) -> Callable[[Command], click.Command]:
    """Make a command with these arguments and options, and then --graph."""
    steps = graph, *reversed(parameters), click.command(**named)
    return lambda function: reduce(lambda made, step: step(made), steps, cast(Any, function))


def entity_name(name: str, kind: EntityType | None = None, **more: Any) -> Callable[..., Command]:
    """An argument that the shell completes from the graph."""
    return click.argument(name, shell_complete=completion.entities(kind), **more)


def output(command: Command) -> Command:
    """--json and --csv, which reach the command as one `output`."""

    @click.option("--json", "as_json", is_flag=True, help="Print one JSON array.")
    @click.option("--csv", "as_csv", is_flag=True, help="Print CSV that is safe in a spreadsheet.")
    @wraps(command)
    def with_output(*context: Any, as_json: bool, as_csv: bool, **given: Any) -> None:
        if as_json and as_csv:
            raise click.UsageError("Give --json or --csv, not both.")
        command(*context, output="json" if as_json else "csv" if as_csv else "table", **given)

    return with_output


def reading(command: Command) -> Command:
    """The options that say how to read files."""
    return language(_text_column(_input_format(_encoding(command))))


def settings(command: Command) -> Command:
    """The options that choose a pipeline, which reach the command as one `settings`."""

    @wraps(command)
    def with_settings(**given: Any) -> None:
        names = [field.name for field in fields(Settings) if field.name in given]
        command(settings=Settings(**{name: given.pop(name) for name in names}), **given)

    return annotator(extractor(verify(model(with_settings))))
