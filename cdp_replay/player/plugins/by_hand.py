"""Leaves a run's tabs to a person, and records what they do there."""

from __future__ import annotations

import contextlib
from collections.abc import AsyncIterator, Callable, Iterator
from typing import Final

import trio

from cdp_replay.browser import events
from cdp_replay.cdp.domains import page as page_domain
from cdp_replay.compiler.compile import Compiled, compile_events
from cdp_replay.compiler.recorded_events import Sent
from cdp_replay.effects.calls import operations_of
from cdp_replay.errors import BrowserError
from cdp_replay.page import capture, scripts
from cdp_replay.player.session import Session
from cdp_replay.recorder.recorder import Recorder

_ANSWER_SECONDS = 3.0


@contextlib.contextmanager
def left_to_a_person(session: Session) -> Iterator[None]:
    """Dialogs and file choosers are theirs to answer."""

    def intercept_choosers(enabled: bool) -> None:
        for each in (each for page in session.tabs.open_pages for each in page.sessions):
            each.send(page_domain.set_intercept_file_chooser_dialog(enabled=enabled))

    intercept_choosers(False)
    try:
        with session.dialogs.left_to_a_person():
            yield
    finally:
        intercept_choosers(True)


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
            self._polls.add(
                (sent.method, sent.url.partition("?")[0], operations_of(sent.method, sent.url, sent.body)[-1])
            )
        elif (plain := capture.event_in(event)) and plain.get("kind") == "text":
            self.typed[int(str(plain.get("element", 0)))] = str(plain.get("after") or plain.get("typed", ""))


@contextlib.asynccontextmanager
async def recording(
    session: Session, *, on_change: Callable[[], object] | None = None, toolbar: bool = False
) -> AsyncIterator[RecordedByHand]:
    tabs = session.tabs
    await tabs.add_scripts(scripts.CAPTURE)
    # The scripts may have heard the run's own input, which is no part of this.
    for frame in [frame for page in tabs.open_pages for frame in page.frames.values() if frame.world]:
        with contextlib.suppress(BrowserError), trio.move_on_after(_ANSWER_SECONDS):
            await capture.start_anew(frame)
    recorded = RecordedByHand(
        session, Recorder(session.browser, tabs=tabs, evidence=False, on_change=on_change, toolbar=toolbar)
    )
    unsubscribe = tabs.subscribe(recorded.hear)
    try:
        async with recorded.recorder:
            yield recorded
    finally:
        unsubscribe()
