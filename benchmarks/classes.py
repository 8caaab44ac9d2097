"""Make classes of real lesson-2 notebooks: run once for their pictures, each with its own code."""

import copy
import json
import re
from collections.abc import Iterator
from typing import Any

import nbformat
from nbclient import NotebookClient

from gdlab.authoring import Draw, notebooks, source
from gdlab.authoring.example import slips
from gdlab.course.worked import worked_answer

LESSON = "02_multivariate"


def with_pictures() -> dict[str, Any]:
    solved = notebooks.solved_notebook(LESSON, notebooks.read_notebook(LESSON))
    solved["cells"].pop()
    notebook = nbformat.reads(json.dumps(solved), 4)
    NotebookClient(notebook, store_widget_state=False, record_timing=False).execute()
    return json.loads(nbformat.writes(notebook))


def answers(student: int) -> dict[str, str]:
    """One answer in ten has a known mistake, and no two students' code is the same."""
    draw, written = Draw(f"benchmark {student}"), {}
    for exercise in source.load(LESSON, "exercises").EXERCISES:
        code = worked_answer(LESSON, exercise.name)
        if slips(exercise) and draw.integer(1, 10) == 1:
            code = draw.choice(slips(exercise))
        written[exercise.name] = re.sub(r"\by\b", f"y{student}", code)
    return written


def submissions(template: dict[str, Any], count: int) -> Iterator[tuple[str, str]]:
    notebook = copy.deepcopy(template)
    cells = {cell["id"]: cell for cell in notebook["cells"]}
    for student in range(count):
        for name, code in answers(student).items():
            cells[f"answer-{name}"]["source"] = code.splitlines(keepends=True)
        yield f"s{student:04}", notebooks.dumps(notebook)
