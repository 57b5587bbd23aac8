"""Where evidence is kept."""

from __future__ import annotations

import contextlib
import time
from pathlib import Path
from typing import Literal

from cdp_replay.filesystem import home

EvidenceKind = Literal["bundles", "traces", "logs", "recordings"]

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


def prune_is_due() -> bool:
    """True at most once an hour, so that a run does not pay for listing the folders."""
    marker = home() / "evidence" / ".pruned"
    with contextlib.suppress(OSError):
        if not marker.exists() or time.time() - marker.stat().st_mtime > _PRUNE_EVERY_SECONDS:
            marker.touch()
            return True
    return False


def newest_first(kind: EvidenceKind | Path) -> list[tuple[float, Path]]:
    """What is kept of a kind, or in another folder."""
    found = []
    for path in (kind if isinstance(kind, Path) else folder_of(kind)).glob("[!.]*"):
        with contextlib.suppress(OSError):  # Another process may be pruning too.
            found.append((path.lstat().st_mtime, path))
    return sorted(found, reverse=True)
