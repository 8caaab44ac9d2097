"""The command line. Each command imports what it needs, so that --help stays instant."""

import json
import math
import os
import sys
from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any, TypeVar

import click

from gdlab import __version__
from gdlab.errors import GdlabError
from gdlab.text import inert


class _Range(click.FloatRange):
    def convert(self, value: Any, param: Any, ctx: Any) -> Any:
        number = super().convert(value, param, ctx)
        return self.fail("nan is not a number.", param, ctx) if math.isnan(number) else number


_Command = TypeVar("_Command", bound=Callable[..., None])
_PATH = click.Path(path_type=Path)
_PATHS = click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=_PATH)
_OUT = click.option("--out", required=True, type=_PATH, metavar="DIR", help="Where to write.")
_TIMEOUT = click.option(
    "--timeout",
    type=_Range(0, 3600, min_open=True),
    default=10.0,
    metavar="SECONDS",
    help="Time allowed for each exercise.  [default: 10]",
)


def _lessons(purpose: str, **options: Any) -> Callable[[_Command], _Command]:
    return click.option("--lessons", metavar="1-3,5", help=purpose, **options)


class _Commands(click.Group):
    """Errors that the user can put right get one line and exit code 2."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except GdlabError as error:
            message = str(error)
        except BrokenPipeError:
            raise
        except OSError as error:
            message = ": ".join(str(part) for part in (error.filename, error.strerror) if part)
        except KeyboardInterrupt:
            click.echo("Stopped.", err=True)
            sys.exit(130)
        click.echo(f"Error: {inert(message)}", err=True)
        sys.exit(2)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="gdlab")
def main() -> None:
    """Learn, set and grade linear regression by gradient descent."""
    for stream in (sys.stdout, sys.stderr):  # a terminal without ✓ or é shouldn't stop a report
        getattr(stream, "reconfigure", lambda **_: None)(errors="replace")


@main.command(context_settings={"ignore_unknown_options": True})
@click.argument("arguments", metavar="[DIR] [JUPYTERLAB OPTIONS]", nargs=-1)
def lab(arguments: tuple[str, ...]) -> None:
    """Open the lessons in JupyterLab.

    Missing notebooks are copied to DIR (default: my-lessons). Your work is never overwritten.
    """
    from jupyterlab.labapp import LabApp

    from gdlab import course

    options = list(arguments)
    folder = Path(options.pop(0) if options and not options[0].startswith("-") else "my-lessons")
    folder.mkdir(parents=True, exist_ok=True)
    notebooks = sorted(course.NOTEBOOKS.glob("*.ipynb"))
    for notebook in notebooks:
        if not (folder / notebook.name).exists():
            (folder / notebook.name).write_bytes(notebook.read_bytes())
    os.chdir(folder)
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    opening = f"--LabApp.default_url=/lab/tree/{notebooks[0].name}"
    LabApp.launch_instance([opening, *["--allow-root"] * is_root, *options])


@main.command()
@_PATHS
@_lessons("Lessons to mark.  [default: those in the files]")
@_TIMEOUT
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
def check(paths: tuple[Path, ...], lessons: str | None, timeout: float, as_json: bool) -> None:
    """Mark your own saved work as the grader will.

    Exits 0 only if every exercise passes.
    """
    from gdlab.grading.own_work import check_own_work

    result = check_own_work(paths, lessons, timeout)
    if as_json:
        click.echo(json.dumps(result, default=vars))
    else:
        for mark in result.exercises:
            headline, _, details = inert(str(mark)).partition("\n")
            click.secho(headline, bold=not mark.passed)
            if mark.status not in ("passed", "not_attempted"):
                click.echo("".join(f"    {line}\n" for line in details.split("\n")))
        for problem in result.problems:
            click.echo(f"Problem: {inert(problem)}")
        click.echo(f"{result.score} of {result.max_score} points")
    sys.exit(0 if all(mark.passed for mark in result.exercises) else 1)


@main.command()
@_PATHS
@_OUT
@_lessons("Lessons to mark.  [default: those that most students attempted]")
@click.option("--key", type=_PATH, metavar="FILE", help="The release's key.json.")
@click.option("--gradebook", type=_PATH, metavar="EXPORT.csv", help="An LMS export to fill in.")
@click.option("--column", metavar="TITLE", help="Its column to fill, if it has several.")
@click.option(
    "--out-of",
    type=_Range(0.01, 1e6),
    metavar="POINTS",
    help="That column's worth, if unstated.",
)
@click.option("--adjust", type=_PATH, metavar="FILE.csv", help="Overrides, deductions, comments.")
@_TIMEOUT
@click.option("--jobs", type=click.IntRange(1), metavar="N", help="At most N students at a time.")
@click.option("--unconfined", is_flag=True, help="Use deadlines only: code can reach your files.")
def grade(jobs: int | None, unconfined: bool, **batch: Any) -> None:
    """Grade a folder of submissions, or an LMS download.

    Exits 0 when the batch ran, whatever the marks.
    """
    from gdlab.sandbox.launchers import Confined, Unconfined, processors

    if batch["lessons"] and batch["key"]:
        raise GdlabError("A key already says which lessons to mark. Give --lessons or --key.")
    with ExitStack() as stack:
        # Started first, the workers load NumPy while this process loads everything else.
        kind = Unconfined if unconfined else Confined
        count = min(jobs or processors(), processors())
        launchers = [stack.enter_context(closing(kind())) for _ in range(count)]
        from gdlab.reports import terminal
        from gdlab.reports.batch import Batch, grade

        summary = grade(Batch(**batch), launchers, terminal.track)
    terminal.show_summary(summary, batch["out"])


@main.command()
@_lessons("Lessons to hand out.", required=True)
@_OUT
@click.option("--skip", multiple=True, metavar="EXERCISE", help="Leave an exercise unmarked.")
@click.option("--points", multiple=True, metavar="EXERCISE=N", help="Change an exercise's worth.")
def release(lessons: str, out: Path, skip: tuple[str, ...], points: tuple[str, ...]) -> None:
    """Write an assignment's student bundle, key and Gradescope autograder.

    --skip and --points can be repeated, or take a list with commas.
    """
    from gdlab import course
    from gdlab.authoring.release import release
    from gdlab.marking.key import MAX_POINTS

    worth = {}
    for item in _split(points):
        name, _, value = item.partition("=")
        worth[name] = float(value) if value.replace(".", "", 1).isdecimal() else math.nan
        if not 0.001 <= worth[name] <= MAX_POINTS:
            raise GdlabError(f"Write --points like cost=2, with a positive number, not {item!r}.")
    key = release(course.choose_lessons(lessons, list(course.outline())), out, _split(skip), worth)
    total = sum(exercise.points for exercise in key.exercises)
    click.echo(f"Release {key.release}: {len(key.exercises)} exercises, {total:g} points.")
    click.echo("Its solved notebooks score 100%, and the untouched ones 0%.")
    click.echo(f"Hand out:     {out / 'student.zip'}")
    click.echo(f"Keep private: {out / 'key.json'}, {out / 'gradescope.zip'}, {out / 'solved'}")


def _split(values: tuple[str, ...]) -> list[str]:
    return [item for value in values for item in value.replace(" ", "").lower().split(",") if item]


@main.command()
@click.argument("folder", metavar="[DIR]", default="example-class", type=_PATH)
@click.option("--unconfined", is_flag=True, help="As for grade.")
@click.pass_context
def demo(ctx: click.Context, folder: Path, unconfined: bool) -> None:
    """Release lesson 2 to a made-up class in DIR, and grade it."""
    from gdlab.authoring.example import write_example

    options = write_example(folder)
    click.echo(f"The class in {folder} is made up.")
    ctx.invoke(grade, unconfined=unconfined, **options)


@main.command()
@_lessons("Lessons to compile.  [default: all]")
def build(lessons: str | None) -> None:
    """For authors: regenerate notebooks/ and the practice key."""
    from gdlab.authoring import build, source
    from gdlab.course import choose_lessons

    names = source.lesson_names()
    changed = build.build(choose_lessons(lessons, names) if lessons else names)
    click.echo("\n".join(f"Wrote {path}" for path in changed) or "Everything is up to date.")
