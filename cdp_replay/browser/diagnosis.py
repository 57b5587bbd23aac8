"""Whether this machine can record and replay, and if not, why."""

from __future__ import annotations

import os
import platform
import shutil
import sys
import tempfile
from typing import Literal

import attrs
import trio

from cdp_replay.browser.address import websocket_address
from cdp_replay.browser.process import BrowserProcess
from cdp_replay.cdp import open_connection
from cdp_replay.cdp.domains import browser, runtime, target
from cdp_replay.errors import BrowserError, CdpReplayError
from cdp_replay.files import home
from cdp_replay.limits import MIB

_ANSWER_SECONDS = 30.0
_ROOM_NEEDED = 200 * MIB


@attrs.frozen
class Finding:
    name: str
    status: Literal["ok", "note", "failed"]
    detail: str


async def diagnose(*, address: str | None = None, profile: str | None = None, headless: bool = True) -> list[Finding]:
    """Check our folders and the display, then start a browser (or join the one at `address`) and run a page in it."""
    findings = [Finding("python", "ok", f"{platform.python_version()} on {platform.platform()}"), _check_home()]
    try:
        if address is not None:
            findings.append(await _check_page(await websocket_address(address)))
        else:
            findings += _check_machine()
            with BrowserProcess(headless=headless, profile=profile) as process:
                findings.append(Finding("program", "ok", process.executable))
                listening = await trio.to_thread.run_sync(process.wait_for_address, abandon_on_cancel=True)
                findings.append(await _check_page(listening))
    except CdpReplayError as error:
        findings.append(Finding("browser", "failed", str(error)))
    return findings


def _check_home() -> Finding:
    folder = home()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=folder, buffering=0) as probe:
            probe.write(b"probe")
    except OSError as error:
        return Finding("home", "failed", f"{folder}: {error.strerror}. Set CDP_REPLAY_HOME to a writable folder.")
    return Finding("home", "ok", str(folder))


def _check_machine() -> list[Finding]:
    findings = []
    if (free := shutil.disk_usage(tempfile.gettempdir()).free) < _ROOM_NEEDED:
        findings.append(Finding("disk", "note", f"Only {free // MIB} MiB are free in {tempfile.gettempdir()}."))
    if sys.platform == "linux":
        if not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
            findings.append(Finding("display", "note", "There is none. Replay works; recording needs a window."))
        if os.geteuid() == 0:
            findings.append(Finding("sandbox", "note", "Off, as the browser allows root no sandbox."))
    return findings


async def _check_page(ws_url: str) -> Finding:
    async with open_connection(ws_url) as connection:
        with trio.move_on_after(_ANSWER_SECONDS):
            root = connection.root
            version = await root.send(browser.get_version())
            # The context, and the tab in it, go when we disconnect.
            context = await root.send(target.create_browser_context(dispose_on_detach=True))
            tab = await root.send(
                target.create_target(url="about:blank", browser_context_id=context["browserContextId"])
            )
            attached = await root.send(target.attach_to_target(target_id=tab["targetId"], flatten=True))
            await connection.session(attached["sessionId"]).send(runtime.evaluate(expression="document.title"))
            return Finding("browser", "ok", f"{version['product']} opened a tab and ran a script in it.")
    raise BrowserError(f"The browser did not open a tab within {_ANSWER_SECONDS:g} s. Check its free memory.")
