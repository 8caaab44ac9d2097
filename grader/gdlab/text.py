"""Text that comes from users: decoding it, and keeping it inert."""

import re
import unicodedata
from html import escape

from gdlab.errors import GdlabError

# Windows code pages that a short file can tell apart. With more, é is read as some other letter.
_ENCODINGS = ["utf_8", "utf_16", "cp1252", "cp1251", "cp932", "gbk"]
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def decode(data: bytes) -> tuple[str, str]:
    """The text in these bytes, and the encoding that writes it back."""
    from charset_normalizer import from_bytes

    match = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1).best()
    if match is None:
        raise GdlabError("its text encoding is unknown. Save it as UTF-8")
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
