"""The text of a file, however an editor or a spreadsheet saved it."""

import io
import json
import re

from euchre.refusal import Refusal
from euchre.user_text import visible


def decode(data: bytes) -> str:
    """Read UTF-8, UTF-16, UTF-32 or Windows-1252. Refuses UTF-16 or 32 that is damaged."""
    # Statistical detectors misread short files of valid UTF-8. This goes by the first bytes.
    encoding = json.detect_encoding(data)
    if assumed_encoding(data) is None:
        text = data.decode(encoding)
    elif encoding.startswith("utf-8"):
        # Not joined from a list, which would take 600 MB for 10 MB of short lines.
        lines = io.StringIO(newline="")
        lines.writelines(_decode_line(line[0]) for line in re.finditer(rb"[^\r\n]*[\r\n]*", data))
        text = lines.getvalue()
    else:
        raise Refusal("The file is cut short or damaged. Save it again.")
    # Joined files carry a byte-order mark in the middle, and DOS editors end with Ctrl-Z.
    return text.replace("\ufeff", "").rstrip("\x00\x1a")


def assumed_encoding(data: bytes) -> str | None:
    """The code page that `decode` assumes, or None if the file is Unicode and needs none."""
    try:
        data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        return "Windows-1252"
    return None


def _decode_line(line: bytes) -> str:
    # Line by line, because lines added in another program may be in another encoding.
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("cp1252", errors="replace")


def printable(text: str, limit: int = 64) -> str:
    """Someone else's text, cut to length, with nothing in it that a terminal would obey."""
    return visible(text[:limit], gap=" ")
