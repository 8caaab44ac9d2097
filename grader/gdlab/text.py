"""Text that comes from users: decoding it, and keeping it inert."""

import re
import unicodedata
from html import escape

from gdlab.errors import GdlabError

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def decode(data: bytes) -> tuple[str, str]:
    """The text in these bytes, and the encoding that writes it back."""
    from charset_normalizer import from_bytes

    # On a short file, an open choice of code pages turns é into a letter of some other alphabet.
    match = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
    if match is None:
        raise GdlabError("it is not text in UTF-8, UTF-16 or Windows-1252")
    return str(match), "utf_8_sig" if match.bom and match.encoding == "utf_8" else match.encoding


def inert(text: str) -> str:
    """Text with nothing in it that a terminal would obey."""
    return _CONTROLS.sub("\ufffd", text)


def plain(text: str) -> str:
    """The form in which typed names are compared: no case, odd spacing or composition."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def prose(text: str) -> str:
    """Text as HTML, with `backticks` as code."""
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text))
