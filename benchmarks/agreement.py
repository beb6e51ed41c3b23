"""Where extractors overlap, how often they are right there, and the ensemble's calibration.

python -m benchmarks.agreement DATA
"""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import mean

import click

from kgbuild.annotate.builtin import BuiltinAnnotator
from kgbuild.annotate.model_files import SHIPPED
from kgbuild.cli.output import show
from kgbuild.evaluate.benchmarks import load_benchmark, load_facts
from kgbuild.evaluate.curves import calibration_error
from kgbuild.evaluate.rows import Row
from kgbuild.extract.ensemble import Ensemble, load_calibration
from kgbuild.extract.ssd_rl.tagger import Tagger
from kgbuild.pipeline import Pipeline, Settings
from kgbuild.train.ssd_rl.calibration import labelled_cases


def overlaps(openie: Path) -> Iterator[list[dict]]:
    """Triples by the systems that give them word for word, judged by BenchIE's gold."""
    benchmark = load_benchmark("benchie-en", openie)
    gold = {facts.sentence: facts for facts in load_facts("benchie-en", openie)}
    ours = {name: benchmark.predict(Pipeline(Settings(name))) for name in ("generateie", "ssd-rl")}
    for names in (("generateie", "ssd-rl"), ("generateie", "stanford", "minie")):
        finders = defaultdict(set)
        for name in names:
            for row in (ours | benchmark.peers)[name]:
                finders[Row(row.sentence, row.predicate, row.arguments)].add(name)
        regions = defaultdict(list)
        for row, systems in finders.items():
            regions[" + ".join(sorted(systems))].append(
                gold[row.sentence].synset_of(row) is not None
            )
        yield _shares(regions)


def labelled(data: Path) -> Iterator[list[dict]]:
    ensemble = Ensemble(Tagger(SHIPPED), load_calibration(SHIPPED))
    regions, held_out = defaultdict(list), defaultdict(list)
    for case in labelled_cases(data, BuiltinAnnotator(), ensemble):
        regions[" + ".join(case.extraction.extractors)].append(case.right)
        for language in (case.language, "all") if case.held_out else ():
            held_out[language].append(
                (ensemble.probability(case.extraction, case.evidence), case.right)
            )
    yield _shares(regions)
    yield [
        {
            "language": language,
            "held-out tuples": len(pairs),
            "right": round(mean(right for _, right in pairs), 3),
            "right at 0.5 and up": round(mean(right for p, right in pairs if p >= 0.5), 3),
            "calibration error": round(calibration_error(*zip(*pairs, strict=True)), 3),
        }
        for language, pairs in sorted(held_out.items())
    ]


def _shares(regions: dict[str, list]) -> list[dict]:
    return [
        {"found by": name, "count": len(right), "right": round(mean(right), 2)}
        for name, right in sorted(regions.items())
    ]


@click.command()
@click.argument("data", type=click.Path(path_type=Path, exists=True))
def main(data: Path) -> None:
    for table in (*overlaps(data / "openie"), *labelled(data)):
        show(table, "table")


if __name__ == "__main__":
    main()
