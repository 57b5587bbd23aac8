"""Looks for a target's row further on in its list: by scrolling, behind "Show more", or on the next page."""

from __future__ import annotations

import contextlib
from itertools import takewhile
from typing import cast

import trio

from cdp_replay import limits
from cdp_replay.browser import real_input
from cdp_replay.browser.frame import DocumentGone, Frame
from cdp_replay.matching import pagers
from cdp_replay.page import act, input_guard, paging, wait
from cdp_replay.page.describe import Fingerprint
from cdp_replay.player.failure import NotFound
from cdp_replay.player.step import location
from cdp_replay.player.step.context import StepContext
from cdp_replay.recipe.convert import to_plain
from cdp_replay.recipe.parts import Target
from cdp_replay.recipe.steps import Click, Step, TargetedStep
from cdp_replay.recipe.template_fields import templates_in

_DRAWING_MS = 1500
"""A list that still has a gap after this long, and is asking for nothing, has no rows there."""
_IDLE_PRESS_SECONDS = 2.0
_TRIES = 4


class ListSearch:
    def __init__(self, context: StepContext, step: TargetedStep) -> None:
        self._context, self._step = context, step
        self._has_begun = False
        self._idle_controls: set[int] = set()
        self._first: tuple[str, str] | None = None
        """The address and the heading of the page on which the search began."""
        self._seen: set[int] = set()
        self.moves = 0
        self.turns = 0
        """How often it has gone further, and how often by pressing a control."""

    async def scroll_on(self, frame: Frame) -> bool:
        """Says whether there is more to look at."""
        target, selector = self._fingerprint(), self._context.fill(self._step.scroll_in, "selector")
        is_first, self._has_begun = bool(selector) and not self._has_begun, True
        awaits_first_rows = is_first and not await paging.await_rows(frame, selector, target, 0)
        if not awaits_first_rows and not await paging.scroll_on(frame, selector, target):
            return False
        if not await paging.await_rows(frame, selector, target, _DRAWING_MS) and self._context.traffic.in_flight():
            await self._context.traffic.idle(self._context.clock.seconds)
            await paging.await_rows(frame, selector, target, _DRAWING_MS)
        return True

    async def go_further(self, frame: Frame) -> bool:
        """For a row that is surely not among those on show. Says whether there is more to look at."""
        if self.moves >= limits.LIST_PAGES:
            return False
        controls = await paging.controls(frame, self._fingerprint())
        untried = [control for control in controls if control["ref"] not in self._idle_controls]
        if control := pagers.way_on(untried, may_leave_page=not self._has_marked_rows()):
            has_more = await self._turn(frame, control["ref"])
        else:
            has_more = await self.scroll_on(frame)
        if has_more:
            self.moves += 1
            self._context.clock.allow_another_try()
        return has_more

    def account(self) -> list[str]:
        """For the failure, if the row is never found."""
        if self.moves >= limits.LIST_PAGES:
            return [f"it is not in the next {limits.LIST_PAGES} parts of the list either, which is the limit"]
        return [f"it is not further on in the list either ({self.turns} more looked at)"] if self.turns else []

    async def _turn(self, frame: Frame, ref: int) -> bool:
        context = self._context
        before = await paging.position(frame, self._fingerprint())
        self._first = self._first or (frame.url, before["heading"])
        self._seen.add(before["digest"])
        if not await _press(frame, ref):
            return False
        now = await self._await_other_rows(frame, before)
        if now is None:
            self._idle_controls.add(ref)
            return False
        if not pagers.is_same_list(self._first[0], frame.url, self._first[1], now["heading"]):
            reason = "its row is not in the list, and the control for the next page led somewhere else"
            raise NotFound("not_found", reason, seen=[frame.url], advice="Look whether the record is still there.")
        if now["digest"] in self._seen:  # After its last page, a list may show its first.
            self._idle_controls.add(ref)
            return False
        self.turns += 1
        context.memory.later_pages[self._step.page] = frame.url
        context.note("its row is not on show; looking further on in the list")
        return True

    async def _await_other_rows(self, frame: Frame, before: paging.ListPosition) -> paging.ListPosition | None:
        context, began, url = self._context, trio.current_time(), frame.url
        context.clock.restart()
        while context.clock.left > 0:
            await location.arrive(context)
            with contextlib.suppress(DocumentGone):
                now = await paging.position(frame, self._fingerprint())
                is_idle = trio.current_time() - began > _IDLE_PRESS_SECONDS and not context.traffic.in_flight()
                if (now["rows"] and now["digest"] != before["digest"]) or (is_idle and frame.url != url):
                    return now
                if is_idle and now["rows"]:
                    break
            await location.pause(context)
        return None

    def _has_marked_rows(self) -> bool:
        """What earlier steps ticked or entered in the rows would be lost with their page."""
        steps, step = list(self._context.scope.recipe.all_steps()), self._context.as_written
        earlier = reversed(list(takewhile(lambda other: other is not step, steps)))
        own = {template for _, _, template in templates_in(step)}

        def marks_a_row(other: Step) -> bool:
            marks = other.enters_value or (isinstance(other, Click) and bool(other.modifiers))
            is_search = any(given in template for given in other.given for template in own)
            return marks and not is_search and bool(other.fingerprint and other.fingerprint.record)

        since_commit = takewhile(lambda other: not other.commit and other.page == step.page, earlier)
        return any(map(marks_a_row, since_commit)) or (bool(self._context.scope.item) and marks_a_row(step))

    def _fingerprint(self) -> Fingerprint:
        target = self._step.target or Target()
        return cast("Fingerprint", to_plain(Target(role=target.role, tag=target.tag, path=target.path)))


async def _press(frame: Frame, ref: int) -> bool:
    """False if the control is covered, or does not come to rest. The next look tries again."""
    for _ in range(_TRIES):
        try:
            if (aim := await act.aim_at(frame, ref, "press")) and not aim["scrolled"]:
                await real_input.click(frame.page, aim["point"])
                return True
        finally:
            input_guard.disarm(frame)
        await wait.next_frame(frame)
    return False
