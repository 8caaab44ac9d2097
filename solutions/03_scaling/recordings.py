"""Lesson 3's recordings: made-up points, descent with halving on them, and scaled tables."""

import numpy as np
from reference import descent_with_halving, standardize

from gdlab import data

STARTS, STEPS = [0.5, 0.9, 1, 1.2, 1.5, 2, 3, 5, 8], 30


def record() -> dict[str, np.ndarray]:
    # The legacy generator's stream is frozen. Two decimals survive being stored.
    random = np.random.RandomState(1)
    x = random.uniform(0, 2, 100).round(2)
    y = (4 + 3 * x + random.normal(0, 0.5, 100)).round(2)
    X = np.column_stack([np.ones(100), x])
    sales = data.houses(98010)
    raw = np.column_stack([sales["sqft_living"], sales["bedrooms"]])
    standard, mean, std = standardize(raw)
    recordings = {
        "x": x,
        "y": y,
        "standard x": standardize(X[:, 1:])[0],
        "standard houses": standard,
        "house statistics": np.array([raw.min(axis=0), np.ptp(raw, axis=0), mean, std]),
        "starts": np.array(STARTS),
    }
    for alpha in STARTS:
        costs = descent_with_halving(X, y, alpha, STEPS)[1]
        # A rise first shows at step 2, and changes the rate of the step after it.
        halvings = np.cumsum([0, 0, *(np.diff(costs[:-1]) > 0)])
        recordings |= {f"costs {alpha:g}": costs, f"rates {alpha:g}": alpha / 2**halvings}
    return recordings
