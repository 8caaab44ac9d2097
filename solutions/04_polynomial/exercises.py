"""Lesson 4's cases, hints and known mistakes."""

from typing import Any

import numpy as np
from reference import (
    add_product,
    descend,
    fit_and_score,
    fit_polynomial,
    learning_curve,
    mean_squared_error,
    polynomial_design,
    polynomial_features,
    validation_curve,
)

from gdlab.authoring import Draw, Exercise, Mistake, Public, edit

TRAIN = [-1, 0, 1, 2], [2, 1, 2, 5]
VALID = [-2, 3], [6, 8]
SIX = [0, -2, 1.5, -1, 2, 0.5], [1, 4.5, 0.5, 2, 3, -1]
THREE = [-1.5, 1, 1.8], [3, 0, 2]
PARTS = "train_errors", "valid_errors"


def table(draw: Draw, m: int, n: int) -> np.ndarray:
    return draw.features(m, n, -3, 4).round(1)


def inputs(draw: Draw, m: int) -> np.ndarray:
    return draw.spread(m, -1.6, 2)


def curved(draw: Draw, train: int, valid: int = 0) -> list[np.ndarray]:
    """Points around one cubic: x and y for training, then for validation if asked."""
    coefficients, arrays = draw.vector(4, -1.5, 1.5), []
    for m in filter(None, (train, valid)):
        x = inputs(draw, m)
        arrays += [x, (np.polyval(coefficients, x) + 3 + draw.vector(m)).round(6).round(2)]
    return arrays


def growing(draw: Draw, degree: int, *sizes: int) -> list[Any] | None:
    """Declined unless the smallest fit is steady enough for every right method to agree."""
    arrays = curved(draw, 11, draw.integer(3, 5))
    first = arrays[0][: min(sizes)]
    if np.ptp(first) < 2 or np.linalg.cond(np.vander(first, degree + 1)) > 40:
        return None
    return [*arrays, degree, sizes]


POWERS = "range(1, degree + 1)"
STATISTICS = "train_powers.mean(axis=0), train_powers.std(axis=0)"
SCALED = "(polynomial_features(x, degree) - mean) / std"
DESIGN = "polynomial_design(x, x, degree)"
STEP = "theta - alpha * X.T @ errors / m"
SOLVE = "np.linalg.lstsq(X_train, y_train, rcond=None)[0]"
RESULT = "np.array(train_errors), np.array(valid_errors)"
SCORE = "fit_and_score(x_train[:s], y_train[:s], x_valid, y_valid, degree)"
VALID_TABLE = "polynomial_design(x_valid, x_train, degree)"

STOPS_SHORT = Mistake(
    "highest power missing",
    "The powers stop one short of the degree. A range ends just before its second number.",
    edit(
        polynomial_features,
        POWERS,
        "range(1, degree)",
        "np.column_stack(columns)",
        "np.reshape(columns, (-1, len(x))).T",
    ),
)
POWER_MISTAKES = [
    Mistake(
        "one power too many",
        "The powers go one past the degree. Print the exponents that your loop visits.",
        edit(polynomial_features, POWERS, "range(1, degree + 2)"),
    ),
    Mistake(
        "powers start at the square",
        "Every power is one too high, so x itself is missing. Look at what the first pass of "
        "your loop stores.",
        edit(polynomial_features, POWERS, "range(2, degree + 2)"),
    ),
    Mistake(
        "powers in descending order",
        "The right powers are there, highest first. They should climb, starting from x itself.",
        edit(polynomial_features, POWERS, "range(degree, 0, -1)"),
    ),
    Mistake(
        "multiplies instead of raising",
        "The columns are x, 2x, 3x and so on. One star multiplies; a power takes two.",
        edit(polynomial_features, "x**power", "x * power"),
    ),
]
SCALE_MISTAKES = [
    Mistake(
        "powers not scaled",
        "These numbers come from raw powers. Each power should be standardized first.",
        edit(polynomial_design, SCALED, "polynomial_features(x, degree)"),
    ),
    Mistake(
        "scales before taking powers",
        "x was standardized and then raised to powers, which leaves the higher ones off scale. "
        "Take the powers first, then standardize each by its own column's statistics.",
        edit(
            polynomial_design,
            SCALED,
            "polynomial_features((x - x_train.mean()) / x_train.std(), degree)",
        ),
    ),
    Mistake(
        "standard deviation divides by m − 1",
        "The scaled values are all a little too small. This course's standard deviation divides "
        "by the number of training rows, with nothing taken off.",
        edit(polynomial_design, "std(axis=0)", "std(axis=0, ddof=1)"),
    ),
    Mistake(
        "whole-table statistics",
        "One mean or one standard deviation is serving every power. Each column needs its own: "
        "print their shapes.",
        edit(polynomial_design, STATISTICS, "train_powers.mean(), train_powers.std()"),
        edit(polynomial_design, "std(axis=0)", "std()"),
        edit(polynomial_design, "mean(axis=0)", "mean()"),
        edit(polynomial_design, STATISTICS, "x_train.mean(), x_train.std()"),
    ),
    Mistake(
        "divides by the wrong spread",
        "The columns are centred, but the divisor is the variance, the range or nothing at all. "
        "It should be the standard deviation.",
        edit(polynomial_design, "std(axis=0)", "var(axis=0)"),
        edit(polynomial_design, "train_powers.std(axis=0)", "np.ptp(train_powers, axis=0)"),
        edit(polynomial_design, " / std", ""),
    ),
    Mistake(
        "not centred",
        "The training columns don't come out with mean 0. Subtract the mean before dividing, "
        "and check your brackets.",
        edit(polynomial_design, " - mean", ""),
        edit(polynomial_design, SCALED, "polynomial_features(x, degree) - mean / std"),
    ),
    Mistake(
        "ones column last",
        "The intercept's place is at the end. The ones belong in column 0.",
        edit(polynomial_design, "np.ones(len(x)), scaled", "scaled, np.ones(len(x))"),
    ),
]
NO_ONES = Mistake(
    "no ones column",
    "The table lacks its column of ones, so the model has no intercept. Put the ones in front "
    "after scaling: standardizing them would turn them into zeros.",
    edit(polynomial_design, "np.column_stack([np.ones(len(x)), scaled])", "scaled"),
    edit(polynomial_design, "np.ones", "np.zeros"),
)
OWN_STATISTICS = Mistake(
    "new rows scaled by their own statistics",
    "New values are standardized by their own mean and spread, so the same input would mean "
    "different things in different tables. The training values alone set the scale.",
    edit(polynomial_design, "polynomial_features(x_train,", "polynomial_features(x,"),
)
SCORE_MISTAKES = [
    Mistake(
        "error halved",
        "This is the training cost J, which divides by 2m. The MSE divides by m.",
        edit(mean_squared_error, "np.mean(errors**2)", "np.mean(errors**2) / 2"),
    ),
    Mistake(
        "error rooted",
        "This is the square root of the MSE: the typical miss. Leave the root out here.",
        edit(mean_squared_error, "np.mean(errors**2)", "np.mean(errors**2) ** 0.5"),
    ),
    Mistake(
        "error not averaged",
        "This is the total of the squared errors, so it grows with the number of rows.",
        edit(mean_squared_error, "np.mean", "np.sum"),
    ),
    Mistake(
        "errors not squared",
        "The errors are averaged without being squared. Look at what happens to each one first.",
        edit(mean_squared_error, "errors**2", "abs(errors)"),
        edit(mean_squared_error, "errors**2", "errors"),
        edit(mean_squared_error, "errors**2", "-errors"),
        edit(mean_squared_error, "errors**2", "errors * 2"),
    ),
    Mistake(
        "subtracts a flat array from a column",
        "Every prediction is being compared with every y. Shapes (m, 1) and (m,) combine into an "
        "(m, m) table: print the shape of your errors.",
        edit(mean_squared_error, "predictions - y", "predictions.reshape(-1, 1) - y"),
    ),
]
TWO_SCALES = (
    "the two tables are on different scales",
    "The training errors are right, but the validation table takes its mean and spread from "
    "other rows than the table that theta was fitted on. Look at which values set the scale of "
    "each: they must be the same.",
)
CURVE_MISTAKES = [
    *SCORE_MISTAKES,
    Mistake(
        OWN_STATISTICS.name,
        "The training errors are right, but the validation rows are scaled by their own mean and "
        "spread. They must go through the very scaling that theta was fitted on.",
        *OWN_STATISTICS.forms,
    ),
    Mistake(
        "validation rows not scaled",
        "The training errors are right, but theta was fitted to standardized powers and then "
        "applied to raw ones. Build both tables in the same way.",
        edit(fit_and_score, VALID_TABLE, "np.vander(x_valid, degree + 1, increasing=True)"),
    ),
    Mistake(
        *TWO_SCALES,
        edit(fit_and_score, "(x_valid, x_train,", "(x_valid, np.r_[x_train, x_valid],"),
        edit(fit_and_score, "(x_train, x_train,", "(x_train, x_valid,"),
    ),
    NO_ONES,
    Mistake(
        "fits the validation rows",
        "Theta has seen the validation rows. Fit it once, to the training rows alone, and use "
        "that same theta for both errors.",
        edit(
            fit_and_score,
            "X_valid @ theta",
            "X_valid @ np.linalg.lstsq(X_valid, y_valid, rcond=None)[0]",
        ),
        edit(
            fit_and_score,
            "lstsq(X_train, y_train,",
            "lstsq(np.r_[X_train, X_valid], np.r_[y_train, y_valid],",
        ),
    ),
    Mistake(
        "errors in the wrong order",
        "Both curves are right, but the training errors should come first.",
        edit(fit_and_score, "return train_error, valid_error", "return valid_error, train_error"),
    ),
    Mistake(
        "scores the training rows twice",
        "Both curves are the training error. The second should come from the validation rows.",
        edit(fit_and_score, "return train_error, valid_error", "return train_error, train_error"),
    ),
    Mistake(
        "rounded too early",
        "The errors are very nearly right: theta was rounded before it made the predictions. "
        "Look for rounding in any code that you pasted.",
        edit(fit_and_score, SOLVE, f"{SOLVE}.round(4)"),
    ),
]


def scaled_by(fitted: str, scored: str) -> Any:
    """learning_curve, with these values setting the scales of its two tables."""
    answer = edit(learning_curve, "y_valid, degree)", f"y_valid, degree, {fitted}, {scored})")
    answer.__globals__["fit_and_score"] = score_on_two_scales
    return answer


def score_on_two_scales(*arguments: Any) -> tuple[float, float]:
    x, y, x_valid, y_valid, degree, fitted, scored = arguments
    X, X_valid = polynomial_design(x, fitted, degree), polynomial_design(x_valid, scored, degree)
    theta = np.linalg.lstsq(X, y, rcond=None)[0]
    return mean_squared_error(y, X @ theta), mean_squared_error(y_valid, X_valid @ theta)


def layout_mistakes(curve: Any) -> list[Mistake]:
    return [
        Mistake(
            "keeps only one fit",
            "Only the first or the last fit is reported. Make both lists before the loop, add to "
            "them on every pass, and return after the loop has ended.",
            edit(curve, RESULT, "train_errors[:1], valid_errors[:1]"),
            edit(curve, RESULT, "train_errors[-1:], valid_errors[-1:]"),
        ),
        Mistake(
            "returns one pair for each fit",
            "The numbers are right, but grouped fit by fit. Return all the training errors, then "
            "all the validation errors.",
            edit(curve, RESULT, "list(zip(train_errors, valid_errors))"),
        ),
    ]


EXERCISES = [
    Exercise(
        add_product,
        example="""
            In the first call, two plots of land measure 10 by 30 and 20 by 25 metres. Their areas,
            300 and 500, become a third column.
            """,
        hints=[
            "Pick out the two columns, multiply them row by row, and attach the result on the "
            "right of the table.",
            "Row r gains one entry: its entry in column i times its entry in column j.",
            "`table[:, 0]` is every row of column 0. `*` multiplies matching entries, and "
            "`np.column_stack` accepts tables and flat arrays together.",
        ],
        public=[
            Public([[10, 30], [20, 25]], 0, 1),
            Public([[1, 2, 3], [4, -5, 6]], 1, 1, note="a column times itself is its square"),
        ],
        generated=[
            lambda draw: (table(draw, 4, 3), 2, draw.integer(0, 1)),
            lambda draw: (table(draw, 3, 4), 1, draw.integer(2, 3)),
            lambda draw: (table(draw, 5, 2), 0, 0),
            lambda draw: (table(draw, 3, 3), draw.integer(0, 1), 2),  # rows would fit here too
        ],
        mistakes=[
            Mistake(
                "returns only the product",
                "The new column is right, but the old ones should come back with it.",
                edit(add_product, "np.column_stack([features, product])", "product"),
            ),
            Mistake(
                "new column first",
                "The product is in front. It belongs after the old columns.",
                edit(add_product, "[features, product]", "[product, features]"),
            ),
            Mistake(
                "adds the columns",
                "The new column is a sum, which a linear model could already make for itself. "
                "It should be a product.",
                edit(add_product, "] * f", "] + f"),
            ),
            Mistake(
                "counts columns from 1",
                "The product uses the columns just before the ones asked for. i and j already "
                "count from 0.",
                edit(add_product, ":, i]", ":, i - 1]", ":, j]", ":, j - 1]"),
            ),
            Mistake(
                "wrong pair of columns",
                "The product does not follow both i and j. Check which two columns you pick out.",
                edit(add_product, ":, i]", ":, 0]", ":, j]", ":, 1]"),
                edit(add_product, ":, j]", ":, i]"),
                edit(add_product, ":, i]", ":, j]"),
            ),
            Mistake(
                "multiplies rows",
                "The product is made from rows i and j, not from columns. The first index of a "
                "table picks a row: print what you pick out.",
                edit(add_product, "[:, i]", "[i]", "[:, j]", "[j]"),
                lambda features, i, j: np.vstack([features, features[i] * features[j]]),
            ),
            Mistake(
                "drops old columns",
                "The product has pushed out some of the old columns. Keep them all.",
                edit(add_product, "[features, p", "[np.delete(features, [i, j], axis=1), p"),
                edit(add_product, "[features, p", "[features[:, [i, j]], p"),
            ),
            Mistake(
                "flattens the table",
                "The numbers are right, but they lie in one long row. `np.append` does that "
                "unless it is told an axis.",
                edit(add_product, "column_stack([features, product])", "append(features, product)"),
            ),
            Mistake(
                "table unchanged",
                "This is the table you were given. Stacking makes a new table: return that one.",
                lambda features, i, j: features,
            ),
        ],
    ),
    Exercise(
        polynomial_features,
        example="""
            In the first call, the value 2 becomes the row 2, 4, 8, and the value 3 becomes the row
            3, 9, 27.
            """,
        hints=[
            "Make one column for each power, then put the columns side by side.",
            "The exponents run from 1 up to and including the degree. `range(a, b)` stops just "
            "before b.",
            "`x ** 3` cubes every entry. Collect the columns in a list, and hand that list to "
            "`np.column_stack`.",
        ],
        public=[Public([2, 3], 3), Public([-1, 0.5, 4], 2)],
        generated=[
            lambda draw: (inputs(draw, 3).round(1), 4),
            lambda draw: (inputs(draw, 5).round(1), 3),
            lambda draw: (inputs(draw, 4), 1),
        ],
        mistakes=[
            STOPS_SHORT,
            *POWER_MISTAKES,
            Mistake(
                "starts at power 0",
                "The first column is all ones, which is x to the power 0. Start with x itself, "
                "and go up to the degree.",
                edit(polynomial_features, POWERS, "range(degree)"),
                edit(polynomial_features, POWERS, "range(degree + 1)"),
            ),
            Mistake(
                "descending powers with a ones column",
                "The powers fall and end in ones, as `np.vander` gives them. They should climb "
                "from x to the degree, with no ones.",
                lambda x, degree: np.vander(x, degree),
                lambda x, degree: np.vander(x, degree + 1),
            ),
            Mistake(
                "powers in rows",
                "The table is on its side. Each value of x gets a row, and each power a column.",
                edit(polynomial_features, "np.column_stack", "np.array"),
            ),
            Mistake(
                "flattens the table",
                "The powers are joined end to end. They should stand side by side, as columns.",
                edit(polynomial_features, "np.column_stack", "np.hstack"),
            ),
            Mistake(
                "only the highest power",
                "Every number is x to the full degree. Each column needs its own exponent, and "
                "all the columns must be kept.",
                edit(polynomial_features, "x**power", "x**degree"),
                lambda x, degree: x**degree,
            ),
            Mistake(
                "keeps squaring",
                "The columns are x, x², x⁴ and so on. Each should be the last one times the "
                "original x, not times itself.",
                edit(polynomial_features, "x**power", "x ** (2 ** (power - 1))"),
            ),
        ],
    ),
    Exercise(
        polynomial_design,
        example="""
            In the first call the training values 1 and 3 have mean 2 and standard deviation 1.
            Their squares, 1 and 9, have mean 5 and standard deviation 4. So the new value 4 becomes
            1, then (4 − 2) / 1 = 2, then (16 − 5) / 4 = 2.75.
            """,
        hints=[
            "Make two tables of powers. The one from `x_train` only supplies the statistics; the "
            "one from `x` is the one you scale and return.",
            "Each column becomes (power of x − mean) / std, using the mean and std of the same "
            "power of `x_train`. Add the ones last, so that they are not scaled.",
            "With `axis=0`, `np.mean` and `np.std` give one number per column. The ones column "
            "must be as long as `x`, not `x_train`.",
        ],
        public=[
            Public([4, 2], [1, 3], 2),
            Public(TRAIN[0], TRAIN[0], 2, note="for the training table, pass x_train twice"),
        ],
        generated=[
            lambda draw: (inputs(draw, 3), inputs(draw, 7), 3),
            lambda draw: (inputs(draw, 5), inputs(draw, 4), 1),
            lambda draw: (draw.vector(1), inputs(draw, 6), 4),
        ],
        mistakes=[
            OWN_STATISTICS,
            Mistake(
                "one statistic from the new rows",
                "Either the mean or the standard deviation comes from x. Both should come from "
                "the powers of `x_train`.",
                *[
                    edit(
                        polynomial_design,
                        f"train_powers.{one}",
                        f"polynomial_features(x, degree).{one}",
                    )
                    for one in ("mean", "std")
                ],
            ),
            *SCALE_MISTAKES,
            NO_ONES,
            STOPS_SHORT,
            *POWER_MISTAKES,
            Mistake(
                "returns the training table",
                "The rows belong to `x_train`. It only sets the scale: the rows should be x's.",
                lambda x, x_train, degree: polynomial_design(x_train, x_train, degree),
                lambda x, x_train, degree: polynomial_design(x_train, x, degree),
            ),
        ],
    ),
    Exercise(
        fit_polynomial,
        example="""
            In the first call, x standardizes to −1 and 1. From zeros the errors are −2 and −6, so
            Xᵀ(errors) is [−8, −4] and the gradient is [−4, −2]. One step with α = 0.5 ends at
            [2, 1].
            """,
        hints=[
            "Nothing about descent changes. Build the table once, then descend on it as in "
            "lesson 2.",
            "θ starts as degree + 1 zeros. Each step finds the errors Xθ − y, then subtracts α "
            "times Xᵀ(errors) / m.",
            "Give your `polynomial_design` the same x twice. `X.shape[1]` counts the columns, "
            "`@` multiplies a table by a flat array, and `.T` transposes.",
        ],
        public=[Public([1, 3], [2, 6], 1, 0.5, 1), Public(*TRAIN, 2, 0.3, 3)],
        generated=[
            lambda draw: (*curved(draw, 7), 3, draw.number(0.3, 0.6), 1),
            lambda draw: (*curved(draw, 6), 2, draw.number(0.3, 0.6), 3),
            lambda draw: (*curved(draw, 9), 4, draw.number(0.03, 0.08), draw.integer(30, 60)),
        ],
        mistakes=[
            *SCALE_MISTAKES,
            NO_ONES,
            STOPS_SHORT,
            *POWER_MISTAKES,
            Mistake(
                "gradient off by a factor of 2",
                "Each step is twice or half its proper size. The gradient divides by m, and its "
                "2s have already cancelled.",
                edit(descend, "/ m", "* 2 / m"),
                edit(descend, "/ m", "/ (2 * m)"),
            ),
            Mistake(
                "gradient not averaged over the rows",
                "The gradient should be an average over the rows. Check that you divide exactly "
                "once, and that you count rows, not columns.",
                edit(descend, " / m", ""),
                edit(descend, "/ m", "/ m / m"),
                edit(descend, "len(y)", "X.shape[1]"),
            ),
            Mistake(
                "sign flipped",
                "Theta is walking uphill. An error is prediction minus actual, and a step goes "
                "against the gradient.",
                edit(descend, "theta - alpha", "theta + alpha"),
            ),
            Mistake(
                "learning rate applied wrongly",
                "alpha should multiply the gradient once, and nothing else. Check that it is "
                "there, and check your brackets.",
                edit(descend, "alpha * ", ""),
                edit(descend, STEP, "(theta - alpha) * (X.T @ errors) / m"),
                edit(descend, STEP, "alpha * (theta - X.T @ errors / m)"),
            ),
            Mistake(
                "divides theta by m too",
                "The old theta is divided by m along with the gradient. Check your brackets.",
                edit(descend, STEP, "(theta - alpha * X.T @ errors) / m"),
            ),
            Mistake(
                "one step short or extra",
                "This is theta one step before or after the end. Count your loop's passes.",
                edit(descend, "range(iterations)", "range(1, iterations)"),
                edit(descend, "range(iterations)", "range(iterations + 1)"),
            ),
            Mistake(
                "only one step counts",
                "This is theta after a single step. Either `return` is inside the loop, or each "
                "pass starts again from zeros.",
                edit(descend, "range(iterations)", "range(1)"),
            ),
            Mistake(
                "gradient always taken at the start",
                "Every step repeats the first one. Work out the errors afresh inside the loop.",
                edit(descend, "X @ theta - y", "-y"),
            ),
            Mistake(
                "does not start at zeros",
                "The steps are right, but they set out from ones. Start at zeros.",
                edit(descend, "np.zeros", "np.ones"),
            ),
            Mistake(
                "rounded too early",
                "Theta is very nearly right: the table, or theta at each step, has been rounded. "
                "Look for rounding in any code that you pasted.",
                edit(descend, STEP, f"({STEP}).round(4)"),
                edit(fit_polynomial, DESIGN, f"{DESIGN}.round(4)"),
            ),
            Mistake(
                "solves exactly instead of descending",
                "This is the best possible curve. The task is where descent stands after exactly "
                "`iterations` steps.",
                edit(
                    fit_polynomial,
                    "descend(X, y, alpha, iterations)",
                    "np.linalg.lstsq(X, y, rcond=None)[0]",
                ),
            ),
        ],
    ),
    Exercise(
        mean_squared_error,
        example="""
            In the first call the errors are 1, 1 and −2, so the MSE is (1 + 1 + 4) / 3 = 2.
            """,
        hints=[
            "Read the name backwards: find the errors, square them, take the mean.",
            "MSE = Σ(ŷ − y)² / m. Unlike J, it has no 2 underneath.",
            "`** 2` squares every entry of an array, and `np.mean` adds up and divides in one go.",
        ],
        public=[Public([2, 4, 9], [3, 5, 7]), Public([1, -2, 0.5, 3], [1, 1, 0, 2.5])],
        generated=[lambda draw: (draw.vector(m := draw.integer(3, 9), 0, 9), draw.vector(m))] * 3,
        mistakes=[
            *SCORE_MISTAKES,
            Mistake(
                "squares after averaging",
                "The errors were added first and squared afterwards, so misses above and below "
                "cancel. Check where the brackets close.",
                edit(mean_squared_error, "np.mean(errors**2)", "np.mean(errors) ** 2"),
                edit(mean_squared_error, "np.mean(errors**2)", "np.sum(errors) ** 2 / len(y)"),
            ),
            Mistake(
                "squares before subtracting",
                "The square is on the predictions or on y, not on their difference.",
                edit(mean_squared_error, "errors**2", "predictions**2 - y**2"),
                edit(mean_squared_error, "errors**2", "y**2 - predictions**2"),
                edit(mean_squared_error, "errors**2", "predictions - y**2"),
                edit(mean_squared_error, "errors**2", "y - predictions**2"),
            ),
            Mistake(
                "divides by the wrong count",
                "The sum is right. It should be divided once, by the full number of rows.",
                edit(mean_squared_error, "np.mean(errors**2)", "np.mean(errors**2) / len(y)"),
                edit(mean_squared_error, "np.mean(errors**2)", "np.sum(errors**2) / (len(y) - 1)"),
            ),
            Mistake(
                "skips a row",
                "The first or the last row is left out of the sum. Print the positions that your "
                "loop visits: they should run from 0 to m − 1.",
                *[
                    edit(mean_squared_error, "mean(errors**2)", f"sum(errors{kept} ** 2) / len(y)")
                    for kept in ("[1:]", "[:-1]")
                ],
            ),
            Mistake(
                "never adds up",
                "You return one number for each row, and the MSE is a single number.",
                edit(mean_squared_error, "np.mean(errors**2)", "errors**2"),
                edit(mean_squared_error, "np.mean(errors**2)", "errors**2 / len(y)"),
            ),
        ],
    ),
    Exercise(
        validation_curve,
        example="""
            In the first call the training points lie on 1 + x². The best line, 2 + x, misses each
            by 1, and misses the validation points by 6 and 3: the MSEs are 1 and 22.5. Degree 2
            fits perfectly, and misses the validation points by 1 and 2.
            """,
        hints=[
            "Get one degree working first: build a training table and a validation table, fit "
            "theta on the first, and score both. Then loop over the degrees.",
            "Both tables take their scale from `x_train`. Predictions are Xθ, with the same θ "
            "for both.",
            "`np.linalg.lstsq` returns several things, of which θ is the first. Start two empty "
            "lists before the loop, `append` to each inside it, and return both.",
        ],
        public=[Public(*TRAIN, *VALID, 2), Public(*SIX, *THREE, 3)],
        generated=[
            lambda draw: (*curved(draw, 9, 5), 4),
            lambda draw: (*curved(draw, 7, 4), 3),
            lambda draw: (*curved(draw, 5, 6), 1),
        ],
        mistakes=[
            *CURVE_MISTAKES,
            *layout_mistakes(validation_curve),
            Mistake(
                "highest degree missing",
                "The curves stop one short. A range ends just before its second number.",
                edit(validation_curve, "max_degree + 1", "max_degree"),
            ),
            Mistake(
                "degree off by one",
                "The curves start from a flat line (degree 0), or run past `max_degree`. Print "
                "each degree, and the shape of its table.",
                edit(validation_curve, "max_degree + 1", "max_degree + 2"),
                edit(validation_curve, "y_valid, degree)", "y_valid, degree + 1)"),
                *[
                    edit(
                        validation_curve,
                        "[], []",
                        "[y_train.var()], [np.mean((y_valid - y_train.mean()) ** 2)]",
                        "max_degree + 1",
                        stop,
                    )
                    for stop in ("max_degree", "max_degree + 1")
                ],
            ),
            Mistake(
                "same degree every time",
                "Every entry is the score of `max_degree`. The tables should follow the loop's "
                "own degree.",
                edit(validation_curve, "y_valid, degree)", "y_valid, max_degree)"),
            ),
        ],
        parts=PARTS,
    ),
    Exercise(
        learning_curve,
        example="""
            In the first call, the line through the first two points is 1 − x. It has training MSE
            0, and misses the validation points by 3 and 10, an MSE of 54.5. With all four points
            the line is 2 + x, as in the last exercise.
            """,
        hints=[
            "This is your validation curve with the degree held still and the training set "
            "changing instead.",
            "For each s, cut both training arrays down to s rows. Fit on those, and score on "
            "those. The validation set is never cut.",
            "`values[:s]` is the first s entries. Give the short arrays new names, so that the "
            "full ones are still there for the next pass.",
        ],
        public=[Public(*TRAIN, *VALID, 1, [2, 4]), Public(*SIX, *THREE, 2, [3, 4, 6])],
        generated=[
            lambda draw: growing(draw, 1, 5, 2, 11),
            lambda draw: growing(draw, 2, 3, draw.integer(6, 9)),
            lambda draw: growing(draw, 3, 6, 7, 10),
        ],
        mistakes=[
            *CURVE_MISTAKES,
            *layout_mistakes(learning_curve),
            Mistake(
                *TWO_SCALES,
                scaled_by("x_train[:s]", "x_train"),
                scaled_by("x_train", "x_train[:s]"),
            ),
            Mistake(
                "training error on all the rows",
                "The validation errors are right. The training error should cover only the s "
                "rows that were fitted.",
                edit(
                    learning_curve,
                    "append(train_error)",
                    f"append({SCORE.replace('_valid', '_train')}[1])",
                ),
            ),
            Mistake(
                "validation set cut too",
                "The training errors are right, but each fit should be scored on every "
                "validation row.",
                edit(learning_curve, "x_valid, y_valid", "x_valid[:s], y_valid[:s]"),
            ),
            Mistake(
                "fits all the rows every time",
                "The validation error never changes, because theta always comes from the whole "
                "training set. Cut it down before you fit.",
                edit(learning_curve, "x_train[:s], y_train[:s]", "x_train, y_train"),
                edit(
                    learning_curve,
                    SCORE,
                    "[fit_and_score(x_train, y_train, a, b, degree)[1] "
                    "for a, b in [(x_train[:s], y_train[:s]), (x_valid, y_valid)]]",
                ),
            ),
            Mistake(
                "wrong rows",
                "Each fit uses one row too many, or takes its rows from the end. Print the slice: "
                "it should be exactly the first s rows.",
                edit(learning_curve, "[:s], y_train[:s]", "[: s + 1], y_train[: s + 1]"),
                edit(learning_curve, "[:s], y_train[:s]", "[-s:], y_train[-s:]"),
            ),
            Mistake(
                "training set stays cut",
                "Every entry is the first size's. The first pass replaced the full arrays with "
                "short ones, so later passes have nothing more to take.",
                edit(learning_curve, "in sizes", "in np.minimum.accumulate(sizes)"),
            ),
        ],
        parts=PARTS,
        stretch=True,
    ),
]
