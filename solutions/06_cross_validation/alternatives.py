"""Other right answers, written differently from the reference. The tests see that they pass."""

import math
import statistics

import numpy as np

_SAME_RIDGE = {
    "mean = features[train].sum(axis=0)": "the unpenalized intercept absorbs any shift",
    "mean = features[train].mean()": "the unpenalized intercept absorbs any shift",
    "X = np.column_stack([np.ones(len(y)), (features + mean) / std])": "a shift again",
    "std[std == 0] = 2": "a column that is constant in training gets no weight",
}
# Mechanical changes to the reference that leave it right, and why.
EQUIVALENT_MUTANTS: dict[str, str] = {
    "choose_lambda: scores = [np.sum(cross_validate(features, y, k, lam)) for lam in lams]": (
        "k times the mean ranks the penalties alike"
    ),
    **{
        f"{name}: {line}": reason
        for name in ("cross_validate", "nested_errors")
        for line, reason in _SAME_RIDGE.items()
    },
}


def fold_indices(m: int, k: int) -> list[np.ndarray]:
    return np.array_split(range(m), k)


def fold_errors(X: np.ndarray, y: np.ndarray, k: int, alpha: float, iterations: int) -> np.ndarray:
    """All the folds at once, with one column of thetas for each."""
    held = np.column_stack([np.isin(range(len(y)), rows) for rows in fold_indices(len(y), k)])
    thetas = np.zeros((X.shape[1], k))
    for _ in range(iterations):
        thetas += alpha * X.T @ (~held * (y[:, None] - X @ thetas)) / (~held).sum(axis=0)
    return np.average((y[:, None] - X @ thetas) ** 2, axis=0, weights=held).reshape(k, 1)


def cross_validate(features: np.ndarray, y: np.ndarray, k: int, lam: float) -> list[float]:
    """No scaling: each raw weight is penalized in proportion to its column's spread instead."""
    scores = []
    for rows in fold_indices(len(y), k):
        known, targets = np.delete(features, rows, axis=0), np.delete(y, rows)
        centre = known.mean(axis=0)
        springs = np.diag([math.sqrt(lam) * (statistics.pstdev(each) or 1) for each in known.T])
        padded = np.r_[targets - targets.mean(), np.zeros(len(springs))]
        weights = np.linalg.pinv(np.vstack([known - centre, springs])) @ padded
        misses = y[rows] - targets.mean() - (features[rows] - centre) @ weights
        scores.append(misses @ misses / len(rows))
    return scores


def choose_lambda(features: np.ndarray, y: np.ndarray, k: int, lams: np.ndarray) -> float:
    return min(lams, key=lambda lam: sum(cross_validate(features, y, k, lam)))


def one_standard_error_rule(errors: np.ndarray, lams: np.ndarray) -> float:
    rows = dict(zip(lams.tolist(), errors.tolist()))
    best = min(rows.values(), key=sum)
    limit = statistics.mean(best) + math.sqrt(statistics.pvariance(best) / (len(best) - 1))
    return next(lam for lam in sorted(rows, reverse=True) if statistics.mean(rows[lam]) <= limit)


def nested_errors(features: np.ndarray, y: np.ndarray, k: int, lams: np.ndarray) -> list[float]:
    scores = []
    for fold, rows in enumerate(fold_indices(len(y), k)):
        others = [row for row in range(len(y)) if row not in rows]
        lam = choose_lambda(features[others], y[others], k, lams)
        scores.append(cross_validate(features, y, k, lam)[fold])
    return scores
