"""Keeps Chromium from sending a write again by itself.

When a connection that was used before closes with no answer, Chromium takes it to have been stale and sends the
request again on the next one, a POST too, until it has tried a new connection. CDP reports one request. A request on
a new connection is never sent again, so before a commit the idle connections are closed.
"""

from __future__ import annotations

import contextlib

import trio

from cdp_replay.browser.frame import Frame
from cdp_replay.browser.tabs import Tabs
from cdp_replay.cdp.domains import runtime
from cdp_replay.errors import BrowserError

_CLOSE_ALL = (
    "typeof globalThis.chrome?.benchmarking?.closeConnections == 'function' && !chrome.benchmarking.closeConnections()"
)
_SOCKETS_PAGE = "chrome://net-internals/#sockets"
_SOCKETS_PAGE_SECONDS = 3


async def close_connections(frame: Frame) -> bool:
    """The quick way, in a browser that we launched. It would cut off requests under way, so it needs a quiet moment."""
    tabs = frame.page.tabs
    if not (tabs.is_alone and tabs.network.is_silent and frame.world):
        return False
    with contextlib.suppress(BrowserError):
        reply = await frame.session.send(
            runtime.evaluate(expression=_CLOSE_ALL, unique_context_id=frame.world.unique_id)
        )
        return reply["result"].get("value") is True
    return False


async def close_idle_connections(aside: Tabs) -> bool:
    """The way that suits any browser at any moment, for the price of a tab, which is opened in the group `aside`."""
    with trio.move_on_after(_SOCKETS_PAGE_SECONDS), contextlib.suppress(BrowserError):
        page = await aside.open(_SOCKETS_PAGE)
        await page.main.evaluate("chrome.send('closeIdleSockets')")
        return True
    return False
