"""Mark one's own saved files as the grader will: `gdlab check`, and a notebook's dry run."""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from gdlab import course
from gdlab.errors import GdlabError
from gdlab.grading.answers import DEFAULT_TIMEOUT
from gdlab.grading.student import Result, Work, mark_student, read_work
from gdlab.marking.key import Key
from gdlab.sandbox.launchers import best_available
from gdlab.submissions.students import one_person


def check_own_work(
    paths: Sequence[Path], selection: str | None = None, timeout: float = DEFAULT_TIMEOUT
) -> Result:
    student = one_person(paths)
    works, problems = read_work(student)
    if selection:
        lessons = course.choose_lessons(selection, list(course.outline()))
    else:
        lessons = sorted(lessons_in(works))
        if not lessons:
            raise GdlabError(" ".join(problems) or "None of the course's exercises was found.")
    key = Key([course.practice_lesson(name) for name in lessons])
    released = (work.program.document.points or {} for work in works)
    key = key.weighted({name: points for each in released for name, points in each.items()})
    with closing(best_available()) as launcher:
        return mark_student(student, key, launcher, timeout)


def lessons_in(works: Sequence[Work]) -> set[str]:
    """The lessons that these files are about, attempted or not.

    Functions pasted from earlier lessons don't count: a lesson must be a file's main one, or have
    most of its exercises there.
    """
    lessons = set()
    for work in works:
        found = {*work.program.functions, *work.program.obstacles}
        found |= {name for name in work.program.exercises if work.program.attempts(name)}
        shares = {name: len(found & {*all_}) / len(all_) for name, all_ in course.outline().items()}
        most = max(shares.values())
        lessons |= {name for name, share in shares.items() if share > 0.7 or share == most > 0}
    return lessons
