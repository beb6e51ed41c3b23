"""Commands that show what a graph holds."""

from __future__ import annotations

from dataclasses import asdict
from typing import TYPE_CHECKING

import click

from kgbuild.cli import completion, options
from kgbuild.cli.output import Output, say, show
from kgbuild.query.rows import Row
from kgbuild.types.graph import Entity, EntityType

if TYPE_CHECKING:
    from kgbuild.api import Graph
    from kgbuild.store.listings import DocumentInfo


@click.command()
@click.argument("text", required=False, shell_complete=completion.entities())
@click.option("--type", "kind", metavar="TYPE", help="Only these: Person, Organization and so on.")
@options.output
@options.graph
def entities(graph: Graph, text: str | None, kind: EntityType | None, output: Output) -> None:
    """List the entities, or those with a word that starts with TEXT."""
    show(graph.entities(text, kind), output, if_empty="No entities.", kind=Entity)


@click.command()
@options.output
@options.graph
def documents(graph: Graph, output: Output) -> None:
    """List the documents, with the number of facts that cite each."""
    show(graph.documents(), output, _briefly, "No documents.")


@click.command()
@options.output
@options.graph
def stats(graph: Graph, output: Output) -> None:
    """Count documents, entities and facts, and show what made them."""
    found = graph.stats()
    groups = [
        ("documents", {"all": found.documents} | found.languages),
        ("words", {"all": found.words}),
        ("entities", {"all": found.entities} | found.types),
        ("facts", {"all": found.facts, "asserted": found.asserted}),
        ("asserted facts", found.relations),
        ("made with", found.made_with),
    ]
    rows = (
        {"of": name, "count": count, "kind": kind}
        for name, counts in groups
        for kind, count in counts.items()
    )
    show(rows, output)
    if len({maker.rpartition(" ")[2] for maker in found.made_with}) > 1:
        say("The documents were read with different settings. `kgbuild rebuild` evens that out.")


def _briefly(document: DocumentInfo) -> Row:
    return {
        key: value for key, value in asdict(document).items() if key not in ("url", "made_with")
    }
