"""What the fields of a document hold."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypedDict, cast

from cdp_replay.browser.frame import Frame
from cdp_replay.page import scripts


class FormField(TypedDict):
    label: str
    name: str
    value: str
    isChoice: bool
    """It is a list or a group of radio buttons, and `value` is what is chosen."""


async def are_filled(frame: Frame, names: Sequence[str]) -> bool:
    """Whether the fields of these names hold something, where there are any."""
    await frame.load(scripts.DEFAULTS)
    return bool(await frame.call("defaults.areFilled", list(names)))


async def read(frame: Frame) -> list[FormField]:
    await frame.load(scripts.DEFAULTS)
    return cast("list[FormField]", await frame.call("defaults.all"))
