"""An object that a page has logged, in the few words that the browser sends of it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from cdp_replay.evidence.credentials import MASK
from cdp_replay.evidence.redact import Redactor
from cdp_replay.lazy_regex import lazy_regex
from cdp_replay.sensitive import shown
from cdp_replay.sensitive.labels import is_sensitive

_LONGEST_WHOLE = 99
"""The browser takes the middle out of a longer string."""
_CUT_WORD = lazy_regex(r"(?<!\S)\S*…\S*")
_SAYS_NOTHING = ("undefined", "null", "true", "false", "")


def preview_of(logged: Mapping[str, Any], redactor: Redactor) -> str | None:
    """As `{id: 7, tags: Array(2)}`. None for a plain value, and for an error, a date or a node, which says more."""
    preview, kind = logged.get("preview"), logged.get("subtype")
    if not preview or kind not in (None, "array", "proxy"):
        return None
    parts = []
    for member in preview["properties"]:
        name, value = member["name"], _value_of(member, redactor)
        parts.append(value if kind == "array" and name.isdigit() else f"{name}: {value}")
    listed = ", ".join([*parts, *["…"] * preview["overflow"]])
    if kind == "array":
        return f"[{listed}]"
    return (
        f"{{{listed}}}"
        if preview.get("description", "Object") == "Object"
        else f"{preview['description']} {{{listed}}}"
    )


def _value_of(member: Mapping[str, Any], redactor: Redactor) -> str:
    name, value = member["name"], str(member.get("value") or member["type"] * (member["type"] != "string"))
    if is_sensitive(name) and value not in _SAYS_NOTHING:
        redactor.add_token(value)
        return MASK
    if member["type"] != "string":
        return "{…}" if value == "Object" else value
    if len(value) > _LONGEST_WHOLE:  # What is left of a token no longer looks like one.
        value = _CUT_WORD.sub("…", value)
    redactor.add_found(shown.secrets_in_json(value, name))
    return f"'{redactor.scrub(redactor.request_body(value))}'"
