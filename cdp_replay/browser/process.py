"""A browser process that we own, with its folders.

Nothing here needs Trio, so the command can start a browser before it has imported the rest.
"""

from __future__ import annotations

import contextlib
import os
import re
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Self

from cdp_replay.browser.discovery import find_browser
from cdp_replay.browser.flags import command_line, value_of
from cdp_replay.browser.profiles import (
    MARK,
    Scratch,
    claim_profile,
    clear_stale_scratch,
    prepare_profile,
    profile_folder,
)
from cdp_replay.errors import BrowserError, CdpReplayError, UsageError
from cdp_replay.lazy_regex import lazy_regex

if sys.platform == "win32":
    from cdp_replay.browser.spawn_windows import ProcessTree
else:
    from cdp_replay.browser.spawn_posix import ProcessTree

START_SECONDS = 60.0
POLL_SECONDS = 0.004

_LISTENING = lazy_regex(r"DevTools listening on (ws://\S+)\r?\n")
_SECRET_VARIABLE = r"CDP_REPLAY_(SECRET_|\w+_PASSWORD$)"
_NO_PORT = "Cannot start http server for devtools"
_LOG_BYTES = 64 * 1024
# The browser makes a Unix socket under TMPDIR, and the path of one has room for about 100 bytes.
_LONGEST_TMPDIR = 55
_ADVICE = (
    (r"Missing X server|\$DISPLAY|platform failed to initialize", "There is no display: run headless or under Xvfb."),
    (r"ProcessSingleton|SingletonLock|existing browser session", "Close the browser that has this profile open."),
    (r"No usable sandbox|SUID sandbox|namespace", "Its sandbox cannot start: allow unprivileged user namespaces."),
    (r"error while loading shared libraries", "Install the library that it names."),
    (r"non-default data directory", "Chrome refuses to be driven in its everyday profile: use a named profile."),
    (r"remote debugging is disallowed", "A policy forbids remote debugging: ask whoever manages this machine."),
    (_NO_PORT, "Another program has the debugging port: choose another, or 0 for any that is free."),
    (r"No space left", "Free some disk space."),
)

_started_early: list[BrowserProcess] = []


class BrowserProcess:
    """Leaving its `with` block kills the browser's whole process tree and removes the temporary folder."""

    def __init__(
        self,
        *,
        headless: bool = True,
        profile: str | os.PathLike[str] | None = None,
        executable: str | os.PathLike[str] | None = None,
        args: Sequence[str] = (),
        debugging_port: int | None = None,
    ) -> None:
        self.executable = find_browser(executable)
        if folder := value_of("--user-data-dir", args):  # It is a profile like any other, and gets the same care.
            profile, args = Path(folder), [flag for flag in args if not flag.startswith("--user-data-dir=")]
        if (port := _chosen_port(debugging_port)) is not None:
            args = [f"--remote-debugging-port={port}", *args]
        self.listens = value_of("--remote-debugging-port", args) is not None
        self.lasts = profile is not None
        self.has_blank_tab = False
        lasting = None if profile is None else profile_folder(profile)
        try:
            with contextlib.ExitStack() as undo:
                scratch = Scratch()
                undo.callback(scratch.remove)
                self.profile = lasting or scratch.path / "profile"
                if lasting:
                    undo.enter_context(claim_profile(lasting, args))
                else:
                    prepare_profile(self.profile, args)
                self._log = scratch.path / "browser.log"
                self._log.touch()
                self._before = {folder: _entries(folder) for folder in (scratch.path, self.profile)}
                command = [self.executable, *command_line(str(self.profile), headless=headless, extra=args)]
                self._tree = ProcessTree(command, _environment(scratch.path), self._log)
                undo.callback(self._tree.wait)
                undo.callback(scratch.remove)  # While the system takes the killed browser apart, which lasts as long.
                undo.callback(self._tree.kill)
                self._deadline = time.monotonic() + START_SECONDS
                scratch.claim()  # Locking takes an import, for which the browser need not wait.
                clear_stale_scratch()
                self._undo = undo.pop_all()
        except OSError as error:
            raise BrowserError(f"Cannot start {self.executable}: {error}. `cdp-replay doctor` says more.") from error

    @classmethod
    def start(
        cls,
        *,
        headless: bool = True,
        profile: str | os.PathLike[str] | None = None,
        executable: str | os.PathLike[str] | None = None,
        args: Sequence[str] = (),
        debugging_port: int | None = None,
    ) -> BrowserProcess:
        """A new browser, or the one from `started_early` if that is what is asked for."""
        if _started_early and headless and profile is None and not executable and not args and debugging_port is None:
            early = _started_early.pop()
            early._deadline = time.monotonic() + START_SECONDS
            return early
        return cls(headless=headless, profile=profile, executable=executable, args=args, debugging_port=debugging_port)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    @property
    def pid(self) -> int:
        return self._tree.pid

    @property
    def pipes(self) -> tuple[int, int]:
        """The descriptors for our commands and for the browser's answers."""
        return self._tree.commands, self._tree.answers

    def open_blank_tab(self) -> None:
        """Before we can listen. The command waits in the pipe, and its answer has a number that no other has."""
        os.write(self._tree.commands, b'{"id":0,"method":"Target.createTarget","params":{"url":"about:blank"}}\0')
        self.has_blank_tab = True

    def check_starting(self) -> None:
        """Raise if a browser that has not answered yet has ended, or has had its time."""
        if (exit_code := self._tree.exit_code()) is not None:
            raise self._failure(f"ended with exit code {exit_code} as it started")
        if time.monotonic() > self._deadline:
            raise self._failure(f"did not answer within {START_SECONDS:g} s")

    def address(self) -> str | None:
        """The WebSocket address of a browser that `listens`, or None while it is still starting."""
        if not self.listens:
            raise UsageError("This browser was launched without a debugging port.")
        self.check_starting()
        output = self._output()
        if _NO_PORT in output:
            raise self._failure("could not listen")
        listening = _LISTENING.search(output)
        return listening[1] if listening else None

    def wait_for_address(self) -> str:
        while (address := self.address()) is None:
            time.sleep(POLL_SECONDS)
        return address

    def files_in_doubt(self) -> list[Path]:
        """A file in each of our folders that the started browser has added nothing to, and so may be unable to see."""
        samples = (self._log, self.profile / MARK)
        return [path for path in samples if _entries(path.parent) <= self._before[path.parent]]

    def wait_for_exit(self, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while self._tree.exit_code() is None and time.monotonic() < deadline:
            time.sleep(POLL_SECONDS)

    def stop(self) -> None:
        self._undo.close()

    def _output(self) -> str:
        with self._log.open("rb") as log:
            return log.read(_LOG_BYTES).decode("utf-8", "replace")

    def _failure(self, what: str) -> BrowserError:
        output = self._output()
        advice = next(
            (advice for pattern, advice in _ADVICE if re.search(pattern, output)),
            "Check that it is Chrome, Chromium or Edge; CDP_REPLAY_BROWSER chooses another.",
        )
        last_lines = [f"  {line[:300]}" for line in output.splitlines() if line.strip()][-6:]
        said = ["It said:", *last_lines] if last_lines else []
        return BrowserError("\n".join([f"The browser {self.executable} {what}. {advice}", *said]))


@contextlib.contextmanager
def started_early() -> Iterator[None]:
    """Start a default headless browser and its first tab now, for the first launch in this block that wants one."""
    with contextlib.suppress(CdpReplayError, OSError):  # That launch will meet the same fault, and report it.
        _started_early.append(process := BrowserProcess())
        if not process.listens:  # Or another client's tab could be taken for this one.
            process.open_blank_tab()
    try:
        yield
    finally:
        while _started_early:
            _started_early.pop().stop()


def _chosen_port(given: int | None) -> int | None:
    chosen = os.environ.get("CDP_REPLAY_DEBUGGING_PORT", "") if given is None else str(given)
    if not chosen:
        return None
    if not re.fullmatch(r"[0-9]{1,5}", chosen) or int(chosen) > 65535:
        named = "CDP_REPLAY_DEBUGGING_PORT" if given is None else "The debugging port"
        raise UsageError(f"{named} is {chosen!r}. Give a number up to 65535, or 0 for any port that is free.")
    return int(chosen)


def _entries(folder: Path) -> set[str]:
    return {path.name for path in folder.iterdir()}


def without_secrets(environment: Mapping[str, str]) -> dict[str, str]:
    """For a program that we start."""
    return {name: value for name, value in environment.items() if not re.match(_SECRET_VARIABLE, name)}


def _environment(scratch: Path) -> dict[str, str]:
    environment = without_secrets(os.environ)
    if sys.platform == "linux":
        # Inside the scratch folder, what a killed browser leaves in TMPDIR is removed with the rest.
        environment["TMPDIR"] = str(scratch) if len(os.fsencode(scratch)) <= _LONGEST_TMPDIR else "/tmp"
    return environment
