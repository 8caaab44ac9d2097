"""Other right answers, written differently from the reference. The tests see that they pass."""

import numpy as np

# Mechanical changes to the reference that leave it right, and why.
EQUIVALENT_MUTANTS: dict[str, str] = {
    "least_squares_line: slope = np.sum(dx * (y + np.mean(y))) / np.sum(dx ** 2)": "dx sums to 0",
    "least_squares_line: slope = np.sum(dx * (y - np.sum(y))) / np.sum(dx ** 2)": "dx sums to 0",
}


def predict_line(x: np.ndarray, theta: np.ndarray) -> list[float]:
    return [theta[1] * size + theta[0] for size in x]


def line_cost(x: np.ndarray, y: np.ndarray, theta: np.ndarray) -> float:
    total = 0.0
    for size, price in zip(x, y):
        total += (price - theta[0] - theta[1] * size) ** 2
    return 0.5 * total / len(x)


def line_gradient(x: np.ndarray, y: np.ndarray, theta: np.ndarray) -> tuple[float, float]:
    a, b = theta
    return a + b * x.mean() - y.mean(), a * x.mean() + b * (x * x).mean() - (x * y).mean()


def line_step(x: np.ndarray, y: np.ndarray, theta: np.ndarray, alpha: float) -> np.ndarray:
    shortfall = y - np.polyval(theta[::-1], x)
    theta += alpha / len(y) * np.array([shortfall.sum(), shortfall @ x])
    return theta.reshape(2, 1)


def fit_line(x: np.ndarray, y: np.ndarray, alpha: float, iterations: int) -> list[float]:
    a = b = 0.0
    points = list(zip(x.tolist(), y.tolist()))
    while iterations > 0:
        da = sum(a + b * size - price for size, price in points)
        db = sum((a + b * size - price) * size for size, price in points)
        a, b = a - alpha * da / len(points), b - alpha * db / len(points)
        iterations -= 1
    return [round(a, 4), round(b, 4)]


def least_squares_line(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    return np.polyfit(x, y, 1)[::-1]
