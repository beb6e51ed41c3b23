"""Whether `said` lists the labelled quotations, and under the right speaker.

.venv/bin/python -m benchmarks.quotations DATA [--part development] [--misses]

A row is right if the labels give each of its lines to its speaker. A quotation is listed if a right
row has any of its lines.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import click

from kgbuild import Document
from kgbuild.pipeline import Pipeline
from kgbuild.train.texts import read_texts
from kgbuild.types.findings import Findings

LABELS = Path(__file__).with_name("labels") / "quotations.txt"


class Label(NamedTuple):
    lines: set[int]
    speaker: str
    required: bool


def labelled(part: str) -> Iterator[tuple[int, list[Label]]]:
    rows = LABELS.read_text(encoding="utf-8").split(f"[{part}]\n")[1].split("[")[0]
    for row in rows.splitlines():
        found = re.findall(r" (\d+)-?(\d*):([^ ?]+)(\??)", row)
        labels = [
            Label({*range(int(first), int(last or first) + 1)}, name.replace("_", " "), not doubt)
            for first, last, name, doubt in found
        ]
        yield int(row.split()[0]), labels


def score(found: Findings, labels: list[Label], tell: Callable[[str], None]) -> Counter[str]:
    text, counts, listed = found.document.text, Counter[str](), set()
    for row in found.attributions:
        who = next(each for each in found.referents if row.speaker in each.mentions)
        first, last = (text.count("\n", 0, offset) for offset in (row.start, row.end))
        own = [label for label in labels if re.search(label.speaker, " ".join(who.forms))]
        lines = {*range(first, last + 1)}
        is_right = lines <= {line for label in own for line in label.lines}
        counts.update(rows=1, right=is_right)
        if is_right:
            listed |= {labels.index(label) for label in own if label.lines & lines}
        else:
            tell(f"wrong {first}-{last}: {who.name} {row.confidence}: {text[row.start : row.end]}")
    for number, label in enumerate(labels):
        counts.update(quotations=label.required, listed=label.required and number in listed)
        if label.required and number not in listed:
            tell(f"missed {label.speaker}: {text.splitlines()[min(label.lines)]}")
    return counts


def summary(counts: Counter[str]) -> str:
    right, rows, listed, all_ = (counts[key] for key in ("right", "rows", "listed", "quotations"))
    return (
        f"right {right}/{rows} = {right / rows:.3f}, listed {listed}/{all_} = {listed / all_:.3f}"
    )


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--part", type=click.Choice(["development", "test"]), default="test")
@click.option("--misses", is_flag=True)
def main(data: Path, part: str, misses: bool) -> None:
    pipeline = Pipeline()
    for language in ("en", "sv", "de"):
        texts = [*read_texts(data, f"text/{language}_ntrex_news.jsonl").items()]
        counts = Counter[str]()
        for number, labels in labelled(part):
            found = pipeline.analyse(Document(*texts[number], language))
            counts += score(found, labels, click.echo if misses else lambda _: None)
        click.echo(f"{language}: {summary(counts)}")


if __name__ == "__main__":
    main()
