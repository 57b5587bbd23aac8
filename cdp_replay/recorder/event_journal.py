"""The events of a recording, and the sidecar file that keeps them as they come."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from cdp_replay import limits
from cdp_replay.compiler import codec
from cdp_replay.compiler import recorded_events as ev
from cdp_replay.errors import StoreError
from cdp_replay.filesystem import write_atomically
from cdp_replay.recipe.files import read_text
from cdp_replay.recorder.event_redaction import EventRedaction
from cdp_replay.recorder.shown_secrets import ShownSecrets
from cdp_replay.sensitive.entered import may_become_secret

_BEARS_ON_SECRETS = (ev.Text, ev.Mark, ev.Asked, ev.Visit, ev.Choose, ev.Files, ev.Carried)


def load_events(path: str | os.PathLike[str]) -> list[ev.Event]:
    return codec.parse_events(read_text(path, limits.EVENTS_BYTES), os.fspath(path))


def save_events(path: Path, events: Iterable[ev.Event]) -> None:
    """For events whose secrets have been taken out already."""
    lines = (codec.line_of(codec.event_to_json(event)) for event in events)
    write_atomically(path, codec.HEAD + ",\n".join(lines) + codec.TAIL, private=True)


class EventJournal:
    """Holds each event once, under its id, however often and through however many sessions it is delivered.

    Secrets stay in memory. The file is appended to, and written anew when a secret is learnt that older lines may echo.
    """

    def __init__(self, path: Path | None, on_change: Callable[[], object]) -> None:
        self.path = path
        self.raw: dict[str, ev.Event] = {}
        self._on_change = on_change
        self._shown_secrets = ShownSecrets()
        self._unsaved: dict[str, None] = {}
        self._redaction: EventRedaction | None = None
        self._saved_with: EventRedaction | None = None
        self._lines = 0
        self._last_gesture = ""

    def add(self, event: ev.Event) -> None:
        earlier = self.raw.get(event.id)
        if earlier == event:
            return
        if earlier is None and isinstance(event, ev.Gesture):
            self._last_gesture = event.id
        self.raw[event.id] = event
        self._unsaved[event.id] = None
        if isinstance(event, _BEARS_ON_SECRETS):
            self._redaction = None
        with self.noting_secrets() as shown_secrets:
            shown_secrets.in_event(event)
        self._on_change()

    @contextlib.contextmanager
    def noting_secrets(self) -> Iterator[ShownSecrets]:
        """To note what the site shows or answers."""
        revision = self._shown_secrets.revision
        yield self._shown_secrets
        if self._shown_secrets.revision != revision:
            self._redaction = None
            self._on_change()

    @property
    def redaction(self) -> EventRedaction:
        if self._redaction is None:
            self._redaction = EventRedaction(self.raw.values(), self._shown_secrets)
        return self._redaction

    def events(self) -> list[ev.Event]:
        """As the file has them, so that a recipe never knows more than `compile` could."""
        standing = (event for event in self.raw.values() if not isinstance(event, ev.Void))
        return [codec.event_from_json(self.redaction.conceal(event)) for event in standing]

    def save(self, *, final: bool = False) -> None:
        if self.path is None or not (self._unsaved or final or (self._lines and self.redaction != self._saved_with)):
            return
        held = "" if final else self._unfinished_secret()
        wasteful = self._lines > 2 * len(self.raw) + 100
        if final or wasteful or not self._lines or self.redaction != self._saved_with:
            ids = [key for key, event in self.raw.items() if key != held and not isinstance(event, ev.Void)]
            write_atomically(self.path, codec.HEAD + self._text_of(ids) + codec.TAIL, private=True)
            self._lines, self._saved_with = len(ids), self.redaction
        elif ids := [key for key in self._unsaved if key != held]:
            self._append(self.path, ",\n" + self._text_of(ids))
            self._lines += len(ids)
        self._unsaved = {held: None} if held else {}

    def _unfinished_secret(self) -> str:
        """Text that may yet turn out to be a secret waits until the person has moved on."""
        event = self.raw.get(self._last_gesture)
        return event.id if isinstance(event, ev.Text) and may_become_secret(event.typed) else ""

    def _text_of(self, ids: list[str]) -> str:
        return ",\n".join(codec.line_of(self.redaction.conceal(self.raw[key])) for key in ids)

    def _append(self, path: Path, text: str) -> None:
        try:
            with path.open("r+b") as file:
                file.seek(-len(codec.TAIL), os.SEEK_END)
                file.write((text + codec.TAIL).encode())
        except OSError as error:
            self._lines = 0  # The next save starts the file again.
            raise StoreError(f"Cannot write {path}: {error.strerror}.") from None
