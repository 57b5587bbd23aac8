"""Finding Chrome, Chromium or Edge on this machine.

The search covers `PATH`, `/opt` and `/snap/bin` on Linux, both `Applications` folders on macOS, and `Program Files` and
`%LOCALAPPDATA%` on Windows. A browser that is named and missing is an error, and no other is tried.
"""

from __future__ import annotations

import os
import shutil
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path

from cdp_replay.browser import confinement
from cdp_replay.errors import BrowserError

_COMMANDS = (
    "google-chrome-stable",
    "google-chrome",
    "chromium",
    "chromium-browser",
    "chrome",
    "microsoft-edge-stable",
    "microsoft-edge",
    "msedge",
)
_LINUX = ("/opt/google/chrome/chrome", "/opt/microsoft/msedge/msedge", "/snap/bin/chromium")
_FLATPAKS = ("com.google.Chrome", "org.chromium.Chromium", "com.microsoft.Edge")
_MACOS = ("Google Chrome", "Chromium", "Microsoft Edge")
_WINDOWS = (("Google/Chrome", "chrome.exe"), ("Chromium", "chrome.exe"), ("Microsoft/Edge", "msedge.exe"))


def find_browser(executable: str | os.PathLike[str] | None = None) -> str:
    """The program to run: `executable`, else CDP_REPLAY_BROWSER, else the first browser that is installed."""
    chosen = os.fspath(executable) if executable else os.environ.get("CDP_REPLAY_BROWSER")
    if chosen:
        if found := shutil.which(_inside_bundle(chosen)):
            if confinement.is_confined(found):
                raise confinement.refusal(found)
            return str(Path(found).absolute())
        named_by = "The browser is given as" if executable else "CDP_REPLAY_BROWSER is"
        raise BrowserError(
            f"{named_by} {chosen!r}, which is not a program that can be run. "
            "Give the path of Chrome, Chromium or Edge, or leave it unset to have one found."
        )
    confined = []
    for found in filter(None, map(shutil.which, usual_places(sys.platform, os.environ))):
        if not confinement.is_confined(found):
            return found
        confined.append(found)
    if confined:
        raise confinement.refusal(confined[0])
    raise BrowserError(
        "No Chrome, Chromium or Edge was found. Install one, or set CDP_REPLAY_BROWSER to the path of its program."
    )


def usual_places(platform: str, environ: Mapping[str, str]) -> Iterator[str]:
    """Paths and command names to try, best first."""
    if platform == "darwin":
        for name in _MACOS:
            for folder in ("/Applications", f"{environ.get('HOME', '')}/Applications"):
                yield f"{folder}/{name}.app/Contents/MacOS/{name}"
    elif platform == "win32":
        for product, program in _WINDOWS:
            for variable in ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA"):
                if variable in environ:
                    yield f"{environ[variable]}/{product}/Application/{program}".replace("/", "\\")
    yield from _COMMANDS
    if platform == "linux":
        yield from _LINUX
        for folder in ("/var/lib", f"{environ.get('HOME', '')}/.local/share"):  # Only to say why they will not do.
            yield from (f"{folder}/flatpak/exports/bin/{name}" for name in _FLATPAKS)


def _inside_bundle(chosen: str) -> str:
    if chosen.startswith(("~/", f"~{os.sep}")):
        chosen = str(Path(chosen).expanduser())
    bundle = Path(chosen)
    return str(bundle / "Contents" / "MacOS" / bundle.stem) if bundle.suffix == ".app" else chosen
