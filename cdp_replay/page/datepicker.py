"""Reads a calendar and the fields that it fills. `begin` says which calendar is meant."""

from __future__ import annotations

from typing import Literal, TypedDict, cast

from cdp_replay.browser.frame import Frame
from cdp_replay.page import scripts
from cdp_replay.page.describe import Fingerprint


class CalendarOpener(TypedDict):
    isNative: bool
    """It is the browser's own date field."""
    isOpen: bool
    """The step before left its calendar open."""
    says: str


class CalendarPart(TypedDict):
    ref: int
    target: Fingerprint


class CalendarDay(CalendarPart):
    isClosed: bool


class CalendarPager(CalendarPart):
    guess: int
    """How many months it may move, going by its looks."""
    key: str
    """The same for the same control, once the calendar has been drawn anew."""


class CalendarJump(TypedDict):
    """A list or field in the heading, and the year or month to give it."""

    ref: int
    text: str
    isList: bool


class CalendarView(TypedDict):
    away: int
    """How many months the date lies beyond those that are shown."""
    first: int
    """The first month that is shown, counted from January of the year 0."""
    day: CalendarDay | None
    pagers: list[CalendarPager]
    jumps: list[CalendarJump]


class DateTaken(TypedDict):
    state: Literal["shown", "marked", "untold", "other"]
    """A field shows the date; only the open calendar does; nothing tells; a field or the calendar says otherwise."""
    texts: list[str]


async def begin(frame: Frame, ref: int | None) -> CalendarOpener:
    """Call it before the opener is pressed."""
    await frame.load(scripts.DATEPICKER)
    return cast("CalendarOpener", await frame.call("datepicker.begin", ref))


async def look(frame: Frame, day: str, *, takes_old: bool) -> CalendarView | None:
    """None if no calendar can be read. With `takes_old`, one that was open before `begin` will do."""
    return cast("CalendarView | None", await frame.call("datepicker.look", day, takes_old))


async def outcome(frame: Frame, day: str) -> DateTaken:
    return cast("DateTaken", await frame.call("datepicker.outcome", day))


async def select_text(frame: Frame, ref: int) -> bool:
    """Whether text that is typed now replaces the field's."""
    return bool(await frame.call("datepicker.selectText", ref))
