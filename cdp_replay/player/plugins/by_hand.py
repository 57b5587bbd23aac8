"""Leaves a run's tabs to a person, and records what they do there."""

from __future__ import annotations

import contextlib
from collections.abc import AsyncIterator, Callable, Iterator
from typing import Final

from cdp_replay.browser import events
from cdp_replay.compiler.compile import Compiled, compile_events
from cdp_replay.compiler.recorded_events import Sent
from cdp_replay.effects.calls import call_key
from cdp_replay.page import capture, scripts
from cdp_replay.player.session import Session
from cdp_replay.recorder.recorder import Recorder


@contextlib.contextmanager
def left_to_a_person(session: Session) -> Iterator[None]:
    """Dialogs and file choosers are theirs to answer."""
    session.tabs.intercept_choosers(enabled=False)
    try:
        with session.dialogs.left_to_a_person():
            yield
    finally:
        session.tabs.intercept_choosers(enabled=True)


class RecordedByHand:
    def __init__(self, session: Session, recorder: Recorder) -> None:
        self.recorder: Final = recorder
        self.url: Final = session.tab.living_page.url
        """Where it began."""
        self.typed: Final[dict[int, str]] = {}
        """By element, what was typed. It may be secret."""
        self._traffic = session.traffic
        self._polls: set[tuple[str, str, str]] = set()

    def compiled(self) -> Compiled:
        """A few seconds of recording are too short to tell a poll from a gesture's request, and the run knows."""
        told = (
            event
            for event in self.recorder.events
            if not (isinstance(event, Sent) and (event.method, event.url, event.operation) in self._polls)
        )
        return compile_events(told, loops=False)

    def hear(self, event: events.TabEvent) -> None:
        if isinstance(event, events.RequestStarted) and self._traffic.is_background(sent := event.exchange):
            self._polls.add(call_key(sent.method, sent.url, sent.body))
        elif (plain := capture.event_in(event)) and plain.get("kind") == "text":
            self.typed[int(str(plain.get("element", 0)))] = str(plain.get("after") or plain.get("typed", ""))


@contextlib.asynccontextmanager
async def recording(
    session: Session, *, on_change: Callable[[], object] | None = None, toolbar: bool = False
) -> AsyncIterator[RecordedByHand]:
    tabs = session.tabs
    await tabs.add_scripts(scripts.CAPTURE)
    # The scripts may have heard the run's own input, which is no part of this.
    await capture.start_anew(tabs.open_pages)
    recorded = RecordedByHand(
        session, Recorder(session.browser, tabs=tabs, evidence=False, on_change=on_change, toolbar=toolbar)
    )
    unsubscribe = tabs.subscribe(recorded.hear)
    try:
        async with recorded.recorder:
            yield recorded
    finally:
        unsubscribe()
