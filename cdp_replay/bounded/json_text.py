"""JSON whose parsed form could be many times its size: `[],` takes 3 bytes as text and 72 as a list."""

from __future__ import annotations

from collections.abc import Iterable
from typing import IO

from cdp_replay.limits import KIB

_WINDOW = 256 * KIB


class PastLimit(Exception):
    """The message ends a sentence that begins with the file's name."""


def holds_more_than(text: str, values: int) -> bool:
    """Whether parsing would make more than this many values, told without making any."""
    if len(text) <= values or _openings(text) <= values:
        return False
    return _windows_hold_more_than((text[start : start + _WINDOW] for start in range(0, len(text), _WINDOW)), values)


def file_holds_more_than(file: IO[bytes], values: int) -> bool:
    """The same for a file of UTF-8, which is never in memory whole, and is rewound."""
    found = _windows_hold_more_than(iter(lambda: file.read(_WINDOW).decode("latin-1"), ""), values)
    file.seek(0)
    return found


def _windows_hold_more_than(windows: Iterable[str], values: int) -> bool:
    in_string, open_escape = 0, ""
    for window in windows:
        text = (open_escape + window).replace("\\\\", "").replace('\\"', "")
        open_escape = "\\" if text.endswith("\\") else ""
        pieces = text.split('"')
        values -= _openings("".join(pieces[in_string::2]))
        in_string = (in_string + len(pieces) - 1) % 2
        if values < 0:
            return True
    return False


def _openings(text: str) -> int:
    return sum(map(text.count, ",[{"))
