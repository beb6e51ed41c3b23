"""Commands that correct the graph."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from kgbuild.cli import completion, options
from kgbuild.cli.output import Output, say, show, write
from kgbuild.cli.tables import INDENT
from kgbuild.cli.text import Screen, clean
from kgbuild.errors import KgbuildError, counted
from kgbuild.query.rows import Row

if TYPE_CHECKING:
    from kgbuild.api import Graph
    from kgbuild.corrections.known import KnownEntity
    from kgbuild.corrections.model import Correction
    from kgbuild.corrections.review import ReviewItem


@click.command()
@options.entity_name("name")
@options.entity_name("other", metavar="NAME")
@options.graph
def merge(graph: Graph, name: str, other: str) -> None:
    """Make two entities one.

    It has the name and type of the first, unless that is a short form of the second. Each NAME is
    a name, an alias or an id.
    """
    _made(graph.merge(name, other))


@click.command()
@options.entity_name("name")
@click.argument(
    "paths", nargs=-1, metavar="[DOCUMENT|ALIAS]...", shell_complete=completion.documents
)
@click.option(
    "--document",
    "documents",
    multiple=True,
    metavar="DOCUMENT",
    shell_complete=completion.documents,
    help="A document, file or folder that is about the other one. May be repeated.",
)
@click.option(
    "--alias",
    "aliases",
    multiple=True,
    metavar="NAME",
    help="A name that is the other one's. May be repeated.",
)
@options.graph
def split(
    graph: Graph,
    name: str,
    paths: tuple[str, ...],
    documents: tuple[str, ...],
    aliases: tuple[str, ...],
) -> None:
    """Take a namesake out of an entity, by its documents or its aliases.

    With both, the mentions under those aliases in those documents are taken. With neither, it
    shows what there is to choose from.

    \b
    kgbuild split "Jo Berg" news/b.txt     that document is about another Jo Berg
    kgbuild split "Halvex Group" Halvex    Halvex is something else
    """
    try:
        _made(graph.split(name, paths + documents, aliases))
    except KgbuildError as error:
        if paths or documents or aliases:
            raise
        raise click.UsageError(str(error)) from None


@click.command()
@options.entity_name("name")
@click.argument("new_name")
@options.graph
def rename(graph: Graph, name: str, new_name: str) -> None:
    """Give an entity another name. The old one stays as an alias."""
    _made(graph.rename(name, new_name))


@click.command()
@click.argument("fact_id")
@options.graph
def reject(graph: Graph, fact_id: str) -> None:
    """Leave a fact out of every answer and export, whichever document states it."""
    _made(graph.reject(fact_id))


@click.command()
@click.argument("fact_id")
@options.graph
def confirm(graph: Graph, fact_id: str) -> None:
    """Give a fact that you have checked confidence 1."""
    _made(graph.confirm(fact_id))


@click.command()
@click.argument("item_ids", nargs=-1, required=True, metavar="ITEM_ID...")
@options.graph
def dismiss(graph: Graph, item_ids: tuple[str, ...]) -> None:
    """Take items off `review`, because the graph is right as it is."""
    for item_id in item_ids:
        _made(graph.dismiss(item_id))


@click.command()
@click.argument("correction_id", required=False)
@options.graph
def undo(graph: Graph, correction_id: str | None) -> None:
    """Withdraw a correction, by default the latest."""
    say(f"Undone: {graph.undo(correction_id).description}.")


@click.command()
@click.option("--write", "target", type=options.FILE, help="Write them to a file, to share in git.")
@click.option("--read", "source", type=options.FILE, help="Add those of such a file.")
@click.option("--replace", is_flag=True, help="With --read, withdraw those that the file lacks.")
@options.output
@options.graph
def corrections(
    graph: Graph, target: Path | None, source: Path | None, replace: bool, output: Output
) -> None:
    """List the corrections, write them to a file, or read them from one.

    --write keeps the lines that this graph has never had. With both --read and --write, the graph
    and the file each get what the other has, and what you have undone stays undone.
    """
    if replace and not source:
        raise click.UsageError("--replace goes with --read.")
    if source and source == target and not replace:
        graph.write_corrections(source)
    if source:
        read = graph.read_corrections(source, replace)
        lacking = "withdrawn" if replace else "kept that the file lacks"
        missing = f", {read.missing:,} {lacking}" if read.missing else ""
        say(f"Corrections: {read.added:,} added, {read.unchanged:,} unchanged{missing}.")
        if read.missing and not replace:
            say("If somebody has undone those, withdraw them here too with --replace.")
        say_idle(graph)
    if target:
        written = graph.write_corrections(target)
        say(f"Wrote {counted(written, 'correction')} to {target}.")
        if unread := written - len(graph.corrections()):
            say(f"Kept {unread:,} that this graph has not read. --read applies them.")
    if not (source or target):
        show(graph.corrections(), output, _correction, "No corrections.")


@click.command("known-entities")
@click.argument("file", required=False, type=options.FILE)
@click.option("--forget", is_flag=True, help="Stop using the list.")
@options.output
@options.graph
def known_entities(graph: Graph, file: Path | None, forget: bool, output: Output) -> None:
    """Use your own list of entities from now on, or show what its rows have matched.

    FILE is CSV with a column "name", and any of "aliases", "type" and identifiers such as
    "wikidata" or "staff id". It replaces the last list.
    """
    if file and forget:
        raise click.UsageError("Give FILE or --forget, not both.")
    if not (file or forget):
        show(graph.known_entities(), output, _known, "The graph has no list of known entities.")
        return
    if ignored := graph.set_known_entities(file):
        from kgbuild.corrections.known import left_out

        say(f"Note: {file} {left_out(ignored)}")
    rows = graph.known_entities()
    found = sum(row.entity is not None for row in rows)
    say(f"Known entities: {len(rows):,}, of which the documents name {found:,}.")
    say("`kgbuild rebuild` also finds them where the recogniser missed them.")


@click.command()
@click.option("--limit", type=click.IntRange(min=1), default=20, show_default=True, metavar="N")
@options.output
@options.graph
def review(graph: Graph, limit: int, output: Output) -> None:
    """List what is most worth checking, each with the command that would put it right.

    It finds doubtful merges, possible namesakes and duplicates, contradictions, and corrections
    that no longer match. It changes nothing. `kgbuild dismiss` takes a false alarm off the list.
    """
    items = graph.review(limit)
    if items and output == "table":
        write(partial(_review_lines, items))
    else:
        show(items, output, if_empty="Nothing to review.")


def say_idle(graph: Graph) -> None:
    if idle := sum(each.state != "applied" for each in graph.corrections()):
        say(f"Corrections not in effect: {idle:,}. `kgbuild review` lists them.")


def _made(correction: Correction) -> None:
    say(f"Done: {correction.description}. To take it back: kgbuild undo {correction.id}")


def _correction(correction: Correction) -> Row:
    return {"id": correction.id, "state": correction.state, "correction": correction.description}


def _known(row: KnownEntity) -> Row:
    return {
        "name": row.name,
        "type": row.type,
        "aliases": row.aliases,
        "identifiers": [f"{scheme}={value}" for scheme, value in row.identifiers.items()],
        "in the graph": "yes" if row.entity else "no",
    }


def _review_lines(items: list[ReviewItem], screen: Screen) -> Iterator[str]:
    for number, item in enumerate(items, 1):
        lead = f"{number}.".ljust(len(INDENT))
        yield from screen.prose(f"{item.kind.capitalize()}: {item.description}", lead)
        yield f"{INDENT}{clean(item.command)}"  # whole, so that it can be copied
        yield f"{INDENT}or, if all is well: kgbuild dismiss {item.id}"
