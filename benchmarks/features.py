"""Time each feature through the interface that its users call, against importing NumPy."""

import itertools
import json
import statistics
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import nbformat
from common import GDLAB, quietly, seconds, show_machine, show_table
from nbclient import NotebookClient
from support.lessons import EXERCISES, LESSONS, explorables, open_explorable, reference
from support.work import solved, write

from gdlab import check, course

Row = tuple[str, float]


def in_fresh_python(statement: str, setup: str = "") -> float:
    code = (
        f"{setup}\nimport time\nt = time.perf_counter()\n{statement}\nprint(time.perf_counter()-t)"
    )
    return statistics.median(float(quietly(sys.executable, "-c", code)) for _ in range(7))


def spread(name: str, times: list[float]) -> list[Row]:
    return [(f"{name}, median", statistics.median(times)), (f"{name}, slowest", max(times))]


def check_overhead(lesson: str, name: str) -> float:
    """What `check` adds to calling the learner's function on each case."""
    function = getattr(reference(lesson), name)
    own: list[float] = []

    def timed(*arguments: object) -> object:
        start = time.perf_counter()
        try:
            return function(*arguments)
        finally:
            own.append(time.perf_counter() - start)

    check(name, function)
    return (seconds(lambda: [check(name, timed) for _ in range(10)]) - sum(own)) / 10


def run_notebook(lesson: str, cells: int | None = None) -> float:
    notebook = nbformat.reads(json.dumps(solved(lesson)), 4)
    notebook.cells = notebook.cells[:cells]
    client = NotebookClient(notebook)
    with client.setup_kernel():
        return seconds(lambda: [client.execute_cell(c, i) for i, c in enumerate(notebook.cells)])


def command(folder: Path, line: str) -> Row:
    """OUT is a new folder on each run."""
    outs = (f"out-{line.split()[0]}-{len(line)}-{n}" for n in itertools.count())
    taken = seconds(
        lambda: quietly(*GDLAB, *line.replace("OUT", next(outs)).split(), cwd=folder), 3
    )
    return f"`gdlab {line}`", taken


def main(folder: Path) -> None:
    show_machine()
    for lesson in LESSONS:
        write(folder / f"course/{lesson}.ipynb", solved(lesson))
        for student in range(100):
            write(folder / f"class-of-100/s{student}/{lesson}.ipynb", solved(lesson))
    first_check = "import numpy; from gdlab import check"
    firsts = [
        in_fresh_python(f"check({course.outline()[n][0]!r}, max)", first_check) for n in LESSONS
    ]
    pictures = [
        seconds(partial(open_explorable, lesson, each), 3)
        for lesson in LESSONS
        for each in explorables(lesson)
    ]
    rows = [
        ("`import numpy`", in_fresh_python("import numpy")),
        ("`import gdlab`", in_fresh_python("import gdlab")),
        ("`from gdlab import check`, NumPy included", in_fresh_python("from gdlab import check")),
        *spread("Added by `check`", [check_overhead(*each) for each in EXERCISES]),
        *spread("A lesson's first `check`, failing", firsts),
        *spread("A lesson's first cell", [run_notebook(lesson, 2) for lesson in LESSONS]),
        *spread("An explorable's first picture", pictures),
        *spread("Run all, solved", [run_notebook(lesson) for lesson in LESSONS]),
        command(folder, "--help"),
        command(folder, f"check course/{LESSONS[1]}.ipynb"),
        command(folder, "check course"),
        command(folder, "release --lessons 2 --out OUT"),
        command(folder, "release --lessons 1-6 --out OUT"),
        command(folder, f"grade course/{LESSONS[1]}.ipynb --out OUT"),
        command(folder, "grade class-of-100 --out OUT"),
        command(folder, "build"),
    ]
    table = [[name, f"{1000 * taken:,.1f}", f"{taken / rows[0][1]:.2f}"] for name, taken in rows]
    show_table(["Feature", "ms", "÷ `import numpy`"], table)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
