"""Measure kgbuild and its peers, and print the tables of docs/speed.md.

With no SECTION it runs all but `scale` and `questions`, which ingest 3 million words. The first
run of `peers` installs them under build/peers, for which it needs micromamba, Java and Maven.
"""

import platform
import re
import tempfile
from pathlib import Path

import click
from loky import cpu_count

from benchmarks.speed import ingests, peers, scale, stages
from benchmarks.speed.bench import Bench

USUAL = {
    "peers": peers.compare,
    "stages": stages.by_stage,
    "variants": ingests.variants,
    "workers": ingests.workers,
    "cluster": ingests.cluster,
    "start-up": ingests.start_up,
}
SECTIONS = USUAL | {"scale": scale.growth, "questions": scale.questions}


@click.command(help=__doc__)
@click.argument("sections", nargs=-1, type=click.Choice([*SECTIONS]))
@click.option(
    "--data",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="The folder whose text/ has the corpora. Default: copies of benchmarks/articles.",
)
@click.option("--share", default=1.0, help="Of the usual amount of text, for a quick look.")
@click.option(
    "--graph",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Where `scale` keeps its large graph, and where `questions` finds it.",
)
def main(sections: tuple[str, ...], data: Path | None, share: float, graph: Path | None) -> None:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    print(f"{cpu_count()} cores of {model[1] if model else platform.machine()}.", end=" ")
    print("Public corpora." if data else "Copies of the benchmark's articles, with other names.")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Path(scratch), data, share, graph or Path(scratch, "large.db"))
        for name in sections or USUAL:
            print(f"\n### {name}\n", flush=True)
            SECTIONS[name](bench)


if __name__ == "__main__":
    main()
