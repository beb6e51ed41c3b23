"""One system's scores beside its peers', as table rows and as a chart."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from kgbuild.errors import KgbuildError, needing_extra
from kgbuild.evaluate.benchmarks import load_benchmark
from kgbuild.evaluate.curves import Curve
from kgbuild.pipeline import Pipeline


class Result(NamedTuple):
    benchmark: str
    metric: str
    system: str
    curve: Curve
    is_peer: bool

    def row(self) -> dict[str, object]:
        best, names = self.curve.best, ("benchmark", "metric", "system")
        row = {name: getattr(self, name) for name in names}
        row |= {name: round(getattr(best, name), 3) for name in ("precision", "recall", "f1")}
        return row | {"auc": None if self.metric == "BenchIE" else round(self.curve.auc, 3)}


def evaluate(name: str, data: Path, pipelines: Mapping[str, Pipeline]) -> Iterator[Result]:
    benchmark = load_benchmark(name, data)
    systems = {system: benchmark.predict(pipeline) for system, pipeline in pipelines.items()}
    for metric, score in benchmark.metrics.items():
        for system, rows in (systems | benchmark.peers).items():
            yield Result(name, metric, system, score(rows), system not in pipelines)


def draw(results: Sequence[Result], path: Path) -> None:
    """Draw a panel for each benchmark and metric, with a dot at each curve's best F1."""
    with needing_extra("plot", "drawing"):
        from matplotlib.figure import Figure

    titles = list(dict.fromkeys((result.benchmark, result.metric) for result in results))
    systems = list(dict.fromkeys(result.system for result in results))
    columns = min(len(titles), 3)
    rows = -(-len(titles) // columns)
    figure = Figure(figsize=(4.2 * columns, 3.8 * rows), layout="constrained")
    panels = {title: figure.add_subplot(rows, columns, n) for n, title in enumerate(titles, 1)}
    for result in results:
        points = result.curve.points
        panels[result.benchmark, result.metric].plot(
            [point.recall for point in points],
            [point.precision for point in points],
            "x-" if result.is_peer else "o-",
            markevery=[points.index(result.curve.best)] if points else [],
            color=f"C{systems.index(result.system)}",
            linewidth=0.8 if result.is_peer else 2,
            label=result.system,
        )
    for title, panel in panels.items():
        panel.set(title=", ".join(title), xlabel="Recall", ylabel="Precision")
        panel.set(xlim=(0, 1), ylim=(0, 1))
        panel.legend(fontsize="small", frameon=False)
    try:
        figure.savefig(path)
    except (OSError, ValueError) as error:
        raise KgbuildError(f"cannot write {path}: {error}") from error
