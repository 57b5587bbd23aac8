"""Picks a day in a calendar: reads the month that it shows, pages to the date, and reads the field back.

The month is read from a day's `aria-label` or `data-date`, or else from the heading, in about 50 languages and in the
Buddhist era too. A calendar that stays open, for a range or an OK button, must mark the day. With no target, the step
uses the page's one calendar.
"""

from __future__ import annotations

import contextlib
import datetime

import trio

from cdp_replay.browser import real_input
from cdp_replay.browser.frame import DocumentGone, ScriptFailed
from cdp_replay.errors import TargetGone
from cdp_replay.page import datepicker, fields
from cdp_replay.page.datepicker import CalendarJump, CalendarPager, CalendarView
from cdp_replay.player.actions.registry import action
from cdp_replay.player.actions.text import type_text
from cdp_replay.player.failure import CheckFailed, NotFound, StepFailure
from cdp_replay.player.step import location, other_values
from cdp_replay.player.step.context import Found, StepContext
from cdp_replay.player.step.ready import Actionable
from cdp_replay.player.step.widgets import Popup, part_found
from cdp_replay.recipe.spelling import quoted
from cdp_replay.recipe.steps import PickDate, Type, recast
from cdp_replay.result import Fact
from cdp_replay.text.dates import read_date, relative_day

_MOST_TURNS = 1500
_TURN_SHARE_OF_STEP = 0.15
"""How long a control that has never moved the calendar is given to do so."""
_READ_SECONDS = 2.0


class _IsNativeField(Exception):
    """The browser's own picker takes no input, so the field is set."""


class _HasTurned(Exception):
    """The calendar no longer shows what a press was planned for."""


@action(PickDate)
async def pick_date(context: StepContext, step: PickDate) -> None:
    text = context.fill(step.value)
    if not text.strip():  # Its field holds a day, or the step would have been skipped.
        context.step = clearing = recast(step, Type, verify=None)
        await type_text(context, clearing)
        return
    day = _day_in(text).isoformat()
    try:
        await _Picking(context, step, text, day).pick()
    except _IsNativeField:
        await type_text(context, recast(step, Type, value=day))
    except (DocumentGone, ScriptFailed):
        raise CheckFailed("check_failed", "the page loaded anew while its calendar was open") from None


def _day_in(text: str) -> datetime.date:
    date = read_date(text)
    days = set(date.readings().values()) if date else set()
    day = date.readings().get(date.order) if date and date.order else days.pop() if len(days) == 1 else None
    if day := day or relative_day(text, datetime.date.today()):
        return day
    raise StepFailure("bad_input", f"{quoted(text)} is not clearly one day", advice="Give it as 2031-04-30.")


class _Picking:
    def __init__(self, context: StepContext, step: PickDate, text: str, day: str) -> None:
        self._context, self._step, self._text, self._day = context, step, text, day
        self._popup = Popup(context, step)
        self._moves: dict[str, int] = {}
        """How many months each pager was seen to move the calendar."""
        self._is_mirrored = False
        """The pagers point the other way than they were guessed to, as in a script that runs from the right."""
        self._jumps: set[str] = set()

    async def pick(self) -> None:
        context = self._context
        if self._step.has_target:
            await self._popup.open(self._is_open)
        else:
            await datepicker.begin(await location.loaded_frame(context), None)
        for _ in range(_MOST_TURNS):
            view = await self._view()
            with contextlib.suppress(_HasTurned):
                if view["day"]:
                    await self._press_day()
                    return
                await self._turn(view)
        raise self._out_of_reach()

    async def _is_open(self, opener: Actionable) -> bool:
        state = await datepicker.begin(opener.frame, opener.ref)
        if state["isNative"]:
            raise _IsNativeField
        return state["isOpen"]

    async def _look(self) -> CalendarView | None:
        return await datepicker.look(self._context.frame, self._day, takes_old=self._popup.may_be_an_old_one)

    async def _view(self) -> CalendarView:
        while not (view := await self._look()):
            if self._context.clock.left <= 0:
                reason = "no calendar opened" if self._step.has_target else "the page does not show just one calendar"
                advice = "Aim the step at what opens it. It must show a month's days, with the month and the year."
                raise NotFound("not_found", reason, advice=advice)
            await (location.pause(self._context) if self._moves or self._jumps else self._popup.wait())
        return view

    async def _turn(self, view: CalendarView) -> None:
        context = self._context
        if jump := next((jump for jump in view["jumps"] if jump["text"] not in self._jumps), None):
            await self._jump(jump)
            await self._months_moved(view, is_sure=False)
            return
        if not (pager := self._pager_for(view)):
            raise self._out_of_reach()
        key = pager["key"]

        async def find() -> Found:
            now = await self._view()
            if now["first"] != view["first"] or not (same := [each for each in now["pagers"] if each["key"] == key]):
                raise _HasTurned
            return part_found(context, context.frame, same[0]["ref"], same[0]["target"])

        await self._popup.press(find)
        is_known = key in self._moves
        self._moves[key] = moved = await self._months_moved(view, is_sure=is_known)
        if not is_known and moved:
            self._is_mirrored = moved * pager["guess"] < 0
        if moved:
            context.clock.allow_another_try()

    def _pager_for(self, view: CalendarView) -> CalendarPager | None:
        """The longest stride that does not overshoot, or else the shortest. The likelier of equals comes first."""
        away = view["away"]

        def stride(pager: CalendarPager) -> int:
            guess = -pager["guess"] if self._is_mirrored else pager["guess"]
            return self._moves.get(pager["key"], guess) * (1 if away > 0 else -1)

        onward = [pager for pager in view["pagers"] if stride(pager) > 0]
        short = [pager for pager in onward if stride(pager) <= abs(away)]
        return max(short, key=stride) if short else min(onward, key=stride, default=None)

    async def _jump(self, jump: CalendarJump) -> None:
        frame = self._context.frame
        self._jumps.add(jump["text"])
        if jump["isList"]:
            wanted = fields.WantedOption(text=jump["text"], mayCount=False)
            await fields.select(frame, jump["ref"], [wanted], by="text", apply=True)
        elif await datepicker.select_text(frame, jump["ref"]):
            await real_input.type_keys(frame.page, jump["text"])

    async def _months_moved(self, view: CalendarView, *, is_sure: bool) -> int:
        context = self._context
        context.clock.restart()
        patience = context.clock.seconds * (1 - _TURN_SHARE_OF_STEP) * (not is_sure)
        while not (now := await self._look()) or now["first"] == view["first"]:
            if context.clock.left <= (0 if context.traffic.in_flight() else patience):
                context.clock.restart()
                return 0
            await location.pause(context)
        return now["first"] - view["first"]

    async def _press_day(self) -> None:
        context = self._context

        async def find() -> Found:
            # Which days are free may be fetched for each month.
            while (day := (await self._view())["day"]) and day["isClosed"]:
                if context.clock.left <= 0:
                    advice = "Give a day that it lets one pick."
                    raise NotFound("no_option", f"the calendar does not offer {self._day}", advice=advice)
                await location.pause(context)
            if day is None:
                raise _HasTurned
            return part_found(context, context.frame, day["ref"], day["target"])

        await self._popup.press(find, is_last=True)
        if not self._step.commit:
            with contextlib.suppress(DocumentGone, TargetGone, ScriptFailed):
                await self._read_back()
        await other_values.verify_choice(context)

    async def _read_back(self) -> None:
        context, frame = self._context, self._context.frame
        deadline = trio.current_time() + min(_READ_SECONDS, context.clock.seconds)
        while not (frame.requested or frame.navigation or context.activity.has_loaded()):
            taken = await datepicker.outcome(frame, self._day)
            if taken["state"] == "shown":
                other_values.note_spellings(context, self._text, taken["texts"])
                context.result.input_reached = Fact(True, "the field holds the date")
                return
            if taken["state"] != "other":
                return
            if trio.current_time() > deadline and not (context.traffic.in_flight() and context.clock.left > 0):
                context.result.input_reached = Fact(False, "the field does not hold the date")
                seen = list(map(quoted, taken["texts"]))
                raise CheckFailed("check_failed", "the calendar did not take the date", expected=self._day, seen=seen)
            await location.pause(context)

    def _out_of_reach(self) -> NotFound:
        advice = "Give a day that it can be paged to."
        return NotFound("no_option", f"the calendar does not go as far as {self._day}", advice=advice)
