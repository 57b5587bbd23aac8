"""A browser's process tree on Windows, tied to our own life."""

from __future__ import annotations

import ctypes
import msvcrt
import os
import subprocess
import sys
from collections.abc import Mapping, Sequence
from ctypes import wintypes
from pathlib import Path

assert sys.platform == "win32"

_EXTENDED_LIMIT_INFORMATION = 9
_KILL_ON_JOB_CLOSE = 0x2000
_SET_QUOTA_AND_TERMINATE = 0x0100 | 0x0001


class _BasicLimits(ctypes.Structure):
    _fields_ = (
        ("time_limits", ctypes.c_int64 * 2),
        ("flags", ctypes.c_uint32),
        ("working_set_sizes", ctypes.c_size_t * 2),
        ("process_limit", ctypes.c_uint32),
        ("affinity", ctypes.c_size_t),
        ("scheduling", ctypes.c_uint32 * 2),
    )


class _ExtendedLimits(ctypes.Structure):
    _fields_ = (("basic", _BasicLimits), ("io_counters", ctypes.c_uint64 * 6), ("memory", ctypes.c_size_t * 4))


class ProcessTree:
    """The browser in a job object, which Windows ends when its handle closes, however we die.

    A process group of its own keeps the console's Ctrl-C from reaching it. `commands` and `answers` are our ends of
    the pipes, whose other ends it inherits as handles.
    """

    def __init__(self, command: Sequence[str], environment: Mapping[str, str], log: Path) -> None:
        self._kernel = kernel = ctypes.WinDLL("kernel32", use_last_error=True)
        kernel.CreateJobObjectW.restype = kernel.OpenProcess.restype = wintypes.HANDLE
        their_commands, self.commands = os.pipe()
        self.answers, their_answers = os.pipe()
        try:
            handles = [msvcrt.get_osfhandle(their_commands), msvcrt.get_osfhandle(their_answers)]
            for handle in handles:
                os.set_handle_inheritable(handle, True)
            with log.open("ab") as output:
                self._process = subprocess.Popen(
                    [command[0], f"--remote-debugging-io-pipes={handles[0]},{handles[1]}", *command[1:]],
                    env=environment,
                    stdin=subprocess.DEVNULL,
                    stdout=output,
                    stderr=output,
                    startupinfo=subprocess.STARTUPINFO(lpAttributeList={"handle_list": handles}),
                    creationflags=subprocess.CREATE_NEW_PROCESS_GROUP,
                )
        except BaseException:
            self._close_pipes()
            raise
        finally:
            os.close(their_commands)
            os.close(their_answers)
        self.pid = self._process.pid
        self._job = wintypes.HANDLE(kernel.CreateJobObjectW(None, None))
        limits = _ExtendedLimits(_BasicLimits(flags=_KILL_ON_JOB_CLOSE))
        process = wintypes.HANDLE(kernel.OpenProcess(_SET_QUOTA_AND_TERMINATE, False, self.pid))
        tied = kernel.SetInformationJobObject(
            self._job, _EXTENDED_LIMIT_INFORMATION, ctypes.byref(limits), ctypes.sizeof(limits)
        ) and kernel.AssignProcessToJobObject(self._job, process)
        cause = ctypes.get_last_error()
        kernel.CloseHandle(process)
        if not tied:
            self.kill()
            raise ctypes.WinError(cause)

    def exit_code(self) -> int | None:
        return self._process.poll()

    def kill(self) -> None:
        self._kernel.CloseHandle(self._job)
        self._process.kill()
        self.wait()
        self._close_pipes()  # Only now: closing waits for a thread that is reading.

    def wait(self) -> None:
        self._process.wait()

    def _close_pipes(self) -> None:
        os.close(self.commands)
        os.close(self.answers)
