"""The benchmarks in a data folder, and how a pipeline is run on them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from kgbuild.evaluate import BENCHMARKS, benchie
from kgbuild.evaluate.curves import Curve
from kgbuild.evaluate.metrics import carb, head_match, lexical_overlap, sentence_key
from kgbuild.evaluate.rows import Row, read_gold, read_predictions
from kgbuild.pipeline import Pipeline
from kgbuild.types.document import Document


class Benchmark(NamedTuple):
    language: str
    sentences: list[str]
    triples: bool  # it scores compact triples, without confidences, in place of n-ary tuples
    metrics: Mapping[str, Callable[[Iterable[Row]], Curve]]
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
        facts, language = load_facts(name, data), name.split("-")[1]
        metric = {"BenchIE": lambda triples: Curve((benchie.benchie(facts, triples),))}
        peers = {peer: benchie.read_triples(path, facts) for peer, path in files.items()}
        return Benchmark(language, [one.sentence for one in facts], True, metric, peers)
    gold, is_carb = load_gold(name, data), name.startswith("carb")
    # CaRB spells a few sentences in two ways.
    sentences = {sentence_key(text) if is_carb else text: text for text, *_ in gold}
    matches = {"head match": head_match, "lexical overlap": lexical_overlap}
    metrics = {n: partial(m, gold) for n, m in ({"CaRB": carb} if is_carb else matches).items()}
    peers = {peer: read_predictions(path) for peer, path in files.items()}
    return Benchmark("en", list(sentences.values()), False, metrics, peers)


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
    aside = {sentence_key(one.sentence) for one in load_facts("benchie-en-aside", data)}
    return [row for row in gold if sentence_key(row.sentence) not in aside]
