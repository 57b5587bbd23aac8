"""Key names as CDP's key events need them, for a US layout."""

from __future__ import annotations

import string
from collections.abc import Sequence

import attrs

from cdp_replay.errors import UsageError
from cdp_replay.text.key_names import KEY_CODES, split_chord, standard_name

MODIFIER_BITS = {"Alt": 1, "Control": 2, "Meta": 4, "Shift": 8}
SHORTCUT_MODIFIER = standard_name("ControlOrMeta")


@attrs.frozen
class Key:
    key: str
    code: str
    number: int
    text: str = ""
    shifted: bool = False


_PUNCTUATION = {
    ";:": ("Semicolon", 186), "=+": ("Equal", 187), ",<": ("Comma", 188), "-_": ("Minus", 189), ".>": ("Period", 190),
    "/?": ("Slash", 191), "`~": ("Backquote", 192), "[{": ("BracketLeft", 219), "\\|": ("Backslash", 220),
    "]}": ("BracketRight", 221), "'\"": ("Quote", 222),
}  # fmt: skip

# With Meta held, and with Meta and Shift.
_EDITING = {
    "a": ("selectAll", None),
    "c": ("copy", None),
    "v": ("paste", None),
    "x": ("cut", None),
    "z": ("undo", "redo"),
    "backspace": ("deleteToBeginningOfLine", None),
    "arrowleft": ("moveToBeginningOfLine", "moveToBeginningOfLineAndModifySelection"),
    "arrowright": ("moveToEndOfLine", "moveToEndOfLineAndModifySelection"),
    "arrowup": ("moveToBeginningOfDocument", "moveToBeginningOfDocumentAndModifySelection"),
    "arrowdown": ("moveToEndOfDocument", "moveToEndOfDocumentAndModifySelection"),
}


def _layout() -> dict[str, Key]:
    keys = {name: Key(name, name, number) for name, number in KEY_CODES.items()}
    for name, number in {"Shift": 16, "Control": 17, "Alt": 18, "Meta": 91}.items():
        keys[name] = Key(name, f"{name}Left", number)
    keys["Enter"] = keys["\n"] = Key("Enter", "Enter", 13, "\r")
    keys["Space"] = keys[" "] = Key(" ", "Space", 32, " ")
    pairs = dict(_PUNCTUATION)
    pairs |= {letter.lower() + letter: (f"Key{letter}", ord(letter)) for letter in string.ascii_uppercase}
    pairs |= {
        digit + sign: (f"Digit{digit}", ord(digit)) for digit, sign in zip(string.digits, ")!@#$%^&*(", strict=True)
    }
    for pair, (code, number) in pairs.items():
        keys[pair[0]] = keys[code] = Key(pair[0], code, number, pair[0])
        keys[pair[1]] = Key(pair[1], code, number, pair[1], shifted=True)
    return keys


KEYS = _layout()
_BY_ANY_CASE = {name.lower(): key for name, key in KEYS.items() if len(name) > 1}


def key_named(name: str) -> Key:
    name = standard_name(name)
    if len(name) == 1:
        return KEYS.get(name) or Key(name, "", 0, name)
    if name.lower() not in _BY_ANY_CASE:
        raise UsageError(f"{name!r} is not a key. Use a character or a name such as Enter, Tab, Escape or ArrowDown.")
    return _BY_ANY_CASE[name.lower()]


def editing_command(modifiers: Sequence[str], key: Key) -> str | None:
    """What a Mac's shortcut does to text. There it is the system's doing, so a key event alone does nothing.

    It is named on every system, so that a recipe from a Mac edits alike elsewhere.
    """
    if set(modifiers) - {"Shift"} != {"Meta"}:
        return None
    return _EDITING.get(key.key.lower(), (None, None))["Shift" in modifiers]


def is_lone_modifier(chord: str) -> bool:
    """The page's guard does not listen to these, and would take one for lost."""
    return parse_chord(chord)[1].key in MODIFIER_BITS


def parse_chord(chord: str) -> tuple[list[str], Key]:
    """`Control+Shift+a` as its modifiers and its key."""
    *held, last = split_chord(chord)
    modifiers = [key_named(name).key for name in held]
    if unknown := [name for name in modifiers if name not in MODIFIER_BITS]:
        raise UsageError(f"{unknown[0]!r} in {chord!r} is not a modifier. Use Alt, Control, Meta or Shift.")
    return modifiers, key_named(last)
