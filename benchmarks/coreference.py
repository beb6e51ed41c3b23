"""Scores the word linker on GAP, and measures what it adds to a graph.

python -m benchmarks.coreference DATA
"""

import csv
import gzip
from collections import Counter
from pathlib import Path

import click

from kgbuild.pipeline import Pipeline, Settings
from kgbuild.read import read_documents
from kgbuild.types.document import Document
from kgbuild.types.graph import DEFAULT_CONFIDENCE

NEWS = ("en_ntrex_news", "sv_ntrex_news", "de_ntrex_news")


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(data: Path) -> None:
    click.echo(f"GAP validation F1: {gap_f1(data / 'coref' / 'en_gap-validation.tsv.gz'):.1f}")
    linked, unlinked = (Pipeline(Settings(coreference=on)) for on in (True, False))
    for name in NEWS:
        counts: Counter[tuple[str, bool]] = Counter()
        for document in read_documents(data / "text" / f"{name}.jsonl.gz", name):
            annotation = linked.annotate(document)
            for on, pipeline in ((True, linked), (False, unlinked)):
                findings = pipeline.normalizer(annotation).findings(pipeline.head)
                for said in findings.statements:
                    if said.status.asserted and said.evidence.confidence >= DEFAULT_CONFIDENCE:
                        counts["listed", on] += 1
                        counts["jobs", on] += said.relation == "WORKS_AT"
        for what in ("listed", "jobs"):
            click.echo(f"{name}, {what}: {counts[what, False]} without, {counts[what, True]} with")


def gap_f1(path: Path) -> float:
    """A name counts as the pronoun's referent if a mention in the pronoun's chain overlaps it."""
    pipeline = Pipeline()
    outcomes: Counter[tuple[bool, bool]] = Counter()
    with gzip.open(path, "rt", encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            chains = pipeline.normalizer(
                pipeline.annotate(Document(row["ID"], row["Text"]))
            ).chains()
            pronoun = int(row["Pronoun-offset"])
            chain = next((c for c in chains if any(start == pronoun for start, _ in c)), [])
            for name in "AB":
                first = int(row[f"{name}-offset"])
                found = any(start < first + len(row[name]) and first < end for start, end in chain)
                outcomes[found, row[f"{name}-coref"] == "TRUE"] += 1
    right = outcomes[True, True]
    return 200 * right / (2 * right + outcomes[True, False] + outcomes[False, True])


if __name__ == "__main__":
    main()
