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

from cdp_replay.browser.browser import Browser
from cdp_replay.browser.discovery import find_browser
from cdp_replay.browser.launch import connect, launch
from cdp_replay.errors import BrowserError, CdpReplayError
from cdp_replay.filesystem import home
from cdp_replay.limits import MIB

_ANSWER_SECONDS = 30.0
_ROOM_NEEDED = 200 * MIB


@attrs.frozen
class Diagnosis:
    name: str
    status: Literal["ok", "note", "failed"]
    detail: str


async def diagnose(*, address: str | None = None, profile: str | None = None, headless: bool = True) -> list[Diagnosis]:
    """Check our folders and the display, then start a browser (or join the one at `address`) and run a page in it."""
    findings = [Diagnosis("python", "ok", f"{platform.python_version()} on {platform.platform()}"), _check_home()]
    try:
        if address is not None:
            opening = connect(address)
        else:
            findings += _check_machine()
            findings.append(Diagnosis("program", "ok", find_browser()))
            opening = launch(headless=headless, profile=profile)
        async with opening as browser:
            findings.append(await _check_page(browser))
    except CdpReplayError as error:
        findings.append(Diagnosis("browser", "failed", str(error)))
    return findings


def _check_home() -> Diagnosis:
    folder = home()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=folder, buffering=0) as probe:
            probe.write(b"probe")
    except OSError as error:
        return Diagnosis("home", "failed", f"{folder}: {error.strerror}. Set CDP_REPLAY_HOME to a writable folder.")
    return Diagnosis("home", "ok", str(folder))


def _check_machine() -> list[Diagnosis]:
    findings = []
    if (free := shutil.disk_usage(tempfile.gettempdir()).free) < _ROOM_NEEDED:
        findings.append(Diagnosis("disk", "note", f"Only {free // MIB} MiB are free in {tempfile.gettempdir()}."))
    if sys.platform == "linux":
        if not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
            findings.append(Diagnosis("display", "note", "There is none. Replay works; recording needs a window."))
        if os.geteuid() == 0:
            findings.append(Diagnosis("sandbox", "note", "Off, as the browser allows root no sandbox."))
    return findings


async def _check_page(browser: Browser) -> Diagnosis:
    with trio.move_on_after(_ANSWER_SECONDS):
        async with browser.tabs(isolated=True) as tabs:
            await (await tabs.open()).main.evaluate("document.title")
        return Diagnosis("browser", "ok", f"{browser.version} opened a tab and ran a script in it.")
    raise BrowserError(f"The browser did not open a tab within {_ANSWER_SECONDS:g} s. Check its free memory.")
