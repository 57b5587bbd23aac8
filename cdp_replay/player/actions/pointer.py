"""Clicks, hovers, drags and scrolls."""

from __future__ import annotations

from typing import TYPE_CHECKING

import attrs

from cdp_replay.browser import input as real_input
from cdp_replay.browser.keys import SHORTCUT_MODIFIER
from cdp_replay.player import checks, finding, gesture
from cdp_replay.player.finding import Found
from cdp_replay.player.readiness import Approach
from cdp_replay.player.stop import NotReady
from cdp_replay.result import Fact

if TYPE_CHECKING:
    from cdp_replay.player.turn import Turn

_LIFT_PIXELS = 8


async def press_target(turn: Turn, skip: gesture.Skip | None = None) -> Found | None:
    step = turn.step
    # Adding to a selection is Command on macOS and Control elsewhere, wherever the recipe was recorded.
    modifiers = [SHORTCUT_MODIFIER if name in ("Control", "Meta") else name for name in step.modifiers]

    async def send(found: Found) -> None:
        page = found.frame.page
        if step.hold_ms:
            await real_input.hold(page, found.point, step.hold_ms / 1000)
        else:
            await real_input.click(page, found.point, button=step.button, count=step.clicks, modifiers=modifiers)

    return await gesture.deliver(turn, "press", send, skip=skip)


async def click(turn: Turn) -> None:
    await press_target(turn)
    await checks.verify(turn, again=lambda: press_target(turn))


async def hover(turn: Turn) -> None:
    async def send(found: Found) -> None:
        await real_input.move(found.frame.page, found.point)

    await gesture.deliver(turn, "hover", send, guarded=False)
    turn.result.input_reached = Fact(True, "the target owns the point")
    await checks.verify(turn)


async def drag(turn: Turn) -> None:
    step = turn.step
    goal_step = attrs.evolve(step, target=step.to, selector="", hint="", label="", click_x=step.to_x, click_y=step.to_y)
    goal = Approach(turn, "hover", goal_step)
    await goal.ready()

    async def send(source: Found) -> None:
        # Measured without scrolling where it can be, since the source has just been brought into view.
        point = await goal.point_in_view()
        dragging = real_input.Drag(source.frame.page)
        try:
            await dragging.press(source.point)
            if await source.frame.call("guard.state") != "swallowed":
                await dragging.glide(_towards(source.point, point or source.point), 2)
                await dragging.glide(point or (await goal.ready()).point)
                await _linger(dragging, source)
            await dragging.release()
        finally:
            dragging.close()

    await gesture.deliver(turn, "drag", send)
    await checks.verify(turn)


def _towards(start: real_input.Point, goal: real_input.Point) -> real_input.Point:
    """Far enough to count as a drag, and near enough to be still on the source."""
    across, down = goal[0] - start[0], goal[1] - start[1]
    distance = (across**2 + down**2) ** 0.5
    share = min(1, _LIFT_PIXELS / distance) if distance else 0
    return start[0] + across * share, start[1] + down * share + (0 if distance else _LIFT_PIXELS)


async def _linger(dragging: real_input.Drag, source: Found) -> None:
    """Sortable lists ignore moves while they animate, so the pointer rests on the goal until they are still."""
    frame = source.frame
    for _ in range(3):
        changes = await frame.call("wait.changes")
        await dragging.glide(frame.page.pointer, 1)
        if not await frame.call("wait.change", changes, 60) and await frame.call("wait.stillness", 500):
            return


async def scroll(turn: Turn) -> None:
    where = turn.fill(turn.step.value or "end")
    if turn.step.has_target:
        ref = (await Approach(turn, "none").ready()).ref
    else:
        await finding.loaded_frame(turn)
        ref = None
    await gesture.honour_marks(turn)
    turn.run.begin_input(turn, await turn.frame.call("act.mark"))
    scrolled = await turn.frame.call("act.scroll", ref, where)
    if scrolled is None:
        raise NotReady("what was to be scrolled left the page")
    turn.result.input_reached = Fact(True, "it scrolled" if scrolled["moved"] else "it was there already")
    await checks.verify(turn)
