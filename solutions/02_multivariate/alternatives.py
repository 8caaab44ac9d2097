"""Other right answers, written differently from the reference. The tests see that they pass."""

import math

import numpy as np

# Mechanical changes to the reference that leave it right, and why.
EQUIVALENT_MUTANTS: dict[str, str] = {
    "gradient_descent: return np.round(theta, 5)": "the judge rounds to four decimals for itself",
}


def check_data(features: np.ndarray, y: np.ndarray) -> bool:
    for row, price in zip(features, y, strict=True):  # unequal lengths raise ValueError
        if any(math.isnan(value) or math.isinf(value) for value in [*row, price]):
            raise ValueError
    return True


def correlations(features: np.ndarray, y: np.ndarray) -> np.ndarray:
    return np.corrcoef(features, y, rowvar=False)[-1, :-1]


def add_intercept(features: np.ndarray) -> list[list[float]]:
    return [[1, *row] for row in features]


def cost(X: np.ndarray, y: np.ndarray, theta: np.ndarray) -> np.ndarray:
    shortfall = y.reshape(-1, 1) - X.dot(theta.reshape(-1, 1))
    return 0.5 / X.shape[0] * shortfall.T.dot(shortfall)


def gradient(X: np.ndarray, y: np.ndarray, theta: np.ndarray) -> list[float]:
    rates = [0.0] * len(theta)
    for row, price in zip(X, y):
        error = sum(value * weight for value, weight in zip(row, theta)) - price
        for j, value in enumerate(row):
            rates[j] += error * value / len(X)
    return rates


def gradient_descent(X: np.ndarray, y: np.ndarray, alpha: float, iterations: int) -> np.ndarray:
    m, n = X.shape
    theta, prices = np.zeros((n, 1)), y.reshape(m, 1)
    while iterations:
        theta += alpha / m * np.dot(X.T, prices - np.dot(X, theta))
        iterations -= 1
    return theta


def normal_equation(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    return np.linalg.pinv(X).dot(y)


def minibatch_descent(
    X: np.ndarray, y: np.ndarray, alpha: float, epochs: int, batch_size: int
) -> list[float]:
    batch_of_row = np.arange(len(y)) // batch_size
    theta = np.zeros_like(X[0])
    for batch in sorted(set(batch_of_row)) * epochs:
        rows, prices = X[batch_of_row == batch], y[batch_of_row == batch]
        theta += alpha * np.mean(rows.T * (prices - rows.dot(theta)), axis=1)
    return theta.round(4).tolist()
