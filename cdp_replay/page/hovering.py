"""Where the pointer may have to rest before a target shows, or reads as it did under a person's pointer."""

from __future__ import annotations

from typing import cast

from cdp_replay.browser.frame import Frame
from cdp_replay.page import scripts
from cdp_replay.page.describe import Query


async def places(frame: Frame, query: Query, *, is_last_resort: bool) -> list[int]:
    """The few elements that could be the target, or the records that hide them. None is under the pointer yet."""
    await frame.load(scripts.HOVERING)
    return cast("list[int]", await frame.call("hovering.places", query, is_last_resort))


async def place_around(frame: Frame, ref: int) -> int | None:
    """The nearest element around this one that the pointer can reach, unless the pointer is there."""
    await frame.load(scripts.HOVERING)
    return cast("int | None", await frame.call("hovering.placeAround", ref))
