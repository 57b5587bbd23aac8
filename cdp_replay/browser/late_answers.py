"""The answers to writes that outlive their page, as a beacon or a `keepalive` fetch does.

The page reports such a request as aborted when it is left. The network process still reports its status and headers.
With nobody to read the body, it keeps only what came together with the headers. So a body is safe only if the answer
is paused until we have read it.
"""

from __future__ import annotations

import base64
import contextlib
from collections import deque
from collections.abc import Awaitable, Callable
from typing import Any
from urllib.parse import urljoin

from cdp_replay.browser.exchange import Exchange, is_whole_json
from cdp_replay.browser.group import TabGroup
from cdp_replay.browser.interception import PausedRequest
from cdp_replay.cdp import CDPSession
from cdp_replay.cdp.domains import fetch, network
from cdp_replay.errors import BrowserError

_MOST_KEPT = 16
_LARGEST_BODY_BYTES = 2**20
_WORDED = ("application/json", "text/json", "text/plain", "text/html", "text/xml", "text/javascript")


def was_cut_off(exchange: Exchange) -> bool:
    """Whether its page stopped listening before an answer came."""
    return exchange.was_given_up and exchange.status is None and exchange.type in ("Fetch", "Ping")


class LateAnswers:
    def __init__(self, tabs: TabGroup, body_of: Callable[[Exchange], Awaitable[bytes | None]]) -> None:
        self._tabs, self._body_of = tabs, body_of
        self._heard: dict[str, Any] = {}
        """By the id of each of the latest writes: its status and headers, or None until they come."""
        self._order: deque[str] = deque()
        self._bodies: dict[str, bytes | None] = {}
        """By the id of each of the latest answers that were paused and then let go: its body, if it was read."""

    def watch(self, session: CDPSession) -> None:
        session.on(network.RESPONSE_RECEIVED_EXTRA_INFO, self._on_headers)

    def expect(self, exchange: Exchange) -> None:
        if exchange.method != "GET" and exchange.type in ("Fetch", "Ping"):
            self._heard[exchange.id] = None
            self._order.append(exchange.id)
            if len(self._order) > _MOST_KEPT:
                self._heard.pop(self._order.popleft(), None)

    async def fill_in(self, exchange: Exchange, seconds: float) -> None:
        """Give an exchange that was cut off its answer, if one comes in time. For a plain fetch none ever does."""
        await self._tabs.until(lambda: self._heard.get(exchange.id, True) or exchange.page.gone, seconds)
        heard = self._heard.get(exchange.id)
        if heard is None or (status := heard["statusCode"]) in (307, 308):
            return
        exchange.response = {"status": status, "headers": heard["headers"], "mimeType": ""}
        exchange.response["mimeType"] = exchange.response_header("content-type").partition(";")[0].strip().lower()
        exchange.status, exchange.error = status, ""
        if 300 <= status < 400:
            exchange.redirect = urljoin(exchange.url, exchange.response_header("location"))
        else:
            _give(exchange, self._bodies.get(exchange.id) or await self._body_of(exchange))

    def read_then_resume(self, paused: PausedRequest, event: Any) -> None:
        """The page gets nothing until the body has ended, so a stream or a file is let go unread."""
        headers = {header["name"].lower(): header["value"] for header in event.get("responseHeaders", ())}
        kind, length = headers.get("content-type", "").partition(";")[0].strip().lower(), headers.get("content-length")
        is_small = not length or (length.isdecimal() and float(length) <= _LARGEST_BODY_BYTES)
        if 200 <= event.get("responseStatusCode", 0) < 300 and is_small and (kind in _WORDED or kind.endswith("+json")):
            self._tabs.start_soon(self._read, paused)
        else:
            self._let_go(paused, None)

    def has_body(self, exchange: Exchange) -> bool:
        return self._bodies.get(exchange.id) is not None

    async def recover_body(self, exchange: Exchange, seconds: float) -> None:
        """Give an exchange the body that was read while its answer was paused, if that is done in time."""
        await self._tabs.until(lambda: exchange.id in self._bodies or exchange.page.gone, seconds)
        if body := self._bodies.get(exchange.id):
            _give(exchange, body)

    async def _read(self, paused: PausedRequest) -> None:
        body = None
        with contextlib.suppress(BrowserError):
            reply = await paused.session.send(fetch.get_response_body(request_id=paused.id))
            body = base64.b64decode(reply["body"]) if reply["base64Encoded"] else reply["body"].encode(errors="replace")
        self._let_go(paused, body)

    def _let_go(self, paused: PausedRequest, body: bytes | None) -> None:
        paused.resume()
        self._bodies[paused.network_id] = body
        if len(self._bodies) > _MOST_KEPT:
            del self._bodies[next(iter(self._bodies))]
        self._tabs.wake()

    def _on_headers(self, event: Any) -> None:
        if self._heard.get(event["requestId"], True) is None:
            self._heard[event["requestId"]] = event
            self._tabs.wake()


def _give(exchange: Exchange, body: bytes | None) -> None:
    text = body.decode(errors="replace") if body else None
    is_all = exchange.response_header("content-length") == str(len(body or b""))
    exchange.take_body(text, is_whole=is_all or is_whole_json(text))
