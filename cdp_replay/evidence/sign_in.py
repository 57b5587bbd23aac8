"""Lets a person sign in, and keeps the state that this leaves. Nothing that they type is watched."""

from __future__ import annotations

import contextlib
from collections.abc import Awaitable, Callable

import trio

from cdp_replay.browser.browser import Browser
from cdp_replay.errors import BrowserError, UsageError
from cdp_replay.groups import open_nursery
from cdp_replay.page.state import StateKeeper, StorageState
from cdp_replay.recipe.addresses import origin_of

_READ_EVERY_SECONDS = 1
_LAST_READ_SECONDS = 15


def check_address(url: str) -> None:
    if not origin_of(url).startswith(("http://", "https://")):
        raise UsageError(f"{url!r} is not a web address. Give the sign-in page's, such as https://example.com/login.")


async def sign_in(
    browser: Browser, url: str, earlier: StorageState, *, isolated: bool, until: Callable[[], Awaitable[object]]
) -> StorageState:
    """Open `url`, wait for `until` or for the last tab to close, and return `earlier` brought up to date."""
    async with browser.tabs(isolated=isolated, adopt_new=not isolated) as tabs:
        keeper = StateKeeper(tabs, earlier if isolated else None, follows=True)
        await keeper.restore()
        await tabs.open(url)
        state = await keeper.read(thorough=False)
        async with open_nursery() as nursery:

            async def wait_for_person() -> None:
                await until()
                nursery.cancel_scope.cancel()

            nursery.start_soon(wait_for_person)
            # Quitting the browser takes its state along, so the latest is always at hand.
            with contextlib.suppress(BrowserError):
                while not await tabs.until(lambda: not tabs.open_pages, _READ_EVERY_SECONDS):
                    state = await keeper.read(thorough=False)
            nursery.cancel_scope.cancel()
        with trio.move_on_after(_LAST_READ_SECONDS), contextlib.suppress(BrowserError):
            state = await keeper.read()
    return state if isolated else state.over(earlier)
