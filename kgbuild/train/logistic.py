"""Ridge logistic regression, by Newton's method."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

import numpy as np

K = TypeVar("K")


def fit_logistic(
    rows: Sequence[Mapping[K, float]], targets: Sequence[float], penalties: Mapping[K, float]
) -> dict[K, float]:
    """A weight for each feature that has a penalty. Targets may lie between 0 and 1."""
    features = np.array([[row.get(name, 0) for name in penalties] for row in rows], float)
    ridge, weights, step = np.diag([*penalties.values()]), np.zeros(len(penalties)), np.ones(1)
    while abs(step).max() > 1e-4:
        chances = 1 / (1 + np.exp(-features @ weights))
        curvature = (features.T * chances * (1 - chances)) @ features + ridge
        step = np.linalg.solve(curvature, features.T @ (chances - targets) + ridge @ weights)
        weights -= step
    return dict(zip(penalties, weights.tolist(), strict=True))
