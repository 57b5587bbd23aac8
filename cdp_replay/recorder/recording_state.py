"""What every part of the recorder shares: the journal, ids, and the browser's time."""

from __future__ import annotations

import itertools
from collections.abc import Callable
from typing import Any

import trio

from cdp_replay.browser.exchange import Exchange
from cdp_replay.browser.frame import Frame
from cdp_replay.browser.group import TabGroup
from cdp_replay.compiler import recorded_events as ev
from cdp_replay.effects.bodies import parse_json
from cdp_replay.recorder.event_journal import EventJournal
from cdp_replay.recorder.quota import EventQuota


class RecordingState:
    def __init__(self, journal: EventJournal, quota: EventQuota, tabs: TabGroup) -> None:
        self.journal, self.quota, self.number_of = journal, quota, tabs.number_of
        self.clock = 0.0
        """The latest time that the browser has named. Events without a time of their own take their place by it."""
        self.active_at = trio.current_time()
        """When a gesture, an answer or a page last came, by our own clock."""
        self.paused = False
        self.on_new: Callable[[ev.Event], None] = lambda _event: None
        """Hears each event once, when it has been added."""
        self._numbers = itertools.count(1)

    def saw(self, at: float) -> None:
        self.clock = max(self.clock, at)

    def saw_answer(self, exchange: Exchange) -> None:
        """A server's answer can hold a secret that it has just made."""
        self.active_at = trio.current_time()
        if exchange.response_body and exchange.status and exchange.status < 300:
            with self.journal.noting_secrets() as shown_secrets:
                shown_secrets.in_answer(parse_json(exchange.response_body), f"{exchange.url} {exchange.body}")

    def stamp(self, frame: Frame, at: float | None = None) -> dict[str, Any]:
        """The fields that every event has, for one that happens in this frame now."""
        frame_id = frame.id if frame.parent else ""
        at = self.clock if at is None else at
        return {"id": f"e{next(self._numbers)}", "at": at, "tab": self.number_of(frame.page), "frame_id": frame_id}

    def add(self, event: ev.Event) -> None:
        """While paused, only what finishes an earlier event is kept."""
        is_wanted = not self.paused or isinstance(event, ev.TabOpened)
        if event.id in self.journal.raw:
            self.journal.add(event)
        elif is_wanted and self.quota.admits(event):
            self.journal.add(event)
            self.on_new(event)

    def typed_values(self) -> list[str]:
        """The latest texts that the person entered, secret ones too."""
        recent = itertools.islice(reversed(self.journal.raw.values()), 400)
        texts = (event.after or event.typed for event in recent if isinstance(event, ev.Text))
        return [text for text in dict.fromkeys(texts) if len(text.strip()) > 2]
