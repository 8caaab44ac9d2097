"""The one error that users are meant to see."""

from collections.abc import Iterable


class GdlabError(Exception):
    """Something the user can put right; the message says how."""

    def _render_traceback_(self) -> list[str]:
        """IPython shows these lines in place of our frames."""
        return [str(self)]


def unknown(kind: str, name: object, known: Iterable[str]) -> GdlabError:
    """An error for a misspelt name that suggests the nearest real one."""
    from difflib import get_close_matches

    nearest = get_close_matches(str(name).lower(), list(known), n=1)
    suggestion = f" Did you mean {nearest[0]!r}?" if nearest else ""
    return GdlabError(f"There is no {kind} called {name!r}.{suggestion}")
