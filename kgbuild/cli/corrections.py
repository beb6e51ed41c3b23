"""Commands that correct the graph."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from kgbuild.cli import completion, options
from kgbuild.cli.output import Output, say, show, write
from kgbuild.cli.text import INDENT, Screen, clean
from kgbuild.errors import KgbuildError, counted, listed
from kgbuild.query.rows import Row

if TYPE_CHECKING:
    from kgbuild import Correction, Graph, KnownEntity, ReviewItem


_TRIPLE = ("subject", "relation", "object")
_NAME = options.entity_name("name")
_FACT = click.argument("fact_id")
_RESULT = (
    click.option("--name", "new_name", help="The name of the resulting entity."),
    click.option("--type", help="Its type."),
)
_DETAILS = (
    click.option("--role", help="The title, such as engineer."),
    click.option("--start", metavar="DATE", help="When it began: 2019, 2019-03 or 2019-03-01."),
    click.option("--end", metavar="DATE", help="When it ended."),
    click.option("--subject-type", metavar="TYPE", help="For a name that the graph lacks."),
    click.option("--object-type", metavar="TYPE", help="Likewise, if the relation allows several."),
)


def _plain(name: str, text: str, *parameters: Callable[[Any], Any]) -> click.Command:
    """A command that only calls the method of its name."""
    decorate = options.command(*parameters, name=name, help=text)
    return decorate(lambda graph, **arguments: _made(getattr(graph, name)(**arguments)))


rename = _plain(
    "rename",
    "Give an entity another name. The old one stays as an alias.",
    _NAME,
    click.argument("new_name"),
)
retype = _plain("retype", "Give an entity another type.", _NAME, click.argument("type"))
discard = _plain("discard", "Leave out an entity that is no real one, with its facts.", _NAME)
reject = _plain("reject", "Leave a fact out of every answer and export.", _FACT)
confirm = _plain("confirm", "Give a fact that you have checked confidence 1.", _FACT)
edit = _plain(
    "edit",
    'Correct a fact. It becomes your own, and keeps its quotes. "" clears a role or a date.',
    _FACT,
    *(click.option(f"--{part}", help=f"The right {part}.") for part in _TRIPLE),
    *_DETAILS,
)
redo = _plain(
    "redo",
    "Bring back an undone correction, by default the latest.",
    click.argument("id", required=False, metavar="[CORRECTION_ID]"),
)


@options.command(
    *(click.argument(part, required=False) for part in _TRIPLE),
    *_DETAILS,
    click.option(
        "--cite", metavar="DOCUMENT", shell_complete=completion.documents, help="Its source."
    ),
    click.option("--quote", help="The words in that document that state it."),
    click.option("--from", "table", type=options.FILE, help="A CSV file with a fact in each row."),
)
def add(graph: Graph, table: Path | None, **fact: Any) -> None:
    """State a fact of your own.

    A table has the columns subject, relation and object, and may have one for each option.
    """
    if any(fact.values()) if table else not fact["object"]:
        raise click.UsageError("Give either SUBJECT RELATION OBJECT, or --from FILE alone.")
    if table:
        added, ignored = graph.add_from(table)
        say(f"Added {counted(len(added), 'fact')}.")
        if ignored:
            say(f"Note: {table} has columns that were left out: {', '.join(ignored)}.")
    else:
        _made(made := graph.add(**fact))
        for each in made.entities:  # a slip of the finger makes one too
            if not graph.entity(each.id).documents:
                say(f"Note: no document names the {each.type} {each.name}.")


@options.command(
    _NAME,
    options.entity_name("other", metavar="NAME"),
    *_RESULT,
    click.option("--dry-run", is_flag=True, help="Only show what would come of it."),
)
def merge(graph: Graph, dry_run: bool, **arguments: Any) -> None:
    """Make two entities one.

    It has the first's name. If one name is short for the other, a person gets the full one, and
    anything else the one in more documents. Each NAME is a name, an alias or an id.
    """
    if dry_run or len({graph.entity(arguments[key]).id for key in ("name", "other")}) > 1:
        plan = graph.preview_merge(**arguments)
        along = counted(plan.facts, "fact"), counted(len(plan.other.documents), "document")
        names = listed([plan.other.name, *plan.other.aliases])
        say(f"Result: {plan.name} ({plan.type}). It gains {' in '.join(along)}, under {names}.")
        if plan.warning:
            say(f"Warning: {plan.warning}")
    if not dry_run:
        _made(graph.merge(**arguments))


@options.command(
    _NAME,
    click.argument(
        "paths", nargs=-1, metavar="[DOCUMENT|ALIAS]...", shell_complete=completion.documents
    ),
    click.option(
        "--document",
        "documents",
        multiple=True,
        metavar="DOCUMENT",
        shell_complete=completion.documents,
        help="A document, file or folder that is about the other one.",
    ),
    click.option("--alias", "aliases", multiple=True, help="A name that is the other one's."),
    click.option(
        "--quote", "quotes", multiple=True, help="Words of a sentence about the other one."
    ),
    *_RESULT,
)
def split(graph: Graph, name: str, paths: tuple[str, ...], **given: Any) -> None:
    """Take a namesake out of an entity, by its documents, aliases or sentences.

    The rest keeps its name. Each of --document, --alias and --quote may be repeated, and together
    they narrow the choice. With none, it shows what there is to choose from.

    \b
    kgbuild split "Jo Berg" news/b.txt     that document is about another Jo Berg
    kgbuild split "Halvex Group" Halvex    Halvex is something else
    kgbuild split "Jo Berg" a.txt --quote "Berg, 9, said" --name "Ida Berg"
    """
    given["documents"] += paths
    try:
        _made(graph.split(name, **given))
    except KgbuildError as error:
        if any(given.values()):
            raise
        raise click.UsageError(str(error)) from None


@options.command(click.argument("item_ids", nargs=-1, required=True, metavar="ITEM_ID..."))
def dismiss(graph: Graph, item_ids: tuple[str, ...]) -> None:
    """Take items off `review`, because the graph is right as it is."""
    for item_id in item_ids:
        _made(graph.dismiss(item_id))


@options.command(click.argument("ids", nargs=-1, metavar="[CORRECTION_ID]..."))
def undo(graph: Graph, ids: tuple[str, ...]) -> None:
    """Withdraw corrections, by default the latest."""
    for undone in map(graph.undo, ids or [None]):
        say(f"Undone: {undone.description} To bring it back: kgbuild redo {undone.id}")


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
        from kgbuild.corrections.files import left_out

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

    It finds doubtful merges, possible duplicates, contradictions, and corrections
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
    say(f"{correction.description} To take it back: kgbuild undo {correction.id}")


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
        yield from screen.prose(item.question, lead)
        yield from screen.prose(item.description, INDENT)
        for each in item.sources:
            source = ", ".join(filter(None, (each.title or each.document, each.date)))
            yield from screen.prose(f"“{' '.join(each.quote.split())}” ({source})", f"{INDENT}> ")
        yield f"{INDENT}If {item.answer}: {clean(item.command)}"  # whole, so that it can be copied
        yield f"{INDENT}Otherwise: kgbuild dismiss {item.id}"
