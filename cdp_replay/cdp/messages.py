"""What travels on the wire: commands, events, and their JSON."""

from __future__ import annotations

import json
import re
from typing import Any, Generic, TypeVar

from cdp_replay.lazy_regex import lazy_regex

T_co = TypeVar("T_co", covariant=True)


class Command(Generic[T_co]):
    """A protocol command whose answer has the type `T_co`. Parameters that are None are left out."""

    __slots__ = ("method", "params")

    def __init__(self, method: str, params: dict[str, Any] | None = None) -> None:
        self.method = method
        self.params = {name: value for name, value in params.items() if value is not None} if params else {}

    def __repr__(self) -> str:
        return f"<Command {self.method}>"  # The parameters may hold a secret.


class ProtocolEvent(Generic[T_co]):
    """The name of a protocol event whose parameters have the type `T_co`."""

    __slots__ = ("method",)

    def __init__(self, method: str) -> None:
        self.method = method

    def __repr__(self) -> str:
        return f"<Event {self.method}>"


dumps = json.JSONEncoder(separators=(",", ":"), allow_nan=False).encode

# An escaped backslash and a whole pair are matched only so that the scan steps over them.
_SURROGATE = lazy_regex(r"\\\\|\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2}|(\\ud[89a-f][0-9a-f]{2})", re.IGNORECASE)


def loads(text: str) -> Any:
    """Parse JSON that came from a page. Half of a surrogate pair, which UTF-8 cannot hold, becomes U+FFFD."""
    if "\\ud" in text or "\\uD" in text:
        text = _SURROGATE.sub(lambda found: "\\ufffd" if found[1] else found[0], text)
    return json.loads(text)
