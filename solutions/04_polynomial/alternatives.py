"""Other right answers, written differently from the reference. The tests see that they pass."""

import numpy as np

# Mechanical changes to the reference that leave it right, and why.
EQUIVALENT_MUTANTS: dict[str, str] = {
    f"{name}: theta = np.linalg.lstsq(X_train, y_train)[0]": "NumPy 2's default rcond is None"
    for name in ("validation_curve", "learning_curve")
}


def add_product(features: np.ndarray, i: int, j: int) -> list[list[float]]:
    return [[*row, row[j] * row[i]] for row in features.tolist()]


def polynomial_features(x: np.ndarray, degree: int) -> np.ndarray:
    return np.cumprod(np.tile(x.reshape(-1, 1), degree), axis=1)


def polynomial_design(x: np.ndarray, x_train: np.ndarray, degree: int) -> np.ndarray:
    X = np.ones((x.size, degree + 1))
    for k in range(1, degree + 1):
        centre = sum(x_train**k) / x_train.size
        spread = (sum(x_train ** (2 * k)) / x_train.size - centre**2) ** 0.5
        X[:, k] = (x**k - centre) / spread
    return X


def fit_polynomial(
    x: np.ndarray, y: np.ndarray, degree: int, alpha: float, iterations: int
) -> np.ndarray:
    rows, theta = polynomial_design(x, x, degree), np.zeros(degree + 1)
    for _ in range(iterations):
        theta += alpha * np.mean([(want - row @ theta) * row for row, want in zip(rows, y)], 0)
    return theta.round(4).reshape(-1, 1)


def mean_squared_error(y: np.ndarray, predictions: np.ndarray) -> float:
    return sum((a - b) * (a - b) for a, b in zip(y, predictions)) / len(y)


def validation_curve(
    x_train: np.ndarray,
    y_train: np.ndarray,
    x_valid: np.ndarray,
    y_valid: np.ndarray,
    max_degree: int,
) -> list[list[float]]:
    fits = [np.poly1d(np.polyfit(x_train, y_train, d + 1)) for d in range(max_degree)]
    sets = (x_train, y_train), (x_valid, y_valid)
    return [[mean_squared_error(y, fit(x)) for fit in fits] for x, y in sets]


def learning_curve(
    x_train: np.ndarray,
    y_train: np.ndarray,
    x_valid: np.ndarray,
    y_valid: np.ndarray,
    degree: int,
    sizes: np.ndarray,
) -> np.ndarray:
    X, V = (polynomial_design(x, x_train, degree) for x in (x_train, x_valid))
    errors = np.empty((2, len(sizes)))
    for k, s in enumerate(sizes):
        theta = np.linalg.inv(X[:s].T @ X[:s]) @ (X[:s].T @ y_train[:s])
        errors[0, k] = mean_squared_error(y_train[:s], X[:s] @ theta)
        errors[1, k] = mean_squared_error(y_valid, V @ theta)
    return errors
