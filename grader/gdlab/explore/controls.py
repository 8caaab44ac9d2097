"""Controls with full labels, all usable from the keyboard."""

from collections.abc import Sequence
from typing import Any

import ipywidgets as widgets
import numpy as np
from traitlets import Int


def _look(label: str, width: str = "540px") -> dict[str, Any]:
    layout = {"width": width, "max_width": "98%"}
    return {"description": label, "style": {"description_width": "190px"}, "layout": layout}


def slider(label: str, value: float, low: float, high: float, step: float = 1) -> widgets.Widget:
    """Whole numbers if the step is one; otherwise as many decimals as the step has."""
    if isinstance(step, int):
        return widgets.IntSlider(value, low, high, step, **_look(label))
    decimals = f".{len(f'{step:g}'.partition('.')[2])}f"
    limits = {"min": low, "max": high, "step": step}
    return widgets.FloatSlider(value, **limits, readout_format=decimals, **_look(label))


def stops(label: str, value: float, values: Sequence[float] | np.ndarray) -> widgets.Widget:
    """A slider over given values, starting at the nearest to `value`."""
    options = [(f"{float(f'{each:.3g}'):,g}", each) for each in np.asarray(values).tolist()]
    nearest = int(np.abs(np.asarray(values) - value).argmin())
    return widgets.SelectionSlider(options=options, index=nearest, **_look(label))


def log_slider(
    label: str,
    value: float,
    low: float,
    high: float,
    per_decade: int = 10,
    also: Sequence[float] = (),
) -> widgets.Widget:
    """Equal ratios between stops, each rounded to two figures so that it reads as it is."""
    count = round(np.log10(high / low) * per_decade) + 1
    rounded = {float(f"{each:.2g}") for each in np.geomspace(low, high, count)}
    return stops(label, value, sorted({*rounded, *also, value}))


def player(label: str, value: int, last: int) -> widgets.Widget:
    """A slider from 0 to `last`, with a play button."""
    steps = slider(label, value, 0, last)
    play = widgets.Play(value=value, min=0, max=last, interval=80, show_repeat=False)
    play.layout.width = "90px"
    row = widgets.HBox([steps, play])
    row.link = widgets.jslink((play, "value"), (steps, "value"))
    return row


def box(label: str, value: float, low: float, high: float, step: float) -> widgets.Widget:
    limits = {"min": low, "max": high, "step": step}
    return widgets.BoundedFloatText(value, **limits, **_look(label, "320px"))


def switch(label: str, value: bool = False) -> widgets.Widget:
    return widgets.Checkbox(value, **_look(label))


def choice(label: str, *options: str) -> widgets.Widget:
    """Buttons, because JupyterLab takes the arrow keys that a drop-down list would need."""
    look = _look(label, "720px")
    look["style"]["button_width"] = "auto"
    return widgets.ToggleButtons(options=options, **look).add_class("gdlab-choice")


def counter(label: str) -> widgets.Widget:
    """A button whose value is the number of times it has been pressed."""
    layout = {"width": "auto", "align_self": "flex-start", "margin": "2px 2px 2px 200px"}
    return _Counter(description=label, layout=layout)


class _Counter(widgets.Button):
    value = Int(0)

    def click(self) -> None:
        self.value += 1
