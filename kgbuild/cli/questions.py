"""Commands that ask a graph what it holds."""

from __future__ import annotations

import sys
from collections.abc import Callable
from dataclasses import asdict, replace
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, Any, Literal, TypeVar

import click

import kgbuild
from kgbuild.cli import completion, options, views
from kgbuild.cli.output import Layout, Output, say, show, write
from kgbuild.errors import NameLookupError
from kgbuild.query.rows import Row
from kgbuild.types.answers import Passage
from kgbuild.types.graph import DEFAULT_CONFIDENCE, Entity, EntityType, Fact

if TYPE_CHECKING:
    from kgbuild import Answer, DocumentInfo, Graph

Items = TypeVar("Items", bound=list[Any])


def _parameter(pair: str) -> tuple[str, object]:
    from kgbuild.backends.library import parse_value

    key, sign, value = pair.partition("=")
    if not sign:
        raise click.BadParameter(f"{pair!r} is not KEY=VALUE")
    return key, parse_value(value)


_ON_SCREEN = 40  # rows of an answer, or sentences of `why`
_HITS = 50
_limit = partial(click.option, "--limit", type=click.IntRange(min=0), metavar="N")
_some = _limit(help=f"Show this many; 0 is all. Default: {_ON_SCREEN} on a screen, else all.")
_year = partial(click.option, "--at", type=click.IntRange(1, 9999), metavar="YEAR")
_entity = partial(click.option, "--entity", metavar="NAME", shell_complete=completion.entities())
_about = click.option("--about", metavar="WORDS", help="Only those with these words.")
_steps = partial(click.option, "--max-steps", type=click.IntRange(min=1))
_name = options.entity_name
_former = partial(click.option, "--include-former", is_flag=True)
_least = partial(click.option, "--min-confidence", type=click.FloatRange(0, 1))
_sure = _least(default=DEFAULT_CONFIDENCE, show_default=True, help="Leave out what is less sure.")
_server = click.option(
    "--neo4j",
    is_flag=True,
    callback=lambda _context, _option, on: kgbuild.Neo4j.from_environment() if on else None,
    help="Use the Neo4j server that `sync` writes to.",
)
_parameters = click.option(
    "--param",
    "parameters",
    metavar="KEY=VALUE",
    multiple=True,
    callback=lambda _context, _option, pairs: dict(map(_parameter, pairs)),
    help="A parameter: text, unless it is a JSON number, flag, list or quoted string.",
)
_FILTERS = (
    click.option("--since", metavar="DATE", help="Reported from this year, month or day on."),
    _least(help="Default: 0.5, or 0 with --all."),
    click.option("--all", is_flag=True, help="Also negated, hypothetical and unsure ones."),
)


def _command(*own: Callable[..., options.Command]) -> Callable[[options.Command], click.Command]:
    """Make a command that also takes --json and --csv."""
    return options.command(*own, options.output)


@_command(
    click.argument("words", nargs=-1, required=True),
    _entity(help="Only sentences that mention this entity."),
    _limit(default=_HITS, show_default=True, help="Show this many; 0 is all."),
)
def find(graph: Graph, words: list[str], entity: str | None, limit: int, output: Output) -> None:
    """Find the sentences that have some words in any inflection, the best match first.

    A name also finds the pronouns that stand for it.

    \b
      kgbuild find turbines sold            also "sells a turbine"
      kgbuild find '"tidal power"' klimat*  a phrase, and any word that begins so
    """
    entity = entity and _id_of(graph, entity, None, output)
    answer = graph.find(" ".join(words), entity, limit + 1 if limit else None)
    if limit and len(answer) > limit:
        del answer[limit:]
        _say_last(f"These are the best {limit:,} sentences. --limit 0 shows all.")
    _present(answer, output)


@_command(_name("name"), _about, _some)
def said(graph: Graph, name: str, about: str | None, limit: int | None, output: Output) -> None:
    """List what someone is quoted or reported as saying, the earliest first."""
    answer = graph.said(_id_of(graph, name, None, output), about)
    _present(_cut(answer, limit, output, "quotations"), output)


@_command(_name("name"), _about, _some, *_FILTERS)
def timeline(graph: Graph, name: str, limit: int | None, output: Output, **filters: Any) -> None:
    """List an entity's facts in time order, by their own date or else their document's."""
    answer = graph.timeline(_id_of(graph, name, None, output), **filters)
    _present(_cut(answer, limit, output, "facts"), output)


@_command(
    _name("name", "Person"),
    _former(help="Add those whose overlap is unknown."),
    _year(help="Colleagues in this year only."),
    _sure,
    _server,
)
def colleagues(graph: Graph, name: str, output: Output, **choices: Any) -> None:
    """List a person's colleagues, with the sentences that show it.

    These are people at the same organisation or in the same government, now or in years known to
    overlap, and people whom a document calls colleagues.
    NAME is a name, an alias or an id.
    """
    answer = graph.colleagues(_id_of(graph, name, "Person", output), **choices)
    _present(answer, output, partial(views.own_jobs, answer))


@_command(
    _name("name", "Organization"),
    _former(help="Add those who have left or died."),
    _year(help="Those of this year."),
    click.option("--role", metavar="TEXT", help="Only those with this role or office."),
    _sure,
    _server,
)
def staff(graph: Graph, name: str, output: Output, **choices: Any) -> None:
    """List an organisation's staff, or the office holders of a country, region or city."""
    _present(graph.staff(_id_of(graph, name, "employer", output), **choices), output)


@_command(_name("name"), _some, _sure, _server)
def about(graph: Graph, name: str, limit: int | None, output: Output, **choices: Any) -> None:
    """Show what the documents say about a person, an organisation or anything else.

    Jobs and other relations of the schema come first, and what is denied or rumoured last.
    """
    entity = graph.entity(_id_of(graph, name, None, output))
    answer = _cut(graph.about(entity.id, **choices), limit, output, "facts")
    _present(answer, output, partial(views.profile, entity, graph.merges(entity.id)))


@_command(
    _name("name", metavar="A"),
    _name("other", metavar="B"),
    _steps(default=8, show_default=True, help="Look this far."),
    _sure,
    _server,
)
def path(graph: Graph, name: str, other: str, output: Output, **choices: Any) -> None:
    """Show how two entities are connected, by a shortest chain of asserted facts."""
    start, goal = (_id_of(graph, each, None, output) for each in (name, other))
    answer = graph.path_between(start, goal, **choices)
    _present(answer, output, partial(views.route, answer))


@_command(
    click.argument("words", nargs=-1),
    _entity(help="At either end."),
    click.option(
        "--relation", shell_complete=completion.relations, help='Such as WORKS_AT or "object to".'
    ),
    click.option(
        "--document",
        metavar="PATH",
        shell_complete=completion.documents,
        help="Stated in this file, folder or record.",
    ),
    click.option("--new", is_flag=True, help="Only what the last ingest added."),
    _limit(help="Stop after this many."),
    *_FILTERS,
)
def facts(graph: Graph, words: list[str], limit: int, output: Output, **filters: Any) -> None:
    """List the asserted facts above the default confidence, or those with some WORDS."""
    filters["words"] = " ".join(words) or None
    if filters["entity"] is not None:
        filters["entity"] = _id_of(graph, filters["entity"], None, output)
    if not show(islice(graph.facts(**filters), limit or None), output, if_empty="", kind=Fact):
        write(partial(views.no_answer, graph.why_no_facts(**filters)), sys.stderr)


@_command(click.argument("fact_id"), _some)
def why(graph: Graph, fact_id: str, limit: int | None, output: Output) -> None:
    """Show what a fact rests on.

    That is each sentence in its context, the extractors that found it, and the pronouns and aliases
    that were resolved. FACT_ID stands after each quote in an answer. Its first digits are enough.
    """
    whole = graph.why(fact_id)
    found = replace(whole, passages=tuple(_cut([*whole.passages], limit, output, "sentences")))
    if output == "table":
        write(partial(views.explanation, found))
    else:
        show([found] if output == "json" else found.passages, output, kind=Passage)


@_command(
    click.argument("text", required=False, shell_complete=completion.entities()),
    click.option(
        "--type", "kind", metavar="TYPE", help="Only these: Person, Organization and so on."
    ),
)
def entities(graph: Graph, text: str | None, kind: EntityType | None, output: Output) -> None:
    """List the entities, or those with a word that starts with TEXT."""
    show(graph.entities(text, kind), output, if_empty="No entities.", kind=Entity)


@_command()
def documents(graph: Graph, output: Output) -> None:
    """List the documents, with the number of facts that cite each."""

    def briefly(each: DocumentInfo) -> Row:
        return {key: cell for key, cell in asdict(each).items() if key not in ("url", "made_with")}

    show(graph.documents(), output, briefly, "No documents.")


@_command()
def stats(graph: Graph, output: Output) -> None:
    """Count documents, entities and facts, and show what made them."""
    found = graph.stats()
    groups = {
        "documents": {"all": found.documents} | found.languages,
        "words": {"all": found.words},
        "entities": {"all": found.entities} | found.types,
        "facts": {"all": found.facts, "asserted": found.asserted},
        "asserted facts": found.relations,
        "made with": found.made_with,
    }
    counts = ((name, kind, count) for name in groups for kind, count in groups[name].items())
    show(({"of": name, "count": count, "kind": kind} for name, kind, count in counts), output)
    if len({maker.rpartition(" ")[2] for maker in found.made_with}) > 1:
        say("The documents were read with different settings. `kgbuild rebuild` evens that out.")


@_command(
    click.argument(
        "source", metavar="CYPHER|FILE|NAME", required=False, shell_complete=completion.questions
    ),
    click.option("--list", "listing", is_flag=True, help="List the questions that have a NAME."),
    _parameters,
    _server,
)
def query(graph: Graph, source: str | None, listing: bool, output: Output, **how: Any) -> None:
    """Run Cypher, which can read the graph but not change it.

    \b
      kgbuild query career --param name="Jo Berg"
      kgbuild query "MATCH (p:Person)-[:FOUNDED]->(o) RETURN p.name, o.name"
    """
    if listing:
        show(graph.questions(), output)
    elif source is None:
        raise click.UsageError("Give a query, or --list.")
    else:
        show(graph.query(source, **how), output)


@_command(
    click.argument("source", metavar="SPARQL|FILE|NAME", shell_complete=completion.questions),
    _parameters,
)
def sparql(graph: Graph, source: str, parameters: dict[str, object], output: Output) -> None:
    """Run SPARQL on the graph as `export` writes it, with its prefixes declared.

    A parameter takes the place of $KEY.

    \b
      kgbuild sparql colleagues --param name="Jo Berg"
      kgbuild sparql "SELECT ?name { [] a kg:Person ; rdfs:label ?name }"
    """
    show(graph.sparql(source, parameters), output)


def _id_of(
    graph: Graph, name: str, kind: EntityType | Literal["employer"] | None, output: Output
) -> str:
    """Find a name's id, and say whom it was taken for. Only a table forgives a misspelling."""
    from kgbuild.store.lookup import find_employer

    try:
        with graph.open() as store:
            entity = find_employer(store.db, name) if kind == "employer" else store.find(name, kind)
    except NameLookupError as error:
        if error.meant and output == "table":
            _say_last(f'No "{name}" in the graph. Showing {error.meant.name}, spelt almost alike.')
            return error.meant.id
        write(partial(views.candidates, error), sys.stderr)
        if not error.ambiguous:
            write(partial(views.mentions, graph.mentions(error.name)), sys.stderr)
        raise click.exceptions.Exit(1) from error
    if name.casefold() != entity.name.casefold() and not entity.id.startswith(name):
        _say_last(f'"{name}" is taken to be {entity.name}.')
    return entity.id


def _present(answer: Answer[Any], output: Output, heading: Layout | None = None) -> None:
    if heading and answer and output == "table":
        write(heading)
    show(answer, output, if_empty="", kind=answer.kind)
    if answer.why_empty:
        write(partial(views.no_answer, answer.why_empty), sys.stderr)


def _cut(items: Items, limit: int | None, output: Output, what: str) -> Items:
    if limit is None and output == "table" and sys.stdout.isatty():
        limit = _ON_SCREEN
    if limit and limit < len(items):
        _say_last(f"These are {limit:,} of {len(items):,} {what}. --limit 0 shows all.")
        del items[limit:]
    return items


def _say_last(message: str) -> None:
    """Above a long answer, a message would scroll out of sight."""
    click.get_current_context().call_on_close(partial(say, message))
