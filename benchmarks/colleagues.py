"""Scores `colleagues` on labelled articles, with and without coreference.

python -m benchmarks.colleagues benchmarks/articles/held-out
"""

import json
import tempfile
from contextlib import suppress
from pathlib import Path

import click

from kgbuild import Graph
from kgbuild.errors import KgbuildError
from kgbuild.pipeline import Settings


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(folder: Path) -> None:
    expected = json.loads((folder / "expected.json").read_bytes())
    fullest = {name: group[0] for group in expected["same_entity"] for name in group}
    for coreference in (True, False):
        right = given = wanted = 0
        with tempfile.TemporaryDirectory() as scratch:
            graph = Graph(Path(scratch, "graph.db"))
            graph.ingest(folder / "docs", Settings(coreference=coreference))
            for question in expected["colleagues"]:
                answer = set()
                with suppress(KgbuildError):  # an unknown or ambiguous name is no answer
                    names = (row["colleague"] for row in graph.colleagues(question["person"]))
                    answer = {fullest.get(name, name) for name in names} - {
                        *question.get("may", ())
                    }
                right += len(answer.intersection(question["must"]))
                given, wanted = given + len(answer), wanted + len(question["must"])
        click.echo(
            f"coreference {'on' if coreference else 'off'}: precision {right / max(given, 1):.3f},"
            f" recall {right / wanted:.3f}, F1 {2 * right / (given + wanted):.3f}"
        )


if __name__ == "__main__":
    main()
