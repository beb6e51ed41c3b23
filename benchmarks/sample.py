"""Prints a seeded sample of the facts that `kgbuild facts` lists, each with a quote to judge it by.

python -m benchmarks.sample TEXTS [--size 200]
"""

import random
import tempfile
from pathlib import Path

import click

from kgbuild import Graph


@click.command()
@click.argument("texts", type=click.Path(exists=True, path_type=Path))
@click.option("--size", default=200)
def main(texts: Path, size: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        graph = Graph(Path(folder, "graph.db"))
        graph.ingest(texts)
        facts = sorted(graph.facts(), key=lambda fact: (fact.evidence[0].quote, fact.relation))
    click.echo(f"{len(facts)} facts")
    for number, fact in enumerate(random.Random(0).sample(facts, size), 1):
        triple = " | ".join((fact.subject.name, fact.relation, fact.object.name))
        quote = " ".join(fact.evidence[0].quote.split())
        click.echo(f"{number}. {triple} {dict(fact.qualifiers) or ''}\t{quote}")


if __name__ == "__main__":
    main()
