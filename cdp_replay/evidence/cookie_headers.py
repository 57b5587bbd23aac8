"""The `Cookie` and `Set-Cookie` headers, which the browser leaves out of a request's own events."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from cdp_replay.browser.exchange import Exchange
from cdp_replay.browser.group import TabGroup
from cdp_replay.cdp import CDPSession
from cdp_replay.cdp.domains import network

_MOST_REQUESTS = 20_000

Headers = dict[str, str]


class CookieHeaders:
    """They come in events of their own, early or late, in the order of the hops that used the network."""

    def __init__(self) -> None:
        self._sent: dict[str, list[Headers]] = {}
        self._received: dict[str, list[tuple[int, Headers]]] = {}

    def watch(self, session: CDPSession, tabs: TabGroup) -> None:
        tabs.at_end(session.on(network.REQUEST_WILL_BE_SENT_EXTRA_INFO, self._on_sent))
        tabs.at_end(session.on(network.RESPONSE_RECEIVED_EXTRA_INFO, self._on_received))

    def of(self, exchange: Exchange) -> tuple[Headers, Headers]:
        """Those of the request, and those of its answer."""
        earlier, hop = [], exchange.previous
        while hop:
            earlier.append(hop.status)
            hop = hop.previous
        sent, received, index = self._sent.get(exchange.id, []), self._received.get(exchange.id, []), 0
        for status in reversed(earlier):
            index += index < len(received) and received[index][0] == status
        # The page sees a 304 as the answer that was cached.
        is_answered = index < len(received) and received[index][0] in (exchange.status, 304)
        is_sent = index < len(sent) and (is_answered or not exchange.following)
        return sent[index] if is_sent else {}, received[index][1] if is_answered else {}

    def _on_sent(self, event: Any) -> None:
        if len(self._sent) < _MOST_REQUESTS:
            self._sent.setdefault(event["requestId"], []).append(_only("cookie", event["headers"]))

    def _on_received(self, event: Any) -> None:
        if len(self._received) < _MOST_REQUESTS:
            answer = event["statusCode"], _only("set-cookie", event["headers"])
            self._received.setdefault(event["requestId"], []).append(answer)


def _only(name: str, headers: Mapping[str, str]) -> Headers:
    return {key: value for key, value in headers.items() if key.lower() == name}
