"""One HTTP request with its answer."""

from __future__ import annotations

import base64
import json
from typing import TYPE_CHECKING, Any

import attrs

if TYPE_CHECKING:
    from cdp_replay.browser.page import Page
    from cdp_replay.cdp import CDPSession

PAGE_LEFT = "the page was left"
"""The `error` of a request whose document was replaced. The browser gives none."""


@attrs.define(eq=False, kw_only=True)
class Exchange:
    """Filled in as the browser reports. Each hop of a redirect is one. Times are the browser's, in Unix seconds."""

    id: str
    page: Page
    session: CDPSession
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
    starts_worker: bool = False
    """It is a worker's own script. The answer is reported to the worker, so that of a shared one is never seen."""
    previous: Exchange | None = None
    following: Exchange | None = None
    forwarded: tuple[CDPSession, str] | None = None
    """The session and id under which a service worker passed it on. The body may be kept only there."""
    is_diverted: bool = False
    """It left, but a program sent it elsewhere or replaced its answer. So the answer says nothing of the site."""

    status: int | None = None
    redirect: str = ""
    response: Any = None
    """The CDP `Network.Response`, with its headers and timing."""
    response_body: str | None = None
    """Read for JSON and plain-text answers to anything but a GET."""
    is_body_unread: bool = False
    """It `has_telling_body`, and has ended without our having the whole of it. Its status alone proves nothing."""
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
    def was_given_up(self) -> bool:
        """Its page stopped listening, as when it is left."""
        return self.error in ("net::ERR_ABORTED", PAGE_LEFT)

    @property
    def may_bring_file(self) -> bool:
        """It asks for a document, and nothing shows yet that the answer is a page."""
        is_attachment = self.response_header("content-disposition").lower().startswith("attachment")
        is_page = self.status in (204, 205) or self.redirect or ("html" in self.mime_type and not is_attachment)
        return self.type == "Document" and not is_page

    @property
    def brought_file(self) -> bool:
        """The browser gives up a navigation whose answer is a file, whether or not it then saves that."""
        is_unread = self.status is not None and self.status < 300 and not self.received
        return self.may_bring_file and is_unread and self.error == "net::ERR_ABORTED"

    @property
    def has_telling_body(self) -> bool:
        """Whether the answer's body can say that a write failed. Many servers send JSON as `text/html`."""
        if self.method in ("GET", "HEAD", "OPTIONS") or self.status in (None, 204) or self.redirect or self.is_stream:
            return False
        return "json" in self.mime_type or (self.mime_type.startswith("text/") and self.type != "Document")

    def take_body(self, text: str | None, *, is_whole: bool) -> None:
        """Keep what could be read of the answer. The browser gives "" for some bodies that it has not kept."""
        length = self.response_header("content-length")
        if text == "" and length != "0" and (self.received or length):
            text = None
        self.response_body = text
        self.is_body_unread = self.has_telling_body and length != "0" and (text is None or not is_whole)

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


def is_whole_json(text: str | None) -> bool:
    try:
        return isinstance(json.loads(text or ""), dict | list)
    except (ValueError, RecursionError):
        return False


def body_of(request: Any) -> str | None:
    if "postData" in request:
        return str(request["postData"])
    parts = [base64.b64decode(entry.get("bytes", "")) for entry in request.get("postDataEntries", [])]
    return b"".join(parts).decode(errors="replace") if parts else None
