"""Keeps a group's exchanges. Their bodies stay in the browser until someone needs them, as a passing run does not."""

from __future__ import annotations

import base64
import contextlib

import trio

from cdp_replay.browser import events
from cdp_replay.browser.exchange import Exchange
from cdp_replay.browser.tabs import Tabs
from cdp_replay.cdp.domains import network
from cdp_replay.effects.bodies import parse_json
from cdp_replay.errors import BrowserError
from cdp_replay.evidence.cookie_headers import CookieHeaders
from cdp_replay.sensitive import shown

RESOURCE_TYPES = ("Image", "Font", "Stylesheet")
"""What a snapshot is drawn with."""
MOST_EXCHANGES = 20_000
MOST_BODY_BYTES = 128 * 2**20

_SHOWN_TYPES = ("Document", "XHR", "Fetch")
_MOST_SEARCHED_BYTES = 16 * 2**20


class TrafficBuffer:
    def __init__(self, tabs: Tabs, *, eager: bool | tuple[str, ...] = False) -> None:
        """`eager` takes each body, or those of these types, as it arrives: for when they are wanted in any case."""
        self.exchanges: list[Exchange] = []
        self.cookies = CookieHeaders()
        self._tabs, self._eager = tabs, eager
        self._bodies: dict[Exchange, bytes] = {}
        self._by_url: dict[str, bytes] = {}
        self._size = self._exchanges_size = 0
        tabs.subscribe(self._on_event)

    def include(self, tabs: Tabs) -> None:
        """Keep the traffic of a short-lived group too."""
        tabs.subscribe(self._on_event)

    def body_of(self, exchange: Exchange) -> bytes | None:
        """An answer from the browser's memory cache has no body of its own, but the one that filled the cache has."""
        if exchange in self._bodies and (self._bodies[exchange] or exchange.status != 304):
            return self._bodies[exchange]
        if exchange.response_body is not None:
            return exchange.response_body.encode(errors="replace")
        is_static = exchange.method == "GET" and exchange.type not in ("Document", "XHR", "Fetch")
        return self._by_url.get(exchange.url) if is_static else None

    async def read_bodies(self, only: Tabs | None = None) -> None:
        """Fetch what the browser still holds. Under a deadline, what has been read by then is kept."""
        wanted = [exchange for exchange in self.exchanges if only is None or exchange.page.tabs is only]
        for exchange in sorted(wanted, key=lambda exchange: exchange.type in ("Image", "Font")):
            await self._read(exchange)

    async def secrets(self) -> list[str]:
        """Those that the pages and answers that have been read hand out."""
        wanted = (each for each in self.exchanges if each.type in _SHOWN_TYPES and (each.status or 0) < 500)
        bodies = list(dict.fromkeys(filter(None, map(self.body_of, wanted))))
        addresses = " ".join(exchange.url for exchange in self.exchanges)
        found = await trio.to_thread.run_sync(_secrets_in, bodies)
        return [word for word in shown.certain_first(found) if found[word] or word not in addresses]

    async def _read(self, exchange: Exchange) -> None:
        has_body = exchange.status not in (None, 204) and not exchange.redirect and exchange.type != "Media"
        if not has_body or exchange in self._bodies or self._size > MOST_BODY_BYTES:
            return
        session = exchange.session
        if exchange.page.gone == "crashed":
            # The bodies are kept outside the renderer, and the browser still answers for a crashed tab's session.
            session = session.connection.reopen(session)
        body = None
        with contextlib.suppress(BrowserError):
            reply = await session.send(network.get_response_body(request_id=exchange.id))
            body = base64.b64decode(reply["body"]) if reply["base64Encoded"] else reply["body"].encode(errors="replace")
        if not body and exchange.url not in self._by_url:  # The tab may have fetched it before this run began.
            body = await self._tabs.network.cached_body_of(exchange) or body
        if body is not None:
            self._bodies[exchange] = body
            self._size += len(body)
            if exchange.method == "GET" and body:
                self._by_url[exchange.url] = body

    def _on_event(self, event: events.TabEvent) -> None:
        if isinstance(event, events.SessionAttached):
            self.cookies.watch(event.session, self._tabs)
        if len(self.exchanges) >= MOST_EXCHANGES or self._exchanges_size > MOST_BODY_BYTES:
            return
        if isinstance(event, events.RequestStarted):
            self.exchanges.append(event.exchange)
            self._exchanges_size += event.exchange.size
        elif isinstance(event, events.RequestEnded):
            exchange = event.exchange
            self._exchanges_size += len(exchange.response_body or "")
            # The bodies of a popup or of another site's frame go when it does.
            page = exchange.page
            is_fleeting = page.opener or exchange.session is not page.cdp or page not in self._tabs.pages
            is_wanted = self._eager if isinstance(self._eager, bool) else exchange.type in self._eager
            if is_wanted or is_fleeting:
                self._tabs.start_soon(self._read, exchange)


def _secrets_in(bodies: list[bytes]) -> shown.Found:
    found: shown.Found = {}
    room = _MOST_SEARCHED_BYTES
    for body in sorted(bodies, key=len):
        if (room := room - len(body)) < 0:
            break
        text = body.decode(errors="replace")
        if (parsed := parse_json(text)) is None:
            shown.add_to(found, shown.secrets_in_html(text))
        else:
            # Data is full of generated ids and cursors that no page shows, and a reproduction needs those.
            shown.add_to(found, {word: True for word, certain in shown.secrets_in_json(parsed).items() if certain})
    return found
