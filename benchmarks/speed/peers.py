"""kgbuild against other extractors, each in an environment of its own."""

import shutil
import subprocess
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from benchmarks.measure import measure
from benchmarks.speed.bench import COSTS, NEWS_WORDS, RUNNERS, Bench, costs, header, row, words_in

_HOME = Path(__file__).parents[2] / "build" / "peers"
_WARM_UP_SHARE = 10  # the first tenth of the documents counts as start-up


class Peer(NamedTuple):
    name: str
    install: Callable[[], list[object]]  # gives the command
    argument: str


def _once(folder: Path, install: Callable[[], None]) -> None:
    if not (stamp := folder / ".installed").exists():
        shutil.rmtree(folder, ignore_errors=True)
        install()
        stamp.touch()


def _run(*command: object) -> None:
    subprocess.run([*map(str, command)], check=True, stdout=2)


@cache
def _python() -> list[object]:
    folder = _HOME / "python"

    def install() -> None:
        # spaCy's models are not on PyPI.
        packages = ("python=3.11", "pip", "spacy-model-en_core_web_sm")
        _run("micromamba", "create", "-q", "-y", "-p", folder, "-c", "conda-forge", *packages)
        peers = ("textacy==0.13.0", "triplet-extract==0.5.0")
        _run(folder / "bin/python", "-m", "pip", "install", "-q", *peers)

    _once(folder, install)
    return [folder / "bin/python", RUNNERS / "python_peer.py"]


@cache
def _java() -> list[object]:
    folder = _HOME / "corenlp"
    goal = "org.apache.maven.plugins:maven-dependency-plugin:3.6.1:copy-dependencies"
    fetch = ("mvn", "-B", "-q", "-f", RUNNERS / "corenlp.pom.xml", goal)
    _once(folder, lambda: _run(*fetch, f"-DoutputDirectory={folder}"))
    _run("javac", "-cp", f"{folder}/*", "-d", folder, RUNNERS / "CoreNlpPeer.java")
    # The serial collector, with room to spare, spends the least CPU time.
    return [
        "java",
        "-XX:MaxRAMPercentage=50",
        "-XX:+UseSerialGC",
        "-cp",
        f"{folder}:{folder}/*",
        "CoreNlpPeer",
    ]


KBP = Peer("CoreNLP KBP", _java, "ner,coref,kbp")
# Slower peers get fewer words, and kgbuild is run on each sample too.
_SAMPLES = {
    NEWS_WORDS: [
        Peer("textacy", _python, "textacy"),
        Peer("textacy without spaCy's `ner`", _python, "textacy-lean"),
    ],
    50_000: [Peer("triplet-extract", _python, "triplet-extract")],
    10_000: [
        Peer("CoreNLP OpenIE", _java, "natlog,openie"),
        Peer("CoreNLP OpenIE with coreference", _java, "ner,coref,natlog,openie"),
        KBP,
    ],
}


def compare(bench: Bench) -> None:
    header("", *COSTS, "After start-up", "kgbuild's lead", "Lead after start-up")
    for size, peers in _SAMPLES.items():
        texts = bench.texts("en news", size)
        cut = max(1, len(texts) // _WARM_UP_SHARE)
        halves, words, later = (texts[:cut], texts[cut:]), words_in(texts), words_in(texts[cut:])
        records = [*map(bench.records, halves)]
        command, api = bench.command(*records), bench.api(*records, workers=1)
        row("`kgbuild ingest`", *costs(words, command), "", "", "")
        row(
            "`Graph.ingest`, one worker",
            *costs(words, api),
            round(later / float(api.output)),
            "",
            "",
        )
        files = [bench.path(".txt") for _ in halves]
        for file, half in zip(files, halves, strict=True):
            file.write_text("\0".join(half), encoding="utf-8")
        for peer in peers:
            try:
                runner = peer.install()
            except (OSError, subprocess.CalledProcessError) as error:
                row(peer.name, f"Could not be installed: {error}")
                continue
            cost = measure([*runner, peer.argument, *files])
            warm = float(cost.output)
            leads = (f"{lead:.2f}" for lead in (cost.cpu / command.cpu, warm / float(api.output)))
            row(peer.name, *costs(words, cost), round(later / warm), *leads)
