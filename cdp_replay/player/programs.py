"""The programs that the caller names: one that prints a secret, and one that hears of a failure.

They come from the command line or from Python, never from a recipe, and no shell reads them.
"""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Mapping, Sequence
from typing import Any

from cdp_replay import limits
from cdp_replay.errors import UsageError
from cdp_replay.remedies import Remedy

Program = str | Sequence[str | os.PathLike[str]]
"""A command line, or its words."""

_STDERR = 2


def words_of(program: Program, named_by: Remedy) -> tuple[str, ...]:
    """Refuses a program that is not there, so that this is not found out on the night when it is needed."""
    import shlex
    import shutil

    try:
        if isinstance(program, str):
            words = shlex.split(program.replace("\\", "\\\\") if sys.platform == "win32" else program)
        else:
            words = [os.fspath(word) for word in program]
    except (ValueError, TypeError) as error:
        raise UsageError(f"The command of {named_by} cannot be read: {error}.") from None
    found = shutil.which(os.path.expanduser(words[0])) if words else None  # noqa: PTH111
    if found is None:
        what = f"names {words[0]!r}, which is no program here" if words else "is empty"
        raise UsageError(f"The command of {named_by} {what}. Give the program's whole path. No shell is used.")
    return found, *words[1:]


def first_line_from(words: Sequence[str]) -> str:
    """As `pass` has it: the secret, and then notes. A ValueError says what went wrong, as the end of a sentence."""
    import subprocess

    try:
        lines = _run(words, stdout=subprocess.PIPE).decode("utf-8-sig").splitlines()
    except UnicodeError:
        raise ValueError("printed something that is not UTF-8") from None
    if not (lines and lines[0]):
        raise ValueError("printed nothing")
    return lines[0]


def tell_of_failure(words: Sequence[str], report: Mapping[str, Any]) -> list[str]:
    """Gives warnings: how the run ended does not depend on who could be told."""
    try:
        _run(words, input=json.dumps(report, default=str).encode() + b"\n", stdout=_STDERR)
    except ValueError as fault:
        return [f"The command of {Remedy.ON_FAILURE} {fault}."]
    return []


def _run(words: Sequence[str], **streams: Any) -> bytes:
    import subprocess

    from cdp_replay.browser.process import without_secrets

    seconds = limits.PROGRAM_SECONDS
    try:
        done = subprocess.run(words, env=without_secrets(os.environ), timeout=seconds, check=False, **streams)
    except subprocess.TimeoutExpired:
        raise ValueError(f"did not end within {seconds} s") from None
    except OSError as error:
        raise ValueError(f"could not be started: {error.strerror}") from None
    if done.returncode:
        raise ValueError(f"ended with exit code {done.returncode}")
    return done.stdout or b""
