"""The tables of docs/ssd-rl.md.

python -m benchmarks.ssd_rl DATA RUN [BENCHMARK...]

RUN is the folder under MODEL/work that training left. It holds the base model.
"""

import shutil
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from statistics import mean

import click
import torch

from kgbuild.annotate.builtin import BuiltinAnnotator
from kgbuild.annotate.model_files import ENCODER, SHIPPED
from kgbuild.cli.output import show
from kgbuild.evaluate.benchmarks import Benchmark, load_benchmark
from kgbuild.evaluate.rows import Row
from kgbuild.extract.ssd_rl.tagger import SsdRl, Tagger, arranged, prior
from kgbuild.extract.ssd_rl.tags import candidates_of
from kgbuild.extract.triples import Clause
from kgbuild.extract.tuples import Proposition, TreeExtractor
from kgbuild.extract.wording import worded_triples
from kgbuild.syntax.shaping import trees_of
from kgbuild.syntax.tree import Tree
from kgbuild.train.ssd_rl.examples import batch_of
from kgbuild.train.ssd_rl.network import TaggerNetwork, summed
from kgbuild.train.ssd_rl.patterns import frame_of
from kgbuild.train.ssd_rl.training import label
from kgbuild.types.document import Document

TESTS = ("carb-test", "benchie-en", "benchie-en-aside", "benchie-de", "oie2016-test", "web", "nyt")


def patterns(trees: list[Tree]) -> Iterator[list[Proposition]]:
    for tree in trees:
        tuples = (c.extraction_of(c.tags_of(frame_of(c).slots), 1) for c in candidates_of(tree))
        shown = [arranged(tree, own) for own in tuples if own]
        yield [replace(own, confidence=prior(own)) for own in shown]


def rows_of(benchmark: Benchmark, trees: list[Tree], extractor: TreeExtractor) -> Iterator[Row]:
    for sentence, tree, tuples in zip(benchmark.sentences, trees, extractor(trees), strict=True):
        for own in tuples:
            if benchmark.triples:
                triples = worded_triples(Clause(tree, own))
                yield from (Row(sentence, verb, (s, o)) for s, verb, o in triples)
            else:
                yield Row(sentence, own.words()[0], own.words()[1:], round(own.confidence, 3))


def scores(data: Path, name: str, systems: dict[str, TreeExtractor]) -> Iterator[dict]:
    benchmark = load_benchmark(name, data / "openie")
    document = Document(name, "\n".join(benchmark.sentences), benchmark.language)
    trees = trees_of(BuiltinAnnotator().annotate(document, "lines"))
    for system, extractor in systems.items():
        rows = list(rows_of(benchmark, trees, extractor))
        lengths = [[len(argument.split()) for argument in row.arguments] for row in rows]
        for metric, curve in benchmark.score(rows).items():
            yield {
                "set": name,
                "metric": metric,
                "system": system,
                "F1": round(curve.best.f1, 3),
                "AUC": round(curve.auc, 3),
                "words an argument": round(mean(n for own in lengths for n in own), 2),
                "a tuple's arguments": round(mean(map(sum, lengths)), 2),
            }


def refusals(data: Path, model: Path) -> dict:
    """How often the entailment head accepts main clauses, and their corrupted copies."""
    sentences = load_benchmark("carb-tune", data / "openie").sentences
    examples = label([Document("carb", "\n\n".join(sentences), "en")], SHIPPED, 10**6)
    network, accepted = TaggerNetwork.load(model), {"true": [], "corrupted": []}
    for batch in (batch_of([example]) for example in examples):
        is_accepted = summed(network(batch)[1], batch["tuples"]) > 0
        is_main = batch["verdicts"][:, :1] > 0
        accepted["true"] += is_accepted[batch["verdicts"] > 0].tolist()
        accepted["corrupted"] += is_accepted[is_main & (batch["verdicts"] == 0)].tolist()
    return {kind: f"{mean(own):.2f} of {len(own)}" for kind, own in accepted.items()}


@click.command()
@click.argument("data", type=click.Path(path_type=Path, exists=True))
@click.argument("run", type=click.Path(path_type=Path, exists=True))
@click.argument("names", nargs=-1)
def main(data: Path, run: Path, names: tuple[str, ...]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(SHIPPED / ENCODER, folder)
        network = TaggerNetwork.load(SHIPPED)
        network.load_state_dict(torch.load(run / "pretraining.pt", "cpu")["network"])
        network.save(Path(folder))
        base = Tagger(Path(folder))
    systems = {"patterns": patterns, "base": SsdRl(base), "after RL": SsdRl(Tagger(SHIPPED))}
    show([row for name in names or TESTS for row in scores(data, name, systems)], "table")
    show([refusals(data, SHIPPED)], "table")


if __name__ == "__main__":
    main()
