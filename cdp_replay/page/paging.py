"""The list that a target's row belongs to. A `selector` names what scrolls it, or is empty to find that out."""

from __future__ import annotations

from typing import TypedDict, cast

from cdp_replay.browser.frame import Frame
from cdp_replay.page import scripts
from cdp_replay.page.describe import Fingerprint


class ListPosition(TypedDict):
    rows: int
    digest: int
    """Of the rows' text."""
    ticked: int
    """How many boxes or rows of it are chosen."""
    heading: str
    """The page's main headings."""


class ListControl(TypedDict):
    """Something to press around a list, with what `matching/pagers.py` knows a pager by."""

    ref: int
    level: int
    """How many containers out from the list it stands."""
    name: str
    own: str
    marks: str
    """The ids, classes and labels of itself, and of it with its nearest containers."""
    around: str
    """The text of the small group that it is in."""
    href: str
    numbersBeside: int
    rel: int
    fromCurrent: int
    """1 for the next page, -1 for the one before, else 0: by its `rel`, and by the number that is its name."""
    posts: bool
    enabled: bool


async def position(frame: Frame, target: Fingerprint) -> ListPosition:
    await frame.load(scripts.PAGING)
    return cast("ListPosition", await frame.call("paging.position", target))


async def controls(frame: Frame, target: Fingerprint) -> list[ListControl]:
    await frame.load(scripts.PAGING)
    return cast("list[ListControl]", await frame.call("paging.controls", target))


async def await_rows(frame: Frame, selector: str, target: Fingerprint, limit_ms: float) -> bool:
    """Until the list has drawn the rows that the next scroll would pass."""
    await frame.load(scripts.PAGING)
    return bool(await frame.call("paging.awaitRows", selector, target, limit_ms))


async def scroll_on(frame: Frame, selector: str, target: Fingerprint) -> bool:
    """False at the end."""
    await frame.load(scripts.PAGING)
    return bool(await frame.call("paging.scrollOn", selector, target))
