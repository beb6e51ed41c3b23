"""Commands that help to write a schema of one's own."""

from __future__ import annotations

import shlex
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

import click

from kgbuild.cli import options
from kgbuild.cli.output import say

if TYPE_CHECKING:
    from kgbuild.api import Graph

JUDGE = "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7"  # reads all three languages
_JUDGING = "Let an entailment model answer, by the description. Needs the train extra."
_ANSWERS = click.Choice(["yes", "no", "skip", "quit", *"ynsq"], case_sensitive=False)
_QUALITY = "On its {} examples, the hard cases among them, precision is {:.0%} and recall {:.0%}."
_COUNT = click.IntRange(min=1)


@click.command()
@click.argument("relation")
@click.option("--schema", required=True, type=options.EXISTING_FILE, help="The file that has it.")
@click.option("--judge", is_flag=False, flag_value=JUDGE, metavar="[MODEL]", help=_JUDGING)
@click.option("--questions", type=_COUNT, default=200, show_default=True, help="Stop after these.")
@options.graph
def teach(graph: Graph, relation: str, schema: Path, judge: str | None, questions: int) -> None:
    """Improve a relation of yours, by answering yes or no about sentences of the graph."""

    def ask(sentence: str) -> bool | None:
        question = f"\n{sentence}\nIs it {relation}? yes, no, skip or quit"
        said = click.prompt(question, type=_ANSWERS, show_choices=False, err=True)
        if said[0] == "q":
            raise click.Abort
        return None if said[0] == "s" else said[0] == "y"

    say("Reading the graph's sentences…")
    steps = graph.teach(relation, schema, judge or ask)
    last = first = next(steps)
    with suppress(click.Abort, KeyboardInterrupt):
        for number, last in enumerate(islice(steps, questions), 1):
            if number % 10 == 0:
                say(_QUALITY.format(*last))
    say(f"Added {last.examples - first.examples:,} to {schema}. {_QUALITY.format(*last)}")
    say(f"To apply it: kgbuild rebuild --schema {shlex.quote(str(schema))}")


@click.group()
def schema() -> None:
    """Help with a schema of your own."""


@schema.command()
@click.option("--limit", type=_COUNT, default=10, show_default=True, help="So many relations.")
@options.graph
def suggest(graph: Graph, limit: int) -> None:
    """Print the commonest open relations between named things, as a schema file to start from."""
    click.echo(graph.suggest_schema(limit) or "# No open relation joins two named things.")
