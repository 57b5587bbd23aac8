"""A request that may store something, and the two things that a gate can do with it."""

from __future__ import annotations

from collections.abc import Callable

from attrs import frozen


@frozen
class Write:
    id: str
    method: str
    """An HTTP method, or `WS` for a WebSocket message."""
    url: str
    body: str | None = None
    resource_type: str = ""
    """As CDP names it: `Document`, `Fetch`, `Ping` and so on."""

    def __str__(self) -> str:
        return f"a WebSocket message to {self.url}" if self.method == "WS" else f"{self.method} {self.url}"


@frozen
class Allow:
    """Let the request out, unless another rule blocks it."""


@frozen
class Block:
    """Fail the request inside the browser."""


Rule = Callable[[Write], Allow | Block]
"""It is asked about every request while it applies, and answers at once: a paused request is sent if we die."""
