"""Whether a page has come to rest, so that a wait for more from it can end.

A read that a run does not send, or a text that it does not show, becomes a warning once the page has changed and then
rested for 1.5 s. After a commit, or before a step that reads or stores, a page with scripts gets 5 s.
"""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Callable

import trio

from cdp_replay.browser.frame import DocumentGone, Frame
from cdp_replay.errors import TargetGone
from cdp_replay.page import fields, wait
from cdp_replay.player.step.context import StepContext

LULL_SECONDS = 1.5
"""A recipe requires nothing that the demonstration showed to come after a longer pause than this."""


async def until(context: StepContext, condition: Callable[[], object], seconds: float) -> bool:
    """As `context.until`, but only while the tab's own page has something under way, and for one lull after that."""
    ends, main = trio.current_time() + seconds, context.tab.main
    is_busy = functools.partial(_is_busy, context)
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


async def is_at_rest(context: StepContext) -> bool:
    """Whether the page has answered the input, and has since done nothing for a lull."""
    with contextlib.suppress(DocumentGone, TargetGone):
        return not _is_busy(context) and await wait.is_at_rest(context.frame, context.input_mark["now"], LULL_SECONDS)
    return False


async def is_form_held_back(context: StepContext) -> bool:
    """Whether the browser has refused the form that a press was to send, and the page has asked for nothing either.

    An answer that is still to come may fill in the field at fault.
    """
    has_asked = not all(map(context.traffic.is_background, context.activity.exchanges))
    if context.step.enters_value or has_asked or _is_busy(context) or context.tab.page.dialog:
        return False
    with contextlib.suppress(DocumentGone, TargetGone):
        return await fields.is_form_held_back(context.frame)
    return False


async def lacks_only_pictures(context: StepContext, frame: Frame) -> bool:
    """Whether a document that has not loaded is all there, but for pictures and frames."""
    with contextlib.suppress(DocumentGone, TargetGone):
        return not _is_busy(context) and await wait.styled(frame, 0)
    return False


async def is_final(context: StepContext) -> bool:
    """Whether the tab's page will stay as it is, however long a step waits."""
    main = context.tab.main
    if not main.loaded or main.navigation or main.requested or context.traffic.in_flight():
        return False
    document = context.traffic.error_page(main) or context.activity.document_of(main)
    with contextlib.suppress(DocumentGone, TargetGone):
        return document is not None and not document.response_header("refresh") and await wait.is_final(main)
    return False


async def is_dead_end(context: StepContext) -> bool:
    """An error page with a script may be an application, or a check that lets the browser in after a while."""
    return context.traffic.error_page(context.tab.main) is not None and await is_final(context)


def _is_busy(context: StepContext) -> bool:
    return any(each.type != "Document" or each.frame_id == context.tab.main.id for each in context.traffic.in_flight())
