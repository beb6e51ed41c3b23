"""kgbuild against itself: kinds of input, extractors, workers, a cluster and start-up."""

import html
import statistics
from pathlib import Path

from benchmarks.measure import KGBUILD, measure
from benchmarks.speed.bench import COSTS, NEWS_WORDS, Bench, costs, header, row, words_in
from kgbuild.pipeline import EXTRACTORS
from tools.dask_cluster import Cluster

_VARIANT_WORDS = 40_000
_RUNS = 5
PARAGRAPH = (
    "Ingrid Solvhammar is the chief engineer at Brinewell Energy. She joined the company in 2019"
    " and lives in Aberdeen. Marine biologist Callum Oyelaran also works for Brinewell Energy.\n"
)


def variants(bench: Bench) -> None:
    def report(name: str, texts: list[str], *options: str) -> None:
        cost = bench.command(bench.records(texts), "--workers", 1, *options)
        row(name, len(texts), *costs(words_in(texts), cost))

    header("Input", "Documents", *COSTS)
    for code, language in {"en": "English", "sv": "Swedish", "de": "German"}.items():
        report(language, bench.texts(f"{code} parallel", _VARIANT_WORDS))
    english = bench.texts("en parallel", _VARIANT_WORDS)
    lines = [line for text in english for line in text.split("\n") if line.strip()]
    report("English, each line a document", lines, "--lang", "en")
    report("English, as one document", ["\n\n".join(english)])
    for extractor in EXTRACTORS[:-1]:
        report(f"English, `--extractor {extractor}`", english, "--extractor", extractor)


def workers(bench: Bench) -> None:
    texts = bench.texts("en news", NEWS_WORDS)
    inputs = {
        "News in one JSON Lines file": bench.records(texts),
        "The same as HTML pages": _pages(bench.path(""), texts),
        "The same as one document": bench.records(["\n\n".join(texts)]),
    }
    header("Input", "Words", "One worker, wall s", "Two workers", "Times as fast", "More CPU time")
    for name, path in inputs.items():
        one, two = (bench.command(path, "--workers", count) for count in (1, 2))
        figures = f"{one.wall:.1f}", f"{two.wall:.1f}", f"{one.wall / two.wall:.2f}"
        row(name, words_in(texts), *figures, f"{two.cpu / one.cpu - 1:.0%}")


def _pages(folder: Path, texts: list[str]) -> Path:
    folder.mkdir()
    for number, text in enumerate(texts):
        body = "".join(f"<p>{html.escape(part)}</p>" for part in text.split("\n\n"))
        page = f"<!doctype html><meta charset=utf-8><body><article>{body}</article></body>"
        (folder / f"{number}.html").write_text(page, encoding="utf-8")
    return folder


def cluster(bench: Bench) -> None:
    import psutil

    texts = bench.texts("en news", NEWS_WORDS)
    (home := bench.path("")).mkdir()
    with Cluster(home) as dask:
        started = {"Scheduler": [dask.scheduler], "Two workers": [dask.add_worker() for _ in "ab"]}
        groups = {name: [psutil.Process(p.pid) for p in own] for name, own in started.items()}

        def seconds(name: str) -> float:
            return sum(sum(process.cpu_times()[:2]) for process in groups[name])

        before = {name: seconds(name) for name in groups}
        writer = bench.command(bench.records(texts), "--scheduler", dask.address)
        rows = [("Writer", writer.cpu, writer.peak_mb)] + [
            (name, seconds(name) - before[name], max(p.memory_info().rss for p in own) / 2**20)
            for name, own in groups.items()
        ]
    words = words_in(texts)
    header(f"{words:,} words in {writer.wall:.1f} s", "CPU s", "CPU-µs a word", "MB a process")
    for name, cpu, megabytes in rows:
        row(name, f"{cpu:.1f}", f"{1e6 * cpu / words:.0f}", round(megabytes))


def start_up(bench: Bench) -> None:
    (paragraph := bench.path(".txt")).write_text(PARAGRAPH)
    header("From start to exit", f"Wall s, median of {_RUNS}")
    for name, run in {
        "`kgbuild --help`": lambda: measure([KGBUILD, "--help"]),
        "`kgbuild ingest` of one paragraph": lambda: bench.command(paragraph),
    }.items():
        row(name, f"{statistics.median(run().wall for _ in range(_RUNS)):.2f}")
