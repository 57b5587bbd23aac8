"""A lock that the operating system holds for us, so that it ends with its process however that ends."""

from __future__ import annotations

import contextlib
import os
import sys
from pathlib import Path

from cdp_replay.files import despite_sharing, try_lock
from cdp_replay.store.database import unwritable


class FileLock:
    """Exclusive among processes, and among the holders within one. It never waits, and leaves no file behind."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._descriptor: int | None = None

    def try_acquire(self) -> bool:
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            descriptor = despite_sharing(lambda: os.open(self._path, os.O_RDWR | os.O_CREAT, 0o600))
            try:
                if try_lock(descriptor) and self._is_current(descriptor):
                    self._descriptor = descriptor
            finally:
                if self._descriptor != descriptor:
                    os.close(descriptor)
        except OSError as error:
            raise unwritable(self._path.parent, error) from error
        return self._descriptor == descriptor

    def release(self) -> None:
        descriptor, self._descriptor = self._descriptor, None
        if descriptor is None:
            return
        # POSIX must remove the file while it is still locked. Windows can remove it only when nobody has it open.
        if sys.platform == "win32":
            os.close(descriptor)
        with contextlib.suppress(OSError):
            self._path.unlink()
        if sys.platform != "win32":
            os.close(descriptor)

    def _is_current(self, descriptor: int) -> bool:
        """False if the holder before us removed the file between our opening it and locking it."""
        try:
            return os.path.samestat(os.fstat(descriptor), self._path.stat())
        except FileNotFoundError:
            return False
