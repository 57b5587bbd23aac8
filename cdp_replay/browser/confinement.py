"""Browsers that a snap or a Flatpak walls off from our files.

Such a browser has a /tmp of its own and cannot read hidden folders. It would run without our preferences, keep a
temporary profile where we cannot remove it, save downloads out of reach, and upload empty files.
"""

from __future__ import annotations

import re
from pathlib import Path

from cdp_replay.errors import BrowserError
from cdp_replay.lazy_regex import lazy_regex

_LAUNCHER = lazy_regex(rb"^[^#\n]*(?:/snap/bin/|\bsnap run\b|\bflatpak run\b)", re.MULTILINE)
_LONGEST_LAUNCHER = 8192


def is_confined(program: str) -> bool:
    """Whether this is known to start one: a snap's command is a link to `snap`, and the others are short scripts."""
    path = Path(program).resolve()
    if path.name == "snap":
        return True
    try:
        with path.open("rb") as file:
            start = file.read(_LONGEST_LAUNCHER)
    except OSError:
        return False
    return start.startswith(b"#!") and bool(_LAUNCHER.search(start))


def refusal(program: str, why: str = "is a snap or a Flatpak") -> BrowserError:
    return BrowserError(
        f"The browser {program} {why}, so profiles, downloads and uploads would go astray. Install Chrome, Chromium or "
        "Edge from a .deb or .rpm package, or unpack Chrome for Testing and set CDP_REPLAY_BROWSER to its program."
    )
