"""The two ways to get a browser: start one that we own, or join one that is running."""

from __future__ import annotations

import os
import sys
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import trio

from cdp_replay.browser import confinement
from cdp_replay.browser.browser import Browser
from cdp_replay.browser.process import POLL_SECONDS, BrowserProcess
from cdp_replay.cdp import Connection, open_connection
from cdp_replay.cdp.domains import browser as browser_domain
from cdp_replay.cdp.domains import page, target
from cdp_replay.cdp.pipe import open_pipe
from cdp_replay.errors import BrowserError, TargetGone, UsageError
from cdp_replay.filesystem import write_atomically

_CHECK_SECONDS = 0.05
_ANSWER_SECONDS = 30.0
_QUIT_SECONDS = 10.0


@asynccontextmanager
async def launch(
    *,
    headless: bool = True,
    profile: str | os.PathLike[str] | None = None,
    executable: str | os.PathLike[str] | None = None,
    args: Sequence[str] = (),
    debugging_port: int | None = None,
    kind: type[Browser] = Browser,
) -> AsyncIterator[Browser]:
    """Start Chrome, Chromium or Edge, and end it when the block ends.

    Without `profile` the browser starts empty and leaves nothing behind. With a name or a folder, its cookies and
    storage last from one launch to the next. `args` are further command-line flags. With `debugging_port` (0 for any)
    it also listens at `browser.address`, where every user of this machine can drive it.
    """
    if isinstance(args, str):
        raise UsageError("`args` is a list with one string for each of the browser's flags, not one string.")
    process = BrowserProcess.start(
        headless=headless, profile=profile, executable=executable, args=args, debugging_port=debugging_port
    )
    try:
        async with open_connection(open_pipe(*process.pipes)) as connection:
            about = await _await_start(process, connection)
            try:
                # First, as a `Browser` lets go of every tab that is not its own.
                if sys.platform == "linux" and (files := process.files_in_doubt()):
                    await _check_sight(process, connection, files)
                browser = kind(connection, about, launched=True, headless=headless, has_blank_tab=process.has_blank_tab)
                if process.listens:
                    browser.address = await _publish_address(process)
                yield browser
            finally:
                if process.lasts:
                    await _quit(process, connection)
    finally:
        _stop(process)


@asynccontextmanager
async def connect(address: str | os.PathLike[str], *, kind: type[Browser] = Browser) -> AsyncIterator[Browser]:
    """Join a running browser by its http or ws address, or by its profile. It and its other tabs are left alone."""
    from cdp_replay.browser.address import websocket_address

    async with open_connection(await websocket_address(address)) as connection:
        with trio.move_on_after(_ANSWER_SECONDS) as waiting:
            about = await connection.root.send(browser_domain.get_version())
        if waiting.cancelled_caught:
            raise BrowserError(f"The browser did not answer within {_ANSWER_SECONDS:g} s. Check that it is not stuck.")
        yield kind(connection, about, launched=False, headless="Headless" in about["userAgent"])


async def _await_start(process: BrowserProcess, connection: Connection) -> Mapping[str, Any]:
    """The first command waits in the pipe until the browser is ready to read it."""
    about = connection.root.send(browser_domain.get_version())
    while True:
        with trio.move_on_after(_CHECK_SECONDS):
            with suppress(TargetGone):
                return await about
            await trio.sleep_forever()  # It has closed the pipe. Its exit code and its log will say why.
        process.check_starting()


async def _check_sight(process: BrowserProcess, connection: Connection, files: Sequence[Path]) -> None:
    """Refuse a browser that cannot open these files of ours, whatever it is that walls it off."""
    root = connection.root
    with trio.move_on_after(_ANSWER_SECONDS):
        # A context of its own keeps the visit out of a lasting profile's history.
        context_id = (await root.send(target.create_browser_context()))["browserContextId"]
        tab = await root.send(target.create_target(url="about:blank", browser_context_id=context_id))
        attached = await root.send(target.attach_to_target(target_id=tab["targetId"], flatten=True))
        session = connection.session(attached["sessionId"])
        for path in files:
            reply = await session.send(page.navigate(url=f"view-source:{path.as_uri()}"))
            if reply.get("errorText") in ("net::ERR_FILE_NOT_FOUND", "net::ERR_ACCESS_DENIED"):
                raise confinement.refusal(process.executable, f"cannot see {path.parent}, as in a snap or a Flatpak")
        await root.send(target.dispose_browser_context(browser_context_id=context_id))
        return
    raise BrowserError(f"The browser did not open a tab within {_ANSWER_SECONDS:g} s. Check its free memory.")


async def _publish_address(process: BrowserProcess) -> str:
    """`connect()` finds a profile's browser by this file, which the browser writes only for a port of its choosing."""
    while (address := process.address()) is None:
        await trio.sleep(POLL_SECONDS)
    parts = urlsplit(address)
    write_atomically(process.profile / "DevToolsActivePort", f"{parts.port}\n{parts.path}")
    return address


@trio.lowlevel.enable_ki_protection
async def _quit(process: BrowserProcess, connection: Connection) -> None:
    """A lasting profile needs the browser to quit by itself, which writes its cookies; any other is just killed."""
    with trio.CancelScope(shield=True):
        connection.root.send(browser_domain.close())
        await trio.to_thread.run_sync(process.wait_for_exit, _QUIT_SECONDS)


@trio.lowlevel.enable_ki_protection
def _stop(process: BrowserProcess) -> None:
    """Not in a thread: it takes milliseconds, and here no second Ctrl-C can cut it short."""
    process.stop()
