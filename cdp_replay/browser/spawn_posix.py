"""A browser's process tree on Linux and macOS, tied to our own life."""

from __future__ import annotations

import contextlib
import fcntl
import functools
import os
import signal
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

assert sys.platform != "win32"


class ProcessTree:
    """The browser in a process group of its own, which a terminal's Ctrl-C does not reach.

    The browser reads commands from descriptor 3 and answers on 4. It quits when the first ends, which the kernel sees
    to however we die. `commands` and `answers` are our ends.
    """

    def __init__(self, command: Sequence[str], environment: Mapping[str, str], log: Path) -> None:
        self._exit_code: int | None = None
        with contextlib.ExitStack() as theirs, contextlib.ExitStack() as ours:
            their_commands, self.commands = os.pipe()
            self.answers, their_answers = os.pipe()
            for stack, ends in ((theirs, (their_commands, their_answers)), (ours, (self.commands, self.answers))):
                for end in ends:
                    stack.callback(os.close, end)
            # Moved out of the way, since descriptors 0 to 4 are about to be overwritten in the child.
            moved = [fcntl.fcntl(end, fcntl.F_DUPFD_CLOEXEC, 10) for end in (their_commands, their_answers)]
            for end in moved:
                theirs.callback(os.close, end)
            spawn = functools.partial(
                os.posix_spawn,
                command[0],
                list(command),
                environment,
                file_actions=[
                    (os.POSIX_SPAWN_OPEN, 0, os.devnull, os.O_RDONLY, 0),
                    (os.POSIX_SPAWN_OPEN, 1, str(log), os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600),
                    (os.POSIX_SPAWN_DUP2, 1, 2),
                    (os.POSIX_SPAWN_DUP2, moved[0], 3),
                    (os.POSIX_SPAWN_DUP2, moved[1], 4),
                ],
                setsigdef=[signal.SIGPIPE],
            )
            try:
                # Linux shares the processors out by session, so in ours the browser's many threads would crowd us out.
                self.pid = spawn(setsid=True)
            except NotImplementedError:  # This Python was built for an old C library.
                self.pid = spawn(setpgroup=0)
            self._our_ends = ours.pop_all()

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
        self._our_ends.close()

    def wait(self) -> None:
        self.exit_code(wait=True)
