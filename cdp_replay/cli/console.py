"""The three standard streams, any of which may be closed, broken or in a narrow encoding."""

from __future__ import annotations

import contextlib
import io
import os
import sys
from typing import TextIO

RESULT_UNREAD = 141
"""The exit code when stdout fails. It is what a shell gives a program whose pipe broke."""


def prepare_streams() -> None:
    """Call this before any file is opened, or that file would take the place of a closed stream."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: PTH123, SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # A page's text may not fit the console's encoding.


def discard(stream: TextIO) -> None:
    """Send what is left for a stream that has failed nowhere, as Python flushes it once more when it exits."""
    with contextlib.suppress(OSError), open(os.devnull, "wb") as nowhere:  # noqa: PTH123
        os.dup2(nowhere.fileno(), stream.fileno())


def can_ask() -> bool:
    """Whether someone is there to answer a question."""
    if not sys.stdin.isatty():
        return False
    if sys.platform == "win32":  # There NUL, which a scheduled task reads, passes for a terminal.
        import ctypes
        import msvcrt

        handle = ctypes.c_void_p(msvcrt.get_osfhandle(sys.stdin.fileno()))
        return bool(ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(ctypes.c_ulong())))
    return True
