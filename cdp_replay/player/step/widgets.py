"""The several presses that one step makes on a dropdown or a calendar. Only the last of them may commit."""

from __future__ import annotations

from collections.abc import Awaitable, Callable

import attrs
import trio

from cdp_replay.browser import real_input
from cdp_replay.browser.frame import Frame
from cdp_replay.page.describe import Fingerprint
from cdp_replay.player.failure import CheckFailed
from cdp_replay.player.step import location
from cdp_replay.player.step.context import Found, StepContext
from cdp_replay.player.step.input import Skip, deliver
from cdp_replay.player.step.ready import Actionable
from cdp_replay.recipe.convert import target_from_json
from cdp_replay.recipe.steps import TargetedStep

_FRESH_ONLY_SECONDS = 0.5
"""The popup that a press opens may be on its way, so one that was open already must wait its turn."""
_SILENCE_SHARE_OF_STEP = 0.25


def part_found(context: StepContext, frame: Frame, ref: int, target: Fingerprint) -> Found:
    return Found(frame, ref, target_from_json(target), context.result.found_by or "recorded")


async def _click(found: Actionable) -> None:
    await real_input.click(found.frame.page, found.point)


class Popup:
    """What a step's target opens."""

    def __init__(self, context: StepContext, step: TargetedStep) -> None:
        self._context, self._step = context, step
        self._pressed_at: float | None = None
        self._has_pressed_again = self._may_have_committed = False

    async def open(self, is_open: Skip | None = None) -> None:
        """Nothing says what the target of a hand-written step does, so that press is guarded as any click is."""
        context, step = self._context, self._step
        self._withdraw()
        if await deliver(context, step, "press", _click, skip=is_open, only_leads_up=step.observed):
            self._pressed_at, self._may_have_committed = trio.current_time(), not step.observed
            context.clock.restart()

    @property
    def may_be_an_old_one(self) -> bool:
        return self._pressed_at is None or self._waited() > _FRESH_ONLY_SECONDS

    async def wait(self, says_it_is_open: Callable[[], Awaitable[bool]] | None = None) -> None:
        """While nothing shows. The press may have shut a popup that the focus had opened, so it is made once more."""
        context = self._context
        is_due = self._pressed_at and self._waited() > context.clock.seconds * _SILENCE_SHARE_OF_STEP
        if is_due and not (self._has_pressed_again or self._may_have_committed or context.traffic.in_flight()):
            self._has_pressed_again = True
            if not (says_it_is_open and await says_it_is_open()):
                await self.open()
        await location.pause(context)

    async def press(self, find: Callable[[], Awaitable[Found]], *, is_last: bool = False) -> Actionable | None:
        """Press a part of the popup, which `find` gives anew for each try."""
        if is_last:
            self._withdraw()
        step = attrs.evolve(self._step, click_x=None, click_y=None)
        return await deliver(self._context, step, "press", _click, pin=lambda _: find(), only_leads_up=not is_last)

    def _withdraw(self) -> None:
        if not self._may_have_committed:
            return
        if self._context.commit.may_have_written(by_socket=False):
            advice = "Open it with a `click` step of its own."
            raise CheckFailed("check_failed", "its target sent a write as it was opened", advice=advice)
        self._context.commit.withdraw(has_reached=True)
        self._may_have_committed = False

    def _waited(self) -> float:
        return trio.current_time() - (self._pressed_at or 0)
