"""Learns of secrets in a page, and covers them for a screenshot."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TypedDict, cast

from cdp_replay.browser import events
from cdp_replay.browser.frame import DocumentGone, Frame
from cdp_replay.page import frames, scripts


class Covers(TypedDict):
    added: int
    hidden: bool
    """False if the page's styles keep one of them on show."""
    any: bool
    """Something in the document is covered, by this call or an earlier one."""


def secret_in(event: events.TabEvent) -> str:
    """What was just entered in a field for secrets. It needs `scripts.SECRET_FIELDS`."""
    return str(event.payload.get("secret", "")) if isinstance(event, events.Message) else ""


async def texts(frame: Frame) -> list[str]:
    """Every text that the page could be drawing. The caller looks for secrets, so none is sent to the page."""
    await frame.load(scripts.MASK)
    await frames.find_closed_roots(frame)
    return cast("list[str]", await frame.call("mask.texts"))


async def cover(frame: Frame, indexes: Iterable[int], *, canvases: bool) -> Covers:
    """Cover the secret fields, and these of the last `texts`."""
    return cast("Covers", await frame.call("mask.cover", sorted(indexes), canvases))


async def cover_frame(frame: Frame) -> Covers:
    """Cover a whole frame, in its parent, whose `texts` have been read."""
    if frame.parent is None:
        raise DocumentGone("The main frame has no element.")
    return cast("Covers", await frame.parent.call("mask.coverFrame", await frames.owner_ref(frame)))


def uncover(frame: Frame) -> None:
    frame.post("mask?.uncover")
