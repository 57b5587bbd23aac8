"""The answers to writes that outlive their page, as a beacon or a `keepalive` fetch does.

The page reports such a request as aborted when it is left. The network process still reports its status and headers.
With nobody to read the body, it keeps only what came together with the headers.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Awaitable, Callable
from typing import Any
from urllib.parse import urljoin

from cdp_replay.browser.exchange import Exchange, is_whole_json
from cdp_replay.browser.group import TabGroup
from cdp_replay.cdp import CDPSession
from cdp_replay.cdp.domains import network

_MOST_KEPT = 16


def was_cut_off(exchange: Exchange) -> bool:
    """Whether its page stopped listening before an answer came."""
    return exchange.was_given_up and exchange.status is None and exchange.type in ("Fetch", "Ping")


class LateAnswers:
    def __init__(self, tabs: TabGroup, body_of: Callable[[Exchange], Awaitable[bytes | None]]) -> None:
        self._tabs, self._body_of = tabs, body_of
        self._heard: dict[str, Any] = {}
        """By the id of each of the latest writes: its status and headers, or None until they come."""
        self._order: deque[str] = deque()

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
            body = await self._body_of(exchange)
            text = body.decode(errors="replace") if body else None
            is_all = exchange.response_header("content-length") == str(len(body or b""))
            exchange.take_body(text, is_whole=is_all or is_whole_json(text))

    def _on_headers(self, event: Any) -> None:
        if self._heard.get(event["requestId"], True) is None:
            self._heard[event["requestId"]] = event
            self._tabs.wake()
