"""Sends one gesture to its target under the page's guard, and finds the target anew if the guard swallows it."""

from __future__ import annotations

import contextlib
from collections.abc import Awaitable, Callable, Iterator

import trio

from cdp_replay.browser import events, real_input
from cdp_replay.browser.frame import DocumentGone, Frame
from cdp_replay.errors import TargetGone
from cdp_replay.page import act, input_guard, wait
from cdp_replay.player.failure import NotReady
from cdp_replay.player.step.context import Found, Pin, StepContext
from cdp_replay.player.step.ready import Actionability, Actionable
from cdp_replay.recipe.steps import TargetedStep
from cdp_replay.result import Fact

Send = Callable[[Actionable], Awaitable[object]]
Skip = Callable[[Actionable], Awaitable[bool]]

_VERDICT_SECONDS = 2.0


async def deliver(
    context: StepContext,
    step: TargetedStep,
    use: act.Use,
    send: Send,
    *,
    skip: Skip | None = None,
    guarded: bool = True,
    caret: str = "",
    pin: Pin | None = None,
    only_leads_up: bool = False,
    known: Found | None = None,
) -> Actionable | None:
    """Get the target ready and `send` to it. Returns None if `skip` says that it is already as it should be.

    Input that is not `guarded` is no pointer or key event, so it cannot go astray. A `pin` finds a part of what the
    target has opened, in its place. Input that `only_leads_up` to the step's own is known to store nothing.
    """
    actionability = Actionability(context, step, use, caret=caret, pin=pin)
    while True:
        found, known, is_intended = await actionability.ready(known), None, False
        try:
            with _guarding(found, use):
                if skip and await skip(found):
                    return None
                if use in ("press", "drag") and (not step.quick or found.frame.parent):
                    # Some controls arm a frame after the pointer enters them, and ignore a press that comes sooner.
                    await real_input.move(found.frame.page, found.point)
                    await wait.next_frame(found.frame)
                if not (only_leads_up or await context.commit.permit(found)):
                    continue
                if not pin:
                    await context.runner.announce_input(context, found)
                if not only_leads_up:
                    await context.commit.intend(found)
                    is_intended = True
                why = await _send(context, found, send, guarded=guarded, reads_text=use == "text")
        except DocumentGone:
            why = "the page changed just before the input"
        if not why:
            return found
        context.report.log("input.swallowed", {"step": step.id, "why": why})
        if is_intended:
            context.commit.withdraw()
        if context.clock.left <= 0:
            raise _never_reached(context, why)


async def click_into(context: StepContext, step: TargetedStep) -> Found:
    """The click that opens a field for typing. It is no part of the step's commit."""
    actionability = Actionability(context, step, "press")

    async def send(found: Actionable) -> None:
        await real_input.click(found.frame.page, found.point)

    while True:
        found, why = await actionability.ready(), "the page changed just before the input"
        with contextlib.suppress(DocumentGone), _guarding(found, "press"):
            if not step.quick or found.frame.parent:
                await real_input.move(found.frame.page, found.point)
                await wait.next_frame(found.frame)
            if not (why := await _send(context, found, send, guarded=True, reads_text=False)):
                await wait.next_frame(found.frame)
                if any(each in context.activity.exchanges for each in context.traffic.in_flight()):
                    await context.traffic.idle(context.clock.seconds)  # The answer may fill the field or its list.
                    context.clock.restart()
                return Found(found.frame, found.ref, found.target, found.found_by)
        if context.clock.left <= 0:
            raise _never_reached(context, why)


def _never_reached(context: StepContext, why: str) -> NotReady:
    context.result.input_reached = Fact(False, why)
    return NotReady("not_ready", "its input never reached the target", seen=[why], advice="Wait, then replay again.")


async def clear_for_input(context: StepContext) -> None:
    """What `deliver` does before it sends, for input that goes to the tab as a whole."""
    while not await context.commit.permit(None):
        pass
    context.clock.restart()  # Renewing the connections can take seconds.
    if context.step.sends_input:
        await context.commit.intend()


async def clear_if_marked(context: StepContext) -> None:
    """The same for a step that commits only if it is marked so."""
    if context.step.is_marked:
        await clear_for_input(context)


@contextlib.contextmanager
def _guarding(found: Actionable, use: act.Use) -> Iterator[None]:
    """The browser picks the frame for a press by what it last drew, so the frames around the target guard too."""
    around = list(_ancestors(found.frame)) if use == "press" else []
    for frame in around:
        input_guard.arm_around(frame, found.token)
    try:
        yield
    finally:
        for frame in [*around, *([] if found.aftermath else [found.frame])]:
            input_guard.disarm(frame)


def _ancestors(frame: Frame) -> Iterator[Frame]:
    while frame.parent:
        frame = frame.parent
        yield frame


async def _send(context: StepContext, found: Actionable, send: Send, *, guarded: bool, reads_text: bool) -> str:
    """Returns why the input did not reach the target, or "" if it did."""
    verdicts: list[input_guard.GuardVerdict] = [{"state": "armed" if guarded else "reached", "objection": None}]

    def hear(event: events.TabEvent) -> None:
        if verdict := input_guard.verdict_in(event, found.token):
            verdicts.append(verdict)

    context.begin_input(found.report, was_active=found.report["isActive"])
    unsubscribe = context.tab.group.subscribe(hear)
    try:
        await send(found)
        if guarded:
            await _ask_guard(context, found, reads_text=reads_text)
    except (TargetGone, DocumentGone):
        if found.frame.page.gone not in ("", "closed"):
            raise
    finally:
        unsubscribe()
    verdict = verdicts[-1] if verdicts[-1]["state"] == "swallowed" else found.aftermath or verdicts[-1]
    # Input that is not accounted for may have done anything, so it is repeated only when it provably did nothing.
    is_lost = found.aftermath and verdict["state"] == "armed" and not context.activity.exchanges
    if verdict["state"] == "swallowed" or is_lost:
        return input_guard.explain(verdict["objection"]) if verdict["objection"] else "the page received no input"
    if verdict["state"] == "reached":
        context.result.input_reached = Fact(True, "the target received it" if guarded else "it was set on the target")
    return ""


async def _ask_guard(context: StepContext, found: Actionable, *, reads_text: bool) -> None:
    frame = found.frame
    if frame.requested or frame.navigation or frame.page.main.navigation:
        return  # The browser holds calls back until the navigation ends, and the guard has sent its verdict by itself.
    with trio.move_on_after(_VERDICT_SECONDS):
        found.aftermath = await act.finish(frame, found.token, found.ref, reads_text=reads_text)
        if found.aftermath and found.aftermath["changes"] != context.input_mark["changes"]:
            context.result.page_changed = Fact(True, "the document changed")
