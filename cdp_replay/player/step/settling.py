"""A wait for something that a step can do without, which ends once the page has come to rest."""

from __future__ import annotations

import contextlib
from collections.abc import Callable

import trio

from cdp_replay.browser.frame import DocumentGone
from cdp_replay.errors import TargetGone
from cdp_replay.page import wait
from cdp_replay.player.step.context import StepContext

LULL_SECONDS = 1.5
"""A recipe requires nothing that the demonstration showed to come after a longer pause than this."""


async def until(context: StepContext, condition: Callable[[], object], seconds: float) -> bool:
    """As `context.until`, but only while the tab's own page has something under way, and for one lull after that."""
    ends, main = trio.current_time() + seconds, context.tab.main

    def is_busy() -> bool:
        return any(each.type != "Document" or each.frame_id == main.id for each in context.traffic.in_flight())

    while not condition() and (left := ends - trio.current_time()) > 0:
        if is_busy():
            # Asked again each second, because a request becomes a long poll by age alone.
            await context.until(lambda: condition() or not is_busy(), min(left, 1))
        elif not await context.until(lambda: condition() or is_busy(), min(left, LULL_SECONDS)):
            # A page that is short of processor time runs its timers late, but before one that is set now.
            with trio.move_on_at(ends), contextlib.suppress(DocumentGone, TargetGone):
                await wait.next_frame(main)
            if not is_busy():
                break
    return bool(condition())
