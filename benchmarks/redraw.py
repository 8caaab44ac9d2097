"""The kernel's half of the explorables benchmark: each picture our way, and the usual way."""

import json
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any
from unittest import mock

import ipywidgets as widgets
import matplotlib.pyplot as plt
from common import seconds
from IPython.core.getipython import get_ipython
from matplotlib.figure import Figure
from matplotlib_inline.backend_inline import set_matplotlib_formats
from support.lessons import LESSONS, explorables, open_explorable

from gdlab.explore import frame, style

ALL = [(lesson, each) for lesson in LESSONS for each in explorables(lesson)]


def ours(index: int) -> Any:
    return open_explorable(*ALL[index])


def usual(index: int) -> Any:
    """`interact`'s way: on each change, pyplot draws a new figure and the cell shows its PNG."""
    lesson, explorable = ALL[index]
    set_matplotlib_formats("png", bbox_inches=None)  # the same pixels as ours, and drawn only once
    controls = ours(index).controls

    def draw(**values: Any) -> None:
        def show(figure: Figure, update: Callable[..., str], **_: Any) -> None:
            frame.add_legend(figure)
            print(update(**values))
            for artist in figure.findobj():
                artist.set_animated(False)

        module = sys.modules[explorable.__module__]
        makers = {n: mock.Mock() for n, f in vars(module).items() if _makes_a_control(f)}
        with (
            mock.patch.object(style, "Figure", partial(plt.figure, None)),
            mock.patch.multiple(module, Explorer=show, **makers),
        ):
            open_explorable(lesson, explorable)

    box = widgets.VBox([*controls.values(), widgets.interactive_output(draw, controls)])
    box.controls = controls
    return box


def _makes_a_control(function: object) -> bool:
    return getattr(function, "__module__", None) in (
        "gdlab.explore.controls",
        "traitlets.traitlets",
    )


def save_kernel_times(panel: Any, repeats: int, path: str) -> None:
    """For each control, the time to handle one step of it."""
    assert get_ipython(), "this must run in a kernel, as a lesson does"
    times = {
        name: seconds(partial(_step, control, control.value), repeats)
        for name, control in panel.controls.items()
    }
    Path(path).write_text(json.dumps(times))


def _step(control: Any, start: Any) -> None:
    if control.value != start:
        control.value = start
    elif hasattr(control, "options"):
        control.index += 1 if control.index == 0 else -1
    elif isinstance(start, bool):
        control.value = not start
    else:
        step = getattr(control, "step", 1)
        control.value += -step if start == getattr(control, "max", None) else step
