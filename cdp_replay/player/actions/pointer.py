"""Clicks, hovers, drags and scrolls."""

from __future__ import annotations

import attrs

from cdp_replay.browser import real_input
from cdp_replay.browser.keys import SHORTCUT_MODIFIER
from cdp_replay.page import act, input_guard, wait
from cdp_replay.player.actions.registry import action
from cdp_replay.player.failure import NotReady, StepFailure
from cdp_replay.player.step import location
from cdp_replay.player.step.context import StepContext
from cdp_replay.player.step.input import Skip, clear_if_marked, deliver
from cdp_replay.player.step.ready import Actionability, Actionable
from cdp_replay.player.step.verify import verify
from cdp_replay.recipe.steps import Click, Drag, Hover, PointerStep, Scroll
from cdp_replay.result import Fact

_LIFT_PIXELS = 8


@action(Click)
async def click(context: StepContext, step: Click) -> None:
    await press_target(context, step)
    await verify(context, repeat=lambda: press_target(context, step))


async def press_target(context: StepContext, step: PointerStep, skip: Skip | None = None) -> Actionable | None:
    # Adding to a selection is Command on macOS and Control elsewhere, wherever the recipe was recorded.
    modifiers = [SHORTCUT_MODIFIER if name in ("Control", "Meta") else name for name in step.modifiers]

    async def send(found: Actionable) -> None:
        page = found.frame.page
        if step.hold_ms:
            await real_input.hold(page, found.point, step.hold_ms / 1000)
        else:
            await real_input.click(page, found.point, button=step.button, count=step.clicks, modifiers=modifiers)

    return await deliver(context, step, "press", send, skip=skip)


@action(Hover)
async def hover(context: StepContext, step: Hover) -> None:
    async def send(found: Actionable) -> None:
        await real_input.move(found.frame.page, found.point)

    await deliver(context, step, "hover", send, guarded=False)
    context.result.input_reached = Fact(True, "the target owns the point")
    await verify(context)


@action(Drag)
async def drag(context: StepContext, step: Drag) -> None:
    goal_step = attrs.evolve(step, target=step.to, selector="", hint="", label="", click_x=step.to_x, click_y=step.to_y)
    goal = Actionability(context, goal_step, "hover", is_drop_target=True)
    if not step.to_appears:
        await goal.ready()

    async def send(source: Actionable) -> None:
        # Measured without scrolling where it can be, since the source has just been brought into view.
        point = None if step.to_appears else await goal.point_in_view()
        dragging = real_input.DragGesture(source.frame.page)
        try:
            await dragging.press(source.point)
            if await input_guard.state(source.frame) != "swallowed":
                await dragging.glide(_towards(source.point, point or source.point), 2)
                if step.to_appears:
                    await _seek_zone(dragging, source, goal)
                else:
                    await dragging.glide(point or (await goal.ready()).point)
                await _linger(dragging, source)
            await dragging.release()
        finally:
            dragging.close()

    await deliver(context, step, "drag", send)
    await verify(context)


async def _seek_zone(dragging: real_input.DragGesture, source: Actionable, zone: Actionability) -> None:
    """Go to a zone that shows only during a drag. It can shift as the pointer nears, so it is measured again there."""
    x, y = source.point
    await dragging.glide((x + 3 * _LIFT_PIXELS, y), 3)
    try:
        await dragging.glide((await zone.ready()).point)
        await dragging.glide((await zone.ready()).point, 1)
    except StepFailure:
        await dragging.cancel(source.point)
        raise


def _towards(start: real_input.Point, goal: real_input.Point) -> real_input.Point:
    """Far enough to count as a drag, and near enough to be still on the source."""
    across, down = goal[0] - start[0], goal[1] - start[1]
    distance = (across**2 + down**2) ** 0.5
    share = min(1, _LIFT_PIXELS / distance) if distance else 0
    return start[0] + across * share, start[1] + down * share + (0 if distance else _LIFT_PIXELS)


async def _linger(dragging: real_input.DragGesture, source: Actionable) -> None:
    """Sortable lists ignore moves while they animate, so the pointer rests on the goal until they are still."""
    frame = source.frame
    for _ in range(3):
        changes = await wait.changes(frame)
        await dragging.glide(frame.page.pointer, 1)
        if not await wait.change(frame, changes, 0.06) and await wait.stillness(frame, 0.5):
            return


@action(Scroll)
async def scroll(context: StepContext, step: Scroll) -> None:
    where = context.fill(step.value or "end")
    if step.has_target:
        ref = (await Actionability(context, step, "none").ready()).ref
    else:
        await location.loaded_frame(context)
        ref = None
    await clear_if_marked(context)
    context.begin_input(await act.mark(context.frame))
    scrolled = await act.scroll(context.frame, ref, where)
    if scrolled is None:
        raise NotReady("not_ready", "what was to be scrolled left the page")
    context.result.input_reached = Fact(True, "it scrolled" if scrolled["moved"] else "it was there already")
    await verify(context)
