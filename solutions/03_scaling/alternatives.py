"""Other right answers, written differently from the reference. The tests see that they pass."""

import statistics

import numpy as np

# Mechanical changes to the reference that leave it right, and why.
EQUIVALENT_MUTANTS: dict[str, str] = {
    "min_max_scale: span[span == 0] = 2": "a constant column is all zeros before it is divided",
    "mean_normalize: span[span == 0] = 2": "a constant column is all zeros before it is divided",
}


def cost_history(X: np.ndarray, y: np.ndarray, alpha: float, iterations: int) -> list[float]:
    # The errors can be updated directly, with no theta at all.
    shortfall = y
    history: list[float] = []
    while len(history) < iterations:
        shortfall = shortfall - alpha / len(y) * X.dot(shortfall.dot(X))
        history.append(np.mean(np.square(shortfall)) / 2)
    return history


def descent_with_halving(X: np.ndarray, y: np.ndarray, alpha: float, iterations: int) -> list:
    m, n = X.shape
    theta, history, previous = np.zeros((n, 1)), np.empty((iterations, 1)), np.inf
    for i in range(iterations):
        theta += alpha / m * X.T.dot(y[:, None] - X.dot(theta))
        history[i] = np.linalg.norm(X.dot(theta) - y[:, None]) ** 2 / 2 / m
        alpha *= 0.5 if history[i] > previous else 1
        previous = history[i, 0]
    return [theta.round(4), history]


def min_max_scale(features: np.ndarray) -> np.ndarray:
    for column in features.T:
        column -= min(column)
        column /= max(column) or 1
    return features


def mean_normalize(features: np.ndarray) -> list[list[float]]:
    return [
        [(x - sum(c) / len(c)) / (np.ptp(c) or 1) for x, c in zip(row, features.T)]
        for row in features
    ]


def standardize(features: np.ndarray) -> tuple[np.ndarray, list[float], list[float]]:
    means = [statistics.fmean(column) for column in features.T.tolist()]
    divisors = [statistics.pstdev(column) or 1 for column in features.T.tolist()]
    return np.divide(np.subtract(features, means), divisors), means, divisors


def predict_scaled(
    features: np.ndarray, theta: np.ndarray, mean: np.ndarray, std: np.ndarray
) -> np.ndarray:
    return np.insert(features / std - mean / std, 0, 1, axis=1).dot(theta.reshape(-1, 1))


def unscale_theta(theta: np.ndarray, mean: np.ndarray, std: np.ndarray) -> np.ndarray:
    to_scaled = np.diag([1.0, *std])
    to_scaled[0, 1:] = mean
    return np.linalg.solve(to_scaled, theta)


def largest_stable_rate(X: np.ndarray) -> float:
    return 2 * X.shape[0] / np.linalg.norm(X, 2) ** 2
