"""Mark the answers in one file."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from functools import cache

from gdlab.marking.inspection import Scope, global_names, names_reached
from gdlab.marking.judge import Verdict, blame_helpers, judge, not_attempted
from gdlab.marking.key import Exercise
from gdlab.sandbox.launchers import Launcher
from gdlab.sandbox.session import Halt, Session
from gdlab.submissions.program import Program

DEFAULT_TIMEOUT = 10.0


def mark_answers(
    program: Program, exercises: Sequence[Exercise], launcher: Launcher, timeout: float
) -> dict[str, tuple[Verdict, str]]:
    """Each exercise's verdict and, unless it is untouched, the student's code for it."""
    runnable = [each for each in exercises if program.may_define(each.name)]
    needed = program.needed(each.name for each in runnable)
    places = {statement.place for statement, _ in needed}
    sources = {cell.place: cell.text for cell in program.cells if cell.place in places}
    steps = [(statement.code, protected) for statement, protected in needed]
    with closing(Session(launcher, sources, steps, timeout)) as session:
        # Everything that feedback quotes is settled before the worker sees a hidden input.
        public = session.run({each.name: _inputs(each, public=True) for each in runnable})
        obstacles = program.obstacles | {
            name: f"`{name}` is set in {each.place}, line {each.line}, which failed.\n{why}"
            for index, why in session.errors.items()
            for each in [needed[index][0]]
            for name in each.binds
        }
        alive = [each for each in runnable if not isinstance(public[each.name], Halt)]
        hidden = session.run({each.name: _inputs(each, public=False) for each in alive})

    scope = cache(program.scope)
    verdicts = {}
    for exercise in exercises:
        name = exercise.name
        first, second = public.get(name), hidden.get(name, [])
        if first is None:
            verdict = _untouched(program, name)
        elif isinstance(first, Halt):
            verdict = _halted(program, name, first, timeout)
        elif isinstance(second, Halt):
            verdict = _halted(program, name, second, timeout)
        else:
            verdict = judge(exercise, first + second, scope)
        verdicts[name] = verdict if verdict.passed else _explained(verdict, obstacles, scope())
    failing = {name for name, verdict in verdicts.items() if not verdict.passed}
    return {
        name: (blame_helpers(verdict, scope(), failing.__contains__), program.source(name, scope()))
        for name, verdict in verdicts.items()
    }


def _inputs(exercise: Exercise, public: bool) -> list[list[object]]:
    return [case.arguments for case in exercise.cases if case.public == public]


def _untouched(program: Program, name: str) -> Verdict:
    if name in program.binders:
        return not_attempted(name)
    return Verdict(name, "not_attempted", f"No function called `{name}` was found.")


def _halted(program: Program, name: str, halt: Halt, timeout: float) -> Verdict:
    subject = "".join([f"`{name}`", *(f", in {s.place}," for s in program.definitions(name)[-1:])])
    if halt.timed_out:
        advice = "Look for a loop that never ends."
        return Verdict(name, "timeout", f"{subject} did not finish in {timeout:g} s. {advice}")
    return Verdict(name, "error", f"{subject} crashed Python or shut it down.")


def _explained(verdict: Verdict, obstacles: dict[str, str], scope: Scope) -> Verdict:
    """Name the cause when an answer, or something it needs, never came to exist."""
    name = verdict.name
    if verdict.status == "not_attempted" and name in obstacles:
        return Verdict(name, "error", *_split(obstacles[name]))
    if verdict.status == "error" and obstacles and not verdict.mistake:
        codes = filter(None, (scope.get(each) for each in [name, *names_reached(name, scope)]))
        for read in (read for code in codes for read in global_names(code)[0]):
            if read in obstacles and (
                repr(read) in verdict.evidence or f"In {read}," in verdict.evidence
            ):
                return replace(verdict, message=f"It needs `{read}`. {obstacles[read]}")
    return verdict


def _split(obstacle: str) -> tuple[str, None, str]:
    message, _, evidence = obstacle.partition("\n")
    return message, None, evidence
