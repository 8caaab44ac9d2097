"""Mark one student: read their files, choose one for each lesson, and record the result."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from gdlab import course
from gdlab.errors import GdlabError
from gdlab.grading.answers import mark_answers
from gdlab.marking.judge import Verdict
from gdlab.marking.key import Key, Lesson, tidy
from gdlab.sandbox.launchers import Launcher
from gdlab.submissions import files
from gdlab.submissions.documents import read_document
from gdlab.submissions.lms import Label
from gdlab.submissions.program import Program
from gdlab.submissions.students import Student

MAX_FILES = 200  # notebooks, scripts and zips from one student
MAX_BYTES = 1_000_000_000  # all of them, unzipped
MAX_ZIP_DEPTH = 3
_PRINTOUTS = (".pdf", ".html", ".htm", ".doc", ".docx", ".rar", ".7z", ".gz")


@dataclass(frozen=True, kw_only=True)
class Mark(Verdict):
    points: float
    max_points: float
    lesson: str
    section: str
    file: str | None = None
    code: str = ""
    comment: str = ""


@dataclass
class Result:
    id: str
    name: str
    exercises: list[Mark]
    problems: list[str]
    readable: bool  # False if there was nothing to mark, so that a zero is not an earned one
    platform: str | None = None
    platform_id: str | None = None
    late: bool | None = None
    submitted: str | None = None
    score: float = 0
    max_score: float = 0
    adjustments: list[str] = field(default_factory=list)


class Work(NamedTuple):
    name: str
    program: Program
    label: Label | None

    def attempted(self, lesson: str) -> int:
        return sum(map(self.program.attempts, course.outline()[lesson]))

    def holds(self, lesson: str) -> bool:
        return not self.program.binders.keys().isdisjoint(course.outline()[lesson])

    @property
    def attempt(self) -> int:
        return self.label.attempt if self.label else 0


def read_work(student: Student) -> tuple[list[Work], list[str]]:
    """A student's readable files, and what is wrong with the rest."""
    works, problems = [], list(student.problems)
    files_left, bytes_left = MAX_FILES, MAX_BYTES
    pending = [(file.name, file, label, 0) for file, label in student.uploads]
    for name, file, label, depth in pending:
        if (kind := file.kind) not in (".ipynb", ".py", ".zip"):
            continue
        if files_left <= 0 or bytes_left <= 0:
            limits = f"{MAX_FILES} files or {MAX_BYTES // 10**6:,} MB"
            problems.append(f"From {name} on, nothing was read: the limit is {limits}.")
            break
        files_left -= 1
        try:
            data = file.read()
            bytes_left -= len(data)
            if kind != ".zip":
                works.append(Work(name, Program(read_document(data, kind)), label))
            elif depth == MAX_ZIP_DEPTH:
                raise GdlabError(f"zips nest more than {MAX_ZIP_DEPTH} deep")
            else:
                pending += [(f"{name}/{f.name}", f, label, depth + 1) for f in files.in_zip(data)]
        except GdlabError as error:
            problems.append(f"{name} was not marked: {error}.")
    if not works and problems == student.problems:
        names = ", ".join(name for name, *_ in pending[:5])
        problems.append(f"No notebook or script was handed in, only: {names}")
    return works, problems


def mark_student(student: Student, key: Key, launcher: Launcher, timeout: float) -> Result:
    works, problems = read_work(student)
    sources = {lesson.name: _choose(works, lesson, problems) for lesson in key.lessons}
    used = [work for work in works if any(work is source for source in sources.values())]
    answers: dict[str, Verdict] = {}
    for work in used:
        lessons = [lesson for lesson in key.lessons if sources[lesson.name] is work]
        answers |= mark_answers(work.program, Key(lessons).exercises, launcher, timeout)
        if key.release and work.program.document.release not in (None, key.release):
            problems.append(
                f"{work.name} comes from another release, {work.program.document.release}."
            )
    # A PDF is usually an extra, but it may be what was meant for a lesson or as the last attempt.
    latest = max((work.attempt for work in works), default=0)
    for file, label in student.uploads if works else ():
        is_later = label and label.submitted and label.attempt > latest
        if file.kind in _PRINTOUTS and (is_later or None in sources.values()):
            problems.append(f"{file.name} was not marked: it is not a notebook.")
    if works and not used:
        problems.append(f"{works[0].name} holds none of the exercises being marked.")
    marks = [
        mark for lesson in key.lessons for mark in _marks(lesson, sources[lesson.name], answers)
    ]
    result = Result(student.id, student.id, marks, problems, readable=bool(used))
    result.score = tidy(sum(mark.points for mark in marks))
    result.max_score = tidy(sum(mark.max_points for mark in marks))
    labels = [work.label for work in used if work.label]
    if last := max(labels, key=lambda label: label.attempt, default=student.label):
        result.name, result.submitted = last.name or student.id, last.submitted
        result.platform, result.platform_id, result.late = last.platform, last.user, last.late
    return result


def _choose(works: list[Work], lesson: Lesson, problems: list[str]) -> Work | None:
    """The file that attempts most of a lesson; of several, the latest."""
    counts = [(work.attempted(lesson.name), work) for work in works]
    ranked = sorted(
        ((count, work) for count, work in counts if count or work.holds(lesson.name)),
        key=lambda pair: (pair[0], pair[1].attempt),
    )
    if not ranked:
        return None
    most, best = ranked.pop()
    for count, other in ranked:
        if count and count == most and other.attempt == best.attempt:
            if _answers(other, lesson) != _answers(best, lesson):
                reason = (
                    f"{other.name} attempts as many exercises, and neither is known to be later"
                )
                problems.append(f"{best.name} was marked, but {reason}.")
        elif count > len(lesson.exercises) / 2 and other.attempt > best.attempt:
            problems.append(f"{best.name} was marked: the later {other.name} attempts less.")
    return best


def _answers(work: Work, lesson: Lesson) -> list[str]:
    return [work.program.source(exercise.name) for exercise in lesson.exercises]


def _marks(lesson: Lesson, work: Work | None, answers: dict[str, Verdict]) -> Iterator[Mark]:
    for exercise in lesson.exercises:
        absent = Verdict(exercise.name, "not_attempted", "No readable file holds this lesson.")
        verdict = answers.get(exercise.name, absent)
        yield Mark(
            **vars(verdict),
            points=exercise.points if verdict.passed else 0,
            max_points=exercise.points,
            lesson=lesson.title,
            section=exercise.section,
            file=work.name if work else None,
            code=work.program.source(exercise.name) if work else "",
        )
