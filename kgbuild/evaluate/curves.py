"""Precision and recall at every threshold of confidence."""

from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise
from operator import attrgetter
from typing import NamedTuple


class Point(NamedTuple):
    precision: float
    recall: float

    @property
    def f1(self) -> float:
        total = self.precision + self.recall
        return 2 * self.precision * self.recall / total if total else 0.0


class Gain(NamedTuple):
    """What one more prediction adds to the credits, once the threshold falls to its confidence."""

    confidence: float
    precision: float
    recall: float


class Curve(NamedTuple):
    """A precision-recall curve, highest threshold first. Without confidences it is one point."""

    points: tuple[Point, ...]

    @property
    def best(self) -> Point:
        return max(self.points, key=attrgetter("f1"), default=Point(0.0, 0.0))

    @property
    def auc(self) -> float:
        steps = pairwise((Point(1.0, 0.0), *self.points))
        return sum((b.recall - a.recall) * (a.precision + b.precision) / 2 for a, b in steps)


def curve_of(gains: Iterable[Gain], gold: int) -> Curve:
    confidence = attrgetter("confidence")
    points, kept, precision, recall = [], 0, 0.0, 0.0
    for _, tied in groupby(sorted(gains, key=confidence, reverse=True), confidence):
        for gain in tied:
            kept, precision, recall = kept + 1, precision + gain.precision, recall + gain.recall
        points.append(Point(precision / kept, recall / gold))
    return Curve(tuple(points))


def calibration_error(probabilities: Sequence[float], right: Sequence[bool]) -> float:
    """The expected gap between probability and accuracy, over ten bins of equal width."""
    gaps = [0.0] * 10
    for probability, is_right in zip(probabilities, right, strict=True):
        gaps[min(int(10 * probability), 9)] += probability - is_right
    return sum(map(abs, gaps)) / len(right)
