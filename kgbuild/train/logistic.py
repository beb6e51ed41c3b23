"""Ridge logistic regression, by Newton's method."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]


def fit_logistic(features: Floats, targets: Floats, penalties: Floats) -> Floats:
    """A weight for each column, with its own penalty. Targets may lie between 0 and 1."""
    weights, step = np.zeros(features.shape[1]), np.ones(1)
    while abs(step).max() > 1e-4:
        chances = 1 / (1 + np.exp(-features @ weights))
        curvature = (features.T * chances * (1 - chances)) @ features + np.diag(penalties)
        step = np.linalg.solve(curvature, features.T @ (chances - targets) + penalties * weights)
        weights -= step
    return weights
