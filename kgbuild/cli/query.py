"""Commands that run a query of the user's own, or a question by its name."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from kgbuild.cli import completion, options
from kgbuild.cli.output import Output, show

if TYPE_CHECKING:
    from kgbuild.api import Graph
    from kgbuild.backends.neo4j.server import Neo4j


@click.command()
@click.argument(
    "source", metavar="CYPHER|FILE|NAME", required=False, shell_complete=completion.questions
)
@click.option("--list", "listing", is_flag=True, help="List the questions that have a NAME.")
@options.parameters
@options.server
@options.output
@options.graph
def query(
    graph: Graph,
    source: str | None,
    listing: bool,
    parameters: dict[str, object],
    neo4j: Neo4j | None,
    output: Output,
) -> None:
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
        show(graph.query(source, parameters, neo4j), output)


@click.command()
@click.argument("source", metavar="SPARQL|FILE|NAME", shell_complete=completion.questions)
@options.parameters
@options.output
@options.graph
def sparql(graph: Graph, source: str, parameters: dict[str, object], output: Output) -> None:
    """Run SPARQL on the graph as `export` writes it, with its prefixes declared.

    A parameter takes the place of $KEY.

    \b
      kgbuild sparql colleagues --param name="Jo Berg"
      kgbuild sparql "SELECT ?name { [] a kg:Person ; rdfs:label ?name }"
    """
    show(graph.sparql(source, parameters), output)
