"""The numbers behind lesson 6's pictures. Working them out there would give the exercises away."""

import numpy as np
from reference import (
    cross_validate,
    exact_ridge,
    fold_errors,
    fold_indices,
    held_out_error,
    one_standard_error_rule,
)

from gdlab import data
from gdlab.explore import cross_validation as pictures

Recordings = dict[str, np.ndarray]


def record() -> Recordings:
    return splits() | folds() | penalties() | noise() | concrete()


def splits() -> Recordings:
    X, y, stream = pictures._SAMPLE_X, pictures._SAMPLE_Y, np.random.RandomState(1)
    orders = np.array([stream.permutation(len(y)) for _ in range(30)])
    errors = [fold_errors(X[order], y[order], 5, *pictures._DESCENT) for order in orders]
    return {"split rows": orders[:, fold_indices(len(y), 5)[0]], "split errors": np.array(errors)}


def folds() -> Recordings:
    X, y, recordings = pictures._SAMPLE_X, pictures._SAMPLE_Y, {}
    for k in range(2, pictures._MOST_FOLDS + 1):
        ends = [(rows[0], rows[-1]) for rows in fold_indices(len(y), k)]
        recordings[f"{k} folds"] = np.array(ends)
        recordings[f"{k} errors"] = fold_errors(X, y, k, *pictures._DESCENT)
    return recordings


def penalties() -> Recordings:
    wide, lams = pictures._WIDE, pictures._CAR_LAMS
    errors = np.array([cross_validate(wide, pictures._MPG, 5, lam) for lam in lams])
    return {
        "penalty errors": errors,
        "standard errors": errors.std(axis=1, ddof=1) / np.sqrt(5),
        "steady choice": np.array([one_standard_error_rule(errors, lams)]),
    }


def noise_table() -> tuple[np.ndarray, np.ndarray]:
    stream = np.random.RandomState(0)
    return stream.standard_normal((60, max(pictures._COLUMNS))), stream.standard_normal(60)


def noise_predictions(table: np.ndarray, y: np.ndarray, early: str) -> np.ndarray:
    """Held-out predictions from the ten best columns. `early` names the step that sees all rows."""
    every_row, predictions = np.arange(len(y)), np.zeros(len(y))
    for held_out in fold_indices(len(y), 5):
        train = np.delete(every_row, held_out)
        rows = every_row if early == "Choosing the columns" else train
        likeness = abs((y[rows] - y[rows].mean()) @ table[rows]) / table[rows].std(axis=0)
        kept = table[:, np.argsort(likeness)[-10:]]
        rows = every_row if early == "Scaling" else train
        X = np.c_[np.ones(len(y)), (kept - kept[rows].mean(axis=0)) / kept[rows].std(axis=0)]
        predictions[held_out] = X[held_out] @ exact_ridge(X[train], y[train], 1)
    return predictions


def noise() -> Recordings:
    table, y = noise_table()
    predictions = np.array(
        [
            [noise_predictions(table[:, :count], y, early) for count in pictures._COLUMNS]
            for early in pictures._EARLY_STEPS
        ]
    )
    return {
        "noise": y,
        "noise predictions": predictions,
        "noise errors": np.mean((predictions - y) ** 2, axis=-1),
        "noise variance": np.array([y.var()]),
    }


def concrete() -> Recordings:
    *columns, y = data.concrete().values()
    features, stream = np.column_stack(columns), np.random.RandomState(0)
    mix = np.unique(features[:, :-1], axis=0, return_inverse=True)[1].ravel()
    rows, mixes = stream.permutation(len(y)), stream.permutation(mix.max() + 1)
    by_row = [rows[fold] for fold in fold_indices(len(rows), 5)]
    by_mix = [np.flatnonzero(np.isin(mix, mixes[fold])) for fold in fold_indices(len(mixes), 5)]
    lams = pictures._CONCRETE_LAMS
    errors = [
        [
            [np.mean([held_out_error(wide, y, fold, lam) for fold in cut]) for lam in lams]
            for cut in (by_row, by_mix)
        ]
        for wide in (pictures._products(features, degree) for degree in (1, 2, 3))
    ]
    # To draw: five mixes that were each tested at the same five ages, from weak to strong.
    ages = features[:, -1]
    series = [np.flatnonzero(mix == each) for each in range(len(mixes))]
    series = [each[np.argsort(ages[each])] for each in series]
    series = [each for each in series if list(ages[each]) == [3, 14, 28, 56, 100]]
    series.sort(key=lambda each: y[each].mean())
    shown = np.array(series[:: len(series) // 5 + 1])
    flags = [[np.isin(shown, fold) for fold in cut] for cut in (by_row, by_mix)]
    typical = [min(cut, key=lambda held: abs(held.mean() - 1 / 5)) for cut in flags]
    return {
        "concrete misses": np.sqrt(errors),
        "mix tests": np.array([ages[shown], y[shown]]),
        "mix held out": np.array(typical),
    }
