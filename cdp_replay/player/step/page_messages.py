"""Keeps what a page says while a step waits, since a toast is gone long before the step's time is up."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator

import trio

from cdp_replay.errors import BrowserError
from cdp_replay.page import notices
from cdp_replay.player.step.context import StepContext

_GLANCE_SECONDS = 0.5
"""Most steps are over before the first glance, and so pay nothing."""
_MOST_KEPT = 20


@contextlib.contextmanager
def noting_messages(context: StepContext) -> Iterator[list[notices.Notice]]:
    """Gives a list that grows, with the latest last."""
    seen: list[notices.Notice] = []
    watching = trio.CancelScope()

    async def watch() -> None:
        with watching:
            while len(seen) < _MOST_KEPT:
                await trio.sleep(_GLANCE_SECONDS)
                for frame in dict.fromkeys([context.frame, context.tab.main]):
                    if not (frame.navigation or frame.requested):
                        with contextlib.suppress(BrowserError):
                            seen.extend([each for each in await notices.messages(frame) if each not in seen])

    if not context.step.runs_steps:
        context.tab.group.start_soon(watch)
    try:
        yield seen
    finally:
        watching.cancel()
