"""A whole `kgbuild ingest` against textacy's subject-verb-object pass, on the same text.

micromamba create -y -p build/peer -c conda-forge python=3.11 pip spacy-model-en_core_web_sm
build/peer/bin/pip install textacy click
.venv/bin/python -m benchmarks.speed en_wikinews.jsonl.gz --peer-python build/peer/bin/python
"""

import json
import statistics
import tempfile
from pathlib import Path

import click

from benchmarks.measure import KGBUILD, Cost, measure
from kgbuild.read import read_documents

_PARAGRAPH = (
    "Ingrid Solvhammar is the chief engineer at Brinewell Energy. She joined the company in 2019"
    " and lives in Aberdeen. Marine biologist Callum Oyelaran also works for Brinewell Energy.\n"
)
_START_UPS = 5


@click.command(help=__doc__)
@click.argument("corpus", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--peer-python", required=True, help="A Python with textacy and en_core_web_sm.")
@click.option("--workers", type=int, help="Default: kgbuild's own.")
@click.option("--peer-only", is_flag=True, help="Check the peer's environment.")
def main(corpus: Path, peer_python: str, workers: int | None, peer_only: bool) -> None:
    documents = [*read_documents(corpus, corpus.name)]
    words = sum(len(document.text.split()) for document in documents)
    print(f"{corpus.name}: {len(documents):,} documents, {words:,} words between spaces\n")
    print(f"{'':34}{'CPU s':>8}{'wall s':>8}{'peak MB':>9}{'words/CPU s':>13}")

    def report(name: str, cost: Cost) -> None:
        figures = f"{cost.cpu:8.1f}{cost.wall:8.1f}{cost.peak_mb:9.0f}{words / cost.cpu:13,.0f}"
        print(f"{name:34}{figures}", flush=True)

    with tempfile.TemporaryDirectory() as scratch:
        texts = Path(scratch, "texts.jsonl")
        texts.write_text("".join(json.dumps({"text": d.text}) + "\n" for d in documents))
        peer = measure([peer_python, Path(__file__).with_name("textacy_pass.py"), texts])
        report("textacy, start to exit", peer)
        bare = json.loads(peer.output)["cpu"]
        print(f"{'textacy, without its start-up':34}{bare:8.1f}{words / bare:30,.0f}")
        if peer_only:
            return
        chosen = ["--workers", workers] if workers else []
        ours = measure([KGBUILD, "ingest", corpus, "--graph", Path(scratch, "all.db"), *chosen])
        report("kgbuild ingest, start to exit", ours)
        print(f"\nSpeed against textacy: {peer.cpu / ours.cpu:.2f} times", end="")
        print(f" ({bare / ours.cpu:.2f} if only kgbuild is charged for its start-up)\n")
        _report_start_ups(Path(scratch))


def _report_start_ups(scratch: Path) -> None:
    paragraph = scratch / "paragraph.txt"
    paragraph.write_text(_PARAGRAPH)
    ingest = [KGBUILD, "ingest", paragraph, "--graph"]
    for name, commands in {
        "kgbuild --help": [[KGBUILD, "--help"]] * _START_UPS,
        "one-paragraph ingest": [[*ingest, scratch / f"{n}.db"] for n in range(_START_UPS)],
    }.items():
        seconds = statistics.median(measure(command).wall for command in commands)
        print(f"{name}: {seconds:.2f} s from start to exit, median of {_START_UPS}")


if __name__ == "__main__":
    main()
