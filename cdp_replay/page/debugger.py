"""The debugger's toolbar, which draws what it is told and passes on what is pressed. It needs `scripts.DEBUGGER`."""

from __future__ import annotations

from typing import Literal, NotRequired, TypedDict, cast

from cdp_replay.browser import events
from cdp_replay.browser.frame import Frame

DebuggerMode = Literal["running", "paused", "failed", "asking", "picking", "recording"]


class DebuggerButton(TypedDict):
    label: str
    command: str
    kind: Literal["", "main", "stop"]
    key: str
    about: str
    enabled: bool
    pressed: NotRequired[bool]


class DebuggerCard(TypedDict, total=False):
    title: str
    lines: list[str]
    code: str
    """Text to be copied."""
    choices: list[DebuggerButton]
    label: str
    entry: str
    """A field. Enter in it presses the last button."""
    problem: str
    buttons: list[DebuggerButton]


class DebuggerState(TypedDict):
    mode: DebuggerMode
    title: str
    detail: str
    buttons: list[DebuggerButton]
    card: DebuggerCard | None
    turn: int
    """It comes back with each press, which tells a stale one."""
    place: list[float]


class DebuggerPress(TypedDict):
    debugger: str
    """A button's command, or a key."""
    entry: str
    turn: int


def show(frame: Frame, state: DebuggerState, outlined: int, *, is_picking: bool, is_fenced: bool) -> None:
    """Every frame hears the keys and can outline an element. Only the top one has the bar."""
    frame.post("debugger.show", state, outlined, is_picking, is_fenced)


def focus(frame: Frame) -> None:
    frame.post("debugger.focus")


def press_in(event: events.Message) -> DebuggerPress | None:
    return cast("DebuggerPress", event.payload) if "debugger" in event.payload else None


async def selectors_of(frame: Frame, ref: int) -> list[str]:
    """Those that match only this element, the likeliest to last first."""
    return cast("list[str]", await frame.call("selectors.onlyFor", ref))
