"""Writes a sheet on which to judge the facts that `kgbuild facts` lists, and scores it.

    python -m benchmarks.sample write TEXTS SHEET.csv [--size 200]
    python -m benchmarks.sample score SHEET.csv

The judge fills in `verdict`: "right", "false" or "meaningless". A fact is right if its quote says
it, with those ends, qualifiers and dates, and a reader learns something from it as it is shown.
The sheet has no confidences. They are kept beside it, in SHEET.key.json.
"""

import csv
import json
import random
import tempfile
from pathlib import Path

import click

from kgbuild import Graph
from kgbuild.evaluate.curves import calibration_error
from kgbuild.store import Store
from kgbuild.types.graph import Fact

VERDICTS = ("right", "false", "meaningless")
_SURE = 0.9
_CONTEXT = 300  # characters before the quote, in which to check what a pronoun stands for


@click.group()
def main() -> None:
    pass


@main.command()
@click.argument("texts", type=click.Path(exists=True, path_type=Path))
@click.argument("sheet", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--size", default=200)
@click.option("--seed", default=0)
def write(texts: Path, sheet: Path, size: int, seed: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        graph = Graph(Path(folder, "graph.db"))
        graph.ingest(texts, workers=1)
        facts = sorted(graph.facts(), key=lambda fact: (fact.surest.quote, fact.relation, fact.id))
        sample = random.Random(seed).sample(facts, min(size, len(facts)))
        with graph.open() as store:
            rows = [_row(number, fact, store) for number, fact in enumerate(sample, 1)]
    if not rows:
        raise click.ClickException(f"{texts} gives no listed fact")
    with sheet.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    sheet.with_suffix(".key.json").write_text(json.dumps([fact.confidence for fact in sample]))
    click.echo(f"Wrote {len(rows)} of {len(facts)} listed facts to {sheet}.")


def _row(number: int, fact: Fact, store: Store) -> dict[str, object]:
    surest = fact.surest
    query = "SELECT text FROM documents JOIN texts ON document = key WHERE name = ?"
    (text,) = store.db.execute(query, (surest.document,)).fetchone()
    before = text[max(surest.start - _CONTEXT, 0) : surest.start]
    return {
        "number": number,
        "verdict": "",
        "subject": fact.subject.name,
        "relation": fact.relation,
        "object": fact.object.name,
        "qualifiers": "; ".join(f"{key}={value}" for key, value in fact.qualifiers.items()),
        "attributed to": fact.status.attributed_to,
        "quote": " ¶ ".join(" ".join(evidence.quote.split()) for evidence in fact.proof),
        "text before": " ".join(before.split()) if surest.links else "",
        "document": surest.source,
    }


@main.command()
@click.argument("sheet", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def score(sheet: Path) -> None:
    confidences = json.loads(sheet.with_suffix(".key.json").read_text())
    with sheet.open(encoding="utf-8-sig", newline="") as file:
        verdicts = {int(r["number"]): r["verdict"].strip().lower() for r in csv.DictReader(file)}
    numbers = range(1, len(confidences) + 1)
    if unjudged := [str(number) for number in numbers if verdicts.get(number) not in VERDICTS]:
        raise click.ClickException(f"no verdict in rows {', '.join(unjudged)}")
    right = [verdicts[number] == "right" for number in numbers]
    sure = [held for held, chance in zip(right, confidences, strict=True) if chance >= _SURE]
    click.echo(f"right and meaningful  {sum(right) / len(right):.3f} of {len(right)}")
    click.echo(f"false                 {[*verdicts.values()].count('false') / len(right):.3f}")
    click.echo(f"right at 0.9 or more  {sum(sure) / max(len(sure), 1):.3f} of {len(sure)}")
    click.echo(f"calibration error     {calibration_error(confidences, right):.3f}")


if __name__ == "__main__":
    main()
