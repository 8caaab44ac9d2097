"""Lesson 2's predict-then-reveal questions."""

from gdlab.authoring import Question, right, wrong

QUESTIONS = {
    "column minus flat": Question(
        "Three predictions stand in a column, of shape (3, 1). You subtract three prices in a "
        "flat array, of shape (3,). What does NumPy give?",
        wrong(
            "Three errors",
            "That takes two flat arrays, or two columns. These shapes differ, so NumPy stretches "
            "them until they match.",
        ),
        wrong(
            "An error message",
            "That would be kinder. NumPy can stretch these shapes to match, so it carries on.",
        ),
        right(
            "Nine numbers",
            "It treats the flat array as a row, and subtracts every price from every prediction.",
        ),
    ),
    "same size, more bedrooms": Question(
        "Bedrooms and price have r = +0.35. In the best model that uses size as well, what "
        "must the weight on bedrooms be?",
        wrong(
            "Positive, like r",
            "r looks at bedrooms alone, and houses with more bedrooms also tend to be bigger. In "
            "this model, size has a weight of its own.",
        ),
        right(
            "It could have either sign",
            "The weight compares houses of the same size, and r doesn't. They answer different "
            "questions.",
        ),
        wrong(
            "Zero, since size has the higher r",
            "A weaker feature can still explain some of what the stronger one misses.",
        ),
    ),
    "twin columns": Question(
        "Two columns of X are identical, and the best fit needs their weights to add up to 4. "
        "Descent starts them at 0 and 2. Where do they end?",
        right(
            "At 1 and 3",
            "Identical columns have identical rates, so both weights move by the same amount, "
            "and the gap of 2 never closes.",
        ),
        wrong(
            "At 2 and 2",
            "That fits just as well, but nothing pulls the weights together: the cost depends "
            "only on their sum.",
        ),
        wrong(
            "At 0 and 4",
            "That fits just as well, but neither weight can move without the other: their rates "
            "are the same.",
        ),
    ),
    "one row at a time": Question(
        "You run descent on noisy data with batches of one row and a fixed learning rate, for "
        "many epochs. What does θ do in the end?",
        wrong(
            "Comes to rest at the lowest cost",
            "There, the rows' pulls cancel on average, but each single row still pulls.",
        ),
        right(
            "Keeps jittering near the lowest cost",
            "Each row pulls θ towards a fit of its own. A smaller rate or a larger batch calms "
            "the jitter.",
        ),
        wrong(
            "Fits the last row and forgets the rest",
            "One small step moves θ only part of the way towards fitting a row, so the earlier "
            "rows still count.",
        ),
    ),
}
