"""Commands that take the graph elsewhere."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

import kgbuild
from kgbuild.cli import completion, options
from kgbuild.cli.output import say


@click.command()
@click.argument("file", type=options.ANY_PATH)
@click.option(
    "--min-confidence", type=click.FloatRange(0, 1), help="Leave out facts that are less sure."
)
@click.option("--base-iri", metavar="IRI", help="RDF: how the IRIs of entities and facts begin.")
@click.option("--plain", is_flag=True, help="RDF: names and asserted triples, no provenance.")
@click.option(
    "--delimiter",
    type=click.Choice([",", ";"]),
    help="CSV: ';' also writes decimal commas, as Swedish and German Excel expects.",
)
@click.option(
    "--around",
    metavar="NAME",
    multiple=True,
    shell_complete=completion.entities(),
    help="HTML: only the neighbourhood of this entity. May be repeated.",
)
@click.option(
    "--depth", type=click.IntRange(1, 4), help="HTML: how many facts away from it. Default: 2."
)
@options.graph
def export(graph: kgbuild.Graph, file: Path, **choices: Any) -> None:
    """Write the graph to FILE, in the format of its suffix.

    \b
      .ttl .nt .nq .jsonld  RDF
      .csv .jsonl           a row for each fact
      .html                 one page to browse, with the cited sentences
      .graphml              a network for Gephi
      .neo4j                a folder for `neo4j-admin database import`
    """
    graph.export(file, **{key: value for key, value in choices.items() if value is not None})
    say(f"Wrote {file}.")


@click.command()
@click.option(
    "--replace", is_flag=True, help="Compare everything, and replace another kgbuild graph."
)
@options.graph
def sync(graph: kgbuild.Graph, replace: bool) -> None:
    """Make a Neo4j database match the graph, sending only what has changed.

    The server is named by NEO4J_URI, NEO4J_USERNAME, NEO4J_PASSWORD and NEO4J_DATABASE. Your own
    nodes and edges there are left as they are.
    """
    from tqdm import tqdm

    with tqdm(desc="Syncing", unit=" rows", unit_scale=True, disable=None, leave=False) as bar:
        report = graph.sync(replace=replace, progress=bar.update)
    say(
        f"Neo4j matches the graph. Nodes and edges: {report.created:,} created,"
        f" {report.updated:,} updated, {report.deleted:,} deleted."
    )
