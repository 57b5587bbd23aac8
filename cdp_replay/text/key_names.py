"""The names of keys as a recipe may write them, and as the web's standard has them."""

from __future__ import annotations

import sys

KEY_CODES = {
    "Backspace": 8, "Tab": 9, "Pause": 19, "CapsLock": 20, "Escape": 27, "PageUp": 33, "PageDown": 34, "End": 35,
    "Home": 36, "ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40, "Insert": 45, "Delete": 46,
    "ContextMenu": 93, **{f"F{number}": 111 + number for number in range(1, 13)},
}  # fmt: skip
"""The `keyCode` of each key that enters no text and is no modifier."""

_STANDARD = {name.lower(): name for name in (*KEY_CODES, "Alt", "Control", "Meta", "Shift", "Enter", "Space")} | {
    "ctrl": "Control",
    "cmd": "Meta",
    "esc": "Escape",
    "return": "Enter",
    "controlormeta": "Meta" if sys.platform == "darwin" else "Control",
}


def standard_name(name: str) -> str:
    return _STANDARD.get(name.lower(), name)


def split_chord(chord: str) -> list[str]:
    """`ctrl+Shift++` as the standard names of its modifiers, and then of its key."""
    held, _, last = chord[:-1].rpartition("+")
    return [*map(standard_name, filter(None, held.split("+"))), standard_name(last + chord[-1:])]
