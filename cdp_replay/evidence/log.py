"""The run log: numbered events, one JSON object a line, on disk from the moment that each happens."""

from __future__ import annotations

import contextlib
import errno
import json
import os
import time
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypedDict

from cdp_replay.errors import StoreError
from cdp_replay.evidence.redact import Redactor
from cdp_replay.filesystem import write_atomically

LOG_VERSION = 1
MOST_PAGE_EVENTS = 20_000
"""A page that logs or polls without end must not fill the disk. Our own events are always kept."""

_ENCODER = json.JSONEncoder(default=str)
_FROM_THE_PAGE = {
    **dict.fromkeys(("console", "pageerror", "request", "socket"), "events"),
    **dict.fromkeys(("navigation", "dialog", "download", "tab"), "navigations, dialogs, downloads and tabs"),
    "request.sent": "writes",
}
"""Each group is counted by itself, so that a noisy console does not push the writes out."""
_LONGEST_PAGE_TEXT = 2_000


class LogEvent(TypedDict):
    id: int
    time: float
    type: str
    step: int | None
    """The id of the `step.started` event of the step that was running."""
    data: dict[str, Any]


class RunLog:
    """Each event is one unbuffered append, so a killed process loses none. A disk error ends only the file."""

    def __init__(self, path: Path | None, redactor: Redactor) -> None:
        self.path = path
        self.events: list[LogEvent] = []
        self.problem = ""
        self.step: int | None = None
        self._redactor = redactor
        self._page_events = Counter[str]()
        self._file: int | None = None
        self._open()

    def add(self, type: str, data: Mapping[str, Any], *, step: int | None = None) -> int:
        """Log an event and return its id. It belongs to the running step, unless `step` names an earlier one."""
        if group := _FROM_THE_PAGE.get(type):
            self._page_events[group] += 1
            if self._page_events[group] > MOST_PAGE_EVENTS + 1:
                return len(self.events)
            if self._page_events[group] > MOST_PAGE_EVENTS:
                message = f"The page's {group} after the first {MOST_PAGE_EVENTS} are left out."
                type, data = "note", {"message": message}
        masked = self._redactor.scrub(data)
        if group:  # Only now, since a secret that was cut in two might not be recognised.
            masked = {key: part[:_LONGEST_PAGE_TEXT] if isinstance(part, str) else part for key, part in masked.items()}
        number = len(self.events) + 1
        event = LogEvent(id=number, time=round(time.time(), 4), type=type, step=step or self.step, data=masked)
        self.events.append(event)
        self._append(event)
        return number

    def redact_again(self) -> None:
        """The one exception to appending: a secret has become known that earlier lines may hold."""
        for event in self.events:
            event["data"] = self._redactor.scrub(event["data"])
        if self.path is not None and self._file is not None:
            self.close()
            try:
                write_atomically(self.path, b"".join(map(_line_of, self.events)), private=True)
            except StoreError as error:
                self.problem = str(error)
                with contextlib.suppress(OSError):
                    self.path.unlink()
            else:
                self._open()

    def close(self) -> None:
        if self._file is not None:
            with contextlib.suppress(OSError):
                os.close(self._file)
            self._file = None

    def _open(self) -> None:
        try:
            if self.path is not None:
                self._file = os.open(self.path, os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600)
        except OSError as error:
            self._give_up(error)

    def _append(self, event: LogEvent) -> None:
        if self._file is not None:
            try:
                # A disk that fills takes part of a line without an error. No other line may follow that part.
                line = _line_of(event)
                if os.write(self._file, line) < len(line):
                    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            except OSError as error:
                self._give_up(error)

    def _give_up(self, error: OSError) -> None:
        self.problem = f"The run log could not be written: {error.strerror or error}."
        self.close()


def _line_of(event: LogEvent) -> bytes:
    line = {"version": LOG_VERSION, **event} if event["id"] == 1 else event
    return _ENCODER.encode(line).encode() + b"\n"
