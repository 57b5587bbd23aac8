"""Where evidence is kept, and for how long."""

from __future__ import annotations

import contextlib
import shutil
import time
from pathlib import Path
from typing import Literal

from cdp_replay.filesystem import home

EvidenceKind = Literal["bundles", "traces", "logs", "recordings"]

KEEP_DAYS = 30
KEEP_NEWEST: dict[EvidenceKind, int] = {"bundles": 100, "traces": 100, "logs": 1000, "recordings": 200}
SAFE_HOURS = 24
"""Nothing younger is pruned, so that every failure of a large batch can still be looked into."""

_PRUNE_EVERY_SECONDS = 3600


def private_folder(folder: Path) -> Path:
    """Make a folder that only its owner can enter and that git leaves out. Raises OSError."""
    ignore = folder / ".gitignore"
    if not ignore.exists():
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            ignore.write_text("*\n", encoding="utf-8")
        except OSError:
            ignore.unlink(missing_ok=True)  # An empty one, left by a full disk, would never be written again.
            raise
    return folder


def folder_of(kind: EvidenceKind) -> Path:
    return home() / "evidence" / kind


def made_folder_of(kind: EvidenceKind) -> Path:
    private_folder(home() / "evidence")
    return private_folder(folder_of(kind))


def prune(now: float | None = None) -> None:
    """Remove what is older than `KEEP_DAYS`, or not among the `KEEP_NEWEST` of its kind."""
    now = time.time() if now is None else now
    for kind, most in KEEP_NEWEST.items():
        for rank, (modified, path) in enumerate(newest_first(kind)):
            hours = (now - modified) / 3600
            # A recording is of use for as long as its recipe runs, however old it is.
            if (hours > KEEP_DAYS * 24 and kind != "recordings") or (rank >= most and hours > SAFE_HOURS):
                _remove(path)


def prune_if_due() -> None:
    """Prune at most once an hour, so that a run does not pay for listing the folders."""
    marker = home() / "evidence" / ".pruned"
    with contextlib.suppress(OSError):
        if not marker.exists() or time.time() - marker.stat().st_mtime > _PRUNE_EVERY_SECONDS:
            marker.touch()
            prune()


def newest_first(kind: EvidenceKind) -> list[tuple[float, Path]]:
    found = []
    for path in folder_of(kind).glob("[!.]*"):
        with contextlib.suppress(OSError):  # Another process may be pruning too.
            found.append((path.lstat().st_mtime, path))
    return sorted(found, reverse=True)


def _remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path, ignore_errors=True)
    else:
        with contextlib.suppress(OSError):
            path.unlink()
