"""Lesson 2's recordings: the paths of mini-batch descent, which have no closed form to draw."""

import numpy as np
from reference import add_intercept, gradient

from gdlab import data

ROWS, EPOCHS = 100, 10
RATES, SIZES = [0.02, 0.1], [1, 2, 5, 10, 30, 50, 100]


def path(alpha: float, batch_size: int) -> np.ndarray:
    """θ at the start and after every batch."""
    sample = data.r_sample()
    X, y = add_intercept(sample["x"][:ROWS]), sample["y"][:ROWS]
    thetas = [np.zeros(2)]
    for start in list(range(0, ROWS, batch_size)) * EPOCHS:
        rows = slice(start, start + batch_size)
        thetas.append(thetas[-1] - alpha * gradient(X[rows], y[rows], thetas[-1]))
    return np.array(thetas)


def record() -> dict[str, np.ndarray]:
    paths = {f"path {alpha:g} {size:g}": path(alpha, size) for alpha in RATES for size in SIZES}
    return {"rates": np.array(RATES), "sizes": np.array(SIZES), **paths}
