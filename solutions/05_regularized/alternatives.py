"""Other right answers, written differently from the reference. The tests see that they pass."""

import numpy as np

# Mechanical changes to the reference that leave it right, and why.
EQUIVALENT_MUTANTS: dict[str, str] = {}


def ridge_cost(X: np.ndarray, y: np.ndarray, theta: np.ndarray, lam: float) -> float:
    total = lam * (theta @ theta - theta[0] * theta[0])
    for row, want in zip(X, y):
        total += (want - sum(row * theta)) ** 2
    return 0.5 * total / len(X)


def ridge_gradient(X: np.ndarray, y: np.ndarray, theta: np.ndarray, lam: float) -> list[float]:
    shortfall = y - X.dot(theta)
    return [
        ((lam * theta[j] if j else 0) - shortfall.dot(column)) / y.size
        for j, column in enumerate(X.T)
    ]


def ridge_descent(
    X: np.ndarray, y: np.ndarray, lam: float, alpha: float, iterations: int
) -> np.ndarray:
    m, columns = X.shape
    decay = np.array([[1.0]] + [[1 - alpha * lam / m]] * (columns - 1))
    theta = np.zeros((columns, 1))
    for _ in range(iterations):
        theta = decay * theta + alpha / m * X.T @ (y[:, None] - X @ theta)
    return theta


def ridge_normal_equation(X: np.ndarray, y: np.ndarray, lam: float) -> np.ndarray:
    springs = lam**0.5 * np.identity(X.shape[1])[1:]
    return np.linalg.pinv(np.vstack([X, springs])) @ np.append(y, np.zeros(len(springs)))


def lasso_descent(
    X: np.ndarray, y: np.ndarray, lam: float, alpha: float, iterations: int
) -> list[float]:
    theta, reach = [0.0] * X.shape[1], lam * alpha / len(y)
    for _ in range(iterations):
        rates = ridge_gradient(X, y, np.array(theta), 0)
        theta = [entry - alpha * rate for entry, rate in zip(theta, rates)]
        for j in range(1, len(theta)):
            if theta[j] > reach:
                theta[j] -= reach
            elif theta[j] < -reach:
                theta[j] += reach
            else:
                theta[j] = 0
    return theta
