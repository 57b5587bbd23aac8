"""The lines of text in which a page could say how a write ended."""

from __future__ import annotations

from typing import cast

from cdp_replay.browser import events
from cdp_replay.browser.frame import Frame
from cdp_replay.effects.page_lines import PageLine

_PAUSE_MS = 5


async def watch(frame: Frame, pressed: int | None = None) -> None:
    """Have the page report its lines, before this returns and after each change."""
    await frame.call("lines.watch", _PAUSE_MS, pressed)


def watch_soon(frame: Frame) -> None:
    frame.post("lines.watch", _PAUSE_MS)


def follow(frame: Frame, subjects: list[str]) -> None:
    """Tell a new document which rows the last write was about, so that it reports an error in one of them."""
    if subjects:
        frame.post("lines.follow", subjects)


def finish(frame: Frame) -> None:
    frame.post("lines.finish")


async def date_words(frame: Frame) -> list[str]:
    return cast("list[str]", await frame.call("lines.dateWords"))


def is_old(event: events.Message) -> bool:
    """Whether a report differs from the last only by the control that is being pressed, and its row."""
    return bool(event.payload["isOld"])


def subjects_in(event: events.Message) -> list[str]:
    """What the rows say that the coming write is about."""
    return list(event.payload["subjects"])


def drawn_at_once(event: events.Message) -> list[str]:
    """The lines of a report that the gesture drew before any answer could have come."""
    return list(event.payload["atOnce"])


def report_in(event: events.Message) -> tuple[list[PageLine], float] | None:
    """All the lines that the frame shows now, and the time by its clock."""
    if "lines" not in event.payload:
        return None
    lines = [PageLine(each["text"], each["place"], each["url"]) for each in event.payload["lines"]]
    return lines, event.payload["at"]
