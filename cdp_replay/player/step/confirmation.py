"""Waits for the lines that followed a commit in the demonstration, and notes how the page says that it ended."""

from __future__ import annotations

import contextlib

import trio

from cdp_replay.browser.frame import DocumentGone
from cdp_replay.effects.endings import Ending
from cdp_replay.effects.page_lines import is_passing
from cdp_replay.errors import TargetGone
from cdp_replay.page import wait
from cdp_replay.player.step import created, settling
from cdp_replay.player.step.context import StepContext
from cdp_replay.result import Fact

_SILENCE_SECONDS = 5.0
_LOOK_SECONDS = 0.05
"""Text can come into sight with no change of the document, as when it fades in."""


async def await_ending(context: StepContext) -> None:
    """Other words get the step's whole time to give way to the confirmation, and a page at work the answer's."""
    await _await_documents(context)
    if context.verify.shows_early:
        await _await_reaction(context)
    watch, began = context.line_watch, trio.current_time()
    ending = watch.ending(context.verify)
    if ending.kind == "unchanged" and context.verify.shows:
        with trio.move_on_after(context.clock.seconds), contextlib.suppress(DocumentGone, TargetGone):
            await wait.next_frame(context.tab.main)
    judged = watch.reports
    while ending.kind != "confirmed":
        is_over = False
        with trio.move_on_after(context.clock.seconds), contextlib.suppress(DocumentGone, TargetGone):
            is_over = ending.kind != "unchanged" and await settling.is_final(context)
            await watch.catch_up()
            if (ending.kind == "contradicted" and await watch.learn_dates()) or watch.reports != judged:
                ending, judged, is_over = watch.ending(context.verify), watch.reports, False
        if ending.kind == "confirmed" or is_over or trio.current_time() - began >= _patience(context, ending):
            break
        with context.clock.paused():
            await context.until(lambda: watch.reports != judged, _LOOK_SECONDS)  # noqa: B023
    context.ending = ending
    _note(context, ending)
    if ending.kind != "contradicted":
        created.bind_from_confirmation(context)


async def _await_documents(context: StepContext) -> None:
    """A page that is still arriving has yet to say its piece, and to colour it."""
    watch, seconds = context.line_watch, context.clock.seconds
    with trio.move_on_after(seconds), contextlib.suppress(TargetGone):
        for frame in watch.frames:
            while not (frame.loaded or frame.detached or watch.ending(context.verify).kind == "confirmed"):
                with contextlib.suppress(DocumentGone):
                    await wait.styled(frame, seconds)
                    break


async def _await_reaction(context: StepContext) -> None:
    """The confirmation was there before the answer, which the page has yet to take in."""
    with trio.move_on_after(context.clock.seconds), contextlib.suppress(DocumentGone, TargetGone):
        await context.traffic.idle(context.clock.seconds / 2, since_input=True)
        await wait.next_frame(context.frame)
        await context.line_watch.catch_up()


def _patience(context: StepContext, ending: Ending) -> float:
    lines, seconds = context.line_watch.lines, context.clock.seconds
    if ending.kind == "unchanged" or not (context.verify.shows and context.line_watch.frames):
        return 0
    is_queued = any(exchange.final.status == 202 for exchange in context.writes)
    if is_queued or any(is_passing(line.text) for line in lines.shown if line in lines.appeared):
        return max(seconds, context.options.answer_timeout)
    return seconds if ending.kind == "contradicted" else min(seconds, _SILENCE_SECONDS)


def _note(context: StepContext, ending: Ending) -> None:
    text = context.fill(context.verify.shows)
    if ending.kind == "confirmed":
        context.showed_its_text, context.result.page_changed = True, Fact(True, f'it shows "{text}"')
    elif ending.kind == "missing":
        context.report.warn(f'After step {context.result.number} the page did not show "{text}".')
