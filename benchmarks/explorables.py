"""Time every control of every explorable beside `interact` with pyplot, in a real JupyterLab."""

import json
import statistics
import tempfile
from pathlib import Path
from typing import Any

from common import show_machine, show_table
from redraw import ALL
from support import browser as lab

from gdlab.authoring import notebooks

REPEATS = 6
_KEYS = {"slider": ["ArrowRight", "ArrowLeft"], "number": ["ArrowUp", "ArrowDown"]}
_CONTROLS = "[role=slider], input, button.widget-button, .widget-toggle-buttons"
# Resolves to the milliseconds from the next key press until a new picture is decoded.
_STOPWATCH = """() => { window.elapsed = new Promise(resolve => {
  document.addEventListener("keydown", key => {
    document.addEventListener("load", async event => {
      await event.target.decode();
      resolve(performance.now() - key.timeStamp);
    }, {capture: true, once: true});
  }, {capture: true, once: true});
}) }"""
_ELAPSED = "Promise.race([window.elapsed, new Promise(resolve => setTimeout(resolve, 4000))])"


def browser_times(page: Any, cell: Any) -> list[float]:
    medians = []
    for control in cell.locator(".jp-OutputArea").first.locator(_CONTROLS).all():
        kind = control.evaluate("e => e.role || e.type")
        times = []
        for key in _KEYS.get(kind, ["Space"] * 2) * (REPEATS // 2):
            (control if kind else control.locator("button:not(.mod-active)").first).focus()
            page.evaluate(_STOPWATCH)
            page.keyboard.press(key)
            times.append(page.evaluate(_ELAPSED))  # None at the end of a control's range
            page.wait_for_timeout(100)
        medians.append(statistics.median(filter(None, times)) / 1000)
    return medians


def main(folder: Path) -> None:
    show_machine()
    setup = f"import json, sys; sys.path.append({str(Path(__file__).resolve().parent)!r})"
    cells = [f"{setup}; import redraw"]
    for index in range(len(ALL)):
        for way in ("ours", "usual"):
            timing = f"print('times', json.dumps(redraw.kernel_times(panel, {REPEATS})))"
            cells.append(f"panel = redraw.{way}({index}); {timing}; panel")
    notebook = notebooks.student_notebook([notebooks.cell("code", "a", "")])
    (folder / "timing.ipynb").write_text(notebooks.dumps(notebook))
    measured = []
    with lab.jupyterlab(folder) as address, lab.chromium_page(density=2) as page:
        lab.open_notebook(page, address("timing.ipynb"))
        cell = page.locator(".jp-CodeCell").first
        for text in cells:
            cell.locator(".cm-content").fill(text)
            lab.run_all(page)
            if "panel" in text:
                cell.locator("img").wait_for()
                page.wait_for_timeout(700)
                printed = cell.get_by_text("times {").inner_text().partition("times ")[2]
                kernel = json.loads(printed.splitlines()[0])
                measured.append(
                    [*zip(kernel, kernel.values(), browser_times(page, cell), strict=True)]
                )
    rows = [
        (f"{lesson[:2]} {explorable.__name__}: {a[0]}", a[1], b[1], a[2], b[2])
        for (lesson, explorable), ours, usual in zip(ALL, measured[::2], measured[1::2])
        for a, b in zip(ours, usual)
    ]
    show_table(
        ["Control", "Kernel (ms)", "interact", "Key to picture (ms)", "interact"],
        [[name, *(f"{1000 * time:.0f}" for time in times)] for name, *times in rows],
    )
    summary = []
    for place, column in (("In the kernel", 1), ("Key press to picture", 3)):
        pairs: list[Any] = [row[column : column + 2] for row in rows]
        ratios = [usual / ours for ours, usual in pairs]
        medians = [f"{1000 * statistics.median(times):.0f}" for times in zip(*pairs)]
        summary.append(
            [place, *medians, f"{statistics.median(ratios):.1f}×", f"{min(ratios):.1f}×"]
        )
    show_table([f"{len(rows)} controls", "gdlab (ms)", "interact (ms)", "Median", "Worst"], summary)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
