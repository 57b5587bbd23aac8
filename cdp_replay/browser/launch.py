"""The two ways to get a browser: start one that we own, or join one that is running."""

from __future__ import annotations

import os
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress

import trio

from cdp_replay.browser.browser import Browser, open_browser
from cdp_replay.browser.process import POLL_SECONDS, BrowserProcess
from cdp_replay.cdp import open_connection
from cdp_replay.cdp.domains import browser as browser_domain
from cdp_replay.errors import BrowserError, UsageError

_QUIT_SECONDS = 10.0


@asynccontextmanager
async def launch(
    *,
    headless: bool = True,
    profile: str | os.PathLike[str] | None = None,
    executable: str | os.PathLike[str] | None = None,
    args: Sequence[str] = (),
) -> AsyncIterator[Browser]:
    """Start Chrome, Chromium or Edge, and end it when the block ends.

    Without `profile` the browser starts empty and leaves nothing behind. With a name or a folder, its cookies and
    storage last from one launch to the next. `args` are further command-line flags.
    """
    if isinstance(args, str):
        raise UsageError("`args` is a list of flags, such as ['--lang=de'], not one string.")
    address = None
    process = BrowserProcess.start(headless=headless, profile=profile, executable=executable, args=args)
    try:
        while (address := process.address()) is None:
            await trio.sleep(POLL_SECONDS)
        async with open_browser(address, launched=True, headless=headless) as browser:
            yield browser
    finally:
        await _end(process, address if profile is not None else None)


@asynccontextmanager
async def connect(address: str | os.PathLike[str]) -> AsyncIterator[Browser]:
    """Join a running browser by its http or ws address, or by its profile. It and its other tabs are left alone."""
    from cdp_replay.browser.address import websocket_address

    async with open_browser(await websocket_address(address), launched=False, headless=None) as browser:
        yield browser


@trio.lowlevel.enable_ki_protection
async def _end(process: BrowserProcess, quit_at: str | None) -> None:
    """A lasting profile needs the browser to quit by itself, which writes its cookies; any other is just killed."""
    with trio.CancelScope(shield=True):
        try:
            if quit_at is not None:
                with trio.move_on_after(_QUIT_SECONDS), suppress(BrowserError):
                    async with open_connection(quit_at) as connection:
                        await connection.root.send(browser_domain.close())
                await trio.to_thread.run_sync(process.wait_for_exit, _QUIT_SECONDS)
        finally:
            process.stop()  # Not in a thread: it takes milliseconds, and here no second Ctrl-C can cut it short.
