"""Write plain values as YAML that any reader takes for the same text, laid out for a person to read and diff."""

from __future__ import annotations

import re
from typing import Any

_WIDTH = 120
# Mappings that are written on one line when they fit.
_COMPACT = frozenset({"target", "to", "requests", "dialogs", "creates", "when", "precheck", "terms", "signed_in"})
_STARTS_AS_TEXT = re.compile(r"[^\W\d]|[/(]|\.[a-z]")
_NOT_TEXT = re.compile(r"(?i)y|n|yes|no|on|off|true|false|null|\.inf|\.nan")
_SYNTAX = re.compile(r": | #|[: ]$")
_FLOW_SYNTAX = re.compile(r"[,\[\]{}?:]")
_ESCAPES = {"\\": "\\\\", '"': '\\"', "\n": "\\n", "\t": "\\t", "\r": "\\r"}


def entry_lines(key: str, value: Any, indent: int) -> list[str]:
    """One entry of a block mapping."""
    head = " " * indent + inline(key) + ":"
    if isinstance(value, str) and _suits_block(value):
        body = [" " * (indent + 2) + line if line else "" for line in value.removesuffix("\n").split("\n")]
        return [head + (" |" if value.endswith("\n") else " |-"), *body]
    if (line := _one_line(key, value, _WIDTH - len(head) - 1)) is not None:
        return [f"{head} {line}"]
    if isinstance(value, list):
        return [head, *(line for item in value for line in item_lines(key, item, indent + 2))]
    if key in ("target", "to"):
        return _wrapped(head, value, indent + 2)
    return [head, *(line for name, item in value.items() for line in entry_lines(name, item, indent + 2))]


def item_lines(key: str, item: Any, indent: int) -> list[str]:
    """One item of the block list under `key`, with its dash at `indent`."""
    dash = " " * indent + "- "
    if (line := _one_line(key, item, _WIDTH - len(dash))) is not None:
        return [dash + line]
    first, *rest = (line for name, value in item.items() for line in entry_lines(name, value, indent + 2))
    return [dash + first.lstrip(" "), *rest]


def inline(value: Any, *, in_flow: bool = False) -> str:
    """A value on one line."""
    if isinstance(value, dict):
        return "{" + ", ".join(_flow_entries(value)) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(inline(item, in_flow=True) for item in value) + "]"
    if not isinstance(value, str):
        return str(value).lower()
    if not value.isprintable():
        return '"' + "".join(map(_escaped, value)) + '"'
    is_plain = _STARTS_AS_TEXT.match(value) and not _NOT_TEXT.fullmatch(value) and not _SYNTAX.search(value)
    if is_plain and not (in_flow and _FLOW_SYNTAX.search(value)):
        return value
    return "'" + value.replace("'", "''") + "'" if '"' in value or "\\" in value else f'"{value}"'


def _one_line(key: str, value: Any, room: int) -> str | None:
    if not value or not isinstance(value, dict | list):
        return inline(value)
    may_flow = key in _COMPACT if isinstance(value, dict) else not isinstance(value[0], dict)
    return line if may_flow and len(line := inline(value)) <= room else None


def _flow_entries(mapping: dict[str, Any]) -> list[str]:
    return [f"{inline(key, in_flow=True)}: {inline(value, in_flow=True)}" for key, value in mapping.items()]


def _wrapped(head: str, mapping: dict[str, Any], indent: int) -> list[str]:
    """A flow mapping over a few full lines, where a block would take one for every field."""
    first, *rest = _flow_entries(mapping)
    lines = [f"{head} {{{first}"]
    for entry in rest:
        if len(lines[-1]) + len(entry) + 3 <= _WIDTH:
            lines[-1] += ", " + entry
        else:
            lines[-1] += ","
            lines.append(" " * indent + entry)
    return [*lines[:-1], lines[-1] + "}"]


def _suits_block(text: str) -> bool:
    lines = text.removesuffix("\n").split("\n")
    is_tidy = all(line.isprintable() and not line.endswith(" ") for line in lines)
    return len(lines) > 1 and is_tidy and bool(lines[0][:1].strip()) and bool(lines[-1])


def _escaped(character: str) -> str:
    if character in _ESCAPES or character.isprintable():
        return _ESCAPES.get(character, character)
    code = ord(character)
    if 0xD800 <= code <= 0xDFFF:
        return "\\ufffd"  # Half of a pair, which a page can produce and no file can hold.
    return f"\\u{code:04x}" if code <= 0xFFFF else f"\\U{code:08x}"
