"""The browser as a program gets it. The rest of this package is imported with the first page."""

from __future__ import annotations

import contextlib
import functools
import os
from collections.abc import AsyncIterator, Sequence
from contextlib import AbstractAsyncContextManager
from typing import TYPE_CHECKING, Unpack

import trio

from cdp_replay.browser import browser as plain
from cdp_replay.browser import launch as starting
from cdp_replay.errors import UsageError
from cdp_replay.groups import open_nursery
from cdp_replay.page_api.opening import Opening

if TYPE_CHECKING:
    from cdp_replay.page_api.context import BrowserContext
    from cdp_replay.page_api.page import Page
    from cdp_replay.page_api.values import ContextArguments


class Browser(plain.Browser):
    """What `launch()` and `connect()` give. Open pages in it, or pass it to `Recorder` or `replay()`."""

    _nursery: trio.Nursery | None = None
    _has_own_state = False
    """It has cookies that are someone's: it has a profile, or was running already."""
    _contexts: list[BrowserContext]

    @property
    def contexts(self) -> list[BrowserContext]:
        """Those that this program has opened and not closed."""
        return [context for context in self._contexts if not context._is_closed]

    def new_page(self, **options: Unpack[ContextArguments]) -> Opening[Page]:
        """A tab in a context of its own, which closes with it."""

        async def open_page() -> Page:
            return await (await self._open_context(options, is_one_page=True)).new_page()

        return Opening(open_page)

    def new_context(self, **options: Unpack[ContextArguments]) -> Opening[BrowserContext]:
        """For several pages that share their cookies and storage."""
        return Opening(functools.partial(self._open_context, options, is_one_page=False))

    def is_connected(self) -> bool:
        return not self.connection.closed

    async def close(self) -> None:
        """Close the pages that this program has opened. The browser itself is left when its `async with` ends."""
        for context in self.contexts:
            await context.close()

    async def _open_context(self, options: ContextArguments, *, is_one_page: bool) -> BrowserContext:
        from cdp_replay.page_api.context import BrowserContext

        if self._nursery is None:
            raise UsageError("The browser's `async with` has ended. Open the page inside it.")
        context = BrowserContext(self, options, has_own_state=self._has_own_state, is_one_page=is_one_page)
        await self._nursery.start(context._live)
        self._contexts = [*self.contexts, context]
        return context


def launch(
    *,
    headless: bool = True,
    profile: str | os.PathLike[str] | None = None,
    executable: str | os.PathLike[str] | None = None,
    args: Sequence[str] = (),
    debugging_port: int | None = None,
) -> AbstractAsyncContextManager[Browser]:
    """Start Chrome, Chromium or Edge, and end it when the block ends.

    Without `profile` the browser starts empty and leaves nothing behind. With a name or a folder, its cookies and
    storage last from one launch to the next. `args` are further command-line flags. With `debugging_port` (0 for any)
    it also listens at `browser.address`, where every user of this machine can drive it.
    """
    launching = starting.launch(
        headless=headless,
        profile=profile,
        executable=executable,
        args=args,
        debugging_port=debugging_port,
        kind=Browser,
    )
    return _with_pages(launching, has_own_state=profile is not None)


def connect(address: str | os.PathLike[str]) -> AbstractAsyncContextManager[Browser]:
    """Join a running browser by its http or ws address, or by its profile. It and its other tabs are left alone."""
    return _with_pages(starting.connect(address, kind=Browser), has_own_state=True)


@contextlib.asynccontextmanager
async def _with_pages(
    opening: AbstractAsyncContextManager[plain.Browser], *, has_own_state: bool
) -> AsyncIterator[Browser]:
    """A page can outlive the task that opened it, so its tasks are the browser's."""
    async with opening as browser, open_nursery() as nursery:
        assert isinstance(browser, Browser)
        browser._nursery, browser._has_own_state, browser._contexts = nursery, has_own_state, []
        try:
            yield browser
        finally:
            browser._nursery = None
        await browser.close()
