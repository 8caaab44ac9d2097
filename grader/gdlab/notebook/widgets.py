"""The base of every widget that a lesson shows."""

from typing import Any

import ipywidgets as widgets
from IPython.core.getipython import get_ipython

_shown: dict[tuple[str, str | None], "Panel"] = {}


class Panel(widgets.VBox):
    """A column of widgets that frees its predecessor and has a still form for static pages."""

    def __init__(self, name: str, children: list[widgets.Widget]) -> None:
        super().__init__(children, layout={"max_width": "740px"})
        # ipywidgets keeps every widget alive until it is closed, so rerunning a cell would leak.
        request = getattr(get_ipython(), "parent_header", {})
        place = (name, request.get("metadata", {}).get("cellId"))
        if place in _shown:
            _close(_shown[place])
        _shown[place] = self

    def still(self) -> dict[str, str]:
        """What to show, by MIME type, where widgets can't render."""
        raise NotImplementedError

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        return super()._repr_mimebundle_(**options) | self.still()


def _close(widget: widgets.Widget) -> None:
    parts = [getattr(widget, name, None) for name in ("layout", "style", "link")]
    for part in [*getattr(widget, "children", ()), *parts]:
        if isinstance(part, widgets.Widget):
            _close(part)
    widget.unobserve_all()
    widget.close()
