"""A browser's process tree on Linux and macOS, tied to our own life."""

from __future__ import annotations

import contextlib
import fcntl
import os
import signal
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

assert sys.platform != "win32"


class ProcessTree:
    """The browser in a process group of its own, which a terminal's Ctrl-C does not reach.

    With --remote-debugging-pipe the browser reads descriptor 3, and quits when that ends. We never write to it: it is
    a lifeline that the kernel closes however we die.
    """

    def __init__(self, command: Sequence[str], environment: Mapping[str, str], log: Path) -> None:
        self._exit_code: int | None = None
        their_end, self._lifeline = os.pipe()
        try:
            # Moved out of the way, since descriptors 0 to 4 are about to be overwritten in the child.
            moved = fcntl.fcntl(their_end, fcntl.F_DUPFD_CLOEXEC, 10)
            os.close(their_end)
            their_end = moved
            self.pid = os.posix_spawn(
                command[0],
                [command[0], "--remote-debugging-pipe", *command[1:]],
                environment,
                file_actions=[
                    (os.POSIX_SPAWN_OPEN, 0, os.devnull, os.O_RDONLY, 0),
                    (os.POSIX_SPAWN_OPEN, 1, str(log), os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600),
                    (os.POSIX_SPAWN_DUP2, 1, 2),
                    (os.POSIX_SPAWN_DUP2, their_end, 3),
                    (os.POSIX_SPAWN_OPEN, 4, os.devnull, os.O_WRONLY, 0),
                ],
                setpgroup=0,
                setsigdef=[signal.SIGPIPE],
            )
        except BaseException:
            os.close(self._lifeline)
            raise
        finally:
            os.close(their_end)

    def exit_code(self, *, wait: bool = False) -> int | None:
        if self._exit_code is None:
            try:
                ended, status = os.waitpid(self.pid, 0 if wait else os.WNOHANG)
            except ChildProcessError:  # The embedding program reaps its children itself.
                ended, status = self.pid, 0
            if ended:
                self._exit_code = os.waitstatus_to_exitcode(status)
        return self._exit_code

    def kill(self) -> None:
        with contextlib.suppress(ProcessLookupError, PermissionError):  # macOS says the second of a group of zombies.
            os.killpg(self.pid, signal.SIGKILL)
        os.close(self._lifeline)
        self.exit_code(wait=True)
