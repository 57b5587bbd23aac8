"""Looks for a target's row elsewhere in its list: by scrolling, behind "Show more", or on other pages.

It does not go on if the row is there with another status, if only its order told it from a twin, or for an optional
step. It fails if the pager leads to another heading or another record's address.
"""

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
        self._directions: list[pagers.Direction] = []
        """The one that it is going in, and the one that is left."""
        self._idle_controls: set[tuple[int, str]] = set()
        """By level and name, which outlast a redrawing."""
        self._has_come_round = False
        self._first: tuple[str, str] | None = None
        """The address and the heading of the page on which the search began."""
        self._seen: dict[int, pagers.Direction] = {}
        """Each part of the list, and the direction in which it was last reached."""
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
        self._directions = self._directions or self._directions_from(frame)
        has_more = await self._go(frame, controls)
        turns_round = self._directions[0] is pagers.BACK or (self.turns and not self._has_come_round)
        if has_more is None and len(self._directions) > 1 and turns_round:
            del self._directions[0]
            self._idle_controls, self._has_come_round = set(), False
            has_more = await self._go(frame, controls)
        if has_more:
            self.moves += 1
            self._context.clock.allow_another_try()
        return bool(has_more)

    def account(self) -> list[str]:
        """For the failure, if the row is never found."""
        if self.moves >= limits.LIST_PAGES:
            return [f"it is not in the next {limits.LIST_PAGES} parts of the list either, which is the limit"]
        return [f"it is not elsewhere in the list either ({len(self._seen) - 1} more looked at)"] if self.turns else []

    def _directions_from(self, frame: Frame) -> list[pagers.Direction]:
        """Earlier pages are few, so they come first. With none it goes back last, as the row may have been late."""
        last = next((step for step in self._earlier_steps() if isinstance(step, Click) or step.loads_page), None)
        is_past = pagers.is_past_the_first_page(frame.url, last.fingerprint if last else None)
        return [pagers.BACK, pagers.ON] if is_past else [pagers.ON, pagers.BACK]

    async def _go(self, frame: Frame, controls: list[paging.ListControl]) -> bool | None:
        """Whether there is more to look at. None at the list's end."""
        direction, target = self._directions[0], self._step.target or Target()
        untried = [control for control in controls if (control["level"], control["name"]) not in self._idle_controls]
        control = pagers.way_on(untried, target, direction, may_leave_page=not self._has_marked_rows())
        if control and not self._has_come_round:
            return await self._turn(frame, control["ref"], (control["level"], control["name"]))
        return (direction is pagers.ON and await self.scroll_on(frame)) or None

    async def _turn(self, frame: Frame, ref: int, key: tuple[int, str]) -> bool:
        context, direction, document = self._context, self._directions[0], frame.documents
        before = await paging.position(frame, self._fingerprint())
        self._first = self._first or (frame.url, before["heading"])
        self._seen[before["digest"]] = direction
        if not await _press(frame, ref):
            return False
        now = await self._await_other_rows(frame, before)
        if self._has_marked_rows() and (frame.documents != document or (now or before)["ticked"] < before["ticked"]):
            reason = f'its row is not on show, and "{key[1]}" undid what earlier steps chose in the list'
            raise NotFound("not_found", reason, advice="Narrow the list, so that all of the rows are on one page.")
        if now is None:
            self._idle_controls.add(key)
            return False
        if not pagers.is_same_list(self._first[0], frame.url, self._first[1], now["heading"]):
            reason = "its row is not in the list, and the control for the next page led somewhere else"
            raise NotFound("not_found", reason, seen=[frame.url], advice="Look whether the record is still there.")
        context.memory.later_pages[self._step.page] = frame.url
        if self._seen.get(now["digest"]) is direction:  # After its last page, a list may show its first.
            self._has_come_round = True
            return False
        self._seen[now["digest"]] = direction
        self.turns += 1
        context.note("its row is not on show; looking elsewhere in the list")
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
        step, earlier = self._context.as_written, self._earlier_steps()
        own = {template for _, _, template in templates_in(step)}

        def marks_a_row(other: Step) -> bool:
            marks = other.enters_value or (isinstance(other, Click) and bool(other.modifiers))
            is_search = any(given in template for given in other.given for template in own)
            return marks and not is_search and bool(other.fingerprint and other.fingerprint.record)

        since_commit = takewhile(lambda other: not other.commit and other.page == step.page, earlier)
        return any(map(marks_a_row, since_commit)) or (bool(self._context.scope.item) and marks_a_row(step))

    def _earlier_steps(self) -> list[Step]:
        """The latest first."""
        steps, step = self._context.scope.recipe.all_steps(), self._context.as_written
        return list(takewhile(lambda other: other is not step, steps))[::-1]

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
