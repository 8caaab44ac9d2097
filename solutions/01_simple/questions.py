"""Lesson 1's predict-then-reveal questions."""

from gdlab.authoring import Question, right, wrong

QUESTIONS = {
    "two misses": Question(
        "One line misses two houses by +10 and −10. Another misses them by 0 and +20. "
        "Which has the lower cost J?",
        right("The first line", "Its squares add up to 200, and the second line's to 400."),
        wrong(
            "The second line",
            "One perfect hit doesn't make up for it: doubling a miss quadruples its square.",
        ),
        wrong(
            "They tie",
            "Both miss by 20 in all, but squaring punishes one big miss more than two small ones.",
        ),
    ),
    "line too low": Question(
        "A line passes below every house, so each error ŷ − y is negative. "
        "What does one step of descent do to the intercept?",
        wrong("Lowers it", "That would follow the gradient uphill. Descent goes against it."),
        wrong(
            "Leaves it alone",
            "The intercept stands still only when the errors average zero, and these can't.",
        ),
        right(
            "Raises it",
            "The mean error is negative, and subtracting a negative number lifts the line.",
        ),
    ),
    "bigger steps": Question(
        "With α = 0.1, descent fits these houses nicely. What will α = 0.4 do?",
        wrong(
            "Arrive about four times sooner",
            "A higher rate helps only up to a point, and on these houses 0.4 is past it.",
        ),
        right(
            "Get worse with every step",
            "Each step jumps over the valley and lands higher than it began, where the ground is "
            "steeper, so the next jump is longer still.",
        ),
        wrong(
            "Settle in a different valley",
            "This cost is a single bowl. There is no other valley to fall into.",
        ),
    ),
    "flat curve": Question(
        "Over the last 100 of 500 steps, the cost fell by less than 0.001 and its curve looks "
        "flat. How many decimals of θ can you trust?",
        wrong(
            "All of them: it has converged",
            "Near the bottom the bowl is almost level, so θ can be off while J hardly shows it.",
        ),
        wrong(
            "Three, like the cost",
            "The excess cost goes with the square of the distance left: 0.01 away adds about "
            "0.00005.",
        ),
        right(
            "The curve alone can't tell you",
            "To know, see whether θ itself has stopped changing, or compare with the exact answer.",
        ),
    ),
}
