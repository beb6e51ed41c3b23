"""Time one 5 MB document against the same text as short ones.

python -m benchmarks.long_document TEXTS.jsonl.gz [--megabytes 5]
"""

import json
import tempfile
from pathlib import Path

import click

from benchmarks.measure import KGBUILD, measure
from kgbuild.read import read_documents

_SHORT = 4_000  # characters


@click.command(help=__doc__)
@click.argument("texts", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--megabytes", default=5.0)
def main(texts: Path, megabytes: float) -> None:
    short, size = [""], 0
    lines = (line for d in read_documents(texts, "") for line in d.text.split("\n") if line.strip())
    while size < megabytes * 1e6:
        paragraph = f"{next(lines)}\n\n"
        short += [""] * (len(short[-1]) > _SHORT)
        short[-1] += paragraph
        size += len(paragraph.encode())
    words = sum(len(text.split()) for text in short)
    files = {
        "short.jsonl": "".join(json.dumps({"text": text}) + "\n" for text in short),
        "long.txt": "".join(short),
    }
    click.echo(f"{words:,} words, in {len(short):,} documents and in one")
    with tempfile.TemporaryDirectory() as folder:
        for name, text in files.items():
            (path := Path(folder, name)).write_text(text, encoding="utf-8")
            graph = path.with_suffix(".db")
            cost = measure(
                [KGBUILD, "ingest", path, "--graph", graph, "--workers", 1, "--lang", "en"]
            )
            per_word = 1e6 * cost.cpu / words
            click.echo(f"{name:12} {per_word:.0f} CPU-µs a word, {cost.peak_mb:.0f} MB at most")


if __name__ == "__main__":
    main()
