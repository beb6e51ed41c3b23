"""The CPU time that each extractor takes on parsed news.

python -m benchmarks.extractor_speed DATA
"""

import time
import timeit
from itertools import islice
from pathlib import Path

import click

from kgbuild.annotate.model_files import SHIPPED
from kgbuild.cli.output import show
from kgbuild.extract.ensemble import load_extractor
from kgbuild.pipeline import EXTRACTORS, Pipeline
from kgbuild.read import read_documents
from kgbuild.syntax.shaping import trees_of

ARTICLES = 80


@click.command()
@click.argument("data", type=click.Path(path_type=Path, exists=True))
def main(data: Path) -> None:
    articles = islice(read_documents(data / "text/en_wikinews.jsonl.gz", "news"), ARTICLES)
    documents = [trees_of(parsed) for parsed in map(Pipeline().annotate, articles)]
    words = sum(len(tree.nodes) for trees in documents for tree in trees)

    def row(name: str) -> dict:
        extractor = load_extractor(name, SHIPPED, verify=False)
        timer = timeit.Timer(lambda: [[*extractor(d)] for d in documents], timer=time.process_time)
        seconds = min(timer.repeat(repeat=3, number=1))
        return {"extractor": name, "microseconds a word": round(1e6 * seconds / words, 1)}

    show(map(row, EXTRACTORS), "table")


if __name__ == "__main__":
    main()
