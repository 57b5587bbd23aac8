"""Keeps Chromium from sending a write again by itself.

When a connection that was used before closes with no answer, Chromium takes it to have been stale and sends the
request again on the next one, a POST too, until it has tried a new connection. CDP reports one request. A request on
a new connection is never sent again, so each write of a commit is made to open one.
"""

from __future__ import annotations

import contextlib
from collections import deque
from collections.abc import Callable

import trio

from cdp_replay.browser import events
from cdp_replay.browser.browser import Browser
from cdp_replay.browser.exchange import Exchange
from cdp_replay.browser.frame import Frame
from cdp_replay.browser.interception import PausedRequest
from cdp_replay.browser.tabs import Tabs
from cdp_replay.cdp.domains import runtime
from cdp_replay.errors import BrowserError
from cdp_replay.recipe.addresses import origin_of

_CLOSE_ALL = (
    "typeof globalThis.chrome?.benchmarking?.closeConnections == 'function' && !chrome.benchmarking.closeConnections()"
)
_BROWSER_SECONDS = 10.0
_LULL_SECONDS = 0.05
_NEIGHBOUR_SECONDS = 0.25


class FreshConnections:
    """Sees that the writes of a group of tabs leave on new connections, between `begin` and `end`.

    It has the last word on a request, once every other handler has let it go. So, unlike those, it may take its time:
    what it holds would be sent anyway.
    """

    def __init__(self, browser: Browser, tabs: Tabs) -> None:
        self._browser, self._tabs, self._sockets_page = browser, tabs, tabs.sockets_page
        self._is_write: Callable[[PausedRequest], bool] | None = None
        self._on_doubt: Callable[[Exchange], object] = lambda write: None
        self._writes: set[str] = set()
        self._expects_writes = False
        self._is_fresh = False
        """Every connection has been closed, and nothing can have opened one since."""
        self._under_way: dict[str, str] = {}
        """The origin of each request that has been let out and has not ended."""
        self._held: deque[tuple[PausedRequest, float | None]] = deque()
        """In the page's order. A write has the time until which it may wait for the requests before it."""
        tabs.subscribe(self._on_event)

    def expect_writes(self) -> None:
        """Where the quick way is out of the question, get the other ready while the first page loads."""
        self._expects_writes = True
        if not (self._browser.launched and self._tabs.is_alone):
            self._sockets_page.open_soon()

    async def begin(self, is_write: Callable[[PausedRequest], bool], on_doubt: Callable[[Exchange], object]) -> None:
        """`on_doubt` is told of a write that the browser may be sending again in spite of us."""
        was_on, self._is_write, self._on_doubt = self._is_write is not None, is_write, on_doubt
        if not was_on:
            await self._tabs.interception.add(self._on_paused, is_last=True)

    def end(self) -> None:
        """After each step. One may have shown that the writes to come will need the slow way."""
        if self._expects_writes and self._has_lasting_traffic():
            self._sockets_page.open_soon()
        if self._is_write:
            self._is_write, self._is_fresh, self._under_way, self._writes = None, False, {}, set()
            self._tabs.interception.remove(self._on_paused)

    async def prepare(self, frame: Frame, *, is_write_certain: bool) -> None:
        """Before the input. It spares most writes the wait, and covers a worker's, which do not pause in the tab."""
        has_closed = False
        with trio.move_on_after(_BROWSER_SECONDS), contextlib.suppress(BrowserError):
            has_closed = await self._close_all(frame)
            if not has_closed and (is_write_certain or self._tabs.workers):
                await self._sockets_page.close_idle()
        self._is_fresh &= has_closed

    async def _close_all(self, frame: Frame) -> bool:
        """The quick way, in a browser that we launched. It needs no other page, but it can cut requests off."""
        tabs, in_flight = self._tabs, self._tabs.network.in_flight
        if not tabs.is_alone or self._has_lasting_traffic():
            return False
        await tabs.until(lambda: all(exchange.status for exchange in in_flight.values()), _LULL_SECONDS)
        if not all(map(_has_own_connection, in_flight.values())) or frame.world is None:
            return False
        self._is_fresh = not tabs.workers  # Before the reply, so that a request in between takes it back.
        reply = await frame.session.send(
            runtime.evaluate(expression=_CLOSE_ALL, unique_context_id=frame.world.unique_id)
        )
        return reply["result"].get("value") is True

    def _has_lasting_traffic(self) -> bool:
        """A WebSocket, or a shared worker, which is known by a script whose answer we never see."""
        network = self._tabs.network
        return network.has_sockets or any(each.starts_worker and not each.status for each in network.in_flight.values())

    def _on_paused(self, request: PausedRequest) -> bool:
        is_write = self._is_write is not None and self._is_write(request)
        self._writes.update([request.network_id] if is_write else [])
        must_renew = is_write and not self._is_fresh
        self._is_fresh &= request.type == "Document" and not is_write
        if not (must_renew or self._held):
            self._note_leaving(request)
            return False
        self._held.append((request, trio.current_time() + _NEIGHBOUR_SECONDS if must_renew else None))
        if len(self._held) == 1:
            self._tabs.start_soon(self._release)
        return True

    def _note_leaving(self, request: PausedRequest) -> None:
        """A write does not wait for a new document, as that would end the page that makes it."""
        if request.network_id and request.type not in ("Document", "EventSource") and request.method != "OPTIONS":
            self._under_way[request.network_id] = origin_of(request.url)

    def _on_event(self, event: events.TabEvent) -> None:
        if isinstance(event, events.RequestEnded):
            self._is_fresh = False
            self._under_way.pop(event.exchange.id, None)
            self._doubt_writes_beside(event.exchange)

    def _doubt_writes_beside(self, other: Exchange) -> None:
        """An HTTP/2 connection that carries a stream cannot be closed, so a write shares it, and its fate."""
        if not other.response or not other.error or other.was_given_up or _has_own_connection(other):
            return
        for write in filter(None, map(self._tabs.network.in_flight.get, self._writes.copy())):
            if write.status is None and origin_of(write.url) == origin_of(other.url):
                self._writes.remove(write.id)
                self._on_doubt(write)

    async def _release(self) -> None:
        try:
            while self._held:
                request, deadline = self._held[0]
                if deadline is not None:
                    await self._renew_for(request, deadline)
                self._held.popleft()
                self._note_leaving(request)
                request.resume()
        finally:  # A tab that outlives the run would wait for these for ever.
            while self._held and self._tabs.borrowed:
                self._held.popleft()[0].resume()

    async def _renew_for(self, write: PausedRequest, deadline: float) -> None:
        """A request that ends while the write is still connecting hands it its own connection, so those go first."""
        origin, in_flight = origin_of(write.url), self._tabs.network.in_flight

        def is_clear() -> bool:
            others = (key for key, place in self._under_way.items() if place == origin and key != write.network_id)
            return all(key in in_flight and in_flight[key].is_stream for key in others)

        await self._tabs.until(is_clear, deadline - trio.current_time())
        with trio.move_on_after(_BROWSER_SECONDS):
            await self._sockets_page.close_idle()


def _has_own_connection(exchange: Exchange) -> bool:
    """As in HTTP/1. The quick way leaves such a connection to finish, and it is not used again."""
    return bool(exchange.response) and exchange.response.get("protocol", "").startswith("http/1")
