"""The folders of a launched browser: a scratch folder for each launch, and the profiles that last.

A browser without the keyring deletes the cookies that it cannot read. So a launch opens only a folder that holds no
profile yet, or one with our file `cdp-replay-profile`.
"""

from __future__ import annotations

import contextlib
import json
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any, BinaryIO

from cdp_replay.browser.flags import NO_PRECONNECTING, PREFERENCES, value_of
from cdp_replay.errors import BrowserError, UsageError
from cdp_replay.filesystem import home, try_lock, write_atomically
from cdp_replay.lazy_regex import lazy_regex

SCRATCH_PREFIX = "cdp-replay-browser-"
MARK = "cdp-replay-profile"
"""The file that says that a profile is ours."""
_BROWSER_FILES = ("Local State", "Preferences", "Cookies", "*/Preferences", "*/Cookies", "*/Network/Cookies")
_LOCK = "cdp-replay.lock"
_UNCLAIMED_SECONDS = 3600
_NAME = lazy_regex(r"\w[\w.@ -]{0,99}")


def profile_folder(profile: str | os.PathLike[str]) -> Path:
    """A bare name is a profile in our home; anything with a path separator, or a Path, is that folder."""
    if not isinstance(profile, str) or "/" in profile or os.sep in profile:
        return Path(profile).expanduser().absolute()
    if not _NAME.fullmatch(profile):
        raise UsageError(f"{profile!r} cannot name a profile. Use letters, digits and dashes, or a folder's path.")
    return home() / "profiles" / profile


def claim_profile(folder: Path, flags: Sequence[str] = ()) -> BinaryIO:
    """Make the profile if it is new, and keep other launches out of it until the returned file is closed.

    `flags` are the caller's own for the browser. A profile that is refused is not written to.
    """
    _refuse_unless_ours(folder)
    if sys.platform == "linux" and value_of("--password-store", flags) in (None, "basic"):
        _refuse_keyring_cookies(folder)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with contextlib.ExitStack() as undo:
        lock = undo.enter_context((folder / _LOCK).open("ab"))
        if not try_lock(lock.fileno()):
            raise BrowserError(f"The profile {folder} is in use by another run. Wait for it, or use another profile.")
        prepare_profile(folder, flags)
        undo.pop_all()
    return lock


def prepare_profile(folder: Path, flags: Sequence[str]) -> None:
    """For a folder that no other launch can be using."""
    folder.mkdir(mode=0o700, exist_ok=True)
    (folder / MARK).touch()
    (folder / "DevToolsActivePort").unlink(missing_ok=True)  # Another program may have that port by now.
    _set_preferences(folder / (value_of("--profile-directory", flags) or "Default") / "Preferences")


def _refuse_unless_ours(folder: Path) -> None:
    if (folder / MARK).exists() or not any(any(folder.glob(pattern)) for pattern in _BROWSER_FILES):
        return
    # 0.3.0 made no mark. It left its lock in any profile that it opened, and its preferences only in those it made.
    if (folder / _LOCK).exists():
        stored, ours = _read_preferences(folder / "Default" / "Preferences"), PREFERENCES | NO_PRECONNECTING
        if sum(_preference(stored, name) == value for name, value in ours.items()) > len(ours) / 2:
            return
    raise UsageError(
        f"The profile {folder} was not made by cdp-replay, and a launch would delete its cookies. It is untouched. "
        "Open it in your browser and connect to that, or name a new profile and sign in there."
    )


def _refuse_keyring_cookies(folder: Path) -> None:
    """A profile of ours gets these when a person opens it in their own browser. Only Linux labels them."""
    for path in (*folder.glob("*/Cookies"), *folder.glob("*/Network/Cookies")):
        import sqlite3

        query = "SELECT 1 FROM cookies WHERE CAST(substr(encrypted_value, 1, 3) AS TEXT) NOT IN ('', 'v10')"
        # Read as immutable, it is neither locked nor changed. One that cannot be read has no cookies to lose.
        with (
            contextlib.suppress(sqlite3.Error),
            contextlib.closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as cookies,
        ):
            if cookies.execute(query).fetchone():
                raise UsageError(
                    f"The profile {folder} has cookies that the system's keyring protects, and a launch would delete "
                    "them. Open it in your browser and connect to that, or name a new profile and sign in there."
                )


def _set_preferences(path: Path) -> None:
    stored = _read_preferences(path)
    wanted = NO_PRECONNECTING if stored else PREFERENCES | NO_PRECONNECTING
    if all(_preference(stored, name) == value for name, value in wanted.items()):
        return
    for name, value in wanted.items():
        group, _, key = name.rpartition(".")
        if group and not isinstance(stored.get(group), dict):
            stored[group] = {}
        (stored[group] if group else stored)[key] = value
    if path.exists():
        write_atomically(path, json.dumps(stored))
    else:  # Nothing can be lost, so a launch need not wait for the disk.
        path.parent.mkdir(exist_ok=True)
        path.write_text(json.dumps(stored), encoding="utf-8")


def _read_preferences(path: Path) -> dict[str, Any]:
    """The browser too starts afresh from a file that is damaged."""
    try:
        stored = json.loads(path.read_bytes())
    except (FileNotFoundError, ValueError):
        return {}
    return stored if isinstance(stored, dict) else {}


def _preference(stored: Any, name: str) -> object:
    for key in name.split("."):
        stored = stored.get(key) if isinstance(stored, dict) else None
    return stored


class Scratch:
    """A private temporary folder. Its lock dies with this process, which tells a later launch to clear it."""

    def __init__(self) -> None:
        self.path = Path(tempfile.mkdtemp(prefix=SCRATCH_PREFIX))
        self._lock = (self.path / _LOCK).open("ab", buffering=0)

    def claim(self) -> None:
        """Until this is done, the folder counts as in use for an hour."""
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
            _refuse_unless_ours(marker.parent)
            marker.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_atomically(marker, account, private=True)
    elif (owner := marker.read_text(encoding="utf-8", errors="replace")) != account:
        raise UsageError(f"The profile {profile} holds the session of {owner}. Give {account} a profile of its own.")
