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
    "the pull near zero": Question(
        "A weight has shrunk to 0.001. With the same λ, which penalty pulls it harder towards 0: "
        "its square (ridge), or its absolute value (the lasso)?",
        wrong(
            "Ridge's",
            "Its pull is in proportion to the weight, so it has faded to almost nothing.",
        ),
        right(
            "The lasso's",
            "Its pull is λ/m however small the weight is: here, 1,000 times ridge's.",
        ),
        wrong("They pull equally", "They do for a weight of size 1. Below that, ridge's fades."),
    ),
}
