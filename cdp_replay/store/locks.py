"""A lock that the operating system holds for us, so that it ends with its process however that ends."""

from __future__ import annotations

import contextlib
import sys
from pathlib import Path

from cdp_replay.store.database import unwritable


class FileLock:
    """Exclusive among processes, and among the holders within one. It never waits, and leaves no file behind."""

    def __init__(self, path: Path) -> None:
        import filelock

        self._path = path
        # The library's fallback is a marker file, which a killed process would leave in force.
        self._lock = filelock.FileLock(path, mode=0o600, blocking=False, thread_local=False, fallback_to_soft=False)

    def try_acquire(self) -> bool:
        try:
            self._lock.acquire()
        except TimeoutError:
            return False
        except OSError as error:
            raise unwritable(self._path.parent, error) from error
        return True

    def release(self) -> None:
        # Each effect key has a file, and only on Windows does the library remove it. Removing it while it is held is
        # safe, as the library does not count a lock on a removed file.
        if self._lock.is_locked and sys.platform != "win32":
            with contextlib.suppress(OSError):
                self._path.unlink()
        self._lock.release()
