"""Lesson 5's predict-then-reveal questions."""

from gdlab.authoring import Question, right, wrong

QUESTIONS = {
    "an enormous penalty": Question(
        "Make λ enormous, so that any weight at all is too expensive. What does the fitted "
        "curve become?",
        wrong(
            "A flat line at 0 mpg",
            "The weights go to 0, but the intercept is not in the penalty and is free to fit.",
        ),
        right(
            "A flat line at the mean mpg",
            "Only the intercept is left, and the best single guess for every car is the mean.",
        ),
        wrong(
            "The best sloping straight line",
            "A slope is a weight like the others, and it is squeezed towards 0 with them.",
        ),
    ),
    "safe rate, larger penalty": Question(
        "Descent converges with α = 0.2 and λ = 10. You keep α, and raise λ to 100. "
        "Is descent still sure to converge?",
        wrong(
            "Yes: a penalty only calms things down",
            "It calms the best fit. The walk towards that fit now crosses steeper ground.",
        ),
        wrong(
            "Yes: the safe rate depends only on X",
            "That held for J alone. The penalty adds curvature of its own.",
        ),
        right(
            "No: the same rate may now diverge",
            "The bowl is steeper, so a step of the same rate can overshoot by more each time.",
        ),
    ),
    "twin columns under ridge": Question(
        "Two columns are identical, and their weights must add up to 4 to fit the data. "
        "Which pair does ridge's penalty prefer?",
        right("2 and 2", "Their squares add up to 8, the least possible. Ridge shares weight out."),
        wrong("4 and 0", "Their squares add up to 16. One large weight costs more than two small."),
        wrong(
            "It has no preference",
            "J has none, as the predictions are the same. The squared weights break the tie.",
        ),
    ),
    "twin columns under the lasso": Question(
        "Once more, two identical columns need weights that add up to 4. Which pair does the "
        "lasso's penalty prefer?",
        wrong("2 and 2", "Squares reward sharing, but sizes don't: 2 + 2 costs as much as 4 + 0."),
        wrong("4 and 0", "It is no cheaper: its sizes add up to 4, and so do those of 2 and 2."),
        right(
            "It has no preference",
            "The sizes add up to 4 either way. So if one column fits even slightly better than "
            "the other, it can take all the weight.",
        ),
    ),
}
