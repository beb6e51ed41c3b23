"""What the sections share: the texts, the ways to run kgbuild, and Markdown tables."""

import itertools
import json
import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from benchmarks.measure import KGBUILD, Cost, measure
from kgbuild.read import read_documents

RUNNERS = Path(__file__).with_name("runners")
NEWS_WORDS = 200_000
_ARTICLES = Path(__file__).parents[1] / "articles"
_CORPORA = {
    "en news": ["en_wikinews"],
    "en encyclopedia": ["en_wikipedia_assorted", "en_wikipedia_major"],
    **{f"{language} parallel": [f"{language}_ntrex_news"] for language in ("en", "sv", "de")},
}
_SYLLABLES = [consonant + vowel for consonant in "bdgklmnprstv" for vowel in "aeiou"]


@dataclass
class Bench:
    scratch: Path
    data: Path | None
    share: float
    large_graph: Path
    _numbers: Iterator[int] = field(default_factory=itertools.count)

    def texts(self, corpus: str, words: int) -> list[str]:
        """The first documents, up to the one that brings them to `words`. At least two."""
        texts: list[str] = []
        wanted = words * self.share
        for text in self._corpus(corpus):
            texts.append(text)
            if (wanted := wanted - len(text.split())) <= 0 and len(texts) > 1:
                break
        return texts

    def path(self, suffix: str) -> Path:
        return self.scratch / f"{next(self._numbers)}{suffix}"

    def records(self, texts: Iterable[str]) -> Path:
        path = self.path(".jsonl")
        path.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
        return path

    def command(self, *arguments: object) -> Cost:
        """`kgbuild ingest` into a new graph."""
        return measure([KGBUILD, "ingest", *arguments, "--graph", self.path(".db")])

    def api(self, *paths: Path, workers: int = 0, graph: Path | None = None) -> Cost:
        """`Graph.ingest`, once for each path. See runners/api.py for the output."""
        graph = graph or self.path(".db")
        return measure([sys.executable, RUNNERS / "api.py", graph, workers, *paths])

    def _corpus(self, name: str) -> Iterator[str]:
        if self.data:
            for file in _CORPORA[name]:
                documents = read_documents(self.data / "text" / f"{file}.jsonl.gz", file)
                yield from (document.text for document in documents)
        else:
            yield from _copies(language=name[:2])


def _copies(language: str) -> Iterator[str]:
    """Without end. Each copy has other names, so that the graph grows as it would with news."""
    files = sorted(_ARTICLES.glob(f"*/docs/{language}-*.txt"))
    articles = [file.read_text(encoding="utf-8") for file in files]
    keys = [json.loads(file.read_bytes()) for file in _ARTICLES.glob("*/expected.json")]
    names = {entry["person"].split()[-1] for key in keys for entry in key["colleagues"]}
    surname = re.compile(rf"\b(?:{'|'.join(map(re.escape, sorted(names)))})\b")
    for length in itertools.count():
        for ending in itertools.product(_SYLLABLES, repeat=length):
            yield from (surname.sub(rf"\g<0>{''.join(ending)}", text) for text in articles)


def words_in(texts: Iterable[str]) -> int:
    return sum(len(text.split()) for text in texts)


def header(*columns: str) -> None:
    row(*columns)
    print("|---" * len(columns) + "|")


def row(*cells: object) -> None:
    print(
        "|", " | ".join(f"{c:,}" if isinstance(c, int) else str(c) for c in cells), "|", flush=True
    )


COSTS = ("Words", "CPU s", "Wall s", "Peak MB", "Words per CPU-s")


def costs(words: int, cost: Cost) -> tuple[object, ...]:
    return (
        words,
        f"{cost.cpu:.1f}",
        f"{cost.wall:.1f}",
        round(cost.peak_mb),
        round(words / cost.cpu),
    )
