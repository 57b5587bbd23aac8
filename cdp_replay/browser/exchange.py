"""One HTTP request with its answer."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import attrs

if TYPE_CHECKING:
    from cdp_replay.browser.page import Page
    from cdp_replay.cdp import Session


@attrs.define(eq=False, kw_only=True)
class Exchange:
    """Filled in as the browser reports. Each hop of a redirect is one. Times are the browser's, in Unix seconds."""

    id: str
    page: Page
    session: Session
    frame_id: str
    method: str
    url: str
    type: str
    """The CDP resource type: `Document`, `XHR`, `Fetch`, `Ping`, `Script` and so on."""
    headers: dict[str, str]
    body: str | None
    started: float
    clock_offset: float
    """Unix time less the browser's monotonic time."""
    initiator: Any = None
    previous: Exchange | None = None
    following: Exchange | None = None
    forwarded: tuple[Session, str] | None = None
    """The session and id under which a service worker passed it on. The body may be kept only there."""

    status: int | None = None
    redirect: str = ""
    response: Any = None
    """The CDP `Network.Response`, with its headers and timing."""
    response_body: str | None = None
    """Read for JSON and plain-text answers to anything but a GET."""
    received: int = 0
    error: str = ""
    answered_at: float | None = None
    ended_at: float | None = None

    @property
    def ended(self) -> bool:
        return self.ended_at is not None

    @property
    def size(self) -> int:
        """The characters held, of the parts that a page can make large."""
        return len(self.url) + len(self.body or "") + len(self.response_body or "")

    @property
    def mime_type(self) -> str:
        return str(self.response["mimeType"]) if self.response else ""

    @property
    def is_stream(self) -> bool:
        return self.type in ("EventSource", "Media") or self.mime_type in ("text/event-stream", "application/x-ndjson")

    @property
    def final(self) -> Exchange:
        """The hop whose answer counts: a 307 or 308 only asks for the same request again elsewhere."""
        hop = self
        while hop.status in (307, 308) and hop.following:
            hop = hop.following
        return hop

    def response_header(self, name: str) -> str:
        headers = self.response["headers"] if self.response else {}
        return next((str(value) for key, value in headers.items() if key.lower() == name), "")
