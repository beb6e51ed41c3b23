"""Commands that ask about people, organizations and facts."""

from __future__ import annotations

import sys
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, Any, Literal, TypeVar

import click

from kgbuild.cli import completion, options, views
from kgbuild.cli.output import Output, show, tell, write
from kgbuild.cli.tables import Row
from kgbuild.errors import NameLookupError
from kgbuild.types.graph import EntityType, Fact

if TYPE_CHECKING:
    from kgbuild.api import Graph
    from kgbuild.query.answer import Answer

Result = TypeVar("Result")

_ON_SCREEN = 40  # facts of `about`, or sentences of `why`
_limit = partial(click.option, "--limit", type=click.IntRange(min=0), metavar="N")


def _question(command: Callable[..., None]) -> Callable[..., None]:
    return options.min_confidence(options.server(options.output(options.graph(command))))


@click.command()
@options.entity_name("name", "Person")
@click.option("--include-former", is_flag=True, help="Add those whose overlap is unknown.")
@click.option(
    "--at", type=click.IntRange(1, 9999), metavar="YEAR", help="Colleagues in this year only."
)
@_question
def colleagues(graph: Graph, name: str, output: Output, **choices: Any) -> None:
    """List a person's colleagues, with the sentences that show it.

    These are people at the same organisation or in the same government, now or in years known to
    overlap, and people whom a document calls colleagues.
    NAME is a name, an alias or an id.
    """
    answer = graph.colleagues(_id_of(graph, name, "Person", output), **choices)
    _present(answer, output, views.colleague, partial(views.own_jobs, answer))


@click.command()
@options.entity_name("name", "Organization")
@click.option("--include-former", is_flag=True, help="Add those who have left or died.")
@click.option("--at", type=click.IntRange(1, 9999), metavar="YEAR", help="Those of this year.")
@click.option("--role", metavar="TEXT", help="Only those with this in their role or office.")
@_question
def staff(graph: Graph, name: str, output: Output, **choices: Any) -> None:
    """List an organisation's staff, or the office holders of a country, region or city."""
    answer = graph.staff(_id_of(graph, name, "employer", output), **choices)
    _present(answer, output, views.employee, lambda _: [])


@click.command()
@options.entity_name("name")
@_limit(help=f"Show this many facts; 0 is all. Default: {_ON_SCREEN} on a screen, else all.")
@_question
def about(graph: Graph, name: str, limit: int | None, output: Output, **choices: Any) -> None:
    """Show what the documents say about a person, an organisation or anything else.

    Jobs and other relations of the schema come first, and what is denied or rumoured last.
    """
    entity = graph.entity(_id_of(graph, name, None, output))
    answer = graph.about(entity.id, **choices)
    total = len(answer)
    del answer[_shown(limit, output) or total :]
    _present(answer, output, views.fact, partial(views.profile, entity, graph.merges(entity.id)))
    _tell_of_rest(len(answer), total, "facts")


@click.command()
@options.entity_name("name", metavar="A")
@options.entity_name("other", metavar="B")
@click.option(
    "--max-steps", type=click.IntRange(min=1), default=8, show_default=True, help="Look this far."
)
@_question
def path(graph: Graph, name: str, other: str, output: Output, **choices: Any) -> None:
    """Show how two entities are connected, by a shortest chain of asserted facts."""
    start, goal = (_id_of(graph, each, None, output) for each in (name, other))
    answer = graph.path_between(start, goal, **choices)
    _present(answer, output, views.step, partial(views.route, answer))


@click.command()
@click.option(
    "--entity", metavar="NAME", shell_complete=completion.entities(), help="At either end."
)
@click.option(
    "--relation", shell_complete=completion.relations, help='Such as WORKS_AT or "object to".'
)
@click.option(
    "--document",
    metavar="PATH",
    shell_complete=completion.documents,
    help="Stated in this file, folder or record.",
)
@click.option(
    "--min-confidence", type=click.FloatRange(0, 1), help="Default: 0.5, or 0 with --all."
)
@click.option("--all", is_flag=True, help="Also negated, hypothetical and unsure ones.")
@_limit(help="Stop after this many.")
@options.output
@options.graph
def facts(graph: Graph, limit: int | None, output: Output, **filters: Any) -> None:
    """List the asserted facts above the default confidence."""
    if filters["entity"] is not None:
        filters["entity"] = _id_of(graph, filters["entity"], None, output)
    if not show(islice(graph.facts(**filters), limit or None), output, views.fact, "", Fact):
        write(partial(views.no_answer, graph.why_no_facts(**filters)), sys.stderr)


@click.command()
@click.argument("fact_id")
@_limit(help=f"Show this many sentences; 0 is all. Default: {_ON_SCREEN} on a screen, else all.")
@options.output
@options.graph
def why(graph: Graph, fact_id: str, limit: int | None, output: Output) -> None:
    """Show what a fact rests on.

    That is each sentence in its context, the extractors that found it, and the pronouns and aliases
    that were resolved. FACT_ID stands after each quote in an answer. Its first digits are enough.
    """
    from kgbuild.types.answers import Passage

    whole = graph.why(fact_id)
    found = replace(whole, passages=whole.passages[: _shown(limit, output)])
    if output == "table":
        write(partial(views.explanation, found))
    else:
        show([found] if output == "json" else found.passages, output, kind=Passage)
    _tell_of_rest(len(found.passages), len(whole.passages), "sentences")


def _id_of(
    graph: Graph, name: str, kind: EntityType | Literal["employer"] | None, output: Output
) -> str:
    """Find a name's id, and say whom it was taken for. Only a table forgives a misspelling."""
    from kgbuild.store.lookup import find_employer

    def tell_last(message: str) -> None:  # above a long answer, it would scroll out of sight
        click.get_current_context().call_on_close(partial(tell, message))

    try:
        with graph.open() as store:
            entity = find_employer(store.db, name) if kind == "employer" else store.find(name, kind)
    except NameLookupError as error:
        if error.meant and output == "table":
            tell_last(f'No "{name}" in the graph. Showing {error.meant.name}, spelt almost alike.')
            return error.meant.id
        write(partial(views.candidates, error), sys.stderr)
        if not error.ambiguous:
            write(partial(views.mentions, graph.mentions(error.name)), sys.stderr)
        raise click.exceptions.Exit(1) from error
    if name.casefold() != entity.name.casefold() and not entity.id.startswith(name):
        tell_last(f'"{name}" is taken to be {entity.name}.')
    return entity.id


def _present(
    answer: Answer[Any], output: Output, view: Callable[[Any], Row], heading: Callable[..., Any]
) -> None:
    if answer and output == "table":
        write(heading)
    show(answer, output, view, "", answer.kind)
    if answer.why_empty:
        write(partial(views.no_answer, answer.why_empty), sys.stderr)


def _shown(limit: int | None, output: Output) -> int | None:
    if limit is None and output == "table" and sys.stdout.isatty():
        return _ON_SCREEN
    return limit or None


def _tell_of_rest(shown: int, total: int, what: str) -> None:
    if shown < total:
        tell(f"These are {shown:,} of {total:,} {what}. --limit 0 shows all.")
