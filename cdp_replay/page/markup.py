"""A document written out as HTML that shows what a person saw and can do nothing."""

from __future__ import annotations

from typing import TypedDict, cast

from cdp_replay.browser import events
from cdp_replay.browser.frame import Frame
from cdp_replay.page import frames, scripts


class Markup(TypedDict):
    url: str
    viewport: list[int]
    scroll: list[float]
    partial: bool
    parts: list[str]
    """Markup and raw text by turns, so that a secret spread over several nodes can be found."""
    sheets: dict[str, str]
    """The style sheets that no earlier snapshot of this document held."""
    frames: list[int]


class BeforeGesture(TypedDict):
    snapshot: Markup
    gesture: str
    box: list[float]


class Environment(TypedDict):
    viewport: list[int]
    locale: str
    timezone: str


async def take(frame: Frame) -> Markup:
    await frame.load(scripts.SNAPSHOT)
    await frames.find_closed_roots(frame)
    return cast("Markup", await frame.call("snapshot.take"))


async def environment(frame: Frame) -> Environment:
    await frame.load(scripts.SNAPSHOT)
    return cast("Environment", await frame.call("snapshot.surroundings"))


def before_gesture_in(event: events.TabEvent) -> BeforeGesture | None:
    """It needs `scripts.GESTURE_SNAPSHOTS`."""
    if isinstance(event, events.Message) and "snapshot" in event.payload:
        return cast("BeforeGesture", event.payload)
    return None
