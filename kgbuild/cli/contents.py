"""Commands that show what a graph holds."""

from __future__ import annotations

from dataclasses import asdict
from typing import TYPE_CHECKING

import click

from kgbuild.cli import options
from kgbuild.cli.output import Row, say, show

if TYPE_CHECKING:
    from kgbuild.api import Graph


@click.command()
@options.as_json
@options.graph
def documents(graph: Graph, as_json: bool) -> None:
    """List the documents, with their provenance and the number of facts that cite them."""
    show(map(asdict, graph.documents()), as_json, _without_maker, "No documents.")


@click.command()
@options.as_json
@options.graph
def stats(graph: Graph, as_json: bool) -> None:
    """Count documents, entities and facts, and show which models and settings made them."""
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
    show(rows, as_json)
    if len({maker.rpartition(" ")[2] for maker in found.made_with}) > 1:
        say("The documents were read with different settings. `kgbuild rebuild` evens that out.")


def _without_maker(row: Row) -> Row:
    return {key: value for key, value in row.items() if key != "made_with"}
