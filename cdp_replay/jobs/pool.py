"""One browser for many runs, started again when it dies."""

from __future__ import annotations

import contextlib
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager

import trio

from cdp_replay.browser.browser import Browser
from cdp_replay.browser.launch import launch
from cdp_replay.errors import BrowserError
from cdp_replay.groups import open_nursery

Opener = Callable[[], AbstractAsyncContextManager[Browser]]


class Pool:
    def __init__(self, nursery: trio.Nursery, opener: Opener | None, given: Browser | None) -> None:
        self._nursery, self._opener, self._browser = nursery, opener, given
        self._opening = trio.Lock()

    async def browser(self) -> Browser:
        """The living browser. None is started until a run asks."""
        async with self._opening:
            if self._browser is None or self._browser.connection.closed:
                if self._opener is None:
                    raise BrowserError("The browser has gone away. Start it again, and go on with the same command.")
                self._browser = await self._nursery.start(self._keep, self._opener)
            return self._browser

    @staticmethod
    async def _keep(opener: Opener, task_status: trio.TaskStatus[Browser]) -> None:
        async with opener() as browser:
            task_status.started(browser)
            await browser.connection.closed_event.wait()


@contextlib.asynccontextmanager
async def open_pool(given: Browser | None, *, headless: bool) -> AsyncIterator[Pool]:
    """A browser that is `given` is its owner's to restart."""
    async with open_nursery() as nursery:
        yield Pool(nursery, None if given else lambda: launch(headless=headless), given)
        nursery.cancel_scope.cancel()
