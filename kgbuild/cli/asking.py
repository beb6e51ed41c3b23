"""Commands that ask the graph."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from kgbuild.cli import options, views
from kgbuild.cli.output import show

if TYPE_CHECKING:
    from kgbuild.api import Graph
    from kgbuild.project.neo4j.server import Neo4j


@click.command()
@click.argument("name")
@click.option("--include-former", is_flag=True, help="Add those whose overlap is unknown.")
@click.option(
    "--at", type=click.IntRange(1, 9999), metavar="YEAR", help="Colleagues in this year only."
)
@options.server
@options.as_json
@options.graph
def colleagues(
    graph: Graph,
    name: str,
    include_former: bool,
    at: int | None,
    server: Neo4j | None,
    as_json: bool,
) -> None:
    """List a person's colleagues, with the sentences that show it.

    These are people at the same organisation now or in years known to overlap, and people whom a
    document calls colleagues. NAME is a name, an alias or an id.
    """
    rows = graph.colleagues(name, at=at, include_former=include_former, neo4j=server)
    hint = "" if include_former else " --include-former adds those whose overlap is unknown."
    show(rows, as_json, views.colleague, f"No colleagues of {name} are known.{hint}")


@click.command()
@click.option("--all", "every", is_flag=True, help="Also negated, hypothetical and unsure ones.")
@options.as_json
@options.graph
def facts(graph: Graph, every: bool, as_json: bool) -> None:
    """List the asserted facts above the default confidence."""
    from kgbuild.project.records import fact_record

    show(map(fact_record, graph.facts(all=every)), as_json, views.fact, "No facts.")


@click.command()
@options.as_json
@options.graph
def entities(graph: Graph, as_json: bool) -> None:
    """List the entities, with their aliases."""
    from kgbuild.project.records import entity_record

    show(map(entity_record, graph.entities()), as_json, views.entity, "No entities.")


@click.command()
@click.argument("source", metavar="CYPHER|FILE|NAME", required=False)
@click.option("--list", "listing", is_flag=True, help="List the questions that have a NAME.")
@options.parameters
@options.server
@options.as_json
@options.graph
def query(
    graph: Graph,
    source: str | None,
    listing: bool,
    parameters: dict[str, object],
    server: Neo4j | None,
    as_json: bool,
) -> None:
    """Run Cypher, which can read the graph but not change it.

    \b
      kgbuild query career --param name="Jo Berg"
      kgbuild query "MATCH (p:Person)-[:FOUNDED]->(o) RETURN p.name, o.name"
    """
    from kgbuild.project.questions import catalogue

    if listing:
        show(catalogue(), as_json)
    elif source is None:
        raise click.UsageError("Give a query, or --list.")
    else:
        show(graph.query(source, parameters, neo4j=server), as_json)


@click.command()
@click.argument("source", metavar="SPARQL|FILE|NAME")
@options.parameters
@options.as_json
@options.graph
def sparql(graph: Graph, source: str, parameters: dict[str, object], as_json: bool) -> None:
    """Run SPARQL on the graph as `export` writes it, with its prefixes declared.

    A parameter takes the place of $KEY.

    \b
      kgbuild sparql colleagues --param name="Jo Berg"
      kgbuild sparql "SELECT ?name { [] a kg:Person ; rdfs:label ?name }"
    """
    show(graph.sparql(source, parameters), as_json)
