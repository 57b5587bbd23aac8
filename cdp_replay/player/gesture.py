"""Sends one gesture to its target under the page's guard, and finds the target anew if the guard swallows it."""

from __future__ import annotations

import contextlib
from collections.abc import Awaitable, Callable, Iterator
from typing import TYPE_CHECKING, Any

import trio

from cdp_replay.browser import events
from cdp_replay.browser import input as real_input
from cdp_replay.browser.frame import DocumentGone, Frame
from cdp_replay.errors import TargetGone
from cdp_replay.player import decisive, marks
from cdp_replay.player.finding import Found
from cdp_replay.player.readiness import Approach, Use
from cdp_replay.player.stop import NotReady
from cdp_replay.result import Fact

if TYPE_CHECKING:
    from cdp_replay.player.turn import Turn

Send = Callable[[Found], Awaitable[object]]
Skip = Callable[[Found], Awaitable[bool]]

_VERDICT_SECONDS = 2.0


async def deliver(turn: Turn, use: Use, send: Send, *, skip: Skip | None = None, guarded: bool = True) -> Found | None:
    """Get the target ready and `send` to it. Returns None if `skip` says that it is already as it should be.

    Input that is not `guarded` is no pointer or key event, so it cannot go astray.
    """
    run, approach = turn.run, Approach(turn, use)
    while True:
        found = await approach.ready()
        try:
            with _guarding(found, use):
                if skip and await skip(found):
                    return None
                if not await _lead_up(turn, found, use):
                    continue
                why = await _send(turn, found, send, guarded)
        except DocumentGone:
            why = "the page changed just before the input"
        if not why:
            return found
        run.log("input.swallowed", {"step": turn.step.id, "why": why})
        run.commits.withdraw(turn)
        if turn.seconds_left <= 0:
            turn.result.input_reached = Fact(False, why)
            raise NotReady("its input never reached the target", seen=[why], advice="Wait, then replay again.")


async def before_untargeted_input(turn: Turn) -> None:
    """What `deliver` does before it sends, for input that goes to the tab as a whole."""
    while not await turn.run.commits.permit(turn, None):
        pass
    turn.run.commits.intend(turn)
    turn.run.begin_input(turn)


async def honour_marks(turn: Turn) -> None:
    """The same for a step that commits only if it is marked so. The step itself then calls `begin_input`."""
    if not marks.is_marked(turn.step):
        return
    while not await turn.run.commits.permit(turn, None):
        pass
    turn.restart_clock()  # Renewing the connections can take seconds.
    if marks.sends_input(turn.step):
        turn.run.commits.intend(turn)


async def _lead_up(turn: Turn, found: Found, use: Use) -> bool:
    """Everything between ready and the press. False means that the target must be checked again."""
    run, frame = turn.run, found.frame
    if use in ("press", "drag") and (not turn.step.quick or frame.parent):
        # Some controls arm a frame after the pointer enters them, and ignore a press that comes sooner.
        await real_input.move(frame.page, found.point)
        await frame.call("wait.frame")
    if not await run.commits.permit(turn, found):
        return False
    for observer in run.observers:
        await observer.before_input(turn, found)
    if turn.step is run.decisive:
        await decisive.remember_entries(frame)
    run.commits.intend(turn)
    return True


@contextlib.contextmanager
def _guarding(found: Found, use: Use) -> Iterator[None]:
    """The browser picks the frame for a press by what it last drew, so the frames around the target guard too."""
    around = list(_ancestors(found.frame)) if use == "press" else []
    for frame in around:
        frame.post("guard.arm", found.report["token"], "pointer")
    try:
        yield
    finally:
        for frame in [*around, *([] if found.report.get("disarmed") else [found.frame])]:
            frame.post("guard.disarm")


def _ancestors(frame: Frame) -> Iterator[Frame]:
    while frame.parent:
        frame = frame.parent
        yield frame


async def _send(turn: Turn, found: Found, send: Send, guarded: bool) -> str:
    """Returns why the input did not reach the target, or "" if it did."""
    run, verdict = turn.run, {"state": "armed" if guarded else "reached", "why": ""}

    def hear(event: events.TabEvent) -> None:
        if isinstance(event, events.Message) and event.payload.get("guard") == found.report["token"]:
            verdict.update(event.payload)

    run.begin_input(turn, found.report)
    unsubscribe = run.tabs.subscribe(hear)
    try:
        await send(found)
        if guarded:
            await _ask_guard(turn, found, verdict)
    except (TargetGone, DocumentGone):
        if found.frame.page.gone not in ("", "closed"):
            raise
    finally:
        unsubscribe()
    # Input that is not accounted for may have done anything, so it is repeated only when it provably did nothing.
    is_lost = found.report.get("disarmed") and verdict["state"] == "armed" and not turn.activity.exchanges
    if verdict["state"] == "swallowed" or is_lost:
        return verdict["why"] or "the page received no input"
    if verdict["state"] == "reached":
        turn.result.input_reached = Fact(True, "the target received it" if guarded else "it was set on the target")
    return ""


async def _ask_guard(turn: Turn, found: Found, verdict: dict[str, Any]) -> None:
    frame = found.frame
    if frame.requested or frame.navigation or frame.page.main.navigation:
        return  # The browser holds calls back until the navigation ends, and the guard has sent its verdict by itself.
    with trio.move_on_after(_VERDICT_SECONDS):
        last = await frame.call("act.finish", found.report["token"], found.ref, turn.step.action == "type")
        if last:
            found.report["disarmed"], found.after = True, last
            if verdict["state"] != "swallowed":
                verdict.update(last)
            if last["changes"] != turn.changes_before:
                turn.result.page_changed = Fact(True, "the document changed")
