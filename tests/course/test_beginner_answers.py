"""Wrong answers written out in full, as a beginner would, fail and get the right diagnosis."""

import tomllib
from functools import cache
from pathlib import Path

import numpy as np
import pytest

from gdlab import course
from gdlab.authoring import keys
from support.lessons import EXERCISES, verdict

ANSWERS = tomllib.loads(Path(__file__).with_name("beginner_answers.toml").read_text("utf-8"))[
    "answer"
]
LESSON_OF = {name: lesson for lesson, name in EXERCISES}


@cache
def key(edition, lesson):
    if edition == "practice":
        return course.practice_lesson(lesson)
    return keys.private_lesson(lesson, "seed")


def test_every_exercise_has_a_wrong_answer():
    assert {answer["exercise"] for answer in ANSWERS} == set(LESSON_OF)


@pytest.mark.parametrize("edition", ["practice", "private"])
@pytest.mark.parametrize("answer", ANSWERS, ids=lambda a: f"{a['exercise']}: {a['slip']}")
def test_the_answer_fails_and_its_slip_is_named(answer, edition):
    name = answer["exercise"]
    exercise = next(each for each in key(edition, LESSON_OF[name]).exercises if each.name == name)
    namespace = {"np": np}
    exec(answer["code"], namespace)
    result = verdict(exercise, namespace[name])
    assert (result.passed, result.mistake) == (False, answer.get("named"))
