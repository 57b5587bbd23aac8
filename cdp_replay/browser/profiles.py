"""The folders of a launched browser: a scratch folder for each launch, and the profiles that last."""

from __future__ import annotations

import contextlib
import os
import re
import shutil
import sys
import tempfile
import time
from pathlib import Path
from typing import BinaryIO

from cdp_replay.browser.flags import PREFERENCES
from cdp_replay.errors import BrowserError, UsageError
from cdp_replay.files import home, try_lock, write_atomically

SCRATCH_PREFIX = "cdp-replay-browser-"
_LOCK = "cdp-replay.lock"
_UNCLAIMED_SECONDS = 3600
_NAME = re.compile(r"\w[\w.@ -]{0,99}")


def profile_folder(profile: str | os.PathLike[str]) -> Path:
    """A bare name is a profile in our home; anything with a path separator, or a Path, is that folder."""
    if not isinstance(profile, str) or "/" in profile or os.sep in profile:
        return Path(profile).expanduser().absolute()
    if not _NAME.fullmatch(profile):
        raise UsageError(f"{profile!r} cannot name a profile. Use letters, digits and dashes, or a folder's path.")
    return home() / "profiles" / profile


def claim_profile(folder: Path) -> BinaryIO:
    """Make the profile if it is new, and keep other launches out of it until the returned file is closed."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    lock = (folder / _LOCK).open("ab")
    if not try_lock(lock.fileno()):
        lock.close()
        raise BrowserError(
            f"The profile {folder} is in use by another run. Wait for that run, or connect to its browser instead."
        )
    preferences = folder / "Default" / "Preferences"
    if not preferences.exists():
        preferences.parent.mkdir(exist_ok=True)
        preferences.write_text(PREFERENCES, encoding="utf-8")
    return lock


class Scratch:
    """A private temporary folder. Its lock dies with this process, which tells a later launch to clear it."""

    def __init__(self) -> None:
        self.path = Path(tempfile.mkdtemp(prefix=SCRATCH_PREFIX))
        self._lock = (self.path / _LOCK).open("ab", buffering=0)
        while not try_lock(self._lock.fileno()):  # Another launch is looking at it, for a moment.
            time.sleep(0.001)
        self._lock.write(b"claimed")

    def remove(self) -> None:
        self._lock.close()
        # Helper processes that are still dying can add a file or, on Windows, hold one open.
        for pause in (0.01, 0.05, 0.2, 0.5, 1.0, 0.0):
            shutil.rmtree(self.path, ignore_errors=True)
            if not self.path.exists():
                return
            time.sleep(pause)


def clear_stale_scratch() -> None:
    """Remove the scratch folders of processes that were killed."""
    for folder in Path(tempfile.gettempdir()).glob(f"{SCRATCH_PREFIX}*"):
        with contextlib.suppress(OSError):  # Another user's, or another launch is clearing it too.
            if _is_stale(folder):
                shutil.rmtree(folder)


def _is_stale(folder: Path) -> bool:
    status = folder.lstat()
    if folder.is_symlink() or (sys.platform != "win32" and status.st_uid != os.geteuid()):
        return False
    lock_path = folder / _LOCK
    if not lock_path.exists() or lock_path.stat().st_size == 0:
        return time.time() - status.st_mtime > _UNCLAIMED_SECONDS  # If new, its owner is about to lock it.
    with lock_path.open("ab") as lock:
        return try_lock(lock.fileno())


def reserve(profile: str | os.PathLike[str], account: str) -> None:
    """A profile holds a session, so it belongs to the first account that uses it."""
    marker = profile_folder(profile) / "cdp-replay-account"
    if not marker.is_file():
        with contextlib.suppress(OSError):  # Writing the marker will say what is wrong.
            marker.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_atomically(marker, account, private=True)
    elif (owner := marker.read_text(encoding="utf-8", errors="replace")) != account:
        raise UsageError(f"The profile {profile} holds the session of {owner}. Give {account} a profile of its own.")
