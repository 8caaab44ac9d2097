"""What lesson 4's pictures need and must not compute, since that would answer an exercise."""

import numpy as np
from reference import learning_curve, polynomial_design, validation_curve

from gdlab.explore.polynomial import COUNTS, DEGREES, FEW, GRID, HP, MPG, SIZES, VALID


def record() -> dict[str, np.ndarray]:
    valid, top = (HP[VALID], MPG[VALID]), DEGREES[-1]
    return {
        "design": polynomial_design(HP[:FEW], HP[:FEW], top),
        "grid design": polynomial_design(GRID, HP[:FEW], top),
        "validation curves": np.array(
            [validation_curve(HP[:count], MPG[:count], *valid, top) for count in COUNTS]
        ),
        "learning curves": np.array(
            [learning_curve(HP, MPG, *valid, degree, np.array(SIZES)) for degree in DEGREES]
        ),
    }
