"""The benchmarks in a data folder, and how a pipeline is run on them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from kgbuild.evaluate import BENCHMARKS, benchie, carb, matching
from kgbuild.evaluate.curves import Curve
from kgbuild.evaluate.rows import Row, read_gold, read_predictions
from kgbuild.types.document import Document

if TYPE_CHECKING:
    from kgbuild.pipeline import Pipeline


@dataclass(frozen=True, slots=True)
class Benchmark:
    language: str
    sentences: list[str]
    triples: bool  # it scores compact triples, without confidences, in place of n-ary tuples
    metrics: dict[str, Callable[[Iterable[Row]], Curve]]
    peers: dict[str, list[Row]]

    def predict(self, pipeline: Pipeline) -> list[Row]:
        """What `kgbuild extract --lines` prints for the sentences."""
        document = Document("benchmark", "\n".join(self.sentences), language=self.language)
        return [
            Row(self.sentences[found.line - 1], found.predicate, found.arguments, found.confidence)
            for found in pipeline.extract(document, "lines", self.triples)
        ]

    def score(self, predictions: Sequence[Row]) -> dict[str, Curve]:
        return {name: metric(predictions) for name, metric in self.metrics.items()}


def load_benchmark(name: str, data: Path) -> Benchmark:
    folder = data / "peers" / BENCHMARKS[name][1]
    files = {path.name.split(".")[0]: path for path in sorted(folder.glob("*.tsv.gz"))}
    if name.startswith("benchie"):
        facts = load_facts(name, data)
        return Benchmark(
            language=name.split("-")[1],
            sentences=[one.sentence for one in facts],
            triples=True,
            metrics={"BenchIE": lambda triples: Curve((benchie.benchie(facts, triples),))},
            peers={peer: benchie.read_triples(path, facts) for peer, path in files.items()},
        )
    gold = load_gold(name, data)
    metrics = {"head match": matching.head_match, "lexical overlap": matching.lexical_overlap}
    sentences = {row.sentence: row.sentence for row in gold}
    if name.startswith("carb"):  # which spells a few sentences in two ways
        metrics = {"CaRB": carb.carb}
        sentences = {carb.sentence_key(row.sentence): row.sentence for row in gold}
    return Benchmark(
        language="en",
        sentences=list(sentences.values()),
        triples=False,
        metrics={title: partial(metric, gold) for title, metric in metrics.items()},
        peers={peer: read_predictions(path) for peer, path in files.items()},
    )


def load_facts(name: str, data: Path) -> list[benchie.GoldSentence]:
    facts = benchie.read_facts(data / BENCHMARKS[name][0])
    if not name.endswith(("-tune", "-aside")):
        return facts
    aside = benchie.set_aside(facts)
    return [one for one in facts if (one.id in aside) == name.endswith("-aside")]


def load_gold(name: str, data: Path) -> list[Row]:
    """Read the gold. A "tune" split is dev without the sentences set aside in BenchIE."""
    gold = read_gold(data / BENCHMARKS[name][0])
    if not name.endswith("-tune"):
        return gold
    aside = {carb.sentence_key(one.sentence) for one in load_facts("benchie-en-aside", data)}
    return [row for row in gold if carb.sentence_key(row.sentence) not in aside]
