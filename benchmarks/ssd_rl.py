"""The tables and the beam-size curve of docs/ssd-rl.md.

python -m benchmarks.ssd_rl DATA RUN

RUN is the folder under MODEL/checkpoints that training the shipped tagger left. It holds the base
model, which every ablation starts from.
"""

import tempfile
from collections.abc import Callable, Iterator
from copy import deepcopy
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from statistics import mean

import click

from benchmarks import supervised
from benchmarks.supervised import gold_examples, trained
from kgbuild.annotate.model_files import SHIPPED
from kgbuild.api.stages import documents_in
from kgbuild.cli.output import show
from kgbuild.evaluate.benchmarks import Benchmark, load_benchmark, load_gold
from kgbuild.evaluate.rows import Row, read_gold
from kgbuild.extract.ssd_rl.entailment import EntailmentModel
from kgbuild.extract.ssd_rl.extractor import SsdRl, arranged, prior
from kgbuild.extract.ssd_rl.tagger import Tagger
from kgbuild.extract.tuples import Proposition, TreeExtractor
from kgbuild.pipeline import Pipeline, Settings
from kgbuild.syntax.shaping import trees_of
from kgbuild.syntax.tree import Tree
from kgbuild.train.ssd_rl import TaggerRecipe
from kgbuild.train.ssd_rl.export import load_tagger
from kgbuild.train.ssd_rl.labelling import pattern_tuples
from kgbuild.train.ssd_rl.network import TaggerNetwork
from kgbuild.train.ssd_rl.reinforce import Reinforce, likelihood
from kgbuild.train.ssd_rl.training import label, reinforce, save
from kgbuild.types.document import Document

TESTS = ("oie2016-test", "web", "nyt")
BEAMS = (1, 2, 3, 5, 8)
ABLATION = TaggerRecipe(words=120_000)
RULES = Pipeline(Settings(extractor="generateie"))


@cache
def parsed(name: str, data: Path) -> tuple[Benchmark, list[Tree]]:
    benchmark = load_benchmark(name, data / "openie")
    document = Document(name, "\n".join(benchmark.sentences), "en")
    return benchmark, trees_of(RULES.annotate(document, "lines"))


def report(data: Path, title: str, extractor: TreeExtractor, names: tuple[str, ...]) -> list[dict]:
    rows = []
    for name in names:
        benchmark, trees = parsed(name, data)
        predictions = [
            Row(sentence, found.words()[0], found.words()[1:], found.confidence)
            for sentence, own in zip(benchmark.sentences, extractor(trees), strict=True)
            for found in own
        ]
        words = mean(len(" ".join(found.arguments).split()) for found in predictions)
        row = {"system": title, "set": name, "words in arguments": round(words, 1)}
        for metric, curve in benchmark.score(predictions).items():
            row |= {f"{metric} AUC": round(curve.auc, 3), f"{metric} F1": round(curve.best.f1, 3)}
        rows.append(row)
    return rows


def tagger_of(network: TaggerNetwork) -> Tagger:
    with tempfile.TemporaryDirectory() as folder:
        save(network, SHIPPED, Path(folder))
        return Tagger(Path(folder))


def as_tagged(tagger: Tagger, confidence: Callable, arrange: bool = False) -> TreeExtractor:
    """The tagger's own tuples, with a confidence computed from the tree, tagging and tuple."""

    def extract(trees: list[Tree]) -> Iterator[list[Proposition]]:
        for tree, taggings in zip(trees, tagger.read(trees), strict=True):
            tuples = [(r, found) for r in taggings if (found := r.extraction())]
            tuples = [(r, arranged(tree, found) if arrange else found) for r, found in tuples]
            yield [replace(found, confidence=confidence(tree, r, found)) for r, found in tuples]

    return extract


def overall(data: Path, base: TaggerNetwork) -> Iterator[tuple[str, TreeExtractor]]:
    yield "patterns", lambda trees: ([*filter(None, pattern_tuples(t).values())] for t in trees)
    yield "base", SsdRl(tagger_of(base))
    yield "full", SsdRl(Tagger(SHIPPED))
    yield from supervised_models(data, base)


def supervised_models(data: Path, base: TaggerNetwork) -> Iterator[tuple[str, TreeExtractor]]:
    train = read_gold(data / "openie/oie2016/train.tsv.gz")
    dev = load_gold("oie2016-tune", data / "openie")
    examples = [*gold_examples(train, RULES, False), *gold_examples(dev, RULES, True)]
    network, reward = base, Reinforce(base, lambda _: [], [], supervised.BEAM)
    for title, loss, stage in (
        ("supervised", likelihood, supervised.LIKELIHOOD),
        ("supervised, RL", reward, supervised.REINFORCE),
    ):
        network = trained(network, examples, loss, stage)
        yield title, as_tagged(tagger_of(network), lambda _, r, found: r.fluency * prior(found))


def confidences() -> Iterator[tuple[str, TreeExtractor]]:
    tagger, model = Tagger(SHIPPED), EntailmentModel()
    entailed: dict[tuple, float] = {}

    def verified(tree: Tree, _: object, found: Proposition) -> float:
        if (key := (tree, found.words())) not in entailed:
            entailed[key] = model.verify(tree, [found])[found]
        return entailed[key]

    formulas = {
        "mean log-probability": lambda _, r, found: r.fluency,
        "head": lambda _, r, found: r.entailment,
        "entailment model": verified,
        "mean log-probability + head": lambda _, r, found: r.fluency * r.entailment,
        "mean log-probability + entailment model": lambda t, r, f: r.fluency * verified(t, r, f),
        "mean log-probability + prior": lambda _, r, found: r.fluency * prior(found),
        "all, with the head": lambda _, r, found: r.fluency * r.entailment * prior(found),
        "all, with the model": lambda t, r, f: r.fluency * verified(t, r, f) * prior(f),
    }
    for title, formula in formulas.items():
        yield title, as_tagged(tagger, formula, arrange=True)


def draw(rows: list[dict], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(6, 2.6), layout="constrained")
    for panel, measure in zip(figure.subplots(1, 2), ("AUC", "F1"), strict=True):
        panel.plot(BEAMS, [row[f"head match {measure}"] for row in rows], "o-")
        panel.set(xlabel="Beam size", ylabel=f"Head match {measure}", xticks=BEAMS, ylim=(0, 0.35))
    figure.savefig(path)


@click.command()
@click.argument("data", type=click.Path(path_type=Path, exists=True))
@click.argument("run", type=click.Path(path_type=Path, exists=True))
@click.option("--plot", type=click.Path(path_type=Path), help="Where to draw the beam-size curve.")
def main(data: Path, run: Path, plot: Path | None) -> None:
    base, score = load_tagger(run), partial(report, data)
    examples = label(documents_in(data / "text/en_wikinews.jsonl.gz", "en"), SHIPPED, ABLATION)

    def ablated(**options: int) -> SsdRl:
        network = deepcopy(base)
        with tempfile.TemporaryDirectory() as folder:
            reinforce(
                network, examples, Reinforce(base, lambda _: [], [], **options), 0, Path(folder)
            )
        return SsdRl(tagger_of(network))

    show([row for system in overall(data, base) for row in score(*system, TESTS)], "table")
    rewards = {"both": {}, "no semantic": {"semantics": False}, "no syntactic": {"syntax": False}}
    show([score(name, ablated(**o), TESTS[:1])[0] for name, o in rewards.items()], "table")
    beams = [score(f"beam {beam}", ablated(beam=beam), ("oie2016-dev",))[0] for beam in BEAMS]
    show(beams, "table")
    if plot:
        draw(beams, plot)
    show([score(*system, TESTS[:1])[0] for system in confidences()], "table")


if __name__ == "__main__":
    main()
