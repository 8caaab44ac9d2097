"""The build refuses an exercise that would mark unfairly."""

import pytest

from gdlab.authoring import Exercise, Mistake, Public, edit, keys
from gdlab.errors import GdlabError


def halve(x: float) -> float:
    return x / 2


def compiled(public=1.0, mistakes=(), recipe=lambda draw: [draw.number(1, 9)]):
    written = Exercise(halve, "", [], [Public(public)], [recipe], mistakes)
    return keys.with_generated(written, keys.public_exercise(written, ""), "seed")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"public": 0.0001}, "rounding boundary"),
        ({"public": 1e9}, "too large"),
        ({"recipe": lambda draw: None}, "turned down"),
        ({"mistakes": [Mistake("a", "", lambda x: x * 0.5)]}, "passes every case"),
        ({"mistakes": [Mistake("a", "", lambda x: x[0])]}, "returns no numbers"),
        (
            {"mistakes": [Mistake("a", "", abs), Mistake("b", "", lambda x: x)]},
            "tells 'a' from 'b'",
        ),
    ],
)
def test_an_unfair_exercise_is_refused(options, cause):
    with pytest.raises(GdlabError, match=cause):
        compiled(**options)


def test_a_generated_case_on_a_boundary_is_redrawn():
    draws = iter([[0.0003], [3.0]])
    assert compiled(recipe=lambda draw: next(draws)).cases[-1].expected == 1.5


def test_an_edit_must_match_the_reference():
    assert edit(halve, "/ 2", "* 2")(3) == 6
    with pytest.raises(GdlabError, match="exactly once"):
        edit(halve, "/ 3", "* 2")
