"""Keeps Chromium from sending a write again by itself.

When a connection that was used before closes with no answer, Chromium takes it to have been stale and sends the
request again on the next one, a POST too, until it has tried a new connection. CDP reports one request. A request on
a new connection is never sent again, so before a commit the idle connections are closed.
"""

from __future__ import annotations

import contextlib

import trio

from cdp_replay.browser.browser import Browser
from cdp_replay.browser.frame import Frame
from cdp_replay.browser.tabs import Tabs
from cdp_replay.cdp.domains import runtime
from cdp_replay.errors import BrowserError

_CLOSE_ALL = (
    "typeof globalThis.chrome?.benchmarking?.closeConnections == 'function' && !chrome.benchmarking.closeConnections()"
)
_SOCKETS_PAGE = "chrome://net-internals/#sockets"
_SOCKETS_PAGE_SECONDS = 3
_LULL_SECONDS = 0.05


async def renew(browser: Browser, frame: Frame, *, at_any_cost: bool) -> None:
    """See that the frame's next request opens a connection. The slow way is taken only `at_any_cost`."""
    with contextlib.suppress(BrowserError):
        tabs = browser.group_of(frame.page)
        if not await _close_all(tabs, frame) and at_any_cost:
            await _close_idle(browser, tabs)


async def _close_all(tabs: Tabs, frame: Frame) -> bool:
    """The quick way, in a browser that we launched. It would cut off requests under way, so it needs a lull."""
    in_flight = tabs.network.in_flight
    if not tabs.is_alone or tabs.network.has_sockets or any(exchange.is_stream for exchange in in_flight.values()):
        return False
    if not await tabs.until(lambda: not in_flight, _LULL_SECONDS) or frame.world is None:
        return False
    reply = await frame.session.send(runtime.evaluate(expression=_CLOSE_ALL, unique_context_id=frame.world.unique_id))
    return reply["result"].get("value") is True


async def _close_idle(browser: Browser, tabs: Tabs) -> None:
    """The way that suits any browser at any moment, for the price of a tab."""
    with trio.move_on_after(_SOCKETS_PAGE_SECONDS):
        async with browser.tabs_beside(tabs) as aside:
            page = await aside.open(_SOCKETS_PAGE)
            await page.main.evaluate("chrome.send('closeIdleSockets')")
