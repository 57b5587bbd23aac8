"""One browser for many runs, started again when it dies.

Chromium keeps the response bodies of all runs in one buffer for each connection. It outlives their contexts, and only
closing the connection empties it. A browser of our own has one connection for life, so it is replaced now and then.
"""

from __future__ import annotations

import contextlib
import gc
import statistics
from collections.abc import AsyncIterator, Sequence

import trio

from cdp_replay.browser.browser import Browser
from cdp_replay.browser.launch import launch
from cdp_replay.context_managers import BackgroundContext
from cdp_replay.errors import BrowserError
from cdp_replay.groups import open_nursery
from cdp_replay.limits import MIB

_BYTES_PER_BROWSER = 8 * MIB
"""About a tenth of what a browser needs anyway."""
_RUNS_BETWEEN_TIDYING = 10
"""For each run at once, so that waiting for all to end takes the same small share of the time with any number."""
_LULL_IN_RUNS = 2
"""How long that wait may last, in the time of a usual run. One stuck run must not hold up the others."""


class Pool:
    def __init__(self, nursery: trio.Nursery, given: Browser | None, *, headless: bool, flags: Sequence[str]) -> None:
        self._given = given
        self._launched = BackgroundContext(nursery, lambda: launch(headless=headless, args=flags))
        self._opening = trio.Lock()
        self._running, self._lull = 0, trio.Event()
        self._seconds: list[float] = []
        """Of the runs that have ended since the last `tidy` that was due."""

    async def browser(self) -> Browser:
        """The living browser. None is started until a run asks."""
        if self._given is None:
            async with self._opening:
                return await self._own_browser()
        if self._given.connection.closed:
            raise BrowserError("The browser has gone away. Start it again, and go on with the same command.")
        return self._given

    @contextlib.asynccontextmanager
    async def lend(self) -> AsyncIterator[Browser]:
        """The living browser for one run, during which it is not replaced."""
        browser, began = await self.browser(), trio.current_time()
        if not self._running:
            self._lull = trio.Event()
        self._running += 1
        try:
            yield browser
        finally:
            self._running -= 1
            self._seconds.append(trio.current_time() - began)
            if not self._running:
                self._lull.set()

    async def tidy(self) -> None:
        """Between runs: if it is due, wait for those under way, and drop what earlier ones left in memory."""
        async with self._opening:
            if len(self._seconds) < _RUNS_BETWEEN_TIDYING * (self._running + 1):
                return
            is_full = self._launched.value and self._launched.value.bytes_received >= _BYTES_PER_BROWSER
            if self._running and is_full:
                with trio.move_on_after(_LULL_IN_RUNS * statistics.median(self._seconds)):
                    await self._lull.wait()
            self._seconds.clear()
            if is_full and not self._running:
                await self._launched.close()
            gc.collect()  # A run leaves cycles that hold its traffic, which Python may keep for hundreds of runs.

    async def _own_browser(self) -> Browser:
        if self._launched.value and self._launched.value.connection.closed:
            await self._launched.close()
        return await self._launched.get()


@contextlib.asynccontextmanager
async def open_pool(given: Browser | None, *, headless: bool, flags: Sequence[str] = ()) -> AsyncIterator[Pool]:
    """A browser that is `given` is its owner's to restart."""
    async with open_nursery() as nursery:
        yield Pool(nursery, given, headless=headless, flags=flags)
        nursery.cancel_scope.cancel()
