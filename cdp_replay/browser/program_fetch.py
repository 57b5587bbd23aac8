"""What a program has asked of the `Fetch` domain in one session, which it shares with us."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

import attrs


@attrs.frozen
class ProgramFetch:
    patterns: tuple[Any, ...]
    answers_challenges: bool

    @classmethod
    def enabled_with(cls, params: Mapping[str, Any]) -> ProgramFetch:
        patterns = params.get("patterns")
        return cls(
            ({"urlPattern": "*"},) if patterns is None else tuple(patterns), bool(params.get("handleAuthRequests"))
        )

    def wants(self, url: str, kind: str, stage: str) -> bool:
        """The browser pauses for our patterns too, and does not say which one matched."""
        return any(
            pattern.get("requestStage", "Request") == stage
            and _alike(pattern.get("resourceType", kind)) == _alike(kind)
            and re.fullmatch(_expression(pattern.get("urlPattern", "*")), url, re.DOTALL)
            for pattern in self.patterns
        )


def _alike(kind: str) -> str:
    """At this point the browser cannot tell these apart."""
    return "XHR" if kind in ("Fetch", "EventSource") else kind


def _expression(pattern: str) -> str:
    pieces = re.findall(r"\\.|\*+|.", pattern, re.DOTALL)
    return "".join(".*" if each[0] == "*" else ".?" if each == "?" else re.escape(each[-1]) for each in pieces)
